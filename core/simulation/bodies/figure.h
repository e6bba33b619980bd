#pragma once

#include "geometry/hull.h"

namespace carom {

/// A free shape's outline as convex hulls, measured from its centre of mass in the pose in which it is drawn.
struct Figure {
    std::vector<Hull> hulls;
    double reach = 0; ///< The distance from the centre of mass to the farthest point of the outline.
    /// The length that the engine's tolerances scale with, as they do with a ball's radius. For a convex
    /// shape it is the least distance from the centre of mass to the outline. For a concave one it is the
    /// area over the perimeter, which is about half the thickness of its limbs.
    double depth = 0;

    /// Whether turning it changes nothing.
    bool isDisc() const { return hulls[0].reach == 0; }
};

/// The geometry must have an area, and must not cross itself.
Figure figureOf(const Geometry& geometry);

} // namespace carom
