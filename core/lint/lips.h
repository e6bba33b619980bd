#pragma once

// A box bridges any gap that is narrower than itself, and then snags on a corner that stands a little above
// what carries it. The merged outline has no riser there.

#include "lint/patch.h"

namespace carom {

/// A corner of the merged outline, which would stop a box that slides `forward` just below it.
struct Ledge {
    Vec2 corner;
    Vec2 forward; ///< A unit vector along one axis.
    Vec2 up;      ///< A unit vector along the other.
    Index solid = 0;
};

/// Those in the square, for gravity along each axis.
std::vector<Ledge> findLedges(const Patch& patch);

/// A solid near a ledge. Its outline is `rings`, shifted by `offset`.
struct Footing {
    const Rings* rings = nullptr;
    Vec2 offset;
    Vec2 rounding;
    Index solid = 0;
};

/// Finds the step that a box meets at a ledge. Lengths are in steps of the lattice.
struct LipFinder {
    Vec2 player;
    double slip = 0;
    double tolerance = 0;

    /// A ledge has no lip unless another solid reaches into this box.
    Box stripBefore(const Ledge& ledge) const;
    /// Around all the solids that lipAt() must be given.
    Box surroundingsOf(const Ledge& ledge) const;
    std::optional<Finding> lipAt(const Ledge& ledge, std::span<const Footing> near) const;
};

} // namespace carom
