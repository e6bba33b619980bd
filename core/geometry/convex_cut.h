#pragma once

#include "geometry/basics.h"

namespace carom {

/// Cuts an outline that does not cross itself into convex, clockwise outlines, with vertical cuts.
std::vector<std::vector<Vec2>> cutIntoConvex(std::span<const Vec2> outline);

} // namespace carom
