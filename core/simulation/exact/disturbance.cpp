#include "simulation/exact/island.h"
#include "simulation/exact/steps.h"

namespace carom::exact {
namespace {

/// Takes the hop out of a ball and of all that rests with it, so that they leave a lift at its true speed.
void endHops(State& state, Index ball, std::vector<Index>& changed) {
    Group island(state);
    gatherIsland(state, ball, SolveReason::FirstRest, state.balls.size(), island);
    for (const Index member : island.members) {
        if (!state.balls[member].supported)
            continue;
        const Motion motion = smoothedMotion(state, member, state.now);
        LiveBall& live = state.restart(member);
        live.position = motion.position;
        live.velocity = motion.velocity;
        live.supported = false;
        state.setSpin(member, motion.spin);
        changed.push_back(member);
    }
}

bool touchesMover(State& state, Index ball) {
    bool found = false;
    forEachFixedTouch(state, ball, state.scales().slop(),
                      [&](const Touch& touch) { found = found || touch.isWithMover(); });
    return found;
}

} // namespace

void disturb(State& state, const Disturbances& disturbances) {
    if (disturbances.empty())
        return;
    state.work += 20 * disturbances.size() + state.balls.size();
    const BoxTree areas(listOf(disturbances, [](const Disturbance& one) { return one.area; }));
    std::vector<Index> changed;
    for (Index ball = 0; ball < state.balls.size(); ++ball) {
        const LiveBall& live = state.balls[ball];
        if (live.gone)
            continue;
        const Flight flight = state.flightAt(live, state.now);
        const double reach = live.radius + state.scales().margin();
        const double known = std::min(state.queue.timeOf(ball), 1.0) - state.now;
        bool isInReach = false;
        std::optional<double> jolt;
        areas.search(grown(sweptBox(flight, 0, known), reach), [&](Index index) {
            isInReach = true;
            if (overlaps(disturbances[index].place, boxAround(flight.position, reach)))
                jolt = std::max(jolt.value_or(0), disturbances[index].jolt);
            return true;
        });
        if (jolt && live.asleep)
            wakeIsland(state, ball);
        if (jolt > state.scales().slowSpeed() && live.supported && touchesMover(state, ball))
            endHops(state, ball, changed);
        if (isInReach)
            changed.push_back(ball);
    }
    for (const Index ball : changed)
        resume(state, ball);
}

} // namespace carom::exact
