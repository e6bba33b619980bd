#include "editing/drive_edits.h"

#include "editing/snapping.h"
#include "scene/sides.h"

namespace carom {

void moveShape(Shape& shape, Vec2 offset) {
    transformShape(shape, [&](const Geometry& geometry) { return translated(geometry, offset); });
}

void turnShape(Shape& shape, Vec2 pivot, double degrees) {
    transformShape(shape, [&](const Geometry& geometry) { return turnedAbout(geometry, pivot, degrees); });
    if (isFree(shape))
        setVelocity(shape, rotated(motionOf(shape).velocity, direction(degrees)));
    changeDrive(shape, [&](Drive& drive) {
        drive.velocity = Vec2{} + rotated(drive.velocity, direction(degrees));
        drive.offset = Vec2{} + rotated(drive.offset, direction(degrees));
    });
}

void mirrorShape(Shape& shape, int axis, Vec2 centre) {
    transformShape(shape, [&](const Geometry& geometry) { return mirrored(geometry, axis, centre); });
    const auto flipped = [axis](Vec2 way) { return way - onAxis(axis, 2 * along(way, axis)); };
    if (const Motion motion = motionOf(shape); isFree(shape))
        setMotionInPlace(shape,
                         {motion.position, 0 - motion.angle, flipped(motion.velocity), 0 - motion.spin});
    changeDrive(shape, [&](Drive& drive) {
        drive.velocity = flipped(drive.velocity);
        drive.offset = flipped(drive.offset);
        drive.spin = 0 - drive.spin;
        drive.swing = 0 - drive.swing;
    });
}

Drive usualDrive(Drive::Kind kind, const Shape& shape, const World& world) {
    const double stretch = roundBelow(longerSide(world.box()) / 6);
    Drive drive = shape.drive ? *shape.drive : Drive{};
    drive.kind = kind;
    drive.velocity = {stretch / 2, 0};
    drive.offset = {stretch, 0};
    drive.spin = 90;
    drive.swing = 60;
    drive.period = 2;
    return trimmed(drive);
}

Shape posedShape(Shape drawn, const Motion& motion) {
    if (!isFree(drawn))
        drawn.geometry = posed(drawn, motion);
    else if (motion != motionOf(drawn))
        setMotion(drawn, motion);
    if (drawn.drive && drawn.drive->pivot)
        changeDrive(drawn, [&](Drive& drive) { *drive.pivot += motion.position; });
    return drawn;
}

Shape unposedShape(Shape edited, const Shape& drawn, const Motion& motion) {
    const Shape shown = posedShape(drawn, motion);
    const auto ownPivot = [](const Shape& shape) { return shape.drive ? shape.drive->pivot : std::nullopt; };
    if (const std::optional<Vec2> pivot = ownPivot(edited))
        changeDrive(edited, [&](Drive& drive) {
            drive.pivot = pivot == ownPivot(shown) ? ownPivot(drawn) : *pivot - motion.position;
        });
    if (edited.geometry == shown.geometry) {
        edited.geometry = drawn.geometry;
        return edited;
    }
    const Vec2 wanted = centreOf(bounds(edited.geometry));
    edited.geometry = translated(edited.geometry, -motion.position);
    if (motion.angle == 0)
        return edited;
    edited.geometry = turnedAbout(edited.geometry, pivotOf(edited), -motion.angle);
    // The default pivot is the centre of the bounds, which rotating the shape back may have moved.
    if (!ownPivot(edited))
        edited.geometry = translated(edited.geometry, wanted - centreOf(bounds(posed(edited, motion))));
    return edited;
}

Shape restartedShape(const Shape& drawn, const Pose& pose) {
    const Motion& motion = pose.motion;
    const bool staysAsDrawn = drawn.drive && returns(*drawn.drive);
    Shape shape = staysAsDrawn ? drawn : posedShape(drawn, motion);
    if (staysAsDrawn && !isDraggedAlongPath(*drawn.drive))
        moveShape(shape, motion.position); // The drive does not translate it, so this is all from a drag.
    if (motion.angle != 0 && !staysAsDrawn)
        changeDrive(shape, [&](Drive& drive) { drive.pivot = pivotOf(drawn) + motion.position; });
    if (shape.hits)
        shape.hits = std::max<std::int64_t>(*shape.hits - pose.hits, 1);
    return shape;
}

Vec2 stoppedAtSides(const Box& box, Vec2 offset, const Settings& settings) {
    const Box world = settings.world.box();
    for (const Side side : allSides) {
        const Vec2 in = inward(side);
        const double room = distanceInside(world, side, box);
        if (settings.simulation.edges[side] == EdgeMode::Bounce && room >= -settings.collision.tolerance)
            offset -= in * std::min(std::max(room, 0.0) + dot(offset, in), 0.0);
    }
    return offset;
}

DrivePath pathOf(const Shape& shape, double seconds, double clearance) {
    const Drive drive = trimmed(*shape.drive);
    const Vec2 pivot = pivotOf(shape);
    if (!turns(drive))
        return {pivot, pivot, drive.offset + drive.velocity * seconds};
    const Skeleton skeleton = skeletonOf(shape.geometry);
    const Vec2 farthest =
        std::ranges::max(skeleton.points, {}, [&](Vec2 point) { return length(point - pivot); });
    return {pivot,
            farthest + unit(farthest - pivot) * (skeleton.radius + clearance),
            {},
            drive.swing + drive.spin * seconds};
}

} // namespace carom
