#pragma once

#include "io/progress.h"
#include "level/level_rules.h"
#include "level/tile_map.h"

#include <memory>

namespace carom {

struct Collider {
    Geometry geometry;
    Vec2 rounding{}; ///< As Shape::rounding.
    Verdict verdict{};

    bool isSolid() const { return verdict.role == Role::Solid; }
};

/// What lint looks at: the colliders of a map or a scene, and what the rules make of them. It takes under
/// half the memory of a scene.
struct Level {
    LevelRules rules; ///< For a map, they say what is solid.
    Box world;
    double pixel = 1; ///< The length of one.
    double tolerance = defaultTolerance;
    std::vector<Collider> colliders{};
    std::shared_ptr<const TileMap> map{}; ///< Null for a scene.
    std::vector<Site> sites{};            ///< For a map, one for each collider.
    MovedObjects moved{};
    CopiedObjects copies{};
    EditedLabels labels{};

    double slip() const { return rules.slip.value_or(usualSlip * pixel); }
    /// The size of the box that bridges gaps: the player's, or else one that any player is as large as.
    Vec2 slidingBox() const { return rules.player.value_or(Vec2{leastPlayer, leastPlayer} * pixel); }
    Site siteOf(Index collider) const { return map ? sites[collider] : Site{}; }
};

/// A shape's own site or, for a copy of an object, that of its original.
Site originOf(const std::string& id, Site site, const CopiedObjects& copies);

/// What the element of a map's object says, or will say once it is saved. Empty for a tile in a cell.
const Labels& ownLabelsOf(const TileMap& map, const std::string& id, Site site, const CopiedObjects& copies,
                          const EditedLabels& edited);

/// The class that an object of a map goes by, after any edits. Empty if it has none, or is a tile in a cell.
std::string_view classOf(const Level& level, const Site& site, const std::string& id);

/// Around the world and every collider.
Box extentOf(const Level& level);

/// Beside a start that names the player, one that does not say whose it is may be anyone's.
Level withStartsSettled(Level level);

/// A map's verdicts, and which of its parts give colliders. A tile without shapes gives one only if it is
/// solid, a start, a goal, or an object with a name or a class.
struct PartVerdicts {
    PartVerdicts(const TileMap& map, const LevelRules& rules);

    std::vector<Verdict> verdicts;
    std::vector<bool> wanted;
};

Level levelOf(std::shared_ptr<const TileMap> map, const LevelRules& rules);
/// A scene has no classes or properties. If a game's rules tell solids by those, then in its scenes whatever
/// stops a ball is solid.
LevelRules forScenes(LevelRules rules);
/// Its colliders are the scene's shapes, in their order.
Level levelOf(const Scene& scene, const LevelRules& rules);

/// A shape without a name goes by its id.
Traits traitsOf(const Shape& shape);
Verdict judge(const Shape& shape, const LevelRules& rules);

/// Either may be null.
bool matchesAnything(const Selector& selector, const TileMap* map, const Scene* scene);

Shape shapeAt(const TileMap& map, const Site& site, const MovedObjects& moved = {});
/// With a shape for each site that forEachSite() visits.
Scene sceneOf(const TileMap& map, const std::vector<bool>& wanted, const Progress& progress = {});
/// Every shape object, and every collision shape of every placed tile.
Scene sceneOf(const TileMap& map, const Progress& progress = {});

} // namespace carom
