#pragma once

#include "level/areas.h"
#include "level/level.h"
#include "spatial/box_tree.h"

namespace carom {

/// The player's configuration space: where the centre of its box can be. That is outside the solids grown by
/// the box (their Minkowski sum), while any of the box is in the world. The space is cut into convex "rooms",
/// which meet at vertical "doors". A one-way platform is a thin fence along its top, with doors that lead up
/// through it. Lengths are in steps of the lattice.
struct FreeSpace {
    struct Door {
        Index to = 0;
        Segment opening;       ///< The side that the two rooms share, from top to bottom.
        bool isOneWay = false; ///< It leads up through a one-way platform, and has no twin that leads back.
    };

    /// The space of the level's player in `world`, in which the `plugs` are solid too.
    FreeSpace(const Level& level, const Box& world, const Progress& progress,
              std::span<const Geometry> plugs = {});

    /// Calls `visit(room, shared)` for each room in which the box can come within `margin` steps of a shape.
    /// `shared` is the part of the room in which it does. With a negative margin, it must overlap the shape
    /// by so much.
    template <class Visit>
    void forEachRoomAt(const Geometry& geometry, double margin, Visit visit) const {
        for (const Outline& places : placesOverlapping(geometry, margin))
            roomBounds.search(boxAround(places), [&](Index room) {
                if (const Outline shared = clipped(rooms[room], places); shared.size() > 2)
                    visit(room, shared);
                return true;
            });
    }
    /// The margin at which the box touches a shape, however the two are rounded.
    double touching() const { return 3 * slack + 2; }

    /// Convex outlines that cover the centres at which the player's box, grown by `margin` steps, overlaps a
    /// shape.
    std::vector<Outline> placesOverlapping(const Geometry& geometry, double margin) const;

    /// A flood fill from the room `first`. `regions` has an entry for each room, and the fill sets those that
    /// it reaches and that are noIndex to `region`. Returns those rooms. If `isOpen` is given, the fill
    /// passes only the doors that it allows.
    std::vector<Index> flood(Index first, Index region, std::vector<Index>& regions,
                             const std::function<bool(const Door&)>& isOpen = {}) const;
    /// Numbers the regions, in each of which the player can go back and forth between all rooms. Sets each
    /// room's entry in `regions`, and returns how many there are.
    Index numberRegions(std::vector<Index>& regions) const;

    Lattice lattice;
    Vec2 half; ///< Half the width and height of the player's box.
    /// The box counts as smaller by this on each side, so that it fits a gap of exactly its size.
    double slack = 0;
    /// The limits of the box's centre. A player that reaches them leaves the world.
    Box border;
    Outline hull; ///< The convex hull of all the places within `border` where the box overlaps a solid.
    std::vector<Outline> rooms;
    BoxTree roomBounds;
    std::vector<std::vector<Door>> doors; ///< The doors of each room.
};

/// The Minkowski sum of a convex outline and a box with the half extents `half`: the area that the box covers
/// as its centre moves all over the outline.
Outline swept(const Outline& convex, Vec2 half);

} // namespace carom
