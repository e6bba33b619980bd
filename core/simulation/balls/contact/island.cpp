#include "simulation/balls/contact/island.h"

#include "simulation/balls/steps.h"

namespace carom::balls {
namespace {

/// Whether two overlapping balls move past each other faster than position correction would part them.
bool passesByItself(const State& state, const ContactPoint& contact) {
    assert(!contact.isFixed());
    const HotBall& a = state.balls[contact.ball];
    const HotBall& b = state.balls[contact.collider.index];
    const Vec2 relative = state.flightAt(a, state.now).velocity - state.flightAt(b, state.now).velocity;
    return length(relative) >
           tuning::correctionPerTick * std::min(a.radius, b.radius) * state.scales().ticksPerSecond;
}

} // namespace

bool belongs(const State& state, const ContactPoint& contact, bool collapsing) {
    const Scales& scales = state.scales();
    if (contact.gap < (isSqueeze(state, contact) ? scales.margin() : -scales.slop()))
        return true;
    if (contact.isFixed() && contact.gap < scales.slop() && isOnBend(state, contact))
        return true;
    // This limit is twice the one below which a hit makes no event. With equal limits, rounding could hide a
    // contact from both the events and the solver, and the ball would sink.
    const bool slow = contact.approach <= 2 * slowLimit(state, contact) + contact.noise;
    const auto either = [&](auto test) {
        return test(contact.ball) || (!contact.isFixed() && test(contact.collider.index));
    };
    if (restitutionOf(state, contact) < 1) {
        if (collapsing || either([&](Index ball) { return isCollapsing(state, ball); }))
            return contact.gap <
                   scales.margin() + std::clamp(tuning::collapseLead * contact.approach * timeToTick(state),
                                                0.0, scales.radius);
        return slow && contact.gap < scales.margin();
    }
    if (contact.gap < scales.slop())
        return slow || collapsing;
    return slow && contact.gap < scales.margin() &&
           !either([&](Index ball) { return !state.balls[ball].packed; });
}

bool ridesMover(const State& state, const Group& island) {
    return state.scenery.hasMovers() && std::ranges::any_of(island.links, [&](const Group::Link& link) {
               return surfaceVelocity(state, link.contact) != Vec2{};
           });
}

double turningErrorOf(const State& state, const Group& island) {
    double omega = 0;
    double radius = 0;
    for (const Group::Link& link : island.links) {
        radius = std::max(radius, smallerRadius(state, link.contact));
        if (link.contact.isWithMover())
            omega = std::max(omega,
                             std::abs(state.scenery.moverOf(link.contact.collider.index).course.leg().spin) *
                                 radiansPerDegree);
    }
    return std::min(square(omega) * radius * timeToTick(state),
                    tuning::collapseTolerance * state.scales().slowSpeed());
}

bool gatherIsland(State& state, Index seed, SolveReason reason, std::size_t maxBalls, Group& island) {
    assert(island.members.empty() && !state.caches.empty());
    assert(!state.balls[seed].asleep);
    const bool collapsing = reason == SolveReason::Collapse;
    island.join(seed);
    for (Index slot = 1; slot <= island.members.size(); ++slot) {
        if (island.members.size() > maxBalls)
            return false;
        const Index ball = island.members[slot - 1];
        const bool crowded = state.balls[ball].crowded;
        // A crowded ball looks at all its neighbours, to learn whether it still overlaps any.
        const auto isNew = [&](Index other) {
            const Index theirs = island.slotOf(other);
            return theirs == 0
                       ? reason != SolveReason::Tick || state.caches[other].solvedAt != state.ticksDone
                       : theirs > slot;
        };
        const double reach = linkReach(state, collapsing || isCollapsing(state, ball));
        int crowdLinks = 0;
        bool overlapped = false;
        forEachContact(
            state, ball, reach, [&](Index other) { return crowded || isNew(other); },
            [&](ContactPoint contact) {
                if (isPassingThrough(state, contact)) {
                    overlapped = true;
                    if (crowdLinks >= tuning::maxCrowdContacts || !isNew(contact.collider.index) ||
                        passesByItself(state, contact))
                        return;
                    ++crowdLinks;
                }
                if ((!contact.isFixed() && !isNew(contact.collider.index)) ||
                    !belongs(state, contact, collapsing))
                    return;
                if (!contact.isFixed() && state.balls[contact.collider.index].asleep) {
                    wakeIsland(state, contact.collider.index);
                    contact = contactAt(state, ball, contact.collider, state.now);
                }
                island.link(contact);
            });
        state.balls[ball].crowded = crowded && overlapped;
    }
    return true;
}

} // namespace carom::balls
