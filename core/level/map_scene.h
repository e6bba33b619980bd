#pragma once

#include "level/level.h"
#include "scene/edit.h"

#include <unordered_map>

namespace carom {

/// What undo has to restore of a level, besides its scene.
struct LevelState {
    LevelRules rules{}; ///< As the user has them, without any guess.
    MovedObjects moved{};
    CopiedObjects copies{};

    bool operator==(const LevelState&) const = default;
};

/// Ties a scene that is being edited to the map that it was made from. The scene has a shape for each
/// collider, and those that are not solid are sensors. Shapes are known by their ids.
class MapScene {
public:
    explicit MapScene(std::shared_ptr<const TileMap> map);

    const TileMap& map() const { return *map_; }
    /// With the guess, if they do not say what is solid.
    LevelRules resolved(LevelRules rules) const;

    /// Also gives its shapes' `sites`.
    Scene open(const LevelRules& rules, std::vector<Site>& sites, const Progress& progress = {});
    Site siteOf(const Shape& shape) const;
    std::vector<Site> sitesOf(const Scene& scene) const;

    /// The edit with all that follows from it in a map: see withLinked(). A new shape gets an object layer,
    /// and the rules gain one if none is solid. Throws an Error for what cannot be done to a map.
    Edit completed(const Scene& scene, std::span<const Site> sites, LevelState& state, Edit edit) const;
    /// Two edits, to be made in turn, that bring the scene in line with changed rules.
    std::array<Edit, 2> editsFor(const Scene& scene, std::span<const Site> sites, const LevelState& state);

    /// With the name and the layer that the shape has now. A copy has those of its original.
    Traits traitsOf(const Shape& shape, const Site& site, const LevelState& state) const;
    Level levelOf(const Scene& scene, std::span<const Site> sites, const LevelState& state) const;

private:
    Edit completedReplacement(const Scene& scene, std::span<const Site> sites, LevelState& state,
                              Edit edit) const;
    void completeRemoval(const Scene& scene, std::span<const Site> sites, LevelState& state,
                         Edit& edit) const;
    void completeInsertion(const Scene& scene, std::span<const Site> sites, LevelState& state,
                           Edit& edit) const;
    void settleIn(Shape& shape, const Scene& scene, LevelState& state, Edit& edit) const;
    bool isTileLayer(const std::string& name) const;

    std::shared_ptr<const TileMap> map_;
    LevelRules guessed_;
    /// By id. It only grows, so that undone shapes are still known.
    std::unordered_map<std::string, Site> sites_;
};

} // namespace carom
