#pragma once

// Lint finds what hurts a player in a level, such as a step that a sliding box snags on, a crack between two
// solids, or a goal that cannot be reached. Steps and cracks, together called seams, count only if they are
// smaller than the "slip", Level::slip().
//
// On random floors, the tests check that a sliding box snags only where lint has a finding.

#include "lint/reach.h"
#include "lint/survey.h"

namespace carom {

class Game;

struct LintResult {
    std::size_t solids = 0;
    std::vector<Index> starts{};
    /// Objects whose names suggest a start, but which the guess did not take as one.
    std::vector<Index> unsureStarts{};
    std::size_t goals = 0;
    double solidArea = 0;               ///< The area of the union of the solids.
    std::vector<Finding> findings{};    ///< Sorted by rule, then from left to right.
    std::vector<Finding> crackPlaces{}; ///< As Survey::crackPlaces.
    /// Where the player can go; empty if the rules do not give its size. Its findings are in `findings` too.
    Reach reach{};
    /// Leaks or goals could not be checked in full: the rules ask for a closed level or there are goals, but
    /// there is no start, or the player does not fit at one of the starts.
    bool lacksStart = false;
};

/// Applies every rule of lint to a level. `surveyor` is a cache, which may have been used for this level or
/// another before. Throws an Error if the level is past a limit.
LintResult lint(const Level& level, Surveyor& surveyor, const Progress& progress = {});

/// Drops the no-solids finding of a map that is no level, such as a title screen or Tiled's automapping
/// rules, and returns whether it is one. In such a map the player has no start and no goal, and no door leads
/// there. A door does not count for a map that Game::isOfAnotherKind(). In a game without any walls, no map
/// is a backdrop.
bool passOverBackdrop(LintResult& result, const Level& level, const Game& game);

/// The name of the tile that causes a finding, such as "ground:17". Empty if no tile is to blame.
std::string_view tileToBlame(const Level& level, const Finding& finding);

/// All the findings that one tile is to blame for, under any rule; or a single finding for which no tile is
/// to blame.
struct FindingGroup {
    std::string_view tile;
    std::vector<std::size_t> findings; ///< Indices into the list given to groupByTile().
};

/// Groups findings by the tile to blame. The groups are in the order of their first findings.
std::vector<FindingGroup> groupByTile(const Level& level, std::span<const Finding> findings);

} // namespace carom
