#pragma once

// A level's solids in the forms that game engines want.

#include "level/level.h"

namespace carom {

/// The outlines of the merged solids, as closed polylines. They run clockwise on screen, and those of holes
/// the other way. A solid that is a line stays one. Each has the points that a chain of Box2D needs.
std::vector<Shape> mergedOutlines(const Level& level);

/// The merged solids as convex polygons that Box2D accepts. A solid that is a line stays one.
std::vector<Shape> convexPieces(const Level& level);

} // namespace carom
