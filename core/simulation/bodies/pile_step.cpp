// One step of a pile, of H seconds. It trades the second order of forces.cpp for speed: one solve gives each
// body the velocity that it has at the end, and the body takes that at once.
//
// Only the part of a change of velocity Δv that gravity's work accounts for is spread over the step, as the
// share clamp(H g·Δv / |Δv|², 0, 1). So a body that falls or slides within a pile stays on its parabola.

#include "simulation/bodies/correction.h"
#include "simulation/bodies/outcomes.h"
#include "simulation/bodies/pile_rows.h"
#include "simulation/bodies/pile_search.h"
#include "simulation/bodies/steps.h"

#include <utility>

namespace carom::bodies {
namespace {

/// How many ticks a step of a pile may take, if its points move at up to `speed` px/s.
int ticksAt(const State& state, double speed) {
    const double ticks = tuning::pileTravel / tuning::slowTravel * state.slowSpeed() / speed;
    return static_cast<int>(std::clamp(ticks, 1.0, double{tuning::longestPileStep}));
}

/// Solves the pile that findPile() has found, and gives its members their paths.
class PileStep {
public:
    PileStep(State& state, double end, double plannedSpeed)
        : state_(state), pile_(state.pile), summary_(pile_.summary), end_(end), plannedSpeed_(plannedSpeed),
          seconds_(end - state.now), fall_(state.stage->settings.gravity * seconds_) {}

    void run() {
        for (const Index slot : pile_.members)
            layers_.add(pile_.placed[slot].position, pile_.placed[slot].depth);
        const double error = solve();
        const PileLandings landings = notePileLoads(state_, seconds_);
        state_.work += pile_.solver.separate(seconds_, layers_).work;
        isPacked_ = static_cast<std::size_t>(std::ranges::count_if(pile_.members, [&](Index slot) {
                        return pile_.placed[slot].isPressed;
                    })) > tuning::smallIsland;
        if (isPacked_ && ((summary_.crowdedUntil > state_.now && landings.any) || summary_.hasCostlyEvents()))
            crowdedUntil_ = state_.now + tuning::collapseTicks * state_.tick();
        noteSpeeds();
        // A poor solve asks for a short step, as a fast body does. A small pile can afford one.
        const int affordable =
            landings.bounce || isStack_ ? 1 : static_cast<int>(summary_.members / tuning::bodiesForTick);
        nextTicks_ =
            std::clamp(affordable, 1, ticksAt(state_, std::max(topSpeed_, tuning::pileErrorWeight * error)));
        bool isStill = !summary_.isOnMover && topSpeed_ <= sleepSpeedOf(state_, error);
        const std::span members = pile_.members;
        for (std::size_t index = 0; index < members.size(); ++index) {
            bodyIn(members[std::min(index + tuning::pilePrefetch, members.size() - 1)]).prefetchForStep();
            update(members[index]);
            isStill = staysStill(state_, bodyIn(members[index])) && isStill;
            predictAlone(state_, pile_.placed[members[index]].body);
        }
        if (isStill)
            for (const Index slot : members) {
                putToSleep(bodyIn(slot));
                predictAlone(state_, pile_.placed[slot].body);
            }
        predictPairs(state_, pile_.openPairs);
    }

private:
    Body& bodyIn(Index slot) { return state_.bodies[pile_.placed[slot].body]; }

    /// Returns the error that is left, in px/s.
    double solve() {
        const double hardness = std::sqrt(summary_.heaviest / summary_.lightest);
        const Solved solved = pile_.solver.solve(
            {.tolerance = tuning::largeIslandTolerance,
             .sweeps = std::max({static_cast<int>(tuning::minSweeps),
                                 static_cast<int>(tuning::sweepsForMasses * hardness),
                                 layers_.sweeps(seconds_ / state_.tick())}),
             .stallTolerance = (isStack_ ? 0 : tuning::coarsePileTolerance) * state_.tick() / seconds_,
             .sweepsToSettle = tuning::minPileSweeps,
             .harmful = tuning::margin / tuning::slowTravel * state_.tick() / seconds_});
        state_.work += solved.work + 2 * summary_.contacts;
        return solved.error * state_.slowSpeed();
    }

    /// A member's change of twist over the step.
    Twist changeOf(Index slot) const { return pile_.solver.changeOf(slot) += {fall_}; }

    /// Sets the top speed at the end of the step. A body that has become faster than the search allowed for
    /// may hit what it has no row with, so its pairs are predicted after all.
    void noteSpeeds() {
        for (const Index slot : pile_.members) {
            const PlacedBody& placed = pile_.placed[slot];
            const Twist end = changeOf(slot) += placed.twist;
            const double turning = placed.isDisc ? 0 : std::abs(end.angular);
            const double speed = length(end.linear) + turning * placed.reach;
            topSpeed_ = std::max(topSpeed_, length(end.linear) + std::abs(end.angular) * placed.reach);
            if ((speed - std::max(placed.wasInPile ? plannedSpeed_ : 0, placed.speed)) * seconds_ >
                    tuning::pileSinking * placed.depth ||
                turning * seconds_ > tuning::followedTurn)
                for (const Index pair : placed.pairs)
                    if (std::exchange(state_.pairs[pair].isSolved, false))
                        pile_.openPairs.push_back(pair);
        }
    }

    void update(Index slot) {
        const PlacedBody& placed = pile_.placed[slot];
        Body& body = bodyIn(slot);
        Path& path = state_.restart(placed.body);
        displace(state_, placed.body, capped(pile_.solver.moveOf(slot), body, 2 * tuning::correctionPerTick));
        path.acceleration = state_.stage->settings.gravity;
        path.spinRate = 0;
        if (pile_.solver.changeOf(slot).linear != Vec2{} || placed.isPressed)
            accelerate(path, changeOf(slot));
        body.isPacked = placed.isPressed && isPacked_;
        body.isInPile = (body.isInPile && placed.isNear && isPacked_) || body.isPacked;
        body.tolerance = placed.isNear || placed.isPressed ? 2 * tuning::slop * body.depth + placed.sunk : 0;
        body.islandSpeed = topSpeed_;
        body.pileTicks = static_cast<std::uint8_t>(nextTicks_);
        body.stepEnd = end_;
        body.stepped = visit_;
        body.heat.solves = summary_.solves;
        body.heat.slipEnds = body.heat.stopSteps = 0;
        body.heat.countsUntil = countsUntil_;
        if (body.isPacked)
            body.heat.crowdedUntil = std::max(body.heat.crowdedUntil, crowdedUntil_);
    }

    void accelerate(Path& path, const Twist& change) const {
        const double work = dot(fall_, change.linear);
        const double spread = work > 0 ? std::min(work / dot(change.linear, change.linear), 1.0) : 0;
        const double spin = change.angular * (1 / radiansPerDegree);
        path.velocity += change.linear * (1 - spread);
        path.spin += spin * (1 - spread);
        path.acceleration = change.linear * (spread / seconds_);
        path.spinRate = spin * (spread / seconds_);
        assert(std::isfinite(taxicabLength(path.velocity + path.acceleration) + path.spin + path.spinRate));
    }

    State& state_;
    Pile& pile_;
    const IslandSummary& summary_;
    double end_;
    double plannedSpeed_; ///< PilePlan::speed.
    double seconds_;
    Vec2 fall_; ///< The velocity that gravity adds in the step.
    /// It has stacks, which a loose solve or a long step would set swaying until they fall.
    bool isStack_ = summary_.isSquare(tuning::stackShare);
    Layers layers_{fall_};
    std::uint64_t visit_ = state_.visit;
    double countsUntil_ = nextTickOf(state_);
    double crowdedUntil_ = -infinity;
    double topSpeed_ = 0; ///< At the end of the step.
    int nextTicks_ = 1;
    bool isPacked_ = false; ///< More than a few members are pressed.
};

} // namespace

bool stepPile(State& state, Index body, Index member, StepReason reason) {
    IslandSummary& summary = state.pile.summary;
    const Body& known = state.bodies[member];
    double end = 0;
    // A body that has come in fast makes the step shorter than planned, and the rows are then made anew.
    for (int ticks = known.pileTicks, planned = 0; std::exchange(planned, ticks) != ticks;
         ticks = std::min(ticks, ticksAt(state, summary.topSpeed / tuning::pileSpeedLeeway))) {
        end = nextTickOf(state, ticks);
        findPile(state, std::array{body, member},
                 {end - state.now, known.islandSpeed, known.heat.isCrowded(state.now)});
    }
    summary.solves += reason == StepReason::Event ? 1 : 0;
    if (summary.suitsPile(state)) {
        PileStep(state, end, known.islandSpeed).run();
        return true;
    }
    for (const Index slot : state.pile.members) {
        Body& one = state.bodies[state.pile.placed[slot].body];
        one.isInPile = false;
        // The exact solver's shorter reach may not see the cause, and would hand the island back at once.
        if (!summary.suitsBatches(state))
            one.heat.exactUntil = state.now + tuning::collapseTicks * state.tick();
        wake(state, state.pile.placed[slot].body);
    }
    return false;
}

} // namespace carom::bodies
