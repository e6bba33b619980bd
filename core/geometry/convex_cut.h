#pragma once

#include "geometry/basics.h"

namespace carom {

/// Decomposes an outline whose edges do not cross into small, convex, clockwise outlines, by vertical cuts. A
/// spike without area gives a piece of two points.
std::vector<std::vector<Vec2>> cutIntoConvex(std::span<const Vec2> outline);

/// Decomposes the area that several outlines enclose by the even-odd rule into small, convex, clockwise
/// outlines. Spikes without area are left out.
std::vector<std::vector<Vec2>> cutIntoConvex(const std::vector<std::vector<Vec2>>& outlines);

} // namespace carom
