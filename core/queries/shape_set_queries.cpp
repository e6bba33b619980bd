// ShapeSet: point, box and overlap queries, ray casts and shape casts.

#include "queries/shape_store.h"
#include "scene/validation.h"

namespace carom {
namespace {

std::vector<ShapeHandle> shapesMeeting(const FilteredShapes& shapes, const FacedShape& probe) {
    std::vector<ShapeHandle> found;
    const double noise = castNoiseAt(probe.box());
    shapes.forEachAlong(grown(probe.box(), noise), {}, 0, [&](Index slot, const FacedShape& shape) {
        const double near = std::max(noise, castNoiseAt(shape.box()));
        if (clearanceBetween(shape, probe, near, near).gap <= near || eitherEncloses(shape, probe))
            found.push_back(shapes.store.handleOf(slot));
    });
    std::sort(found.begin(), found.end());
    return found;
}

/// Returns what stops the mover first.
std::optional<SweepStop> castThrough(const FilteredShapes& shapes, const FacedShape& mover, Vec2 move) {
    requireInLimits("move", move);
    const Box box = mover.box();
    const double noise = castNoiseAt(box);
    const double thickness = mover.thickness();
    ShapeSweep sweep(move, {});
    shapes.forEachAlong(grown(box, noise), move, sweep.limit, [&](Index slot, const FacedShape& shape) {
        // The error bound depends on the two shapes' coordinates and not on the move, so that a very long ray
        // is as precise as a short one.
        const double near = std::max(noise, castNoiseAt(shape.box()));
        sweep.rules.noise = near;
        sweep.rules.slop = thickness > 16 * near ? std::clamp(defaultTolerance, 2 * near, thickness / 4) : 0;
        sweep.test(shape, mover, slot);
    });
    return sweep.stop;
}

} // namespace

std::vector<ShapeHandle> ShapeSet::findAt(Vec2 point, const QueryFilter& filter) const {
    requireInLimits("point", point);
    return shapesMeeting({*store_, filter}, FacedShape(Box{point, point}));
}

std::vector<ShapeHandle> ShapeSet::findIn(const Box& box, const QueryFilter& filter) const {
    requireInLimits("min", box.min);
    requireInLimits("max", box.max);
    return isEmpty(box) ? std::vector<ShapeHandle>() : shapesMeeting({*store_, filter}, FacedShape(box));
}

std::vector<ShapeHandle> ShapeSet::findOverlapping(const Geometry& geometry,
                                                   const QueryFilter& filter) const {
    requireInLimits("the shape", geometry);
    return shapesMeeting({*store_, filter}, FacedShape(geometry));
}

std::optional<CastHit> ShapeSet::castRay(Vec2 from, Vec2 move, const QueryFilter& filter) const {
    requireInLimits("from", from);
    const std::optional<SweepStop> stop = castThrough({*store_, filter}, FacedShape(Box{from, from}), move);
    if (!stop)
        return std::nullopt;
    return CastHit{store_->handleOf(stop->shape), stop->time, from + move * stop->time, stop->normal,
                   stop->inside};
}

std::optional<CastHit> ShapeSet::castShape(const Geometry& geometry, Vec2 move,
                                           const QueryFilter& filter) const {
    requireInLimits("the shape", geometry);
    const FacedShape mover(geometry);
    const std::optional<SweepStop> stop = castThrough({*store_, filter}, mover, move);
    if (!stop)
        return std::nullopt;
    const Vec2 point = contactPointOf(store_->places[stop->shape].shape, mover, move * stop->time, *stop);
    return CastHit{store_->handleOf(stop->shape), stop->time, point, stop->normal, stop->inside};
}

} // namespace carom
