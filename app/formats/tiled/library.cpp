#include "formats/tiled/library.h"

#include "io/files.h"
#include "text/text.h"

#include <carom/error.h>

#include <sstream>

namespace carom::tiled {
namespace {

const Node* markerOf(const Node& object) {
    for (const char* name : {"text", "ellipse", "capsule", "point", "polygon", "polyline"})
        if (const Node* marker = object.child(name))
            return marker;
    return nullptr;
}

std::vector<Vec2> pointsOf(const Node& marker) {
    std::vector<Vec2> points;
    std::istringstream words(marker.get("points"));
    for (std::string word; words >> word;) {
        const std::size_t comma = std::min(word.find(','), word.size() - 1);
        const std::optional<double> x = parseNumber(word.substr(0, comma));
        const std::optional<double> y = parseNumber(word.substr(comma + 1));
        if (!x || !y)
            marker.fail(inQuotes(word) + " is not a point such as 4,-2");
        points.push_back({*x, *y});
    }
    return points.empty() ? std::vector<Vec2>(1) : points;
}

/// In a collection of images, the tileset's tile size is only the largest.
Vec2 sizeOfTile(const Node& tile, const Node& tileset) {
    const Node* image = tile.child("image");
    const auto side = [&](const std::string& name) {
        const double own = tile.number(name, image ? image->number(name) : tile.number("image" + name));
        return own > 0 ? own : tileset.number("tile" + name);
    };
    return {side("width"), side("height")};
}

} // namespace

double Library::measure(double number) {
    largestNumber_ = std::max(largestNumber_, std::abs(number));
    return number;
}

std::vector<std::filesystem::path> Library::files() const {
    std::vector<std::filesystem::path> paths;
    paths.reserve(files_.size());
    for (const auto& file : files_)
        paths.push_back(file.first);
    return paths;
}

const Node& Library::external(const Node& referrer, const std::string& source, std::string_view kind) {
    std::string portable = source;
    std::replace(portable.begin(), portable.end(), '\\', '/');
    const std::filesystem::path path =
        (referrer.file->parent_path() / pathFromUtf8(portable)).lexically_normal();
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

std::optional<Geometry> Library::outlineOf(const Node* marker, Object& object) {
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
    const std::vector<Vec2> points = pointsOf(*marker);
    measure(longerSide(boxAround(points)));
    return marker->name == "polygon" ? Geometry(Polygon{points}) : Polyline{points};
}

Object Library::objectOf(const Node& node, const Node& map) {
    const Node* pattern = node.find("template") ? &external(node, node.get("template"), "template") : nullptr;
    const Node* base = pattern ? pattern->child("object") : &node;
    if (!base)
        pattern->fail("the template has no object");

    Object object;
    object.id = node.get("id");
    object.name = node.get("name", base->get("name"));
    object.place = Affine::turn(node.number("rotation", base->number("rotation")))
                       .then(Affine::shift({measure(node.number("x")), measure(node.number("y"))}));
    const Node& sized = node.number("width") > 0 && node.number("height") > 0 ? node : *base;
    object.size = {measure(sized.number("width")), measure(sized.number("height"))};
    object.gid = node.whole("gid") != 0 ? node.whole("gid") : base->whole("gid");
    object.gidOwner = node.whole("gid") != 0 ? &map : pattern;
    if (object.gid == 0)
        object.outline = outlineOf(markerOf(node) ? markerOf(node) : markerOf(*base), object);
    return object;
}

const Library::Tileset& Library::tilesetOf(const Node& tileset) {
    const auto [entry, isNew] = tilesets_.try_emplace(&tileset);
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
        entry->second.emplace(tile.whole("id"), std::move(made));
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
    const auto tile = tileset->second->find(id - tileset->first);
    return tile == tileset->second->end() ? nullptr : &tile->second;
}

} // namespace carom::tiled
