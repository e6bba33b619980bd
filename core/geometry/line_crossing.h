#pragma once

#include "geometry/convex_parts.h"

namespace carom {

/// Two lines can cross at a joint, or along a stretch that they share, while no two of their edges do.
/// `probes` are points in order along the parts of `path`, moved by `offset`, that come within `near` of
/// `line`. The distance is infinite if they do not cross, and is otherwise only a guess at the depth.
Separation crossingAtAJoint(const ConvexParts& line, const ConvexParts& path, Vec2 offset,
                            std::span<const Vec2> probes, double near);

} // namespace carom
