#pragma once

// What Box2D 2.4 and Box2D 3 ask of a shape.

#include "geometry/region.h"

namespace carom {

/// Its linear slop, in metres. The points of a chain, and in 2.4 those of a polygon, must be farther apart.
inline constexpr double box2dSlop = 0.005;
/// In slops: Box2D 3 welds the vertices of a polygon that are closer than the first, and drops a vertex that
/// is within the second of the line between its neighbours.
inline constexpr double box2dWeld = 4;
inline constexpr double box2dFlat = 2;
inline constexpr std::size_t box2dVertices = 8;
inline constexpr std::size_t box2dChainPoints = 4; ///< The fewest, in Box2D 3.

/// The hull that Box2D 3 would make of some points. With fewer than three vertices, it is rejected.
Outline hullForBox2d(const Outline& points, double slop);

} // namespace carom
