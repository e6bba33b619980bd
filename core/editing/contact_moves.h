#pragma once

// Moves that are decided by contact: snapping to it, stopping at it and getting out of it.

#include "geometry/convex_parts.h"

#include <functional>

namespace carom {

/// A query for obstacles: returns the stationary shapes whose bounds meet `area`, and which can collide with
/// the moving shape at the index `mover`.
using Surroundings = std::function<std::vector<Geometry>(std::size_t mover, const Box& area)>;

/// The move, of about the length `reach` at most, that leaves the group exactly touching its nearest
/// neighbour, and a second one too if that is also in reach. Empty if no neighbour is that close.
std::optional<Vec2> moveToContact(std::span<const Geometry> group, const Surroundings& around, double reach);

/// The box turned to lie flat on a sloping face that is within `reach` of it, and moved along that face's
/// normal to touch it. Empty if there is no such face.
std::optional<Rect> laidOnSlope(const Rect& box, const Surroundings& around, double reach);

/// Takes the group from offset `from` toward offset `to`, stopping at shapes and sliding along them,
/// and returns the offset that it reaches. Shapes that it overlaps at `from` do not stop it.
Vec2 slide(std::span<const Geometry> group, const Surroundings& around, Vec2 from, Vec2 to, double tolerance);

struct Separated {
    std::vector<Vec2> offsets;
    bool complete = false; ///< False if some overlap is left.
};

/// Finds small moves that leave each shape overlapping neither the others nor its surroundings. An isolated
/// pair splits the shortest separating move evenly. `meet(a, b)` says whether two of the shapes collide at
/// all.
Separated separate(std::span<const Geometry> shapes, const Surroundings& around,
                   const std::function<bool(std::size_t, std::size_t)>& meet, double tolerance);

} // namespace carom
