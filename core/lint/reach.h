#pragma once

#include "findings/finding.h"
#include "geometry/region.h"
#include "level/level.h"

namespace carom {

/// One way out of a level: a stretch in which the centre of the player's box can cross the band that an
/// Enclosure stretches around the solids and the starts.
struct Opening {
    Vec2 middle;
    double width = 0;
    /// An area by which a baseline notices a new hole behind a known opening. It is the free area inside the
    /// band, within `width` of `middle`, plus the area of the player's box for each island of solids there.
    /// Where the band spans a bay, a further hole in the bay's walls cuts off an island, so this grows by a
    /// box however narrow the hole is. A new solid makes an island too, but takes more area than that away.
    double room = 0;
    std::vector<Vec2> line{}; ///< Some points along it, from end to end.
};

/// How the player can leave a level that is meant to be closed.
struct Leak {
    std::vector<Vec2> way; ///< The path of the box's centre, from the start to the way out.
    std::vector<Opening> openings{};
};

/// Where a player that could fly can go from the starts and the landings.
struct Reach {
    std::vector<Outline> area{};     ///< What the player's box can cover, as convex outlines that overlap.
    std::vector<Finding> findings{}; ///< Unreachable goals, and leaks.
    std::map<std::pair<Index, Index>, Leak> leaks{}; ///< By Finding::shape and Finding::landing.
    std::vector<Geometry> exits{}; ///< The doors and goals through which the player may leave the world.
    std::size_t usableStarts = 0;
    std::vector<Index> crampedStarts{}; ///< The starts at which the player's box does not fit.

    Leak& leakOf(const Finding& finding) { return leaks.at({finding.shape, finding.landing}); }
    const Leak& leakOf(const Finding& finding) const { return leaks.at({finding.shape, finding.landing}); }
};

/// Finds where the player can go. The level's rules must give the player's size.
Reach findReach(const Level& level, const Progress& progress = {});
/// A path from the start of a leak to `opening`, which is the middle of one of that leak's openings.
std::vector<Vec2> wayThrough(const Level& level, const Reach& reach, const Finding& leak, Vec2 opening);

} // namespace carom
