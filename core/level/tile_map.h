#pragma once

#include "geometry/affine.h"
#include "level/labels.h"

#include <carom/scene.h>

#include <filesystem>
#include <functional>
#include <map>
#include <memory>

namespace carom {

inline constexpr Index noIndex = std::numeric_limits<Index>::max();
/// A stretched circle or capsule becomes a polygon within so many pixels.
inline constexpr double mapFlatness = 0.05;

/// A place in a file.
struct Location {
    Index file = 0; ///< In TileMap::files.
    std::size_t line = 0;
};

/// A shape as a file has it: an object of the map, or a collision shape of a tile.
struct Source {
    Location location;
    Index number = 0; ///< Tells it from the others in its file.
    Geometry outline;
    Affine place;           ///< From `outline` to its layer, or to its tile's image.
    Index labels = noIndex; ///< Of a tile's shape, in TileMap::sharedLabels.
    std::string id{};       ///< Of a tile's shape, within its tile. Old files have none.
};

/// An object, or a tile as one layer places it with certain flips.
struct Entity {
    Traits::Kind kind = Traits::Kind::Object;
    Index layer = 0;
    std::string id{};    ///< Of an object.
    Location location{}; ///< Of the object, or else of the tile in its tileset.
    /// From its layer, or its tile's image, to the world. For a cell, to that cell's bottom-left corner.
    Affine toWorld{};
    Vec2 tileSize{};
    Index tileset = 0; ///< The file that has it.
    Index firstPart = 0;
    Index partCount = 0;
    std::size_t placements = 0;
    Labels own{}; ///< What an object's element says.
    /// These two are in TileMap::sharedLabels, and are noIndex if it has no template or no tile.
    Index templateLabels = noIndex;
    Index tileLabels = noIndex;
};

/// One shape of an entity. A tile without collision shapes has one part, its fill, which has no source.
struct Part {
    Index entity = 0;
    Index source = noIndex;
    Traits traits{};
    std::string suffix{}; ///< Ends its ids, if its entity has several parts.
    Vec2 rounding{};      ///< As Shape::rounding.
};

/// A rectangle of cells: a whole tile layer, or a chunk of one.
struct CellBlock {
    Vec2 first; ///< Column and row.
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
    Traits traits{}; ///< What it passes on to all that is in it.
    Location location{};
    Vec2 offset{}; ///< With those of the groups around it.
    std::vector<CellBlock> blocks{};
    std::vector<Index> objects{}; ///< Entities.

    const std::string& name() const { return traits.layers[0]; }
};

/// Where in a map a collider is from.
struct Site {
    Index part = noIndex; ///< noIndex for a shape that is not from the map.
    Vec2 cell{};          ///< Column and row, on a tile layer.

    bool isInMap() const { return part != noIndex; }
    bool operator==(const Site&) const = default;
};

/// The tile objects that have been moved since the map was read, by entity. A deleted one has no value.
using MovedObjects = std::map<Index, std::optional<Affine>>;

struct Written {
    Geometry geometry;
    Vec2 rounding; ///< As Shape::rounding.
};

/// A level that is built of tiles and objects. It holds each tile's shapes once, however often that is
/// placed.
struct TileMap {
    std::vector<std::filesystem::path> files; ///< The map itself is the first.
    /// What a collider that goes from one outline to another becomes, once its file has rounded the numbers.
    std::function<Written(const Site&, const MovedObjects&, const Geometry& from, const Geometry& to)>
        asWritten;
    Vec2 cell;
    Box world;
    std::vector<MapLayer> layers; ///< From back to front.
    std::vector<Source> sources;
    std::vector<Entity> entities;
    std::vector<Part> parts;
    std::vector<Labels> sharedLabels; ///< Of templates, tiles and tiles' shapes, each once.
    /// The classes and enums of its project, which other maps share. Never null.
    std::shared_ptr<const CustomTypes> types = std::make_shared<const CustomTypes>();
};

/// For each new shape that is a copy of an object, by its id: the part that it was copied from.
using CopiedObjects = std::map<std::string, Index>;

/// An object's own labels, by the id of each of its shapes, where they are not those of its file or its
/// original.
using EditedLabels = std::map<std::string, Labels>;

inline const Entity& entityAt(const TileMap& map, Site site) {
    return map.entities[map.parts[site.part].entity];
}

inline World worldOf(const Box& box) {
    return {box.min.x, box.min.y, sizeOf(box).x, sizeOf(box).y};
}

/// Null for noIndex.
inline const Labels* sharedLabelsAt(const TileMap& map, Index index) {
    return index == noIndex ? nullptr : &map.sharedLabels[index];
}

/// The traits that a part has if its object's element says `own`, and its layer passes on `layer`. A tile in
/// a cell has no use for `own`. Throws an Error past the limits.
Traits traitsOf(const TileMap& map, const Part& part, const Labels& own, const Traits& layer);
/// The same for a new object, which has no template and no tile. `bare` gives its name and its kind of shape.
Traits traitsOf(const TileMap& map, const Traits& bare, const Labels& own, const Traits& layer);

/// What an object's element and its template say together.
Labels labelsWithTemplate(const TileMap& map, const Entity& entity, Labels own);

/// The first layer of that name that holds objects.
std::optional<Index> objectLayerNamed(const TileMap& map, const std::string& name);

/// From the layer or the tile's image to the world.
Affine frameAt(const TileMap& map, const Site& site, const MovedObjects& moved = {});
/// As the files have it.
Geometry geometryAt(const TileMap& map, const Site& site, const MovedObjects& moved = {});
/// Such as "12" or "ground(3,4)". Layers with one name can give two sites the same.
std::string idAt(const TileMap& map, const Site& site);
/// The place to edit.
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

/// How many sites that is. Throws an Error if they are more than a scene can hold.
std::size_t countSites(const TileMap& map, const std::vector<bool>& wanted);

} // namespace carom
