#pragma once

// The limits that Box2D 2.4 and Box2D 3 put on a shape.

#include "geometry/region.h"

namespace carom {

/// Box2D's linear slop, in metres. Neighbouring points of a chain, and in 2.4 those of a polygon, must be
/// farther apart than this.
inline constexpr double box2dSlop = 0.005;
/// Box2D 3 welds the vertices of a polygon that are closer than this many linear slops.
inline constexpr double box2dWeld = 4;
/// Box2D 3 drops a vertex that is within this many linear slops of the line between its neighbours.
inline constexpr double box2dFlat = 2;
inline constexpr std::size_t box2dVertices = 8;    ///< The most vertices of one polygon.
inline constexpr std::size_t box2dChainPoints = 4; ///< The fewest points of a chain, in Box2D 3.

/// The convex hull that Box2D 3 would make of the points. `slop` is the linear slop in the points' unit. If
/// the result has fewer than three vertices, Box2D would reject the polygon.
Outline hullForBox2d(const Outline& points, double slop);

} // namespace carom
