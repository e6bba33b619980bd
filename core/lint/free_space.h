#pragma once

#include "level/areas.h"
#include "level/level.h"

namespace carom {

/// Where the middle of the player's box can be: outside the solids grown by that box, while any of the box is
/// in the world. It is cut into convex rooms, which meet at upright doors. Lengths are in steps of the
/// lattice.
struct FreeSpace {
    struct Door {
        Index to = 0;
        Segment opening; ///< From top to bottom.
    };

    FreeSpace(const Level& level, Vec2 player, const Progress& progress);

    /// Convex outlines around the places at which the box overlaps a shape, each `margin` larger.
    std::vector<Outline> placesOverlapping(const Geometry& geometry, double margin) const;

    /// Gives `region` to a room and to all that are joined to it, in a list by room where they have noIndex.
    /// Returns those rooms. If `isOpen` is given, it passes only the doors that this allows.
    std::vector<Index> flood(Index first, Index region, std::vector<Index>& regions,
                             const std::function<bool(const Door&)>& isOpen = {}) const;

    Lattice lattice;
    Vec2 half; ///< Of the box.
    /// The box counts as smaller by this on each side, so that it fits a gap of exactly its size.
    double slack = 0;
    Box border;
    Outline hull; ///< Convex, around all the places within the border where the box overlaps a solid.
    std::vector<Outline> rooms;
    std::vector<std::vector<Door>> doors; ///< By room.
};

/// The area that a box with these half sides covers as its middle goes all over a convex outline.
Outline swept(const Outline& convex, Vec2 half);

} // namespace carom
