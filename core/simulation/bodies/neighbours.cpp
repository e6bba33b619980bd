// The broad phase. A body has a room, and a pair for each hull that can meet one of its own before either
// leaves its room. So a body in flight costs nothing between its events.

#include "simulation/bodies/steps.h"
#include "simulation/joints/joints.h"

#include <tuple>
#include <utility>

namespace carom::bodies {
namespace {

/// Names a pair from the point of view of one of its bodies.
using PairKey = std::tuple<int, Index, Index, Index>;

PairKey keyOf(const Pair& pair, Index body) {
    if (pair.wall)
        return {pair.wall->solid ? 1 : 2, pair.wall->solid ? pair.wall->solid->shape : 0, pair.wall->piece,
                pair.hullOfA};
    return body == pair.a ? PairKey{0, pair.b, pair.hullOfB, pair.hullOfA}
                          : PairKey{0, pair.a, pair.hullOfA, pair.hullOfB};
}

/// The room that a body on its present path gets. It is stretched along the path.
Room roomFor(State& state, Index index) {
    const Body& body = state.bodies[index];
    const Figure& figure = *body.figure;
    const Path path = body.path.at(state.now);
    const double speed = length(path.velocity);
    const double rimSpeed = std::abs(path.omega()) * figure.reach;
    const std::size_t pairsPerHull = body.pairs.size() / figure.hulls.size();
    const double growth = pairsPerHull < tuning::fewPairs        ? 2
                          : pairsPerHull >= 2 * tuning::fewPairs ? 0.5
                                                                 : 1;
    Room room{.angle = path.angle};
    room.stride =
        std::max({figure.reach / std::sqrt(static_cast<double>(figure.hulls.size())),
                  speed * state.tick() / tuning::roomsPerTick, 1e3 * noiseAt(boxAround(path.position, 0)),
                  std::min(body.room.stride * growth, speed * tuning::longestStay)});
    // A body that would soon turn out of its room gets one for any angle.
    const bool spinsFreely = figure.isDisc() || rimSpeed * state.tick() > room.stride;
    const double stay =
        std::min(tuning::longestStay, room.stride / (speed + (spinsFreely ? 0 : rimSpeed) +
                                                     std::sqrt(length(path.acceleration) * room.stride)));
    const double slack = room.stride * tuning::roomSlack;
    room.centre = grown(sweptBox(path.flight(), 0, stay), slack);
    const double radians = slack / figure.reach + std::abs(path.omega()) * stay;
    room.maxTurn = spinsFreely || radians > tuning::roomTurn ? infinity : radians / radiansPerDegree;
    // The solver wants a pair somewhat before it touches.
    const double lookout =
        state.scalesOf(index).margin() +
        (body.tolerance > 0 ? std::min(tuning::crowdedLead * state.tick() * speed, figure.reach) : 0);
    const Vec2 facing = path.turn();
    for (const Hull& hull : figure.hulls) {
        Box own = boxAround(Vec2{}, hull.reach);
        if (room.maxTurn < infinity) {
            Box turned = emptyBox;
            for (const Vec2 corner : hull.corners)
                turned = merged(turned, boxAround(rotated(corner, facing), hull.reach * radians));
            own = {{std::max(own.min.x, turned.min.x), std::max(own.min.y, turned.min.y)},
                   {std::min(own.max.x, turned.max.x), std::min(own.max.y, turned.max.y)}};
        }
        room.hullBoxes.push_back(
            grown({room.centre.min + own.min, room.centre.max + own.max}, hull.radius + lookout));
        room.box = merged(room.box, room.hullBoxes.back());
    }
    return room;
}

/// Drops pairs that `body` no longer lists, and wakes the neighbours that they supported.
void dropPairs(State& state, std::span<const Index> pairs, Index body) {
    std::vector<Index> others;
    std::vector<Index> supported;
    for (const Index index : pairs) {
        const Pair pair = std::exchange(state.pairs[index], {});
        state.freePairs.push_back(index);
        if (!pair.wall)
            others.push_back(pair.otherThan(body));
        if (!pair.wall && pair.allowedSpeed > 0)
            supported.push_back(pair.otherThan(body));
    }
    for (const Index other : withoutRepeats(std::move(others)))
        std::erase_if(state.bodies[other].pairs, [&](Index pair) { return state.pairs[pair].a == noBody; });
    for (const Index other : withoutRepeats(std::move(supported)))
        wake(state, other);
}

/// Brings a body's list of pairs in line with those that it is offered. A pair that it had keeps its load.
class PairList {
public:
    PairList(State& state, Index body) : state_(state), body_(body) {
        for (const Index pair : std::exchange(state.bodies[body].pairs, {}))
            old_.emplace_back(keyOf(state.pairs[pair], body), pair);
        std::ranges::sort(old_);
    }

    void offer(Pair pair) {
        const PairKey key = keyOf(pair, body_);
        const auto known = std::ranges::lower_bound(old_, key, {}, &std::pair<PairKey, Index>::first);
        if (known != old_.end() && known->first == key) {
            assert(known->second != noBody);
            if (Pair& old = state_.pairs[known->second]; old.wall) {
                old.clearance = -infinity;
                old.wall = std::move(pair.wall);
            }
            state_.bodies[body_].pairs.push_back(std::exchange(known->second, noBody));
        } else {
            add(std::move(pair));
        }
    }

    void dropTheRest() {
        std::vector<Index> rest;
        for (const auto& [key, pair] : old_)
            if (pair != noBody)
                rest.push_back(pair);
        std::ranges::sort(rest); // The keys' order depends on that of the scene's shapes, and a run must not.
        dropPairs(state_, rest, body_);
    }

private:
    void add(Pair pair) {
        const Stage& stage = *state_.stage;
        const Material other = !pair.wall         ? state_.spec(pair.b).material
                               : pair.wall->solid ? pair.wall->solid->material
                                                  : materialOfSides(stage.settings);
        pair.restitution = stage.restitutionOf(body_, other);
        pair.friction = stage.frictionOf(body_, other);
        pair.isInside = pair.isWithSensor() && startsInside(state_, pair);
        if (state_.freePairs.empty()) {
            state_.freePairs.push_back(static_cast<Index>(state_.pairs.size()));
            state_.pairs.emplace_back();
        }
        const Index index = state_.freePairs.back();
        state_.freePairs.pop_back();
        state_.bodies[body_].pairs.push_back(index);
        if (!pair.wall)
            state_.bodies[pair.b].pairs.push_back(index);
        state_.pairs[index] = std::move(pair);
    }

    State& state_;
    Index body_;
    std::vector<std::pair<PairKey, Index>> old_;
};

/// Visits the convex pieces of a store's solids whose boxes overlap `area`, as walls on `path`.
void forEachWallOf(const State& state, Index body, const Obstacles& store, const Box& area, const Path& path,
                   bool areSensors, const std::function<void(Wall)>& visit) {
    store.forEachSolidIn(area, [&](const Solid& solid) {
        if (!state.stage->rules.meet(state.spec(body).layer, solid.layer) ||
            (!areSensors && isPinnedTo(state, body, solid.shape)))
            return;
        const auto visitPiece = [&](const Piece& piece, Index number) {
            visit({hullOf(piece), path, store.share(solid), number, areSensors});
        };
        if (solid.parts) {
            solid.parts->pieceBoxes.forEachNear(
                area, 0, [&](Index piece) { visitPiece(solid.parts->pieces[piece], piece); });
        } else {
            Skeleton skeleton = skeletonOf(solid.geometry);
            visitPiece(makePiece(std::move(skeleton.points), skeleton.radius), 0);
        }
    });
}

bool isLonerByNature(const State& state, Index body) {
    return state.spec(body).isSensor || (!state.spec(body).figure && !state.stage->settings.ballCollisions);
}

} // namespace

bool canMeet(const State& state, Index a, Index b) {
    return a != b && state.stage->bodiesMeet(a, b) && !state.bodies[a].isGhost && !state.bodies[b].isGhost &&
           !(isLonerByNature(state, a) && isLonerByNature(state, b)) && !arePinned(state, a, b);
}

double forEachWallIn(const State& state, Index body, const Box& area,
                     const std::function<void(Wall)>& visit) {
    const Stage& stage = *state.stage;
    for (const Side side : allSides)
        if (stage.settings.edges[side] == EdgeMode::Bounce && distanceInside(stage.world, side, area) <= 0) {
            visit({.hull = halfPlane(pointOn(stage.world, side), inward(side)),
                   .piece = static_cast<Index>(side)});
        }
    forEachWallOf(state, body, state.scenery.obstacles(), area, {}, false, visit);
    forEachWallOf(state, body, state.scenery.sensors(), area, {}, true, visit);
    double until = infinity;
    state.scenery.forEachMoverIn(area, [&](const Mover& mover) {
        const Leg& leg = mover.course.leg();
        const double radius = length(sizeOf(area)) / 2;
        const double end =
            std::min({state.now + std::max(radius / mover.topSpeed(), state.tick()), leg.end, 1.0});
        until = std::min(until, end);
        const Vec2 centre = mover.transformAt(state.now).toOwn(centreOf(area));
        const Path path{leg.start, mover.pivot + leg.offset, leg.velocity, {}, leg.angle, leg.spin};
        forEachWallOf(state, body, mover.obstacles,
                      boxAround(centre, radius + mover.topSpeed() * (end - state.now)), path, mover.isSensor,
                      visit);
    });
    return until;
}

void findNeighbours(State& state, Index index) {
    Body& body = state.bodies[index];
    if (!isEmpty(body.room.box))
        (body.isLoner ? state.loners : state.rooms).remove(index);
    body.room = roomFor(state, index);
    body.isGhost = body.isGhost && isOnManyOthers(state, index);
    body.isLoner = body.isGhost || isLonerByNature(state, index);
    Room& room = body.room;

    PairList pairs(state, index);
    const auto forEachHullIn = [&](const Box& area, const auto& visit) {
        for (Index hull = 0; hull < room.hullBoxes.size(); ++hull)
            if (overlaps(room.hullBoxes[hull], area))
                visit(hull);
        state.work += 1 + room.hullBoxes.size() / 8;
    };
    if (!body.isGhost)
        state.forEachBodyIn(room.box, !body.isLoner, [&](Index other) {
            const std::vector<Box>& theirs = state.bodies[other].room.hullBoxes;
            if (canMeet(state, index, other))
                for (Index hull = 0; hull < theirs.size(); ++hull)
                    if (overlaps(theirs[hull], room.box))
                        forEachHullIn(theirs[hull], [&](Index own) {
                            pairs.offer({index, other, own, hull});
                        });
            return true;
        });
    for (Index hull = 0; hull < room.hullBoxes.size(); ++hull)
        room.until =
            std::min(room.until, forEachWallIn(state, index, room.hullBoxes[hull], [&](Wall wall) {
                         pairs.offer({index, noBody, hull, 0, std::make_shared<const Wall>(std::move(wall))});
                     }));
    pairs.dropTheRest();
    if (body.isGhost)
        room.until = std::min(room.until, state.now + tuning::collapseTicks * state.tick());
    (body.isLoner ? state.loners : state.rooms).insert(index, room.box);
    state.work += 30 + 4 * body.pairs.size();
    reportSensors(state, index);
}

void leaveRoom(State& state, Index index) {
    Body& body = state.bodies[index];
    if (!isEmpty(body.room.box))
        (body.isLoner ? state.loners : state.rooms).remove(index);
    body.room = {.stride = body.room.stride};
    body.roomEnd = infinity;
    body.passage = {};
    dropPairs(state, std::exchange(body.pairs, {}), index);
}

} // namespace carom::bodies
