#include "cli/lint_games.h"

#include "cli/terminal.h"
#include "io/files.h"

namespace carom::cli {

LintGames::LintGames(const Paths& arguments, std::optional<RulesFile> given,
                     std::function<LevelRules(LevelRules)> rulesFor)
    : rules_(std::move(given)), rulesFor_(std::move(rulesFor)) {
    for (const Path& argument : arguments) {
        if (!namesGame(argument)) {
            files_.push_back({argument});
            continue;
        }
        try {
            for (const Path& map : mapsNamedBy(argument, rules_))
                files_.push_back({map, argument});
        } catch (const Error& error) {
            files_.push_back({argument, argument, error.what()});
        }
    }
}

std::string LintGames::keyOf(const File& file) {
    // A game that is named as a whole takes in its subfolders that have rules of their own.
    std::error_code unknown;
    const Path inside =
        std::filesystem::is_directory(file.namedBy, unknown) ? file.namedBy / rulesFileName : file.namedBy;
    std::optional<Path> folder = file.namedBy.empty() ? std::nullopt : rules_.gameFolderOf(inside);
    folder = folder ? folder : rules_.gameFolderOf(file.path);
    return folder ? "rules " + pathText(wholePath(*folder)) : "named " + pathText(file.namedBy);
}

const Game& LintGames::gameOf(const File& file, const std::shared_ptr<const TileMap>& map) {
    const std::string key = keyOf(file);
    std::shared_ptr<const Game>& game = games_[key];
    if (game)
        return *game;
    Paths maps;
    for (const File& other : files_)
        try {
            std::error_code unknown;
            if (other.failure.empty() && keyOf(other) == key &&
                (formatNamed(other.path, {Content::Map}) || !other.namedBy.empty() ||
                 other.path == file.path) &&
                !std::filesystem::is_other(other.path, unknown))
                maps.emplace_back(other.path);
        } catch (const Error&) {
            // That file's rules are not valid, which is told in its turn.
        }
    game = readGame(mapsAround(std::move(maps), rules_),
                    {[this](const Path& path) { return rulesFor_(rules_.rulesOf(path).rules); }, showProgress,
                     nullptr, map});
    return *game;
}

} // namespace carom::cli
