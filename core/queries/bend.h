#pragma once

// How a sliding body gets round the end of its surface.

#include "queries/slide.h"

namespace carom {

/// Where a body stops going straight, because its surface curves or ends.
struct Bend {
    double time = infinity; ///< A share of the straight step.
    Vec2 vertex;            ///< Of the brink, from where that step begins.
    SweepStop next;         ///< The face or the tangent that it goes along from there.
    bool leaves = false;    ///< That tangent is the line of the move itself, so nothing deflects it any more.
    bool clears = false;    ///< That line does not cut the brink's piece.
    /// It is a face, or it differs from the last surface in being ground, a wall or a ceiling.
    bool isNew = false;
};

/// The surface with `normal` deflects the move `rest` into a step of `stepLength` along the unit vector
/// `way`. The body turns no farther than the move presses it. It goes round an arc by tangents, and if the
/// move ends there, the last of them ends on the arc.
Bend bendAt(const Brink& brink, Vec2 normal, Vec2 way, double stepLength, Vec2 rest, const SlideRules& rules);

} // namespace carom
