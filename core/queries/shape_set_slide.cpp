// Move-and-slide among the shapes of a set.

#include "queries/push_out.h"
#include "queries/shape_store.h"
#include "scene/limits.h"
#include "scene/validation.h"

namespace carom {
namespace {

/// The signed distance and normal from a solid to the body. A self-intersecting polygon has only its edges
/// for pieces, so the depth inside one is estimated from the body's centre.
Clearance clearanceOfBody(const FacedShape& solid, const FacedShape& body, double noise) {
    if (solid.cut && solid.cut->parts.crossesItself)
        if (const Vec2 middle = body.middle() - solid.offset; encloses(solid.cut->parts, middle)) {
            const ClosestPoint nearest = closestPointOn(solid.cut->parts, middle);
            return {-nearest.distance - body.thickness() / 2, unit(nearest.position - middle)};
        }
    return clearanceBetween(solid, body, 0, noise);
}

class SetTerrain final : public Terrain {
public:
    SetTerrain(const FilteredShapes& shapes, FacedShape& body, Vec2 move, const SlideRules& rules)
        : shapes_(shapes), body_(body), rules_(rules) {
        gather(merged(body.box(), shifted(body.box(), move)));
    }

    void sweepFrom(Vec2 offset, ShapeSweep& sweep) override {
        forEachSolid(placeBody(offset), sweep.move, sweep.limit, [&](Index slot, const FacedShape& shape) {
            if (slot != sweep.passed || shape.cut)
                sweep.test(shape, body_, slot);
        });
    }

    std::optional<Brink> brinkAhead(Vec2 offset, const SweepStop& on, Vec2 way, double distance) override {
        const Box box = grown(placeBody(offset), rules_.slop);
        BrinkSearch search(shapes_.store.places[on.shape].shape, body_, on, way, rules_.slop);
        if (search.reach() < distance)
            forEachSolid(box, way * distance, 1, [&](Index slot, const FacedShape& shape) {
                if (slot != on.shape || shape.cut)
                    search.test(shape, body_, slot, distance);
            });
        return search.finish();
    }

    Clearance deepestAt(Vec2 offset) override {
        Clearance deepest;
        Index first = 0;
        forEachSolid(placeBody(offset), {}, 0, [&](Index slot, const FacedShape& shape) {
            if (const Clearance found = clearanceOfBody(shape, body_, rules_.noise);
                std::pair(found.gap, slot) < std::pair(deepest.gap, first)) {
                deepest = found;
                first = slot;
            }
        });
        return deepest;
    }

    bool isFarSide(Vec2 offset) override {
        std::vector<const FacedShape*> solids;
        forEachSolid(placeBody(-offset), offset * 2, 1,
                     [&](Index, const FacedShape& shape) { solids.push_back(&shape); });
        body_.offset = {};
        return leadsToFarSide(solids, body_, offset, rules_);
    }

    void pass(Vec2 offset, Vec2 move) override {
        if (shapes_.store.sensors.isEmpty())
            return;
        std::vector<std::pair<double, ShapeHandle>> entered;
        shapes_.forEachAlong(
            shapes_.store.sensors, placeBody(offset), move, 1, [&](Index slot, const FacedShape& shape) {
                ShapeSweep sweep(move, {rules_.slop, rules_.noise});
                sweep.test(shape, body_, slot);
                // A move that ends on the outline has not entered yet.
                if (sweep.stop && (sweep.stop->inside ||
                                   (sweep.stop->time - 1) * dot(move, sweep.stop->normal) > rules_.noise))
                    entered.emplace_back(sweep.stop->time, shapes_.store.handleOf(slot));
            });
        std::sort(entered.begin(), entered.end());
        const auto earlier = static_cast<std::ptrdiff_t>(sensors.size());
        for (const auto& [time, sensor] : entered)
            if (std::count(sensors.begin(), sensors.begin() + earlier, sensor) == 0)
                sensors.push_back(sensor);
    }

    std::vector<ShapeHandle> sensors;

private:
    Box placeBody(Vec2 offset) {
        body_.offset = offset;
        return grown(body_.box(), rules_.noise);
    }

    /// Grows `nearArea_` to cover `box`, and caches the solids in it. If they are too many for the cache,
    /// `nearArea_` becomes empty for good, and every later query searches the tree.
    void gather(const Box& box) {
        const Box area = merged(nearArea_, grown(box, rules_.snapDistance + 4 * rules_.slop));
        nearCount_ = 0;
        const bool fits = shapes_.store.solids.forEachIn(area, [&](Index slot) {
            shapes_.store.prefetchSlot(slot);
            near_[nearCount_++] = slot;
            return nearCount_ < near_.size();
        });
        nearArea_ = fits ? area : emptyBox;
        for (const Index slot : std::span(near_).first(nearCount_))
            shapes_.store.places[slot].shape.prefetchFaces();
    }

    template <class Visit>
    void forEachSolid(const Box& box, Vec2 move, const double& limit, const Visit& visit) {
        const Box swept = merged(box, shifted(box, move));
        if (!contains(nearArea_, swept) && !isEmpty(nearArea_))
            gather(swept);
        if (isEmpty(nearArea_))
            return shapes_.forEachAlong(shapes_.store.solids, box, move, limit, visit);
        for (const Index slot : std::span(near_).first(nearCount_))
            if (const FacedShape& shape = shapes_.store.places[slot].shape;
                overlaps(shape.box(), swept) && shapes_.passes(slot))
                visit(slot, shape);
    }

    const FilteredShapes& shapes_;
    FacedShape& body_;
    const SlideRules& rules_;
    /// A cache of the slots of the solids in `nearArea_`. For most moves, it saves every later search of the
    /// tree.
    std::array<Index, 32> near_{};
    std::size_t nearCount_ = 0;
    Box nearArea_ = emptyBox;
};

SlideRules slideRulesFor(const FacedShape& body, Vec2 move, const SlideOptions& options, double rounding) {
    requireInLimits("move", move);
    requireInLimits("up", options.up);
    requireWithin("maxSlope", options.maxSlope, 0, 89);
    requireWithin("snapDistance", options.snapDistance, 0, limits::magnitude);
    requireWithin("slop", options.slop.value_or(0), 0, limits::magnitude);
    const double thickness = body.thickness();
    if (body.cut || thickness == 0)
        throw Error("the body must be convex, with an area and at most 16 vertices");
    const double noise = castNoiseAt(grown(body.box(), std::abs(move.x) + std::abs(move.y)));
    if (thickness < 32 * noise)
        throw Error("the body is too thin for the precision of coordinates this large");
    const double slop = options.slop.value_or(usualSlopShare * thickness + 2 * rounding);
    SlideRules rules{std::clamp(slop, 8 * noise, thickness / 4), noise, longerSide(body.box())};
    if (options.up != Vec2{}) {
        rules.up = unit(options.up);
        // A slope of exactly the limit is ground, however its normal is rounded.
        rules.groundCosine = direction(options.maxSlope).x - 1e-9;
        rules.snapDistance = options.snapDistance;
    }
    return rules;
}

} // namespace

SlideResult ShapeSet::moveAndSlide(const Geometry& body, Vec2 move, const SlideOptions& options) const {
    requireInLimits("the body", body);
    FacedShape mover(body);
    const SlideRules rules = slideRulesFor(mover, move, options, store_->rounding);
    const FilteredShapes shapes(*store_, options.filter);
    SetTerrain terrain(shapes, mover, move, rules);
    const SlidePath path = slideThrough(terrain, move, rules);

    SlideResult result{path.offset, {}, std::move(terrain.sensors), path.wedged, false, false, path.stuck};
    result.hits.reserve(path.stops.size());
    mover.offset = {};
    const auto note = [&](const SlideStop& one, bool isPush) {
        const SweepStop& stop = one.stop;
        // A body that jumps off a lift is pushed, and yet is not on the ground.
        if (!isPush || dot(move, stop.normal) <= 0)
            (rules.isGround(stop.normal)    ? result.onGround
             : rules.isCeiling(stop.normal) ? result.onCeiling
                                            : result.onWall) = true;
        const ShapeHandle shape = store_->handleOf(stop.shape);
        if (std::ranges::none_of(result.hits, [&](const CastHit& hit) {
                return hit.shape == shape && hit.normal == stop.normal;
            }))
            result.hits.push_back({shape, stop.time,
                                   contactPointOf(store_->places[stop.shape].shape, mover, one.offset, stop),
                                   stop.normal, isPush || stop.inside});
    };
    if (path.push)
        note(*path.push, true);
    for (const SlideStop& one : path.stops)
        note(one, false);
    return result;
}

} // namespace carom
