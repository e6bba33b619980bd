#pragma once

#include "simulation/scenery/course.h"
#include "simulation/scenery/obstacles.h"

namespace carom {

/// Where a mover's own frame is at one instant, and how it moves.
struct Transform {
    Vec2 pivot;
    Vec2 turn{1, 0}; ///< The cosine and the sine of its angle.
    Vec2 velocity;
    double omega = 0; ///< Radians a second.

    /// Takes a point of the world into the mover's own frame.
    Vec2 toOwn(Vec2 point) const { return unrotated(point - pivot, turn); }
    Vec2 velocityAt(Vec2 point) const { return velocity - perpendicular(point - pivot) * omega; }
};

/// Obstacles that move as one. Shapes with the same drive share a mover, so that their seams are smooth.
struct Mover {
    /// `shapes` are as drawn, with their positions measured from `drawnPivot`.
    Mover(Obstacles shapes, const Course& route, Vec2 drawnPivot, bool areSensors);

    Obstacles obstacles;
    Course course;
    Vec2 pivot; ///< Where the pivot is before the course has moved it.
    bool isSensor;
    double inner = infinity; ///< The obstacles' outline is no nearer to the pivot than this many px.
    double outer = 0;        ///< The obstacles' outline is no farther from the pivot than this many px.
    Index shapeCount = 1;    ///< How many shapes share the mover. At zero it is soon dropped.
    Index firstFeature = 0;  ///< Added to a feature's number, it gives one that no other mover has.

    Transform transformAt(double time) const;
    /// A box around all that the mover covers between two times of its present leg.
    Box sweptBox(double from, double to) const;
    /// A bound on the speed of any point of the mover in its present leg, in px/s.
    double topSpeed() const;
};

} // namespace carom
