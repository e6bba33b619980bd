#pragma once

#include "geometry/basics.h"

namespace carom {

/// Cuts an outline whose edges do not cross into small, convex, clockwise outlines, with vertical cuts.
/// A spike without area gives a piece of two points.
std::vector<std::vector<Vec2>> cutIntoConvex(std::span<const Vec2> outline);

/// The same for the area within an odd number of several outlines. Spikes are left out.
std::vector<std::vector<Vec2>> cutIntoConvex(const std::vector<std::vector<Vec2>>& outlines);

} // namespace carom
