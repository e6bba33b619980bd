#pragma once

#include "lint/reach.h"
#include "lint/survey.h"

namespace carom {

struct LintResult {
    std::size_t solids = 0;
    std::vector<Index> starts{};
    std::vector<Index> unsureStarts{}; ///< Those that the guess left out, although their names speak of one.
    std::size_t goals = 0;
    double solidArea = 0;               ///< Of their union.
    std::vector<Finding> findings{};    ///< By rule, then from left to right.
    std::vector<Finding> crackPlaces{}; ///< As Survey::crackPlaces.
    Reach reach{}; ///< Empty without the player's size. Its findings are among the others.
    /// The rules ask for a closed level or there are goals, but there is no start from which to try that, or
    /// the player has no room at one.
    bool lacksStart = false;
};

/// Applies every rule. `surveyor` may have seen this level or another before. Throws an Error if the level is
/// past a limit.
LintResult lint(const Level& level, Surveyor& surveyor, const Progress& progress = {});

/// Such as "ground:17"; empty if no tile is to blame.
std::string_view tileToBlame(const Level& level, const Finding& finding);

/// The findings of one tile, whichever their rule; or one finding for which no tile is to blame.
struct FindingGroup {
    std::string_view tile;
    std::vector<std::size_t> findings; ///< Places in the list that was grouped.
};

/// In the order of their first findings.
std::vector<FindingGroup> groupByTile(const Level& level, std::span<const Finding> findings);

} // namespace carom
