#pragma once

#include "simulation/scenery/course.h"
#include "simulation/scenery/obstacles.h"

namespace carom {

/// Where a mover's own frame is at one instant, and how it moves.
struct Transform {
    Vec2 pivot;
    Vec2 turn{1, 0};
    Vec2 velocity;
    double omega = 0; ///< Radians a second.

    Vec2 toOwn(Vec2 point) const { return unrotated(point - pivot, turn); }
    Vec2 velocityAt(Vec2 point) const { return velocity - perpendicular(point - pivot) * omega; }
};

/// Obstacles that move as one. Shapes with the same drive share a mover, so that their seams are smooth.
struct Mover {
    /// `shapes` are as drawn, and measured from `drawnPivot`.
    Mover(Obstacles shapes, const Course& route, Vec2 drawnPivot, bool areSensors);

    Obstacles obstacles;
    Course course;
    Vec2 pivot;
    bool isSensor;
    double inner = infinity; ///< The body's outline is no nearer to the pivot than this,
    double outer = 0;        ///< and no farther than this.
    Index shapeCount = 1;    ///< How many share it. One without any is soon dropped.
    Index firstFeature = 0;  ///< Added to a feature's number, it gives one that no other mover has.

    Transform transformAt(double time) const;
    /// Around all that it covers between two times of its present leg.
    Box sweptBox(double from, double to) const;
    /// No point of it moves faster in its present leg.
    double topSpeed() const;
};

} // namespace carom
