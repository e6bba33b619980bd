#pragma once

#include "lint/free_space.h"
#include "lint/reach.h"
#include "spatial/box_tree.h"

namespace carom {

/// A position of the centre of the player's box, with the room of the FreeSpace that holds it.
struct Position {
    Index room = 0;
    Vec2 point;
};

/// A convex outline, the "band", that is stretched around the solids and the starts like a rubber band.
/// Outside it all the ways out of a level join, so leaks are told apart by where they cross it. Lengths are
/// in steps of the lattice.
class Enclosure {
public:
    /// `space` must outlive the enclosure.
    Enclosure(const FreeSpace& space, std::span<const Position> starts);

    /// The part of a segment that is inside the band, if any.
    std::optional<Segment> within(const Segment& segment) const;
    /// The openings in the band that the player reaches from `start` without crossing the band elsewhere.
    /// They are in the world's units, not in steps.
    const std::vector<Opening>& openingsFrom(const Position& start);

private:
    /// The stretches of the band that lie in `rooms`, as distances along the band, in rising order.
    std::vector<Interval> stretchesIn(std::span<const Index> rooms) const;
    Vec2 pointAt(double distance) const;
    /// Computes Opening::room within `box`, in square steps. `tree` has the bounds of `rooms`.
    double roomIn(const Box& box, std::span<const Index> rooms, const BoxTree& tree) const;

    const FreeSpace& space_;
    Outline band_;
    /// The distance along the band to each vertex, and then back to the first.
    std::vector<double> distances_{0};
    /// For each room: the index of its region in `openings_`, or noIndex if that is not known yet.
    std::vector<Index> regions_;
    std::vector<std::vector<Opening>> openings_;
};

} // namespace carom
