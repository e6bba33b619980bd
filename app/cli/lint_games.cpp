#include "cli/lint_games.h"

#include "cli/terminal.h"

#include <set>

namespace carom::cli {

LintGames::LintGames(const std::vector<std::string>& arguments, std::optional<RulesFile> given,
                     std::function<LevelRules(LevelRules)> rulesFor)
    : rules_(std::move(given)), rulesFor_(std::move(rulesFor)) {
    for (const std::string& argument : arguments) {
        if (!namesGame(argument)) {
            files_.push_back({argument});
            continue;
        }
        try {
            for (const std::filesystem::path& map : mapsNamedBy(argument, rules_))
                files_.push_back({map.string(), argument});
        } catch (const Error& error) {
            files_.push_back({argument, argument, error.what()});
        }
    }
}

std::string LintGames::keyOf(const File& file) {
    const std::optional<std::filesystem::path> folder = rules_.gameFolderOf(file.path);
    return folder ? "rules " + std::filesystem::absolute(*folder).lexically_normal().string()
                  : "named " + file.namedBy;
}

const Game& LintGames::gameOf(const File& file, const std::shared_ptr<const TileMap>& map) {
    const std::string key = keyOf(file);
    std::shared_ptr<const Game>& game = games_[key];
    if (game)
        return *game;
    Paths maps;
    std::set<std::filesystem::path> searched;
    for (const File& other : files_)
        try {
            const std::filesystem::path path = other.path;
            if (!other.failure.empty() || keyOf(other) != key)
                continue;
            if (std::error_code unknown;
                (formatNamed(path, {Content::Map}) || !other.namedBy.empty() || other.path == file.path) &&
                !std::filesystem::is_other(path, unknown))
                maps.push_back(path);
            if (searched.insert(rules_.gameFolderOf(path).value_or(path.parent_path())).second)
                std::ranges::move(mapsAround(path, rules_), std::back_inserter(maps));
        } catch (const Error&) {
            if (other.path == file.path) // Another file's fault is told in its turn.
                throw;
        }
    game =
        readGame(std::move(maps),
                 {[this](const std::filesystem::path& path) { return rulesFor_(rules_.rulesOf(path).rules); },
                  showProgress, nullptr, map});
    return *game;
}

} // namespace carom::cli
