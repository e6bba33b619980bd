#pragma once

// Finds lips. A sliding box bridges any gap that is narrower than itself, and then snags on a corner that
// stands a little above the solid that carries it. Such a step is a "lip". findSteps() misses it, because the
// merged outline has no riser (short upright edge) there.

#include "lint/patch.h"

namespace carom {

/// A corner of the merged outline, which would stop a box that slides `forward` just below it.
struct Ledge {
    Vec2 corner;
    Vec2 forward; ///< The direction of sliding: a unit vector along x or y.
    Vec2 up;      ///< Against gravity: a unit vector along the other axis.
    Index solid = 0;
};

/// The ledges in a patch's square, for gravity in each of the four directions along the axes.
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
    /// The width and height of the sliding box.
    Vec2 player;
    double slip = 0;
    double tolerance = 0;

    /// The strip just before and below a ledge's corner. The ledge has no lip unless another solid reaches
    /// into it.
    Box stripBefore(const Ledge& ledge) const;
    /// The area around a ledge in which solids matter. lipAt() must be given every solid that reaches into
    /// it.
    Box surroundingsOf(const Ledge& ledge) const;
    /// The lip at a ledge, if it has one, as a step with Flaw::PastGap.
    std::optional<Finding> lipAt(const Ledge& ledge, std::span<const Footing> near) const;
};

} // namespace carom
