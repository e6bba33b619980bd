#include "simulation/balls/contact/island.h"

#include "simulation/balls/steps.h"

namespace carom::balls {
namespace {

bool passesByItself(const State& state, const Touch& touch) {
    const LiveBall& a = state.balls[touch.ball];
    const LiveBall& b = state.balls[touch.partner.index];
    const Vec2 relative = state.flightAt(a, state.now).velocity - state.flightAt(b, state.now).velocity;
    return length(relative) >
           tuning::easingPerTick * std::min(a.radius, b.radius) * state.scales().ticksPerSecond;
}

} // namespace

bool belongs(const State& state, const Touch& touch, bool collapsing) {
    const Scales& scales = state.scales();
    if (touch.gap < (isSqueeze(state, touch) ? scales.margin() : -scales.slop()))
        return true;
    // This limit is twice the one below which a hit makes no event. With equal limits, rounding could hide a
    // contact from both the events and the solver, and the ball would sink.
    const bool slow = touch.approach <= 2 * slowLimit(state, touch) + touch.noise;
    const auto either = [&](auto test) {
        return test(touch.ball) || (!touch.isFixed() && test(touch.partner.index));
    };
    if (restitutionOf(state, touch) < 1) {
        if (collapsing || either([&](Index ball) { return isCollapsing(state, ball); }))
            return touch.gap <
                   scales.margin() + std::clamp(tuning::collapseLead * touch.approach * timeToTick(state),
                                                0.0, scales.radius);
        return slow && touch.gap < scales.margin();
    }
    if (touch.gap < scales.slop())
        return slow || collapsing;
    return slow && touch.gap < scales.margin() &&
           !either([&](Index ball) { return !state.balls[ball].packed; });
}

bool gatherIsland(State& state, Index seed, SolveReason reason, std::size_t maxBalls, Group& island) {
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
            return theirs == 0 ? reason != SolveReason::Tick || state.rests[other].solvedAt != state.ticksDone
                               : theirs > slot;
        };
        const double reach = linkReach(state, collapsing || isCollapsing(state, ball));
        int crowdLinks = 0;
        bool overlapped = false;
        forEachTouch(
            state, ball, reach, [&](Index other) { return crowded || isNew(other); },
            [&](Touch touch) {
                if (isPassingThrough(state, touch)) {
                    overlapped = true;
                    if (crowdLinks >= tuning::maxCrowdContacts || !isNew(touch.partner.index) ||
                        passesByItself(state, touch))
                        return;
                    ++crowdLinks;
                }
                if ((!touch.isFixed() && !isNew(touch.partner.index)) || !belongs(state, touch, collapsing))
                    return;
                if (!touch.isFixed() && state.balls[touch.partner.index].asleep) {
                    wakeIsland(state, touch.partner.index);
                    touch = touchAt(state, ball, touch.partner, state.now);
                }
                island.link(touch);
            });
        state.balls[ball].crowded = crowded && overlapped;
    }
    return true;
}

} // namespace carom::balls
