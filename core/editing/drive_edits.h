// Edits of a shape that take its drive along, and the figure by which a drive is drawn and dragged.
#pragma once

#include "editing/transform.h"
#include "scene/drive.h"

namespace carom {

template <class Change>
void changeDrive(Shape& shape, const Change& change) {
    if (!shape.drive)
        return;
    Drive drive = *shape.drive;
    change(drive);
    shape.drive = trimmed(drive);
}

/// Replaces the shape's geometry by `change(geometry)`, which moves its pivot too, as it would a point.
template <class Change>
void transformShape(Shape& shape, const Change& change) {
    shape.geometry = change(shape.geometry);
    if (shape.drive && shape.drive->pivot)
        changeDrive(shape, [&](Drive& drive) { drive.pivot = anchorOf(change(Point{*drive.pivot})); });
}

void moveShape(Shape& shape, Vec2 offset);
void turnShape(Shape& shape, Vec2 pivot, double degrees);
void mirrorShape(Shape& shape, int axis, Vec2 centre);

/// A drive of this kind that is easy to see for the shape. It keeps the keys and the pivot of the shape's
/// own.
Drive usualDrive(Drive::Kind kind, const Shape& shape, const World& world);

/// The shape with its geometry and its pivot where `state` has them.
Shape posedShape(Shape drawn, const ObstacleState& state);
/// The inverse, for a posed shape that may have been edited since. What was not edited keeps its bits.
Shape unposedShape(Shape edited, const Shape& drawn, const ObstacleState& state);
/// The shape as a new start, from where `state` has it and with the hits that it has left. One that goes
/// there and back is taken at the start of its stroke, or its range would move.
Shape restartedShape(const Shape& drawn, const ObstacleState& state);

/// The part of `offset` that takes `box` past no bouncing side that it is inside of. So a piston that fills
/// the world's height stays tight, however the hand wavers.
Vec2 stoppedAtSides(const Box& box, Vec2 offset, const Settings& settings);

/// The path of one point of a driven shape: a straight one, or an arc about the pivot.
struct DrivePath {
    Vec2 pivot;
    Vec2 from;
    Vec2 offset;        ///< Of a straight path.
    double degrees = 0; ///< Of an arc.

    Vec2 at(double share) const {
        return pivot + rotated(from - pivot, direction(degrees * share)) + offset * share;
    }
};

/// A glide and a spin have no end, so their paths are the travel in `seconds`. An arc runs `clearance`
/// outside the shape.
DrivePath pathOf(const Shape& shape, double seconds, double clearance);

} // namespace carom
