// Reads what is needed to draw a Tiled map: its images, tints, opacities and blend modes.

#include "drawing/art.h"
#include "formats/tiled/map.h"
#include "formats/tiled/tiled.h"
#include "geometry/shapes.h"
#include "io/files.h"
#include "scene/limits.h"

#include <QColor>
#include <QTransform>

#include <tuple>

namespace carom::tiled {
namespace {

/// Tiled writes "#aarrggbb" or "#rrggbb", and in places leaves out the "#".
QColor colorIn(const std::string& text) {
    return QColor(QString::fromStdString(text.starts_with('#') ? text : "#" + text));
}

QColor tintOf(const std::vector<const Node*>& layerAndGroups) {
    QColor tint = Qt::white;
    for (const Node* node : layerAndGroups)
        if (const QColor own = colorIn(node->get("tintcolor")); own.isValid())
            tint.setRgbF(tint.redF() * own.redF(), tint.greenF() * own.greenF(), tint.blueF() * own.blueF(),
                         tint.alphaF() * own.alphaF());
    return tint;
}

/// The composition mode for a layer's blend mode. As in Tiled, an unknown mode is the normal one, and a
/// group's mode has no effect.
QPainter::CompositionMode blendOf(const Node& layer) {
    constexpr std::array<std::pair<std::string_view, QPainter::CompositionMode>, 12> modes{
        {{"add", QPainter::CompositionMode_Plus},
         {"multiply", QPainter::CompositionMode_Multiply},
         {"screen", QPainter::CompositionMode_Screen},
         {"overlay", QPainter::CompositionMode_Overlay},
         {"darken", QPainter::CompositionMode_Darken},
         {"lighten", QPainter::CompositionMode_Lighten},
         {"color-dodge", QPainter::CompositionMode_ColorDodge},
         {"color-burn", QPainter::CompositionMode_ColorBurn},
         {"hard-light", QPainter::CompositionMode_HardLight},
         {"soft-light", QPainter::CompositionMode_SoftLight},
         {"difference", QPainter::CompositionMode_Difference},
         {"exclusion", QPainter::CompositionMode_Exclusion}}};
    for (const auto& [name, mode] : modes)
        if (equalIgnoringCase(layer.get("mode"), name))
            return mode;
    return QPainter::CompositionMode_SourceOver;
}

template <class Change>
void changePixels(QImage& image, Change change) {
    for (int y = 0; y < image.height(); ++y)
        for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(image.scanLine(y)), image.width()))
            pixel = change(pixel);
}

class ArtReader {
public:
    /// `outer` is the reader of the map that uses this map as an image, if there is one.
    ArtReader(const std::shared_ptr<const Map>& map, ImageStore& images, const ArtReader* outer = nullptr)
        : map_(*map), model_(map->model), images_(images), outer_(outer), art_{modelOf(map)} {}

    MapArt read() && {
        const std::string order = map_.root.get("renderorder");
        art_.drawsBackwards = {order.starts_with("left"), order.ends_with("up")};
        art_.background = colorIn(map_.root.get("backgroundcolor"));
        for (std::size_t layer = 0; layer < model_.layers.size(); ++layer)
            readLayer(model_.layers[layer], map_.layers[layer]);
        for (Index entity = 0; entity < model_.entities.size(); ++entity)
            readSprite(model_.entities[entity], map_.entities[entity]);
        return std::move(art_);
    }

private:
    void readLayer(const MapLayer& layer, const std::vector<const Node*>& nodes) {
        const Node& node = *nodes[0];
        ArtLayer& art = art_.layers.emplace_back();
        for (const Node* owner : nodes)
            art.opacity *=
                owner->flagOr("visible", true) ? std::clamp(owner->numberOr("opacity", 1), 0.0, 1.0) : 0;
        art.blend = blendOf(node);
        art.repeats = {node.flagOr("repeatx", false), node.flagOr("repeaty", false)};
        if (layer.kind == MapLayer::Kind::Image && art.opacity > 0)
            art.image = cutOut(node, std::nullopt, tintOf(nodes));
        std::ranges::copy_if(layer.objects, std::back_inserter(art.objects),
                             [&](Index entity) { return map_.entities[entity].tile != nullptr; });
        if (!equalIgnoringCase(node.get("draworder"), "index"))
            std::ranges::stable_sort(
                art.objects, {}, [&](Index entity) { return map_.entities[entity].object->place.offset.y; });
    }

    /// The decoded image of a tileset, a tile or an image layer, which must have one. It is cached. If the
    /// image is itself a map, it is that map's background colour and art. A map that contains itself is not
    /// drawn there, and gets a note.
    const QImage& wholeImageOf(const Node& owner) {
        const auto [known, isNew] = wholeImages_.try_emplace(&owner);
        if (!isNew)
            return known->second;
        if (imageOf(owner).empty())
            return known->second =
                       images_.decode(embeddedImageOf(owner),
                                      concat(printable(pathText(*owner.file)), ", line ", owner.line));
        const std::filesystem::path path = pathFrom(owner, imageOf(owner));
        if (!isNamedLikeMap(path))
            return known->second = images_.load(path);
        if (const std::string cause = whyNotToNest(path); !cause.empty())
            images_.noteNotDrawn(printable(pathText(path)), cause);
        else
            known->second = images_.load(path, [&] { return drawInnerMap(path); });
        return known->second;
    }

    /// The reason why the map `inner` cannot be drawn as an image in this map. Empty if it can.
    std::string whyNotToNest(const std::filesystem::path& inner) const {
        std::size_t depth = 0;
        for (const ArtReader* reader = this; reader; reader = reader->outer_, ++depth)
            if (std::error_code absent; std::filesystem::equivalent(inner, reader->model_.files[0], absent))
                return "it is a map that would be an image in itself";
        return depth > limits::nestedMaps ? concat("the limit is ", limits::nestedMaps,
                                                   " levels of maps that are images in other maps")
                                          : "";
    }

    QImage drawInnerMap(const std::filesystem::path& path) {
        const std::shared_ptr<const Map> inner = readMap(readFile(path), path, {}).map;
        const Box area = ImageSizes().pictureAreaOf(inner->root);
        const Vec2 size = sizeOf(area);
        if (size.x < 1 || size.y < 1)
            throw Error("it is a map without a size");
        requireDrawableSize(size);
        if (!images_.hasRoomFor({static_cast<int>(size.x), static_cast<int>(size.y)}))
            return {};
        return pictureOfMap(ArtReader(inner, images_, this).read(), area);
    }

    /// A `part`, or else all, of the image of a tileset, a tile or an image layer, with its transparent
    /// colour and `tint` applied.
    QImage cutOut(const Node& owner, std::optional<QRect> part, const QColor& tint) {
        if (!hasImage(owner))
            return {};
        const QImage& whole = wholeImageOf(owner);
        const QRect area = part.value_or(whole.rect());
        const auto [known, isNew] = cutOuts_.try_emplace({&owner, area.x(), area.y(), tint.rgba()});
        if (!isNew || !whole.rect().contains(area) || !images_.hasRoomFor(area.size()))
            return known->second;
        QImage& image = known->second = area == whole.rect() ? whole : whole.copy(area);
        if (const QColor key = colorIn(owner.child("image") ? owner.child("image")->get("trans")
                                                            : owner.get("transparentcolor"));
            key.isValid())
            changePixels(image, [&](QRgb pixel) { return pixel == key.rgb() ? 0 : pixel; });
        // Tiled multiplies the tint into the image as it would look on white, and then gives it back its
        // alpha.
        if (tint != Qt::white)
            changePixels(image, [by = qPremultiply(tint.rgba())](QRgb pixel) {
                const int alpha = qAlpha(pixel);
                const auto tinted = [&](int (*channel)(QRgb)) {
                    return qRound((channel(pixel) + 255 - alpha) * channel(by) * alpha / (255.0 * 255));
                };
                return qRgba(tinted(qRed), tinted(qGreen), tinted(qBlue), tinted(qAlpha));
            });
        return image;
    }

    /// The tinted image of a tile. An animated tile shows its first frame.
    QImage pictureOf(const Tile& tile, const QColor& tint) {
        const Node& tileset = *tile.tileset;
        const Node* node = tile.nodes.empty() ? nullptr : tile.nodes[0];
        double id = tile.id;
        if (const Node* frames = node ? node->child("animation") : nullptr;
            frames && !frames->children.empty()) {
            id = frames->children[0].numberOr("tileid", id);
            const auto shown = std::ranges::find_if(tileset.children, [&](const Node& child) {
                return child.name == "tile" && child.numberOr("id", 0) == id;
            });
            node = shown == tileset.children.end() ? nullptr : &*shown;
        }
        const auto rect = [](Vec2 corner, Vec2 size) {
            const auto whole = [](double value) { return static_cast<int>(std::clamp(value, -1e9, 1e9)); };
            return QRect(whole(corner.x), whole(corner.y), whole(size.x), whole(size.y));
        };
        if (node && hasImage(*node))
            return cutOut(
                *node,
                node->find("width")
                    ? std::optional(rect({node->numberOr("x", 0), node->numberOr("y", 0)}, tile.size))
                    : std::nullopt,
                tint);
        if (!hasImage(tileset) || tile.size.x < 1 || tile.size.y < 1)
            return {};
        // As in Tiled, the image that is really there decides the number of columns.
        const double margin = tileset.numberOr("margin", 0);
        const double spacing = std::max(tileset.numberOr("spacing", 0), 0.0);
        const double columns = std::max(
            std::floor((wholeImageOf(tileset).width() - margin + spacing) / (tile.size.x + spacing)), 1.0);
        return cutOut(tileset,
                      rect({margin + std::fmod(id, columns) * (tile.size.x + spacing),
                            margin + std::floor(id / columns) * (tile.size.y + spacing)},
                           tile.size),
                      tint);
    }

    void readSprite(const Entity& entity, const Map::EntityOrigin& origin) {
        Sprite& sprite = art_.sprites.emplace_back();
        if (!origin.tile)
            return;
        sprite.image = pictureOf(*origin.tile, tintOf(map_.layers[entity.layer]));
        if (const std::optional<Object>& object = origin.object)
            sprite.opacity =
                object->node->flagOr("visible", object->base->flagOr("visible", true))
                    ? std::clamp(object->node->numberOr("opacity", object->base->numberOr("opacity", 1)), 0.0,
                                 1.0)
                    : 0;
        if (origin.object || sprite.image.isNull())
            return;

        ArtLayer& layer = art_.layers[entity.layer];
        const Vec2 cell = model_.cell;
        const Box box = bounds(transformed(rectOf({{}, entity.tileSize}), entity.toWorld, 1));
        const bool fits = box == Box{{0, -cell.y}, {cell.x, 0}} && length(entity.toWorld.x) == 1 &&
                          length(entity.toWorld.y) == 1 &&
                          entity.tileSize == Vec2{static_cast<double>(sprite.image.width()),
                                                  static_cast<double>(sprite.image.height())};
        layer.fitsCells = layer.fitsCells && fits;
        layer.reach = merged(layer.reach, box);
        layer.placements += entity.placements;

        // Build the smaller copies that are drawn when cells are only a few pixels wide. In those, a tile
        // that does not fit its cell is squeezed into it.
        const Affine& turn = entity.toWorld;
        const auto sign = [](double value) { return value > 0 ? 1.0 : value < 0 ? -1.0 : 0.0; };
        QImage reduced = sprite.image.transformed(
            QTransform(sign(turn.x.x), sign(turn.x.y), sign(turn.y.x), sign(turn.y.y), 0, 0));
        if (!fits)
            reduced = reduced.scaled(8, 8, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        while (!reduced.isNull() && images_.hasRoomFor(reduced.size())) {
            sprite.reductions.push_back(reduced);
            reduced = reduced.size() == QSize(1, 1)
                          ? QImage()
                          : reduced.scaled((reduced.width() + 1) / 2, (reduced.height() + 1) / 2,
                                           Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        }
    }

    const Map& map_;
    const TileMap& model_;
    ImageStore& images_;
    const ArtReader* outer_;
    MapArt art_;
    std::map<const Node*, QImage> wholeImages_;
    std::map<std::tuple<const Node*, int, int, QRgb>, QImage> cutOuts_;
};

} // namespace

std::shared_ptr<const MapArt> readArt(const std::shared_ptr<const Map>& map, ImageStore& images) {
    return std::make_shared<const MapArt>(ArtReader(map, images).read());
}

} // namespace carom::tiled
