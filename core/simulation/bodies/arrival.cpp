// Places bodies that start, respawn or wrap, so that none begins inside an obstacle.

#include "geometry/free_place.h"
#include "simulation/bodies/steps.h"
#include "simulation/joints/joints.h"

#include <bit>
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
        : state_(state), index_(body),
          path_(state.bodies[body].path.at(state.now)), disc_{{Vec2{}}, {}, state.bodies[body].reach},
          workLimit_(work() + tuning::placingWork) {}

    /// The deepest overlap with an obstacle or a bouncing side, or the first that is deeper than `enough` px.
    /// Concave bodies can hook into each other, where pushing apart their hulls would not free them. So an
    /// overlap with a body counts too if either is concave, and it is deeper than `bodyDepth` px.
    Overlap deepestAt(Vec2 centre, double bodyDepth, double enough = infinity) {
        path_.position = centre;
        Overlap deepest;
        const std::span<const Hull> hulls = state_.bodies[index_].hulls;
        // Once the search has cost too much, the disc around a body of many hulls stands for it.
        for (const Hull& hull : hulls.size() > 1 && work() > workLimit_ ? std::span(&disc_, 1) : hulls) {
            const auto note = [&](const Sweep& other, double least, bool canBury) {
                const Axis axis = state_.searcher.compare({hull, path_}, other, state_.now);
                const Vec2 velocity = path_.velocity - other.path.at(state_.now).velocityAt(centre);
                const bool isBuried = canBury && -axis.gap >= state_.scalesOf(index_).radius;
                if (-axis.gap > std::max(deepest.depth, least))
                    deepest = {-axis.gap, axis.normal, dot(velocity, axis.normal) > 0 && !isBuried};
            };
            const Box box = boxOf(hull);
            forEachWallIn(state_, index_, box, [&](const Wall& wall) {
                if (!wall.isSensor)
                    note({wall.hull, wall.path}, 0, wall.solid != nullptr);
            });
            forEachHullIn(box, [&](const Body& other, const Hull& theirs) {
                if (hulls.size() > 1 || other.hulls.size() > 1)
                    note({theirs, other.path}, bodyDepth, true);
                return deepest.depth <= enough;
            });
            if (deepest.depth > enough)
                break;
        }
        return deepest;
    }

    /// Whether the body overlaps more others than pushing apart could clear.
    bool isOnManyOthers() {
        std::set<const Body*> overlapped;
        const double depth = tuning::crushDepth * state_.scalesOf(index_).radius;
        for (const Hull& hull : state_.bodies[index_].hulls)
            forEachHullIn(boxOf(hull), [&](const Body& other, const Hull& theirs) {
                if (!overlapped.contains(&other) &&
                    state_.searcher.compare({hull, path_}, {theirs, other.path}, state_.now).gap < -depth)
                    overlapped.insert(&other);
                return overlapped.size() <= tuning::maxOverlaps;
            });
        return overlapped.size() > tuning::maxOverlaps;
    }

private:
    std::uint64_t work() const { return state_.work + state_.searcher.work; }

    Box boxOf(const Hull& hull) {
        state_.work += 8;
        place(hull, path_.position, path_.turn(), placed_);
        return placed_.box();
    }

    /// Visits the hulls near `box` of the other bodies that this one would meet, until `visit` returns false.
    template <class Visit>
    void forEachHullIn(const Box& box, Visit visit) {
        state_.forEachBodyIn(box, false, [&](Index index) {
            const Body& other = state_.bodies[index];
            if (index == index_ || !state_.stage->bodiesMeet(index_, index) ||
                arePinned(state_, index_, index))
                return true;
            state_.work += other.room.hullBoxes().size() / 16;
            for (std::size_t hull = 0; hull < other.room.hullBoxes().size(); ++hull)
                if (overlaps(other.room.hullBoxes()[hull], box) && !visit(other, other.hulls[hull]))
                    return false;
            return true;
        });
    }

    State& state_;
    Index index_;
    Path path_;
    const Hull disc_;
    std::uint64_t workLimit_;
    Hull placed_;
};

/// The nearest place for a body's centre at which it overlaps no obstacle. It is the present one if the
/// overlap there is slight, if the body is leaving it anyway, or if there is no such place. A jointed body
/// cannot go elsewhere alone, so it stays too, and is pushed out of its overlap step by step.
Vec2 clearPlaceOf(State& state, Index body) {
    const Vec2 start = state.bodies[body].path.at(state.now).position;
    if (!state.bodies[body].joints.empty())
        return start;
    PlaceProbe probe(state, body);
    const Scales scales = state.scalesOf(body);
    PlaceProbe::Overlap overlap = probe.deepestAt(start, tuning::crushDepth * scales.radius);
    if (overlap.depth <= scales.slop() || overlap.isLeaving)
        return start;
    const double clear = 1e-3 * scales.slop() + noiseAt(boxAround(start, 0));
    const auto isClear = [&](Vec2 offset) {
        return probe.deepestAt(start + offset, 0, clear).depth <= clear;
    };
    std::optional<Vec2> best;
    Vec2 pushed;
    for (int pushes = 1; pushes <= tuning::maxPushes && !best; ++pushes) {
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
    const double radius =
        std::max(spec.radius, spec.hasSize() ? 0 : tuning::pointRadius * longerSide(state.stage->world));
    body.figure = spec.figure ? spec.figure : std::make_shared<const Figure>(figureOf(Circle{{}, radius}));
    body.hulls = body.figure->hulls;
    body.reach = body.figure->reach;
    body.depth = body.figure->depth;
    body.isDisc = body.figure->isDisc();
    body.mass = spec.mass;
    body.mobility = {1 / spec.mass, spec.inverseInertia()};
    body.meetsAll = spec.layer == 0 && !isLonerByNature(state, index);
    body.stillSince = state.now;
    body.isSticky = spec.isSticky;
    body.random = spec.random;
    if (state.epoch != state.stage->startTime) // A ball from the ball engine must not repeat its respawns.
        body.random.mixIn(std::bit_cast<std::uint64_t>(state.epoch));
}

void arrive(State& state, Index index) {
    leaveRoom(state, index);
    Body& body = state.bodies[index];
    const Vec2 clear = clearPlaceOf(state, index);
    // Put beyond a side, it could otherwise be passed on endlessly at one instant.
    if (std::exchange(state.restart(index).position, clear) != clear)
        body.passesAfter = state.now + state.tick();
    body.isGhost = !state.spec(index).isSensor; // findNeighbours() checks that.
    findNeighbours(state, index);
}

bool isOnManyOthers(State& state, Index body) {
    return PlaceProbe(state, body).isOnManyOthers();
}

void digOut(State& state, Index body) {
    if (clearPlaceOf(state, body) != state.bodies[body].path.at(state.now).position)
        arrive(state, body);
}

} // namespace carom::bodies
