#pragma once

// A game: its maps in outline, and the doors between them.

#include "level/guess.h"
#include "level/level.h"
#include "level/map_names.h"
#include "system/paths.h"

#include <set>

namespace carom {

/// What the rest of a game needs to know of one map. It takes a small part of the map's memory.
struct GameMap {
    std::filesystem::path file;
    LevelRules rules{};    ///< Its own, without any guess.
    std::string failure{}; ///< Why it could not be read. Nothing below is known then.
    Box world{};
    Vec2 cell{};
    std::vector<MapObject> objects{};
    std::multimap<std::string, Index, std::less<>> named{}; ///< The objects that have a name, by it.
    std::vector<std::string> layers{};
    std::set<std::string>
        plainLayers{}; ///< The layers with shapes that have no class, and are not named for walls.
    std::vector<Collider> walls{}; ///< What stops the player from every side. Rows of boxes are joined.
    SolidGuess guess{};            ///< What the map alone suggests, whether its rules say or not.
    int sideVotes = 0;             ///< As sideVotesOf().
    bool hasStart = false;
    /// The map and its tilesets, each with the time of its last change before it was read.
    std::vector<std::pair<std::filesystem::path, ChangeTime>> changeTimes{};
};

GameMap gameMapOf(const std::filesystem::path& file, const std::shared_ptr<const TileMap>& map,
                  const LevelRules& rules);

class Game {
public:
    using Maps = std::vector<std::shared_ptr<const GameMap>>;

    /// Guesses what the rules leave open, and follows each door to its map.
    explicit Game(Maps maps);

    const Maps& maps() const { return maps_; }
    /// The index of the map in this file, if it is one of the game's.
    std::optional<Index> find(const std::filesystem::path& file) const { return names_.find(file); }
    std::span<const Door> doorsOf(Index map) const { return doors_[map]; }
    std::size_t doorCount() const;
    /// The kinds of door for the maps whose rules do not say.
    const std::vector<DoorKind>& guessedDoors() const { return guessedDoors_; }
    const MapNames& names() const { return names_; }

    GameHints hintsFor(const std::filesystem::path& file) const;
    /// Whether the map has walls, once the game's hints are taken into account.
    bool hasWalls(const GameMap& map) const {
        return !map.walls.empty() && (map.rules.solid || map.guess.isSure || trustsWeakHints_);
    }
    /// Whether a map without walls is of a kind that the game treats in another way, as with rooms whose
    /// floor is drawn in place of their walls. That shows as a layer of plain shapes which at least three
    /// maps have, most of them without walls.
    bool isOfAnotherKind(const std::filesystem::path& file) const;
    /// `rules`, with all that they leave open guessed so as to suit every map of the game.
    LevelRules withGuessForAll(LevelRules rules) const;

    /// Gives a map's level its doors and landings. The level may have edits that the game has not seen, so
    /// the doors that lead to it get a GameMap that is made from it. A landing from the level itself has that
    /// as its `from` too, with the level's own colliders.
    void join(Level& level) const;
    /// The joined level of one of the game's maps, under its own `rules`.
    Level levelOf(const std::shared_ptr<const TileMap>& map, const LevelRules& rules) const;

private:
    std::vector<Door> doorsAmong(const GameMap& map) const;

    Maps maps_;
    MapNames names_;
    std::vector<DoorKind> guessedDoors_;
    std::vector<std::vector<Door>> doors_;
    std::vector<std::vector<Index>> sources_; ///< For each map, the maps that have a door to it.
    std::optional<Viewpoint> view_;
    bool trustsWeakHints_ = true;
};

} // namespace carom
