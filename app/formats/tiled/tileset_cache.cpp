#include "formats/tiled/tileset_cache.h"

#include "geometry/self_crossing.h"
#include "io/files.h"
#include "scene/limits.h"

#include <numbers>
#include <span>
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

/// A warning if the entries for one tile give it shapes more than once, as a bad merge can.
std::optional<std::string> repeatedShapesIn(std::span<const Node* const> entries) {
    std::ptrdiff_t groups = 0;
    for (const Node* entry : entries)
        groups += std::ranges::count(entry->children, "objectgroup", &Node::name);
    if (groups < 2)
        return std::nullopt;
    return entries.back()->about("its shapes are given more than once, and only the last count, as in Tiled");
}

/// A tile's size in pixels. As in Tiled, the tile's own sub-rectangle of its image counts first, then the
/// image file's size, and only then the image size that the tileset recorded. The tileset's tile size is the
/// last resort, since in a collection of images it is only the largest.
Vec2 sizeOfTile(const Node& tile, const Node& tileset, ImageSizes& images) {
    const Node* image = tile.child("image");
    const auto noted = [&](const std::string& side) {
        return image ? image->number(side) : tile.number("image" + side);
    };
    const Vec2 whole = images.sizeOf(tile).value_or(Vec2{noted("width"), noted("height")});
    if (const Vec2 own{tile.number("width", whole.x), tile.number("height", whole.y)}; own.x > 0 && own.y > 0)
        return own;
    if (!imageOf(tile).empty())
        tile.fail(
            concat("its size is not given, and its image ", inQuotes(imageOf(tile)), " cannot be read"));
    return {tileset.number("tilewidth"), tileset.number("tileheight")};
}

/// How far an object's points can be off along x and y if its angle is off by `degrees`. The error moves each
/// point sideways, in proportion to its distance from the object's origin.
Vec2 roundingOfTurn(const Object& object, double degrees) {
    const Box extent = object.outline ? bounds(transformed(*object.outline, object.stretch, 1))
                                      : boxAround(-object.size, object.size);
    Vec2 lever;
    for (const Vec2 corner : corners(rectOf(extent))) {
        const Vec2 turned = object.place.linear(corner);
        lever = {std::max(lever.x, std::abs(turned.x)), std::max(lever.y, std::abs(turned.y))};
    }
    return Vec2{lever.y, lever.x} * (degrees * std::numbers::pi / 180);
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
    object.rounding = {};
    for (const Vec2 point : points)
        object.rounding = {std::max(object.rounding.x, marker->roundingOf(point.x)),
                           std::max(object.rounding.y, marker->roundingOf(point.y))};
    object.crossesItself =
        marker->name == "polygon" && points.size() <= limits::vertices && selfCrossing(points);
    return marker->name == "polygon" ? Geometry(Polygon{points}) : Polyline{points};
}

} // namespace

Vec2 roundingAfter(const Affine& map, Vec2 rounding) {
    return {std::abs(map.x.x) * rounding.x + std::abs(map.y.x) * rounding.y,
            std::abs(map.x.y) * rounding.x + std::abs(map.y.y) * rounding.y};
}

MapFiles TilesetCache::filesOf(const Node& map) const {
    MapFiles all{{*map.file}, {}};
    addImages(map, all.images);
    for (const auto& [path, file] : files_) {
        all.sources.push_back(path);
        all.images.insert(all.images.end(), file->images.begin(), file->images.end());
    }
    all.sources.insert(all.sources.end(), measuredImages_.begin(), measuredImages_.end());
    return all;
}

std::vector<std::string> TilesetCache::warningsOf(const Node& map) const {
    std::vector<std::string> warnings;
    noteWhatIsIgnored(map, warnings);
    for (const auto& file : files_)
        warnings.insert(warnings.end(), file.second->warnings.begin(), file.second->warnings.end());
    for (const std::optional<std::string>& warning : {lostTile_, repeatedTile_})
        if (warning)
            warnings.push_back(*warning);
    return warnings;
}

const Node& TilesetCache::external(const Node& referrer, const std::string& source, std::string_view kind) {
    const std::filesystem::path path = pathFrom(referrer, source);
    auto known = files_.find(path);
    if (known == files_.end()) {
        if (std::error_code unknown; !std::filesystem::is_regular_file(path, unknown))
            referrer.fail(concat("the ", kind, " ", inQuotes(source), " is missing"));
        known = files_.emplace(path, sharedFile(bytes_[path] = readFile(path), path)).first;
    }
    if (known->second->root.name != kind)
        referrer.fail(concat(inQuotes(source), " is not a ", kind));
    return known->second->root;
}

Object TilesetCache::objectOf(const Node& node, const Node& map) {
    const Node* pattern = node.find("template") ? &external(node, node.get("template"), "template") : nullptr;
    const Node* base = pattern ? pattern->child("object") : &node;
    if (!base)
        pattern->fail("the template has no object");

    Object object;
    object.node = &node;
    object.base = base;
    object.id = node.get("id");
    object.name = (node.get("name").empty() ? *base : node).get("name");
    const Vec2 position{node.number("x"), node.number("y")};
    const Node& turned = node.find("rotation") ? node : *base;
    const double rotation = turned.number("rotation");
    object.rotation = rotation;
    object.place = Affine::turn(rotation).then(Affine::shift(position));
    const Node& sized = node.number("width") > 0 && node.number("height") > 0 ? node : *base;
    object.size = {sized.number("width"), sized.number("height")};
    object.rounding = {sized.roundingOf(object.size.x), sized.roundingOf(object.size.y)};
    object.gid = node.whole("gid") != 0 ? node.whole("gid") : base->whole("gid");
    object.gidOwner = node.whole("gid") != 0 ? &map : pattern;
    if (const Node& shaped = markerOf(node) ? node : *base; object.gid == 0) {
        object.marker = markerOf(shaped) ? markerOf(shaped)->name : "";
        object.outline = outlineOf(markerOf(shaped), shaped, object);
    }
    // So far `object.rounding` is that of its size or its points, along its own axes.
    object.rounding = roundingAfter(object.place, object.rounding) +
                      Vec2{node.roundingOf(position.x), node.roundingOf(position.y)};
    if (rotation != std::floor(rotation))
        object.rounding += roundingOfTurn(object, turned.roundingOf(rotation));
    return object;
}

TilesetCache::Tileset& TilesetCache::tilesetOf(const Node& reference) {
    // Tiled's own tileset for automapping rules is no file, and has no shapes.
    const std::string source = reference.get("source");
    if (source.starts_with(":/") || source.starts_with("qrc:"))
        return tilesets_[nullptr];
    const Node& tileset = reference.find("source") ? external(reference, source, "tileset") : reference;
    const auto [entry, isNew] = tilesets_.try_emplace(&tileset, Tileset{&tileset});
    if (!isNew)
        return entry->second;
    // A collection of images can have gaps in its ids.
    entry->second.count = hasImage(tileset) ? tileset.whole("tilecount") : 0;
    const auto file = reference.find("source") ? files_.at(pathFrom(reference, source)) : nullptr;
    entry->second.entries = file ? std::shared_ptr<const TileEntries>(file, &file->tiles)
                                 : std::make_shared<const TileEntries>(tileset);
    return entry->second;
}

Tile TilesetCache::readTile(const Node& tile, const Node& tileset) {
    if (const Node* grid = tileset.child("grid");
        grid && equalIgnoringCase(grid->get("orientation"), "isometric"))
        tileset.fail("its grid is isometric, and Carom reads only orthogonal ones");
    Tile made{concat(tileset.get("name"), ":", tile.whole("id")),
              sizeOfTile(tile, tileset, imageSizes_),
              {},
              &tileset};
    if (made.size.x <= 0 || made.size.y <= 0)
        tile.fail("it has no size");
    if (!imageOf(tile).empty())
        measuredImages_.push_back(pathFrom(tile, imageOf(tile)));
    for (const Node& object : shapesOf(tile)->children)
        if (object.name == "object")
            made.shapes.push_back(objectOf(object, tileset));
    return made;
}

/// Reads a tile without collision shapes. Only its looks depend on it, so a size that cannot be found is left
/// at zero, and is no error.
Tile TilesetCache::readBareTile(std::uint32_t id, const Tileset& set) {
    const Node& tileset = *set.node;
    Tile made{concat(tileset.get("name"), ":", id),
              {tileset.numberOr("tilewidth", 0), tileset.numberOr("tileheight", 0)},
              {},
              &tileset};
    try {
        if (const auto described = set.entries->described.find(id); described != set.entries->described.end())
            made.size = sizeOfTile(*described->second[0], tileset, imageSizes_);
    } catch (const Error&) {
        made.size = {};
    }
    return made;
}

const std::map<std::uint32_t, TilesetCache::Tileset*>& TilesetCache::tilesetsOf(const Node& owner) {
    const auto [entry, isNew] = owners_.try_emplace(&owner);
    if (isNew)
        for (const Node& tileset : owner.children)
            if (tileset.name == "tileset")
                entry->second[tileset.whole("firstgid", 1)] = &tilesetOf(tileset);
    return entry->second;
}

const Tile* TilesetCache::tileOf(std::uint32_t gid, const Node& owner, const Node& user) {
    const std::uint32_t id = gid & 0x0fffffffU;
    if (id == 0)
        return nullptr;
    const auto& tilesets = tilesetsOf(owner);
    auto tileset = tilesets.upper_bound(id);
    if (tileset == tilesets.begin())
        user.fail(concat("no tileset has the tile ", id));
    --tileset;
    Tileset& set = *tileset->second;
    if (!set.node)
        return nullptr;
    const std::uint32_t local = id - tileset->first;
    if (set.count > 0 && local >= set.count && !set.entries->shaped.contains(local) && !lostTile_)
        lostTile_ = user.about(concat("the tile ", id, " is past the end of its tileset, and has no shapes"));
    if (const auto known = set.tiles.find(local); known != set.tiles.end())
        return &known->second;
    // A tile is read when it is first placed, so that the faults of unused ones do not matter.

    const auto shaped = set.entries->shaped.find(local);
    Tile tile =
        shaped == set.entries->shaped.end() ? readBareTile(local, set) : readTile(*shaped->second, *set.node);
    tile.id = local;
    if (const auto described = set.entries->described.find(local); described != set.entries->described.end())
        tile.nodes = described->second;
    if (!repeatedTile_)
        repeatedTile_ = repeatedShapesIn(tile.nodes);
    return &set.tiles.emplace(local, std::move(tile)).first->second;
}

} // namespace carom::tiled
