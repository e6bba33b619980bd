#pragma once

// Which files make a game, and reading them.

#include "formats/format.h"
#include "level/game.h"

namespace carom {

using Paths = std::vector<std::filesystem::path>;

/// Finds the rules of levels. It reads each rules file once.
class RulesFinder {
public:
    /// `given` serves every level, in place of the nearest rules file.
    explicit RulesFinder(std::optional<RulesFile> given = {}) : given_(std::move(given)) {}

    /// Throws an Error if the file is not valid.
    const RulesFile& rulesOf(const std::filesystem::path& level);
    /// The folder of a level's rules file. All the maps under it are one game. Empty if
    /// there is none.
    std::optional<std::filesystem::path> gameFolderOf(const std::filesystem::path& level);
    bool excludes(const std::filesystem::path& level);

private:
    /// The rules files over a level, the nearest first.
    std::vector<const RulesFile*> filesOver(const std::filesystem::path& level);

    std::optional<RulesFile> given_;
    std::map<std::filesystem::path, RulesFile> byFolder_;
};

/// Whether a path is a folder, a Tiled world or a Tiled project, and so stands for several maps.
bool namesGame(const std::filesystem::path& path);
/// The maps that a folder, a world or a project stands for, in the order of their names. Throws an Error if
/// there are none.
Paths mapsNamedBy(const std::filesystem::path& path, RulesFinder& rules);
/// The maps of the game that `some` are in: those, and the others under their rules file or, without one, in
/// their own folders.
Paths mapsAround(Paths some, RulesFinder& rules);

struct GameReading {
    std::function<LevelRules(const std::filesystem::path&)> rulesOf{};
    Progress progress{};
    /// The maps of this game are used again if their rules and their files are unchanged. If all are, so is
    /// the game itself.
    std::shared_ptr<const Game> earlier{};
    /// A map that is open already, and need not be read.
    std::shared_ptr<const TileMap> opened{};
};

/// Reads the outline of each map. One that cannot be read stays in the game, with its failure.
std::shared_ptr<const Game> readGame(Paths maps, const GameReading& reading);

/// The game around a map that is open in the editor.
struct GameSource {
    std::filesystem::path map;
    std::filesystem::path
        named; ///< The folder, world or project that was opened. Empty if the map was opened alone.
    /// The rules as they are in the editor, which serve each map that has this rules file or none.
    RulesFile rulesFile;

    /// Throws an Error if the map has other rules, which are not valid.
    const RulesFile& rulesOf(const std::filesystem::path& level, RulesFinder& finder) const;
};

/// Reads the game around a map. If its other maps cannot be listed, it has that map alone.
std::shared_ptr<const Game> readGame(const GameSource& source, GameReading reading);

/// The nearest folder that holds all of a game's maps, and `named` too if that is a folder.
std::filesystem::path folderOf(const Game& game, const std::filesystem::path& named = {});

} // namespace carom
