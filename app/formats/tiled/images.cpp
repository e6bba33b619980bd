#include "formats/tiled/images.h"

#include "formats/format.h"
#include "geometry/affine.h"
#include "io/files.h"
#include "scene/limits.h"
#include "strings/strings.h"

#include <QBuffer>
#include <QImageReader>

namespace carom::tiled {
namespace {

const Node* embeddedDataOf(const Node& owner) {
    const Node* image = owner.child("image");
    return image && image->get("source").empty() ? image->child("data") : nullptr;
}

std::optional<Vec2> sizeGivenBy(const QImageReader& reader) {
    const QSize size = reader.size();
    if (size.isEmpty())
        return std::nullopt;
    return Vec2{static_cast<double>(size.width()), static_cast<double>(size.height())};
}

/// The smallest box around `box` whose corners are multiples of `step`.
Box widenedToSteps(const Box& box, double step) {
    return {Vec2{std::floor(box.min.x / step), std::floor(box.min.y / step)} * step,
            Vec2{std::ceil(box.max.x / step), std::ceil(box.max.y / step)} * step};
}

/// Calls `visit` with each child of a map or of its groups, and the offset that it has as a layer.
template <class Visit>
void forEachWithOffset(const Node& group, Vec2 offset, const Visit& visit) {
    for (const Node& child : group.children) {
        const Vec2 total = offset + offsetOf(child);
        if (child.name == "group")
            forEachWithOffset(child, total, visit);
        else
            visit(child, total);
    }
}

} // namespace

std::string imageOf(const Node& owner) {
    const Node* image = owner.child("image");
    return image ? image->get("source") : owner.get("image");
}

bool hasImage(const Node& owner) {
    return !imageOf(owner).empty() || embeddedDataOf(owner);
}

QByteArray embeddedImageOf(const Node& owner) {
    const Node* data = embeddedDataOf(owner);
    return data ? QByteArray::fromBase64(QByteArray::fromStdString(data->text)) : QByteArray();
}

bool isNamedLikeMap(const std::filesystem::path& image) {
    constexpr std::array<std::string_view, 4> extensions{".tmx", ".tmj", ".xml", ".json"};
    return isAmong(extensionOf(image), extensions);
}

std::optional<Vec2> ImageSizes::sizeOf(const Node& owner) {
    if (embeddedDataOf(owner)) {
        QBuffer buffer;
        buffer.setData(embeddedImageOf(owner));
        return sizeGivenBy(QImageReader(&buffer));
    }
    const std::filesystem::path path = pathFrom(owner, imageOf(owner));
    // A map that uses itself as an image finds this entry, still without a size, which ends the recursion.
    const auto [known, isNew] = known_.try_emplace(path);
    if (std::error_code unknown; isNew && std::filesystem::is_regular_file(path, unknown))
        known->second = isNamedLikeMap(path) ? sizeOfMap(path) : sizeGivenBy(QImageReader(fromPath(path)));
    return known->second;
}

std::optional<Vec2> ImageSizes::sizeOfMap(const std::filesystem::path& path) {
    if (depth_ == limits::nestedMaps)
        return std::nullopt;
    std::optional<Vec2> size;
    ++depth_;
    try {
        const Node map = parse(readFile(path), path);
        if (map.name == "map" && equalIgnoringCase(map.get("orientation", "orthogonal"), "orthogonal"))
            size = carom::sizeOf(pictureAreaOf(map));
    } catch (const Error&) {
        size.reset();
    }
    --depth_;
    return size;
}

Box ImageSizes::pictureAreaOf(const Node& map) {
    Box chunks = emptyBox;
    Box offsets;
    Box images = emptyBox;
    forEachWithOffset(map, {}, [&](const Node& layer, Vec2 offset) {
        if (const Node* data = layer.name == "layer" ? layer.child("data") : nullptr) {
            offsets = merged(offsets, widenedToSteps({offset, offset}, 1));
            for (const Node& chunk : data->children)
                if (const Vec2 first{chunk.number("x"), chunk.number("y")}; chunk.name == "chunk")
                    chunks =
                        merged(chunks, {first, first + Vec2{chunk.number("width"), chunk.number("height")}});
        } else if (layer.name == "imagelayer") {
            Box box = widenedToSteps({offset, offset + sizeOf(layer).value_or(Vec2{})}, 1);
            // Along an axis on which it repeats, an image adds nothing.
            if (layer.flagOr("repeatx", false))
                box = {{infinity, box.min.y}, {-infinity, box.max.y}};
            if (layer.flagOr("repeaty", false))
                box = {{box.min.x, infinity}, {box.max.x, -infinity}};
            images = merged(images, box);
        }
    });
    // Tiled holds the cells of an infinite map in squares of 16, whatever chunks the file has.
    const Box cells = !map.flagOr("infinite", false) ? Box{{}, {map.number("width"), map.number("height")}}
                      : isEmpty(chunks)              ? Box{{}, {1, 1}}
                                                     : widenedToSteps(chunks, 16);
    const Affine toPixels = Affine::scale({map.number("tilewidth"), map.number("tileheight")});
    const Box area = merged(widenedToSteps({toPixels(cells.min), toPixels(cells.max)}, 1), images);
    return {area.min + offsets.min, area.max + offsets.max};
}

} // namespace carom::tiled
