#pragma once

#include "cli/commands.h"
#include "formats/game_files.h"

namespace carom::cli {

/// The files that `lint` is to check, and the game that each map is in.
class LintGames {
public:
    struct File {
        Path path;
        /// The folder, world or project that stands for it. Empty if it was named itself.
        Path namedBy{};
        std::string failure{}; ///< If `path` is such an argument: why its maps could not be listed.
    };

    /// `rulesFor` applies the command's flags to a map's rules.
    LintGames(const Paths& arguments, std::optional<RulesFile> given,
              std::function<LevelRules(LevelRules)> rulesFor);

    const std::vector<File>& files() const { return files_; }
    const RulesFile& rulesOf(const Path& file) { return rules_.rulesOf(file); }
    /// The game of a file, which is open as `map`. It is read when it is first asked for.
    const Game& gameOf(const File& file, const std::shared_ptr<const TileMap>& map);

private:
    /// A name that the files of one game share. Maps that are named one by one and have no rules are one
    /// game.
    std::string keyOf(const File& file);

    RulesFinder rules_;
    std::function<LevelRules(LevelRules)> rulesFor_;
    std::vector<File> files_;
    std::map<std::string, std::shared_ptr<const Game>> games_;
};

} // namespace carom::cli
