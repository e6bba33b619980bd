#pragma once

#include "geometry/basics.h"

namespace carom {

/// Whether a closed outline passes from one side of itself to the other, within an edge or at a vertex.
/// One that only touches itself, as a keyhole does, does not.
bool crossesItself(std::span<const Vec2> outline);

/// False for all but polygons.
bool crossesItself(const Geometry& geometry);

} // namespace carom
