#pragma once

// Tests of whether two shapes are the same, either as they lie or after a transform.

#include "geometry/affine.h"

#include <optional>

namespace carom {

/// The points that fix where a shape is: a rect's corners, a path's vertices, a capsule's ends, or a centre.
std::vector<Vec2> keyPointsOf(const Geometry& geometry);

/// Whether two shapes differ by rounding at most. An outline may start at any vertex, and run either way.
/// `allowance` is a further distance that each point may be off by.
bool isSameOutline(const Geometry& a, const Geometry& b, double allowance = 0);

/// The translation and rotation that take `from` to `to`, if there are any.
std::optional<Affine> rigidMotionBetween(const Geometry& from, const Geometry& to);

/// The affine transform that takes each key point of `from` to the matching one of `to`. Empty if there is
/// none, or if the key points of `from` are all on one line.
std::optional<Affine> affineBetween(const Geometry& from, const Geometry& to);

} // namespace carom
