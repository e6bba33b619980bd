#pragma once

#include "cli/commands.h"
#include "formats/game_levels.h"

#include <set>

namespace carom::cli {

/// Finds the selectors of a run that match nothing. Each is a misspelling, which would turn a check
/// off.
class SelectorUses {
public:
    /// `rules` are the user's own, without any guess, and `flags` is the part of them from the command line.
    void note(const std::string& file, const OpenedFile& opened, const RulesFile& rulesFile,
              const LevelRules& rules, const LevelRules& flags);

    /// For a command that goes by --solid alone.
    void noteFlags(const std::string& file, const OpenedFile& opened, const Selectors& solid);

    struct Unmatched {
        std::string name; ///< For a message.
        bool isSolidFlag = false;
        bool isElsewhere = false; ///< It is a flag that only another of the game's levels has a match for.
    };
    /// One map may well lack what its game's rules name, so this looks through the game's other maps too.
    std::vector<Unmatched> unmatched();
    /// Throws an Error for the first of those that matches nowhere.
    void requireMatches();

private:
    struct Use {
        Selector selector;
        bool isOfSolids =
            false; ///< One of `solid` or `notSolid`. It is no misspelling if it names an empty layer.
        bool isFlag = false;
        bool isSolidFlag = false;
        bool hasMatched = false;
        bool neededSearch = false; ///< None of the named files has a match.
        std::set<LevelSearch> searches{};

        void lookAt(const OpenedFile& file);
    };

    std::map<std::string, Use> uses_; ///< By name.
};

} // namespace carom::cli
