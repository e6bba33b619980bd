// Carries out the hits of one instant: finds all that touches, runs the waves, logs them, and counts them
// toward lasting contact.

#include "simulation/bodies/steps.h"
#include "simulation/bodies/waves.h"
#include "simulation/events.h"

#include <utility>

namespace carom::bodies {
namespace {

/// A pair's contact, with only the points that touch. A pressed point counts up to the slop, as do those in a
/// pile, since the solver leaves them that far apart.
std::optional<Contact> touchingContact(State& state, Index pair) {
    const double slop = state.scalesOf(state.pairs[pair]).slop();
    std::optional<Contact> contact = contactOf(state, pair, slop);
    if (!contact)
        return std::nullopt;
    const Allowance& allowance = contact->allowance;
    const double slow = state.slowSpeed();
    contact->keepPoints([&](const ContactPoint& point) {
        const bool isSupport = (point.force > 0 || allowance.slow >= slow) && point.rate >= -allowance.slow;
        return point.gap <= allowance.touching() + (isSupport ? slop : 0);
    });
    return contact->count > 0 ? contact : std::nullopt;
}

/// Adds an event of a pair to one body's heat. `approach` is zero for an event that was no hit.
void addHeat(State& state, Index body, const Pair& pair, double approach) {
    Heat& heat = state.bodies[body].heat;
    const Scales scales = state.scalesOf(pair);
    const double travel = approach > 0 ? approach * (state.now - heat.lastHit) : 0;
    if (state.now - heat.since > state.tick() || travel > scales.radius) {
        heat.since = state.now;
        heat.amount = 0;
    }
    const double noTravel = pair.wall && heat.lastWasWall ? scales.slop() : tuning::noRoom * scales.radius;
    heat.amount += approach == 0 || pair.restitution < 1 ? tuning::dampedHeat
                   : pair.isWithMover()                  ? tuning::moverHeat
                   : approach < state.slowSpeed()        ? tuning::slowHeat
                   : travel < noTravel                   ? 1
                                                         : 0;
    heat.lastHit = state.now;
    heat.lastWasWall = pair.wall != nullptr;
    const double until = state.now + tuning::collapseTicks * state.tick();
    if (heat.amount >= tuning::heatToRattle)
        heat.rattlesUntil = until;
    if (heat.amount >= tuning::heatToCrowd)
        heat.crowdedUntil = until;
    if (heat.amount >= tuning::heatToJam)
        heat.jammedUntil = state.now + state.tick();
}

Event eventOf(const State& state, const Contact& contact, const WaveHit& hit) {
    const Pair& pair = state.pairs[contact.pair];
    const Motion own = state.motionOf(pair.a, state.now);
    Event event{.time = state.epoch + state.now,
                .kind = !pair.wall         ? EventKind::Ball
                        : pair.wall->solid ? EventKind::Shape
                                           : EventKind::Edge,
                .ball = pair.a,
                .position = own.position,
                .normal = contact.normal + Vec2{},
                .impact = hit.impact,
                .point = hit.point,
                .angle = own.angle};
    if (event.kind == EventKind::Ball) {
        const Motion other = state.motionOf(pair.b, state.now);
        event.other = pair.b;
        event.otherPosition = other.position;
        event.otherAngle = other.angle;
    } else if (event.kind == EventKind::Shape) {
        event.other = pair.wall->solid->shape;
    } else {
        event.side = static_cast<Side>(pair.wall->piece);
    }
    return event;
}

/// Adds `part` to `whole` if both are parts of one hit: the same wave, shapes and normal, on other hulls.
bool join(Event& whole, Event part) {
    if (part.kind == EventKind::Ball && part.ball == whole.other)
        part = seenFromOther(part);
    Impact& sum = whole.impact;
    if (part.kind != whole.kind || part.ball != whole.ball || part.other != whole.other ||
        part.side != whole.side || part.impact.before != sum.before ||
        part.impact.spinBefore != sum.spinBefore || length(part.normal - whole.normal) > angleNoise)
        return false;
    sum.impulse += part.impact.impulse;
    sum.frictionImpulse += part.impact.frictionImpulse;
    const double share = part.impact.impulse / sum.impulse;
    whole.point += (part.point - whole.point) * share;
    if (whole.kind != EventKind::Ball)
        sum.otherAfter = sum.otherBefore += (part.impact.otherBefore - sum.otherBefore) * share;
    return true;
}

/// Logs the hits, and counts them against bricks. If the waves did not end, each contact is logged only once.
void logHits(State& state, const Island& island, const Waves& waves) {
    std::vector<std::pair<Event, const Wall*>> events;
    std::vector<bool> isLogged(waves.ended ? 0 : island.contacts.size());
    for (const WaveHit& hit : waves.hits) {
        if (!waves.ended && isLogged[hit.contact])
            continue;
        if (!waves.ended)
            isLogged[hit.contact] = true;
        const Contact& contact = island.contacts[hit.contact];
        const Event event = eventOf(state, contact, hit);
        const auto recent = events.end() - std::min<std::ptrdiff_t>(std::ssize(events), tuning::hitsToJoin);
        if (std::none_of(recent, events.end(), [&](auto& earlier) { return join(earlier.first, event); }))
            events.emplace_back(event, state.pairs[contact.pair].wall.get());
    }
    for (const auto& [event, wall] : events) {
        state.journal.log(event);
        if (event.kind == EventKind::Shape && state.scenery.countHit(*wall->solid)) {
            state.journal.broke(event.time, event.ball, event.position, *wall->solid);
            state.broken.push_back(event.other);
        }
    }
}

} // namespace

void resolveImpact(State& state, Index body, const Pair* cause) {
    // Nothing bounces in a crowd, so there is no wave to look for.
    const bool isCrowded = cause && allowanceOf(state, *cause).slow == infinity;
    const Island island =
        isCrowded ? Island{} : gather(state, body, [&](Index pair) { return touchingContact(state, pair); });
    Problem problem = problemOf(state, island);
    const Waves waves = runWaves(state, island, problem);
    logHits(state, island, waves);

    const std::uint64_t visit = ++state.visit;
    std::vector<Index> changed{body};
    const auto warm = [&](const Pair& pair, double approach) {
        for (const Index one : {pair.a, pair.b})
            if (one != noBody && std::exchange(state.bodies[one].visit, visit) != visit) {
                addHeat(state, one, pair, approach);
                changed.push_back(one);
            }
    };
    for (const WaveHit& hit : waves.hits)
        warm(state.pairs[island.contacts[hit.contact].pair], hit.approach);
    if (cause)
        warm(*cause, 0);
    for (std::size_t slot = 1; slot < problem.twists.size(); ++slot) {
        const Index member = island.members[slot - 1];
        const Twist& twist = problem.twists[slot];
        const Path before = state.bodies[member].path.at(state.now);
        if (!waves.ended)
            state.bodies[member].heat.crowdedUntil = state.now + tuning::collapseTicks * state.tick();
        if (twist.linear == before.velocity && twist.angular == before.omega())
            continue;
        Path& path = state.restart(member);
        path.velocity = twist.linear;
        if (twist.angular != before.omega())
            path.spin = twist.angular / radiansPerDegree;
        changed.push_back(member);
    }
    for (const Index member : changed)
        for (const Index pair : state.bodies[member].pairs)
            state.pairs[pair].load.isStuck = false;
    for (const Index member : changed)
        if (!state.bodies[member].isGone && state.bodies[member].stepped < visit)
            stepIsland(state, member, StepReason::Event);
}

} // namespace carom::bodies
