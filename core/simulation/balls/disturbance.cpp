#include "simulation/balls/contact/island.h"
#include "simulation/balls/steps.h"

#include <numeric>

namespace carom::balls {
namespace {

/// Puts each resting ball of this ball's island on its smoothed motion, without the hop, so that they leave a
/// lift at the lift's true speed.
void endHops(State& state, Index ball, std::vector<Index>& changed) {
    Group island(state);
    gatherIsland(state, ball, SolveReason::FirstRest, state.balls.size(), island);
    for (const Index member : island.members) {
        if (!state.balls[member].supported)
            continue;
        const Motion motion = smoothedMotion(state, member, state.now);
        HotBall& hot = state.restart(member);
        hot.position = motion.position;
        hot.velocity = motion.velocity;
        hot.supported = false;
        state.setSpin(member, motion.spin);
        changed.push_back(member);
    }
}

bool touchesMover(State& state, Index ball) {
    bool found = false;
    forEachWallContact(state, ball, state.scales().slop(),
                       [&](const ContactPoint& contact) { found = found || contact.isWithMover(); });
    return found;
}

/// The balls whose predicted paths, or whose skins in a pile, may come near a disturbance; in rising order.
/// The grid can find them, since no prediction against the scenery goes beyond the ball's cell.
std::vector<Index> ballsNear(const State& state, const Disturbances& disturbances) {
    const double reach = state.stage->largestRadius + state.scales().radius;
    std::vector<Index> balls;
    if (state.balls.empty())
        return balls;
    for (const Disturbance& one : disturbances)
        if (balls.size() > state.balls.size() || !state.grid.findIn(grown(one.area, reach), balls)) {
            balls.resize(state.balls.size());
            std::iota(balls.begin(), balls.end(), 0);
            return balls;
        }
    return withoutRepeats(std::move(balls));
}

} // namespace

void disturb(State& state, const Disturbances& disturbances) {
    if (disturbances.empty())
        return;
    const std::vector<Index> near = ballsNear(state, disturbances);
    state.work += 20 * disturbances.size() + near.size();
    const BoxTree areas(listOf(disturbances, [](const Disturbance& one) { return one.area; }));
    std::vector<Index> changed;
    for (const Index ball : near) {
        const HotBall& hot = state.balls[ball];
        if (hot.gone)
            continue;
        state.piles.noteNewcomer(ball);
        const Flight flight = state.flightAt(hot, state.now);
        const double reach = hot.radius + state.scales().margin();
        const double known = std::min(state.queue.timeOf(ball), 1.0) - state.now;
        bool isInReach = false;
        bool mayBeBuried = false;
        std::optional<double> jolt;
        areas.search(grown(sweptBox(flight, 0, known), reach), [&](Index index) {
            isInReach = true;
            if (overlaps(disturbances[index].place, boxAround(flight.position, reach))) {
                jolt = std::max(jolt.value_or(0), disturbances[index].jolt);
                mayBeBuried = mayBeBuried || disturbances[index].mayBury;
            }
            return true;
        });
        if (jolt && hot.asleep)
            wakeIsland(state, ball);
        if (jolt > state.scales().slowSpeed() && hot.supported && touchesMover(state, ball))
            endHops(state, ball, changed);
        if (mayBeBuried)
            digOut(state, ball);
        if (isInReach)
            changed.push_back(ball);
    }
    for (const Index ball : changed)
        resume(state, ball);
}

} // namespace carom::balls
