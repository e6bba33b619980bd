// One step of an island: how long it is, how exactly it is solved, and what the bodies and pairs keep of it.

#include "simulation/bodies/correction.h"
#include "simulation/bodies/lasting.h"
#include "simulation/bodies/outcomes.h"
#include "simulation/bodies/steps.h"
#include "simulation/joints/joints.h"

#include <utility>

namespace carom::bodies {
namespace {

/// The longest step in which no contact of a small island turns too far to be followed.
double smoothStepOf(const State& state, const Island& island) {
    double rate = 0;
    for (const Contact& contact : island.contacts)
        rate = std::max(rate, turningOf(state, contact));
    return std::max(tuning::turnPerStep / rate, tuning::shortestStep * state.tick());
}

class IslandStep {
public:
    IslandStep(State& state, Island island, StepReason reason)
        : state_(state), island_(std::move(island)), reason_(reason) {
        for (const Index member : island_.members) {
            const Heat& heat = state.bodies[member].heat;
            isCrowded_ = isCrowded_ || heat.isCrowded(state.now);
            isJammed_ = isJammed_ || heat.isJammed(state.now);
            isStiff_ = isStiff_ || heat.stiffUntil > state.now;
            seriesPaidAt_ = std::max(seriesPaidAt_, heat.seriesPaidAt);
            isBusy_ = isBusy_ || heat.busyUntil > state.now;
            if (heat.countsUntil > state.now) {
                stopSteps_ = std::max(stopSteps_, heat.stopSteps);
                solves_ = std::max(solves_, heat.solves);
                slipEnds_ = std::max(slipEnds_, heat.slipEnds);
            }
        }
        solves_ += reason == StepReason::Event ? 1 : 0;
    }

    void run() {
        if (reason_ == StepReason::Tick)
            correctOverlaps(state_, island_);
        if (!island_.joints.empty() && !prepareJoints()) {
            for (const Index member : island_.members)
                wake(state_, member);
            return;
        }
        if (island_.contacts.empty() && followsCurves(1)) {
            releaseMembers();
            noteEnd();
            return predict(state_, island_.members);
        }
        const StepForces forces = solveStep();
        // Jointed bodies can touch without pressing, as a cradle's balls do. They keep their exact motion
        // then.
        const bool isIdle =
            !island_.joints.empty() && forces.areContactsIdle(tuning::restingSpeed * state_.slowSpeed());
        releaseMembers();
        noteLoads(forces, isIdle);
        noteCrowding(forces);
        if (isPacked_)
            notePile();
        forces.noteJointForces();
        for (const Index member : island_.members)
            setPath(member, forces);
        if (!(isIdle && followsCurves(nextTickOf(state_))) && !isBusy_) {
            const double stop = nextStopOf(state_, island_, stepEnd_);
            stopSteps_ += stop < std::exchange(stepEnd_, stop) ? 1 : 0;
        }
        noteEnd();
        isJammed_ ? glideAsOne(state_, island_) : sleepIfStill(state_, island_, forces);
        predict(state_, island_.members);
        crushIfSqueezed(state_, island_, forces, isJammed_);
    }

private:
    IslandSummary counts() const {
        return {.members = island_.members.size(),
                .contacts = island_.contacts.size() + island_.joints.size(),
                .solves = solves_};
    }

    /// The most steps in a tick that the island's joints may ask for. A large island can afford few.
    double jointSteps() const {
        return std::clamp(tuning::jointSteps / static_cast<double>(island_.members.size()), 1.0,
                          tuning::maxJointSteps);
    }

    /// In seconds. A step that ends at a tick can be half as long again.
    double shortestJointStep() const {
        return state_.tick() * std::max(tuning::shortestStep, 2 / jointSteps());
    }

    /// Sets a time of each member's heat to a few ticks from now.
    void heatUp(double Heat::*until) {
        for (const Index member : island_.members)
            state_.bodies[member].heat.*until = state_.now + tuning::collapseTicks * state_.tick();
    }

    /// Returns false if a joint has torn. The members must then be stepped anew.
    bool prepareJoints() {
        if (stopSteps_ > jointSteps() + tuning::minStopSteps || isCrowded_ || isJammed_) {
            isBusy_ = true;
            heatUp(&Heat::busyUntil);
        }
        linkage_ = linkageOf(state_, island_);
        const bool triesCurves = island_.contacts.empty() && !isBusy_ && !isStiff_;
        return meetJoints(state_, island_, linkage_,
                          triesCurves ? 0 : std::min(1.5 * shortestJointStep(), state_.tick()));
    }

    /// Tries a step of series that ends by `until`. Each try uses up some of the time, and an island that has
    /// borrowed too much takes constant forces until time has caught up.
    bool followsCurves(double until) {
        if (island_.joints.empty() || isBusy_ || isStiff_)
            return false;
        const std::uint64_t workBefore = state_.work;
        const std::optional<CurveStep> step = followCurves(state_, island_, linkage_, until);
        const double paidAt = std::max(seriesPaidAt_, state_.now) +
                              std::max(static_cast<double>(state_.work - workBefore) / tuning::seriesWork,
                                       state_.tick() / tuning::maxJointSteps);
        for (const Index member : island_.members) {
            Heat& heat = state_.bodies[member].heat;
            heat.seriesPaidAt = paidAt;
            heat.stiffUntil = paidAt > state_.now + tuning::seriesCredit ? paidAt : -infinity;
        }
        if (!step) {
            heatUp(&Heat::stiffUntil);
            return false;
        }
        stepEnd_ = step->end;
        stopSteps_ += step->endsAtChange ? 1 : 0;
        return true;
    }

    /// In a heap that moves, the pressed contacts change so much in each step that Newton's method would
    /// fail.
    bool isWorthExactness() const {
        return island_.isSmall() ||
               (!isCrowded_ && (!counts().isHeap() || topSpeed_ < tuning::pressedSpeed * state_.slowSpeed()));
    }

    StepPlan planFor(double seconds) const {
        const double slow = state_.slowSpeed();
        const double share = std::min(seconds / state_.tick(), 1.0);
        const double noise = 1e-15 * topSpeed_;
        const double coarse = tuning::largeIslandTolerance * slow * share + noise;
        const double pull = length(state_.stage->settings.gravity) * state_.tick();
        return {seconds,
                {!isWorthExactness() ? coarse : tuning::smallIslandTolerance * slow * share + noise, coarse},
                island_.isSmall() ? tuning::brakedSinking
                : isCrowded_      ? tuning::margin / 2
                                  : tuning::slop,
                moverLimitOf(state_, island_, topSpeed_ + pull),
                isBusy_};
    }

    /// Solves the step to the next tick. A small island's step ends sooner where a slip does, since
    /// friction's force changes there.
    StepForces solveStep() {
        topSpeed_ = topSpeedOf(state_, island_);
        stepEnd_ = nextTickOf(state_);
        const auto solveUntil = [&](double end) {
            stepEnd_ = end;
            return StepForces(state_, island_, linkage_, planFor(end - state_.now));
        };
        double smooth = island_.isSmall() ? smoothStepOf(state_, island_) : infinity;
        if (!island_.joints.empty())
            smooth = std::min(smooth, std::max(smoothStepOf(linkage_), shortestJointStep()));
        // A step that would leave less than half as much again goes on to the tick.
        const double end = state_.now + 1.5 * smooth < stepEnd_ ? state_.now + smooth : stepEnd_;
        StepForces whole = solveUntil(end);
        if (!island_.isSmall() || slipEnds_ >= tuning::maxSlipEnds || isCrowded_ || !whole.endsSlip())
            return whole;
        ++slipEnds_;
        StepForces probe = solveUntil(state_.now + (end - state_.now) * tuning::slipProbe);
        return probe.endsSlip() ? probe : solveUntil(std::min(state_.now + probe.timeToSlipEnd(), end));
    }

    void releaseMembers() {
        for (const Index member : island_.members) {
            Body& body = state_.bodies[member];
            body.tolerance = 0;
            body.isPacked = body.isInPile = false;
            body.pileTicks = 1;
            body.islandSpeed = topSpeed_;
        }
    }

    void noteLoads(const StepForces& forces, bool isIdle) {
        std::vector<bool> pressesBody(island_.members.size() + 1);
        for (std::size_t index = 0; index < island_.contacts.size(); ++index) {
            const Contact& contact = island_.contacts[index];
            Pair& pair = state_.pairs[contact.pair];
            pair.load = isIdle ? Load{} : forces.loadOf(index);
            pair.allowedSpeed = tuning::pressedSpeed * state_.slowSpeed();
            if (contact.tread &&
                (pair.load.isPressed() || contact.all[0].gap <= state_.scalesOf(pair).slop()))
                state_.bodies[pair.a].ride.note(*contact.tread);
            double depth = 0;
            for (std::size_t point = 0; point < contact.count; ++point) {
                // With half again, so that the path's own closing is no event.
                pair.allowedSpeed = std::max({pair.allowedSpeed, -1.5 * contact.all[point].rate,
                                              -1.5 * forces.endRateOf(index, point)});
                depth = std::max(depth, -contact.all[point].gap);
            }
            for (const Index one : {pair.a, pair.b})
                if (one != noBody) {
                    Body& body = state_.bodies[one];
                    body.tolerance = std::max(body.tolerance, state_.scalesOf(one).slop() + depth);
                    body.isPacked = body.isPacked || pair.load.isPressed();
                    pressesBody[body.slot] = pressesBody[body.slot] || (pair.load.isPressed() && !pair.wall);
                }
        }
        isPacked_ = static_cast<std::size_t>(std::count(pressesBody.begin(), pressesBody.end(), true)) >
                    tuning::smallIsland;
    }

    /// A packed island becomes crowded when its events cost too much, and stays so while anything lands in
    /// it.
    void noteCrowding(const StepForces& forces) {
        const bool isLong = island_.joints.size() > tuning::smallIsland; // It costs as much as a packed one.
        bool crowds =
            (isPacked_ || (isLong && solves_ > tuning::crowdedLinkageSolves)) && counts().hasCostlyEvents();
        for (std::size_t index = 0;
             index < island_.contacts.size() && (isPacked_ || isLong) && isCrowded_ && !crowds; ++index)
            for (std::size_t point = 0; point < island_.contacts[index].count; ++point) {
                const double rate = island_.contacts[index].all[point].rate;
                crowds = crowds || (rate < -state_.slowSpeed() &&
                                    forces.endRateOf(index, point) > rate + state_.slowSpeed());
            }
        for (const Index member : island_.members) {
            Body& body = state_.bodies[member];
            body.isPacked = body.isPacked && isPacked_;
            if (crowds && (body.isPacked || (isLong && !body.joints.empty())))
                body.heat.crowdedUntil = state_.now + tuning::collapseTicks * state_.tick();
        }
    }

    /// Hands a pile over to pile_step.cpp, from its next step on.
    void notePile() {
        IslandSummary summary{.contacts = island_.contacts.size()};
        for (const Index member : island_.members)
            summary.add(state_.bodies[member], topSpeed_, state_.now);
        const Vec2 down = unit(state_.stage->settings.gravity);
        for (const Contact& contact : island_.contacts)
            summary.add(state_.pairs[contact.pair], contact.normal, down);
        if (summary.suitsPile(state_))
            for (const Index member : island_.members)
                state_.bodies[member].isInPile = state_.bodies[member].isPacked;
    }

    /// Gives the members the step's end, and counts the step.
    void noteEnd() {
        for (const Index member : island_.members) {
            Body& body = state_.bodies[member];
            body.stepEnd = body.tolerance > 0 || isJammed_ || !island_.joints.empty() ? stepEnd_ : infinity;
            body.stepped = state_.visit;
            body.heat.stopSteps = stopSteps_;
            body.heat.solves = solves_;
            body.heat.slipEnds = slipEnds_;
            if (body.heat.countsUntil <= state_.now)
                body.heat.countsUntil = nextTickOf(state_);
        }
    }

    void setPath(Index member, const StepForces& forces) {
        Body& body = state_.bodies[member];
        Path& path = state_.restart(member);
        const Twist& start = forces.startOf(body.slot);
        const Twist push = forces.accelerationOf(body.slot);
        path.setTwist(start.linear, start.angular);
        path.acceleration = state_.stage->settings.gravity + push.linear;
        path.spinRate = push.angular / radiansPerDegree;
        assert(std::isfinite(taxicabLength(path.velocity + path.acceleration) + path.spin + path.spinRate));
    }

    State& state_;
    Island island_;
    Linkage linkage_;
    StepReason reason_;
    bool isCrowded_ = false;
    bool isJammed_ = false;
    bool isStiff_ = false;
    bool isBusy_ = false;
    bool isPacked_ = false;
    double seriesPaidAt_ = -infinity;
    int stopSteps_ = 0;
    std::size_t solves_ = 0;
    int slipEnds_ = 0;
    double topSpeed_ = 0;
    double stepEnd_ = 0;
};

/// Sets `island` to a body and all that is in lasting contact with it, unless the search comes to a member of
/// a pile. It returns that member then, and otherwise `noBody`.
Index gatherUpToPile(State& state, Index body, StepReason reason, Island& island) {
    if (state.bodies[body].isInPile)
        return body;
    Index member = noBody;
    island = gather(state, body, [&](Index number) -> std::optional<Contact> {
        Pair& pair = state.pairs[number];
        pair.isSolved = false;
        const Index other = pair.wall || state.bodies[pair.a].isInPile ? pair.a : pair.b;
        const Body& neighbour = state.bodies[other];
        // A pile in the midst of its step has taken all that it may press on, and is left alone at a tick.
        if (member != noBody || (neighbour.isInPile && reason == StepReason::Tick && !neighbour.isAsleep &&
                                 neighbour.stepEnd > state.now))
            return std::nullopt;
        std::optional<Contact> contact = lastingContact(state, number);
        member = contact && neighbour.isInPile ? other : noBody;
        return contact;
    });
    return member;
}

} // namespace

double nextTickOf(const State& state, int ticks) {
    const double rate = state.stage->scales.ticksPerSecond;
    return (std::ceil(state.now * rate + 2 * tuning::shortestStep) + (ticks - 1)) / rate;
}

void stepIsland(State& state, Index index, StepReason reason) {
    Island island;
    // A pile that has ceased to be one loses its marks, so this ends.
    for (Index member = gatherUpToPile(state, index, reason, island); member != noBody;
         member = gatherUpToPile(state, index, reason, island))
        if (stepPile(state, index, member, reason))
            return;
    Body& body = state.bodies[index];
    if (reason == StepReason::Tick && hitsStop(state, island))
        return resolveImpact(state, index);
    if (island.members.size() > 1 || !island.contacts.empty() || !island.joints.empty() ||
        body.heat.isJammed(state.now))
        return IslandStep(state, std::move(island), reason).run();
    Path& path = state.restart(index);
    path.acceleration = state.stage->settings.gravity;
    path.spinRate = 0;
    body.stepEnd = infinity;
    body.stepped = state.visit;
    body.tolerance = body.islandSpeed = 0;
    body.isPacked = body.isInPile = body.isAsleep = false;
    predict(state, index);
}

void wake(State& state, Index body) {
    state.bodies[body].stepEnd = state.now;
    schedule(state, body);
}

} // namespace carom::bodies
