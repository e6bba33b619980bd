#pragma once

#include "io/progress.h"
#include "level/door.h"
#include "level/level_rules.h"
#include "level/tile_map.h"

#include <memory>

namespace carom {

struct Collider {
    Geometry geometry;
    Vec2 rounding{}; ///< How far the outline may be off along x and y, because its file rounds numbers.
    Verdict verdict{};

    bool isSolid() const { return verdict.role == Role::Solid; }
    /// Whether it stops the player from every side.
    bool isWall() const { return isSolid() && !verdict.isOneWay; }
};

/// What lint looks at: the colliders of a map or a scene, and what the rules make of them. It takes under
/// half the memory of a scene.
struct Level {
    LevelRules rules; ///< For a map, `rules.solid` is always set.
    Box world;
    double pixel = 1; ///< The length of one pixel, in the level's unit.
    double tolerance = defaultTolerance;
    std::vector<Collider> colliders{};
    std::shared_ptr<const TileMap> map{}; ///< Null for a scene.
    std::vector<Site> sites{};            ///< For a map, one for each collider.
    MovedObjects moved{};
    CopiedObjects copies{};
    EditedLabels labels{};
    std::vector<MapObject> objects{}; ///< For a map: those that may be doors or landings.
    /// `doors` and `landings` are empty until the level is joined to its game.
    std::vector<Door> doors{};
    std::vector<Landing> landings{};

    /// The length below which a step or a gap is a finding.
    double slip() const { return rules.slip.value_or(usualSlip * pixel); }
    /// The size of the player's box: that of the rules, or else one that suits the level.
    Vec2 playerSize() const;
    Site siteOf(Index collider) const { return map ? sites[collider] : Site{}; }
};

/// A shape's own site or, for a copy of an object, that of its original.
Site originOf(const std::string& id, Site site, const CopiedObjects& copies);

/// The object's own class and properties, as its element in the file has them or will have once it is saved.
/// Empty for a tile in a cell.
const Labels& ownLabelsOf(const TileMap& map, const std::string& id, Site site, const CopiedObjects& copies,
                          const EditedLabels& edited);

/// The class that an object of a map goes by, after any edits. Empty if it has none, or is a tile in a cell.
std::string_view classOf(const Level& level, const Site& site, const std::string& id);

/// Adds the last of a level's colliders to its objects, unless it is a cell or has nothing to go by.
void noteObject(Level& level, const Traits& traits, const std::string& id);

/// The size that the player is taken to have, in a map with cells of this size.
inline Vec2 usualPlayerSize(Vec2 cell) {
    return cell * 0.75;
}

/// The bounding box of the world and every collider.
Box extentOf(const Level& level);

/// Resolves guessed starts. If any start names the player, those that do not say whose they are may be
/// anyone's, so they stop being starts and become StartHint::Unsure.
Level withStartsSettled(Level level);

/// The verdict on each part of a map, and whether the part is `wanted` as a collider. A tile without
/// collision shapes is wanted only if it is solid, a possible start, a goal, a ladder, or an object with a
/// name, a class or properties of its own.
struct PartVerdicts {
    PartVerdicts(const TileMap& map, const LevelRules& rules);

    std::vector<Verdict> verdicts;
    std::vector<bool> wanted;
    std::vector<std::vector<Vec2>> ruleShapes; ///< What ruleShapeOf() gives each solid part.
};

Level levelOf(const std::shared_ptr<const TileMap>& map, const LevelRules& rules);
/// Adapts a game's rules to its scene files, which have no classes or properties. If the rules pick solids by
/// those, `solid` is dropped, so that whatever stops a ball is solid.
LevelRules forScenes(LevelRules rules);
/// The level of a scene. Its colliders are the scene's shapes, in their order.
Level levelOf(const Scene& scene, const LevelRules& rules);

/// What selectors can match of a scene's shape. A shape without a name uses its id as the name.
Traits traitsOf(const Shape& shape);
Verdict judge(const Shape& shape, const LevelRules& rules);

/// Whether the selector matches any part of `map` or any shape of `scene`. Either pointer may be null.
bool matchesAnything(const Selector& selector, const TileMap* map, const Scene* scene);

Shape shapeAt(const TileMap& map, const Site& site, const MovedObjects& moved = {},
              std::span<const Vec2> ruleShape = {});
/// Converts a map to a scene with a shape for each placement of the parts that are `wanted`, in the order of
/// forEachSite(). `ruleShapes` is as in PartVerdicts, or empty.
Scene sceneOf(const TileMap& map, const std::vector<bool>& wanted, const Progress& progress = {},
              std::span<const std::vector<Vec2>> ruleShapes = {});
/// Converts a map to a scene with every shape object, and every collision shape of every placed tile.
Scene sceneOf(const TileMap& map, const Progress& progress = {});

} // namespace carom
