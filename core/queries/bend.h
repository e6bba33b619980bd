#pragma once

// How a sliding body gets round the convex corner (the brink, see brink.h) at which its surface ends.

#include "queries/slide.h"

namespace carom {

/// A change of direction in a slide, where the surface curves away or ends.
struct Bend {
    double time = infinity; ///< When the body turns, as a fraction of the straight step. Infinity if never.
    Vec2 vertex;            ///< The brink's vertex, relative to the body at the start of the step.
    SweepStop next;         ///< The face, or the tangent to the corner's arc, that the body follows next.
    /// Whether `next` is parallel to the move itself, so that nothing deflects the body any more.
    bool leaves = false;
    bool clears = false; ///< Whether the path along `next` stays out of the convex piece that owns the brink.
    /// Whether `next` counts as a new surface: it is a real face, or it differs from the last surface in
    /// being ground, a wall or a ceiling.
    bool isNew = false;
};

/// Finds where a body that slides toward `brink` first turns, and the surface that it follows from there.
/// `rest` is the remaining move, which the current surface, with `normal`, deflects into a step of
/// `stepLength` along the unit vector `way`. The body follows the corner only while the move presses it
/// against the surface. An arc is approximated by tangents, and if the move ends there, the last tangent ends
/// on the arc.
Bend bendAt(const Brink& brink, Vec2 normal, Vec2 way, double stepLength, Vec2 rest, const SlideRules& rules);

} // namespace carom
