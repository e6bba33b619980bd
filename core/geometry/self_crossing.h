#pragma once

#include "geometry/basics.h"

#include <optional>

namespace carom {

/// A place where a closed outline passes from one side of itself to the other, within an edge or at a vertex.
/// One that only touches itself, as a keyhole does, has none.
std::optional<Vec2> selfCrossing(std::span<const Vec2> outline);

/// Only a polygon can have one.
std::optional<Vec2> selfCrossing(const Geometry& geometry);

} // namespace carom
