// Edits of a shape that also update its drive (an obstacle's scripted motion), and the path by which a drive
// is drawn and dragged.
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

/// Replaces the shape's geometry by `change(geometry)`. If its drive has a pivot, `change` is applied to that
/// too, as a point.
template <class Change>
void transformShape(Shape& shape, const Change& change) {
    shape.geometry = change(shape.geometry);
    if (shape.drive && shape.drive->pivot)
        changeDrive(shape, [&](Drive& drive) { drive.pivot = anchorOf(change(Point{*drive.pivot})); });
}

/// These move, turn or mirror a shape together with its drive or, if it is free, its velocity and spin.
void moveShape(Shape& shape, Vec2 offset);
void turnShape(Shape& shape, Vec2 pivot, double degrees);
void mirrorShape(Shape& shape, int axis, Vec2 centre);

/// A default drive of this kind, sized so that its motion is easy to see in `world`. It keeps the keyboard
/// keys and the pivot of the shape's present drive.
Drive usualDrive(Drive::Kind kind, const Shape& shape, const World& world);

/// The shape with its geometry and its pivot moved to where a run's `motion` has them. A free shape also
/// takes the velocity and the spin.
Shape posedShape(Shape drawn, const Motion& motion);
/// The inverse of posedShape() for an obstacle, which may have been edited since: takes it back to its drawn
/// pose. A geometry or a pivot that was not edited is restored bit for bit from `drawn`.
Shape unposedShape(Shape edited, const Shape& drawn, const Motion& motion);
/// The shape as it should be drawn for a new run that starts from `pose`: in that place, and with the hits
/// that it has left. A shuttle or a swing stays at the start of its stroke, or else its range would move.
Shape restartedShape(const Shape& drawn, const Pose& pose);

/// Shortens `offset` so that `box` crosses no bouncing side of the world that it is now inside of. So a
/// piston that fills the world's height stays tight, however the pointer wavers.
Vec2 stoppedAtSides(const Box& box, Vec2 offset, const Settings& settings);

/// The path of one point of a driven shape: a straight one, or an arc about the pivot.
struct DrivePath {
    Vec2 pivot;
    Vec2 from;
    Vec2 offset;        ///< The whole displacement along a straight path; zero for an arc.
    double degrees = 0; ///< The whole angle of an arc; 0 for a straight path.

    Vec2 at(double share) const {
        return pivot + rotated(from - pivot, direction(degrees * share)) + offset * share;
    }
};

/// The path to draw for a shape that has a drive. A glide and a spin have no end, so their paths show the
/// travel in `seconds`. An arc runs the distance `clearance` outside the shape.
DrivePath pathOf(const Shape& shape, double seconds, double clearance);

} // namespace carom
