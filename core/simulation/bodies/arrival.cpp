// Places bodies that start, respawn or wrap, so that none begins inside an obstacle, and removes those that
// leave.

#include "geometry/free_place.h"
#include "simulation/bodies/steps.h"

#include <utility>

namespace carom::bodies {
namespace {

/// Measures a body's overlaps as it would be with its centre somewhere else.
class PlaceProbe {
public:
    struct Overlap {
        double depth = 0;
        Vec2 normal;            ///< The way out.
        bool isLeaving = false; ///< The body is moving out by itself, and is not buried.
    };

    PlaceProbe(State& state, Index body)
        : state_(state), index_(body), path_(state.bodies[body].path.at(state.now)) {}

    /// The deepest overlap with an obstacle or a bouncing side. Concave bodies can hook into each other,
    /// where pushing apart their hulls would not free them. So an overlap with a body counts too if either is
    /// concave, and it is deeper than `bodyDepth` px.
    Overlap deepestAt(Vec2 centre, double bodyDepth) {
        path_.position = centre;
        Overlap deepest;
        const std::vector<Hull>& hulls = state_.bodies[index_].figure->hulls;
        for (const Hull& hull : hulls) {
            const auto note = [&](const Sweep& other, double least, bool canBury) {
                const Axis axis = state_.searcher.compare({hull, path_}, other, state_.now);
                const Vec2 velocity = path_.velocity - other.path.at(state_.now).velocityAt(centre);
                if (-axis.gap > std::max(deepest.depth, least))
                    deepest = {-axis.gap, axis.normal,
                               dot(velocity, axis.normal) > 0 &&
                                   !(canBury && -axis.gap >= state_.spec(index_).radius)};
            };
            const Box box = boxOf(hull);
            forEachWallIn(state_, index_, box, [&](const Wall& wall) {
                if (!wall.isSensor)
                    note({wall.hull, wall.path}, 0, wall.solid != nullptr);
            });
            forEachHullIn(box, [&](const Body& other, const Hull& theirs) {
                if (hulls.size() > 1 || other.figure->hulls.size() > 1)
                    note({theirs, other.path}, bodyDepth, true);
                return true;
            });
        }
        return deepest;
    }

    /// Whether the body overlaps more others than pushing apart could clear.
    bool isOnCrowd() {
        std::set<const Body*> overlapped;
        const double depth = tuning::crushDepth * state_.spec(index_).radius;
        for (const Hull& hull : state_.bodies[index_].figure->hulls)
            forEachHullIn(boxOf(hull), [&](const Body& other, const Hull& theirs) {
                if (state_.searcher.compare({hull, path_}, {theirs, other.path}, state_.now).gap < -depth)
                    overlapped.insert(&other);
                return overlapped.size() <= tuning::maxOverlaps;
            });
        return overlapped.size() > tuning::maxOverlaps;
    }

private:
    Box boxOf(const Hull& hull) {
        place(hull, path_.position, path_.turn(), placed_);
        return placed_.box();
    }

    /// Visits the hulls near `box` of the other bodies that this one would meet, until `visit` returns false.
    template <class Visit>
    void forEachHullIn(const Box& box, Visit visit) {
        state_.forEachBodyIn(box, false, [&](Index index) {
            const Body& other = state_.bodies[index];
            if (index == index_ || !state_.stage->bodiesMeet(index_, index))
                return true;
            for (std::size_t hull = 0; hull < other.room.hullBoxes.size(); ++hull)
                if (overlaps(other.room.hullBoxes[hull], box) && !visit(other, other.figure->hulls[hull]))
                    return false;
            return true;
        });
    }

    State& state_;
    Index index_;
    Path path_;
    Hull placed_;
};

/// The nearest place for a body's centre at which it overlaps no obstacle. It is the present one if the
/// overlap there is slight, if the body is leaving it anyway, or if there is no such place.
Vec2 clearPlaceOf(State& state, Index body) {
    PlaceProbe probe(state, body);
    const Vec2 start = state.bodies[body].path.at(state.now).position;
    const Scales scales = state.scalesOf(body);
    PlaceProbe::Overlap overlap = probe.deepestAt(start, tuning::crushDepth * scales.radius);
    if (overlap.depth <= scales.slop() || overlap.isLeaving)
        return start;
    const double clear = 1e-3 * scales.slop() + noiseAt(boxAround(start, 0));
    const auto isClear = [&](Vec2 offset) { return probe.deepestAt(start + offset, 0).depth <= clear; };
    std::optional<Vec2> best;
    Vec2 pushed;
    for (int pushes = 1; pushes <= 8 && !best; ++pushes) {
        pushed += overlap.normal * overlap.depth;
        overlap = probe.deepestAt(start + pushed, 0);
        if (overlap.depth <= clear && pushes == 1)
            return start + pushed;
        if (overlap.depth <= clear)
            best = pushed;
    }
    // The way out of one hull has led into another, as among tiles, so there may be a shorter way out of all.
    const Box everything = merged(merged(state.stage->world, state.scenery.boxAt(state.now)), {start, start});
    const std::optional<Vec2> way =
        nearestFreeOffset(scales.radius / 2, best ? length(*best) : 2 * longerSide(everything), isClear);
    return start + (way && (!best || length(*way) < length(*best)) ? *way : best.value_or(Vec2{}));
}

/// The point of a body that is farthest along `way`, from its centre.
Vec2 farthestPointOf(const Body& body, const Path& path, Vec2 way) {
    const Vec2 turn = path.turn();
    Vec2 farthest;
    for (const Hull& hull : body.figure->hulls)
        for (const Vec2 corner : hull.corners)
            if (const Vec2 point = rotated(corner, turn) + way * hull.radius; dot(point - farthest, way) > 0)
                farthest = point;
    return farthest;
}

} // namespace

void enrol(State& state, Index index, const Motion& motion) {
    assert(index <= state.bodies.size());
    if (index == state.bodies.size()) {
        state.bodies.emplace_back();
        state.queue.addBody();
    }
    const BodySpec& spec = state.spec(index);
    Body& body = state.bodies[index] = {};
    body.path = {state.now, motion.position, motion.velocity, state.stage->settings.gravity, 0, motion.spin};
    body.baseAngle = motion.angle;
    body.figure =
        spec.figure ? spec.figure : std::make_shared<const Figure>(figureOf(Circle{{}, spec.radius}));
    body.stillSince = state.now;
    body.random = spec.random;
}

void arrive(State& state, Index index) {
    leaveRoom(state, index);
    Body& body = state.bodies[index];
    const Vec2 clear = clearPlaceOf(state, index);
    // Put beyond a side, it could otherwise be passed on endlessly at one instant.
    if (std::exchange(state.restart(index).position, clear) != clear)
        body.passesAfter = state.now + state.tick();
    body.isInCrowd = !state.spec(index).isSensor; // findNeighbours() checks that.
    findNeighbours(state, index);
}

bool isOnCrowd(State& state, Index body) {
    return PlaceProbe(state, body).isOnCrowd();
}

void digOut(State& state, Index body) {
    if (clearPlaceOf(state, body) != state.bodies[body].path.at(state.now).position)
        arrive(state, body);
}

void passSide(State& state, Index index) {
    Body& body = state.bodies[index];
    const Stage& stage = *state.stage;
    const Side side = body.passedSide;
    const Vec2 in = inward(side);
    Path& path = state.restart(index);
    const Vec2 last = path.position + farthestPointOf(body, path, in);
    state.journal.log({.time = state.epoch + state.now,
                       .kind = EventKind::Edge,
                       .ball = index,
                       .side = side,
                       .position = path.position,
                       .normal = in,
                       .point = last,
                       .angle = body.baseAngle + path.angle});
    if (stage.settings.edges[side] != EdgeMode::Wrap)
        return lose(state, index, stage.settings.edges[side] == EdgeMode::Respawn);
    const Vec2 first = path.position + farthestPointOf(body, path, -in);
    path.position += in * distanceInside(stage.world, opposite(side), first);
    // At the top of its arc, rounding or a slope could point it back and wrap it to and fro for ever.
    path.velocity -= in * std::max(dot(path.velocity, in), 0.0);
    if (-dot(path.velocity, in) <= tuning::restingSpeed * state.slowSpeed())
        body.passesAfter = state.now + state.tick();
    arrive(state, index);
    stepIsland(state, index, StepReason::Event);
}

void lose(State& state, Index index, bool respawns) {
    Body& body = state.bodies[index];
    leaveRoom(state, index);
    if (!respawns) {
        body.isGone = true;
        return state.queue.set(index, infinity);
    }
    Path& path = state.restart(index);
    path.position = state.stage->emitter.position;
    path.velocity = state.stage->respawnVelocity(body.random);
    path.spin = 0;
    body.heat = {};
    // The emitter may be beyond a side, or in a pocket or a squeeze.
    body.passesAfter = state.now + state.tick();
    arrive(state, index);
    wake(state, index);
}

} // namespace carom::bodies
