#pragma once

#include "geometry/basics.h"

namespace carom {

/// A shape as a flat plate of uniform density.
struct Lamina {
    double area = 0;
    Vec2 centroid;
    double gyration = 0; ///< The moment of inertia about the centroid, divided by the mass: a length squared.
    double reach = 0;    ///< The distance from the centroid to the farthest point of the outline.
};

/// A shape without area has its centroid in the middle of its bounds. A polygon must not cross itself.
Lamina laminaOf(const Geometry& geometry);

} // namespace carom
