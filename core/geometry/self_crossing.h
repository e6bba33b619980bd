#pragma once

#include "geometry/basics.h"

#include <optional>

namespace carom {

/// Finds a point at which a closed outline passes from one side of itself to the other, within an edge or at
/// a vertex. Empty if the outline only touches itself, as a keyhole does, or is simple.
std::optional<Vec2> selfCrossing(std::span<const Vec2> outline);

/// Finds a point at which a polygon's outline crosses itself. Always empty for other kinds of shape.
std::optional<Vec2> selfCrossing(const Geometry& geometry);

} // namespace carom
