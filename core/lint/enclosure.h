#pragma once

#include "lint/free_space.h"
#include "lint/reach.h"
#include "spatial/box_tree.h"

namespace carom {

/// A place of the middle of the player's box.
struct Position {
    Index room = 0;
    Vec2 point;
};

/// A band that is stretched around the solids and the starts. Past it, all ways out of a level run together,
/// so they are told apart by where they cross it. Lengths are in steps of the lattice.
class Enclosure {
public:
    /// The space must outlive it.
    Enclosure(const FreeSpace& space, std::span<const Position> starts);

    /// The part of a segment that is inside.
    std::optional<Segment> within(const Segment& segment) const;
    /// Those that the player gets to without crossing the band elsewhere, in lengths of the world.
    const std::vector<Opening>& openingsFrom(const Position& start);

private:
    /// In rising order, as lengths along the band.
    std::vector<Interval> stretchesIn(std::span<const Index> rooms) const;
    Vec2 pointAt(double distance) const;
    /// As Opening::room. `tree` has the boxes of `rooms`.
    double roomIn(const Box& box, std::span<const Index> rooms, const BoxTree& tree) const;

    const FreeSpace& space_;
    Outline band_;
    std::vector<double> distances_{0}; ///< Along the band, to each vertex and back to the first.
    std::vector<Index> regions_;       ///< By room: its place in the next list, or noIndex.
    std::vector<std::vector<Opening>> openings_;
};

} // namespace carom
