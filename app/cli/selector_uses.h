#pragma once

#include "cli/lint_report.h"

#include <set>

namespace carom::cli {

/// Finds the selectors of a run of lint that match nothing. Each is a misspelling, which would turn a check
/// off.
class SelectorUses {
public:
    /// `rules` are the user's own, without any guess, and `flags` is the part of them from the command line.
    void note(const LintReport& report, const LevelRules& rules, const LevelRules& flags);

    struct Unmatched {
        std::string name; ///< For a message.
        bool isSolidFlag = false;
    };
    /// One map may well lack what its game's rules name, so this looks through the game's other maps too.
    std::vector<Unmatched> unmatched();

private:
    struct Use {
        Selector selector;
        bool isOfSolids = false; ///< Then an empty layer of that name is enough.
        bool isSolidFlag = false;
        bool hasMatched = false;
        std::set<std::pair<std::filesystem::path, bool>> folders{}; ///< To look through, and whether deeply.

        void lookAt(const OpenedFile& file);
    };

    std::map<std::string, Use> uses_; ///< By name.
};

} // namespace carom::cli
