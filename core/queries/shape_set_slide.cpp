// Move-and-slide among the shapes of a set.

#include "geometry/affine.h"
#include "queries/platforms.h"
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
                sweep.test(shape, body_, slot, isOneWay(slot) ? &rules_.top : nullptr);
        });
    }

    std::optional<Brink> brinkAhead(Vec2 offset, const SweepStop& on, Vec2 way, double distance) override {
        const Box box = grown(placeBody(offset), rules_.slop);
        BrinkSearch search(shapes_.store.places[on.shape].shape, body_, on, way, rules_.slop);
        if (search.reach() < distance)
            forEachSolid(box, way * distance, 1, [&](Index slot, const FacedShape& shape) {
                if ((slot != on.shape || shape.cut) && (!isOneWay(slot) || rules_.top.has(on.normal)))
                    search.test(shape, body_, slot, distance);
            });
        return search.finish();
    }

    Clearance deepestAt(Vec2 offset) override {
        Clearance deepest;
        Index first = 0;
        forEachSolid(placeBody(offset), {}, 0, [&](Index slot, const FacedShape& shape) {
            if (const Clearance found = clearanceOfBody(shape, body_, rules_.noise);
                std::pair(found.gap, slot) < std::pair(deepest.gap, first) &&
                (!isOneWay(slot) || (found.gap >= -rules_.slop && rules_.top.has(found.normal)))) {
                deepest = found;
                first = slot;
            }
        });
        return deepest;
    }

    bool isFarSide(Vec2 offset) override {
        std::vector<const FacedShape*> solids;
        forEachSolid(placeBody(-offset), offset * 2, 1, [&](Index slot, const FacedShape& shape) {
            if (!isOneWay(slot))
                solids.push_back(&shape);
        });
        placeBody({});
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

    double overFoot(Vec2 offset, const SweepStop& on) override {
        placeBody(offset);
        std::array<Face, 4> room;
        double foot = infinity;
        for (const Face& face : body_.piece(0, room))
            foot = std::min(foot, dot(face.from + body_.offset, rules_.up) - body_.radius);
        return dot(contactPointOf(shapes_.store.places[on.shape].shape, body_, {}, on), rules_.up) - foot;
    }

    std::vector<ShapeHandle> sensors;
    Vec2 origin;                      ///< The body's offset at which the present slide began.
    std::span<const Platform> absent; ///< Solids that the present slide does not meet.

private:
    bool isOneWay(Index slot) const { return shapes_.store.places[slot].oneWay; }

    Box placeBody(Vec2 offset) {
        body_.offset = origin + offset;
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
    void forEachSolid(const Box& box, Vec2 move, const double& limit, const Visit& visitAny) {
        const auto visit = [&](Index slot, const FacedShape& shape) {
            if (absent.empty() || std::ranges::count(absent, slot, &Platform::slot) == 0)
                visitAny(slot, shape);
        };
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
    requireWithin("stepHeight", options.stepHeight, 0, limits::magnitude);
    requireWithin("slop", options.slop.value_or(0), 0, limits::magnitude);
    const double thickness = body.thickness();
    if (body.cut || thickness == 0)
        throw Error("the body must be convex, with an area and at most 16 vertices");
    const double noise = castNoiseAt(grown(body.box(), std::abs(move.x) + std::abs(move.y)));
    if (thickness < 32 * noise)
        throw Error("the body is too thin for the precision of coordinates this large");
    const double slop = options.slop.value_or(usualSlopShare * thickness + 2 * rounding);
    SlideRules rules{std::clamp(slop, 8 * noise, thickness / 4), noise, longerSide(body.box())};
    // A slope of exactly the limit is ground, however its normal is rounded.
    rules.top.cosine = direction(options.maxSlope).x - 1e-9;
    if (options.up != Vec2{}) {
        rules.up = rules.top.up = unit(options.up);
        rules.groundCosine = rules.top.cosine;
        rules.snapDistance = options.snapDistance;
        rules.stepHeight = options.stepHeight;
    }
    return rules;
}

Platform platformOf(const ShapeStore& store, Index slot, Vec2 move, bool carries) {
    return {&store.places[slot].shape, slot, move, store.places[slot].oneWay, carries};
}

/// The platforms that may act on a body: those that the caller has listed, and the one-way platforms that
/// have moved besides.
std::vector<Platform> platformsFor(const ShapeSet& set, const FilteredShapes& shapes, const Box& body,
                                   Vec2 feet, std::span<const ShapeMove> listed, double slop) {
    std::vector<Platform> platforms;
    for (const ShapeMove& one : listed) {
        requireInLimits("a platform's offset", one.offset);
        if (!set.contains(one.shape) || set.isSensor(one.shape))
            continue;
        const Index slot = ShapeStore::slotOf(one.shape);
        platforms.push_back(platformOf(shapes.store, slot, one.offset, true));
    }
    // A platform that is listed twice has made both moves.
    std::ranges::stable_sort(platforms, {}, &Platform::slot);
    for (std::size_t next = platforms.size(); next-- > 1;)
        if (platforms[next].slot == platforms[next - 1].slot) {
            platforms[next - 1].move += platforms[next].move;
            platforms.erase(platforms.begin() + static_cast<std::ptrdiff_t>(next));
        }
    const std::size_t given = platforms.size();
    for (const Lifts::Move& lift : shapes.store.lifts.newFor(feet, slop))
        if (!std::ranges::binary_search(std::span(platforms).first(given), lift.slot, {}, &Platform::slot))
            platforms.push_back(platformOf(shapes.store, lift.slot, lift.offset, false));
    // The body goes no farther than the platforms that touch it.
    double reach = 0;
    for (const Platform& platform : platforms)
        if (overlaps(platform.wake(), grown(body, 2 * slop)))
            reach += taxicabLength(platform.move);
    std::erase_if(platforms, [&](const Platform& platform) {
        return reach == 0 || !overlaps(platform.wake(), grown(body, reach + 2 * slop)) ||
               !shapes.passes(platform.slot);
    });
    return platforms;
}

} // namespace

SlideResult ShapeSet::moveAndSlide(const Geometry& body, Vec2 move, const SlideOptions& options) const {
    requireInLimits("the body", body);
    FacedShape mover(body);
    const SlideRules rules = slideRulesFor(mover, move, options, store_->rounding);
    const FilteredShapes shapes(*store_, options.filter);
    SetTerrain terrain(shapes, mover, move, rules);
    const Box start = mover.box();
    // A body that crouches keeps its feet where they were.
    const Vec2 feet = centreOf(start) - Affine::scale(sizeOf(start) / 2)(rules.top.up);
    Shove shove;
    if (const std::vector<Platform> platforms =
            platformsFor(*this, shapes, start, feet, options.platforms, rules.slop);
        !platforms.empty()) {
        SlideRules pushed = rules;
        pushed.snapDistance = 0;
        terrain.absent = platforms;
        shove = shoveBy(platforms, mover, rules, [&](Vec2 from, Vec2 push) {
            terrain.origin = from;
            return slideThrough(terrain, push, pushed).offset;
        });
        terrain.absent = {};
        terrain.origin = shove.offset;
    }
    const SlidePath path = slideThrough(terrain, move, rules);

    SlideResult result{shove.offset + path.offset, {}, std::move(terrain.sensors), path.wedged, false, false,
                       path.stuck || shove.crushes};
    store_->lifts.noteSlide(feet, feet + result.offset, rules.slop);
    result.hits.reserve(path.stops.size());
    mover.offset = {};
    const auto note = [&](const SlideStop& one, bool isPush) {
        const SweepStop& stop = one.stop;
        // A body that jumps off a lift is pushed, and yet is not on the ground.
        if (!isPush || dot(move, stop.normal) <= 0)
            (rules.isGround(stop.normal) || one.isStair ? result.onGround
             : rules.isCeiling(stop.normal)             ? result.onCeiling
                                                        : result.onWall) = true;
        const ShapeHandle shape = store_->handleOf(stop.shape);
        if (std::ranges::none_of(result.hits, [&](const CastHit& hit) {
                return hit.shape == shape && hit.normal == stop.normal;
            }))
            result.hits.push_back({shape, stop.time,
                                   contactPointOf(store_->places[stop.shape].shape, mover, one.offset, stop),
                                   stop.normal, isPush || stop.inside});
    };
    for (const SlideStop& push : shove.pushes)
        note(push, true);
    mover.offset = shove.offset;
    if (path.push)
        note(*path.push, true);
    for (const SlideStop& one : path.stops)
        note(one, false);
    return result;
}

} // namespace carom
