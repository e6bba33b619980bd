#pragma once

// Colliders from an image's alpha.

#include "geometry/region.h"

#include <functional>

namespace carom {

/// The outlines of an image's opaque islands, along its pixels' sides and in pixels. Holes and specks are
/// left out. Throws an Error if the image is too ragged.
std::vector<Outline> islandsOf(int width, int height, const std::function<bool(int x, int y)>& isOpaque);

struct Tracing {
    Outline outline;
    double error = 0; ///< The farthest that the true outline is from it.
};

/// Some of an outline's vertices: as many as it takes to come within `maxError`, but at most `maxVertices`,
/// which is at least 3.
Tracing traced(const Outline& outline, double maxError, std::size_t maxVertices);

} // namespace carom
