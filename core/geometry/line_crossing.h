#pragma once

#include "geometry/convex_parts.h"

namespace carom {

/// Finds where `path`, moved by `offset`, crosses the polyline `line` at a vertex or along a stretch that
/// they share. No two of their edges intersect properly there, so an edge test misses it. `probes` are points
/// in order along the parts of the moved path that come within the distance `near` of `line`. The result's
/// distance is infinite if they do not cross, and is otherwise only an estimate of the depth.
Separation crossingAtAJoint(const ConvexParts& line, const ConvexParts& path, Vec2 offset,
                            std::span<const Vec2> probes, double near);

} // namespace carom
