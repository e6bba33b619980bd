// Carries out the hits of one instant: finds all that touches, runs the waves, logs them, and counts them
// toward lasting contact.

#include "simulation/bodies/steps.h"
#include "simulation/bodies/waves.h"
#include "simulation/events.h"
#include "simulation/joints/joints.h"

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

/// The two sides of an event: those of a pair, or of a string.
struct Parties {
    Index a = noBody;
    Index b = noBody;
    Scales scales;
    double restitution = 0;
    bool isWithMover = false;
    bool isOnBend = false;
};

Parties partiesOf(const State& state, const Pair& pair) {
    return {pair.a, pair.b, state.scalesOf(pair), pair.restitution, pair.isWithMover()};
}

/// The pair of a hit, or null if it is a string's.
const Pair* pairOf(const State& state, const Island& island, const WaveHit& hit) {
    return hit.source < island.contacts.size() ? &state.pairs[island.contacts[hit.source].pair] : nullptr;
}

Index jointOf(const Island& island, const WaveHit& hit) {
    return island.joints[hit.source - island.contacts.size()];
}

Parties partiesOf(const State& state, const Island& island, const WaveHit& hit) {
    if (const Pair* pair = pairOf(state, island, hit))
        return partiesOf(state, *pair);
    const Link& link = state.links.at(jointOf(island, hit));
    return {link.a, link.b, state.scalesOf(link.a), link.restitution, !link.wall.isStill()};
}

/// Adds an event to one body's heat. `approach` is zero for an event that was no hit.
void addHeat(State& state, Index body, const Parties& parties, double approach) {
    Heat& heat = state.bodies[body].heat;
    const Scales& scales = parties.scales;
    const bool isWall = parties.b == noBody;
    const double travel = approach > 0 ? approach * (state.now - heat.lastHit) : 0;
    if (state.now - heat.since > state.tick() || travel > scales.radius) {
        heat.since = state.now;
        heat.amount = 0;
    }
    const double noTravel = isWall && heat.lastWasWall ? scales.slop() : tuning::noRoom * scales.radius;
    heat.amount += parties.isOnBend                           ? 1
                   : approach == 0 || parties.restitution < 1 ? tuning::dampedHeat
                   : parties.isWithMover                      ? tuning::moverHeat
                   : approach < state.slowSpeed()             ? tuning::slowHeat
                   : travel < noTravel                        ? 1
                                                              : 0;
    heat.lastHit = state.now;
    heat.lastWasWall = isWall;
    const double until = state.now + tuning::collapseTicks * state.tick();
    if (heat.amount >= tuning::heatToRattle)
        heat.rattlesUntil = until;
    if (heat.amount >= tuning::heatToCrowd)
        heat.crowdedUntil = until;
    if (heat.amount >= tuning::heatToJam)
        heat.jammedUntil = state.now + state.tick();
}

Event eventOf(const State& state, const Island& island, const WaveHit& hit) {
    const Pair* pair = pairOf(state, island, hit);
    const Parties parties = partiesOf(state, island, hit);
    const Motion own = state.motionOf(parties.a, state.now);
    Event event{.time = state.epoch + state.now,
                .kind = !pair               ? EventKind::Taut
                        : !pair->wall       ? EventKind::Ball
                        : pair->wall->solid ? EventKind::Shape
                                            : EventKind::Edge,
                .ball = parties.a,
                .position = own.position,
                .normal = hit.normal + Vec2{},
                .impact = hit.impact,
                .point = hit.point,
                .angle = own.angle};
    if (parties.b != noBody) {
        const Motion other = state.motionOf(parties.b, state.now);
        event.other = parties.b;
        event.otherPosition = other.position;
        event.otherAngle = other.angle;
    } else if (event.kind == EventKind::Shape) {
        event.other = pair->wall->solid->shape;
    } else if (event.kind == EventKind::Edge) {
        event.side = static_cast<Side>(pair->wall->piece);
    } else {
        event.other = event.ball;
    }
    if (!pair)
        event.joint = jointOf(island, hit);
    return event;
}

/// The weld of a hit that sticks.
JointSpec weldOf(const State& state, const Event& hit) {
    const std::optional<Index> other = hit.kind == EventKind::Ball
                                           ? std::optional(state.spec(hit.other).shape)
                                       : hit.kind == EventKind::Shape ? std::optional(hit.other)
                                                                      : std::nullopt;
    return {*hit.joint,
            {.type = Joint::Type::Weld, .from = hit.point, .to = hit.point},
            {state.spec(hit.ball).shape, other},
            true};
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
/// Returns the welds that the hits call for.
std::vector<JointSpec> logHits(State& state, const Island& island, const Waves& waves) {
    std::vector<std::pair<Event, const Wall*>> events;
    std::vector<JointSpec> welds;
    std::vector<bool> isLogged(waves.ended ? 0 : island.contacts.size() + island.joints.size());
    for (const WaveHit& hit : waves.hits) {
        if (!waves.ended && isLogged[hit.source] && !hit.sticks)
            continue;
        if (!waves.ended)
            isLogged[hit.source] = true;
        Event event = eventOf(state, island, hit);
        if (hit.sticks) {
            event.joint = state.nextJoint++;
            welds.push_back(weldOf(state, event));
        }
        const Pair* pair = pairOf(state, island, hit);
        const auto recent = events.end() - std::min<std::ptrdiff_t>(std::ssize(events), tuning::hitsToJoin);
        if (event.joint ||
            std::none_of(recent, events.end(), [&](auto& earlier) { return join(earlier.first, event); }))
            events.emplace_back(event, pair ? pair->wall.get() : nullptr);
    }
    for (const auto& [event, wall] : events) {
        state.journal.log(event);
        if (event.kind == EventKind::Shape && state.scenery.countHit(*wall->solid)) {
            state.journal.broke(event.time, event.ball, event.position, *wall->solid);
            state.broken.push_back(event.other);
        }
    }
    return welds;
}

} // namespace

void resolveImpact(State& state, Index body, const Pair* cause) {
    // Nothing bounces in a crowd, so there is no wave to look for.
    const bool isCrowded = cause && allowanceOf(state, *cause).slow == infinity;
    const Island island =
        isCrowded ? Island{} : gather(state, body, [&](Index pair) { return touchingContact(state, pair); });
    Problem problem = problemOf(state, island);
    const Waves waves = runWaves(state, island, problem);
    const std::vector<JointSpec> welds = logHits(state, island, waves);

    const std::uint64_t visit = ++state.visit;
    std::vector<Index> changed{body};
    const auto warm = [&](const Parties& parties, double approach) {
        for (const Index one : {parties.a, parties.b})
            if (one != noBody && std::exchange(state.bodies[one].visit, visit) != visit) {
                addHeat(state, one, parties, approach);
                changed.push_back(one);
            }
    };
    for (const WaveHit& hit : waves.hits) {
        warm(partiesOf(state, island, hit), hit.approach);
        if (const Pair* pair = pairOf(state, island, hit); pair && island.contacts[hit.source].tread)
            state.bodies[pair->a].ride.note(*island.contacts[hit.source].tread);
    }
    if (cause) {
        Parties parties = partiesOf(state, *cause);
        parties.isOnBend = std::ranges::any_of(island.contacts, &Contact::isOnBend);
        warm(parties, 0);
    }
    for (std::size_t slot = 1; slot < problem.twists.size(); ++slot) {
        const Index member = island.members[slot - 1];
        const Twist& twist = problem.twists[slot];
        const Path before = state.bodies[member].path.at(state.now);
        if (!waves.ended)
            state.bodies[member].heat.crowdedUntil = state.now + tuning::collapseTicks * state.tick();
        if (twist.linear == before.velocity && twist.angular == before.omega())
            continue;
        state.restart(member).setTwist(twist.linear, twist.angular);
        changed.push_back(member);
    }
    for (const Index member : changed)
        for (const Index pair : state.bodies[member].pairs)
            state.pairs[pair].load.isStuck = false;
    for (const JointSpec& weld : welds)
        attach(state, weld);
    for (const Index member : changed)
        if (!state.bodies[member].isGone && state.bodies[member].stepped < visit)
            stepIsland(state, member, StepReason::Event);
}

} // namespace carom::bodies
