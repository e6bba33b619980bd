// The rows of a pile's step of H seconds. A body takes its end velocity at once, so a point with the gap g
// asks for an end speed of at least -max(g, 0) / H. The solver thus also stops all that would land within the
// step. A landing gets its bounce in the next step, as in forces.cpp.

#include "simulation/bodies/pile_rows.h"

#include "machine/prefetch.h"
#include "simulation/bodies/contact.h"

namespace carom::bodies {
namespace {

/// The other side of a contact. Its twist is such that gravity is the same for both sides.
struct OtherSide {
    Vec2 position;
    Twist twist;
};

OtherSide sideOfWall(State& state, const Pair& pair, Vec2 point, double seconds) {
    const Path wall = pair.wall->path.at(state.now);
    if (pair.isWithMover()) {
        IslandSummary& summary = state.pile.summary;
        summary.topSpeed = std::max(summary.topSpeed, length(wall.velocityAt(point)));
    }
    // The surface of a turning wall goes along the chord of its arc.
    const Vec2 swerve = (point - wall.position) * (square(wall.omega()) * seconds / 2);
    return {wall.position, {wall.velocity - swerve - state.stage->settings.gravity * seconds, wall.omega()}};
}

/// How fast a point's approach grows at constant twists, in px/s², or zero if it shrinks. With n the normal
/// of a face that turns at ω, D from that body's centre to the corner, and r the corner's arm on a body that
/// turns at Ω, the gap's acceleration is 2 ω n × D′ - ω² n·D - Ω² n·r.
double bendingOf(const PlacedBody& a, const PlacedBody& b, Vec2 normal, const ManifoldPoint& point) {
    const PlacedBody& own = point.isCornerOfA ? a : b;
    const PlacedBody& faced = point.isCornerOfA ? b : a;
    const Vec2 n = point.isCornerOfA ? normal : -normal;
    const double omega = faced.isDisc ? 0 : faced.twist.angular;
    const Vec2 arm = point.corner - own.position;
    const Vec2 velocity = own.twist.linear - perpendicular(arm) * own.twist.angular - faced.twist.linear;
    return std::max(omega * (omega * dot(n, point.corner - faced.position) - 2 * cross(n, velocity)) +
                        square(own.twist.angular) * dot(n, arm),
                    0.0);
}

/// Adds the row that gives a contact the bounce of its landing, unless it is still landing.
bool addRebound(State& state, const Pair& pair, const PileContact& contact, const Touch& touch) {
    const Load& load = pair.load;
    const std::size_t point = touch.count > 1 && load.forces[1] > load.forces[0] ? 1 : 0;
    const double rate = touch.rates[point];
    if (rate < -state.slowSpeed())
        return false;
    const PileContact::Row& row = contact.points[point];
    state.pile.solver.add(
        {.a = contact.a,
         .b = contact.b,
         .normal = contact.normal,
         .points = {{{row.armA, row.armB, pair.restitution * load.landing.speed - rate - touch.fall}}},
         .overlaps = {-infinity},
         .most = load.landing.reboundLimit(state.epoch + state.now, pair.restitution, rate)});
    return true;
}

/// The speed at which a point of a solved contact opens.
double endRateOf(const Pile& pile, const Touch& touch, const Load& load, std::size_t point) {
    const auto changeAt = [&](Index slot) {
        const Twist change = pile.solver.changeOf(slot);
        const Vec2 arm = load.arms[point] + (pile.placed[touch.a].position - pile.placed[slot].position);
        return dot(change.linear, load.normal) + cross(arm, load.normal) * change.angular;
    };
    return touch.rates[point] + touch.fall + changeAt(touch.a) - changeAt(touch.b);
}

/// The kinetic energy that a solve has taken from a pile. `fall` is the velocity that gravity adds in the
/// step.
double energyLostBy(const State& state, Vec2 fall) {
    double lost = 0;
    for (const Index slot : state.pile.members) {
        const PlacedBody& placed = state.pile.placed[slot];
        const Mobility& mobility = state.bodies[placed.body].mobility;
        const Twist change = state.pile.solver.changeOf(slot);
        lost -= dot(change.linear, placed.twist.linear + fall + change.linear / 2) / mobility.inverseMass;
        if (change.angular != 0)
            lost -= change.angular * (placed.twist.angular + change.angular / 2) / mobility.inverseInertia;
    }
    return lost;
}

} // namespace

void addPileRows(State& state, const PileManifold& manifold, double seconds) {
    Pile& pile = state.pile;
    Pair& pair = state.pairs[manifold.pair];
    const PlacedBody& a = pile.placed[manifold.a];
    const std::span points = manifold.points;
    const Vec2 normal = manifold.normal;
    const std::array arms{points.front().corner - a.position + normal * points.front().offset,
                          points.back().corner - a.position + normal * points.back().offset};
    Load& load = pair.load;
    load.forces = load.forcesAt(normal, arms);
    load.normal = normal;
    load.arms = arms;

    const OtherSide b = pair.wall
                            ? sideOfWall(state, pair, a.position + arms[0], seconds)
                            : OtherSide{pile.placed[manifold.b].position, pile.placed[manifold.b].twist};
    const Vec2 offset = a.position - b.position;
    const Vec2 velocity = a.twist.linear - b.twist.linear;
    const auto rowAlong = [&](Vec2 axis, Vec2 arm, double force) {
        const double armA = cross(arm, axis);
        const double armB = armA + cross(offset, axis);
        return PileContact::Row{armA, armB,
                                armB * b.twist.angular - armA * a.twist.angular - dot(axis, velocity),
                                force * seconds};
    };
    const double radius = std::min(a.depth, pair.wall ? infinity : pile.placed[manifold.b].depth);
    const double gap = std::min(points.front().gap, points.back().gap);
    for (const Index slot : {manifold.a, manifold.b}) {
        pile.placed[slot].isNear |= gap <= tuning::margin * radius;
        pile.placed[slot].sunk = std::max(pile.placed[slot].sunk, -gap);
    }
    const double warm = load.isPressed() ? 1 : 0;
    Touch touch{manifold.pair, manifold.a, manifold.b, static_cast<std::uint8_t>(points.size())};
    touch.fall = pair.wall ? dot(state.stage->settings.gravity, normal) * seconds : 0;
    const auto pointRow = [&](std::size_t index, const ManifoldPoint& point) {
        PileContact::Row row = rowAlong(normal, arms[index], load.forces[index]);
        touch.rates[index] = -row.target - touch.fall;
        row.target -= std::max(point.gap, 0.0) / seconds;
        if (!pair.wall)
            row.target += bendingOf(a, pile.placed[manifold.b], normal, point) * seconds / 2;
        return row;
    };
    const double rollingArm = state.stage->settings.rollingResistance > 0 ? rollingRadiusOf(state, pair) : 0;
    const PileContact contact{
        .a = manifold.a,
        .b = manifold.b,
        .normal = normal,
        .count = points.size(),
        .points = {pointRow(0, points.front()), pointRow(1, points.back())},
        .overlaps = {overlapToCorrect(points.front().gap, radius, radius),
                     overlapToCorrect(points.back().gap, radius, radius)},
        .friction = pair.friction,
        .sliding = rowAlong(perpendicular(normal), arms[points.back().gap < points.front().gap ? 1 : 0],
                            load.friction * warm),
        .rolling = {rollingArm, rollingArm, rollingArm * (b.twist.angular - a.twist.angular),
                    load.rolling * warm * seconds}};
    touch.place = pile.solver.add(contact);
    if (pair.restitution > 0 && load.landing.energy > 0) [[unlikely]]
        touch.rebounds = addRebound(state, pair, contact, touch);
    pile.touches.push_back(touch);
    pile.summary.add(pair, normal, pile.down);
}

PileLandings notePileLoads(State& state, double seconds) {
    Pile& pile = state.pile;
    const double slow = state.slowSpeed();
    const double perSecond = 1 / seconds;
    std::vector<std::pair<Landing*, Landing>> landings;
    double absorbed = 0;
    bool hasLanded = false;
    for (std::size_t index = 0; index < pile.touches.size(); ++index) {
        prefetchAll(
            state.pairs[pile.touches[std::min(index + tuning::pilePrefetch, pile.touches.size() - 1)].pair],
            64);
        const Touch& touch = pile.touches[index];
        Pair& pair = state.pairs[touch.pair];
        Load& load = pair.load;
        const PileImpulses impulses = pile.solver.impulsesOf(touch.place);
        load.forces = {impulses.points[0] * perSecond, impulses.points[1] * perSecond};
        load.friction = impulses.sliding * perSecond;
        load.rolling = impulses.rolling * perSecond;
        load.isStuck = false;
        const bool isPressed = impulses.points[0] + impulses.points[1] > 0;
        const double approach = -std::min(touch.rates[0], touch.rates[1]);
        pair.allowedSpeed = isPressed ? std::max(tuning::pressedSpeed * slow, 1.5 * approach) : 0;
        pile.placed[touch.a].isPressed |= isPressed;
        pile.placed[touch.b].isPressed |= isPressed;
        if (pair.restitution > 0 && (touch.rebounds || !isPressed))
            load.landing = {};
        if (approach <= slow || !isPressed)
            continue;
        Landing landing;
        for (std::size_t point = 0; point < touch.count; ++point)
            if (const double rate = touch.rates[point]; rate < -slow && impulses.points[point] > 0) {
                const double endRate = endRateOf(pile, touch, load, point);
                hasLanded = hasLanded || endRate > rate + slow;
                landing.speed = std::max(landing.speed, -rate);
                landing.energy -= impulses.points[point] * (rate + endRate) / 2;
            }
        absorbed += landing.energy;
        if (landing.energy > 0 && pair.restitution * std::max(landing.speed, load.landing.speed) > slow)
            landings.emplace_back(&load.landing, landing);
    }
    if (landings.empty())
        return {hasLanded};
    // Other rows can give back some of what the landings absorb. A mover's work would hide how much.
    const double lost =
        pile.summary.isOnMover ? absorbed : energyLostBy(state, state.stage->settings.gravity * seconds);
    const double share = absorbed > 0 ? std::clamp(lost / absorbed, 0.0, 1.0) : 0;
    const double time = state.epoch + state.now;
    for (const auto& [landing, more] : landings)
        *landing = {std::max(landing->speed, more.speed), landing->energyAt(time) + share * more.energy,
                    time};
    return {hasLanded, true};
}

} // namespace carom::bodies
