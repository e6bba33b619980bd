#include "formats/tiled/library.h"

#include "geometry/self_crossing.h"
#include "io/files.h"
#include "scene/limits.h"
#include "text/text.h"

#include <carom/error.h>

#include <QImageReader>

#include <sstream>

namespace carom::tiled {
namespace {

const Node* markerOf(const Node& object) {
    for (const char* name : {"text", "ellipse", "capsule", "point", "polygon", "polyline"})
        if (const Node* marker = object.child(name))
            return marker;
    return nullptr;
}

std::vector<Vec2> pointsOf(const Node& marker, const Node& object) {
    std::vector<Vec2> points;
    std::istringstream words(marker.get("points"));
    for (std::string word; words >> word;) {
        const std::size_t comma = std::min(word.find(','), word.size() - 1);
        const std::optional<double> x = parseNumber(word.substr(0, comma));
        const std::optional<double> y = parseNumber(word.substr(comma + 1));
        if (!x || !y)
            object.fail(inQuotes(word) + " is not a point such as 4,-2");
        points.push_back({*x, *y});
    }
    return points.empty() ? std::vector<Vec2>(1) : points;
}

std::filesystem::path pathFrom(const Node& referrer, std::string source) {
    std::replace(source.begin(), source.end(), '\\', '/');
    return (referrer.file->parent_path() / pathFromUtf8(source)).lexically_normal();
}

/// Of a tileset, a tile or an image layer. Empty if it has none.
std::string imageOf(const Node& node) {
    const Node* image = node.child("image");
    return image ? image->get("source") : node.get("image");
}

void addImages(const Node& node, std::vector<std::filesystem::path>& images) {
    if (const std::string source = imageOf(node); !source.empty())
        images.push_back(pathFrom(node, source));
    for (const Node& child : node.children)
        addImages(child, images);
}

Vec2 sizeInImageFile(const Node& tile) {
    const std::filesystem::path path = pathFrom(tile, imageOf(tile));
    std::error_code unknown;
    const QSize size = std::filesystem::is_regular_file(path, unknown)
                           ? QImageReader(QString::fromStdString(toUtf8(path))).size()
                           : QSize();
    if (size.isEmpty())
        tile.fail(
            concat("its size is not given, and its image ", inQuotes(imageOf(tile)), " cannot be read"));
    return {static_cast<double>(size.width()), static_cast<double>(size.height())};
}

/// In a collection of images, the tileset's tile size is only the largest.
Vec2 sizeOfTile(const Node& tile, const Node& tileset) {
    const Node* image = tile.child("image");
    const auto side = [&](const std::string& name) {
        return tile.number(name, image ? image->number(name) : tile.number("image" + name));
    };
    if (const Vec2 own{side("width"), side("height")}; own.x > 0 && own.y > 0)
        return own;
    return imageOf(tile).empty() ? Vec2{tileset.number("tilewidth"), tileset.number("tileheight")}
                                 : sizeInImageFile(tile);
}

std::optional<Geometry> outlineOf(const Node* marker, const Node& node, Object& object) {
    const Vec2 size = object.size;
    const Vec2 half{std::abs(size.x) / 2, std::abs(size.y) / 2};
    if (!marker)
        return Rect{0, 0, size.x, size.y};
    if (marker->name == "text")
        return std::nullopt;
    if (marker->name == "point")
        return Point{};
    if (marker->name == "capsule") {
        const double radius = std::min(half.x, half.y);
        const Vec2 reach = half - Vec2{radius, radius};
        return Capsule{size / 2 - reach, size / 2 + reach, radius};
    }
    if (marker->name == "ellipse") {
        object.stretch = Affine::scale(half).then(Affine::shift(size / 2));
        return Circle{{}, 1};
    }
    const std::vector<Vec2> points = pointsOf(*marker, node);
    object.largestNumber = std::max(object.largestNumber, longerSide(boxAround(points)));
    object.crossesItself =
        marker->name == "polygon" && points.size() <= limits::vertices && selfCrossing(points);
    return marker->name == "polygon" ? Geometry(Polygon{points}) : Polyline{points};
}

} // namespace

MapFiles Library::filesOf(const Node& map) const {
    MapFiles all{{*map.file}, {}};
    addImages(map, all.images);
    for (const auto& [path, root] : files_) {
        all.sources.push_back(path);
        addImages(root, all.images);
    }
    return all;
}

std::vector<std::string> Library::warningsOf(const Node& map) const {
    std::vector<std::string> warnings;
    noteMisspeltKeys(map, warnings);
    for (const auto& file : files_)
        noteMisspeltKeys(file.second, warnings);
    if (lostTile_)
        warnings.push_back(*lostTile_);
    return warnings;
}

const Node& Library::external(const Node& referrer, const std::string& source, std::string_view kind) {
    const std::filesystem::path path = pathFrom(referrer, source);
    auto known = files_.find(path);
    if (known == files_.end()) {
        if (std::error_code unknown; !std::filesystem::is_regular_file(path, unknown))
            referrer.fail(concat("the ", kind, " ", inQuotes(source), " is missing"));
        known = files_.emplace(path, parse(readFile(path), path)).first;
    }
    if (known->second.name != kind)
        referrer.fail(concat(inQuotes(source), " is not a ", kind));
    return known->second;
}

Object Library::objectOf(const Node& node, const Node& map) {
    const Node* pattern = node.find("template") ? &external(node, node.get("template"), "template") : nullptr;
    const Node* base = pattern ? pattern->child("object") : &node;
    if (!base)
        pattern->fail("the template has no object");

    Object object;
    object.id = node.get("id");
    object.name = node.get("name", base->get("name"));
    const Vec2 position{node.number("x"), node.number("y")};
    object.place =
        Affine::turn(node.number("rotation", base->number("rotation"))).then(Affine::shift(position));
    const Node& sized = node.number("width") > 0 && node.number("height") > 0 ? node : *base;
    object.size = {sized.number("width"), sized.number("height")};
    object.largestNumber = std::max(
        {std::abs(position.x), std::abs(position.y), std::abs(object.size.x), std::abs(object.size.y)});
    object.gid = node.whole("gid") != 0 ? node.whole("gid") : base->whole("gid");
    object.gidOwner = node.whole("gid") != 0 ? &map : pattern;
    if (const Node& shaped = markerOf(node) ? node : *base; object.gid == 0)
        object.outline = outlineOf(markerOf(shaped), shaped, object);
    return object;
}

const Library::Tileset& Library::tilesetOf(const Node& tileset) {
    const auto [entry, isNew] = tilesets_.try_emplace(&tileset);
    // A collection of images can have gaps in its ids.
    entry->second.count = imageOf(tileset).empty() ? 0 : tileset.whole("tilecount");
    for (const Node& tile : tileset.children) {
        const Node* group = isNew && tile.name == "tile" ? tile.child("objectgroup") : nullptr;
        if (!group)
            continue;
        if (const Node* grid = tileset.child("grid");
            grid && equalIgnoringCase(grid->get("orientation"), "isometric"))
            tileset.fail("its grid is isometric, and Carom reads only orthogonal ones");
        Tile made{
            concat(tileset.get("name"), ":", tile.whole("id")), sizeOfTile(tile, tileset), {}, &tileset};
        if (made.size.x <= 0 || made.size.y <= 0)
            tile.fail("it has no size");
        for (const Node& object : group->children)
            if (object.name == "object")
                made.shapes.push_back(objectOf(object, tileset));
        entry->second.tiles.emplace(tile.whole("id"), std::move(made));
    }
    return entry->second;
}

const std::map<std::uint32_t, const Library::Tileset*>& Library::tilesetsOf(const Node& owner) {
    const auto [entry, isNew] = owners_.try_emplace(&owner);
    if (isNew)
        for (const Node& tileset : owner.children)
            if (tileset.name == "tileset")
                entry->second[tileset.whole("firstgid", 1)] = &tilesetOf(
                    tileset.find("source") ? external(tileset, tileset.get("source"), "tileset") : tileset);
    return entry->second;
}

const Tile* Library::tileOf(std::uint32_t gid, const Node& owner, const Node& user) {
    const std::uint32_t id = gid & 0x0fffffffU;
    if (id == 0)
        return nullptr;
    const auto& tilesets = tilesetsOf(owner);
    auto tileset = tilesets.upper_bound(id);
    if (tileset == tilesets.begin())
        user.fail(concat("no tileset has the tile ", id));
    --tileset;
    const auto& [tiles, count] = *tileset->second;
    if (count > 0 && id - tileset->first >= count && !lostTile_)
        lostTile_ = user.about(concat("the tile ", id, " is past the end of its tileset, and has no shapes"));
    const auto tile = tiles.find(id - tileset->first);
    return tile == tiles.end() ? nullptr : &tile->second;
}

} // namespace carom::tiled
