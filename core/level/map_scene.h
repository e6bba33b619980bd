#pragma once

#include "level/guess.h"
#include "level/level.h"
#include "level/new_wall.h"
#include "scene/edit.h"

#include <unordered_map>

namespace carom {

/// What undo has to restore of a level, besides its scene.
struct LevelState {
    LevelRules rules{}; ///< The rules as the user has set them, without any guess.
    MovedObjects moved{};
    CopiedObjects copies{};
    EditedLabels labels{};

    bool operator==(const LevelState&) const = default;
};

/// Ties a scene that is being edited to the map that it was made from. The scene has a shape for each
/// collider, and those that are not solid are sensors. Shapes are known by their ids.
class MapScene {
public:
    explicit MapScene(std::shared_ptr<const TileMap> map, GameHints hints = {});

    const TileMap& map() const { return *map_; }
    /// The state's rules, completed with the guess for all that they leave open.
    LevelRules resolved(const LevelState& state) const;

    /// Takes the view and the doors that the game now suggests. What is solid stays as it was guessed.
    void follow(const GameHints& hints) { hints_ = {hints.view, hints_.trustsWeakHints, hints.doors}; }

    /// Builds the scene for editing the map, and fills `sites` with the site of each of its shapes.
    Scene open(const LevelRules& rules, std::vector<Site>& sites, const Progress& progress = {});
    Site siteOf(const Shape& shape) const;
    std::vector<Site> sitesOf(const Scene& scene) const;

    /// Returns the edit extended by all that follows from it in a map (see withLinked()), and updates `state`
    /// to match. A new shape gets the layer and the labels of a wall. Throws an Error for what cannot be done
    /// to a map.
    Edit completed(const Scene& scene, std::span<const Site> sites, LevelState& state, Edit edit) const;
    /// Two edits, to be made in turn, that bring the scene in line with changed rules.
    std::array<Edit, 2> editsFor(const Scene& scene, std::span<const Site> sites, const LevelState& state);

    /// Applies `change` to the labels of these shapes' objects, in `state`. Returns the edit that makes the
    /// shapes solid or not to match. Throws an Error for a ball or a cell, which has no labels of its own.
    Edit relabelled(const Scene& scene, std::span<const Site> sites, LevelState& state,
                    std::span<const Index> shapes, const std::function<void(Labels&)>& change) const;

    /// The shape's traits, from the name, the layer and the labels that it has now. A copy inherits from its
    /// original.
    Traits traitsOf(const Shape& shape, const Site& site, const LevelState& state) const;
    /// The properties that the shape's object inherits from its template, its tile and its class.
    std::vector<CustomProperty> inheritedBy(const Shape& shape, const Site& site,
                                            const LevelState& state) const;
    Census censusOf(const Scene& scene, std::span<const Site> sites, const LevelState& state) const;
    bool isSolid(const Shape& shape, const Site& site, const LevelState& state) const;
    Level levelOf(const Scene& scene, std::span<const Site> sites, const LevelState& state) const;

private:
    Edit completedReplacement(const Scene& scene, std::span<const Site> sites, LevelState& state,
                              Edit edit) const;
    void completeRemoval(const Scene& scene, std::span<const Site> sites, LevelState& state,
                         Edit& edit) const;
    void completeInsertion(const Scene& scene, std::span<const Site> sites, LevelState& state,
                           Edit& edit) const;
    void makeWall(Shape& shape, std::span<const WallStyle> styles, LevelState& state) const;
    void settleIn(Shape& shape, const Scene& scene, const LevelState& state, Edit& edit) const;
    static bool hasLayer(const Settings& settings, const std::string& name);
    bool isTileLayer(const std::string& name) const;

    std::shared_ptr<const TileMap> map_;
    GameHints hints_;
    /// The guess for a level that is seen from the side, and for one that is seen from above.
    std::array<SolidGuess, 2> guesses_;
    /// Each shape's site, by id. Entries are never removed, so that a shape which undo brings back is still
    /// known.
    std::unordered_map<std::string, Site> sites_;
};

} // namespace carom
