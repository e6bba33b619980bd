#pragma once

#include "cli/commands.h"
#include "formats/game_levels.h"

#include <set>

namespace carom::cli {

/// Finds the selectors of one command, such as `layer:walls`, that match nothing. Such a selector is taken
/// for a misspelling, which would silently turn a check off.
class SelectorUses {
public:
    /// Records the selectors that apply to one file, and which of them match in it. `rules` are the user's
    /// own, without any guess, and `flags` is the part of them from the command line.
    void note(const Path& file, const OpenedFile& opened, const RulesFile& rulesFile, const LevelRules& rules,
              const LevelRules& flags);

    /// Records the selectors of --solid for one file, for a command that reads no rules file.
    void noteFlags(const Path& file, const OpenedFile& opened, const Selectors& solid);

    struct Unmatched {
        std::string message; ///< Names the flag or key and the selector.
        bool isSolidFlag = false;
        /// The selector is from a flag, and matches only in a level of the game that was not named on the
        /// command line.
        bool isElsewhere = false;
        bool isOfShapes = false; ///< It gives tiles a shape. Rules may well have one for each of a tileset's
                                 ///< slopes, used or not.

        bool isError() const { return !isElsewhere && !isOfShapes; }
    };
    /// The selectors that match nothing, and the flags that match only elsewhere. One map may well lack what
    /// its game's rules name, so this looks through the game's other maps too.
    std::vector<Unmatched> unmatched();
    /// Throws an Error for the first selector that matches in none of the game's levels.
    void requireMatches();

private:
    struct Use {
        Selector selector;
        /// The selector picks no starts or goals, so that naming an empty layer counts as a match.
        bool isOfSolids = false;
        bool isFlag = false;
        bool isSolidFlag = false;
        bool isOfShapes = false;
        bool isOfDoors = false; ///< Only an object can be a door, so a tile is no match.
        bool hasMatched = false;
        bool neededSearch = false; ///< None of the named files has a match.
        std::set<LevelSearch> searches{};

        void lookAt(const OpenedFile& file);
    };

    std::map<std::string, Use> uses_; ///< Keyed by the flag or key and the selector.
};

} // namespace carom::cli
