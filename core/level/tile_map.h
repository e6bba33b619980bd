#pragma once

// A tile map's colliders, in a form that does not depend on the file format. A Source is a shape as a file
// has it. An Entity is an object, or a tile as a layer uses it. A Part is one shape of an entity, and a Site
// is one placement of a part, which gives one collider.

#include "findings/site.h"
#include "geometry/affine.h"
#include "level/labels.h"

#include <carom/scene.h>

#include <filesystem>
#include <functional>
#include <map>
#include <memory>

namespace carom {

/// A stretched circle or capsule becomes a polygon that stays within this many pixels of the true curve.
inline constexpr double mapFlatness = 0.05;

/// A place in a file.
struct Location {
    Index file = 0; ///< An index in TileMap::files.
    std::size_t line = 0;
};

/// A shape as a file has it: an object of the map, or a collision shape of a tile.
struct Source {
    Location location;
    Index number = 0; ///< The element's ordinal in its file, which tells it from the other sources there.
    Geometry outline;
    Affine place;           ///< Transforms `outline` to the coordinates of its layer, or of its tile's image.
    Index labels = noIndex; ///< For a tile's shape, its index in TileMap::sharedLabels.
    std::string id{};       ///< For a tile's shape, its id within the tile. Old files have none.
};

/// An object, or a tile as one layer places it with certain flips.
struct Entity {
    Traits::Kind kind = Traits::Kind::Object;
    Index layer = 0;
    std::string id{};    ///< An object's id. Empty for a tile in a cell.
    Location location{}; ///< Where the object is written or, for a cell, its tile in the tileset.
    /// Transforms the coordinates of the object's layer, or of the tile's image, to the world. For a cell,
    /// the result is relative to that cell's bottom-left corner.
    Affine toWorld{};
    Vec2 tileSize{};   ///< The size of the tile's image, in pixels.
    Index tileset = 0; ///< The index in TileMap::files of the file that has the tile's tileset.
    Index firstPart = 0;
    Index partCount = 0;
    std::size_t placements = 0; ///< The number of cells that show the tile; 1 for an object.
    Labels own{};               ///< The class and properties in an object's own element.
    /// The index of its template's labels in TileMap::sharedLabels, or noIndex if it has no template.
    Index templateLabels = noIndex;
    /// The index of its tile's labels in TileMap::sharedLabels, or noIndex if it has no tile.
    Index tileLabels = noIndex;
};

/// One shape of an entity. A tile without collision shapes has one part, its fill, which has no source.
struct Part {
    Index entity = 0;
    Index source = noIndex;
    Traits traits{};
    std::string suffix{}; ///< Appended to its colliders' ids, if its entity has several parts.
    /// How far the outline may be off along x and y, in pixels, because its file rounds numbers.
    Vec2 rounding{};
};

/// A rectangle of cells: a whole tile layer, or a chunk of one.
struct CellBlock {
    Vec2 first; ///< The column and row of the top-left cell.
    std::size_t columns = 0;
    std::vector<Index> entities; ///< Row by row; noIndex for an empty cell.

    std::size_t rows() const { return columns == 0 ? 0 : entities.size() / columns; }
    Vec2 cellOf(std::size_t place) const {
        const std::size_t row = place / columns;
        return first + Vec2{static_cast<double>(place % columns), static_cast<double>(row)};
    }
};

struct MapLayer {
    enum class Kind { Tiles, Objects, Image };

    Kind kind = Kind::Objects;
    Traits traits{}; ///< The traits that everything in the layer inherits.
    Location location{};
    Vec2 offset{}; ///< In pixels, including the offsets of the groups around the layer.
    std::vector<CellBlock> blocks{};
    std::vector<Index> objects{}; ///< Indices in TileMap::entities.

    const std::string& name() const { return traits.layers[0]; }
};

/// For each tile object that has been moved since the map was read, by entity, its transform in the world. A
/// deleted tile object has an entry without a value.
using MovedObjects = std::map<Index, std::optional<Affine>>;

/// A collider as it would be read back after saving.
struct Written {
    Geometry geometry;
    Vec2 rounding; ///< How far the outline may be off along x and y, in pixels.
};

/// A level that is built of tiles and objects. It holds each tile's shapes once, however often that is
/// placed.
struct TileMap {
    std::vector<std::filesystem::path> files; ///< The map itself is the first.
    /// Predicts how a collider that is changed from the outline `from` to `to` would be read back, once its
    /// file has rounded the numbers.
    std::function<Written(const Site&, const MovedObjects&, const Geometry& from, const Geometry& to)>
        asWritten;
    Vec2 cell; ///< The width and height of a cell, in pixels.
    Box world;
    std::vector<MapLayer> layers; ///< From back to front.
    std::vector<Source> sources;
    std::vector<Entity> entities;
    std::vector<Part> parts;
    std::vector<Labels> sharedLabels; ///< The labels of templates, tiles and tiles' shapes, each stored once.
    /// The classes and enums of its project, which other maps share. Never null.
    std::shared_ptr<const CustomTypes> types = std::make_shared<const CustomTypes>();
};

/// For each new shape that is a copy of an object, by its id: the part that it was copied from.
using CopiedObjects = std::map<std::string, Index>;

/// The own labels of objects for which they differ from the file's, or from a copy's original. Each shape of
/// such an object has an entry under its id.
using EditedLabels = std::map<std::string, Labels>;

inline const Entity& entityAt(const TileMap& map, Site site) {
    return map.entities[map.parts[site.part].entity];
}

inline World worldOf(const Box& box) {
    return {box.min.x, box.min.y, sizeOf(box).x, sizeOf(box).y};
}

/// The labels at `index` in TileMap::sharedLabels, or null for noIndex.
inline const Labels* sharedLabelsAt(const TileMap& map, Index index) {
    return index == noIndex ? nullptr : &map.sharedLabels[index];
}

/// The traits of a part whose object has the labels `own`, and whose layer passes on `layer`. `own` is
/// ignored for a tile in a cell. Throws an Error if the properties exceed the limits.
Traits traitsOf(const TileMap& map, const Part& part, const Labels& own, const Traits& layer);
/// The traits of a new object, which has no template and no tile, with the labels `own` on a layer that
/// passes on `layer`. `bare` gives its name and its kind of shape.
Traits traitsOf(const TileMap& map, const Traits& bare, const Labels& own, const Traits& layer);

/// An object's `own` labels, plus the class and properties of its template that they do not override.
Labels labelsWithTemplate(const TileMap& map, const Entity& entity, Labels own);

/// The properties that an object with these traits inherits from its template, its tile and its class.
/// `entity` is null for a new object.
std::vector<CustomProperty> inheritedBy(const TileMap& map, const Entity* entity, const Traits& traits);

/// The first layer of that name that holds objects.
std::optional<Index> objectLayerNamed(const TileMap& map, const std::string& name);

/// The transform from the coordinates of a site's layer, or of its tile's image, to the world.
Affine frameAt(const TileMap& map, const Site& site, const MovedObjects& moved = {});
/// A site's outline in the world, as the files have it, apart from any move of its tile object in `moved`.
/// `ruleShape`, if given, takes the place of a fill.
Geometry geometryAt(const TileMap& map, const Site& site, const MovedObjects& moved = {},
                    std::span<const Vec2> ruleShape = {});
/// The id of a site's collider, such as "12" for an object or "ground(3,4)" for a cell. Layers that share a
/// name can give two sites the same id.
std::string idAt(const TileMap& map, const Site& site);
/// The file and line that a user would edit to change a site's collider.
Location locationAt(const TileMap& map, const Site& site);

/// Visits every placement of the parts that are `wanted`, from back to front.
template <class Visit>
void forEachSite(const TileMap& map, const std::vector<bool>& wanted, Visit visit) {
    const auto visitParts = [&](Index entity, const auto& cell) {
        const Index first = map.entities[entity].firstPart;
        for (Index part = first; part < first + map.entities[entity].partCount; ++part)
            if (wanted[part])
                visit(Site{part, cell()});
    };
    for (const MapLayer& layer : map.layers) {
        for (const CellBlock& block : layer.blocks)
            for (std::size_t place = 0; place < block.entities.size(); ++place)
                if (block.entities[place] != noIndex)
                    visitParts(block.entities[place], [&] { return block.cellOf(place); });
        for (const Index entity : layer.objects)
            visitParts(entity, [] { return Vec2{}; });
    }
}

/// The number of sites that forEachSite() visits. Throws an Error if they are more than a scene can hold.
std::size_t countSites(const TileMap& map, const std::vector<bool>& wanted);

} // namespace carom
