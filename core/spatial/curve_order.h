#pragma once

#include <carom/geometry.h>

#include <span>

namespace carom {

/// The boxes' indices, ordered along a Morton (Z-order) curve through their centres, so that neighbours in
/// the list are near in the plane. Boxes with the same centre keep their order.
std::vector<Index> curveOrder(std::span<const Box> boxes);

} // namespace carom
