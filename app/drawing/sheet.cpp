#include "drawing/sheet.h"

#include "drawing/pixels.h"

namespace carom {
namespace {

/// For one row or column of the sheet's pixels: the cell that it falls in, and where in that cell.
struct PixelSample {
    int pixel = 0;
    std::size_t cell = 0;
    double within = 0; ///< The place in the cell, from 0 to 1.
};

std::vector<PixelSample> samplesAlong(int axis, const Sheet& sheet, Vec2 corner, Vec2 cell,
                                      std::size_t cells) {
    const double first = along(sheet.fromWorld(corner), axis);
    const double step = along(sheet.fromWorld.linear(cell), axis);
    const auto pixelAt = [side = axis == 0 ? sheet.image.width() : sheet.image.height()](double at) {
        return static_cast<int>(std::clamp(std::floor(at + 0.5), 0.0, static_cast<double>(side)));
    };
    std::vector<PixelSample> samples;
    for (int pixel = pixelAt(first), end = pixelAt(first + step * static_cast<double>(cells)); pixel < end;
         ++pixel) {
        const double at = std::clamp((pixel + 0.4999 - first) / step, 0.0, static_cast<double>(cells) - 1e-7);
        samples.push_back({pixel, static_cast<std::size_t>(at), at - std::floor(at)});
    }
    return samples;
}

} // namespace

void paintThroughSheets(WorldPainter& out, double opacity, const std::function<void(Sheet&)>& draw) {
    constexpr int mostPixels = 1 << 23;
    const double ratio = out.pixelRatio();
    const QRectF area = out.painter.hasClipping() ? out.painter.clipBoundingRect()
                                                  : QRectF(0, 0, out.camera.size.x, out.camera.size.y);
    const QRect pixels = QRectF(area.topLeft() * ratio, area.size() * ratio).toAlignedRect();
    const int rows = mostPixels / std::max(pixels.width(), 1);
    out.painter.setOpacity(opacity);
    for (int top = pixels.top(); top <= pixels.bottom() && !pixels.isEmpty(); top += rows) {
        const QRect band(pixels.left(), top, pixels.width(), std::min(rows, pixels.bottom() + 1 - top));
        const Box view{out.camera.toWorld(QPointF(band.topLeft()) / ratio),
                       out.camera.toWorld(QRectF(band).bottomRight() / ratio)};
        Sheet sheet{QImage(band.size(), QImage::Format_ARGB32_Premultiplied),
                    Affine::shift(-view.min).then(Affine::scale(Vec2{1, 1} * (out.camera.zoom * ratio))),
                    view};
        if (sheet.image.isNull())
            throw std::bad_alloc();
        sheet.image.fill(Qt::transparent);
        draw(sheet);
        out.painter.drawImage(QRectF(QPointF(band.topLeft()) / ratio, QSizeF(band.size()) / ratio),
                              sheet.image);
    }
    out.painter.setOpacity(1);
}

void sampleCells(Sheet& sheet, const MapArt& art, std::size_t layer) {
    struct Texels {
        const QRgb* bits = nullptr;
        double width = 0;
        double height = 0;
    };
    const TileMap& map = *art.map;
    const double cellPixels = sheet.fromWorld.linear(map.cell).x;
    std::vector<Texels> texels(art.sprites.size());
    for (std::size_t entity = 0; entity < texels.size(); ++entity)
        for (const QImage& image : map.entities[entity].layer == layer
                                       ? std::span(art.sprites[entity].reductions)
                                       : std::span<const QImage>())
            if (!texels[entity].bits || image.width() >= 0.75 * cellPixels)
                texels[entity] = {reinterpret_cast<const QRgb*>(image.constBits()),
                                  static_cast<double>(image.width()), static_cast<double>(image.height())};

    const auto opacity = static_cast<unsigned>(std::lround(255 * art.layers[layer].opacity));
    for (const CellBlock& block : map.layers[layer].blocks) {
        const Vec2 corner = Affine::scale(map.cell)(block.first) + map.layers[layer].offset;
        const std::vector<PixelSample> columns = samplesAlong(0, sheet, corner, map.cell, block.columns);
        for (const PixelSample& row : columns.empty()
                                          ? std::vector<PixelSample>()
                                          : samplesAlong(1, sheet, corner, map.cell, block.rows())) {
            auto* line = reinterpret_cast<QRgb*>(sheet.image.scanLine(row.pixel));
            const Index* entities = &block.entities[row.cell * block.columns];
            Index last = noIndex;
            const QRgb* texelRow = nullptr;
            double width = 0;
            for (const PixelSample& column : columns) {
                if (const Index entity = entities[column.cell]; entity != last) {
                    const Texels tile = entity == noIndex ? Texels{} : texels[entity];
                    texelRow = tile.bits ? tile.bits + static_cast<int>(row.within * tile.height) *
                                                           static_cast<int>(tile.width)
                                         : nullptr;
                    width = tile.width;
                    last = entity;
                }
                if (!texelRow)
                    continue;
                const QRgb texel = texelRow[static_cast<int>(column.within * width)];
                const QRgb source = opacity == 255 ? texel : faded(texel, opacity);
                line[column.pixel] = qAlpha(source) == 255 ? source : laidOver(source, line[column.pixel]);
            }
        }
    }
}

} // namespace carom
