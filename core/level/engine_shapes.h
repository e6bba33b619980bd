#pragma once

// A level's solids in the forms that game engines want.

#include "level/level.h"

namespace carom {

/// The outlines of the union of the level's solids, as closed polylines. They run clockwise on screen, and
/// those of holes the other way. A solid that is a line stays a line. Each polyline has at least as many
/// points as a Box2D chain needs.
std::vector<Shape> mergedOutlines(const Level& level);

/// The union of the level's solids, as convex polygons that Box2D accepts. A solid that is a line stays a
/// line.
std::vector<Shape> convexPieces(const Level& level);

} // namespace carom
