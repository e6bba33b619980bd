// A speck is one of a few balls that are far smaller than the rest. It is solved with its island, whose
// tolerances are far too coarse for it. So its own contacts are solved once more, finely. That passes what is
// left of the error on to the contacts between the large balls, for which it is small.
//
// The rows are those of island_problem.h, without friction or a warm start. With r the smallest speck's
// radius, the tolerance is largeIslandTolerance × slowTravel × r a tick, and position correction starts at an
// overlap of tuning::slop × r.

#include "simulation/balls/contact/island_problem.h"
#include "simulation/balls/steps.h"
#include "simulation/sweeps.h"

namespace carom::balls {
namespace {

/// Fills `group` with the speck and all that it touches, going on through other specks only. Returns the
/// thresholds of the smallest speck among them.
Scales gatherAroundSpeck(State& state, Index speck, bool collapsing, Group& group) {
    assert(state.balls[speck].speck && group.members.empty());
    Scales finest = state.scales();
    group.join(speck);
    for (Index slot = 1; slot <= group.members.size(); ++slot) {
        const Index ball = group.members[slot - 1];
        if (!state.balls[ball].speck)
            continue;
        finest.radius = std::min(finest.radius, state.balls[ball].radius);
        const auto isNew = [&](Index other) {
            return !state.balls[other].speck || group.slotOf(other) == 0 || group.slotOf(other) > slot;
        };
        forEachContact(state, ball, state.scales().margin(), isNew, [&](ContactPoint contact) {
            // Specks that are far apart for their size would chain up into one large problem.
            const bool isFar = !contact.isFixed() && state.balls[contact.collider.index].speck &&
                               contact.gap > smallerRadius(state, contact);
            if (isFar || isPassingThrough(state, contact) ||
                !(belongs(state, contact, collapsing) || contact.gap < -scalesOf(state, contact).slop()))
                return;
            if (!contact.isFixed() && state.balls[contact.collider.index].asleep) {
                wakeIsland(state, contact.collider.index);
                contact = contactAt(state, ball, contact.collider, state.now);
            }
            group.link(contact);
        });
    }
    return finest;
}

/// Solves a speck's own contacts, and applies the result. Returns false, with no result applied, if a mover
/// may leave no room: only the whole island's solve can tell.
bool solveAroundSpeck(State& state, Index speck, SolveReason reason, std::vector<Index>& changed) {
    assert(state.balls[speck].held);
    Group group(state);
    const Scales finest = gatherAroundSpeck(state, speck, reason == SolveReason::Collapse, group);
    ContactProblem problem = problemOf(state, group, SolveReason::Collapse);
    const std::vector<SolverBody> free = problem.bodies;
    const Solved solved =
        solve(problem, {tuning::largeIslandTolerance * finest.slowSpeed(), sweepsFor(problem.rows.size())});
    state.work += 5 * problem.rows.size() + solved.work;
    changed.push_back(speck);
    if (!solved.converged && group.touchesMover())
        return false;
    const std::vector<SolverBody> shifts = reason == SolveReason::Tick
                                               ? correctPositions(state, group, problem, finest)
                                               : std::vector<SolverBody>{};
    for (Index slot = 1; slot < free.size(); ++slot) {
        const Index ball = group.members[slot - 1];
        const Vec2 mean = problem.bodies[slot].velocity;
        const Vec2 shift = shifts.empty() ? Vec2{} : shifts[slot].velocity;
        state.caches[ball].speckSolvedAt = state.speckRounds;
        if (mean == free[slot].velocity && shift == Vec2{})
            continue;
        HotBall& hot = state.restart(ball);
        hot.velocity = state.drag > 0 ? launchVelocity(mean, state.drag, timeToTick(state))
                                      : hot.velocity + (mean - free[slot].velocity);
        hot.position += shift;
        state.relocate(ball);
        hold(state, ball);
        changed.push_back(ball);
    }
    return true;
}

} // namespace

bool settleSpeck(State& state, Index ball, bool collapsing) {
    std::vector<Index> changed;
    hold(state, ball);
    const bool solved =
        solveAroundSpeck(state, ball, collapsing ? SolveReason::Collapse : SolveReason::FirstRest, changed);
    if (collapsing)
        state.histories[ball] = {};
    for (const Index member : changed)
        resume(state, member);
    return solved;
}

void settleSpecks(State& state, bool isTick, std::vector<Index>& changed) {
    if (state.stage->smallestRadius == state.scales().radius)
        return;
    ++state.speckRounds;
    // The contacts of a squeeze share its closing speed. Taking a speck's share away would leave the others
    // closing fast enough to hit, and so to collapse again at the same instant.
    const auto keepsItsShare = [&](Index ball) { return !isTick && state.balls[ball].squeezed; };
    // The list grows as balls are held.
    for (std::size_t i = 0; i < state.held.size(); ++i) // NOLINT(modernize-loop-convert)
        if (const Index ball = state.held[i]; state.balls[ball].speck && state.balls[ball].held &&
                                              !keepsItsShare(ball) &&
                                              state.caches[ball].speckSolvedAt != state.speckRounds)
            solveAroundSpeck(state, ball, isTick ? SolveReason::Tick : SolveReason::Collapse, changed);
}

} // namespace carom::balls
