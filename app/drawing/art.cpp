// Draws a map's art as Tiled does, and the scene's reference images.

#include "drawing/art.h"

#include "drawing/renderer.h"
#include "drawing/sheet.h"

namespace carom {
namespace {

/// Tiles that do not exactly fill their cells are drawn one by one. With more than this many of a layer in
/// view, the canvas uses sampleCells() instead, which squeezes them into their cells.
constexpr double mostDrawnCells = 12'000;

/// Draws an image on a sheet. `toWorld` maps the image's pixels to the world. Enlarged pixels are not
/// smoothed.
void drawImage(QPainter& painter, const Sheet& sheet, const QImage& image, const Affine& toWorld) {
    const Affine toSheet = toWorld.then(sheet.fromWorld);
    const QTransform transform(toSheet.x.x, toSheet.x.y, toSheet.y.x, toSheet.y.y, toSheet.offset.x,
                               toSheet.offset.y);
    // Only the pixels in view are drawn, since QPainter gives out on an image that is millions of pixels
    // wide.
    const QRect part = (transform.inverted().mapRect(QRectF(sheet.image.rect())).adjusted(-2, -2, 2, 2) &
                        QRectF(image.rect()))
                           .toAlignedRect();
    if (part.isEmpty())
        return;
    painter.setTransform(transform);
    painter.setRenderHint(QPainter::SmoothPixmapTransform,
                          std::min(length(toSheet.x), length(toSheet.y)) < 1 - 1e-9);
    painter.drawImage(part.topLeft(), image, part);
}

Affine stretchedTo(const QImage& image, Vec2 size) {
    return Affine::scale({size.x / image.width(), size.y / image.height()});
}

void drawSprite(QPainter& painter, const Sheet& sheet, const MapArt& art, const Site& site,
                const MovedObjects& moved) {
    const Index entity = art.map->parts[site.part].entity;
    if (const QImage& image = art.sprites[entity].image; !image.isNull())
        drawImage(
            painter, sheet, image,
            stretchedTo(image, art.map->entities[entity].tileSize).then(frameAt(*art.map, site, moved)));
}

/// The range of a layer's cells whose tiles could be in view, in columns and rows.
Box cellsInView(const Sheet& sheet, const MapArt& art, std::size_t layer) {
    const Box& reach = art.layers[layer].reach;
    const Affine toCells =
        Affine::shift(-art.map->layers[layer].offset).then(Affine::scale(art.map->cell).inverse());
    return {toCells(sheet.view.min - reach.max) - Vec2{1, 2}, toCells(sheet.view.max - reach.min)};
}

std::vector<Site> tilesInView(const Sheet& sheet, const MapArt& art, std::size_t layer, double most) {
    const Box wanted = cellsInView(sheet, art, layer);
    std::vector<Site> sites;
    for (const CellBlock& block : art.map->layers[layer].blocks) {
        const auto within = [](double at, std::size_t count) {
            return static_cast<std::size_t>(std::clamp(std::ceil(at), 0.0, static_cast<double>(count)));
        };
        const Box local = shifted(wanted, -block.first);
        for (std::size_t row = within(local.min.y, block.rows());
             row < within(local.max.y, block.rows()) && static_cast<double>(sites.size()) <= most; ++row)
            for (std::size_t column = within(local.min.x, block.columns);
                 column < within(local.max.x, block.columns); ++column)
                if (const std::size_t place = row * block.columns + column; block.entities[place] != noIndex)
                    sites.push_back(
                        {art.map->entities[block.entities[place]].firstPart, block.cellOf(place)});
    }
    return sites;
}

void sampleAndBlend(Sheet& sheet, const MapArt& art, std::size_t layer) {
    if (art.layers[layer].blend == QPainter::CompositionMode_SourceOver)
        return sampleCells(sheet, art, layer);
    Sheet alone = sheet;
    alone.image.fill(Qt::transparent);
    sampleCells(alone, art, layer);
    QPainter painter(&sheet.image);
    painter.setCompositionMode(art.layers[layer].blend);
    painter.drawImage(0, 0, alone.image);
}

void drawTileLayer(Sheet& sheet, const MapArt& art, std::size_t layer, bool isLive) {
    if (art.layers[layer].placements == 0)
        return;
    // In the Plus mode, QPainter (which Tiled draws with) applies the opacity after it has added and clamped.
    // sampleCells() cannot do that.
    const bool samplesExactly =
        art.layers[layer].fitsCells &&
        (art.layers[layer].blend != QPainter::CompositionMode_Plus || art.layers[layer].opacity == 1);
    const double most = isLive ? mostDrawnCells : infinity;
    std::vector<Site> sites = samplesExactly ? std::vector<Site>() : tilesInView(sheet, art, layer, most);
    if (samplesExactly || static_cast<double>(sites.size()) > most)
        return sampleAndBlend(sheet, art, layer);
    std::ranges::sort(sites, {}, [&](const Site& site) {
        return std::pair(art.drawsBackwards[1] ? -site.cell.y : site.cell.y,
                         art.drawsBackwards[0] ? -site.cell.x : site.cell.x);
    });
    QPainter painter(&sheet.image);
    painter.setOpacity(art.layers[layer].opacity);
    painter.setCompositionMode(art.layers[layer].blend);
    for (const Site& site : sites)
        drawSprite(painter, sheet, art, site, {});
}

void drawImageLayer(Sheet& sheet, const ArtLayer& layer, Vec2 offset, const Box& world) {
    const Vec2 size{static_cast<double>(layer.image.width()), static_cast<double>(layer.image.height())};
    Box area{offset, offset + size};
    // A repeating image covers the world, and goes no farther.
    for (const int axis : {0, 1})
        if (layer.repeats[axis])
            area = {area.min + onAxis(axis, along(world.min - area.min, axis)),
                    area.max + onAxis(axis, along(world.max - area.max, axis))};
    const Box all =
        grown({{}, {static_cast<double>(sheet.image.width()), static_cast<double>(sheet.image.height())}}, 1);
    const Box pixels{sheet.fromWorld(area.min), sheet.fromWorld(area.max)};
    if (!overlaps(all, pixels))
        return;
    QPainter painter(&sheet.image);
    painter.setOpacity(layer.opacity);
    painter.setCompositionMode(layer.blend);
    if (!layer.repeats[0] && !layer.repeats[1])
        return drawImage(painter, sheet, layer.image, Affine::shift(offset));
    // The brush starts at the copy that is in view, which keeps its numbers small.
    const Vec2 copies = Affine::scale(size).inverse()(sheet.view.min - offset);
    const Vec2 origin =
        sheet.fromWorld(offset + Affine::scale(size)({std::floor(copies.x), std::floor(copies.y)}));
    QBrush brush(layer.image);
    brush.setTransform(QTransform(sheet.fromWorld.x.x, 0, 0, sheet.fromWorld.y.y, origin.x, origin.y));
    painter.setRenderHint(QPainter::SmoothPixmapTransform, sheet.fromWorld.x.x < 1 - 1e-9);
    painter.fillRect(QRectF(QPointF(std::max(pixels.min.x, all.min.x), std::max(pixels.min.y, all.min.y)),
                            QPointF(std::min(pixels.max.x, all.max.x), std::min(pixels.max.y, all.max.y))),
                     brush);
}

void drawMap(Sheet& sheet, const MapArt& art, const LevelView& level, bool isLive) {
    const MovedObjects& moved = level.moved;
    for (std::size_t number = 0; number < art.layers.size(); ++number) {
        const ArtLayer& layer = art.layers[number];
        if (layer.opacity == 0)
            continue;
        drawTileLayer(sheet, art, number, isLive);
        if (!layer.image.isNull())
            drawImageLayer(sheet, layer, art.map->layers[number].offset, art.map->world);
        QPainter painter(&sheet.image);
        painter.setCompositionMode(layer.blend);
        for (const Index entity : layer.objects) {
            painter.setOpacity(layer.opacity * art.sprites[entity].opacity);
            if (!moved.contains(entity) || moved.at(entity))
                drawSprite(painter, sheet, art, {art.map->entities[entity].firstPart}, moved);
            for (auto [copy, end] = level.copies.equal_range(entity); copy != end; ++copy)
                drawSprite(painter, sheet, art, {art.map->entities[entity].firstPart},
                           {{entity, copy->second}});
        }
    }
}

/// Fills the sheet with the map's background colour if a layer has a blend mode. The background is already on
/// the picture, but a layer can blend only with what is on the sheet.
void addBackgroundToBlendWith(Sheet& sheet, const MapArt& art) {
    const auto blends = [](const ArtLayer& layer) {
        return layer.opacity > 0 && layer.blend != QPainter::CompositionMode_SourceOver;
    };
    const Box& world = art.map->world;
    if (!art.background.isValid() || std::ranges::none_of(art.layers, blends) || !overlaps(world, sheet.view))
        return;
    const Vec2 min =
        sheet.fromWorld({std::max(world.min.x, sheet.view.min.x), std::max(world.min.y, sheet.view.min.y)});
    const Vec2 max =
        sheet.fromWorld({std::min(world.max.x, sheet.view.max.x), std::min(world.max.y, sheet.view.max.y)});
    QPainter(&sheet.image).fillRect(QRectF(QPointF(min.x, min.y), QPointF(max.x, max.y)), art.background);
}

} // namespace

QImage pictureOfMap(const MapArt& art, const Box& area) {
    Sheet sheet{QImage(static_cast<int>(sizeOf(area).x), static_cast<int>(sizeOf(area).y),
                       QImage::Format_ARGB32_Premultiplied),
                Affine::shift(-area.min), area};
    if (sheet.image.isNull())
        throw std::bad_alloc();
    sheet.image.fill(art.background.isValid() ? art.background : Qt::transparent);
    drawMap(sheet, art, {}, false);
    return sheet.image;
}

void paintArt(WorldPainter& out, const RenderInput& input) {
    paintThroughSheets(out, input.options.artOpacity, [&](Sheet& sheet) {
        if (input.level.art && !isArtAlone(input.options))
            addBackgroundToBlendWith(sheet, *input.level.art);
        if (input.level.art)
            drawMap(sheet, *input.level.art, input.level, input.isLive);
        QPainter painter(&sheet.image);
        const std::vector<ReferenceImage>& references = input.settings().images;
        for (std::size_t i = 0; i < std::min(references.size(), input.level.references.size()); ++i)
            if (const QImage& image = input.level.references[i]; !image.isNull())
                drawImage(painter, sheet, image,
                          stretchedTo(image, {references[i].width, references[i].height})
                              .then(Affine::shift({references[i].x, references[i].y})));
    });
}

} // namespace carom
