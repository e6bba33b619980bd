#pragma once

#include <carom/geometry.h>

#include <span>

namespace carom {

/// The boxes' indices, ordered along a space-filling curve: near in the list means near in the plane.
/// Boxes at one place keep their order.
std::vector<Index> curveOrder(std::span<const Box> boxes);

} // namespace carom
