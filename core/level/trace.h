#pragma once

// Traces collider outlines from an image's alpha channel.

#include "geometry/region.h"

#include <functional>

namespace carom {

/// The outlines of an image's connected opaque regions, along the sides of its pixels and in pixels. Holes,
/// and regions of under 4 pixels, are left out. Throws an Error if the image is too ragged.
std::vector<Outline> islandsOf(int width, int height, const std::function<bool(int x, int y)>& isOpaque);

struct Tracing {
    Outline outline;
    double error = 0; ///< The greatest distance from a vertex of the original outline to this one.
};

/// Simplifies an outline by the Douglas-Peucker method. It keeps as many vertices as it takes to come within
/// the distance `maxError`, but at most `maxVertices`, which must be at least 3.
Tracing traced(const Outline& outline, double maxError, std::size_t maxVertices);

} // namespace carom
