#pragma once

// Whether one shape is another, perhaps moved.

#include "geometry/affine.h"

#include <optional>

namespace carom {

/// A rect's corners, a path's vertices, a capsule's ends, or a centre.
std::vector<Vec2> keyPointsOf(const Geometry& geometry);

/// Whether two shapes differ by rounding at most. An outline may start at any vertex, and run either way.
/// `allowance` is a further distance that each point may be off by.
bool isSameOutline(const Geometry& a, const Geometry& b, double allowance = 0);

/// The move and turn that takes one shape to the other, if there is one.
std::optional<Affine> rigidMotionBetween(const Geometry& from, const Geometry& to);

/// The map that takes each key point of one shape to the other's, if there is one and the first has an area.
std::optional<Affine> affineBetween(const Geometry& from, const Geometry& to);

} // namespace carom
