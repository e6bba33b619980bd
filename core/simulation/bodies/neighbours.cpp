// The broad phase. A body has a room, and a pair for each hull that can meet one of its own before either
// leaves its room. So a body in flight costs nothing between its events.

#include "simulation/bodies/steps.h"
#include "simulation/joints/joints.h"

#include <utility>

namespace carom::bodies {
namespace {

/// `kind` is 0 for a body, 1 for a solid and 2 for a side. `part` is the other's hull, piece or Side.
PairKey keyOf(std::uint64_t kind, Index other, Index part, Index ownHull) {
    return {kind << 32U | other, std::uint64_t{part} << 32U | ownHull};
}

PairKey keyOf(const Wall& wall, Index ownHull) {
    return keyOf(wall.solid ? 1 : 2, wall.solid ? wall.solid->shape : 0, wall.piece, ownHull);
}

PairKey keyOf(const Pair& pair, Index body) {
    return pair.wall        ? keyOf(*pair.wall, pair.hullOfA)
           : body == pair.a ? keyOf(0, pair.b, pair.hullOfB, pair.hullOfA)
                            : keyOf(0, pair.a, pair.hullOfA, pair.hullOfB);
}

/// The room that a body on its present path gets. It is stretched along the path.
Room roomFor(State& state, Index index) {
    const Body& body = state.bodies[index];
    const Path path = body.path.at(state.now);
    const double speed = length(path.velocity);
    const double rimSpeed = std::abs(path.omega()) * body.reach;
    const std::size_t pairsPerHull = body.pairs.size() / body.hulls.size();
    const double growth = pairsPerHull < tuning::fewPairs        ? 2
                          : pairsPerHull >= 2 * tuning::fewPairs ? 0.5
                                                                 : 1;
    Room room{.angle = path.angle};
    room.stride =
        std::max({body.reach / std::sqrt(static_cast<double>(body.hulls.size())),
                  speed * state.tick() / tuning::roomsPerTick, 1e3 * noiseAt(boxAround(path.position, 0)),
                  std::min(body.room.stride * growth, speed * tuning::longestStay)});
    // A body that would soon turn out of its room gets one for any angle.
    const bool spinsFreely = body.isDisc || rimSpeed * state.tick() > room.stride;
    const double stay =
        std::min(tuning::longestStay, room.stride / (speed + (spinsFreely ? 0 : rimSpeed) +
                                                     std::sqrt(length(path.acceleration) * room.stride)));
    const double slack = room.stride * tuning::roomSlack;
    room.centre = grown(sweptBox(path.flight(), 0, stay), slack);
    const double radians = slack / body.reach + std::abs(path.omega()) * stay;
    room.maxTurn = spinsFreely || radians > tuning::roomTurn ? infinity : radians / radiansPerDegree;
    // The solver wants a pair somewhat before it touches.
    const double lookout =
        state.scalesOf(index).margin() +
        (body.tolerance > 0 ? std::min(tuning::crowdedLead * state.tick() * speed, body.reach) : 0);
    const Vec2 facing = room.maxTurn < infinity ? path.turn() : Vec2{};
    for (const Hull& hull : body.hulls) {
        Box own = boxAround(Vec2{}, hull.reach);
        if (room.maxTurn < infinity) {
            Box turned = emptyBox;
            for (const Vec2 corner : hull.corners)
                turned = merged(turned, boxAround(rotated(corner, facing), hull.reach * radians));
            own = {{std::max(own.min.x, turned.min.x), std::max(own.min.y, turned.min.y)},
                   {std::min(own.max.x, turned.max.x), std::min(own.max.y, turned.max.y)}};
        }
        const Box box = grown({room.centre.min + own.min, room.centre.max + own.max}, hull.radius + lookout);
        room.box = merged(room.box, box);
        if (body.hulls.size() > 1)
            room.parts.push_back(box);
    }
    return room;
}

/// Drops pairs that `body` no longer lists, and wakes the neighbours that they supported. They must be in
/// rising order.
void dropPairs(State& state, std::span<const Index> pairs, Index body) {
    assert(isRising(pairs));
    Index last = noBody;
    for (const Index index : pairs) {
        const Pair& pair = state.pairs[index];
        if (const Index other = pair.otherThan(body); !pair.wall && std::exchange(last, other) != other)
            std::erase_if(state.bodies[other].pairs, [&](Index own) {
                return own >= pairs.front() && own <= pairs.back() && std::ranges::binary_search(pairs, own);
            });
    }
    for (const Index index : pairs) {
        Pair& pair = state.pairs[index];
        state.freePairs.push_back(index);
        if (!std::exchange(pair.wall, {}) && pair.isTouching && pair.allowedSpeed > 0)
            wake(state, pair.otherThan(body));
    }
}

/// Brings a body's list of pairs in line with those that it is offered. A pair that it had keeps its load.
class PairList {
public:
    PairList(State& state, Index body) : state_(state), body_(body), old_(state.oldPairs) {
        old_.clear();
        for (const Index pair : state.bodies[body].pairs)
            old_.emplace_back(keyOf(state.pairs[pair], body), pair);
        state.bodies[body].pairs.clear();
        if (old_.size() > tuning::pairsToSort)
            std::ranges::sort(old_);
    }

    void offer(Index ownHull, Index other, Index otherHull) {
        if (keep(keyOf(0, other, otherHull, ownHull)))
            return;
        const Index index = add(ownHull, state_.spec(other).material);
        state_.pairs[index].b = other;
        state_.pairs[index].hullOfB = static_cast<HullNumber>(otherHull);
        state_.bodies[other].pairs.push_back(index);
    }

    void offer(Index ownHull, Wall wall) {
        Pair* kept = keep(keyOf(wall, ownHull));
        Pair& pair = kept ? *kept
                          : state_.pairs[add(ownHull, wall.solid ? wall.solid->material
                                                                 : materialOfSides(state_.stage->settings))];
        pair.clearance = -infinity;
        pair.wall = std::make_shared<const Wall>(std::move(wall));
        if (!kept)
            pair.isInside = pair.isWithSensor() && startsInside(state_, pair);
    }

    void dropTheRest() {
        std::vector<Index> rest;
        for (const auto& [key, pair] : old_)
            if (pair != noBody) {
                rest.reserve(old_.size());
                rest.push_back(pair);
            }
        std::ranges::sort(rest);
        dropPairs(state_, rest, body_);
    }

private:
    /// Lists the old pair of this key again, and returns it. Null if there is none.
    Pair* keep(const PairKey& key) {
        constexpr auto keyOfEntry = &std::pair<PairKey, Index>::first;
        const auto known = old_.size() > tuning::pairsToSort
                               ? std::ranges::lower_bound(old_, key, {}, keyOfEntry)
                               : std::ranges::find(old_, key, keyOfEntry);
        if (known == old_.end() || known->first != key)
            return nullptr;
        assert(known->second != noBody);
        return &state_.pairs[state_.bodies[body_].pairs.emplace_back(std::exchange(known->second, noBody))];
    }

    /// Lists a new pair, whose other side is still to be set.
    Index add(Index ownHull, const Material& other) {
        if (state_.freePairs.empty()) {
            state_.freePairs.push_back(static_cast<Index>(state_.pairs.size()));
            // Pairs are most of a run's memory, and doubling would leave up to half of it unused.
            if (state_.pairs.size() == state_.pairs.capacity())
                state_.pairs.reserve(state_.pairs.size() * 9 / 8 + 16);
            state_.pairs.emplace_back();
        }
        const Index index = state_.freePairs.back();
        state_.freePairs.pop_back();
        state_.bodies[body_].pairs.push_back(index);
        state_.pairs[index] = {.a = body_,
                               .hullOfA = static_cast<HullNumber>(ownHull),
                               .restitution = state_.stage->restitutionOf(body_, other),
                               .friction = state_.stage->frictionOf(body_, other)};
        return index;
    }

    State& state_;
    Index body_;
    std::vector<std::pair<PairKey, Index>>& old_;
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

} // namespace

bool isLonerByNature(const State& state, Index body) {
    return state.spec(body).isSensor || (!state.spec(body).figure && !state.stage->settings.ballCollisions);
}

bool canMeet(const State& state, Index a, Index b) {
    const Body& first = state.bodies[a];
    const Body& second = state.bodies[b];
    return a != b && !first.isGhost && !second.isGhost &&
           ((first.meetsAll && second.meetsAll) ||
            (state.stage->bodiesMeet(a, b) && !(isLonerByNature(state, a) && isLonerByNature(state, b)))) &&
           (first.joints.empty() || !arePinned(state, a, b));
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
    body.isLoner = body.isGhost || (!body.meetsAll && isLonerByNature(state, index));
    Room& room = body.room;

    const std::span boxes = room.hullBoxes();
    // The neighbours are listed first, so that their records are all fetched at once.
    std::vector<Index>& near = state.near;
    near.clear();
    if (!body.isGhost)
        state.forEachBodyIn(room.box, !body.isLoner, [&](Index other) {
            state.bodies[other].prefetchAsNeighbour();
            near.push_back(other);
            return true;
        });
    PairList pairs(state, index);
    for (const Index other : near) {
        const std::span theirs = state.bodies[other].room.hullBoxes();
        if (!canMeet(state, index, other))
            continue;
        for (Index hull = 0; hull < theirs.size(); ++hull) {
            if (!overlaps(theirs[hull], room.box))
                continue;
            for (Index own = 0; own < boxes.size(); ++own)
                if (overlaps(boxes[own], theirs[hull]))
                    pairs.offer(own, other, hull);
            state.work += 1 + boxes.size() / 8;
        }
    }
    for (Index hull = 0; hull < boxes.size(); ++hull)
        room.until = std::min(room.until, forEachWallIn(state, index, boxes[hull], [&](Wall wall) {
                                  pairs.offer(hull, std::move(wall));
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
    dropPairs(state, withoutRepeats(std::exchange(body.pairs, {})), index);
}

} // namespace carom::bodies
