// Lasting contact: which contacts the solver takes, how long its step is, and what becomes of the island.

#include "simulation/bodies/correction.h"
#include "simulation/bodies/forces.h"
#include "simulation/bodies/steps.h"

#include <utility>

namespace carom::bodies {
namespace {

/// A pair's contact, with only the points that the solver is to take. The others are left to events. A pair
/// that was pressed keeps its bodies in one island for this step, since both their paths counted on its
/// force.
std::optional<Contact> lastingContact(State& state, Index index) {
    Pair& pair = state.pairs[index];
    const Scales scales = state.scalesOf(pair);
    const double slow = state.slowSpeed();
    const bool isCrowded =
        state.either(pair, [&](const Body& body) { return body.heat.crowdedUntil > state.now; });
    double reach = scales.margin();
    if (isCrowded) { // A neighbour's impulse can give a body any speed that there is in the island.
        const double lead = tuning::crowdedLead * state.tick();
        const double stir = std::max(state.bodies[pair.a].stir, pair.wall ? 0 : state.bodies[pair.b].stir);
        if (!state.staysApart(pair, state.now + lead, reach + lead * stir))
            reach +=
                lead * std::max(stir, speedBound(state.sweepOfA(pair), state.sweepOfB(pair), state.now, 0));
    }
    std::optional<Contact> contact = contactOf(state, index, reach);
    if (contact) {
        const Allowance& allowance = contact->allowance;
        const auto isLasting = [&](const ContactPoint& point, double limit, double near) {
            if (limit == infinity)
                return point.gap <= reach;
            if (point.gap > scales.margin() + 4 * allowance.touch)
                return false;
            if (limit >= slow)
                return point.rate >= -limit || point.force > 0;
            if (point.force > 0 || point.gap < -scales.slop())
                return point.rate <= slow && (point.force > 0 || point.rate >= -limit);
            return point.gap <= near + 4 * allowance.touch && std::abs(point.rate) <= limit;
        };
        const bool rests = std::ranges::any_of(contact->points(), [&](const ContactPoint& point) {
            return isLasting(point, allowance.slow, pair.load.isPressed() ? scales.margin() : scales.slop());
        });
        const double limit = std::max(allowance.slow, tuning::pressedSpeed * slow);
        contact->keepPoints(
            [&](const ContactPoint& point) { return rests && isLasting(point, limit, scales.margin()); });
        if (contact->count > 0)
            return contact;
    }
    pair.slow = 0;
    return std::exchange(pair.load, {}).isPressed() ? std::optional(Contact{}) : std::nullopt;
}

/// The next tick that is not very near. A step that ends there is between 1/8 and 9/8 of a tick long.
double nextTickOf(const State& state) {
    const double rate = state.stage->scales.ticksPerSecond;
    return std::ceil(state.now * rate + 0.125) / rate;
}

/// The longest step in which no contact of a small island turns too far to be followed.
double smoothStepOf(const State& state, const Island& island) {
    double rate = 0;
    for (const Contact& contact : island.contacts)
        if (!state.bodies[state.pairs[contact.pair].a].figure->isDisc())
            rate = std::max({rate, std::abs(contact.a.omega()), std::abs(contact.all[0].turnRate)});
        else
            rate = std::max(rate, std::abs(contact.all[0].turnRate));
    return std::max(tuning::turnPerStep / rate, tuning::shortestStep * state.tick());
}

class IslandStep {
public:
    IslandStep(State& state, Island island, StepReason reason)
        : state_(state), island_(std::move(island)), reason_(reason) {
        for (const Index member : island_.members) {
            const Heat& heat = state.bodies[member].heat;
            isCrowded_ = isCrowded_ || heat.crowdedUntil > state.now;
            isJammed_ = isJammed_ || heat.jammedUntil > state.now;
            if (heat.countsUntil > state.now) {
                solves_ = std::max(solves_, heat.solves);
                slipEnds_ = std::max(slipEnds_, heat.slipEnds);
            }
        }
        solves_ += reason == StepReason::Event ? 1 : 0;
    }

    void run() {
        if (reason_ == StepReason::Tick)
            correctOverlaps(state_, island_);
        const StepForces forces = solveStep();
        noteLoads(forces);
        noteCrowding(forces);
        for (const Index member : island_.members)
            setPath(member, forces);
        if (reason_ == StepReason::Tick && isAtRest(forces))
            fallAsleep();
        const auto [crushed, mover] = findCrushed(forces);
        predict(state_, island_.members);
        if (mover) {
            // A body that has no room at the emitter either is not sent there again.
            const bool respawns =
                state_.stage->hasRespawns && state_.bodies[crushed].passesAfter <= state_.now;
            state_.journal.crushed(state_.epoch + state_.now, crushed, state_.restart(crushed).position,
                                   *mover, respawns);
            lose(state_, crushed, respawns);
        }
    }

private:
    /// In a heap that moves, the pressed contacts change so much in each step that Newton's method would
    /// fail.
    bool isWorthExactness() const {
        const bool isHeap = island_.contacts.size() > island_.members.size() + 3 * tuning::smallIsland;
        return island_.isSmall() ||
               (!isCrowded_ && (!isHeap || topSpeed_ < tuning::pressedSpeed * state_.slowSpeed()));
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
                moverLimitOf(state_, island_, topSpeed_ + pull)};
    }

    /// Solves the step to the next tick. A small island's step ends sooner where a slip does, since
    /// friction's force changes there.
    StepForces solveStep() {
        topSpeed_ = topSpeedOf(state_, island_);
        stepEnd_ = nextTickOf(state_);
        const auto solveUntil = [&](double end) {
            stepEnd_ = end;
            return StepForces(state_, island_, planFor(end - state_.now));
        };
        if (!island_.isSmall())
            return solveUntil(stepEnd_);
        const double smooth = smoothStepOf(state_, island_);
        const double end = state_.now + 1.5 * smooth < stepEnd_ ? state_.now + smooth : stepEnd_;
        StepForces whole = solveUntil(end);
        if (slipEnds_ >= tuning::maxSlipEnds || isCrowded_ || !whole.endsSlip())
            return whole;
        ++slipEnds_;
        StepForces probe = solveUntil(state_.now + (end - state_.now) / 256);
        return probe.endsSlip() ? probe : solveUntil(std::min(state_.now + probe.timeToSlipEnd(), end));
    }

    void noteLoads(const StepForces& forces) {
        for (const Index member : island_.members) {
            state_.bodies[member].give = 0;
            state_.bodies[member].isPacked = false;
        }
        std::vector<bool> pressesBody(island_.members.size() + 1);
        for (std::size_t index = 0; index < island_.contacts.size(); ++index) {
            const Contact& contact = island_.contacts[index];
            Pair& pair = state_.pairs[contact.pair];
            pair.load = forces.loadOf(index);
            pair.slow = tuning::pressedSpeed * state_.slowSpeed();
            double depth = 0;
            for (std::size_t point = 0; point < contact.count; ++point) {
                pair.slow = std::max(
                    {pair.slow, -1.5 * contact.all[point].rate, -1.5 * forces.endRateOf(index, point)});
                depth = std::max(depth, -contact.all[point].gap);
            }
            for (const Index one : {pair.a, pair.b})
                if (one != noBody) {
                    Body& body = state_.bodies[one];
                    body.give = std::max(body.give, state_.scalesOf(one).slop() + depth);
                    body.isPacked = body.isPacked || pair.load.isPressed();
                    pressesBody[body.slot] = pressesBody[body.slot] || (pair.load.isPressed() && !pair.wall);
                }
        }
        isPile_ = static_cast<std::size_t>(std::count(pressesBody.begin(), pressesBody.end(), true)) >
                  tuning::smallIsland;
    }

    /// A pile becomes crowded when its events cost too much, and stays so while anything lands in it.
    void noteCrowding(const StepForces& forces) {
        bool crowds = isPile_ && island_.members.size() * solves_ > tuning::crowdedSolves;
        for (std::size_t index = 0; index < island_.contacts.size() && isPile_ && isCrowded_ && !crowds;
             ++index)
            for (std::size_t point = 0; point < island_.contacts[index].count; ++point) {
                const double rate = island_.contacts[index].all[point].rate;
                crowds = crowds || (rate < -state_.slowSpeed() &&
                                    forces.endRateOf(index, point) > rate + state_.slowSpeed());
            }
        for (const Index member : island_.members) {
            Body& body = state_.bodies[member];
            body.isPacked = body.isPacked && isPile_;
            body.stir = topSpeed_;
            if (crowds && body.isPacked)
                body.heat.crowdedUntil = state_.now + tuning::collapseTicks * state_.tick();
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
        path.velocity = start.linear;
        if (start.angular != path.omega())
            path.spin = start.angular / radiansPerDegree;
        path.acceleration = state_.stage->settings.gravity + push.linear;
        path.spinRate = push.angular / radiansPerDegree;
        if (isJammed_)
            path = {path.time, path.position, {}, {}, path.angle};
        body.stepEnd = body.give > 0 || isJammed_ ? stepEnd_ : infinity;
        body.stepped = state_.visit;
        const double drift =
            length(path.position - body.stillAt.position) +
            std::abs(path.angle - body.stillAt.angle) * radiansPerDegree * body.figure->reach;
        if (std::exchange(body.isAsleep, false) || drift > tuning::sleepDrift * state_.spec(member).radius) {
            body.stillSince = state_.now;
            body.stillAt = path;
        }
    }

    /// An island that is solved exactly sleeps only once it has stopped, so that a slow creep goes on. Any
    /// other never gets quite still.
    bool isAtRest(const StepForces& forces) const {
        const double slow = state_.slowSpeed();
        const bool isExact = forces.error() <= 10 * tuning::smallIslandTolerance * slow;
        const double limit = isExact ? tuning::smallIslandSleepSpeed * slow
                                     : tuning::pileSleepSpeed * slow * tuning::ticksPerSecond * state_.tick();
        const auto isStill = [&](Index member) {
            const Body& body = state_.bodies[member];
            const Twist& end = forces.endOf(body.slot);
            return body.give > 0 && state_.now - body.stillSince >= tuning::sleepSeconds &&
                   length(end.linear) + std::abs(end.angular) * body.figure->reach <= limit;
        };
        return topSpeed_ <= limit && std::ranges::all_of(island_.members, isStill) &&
               std::ranges::none_of(island_.contacts, [&](const Contact& contact) {
                   return state_.pairs[contact.pair].isWithMover();
               });
    }

    void fallAsleep() {
        for (const Index member : island_.members) {
            Body& body = state_.bodies[member];
            body.path = {body.path.time, body.path.position, {}, {}, body.path.angle};
            body.stepEnd = infinity;
            body.isAsleep = true;
        }
    }

    /// A body that a mover has pressed in too deep, and goes on pressing, and that mover. Null if there is
    /// none.
    std::pair<Index, std::shared_ptr<const Solid>> findCrushed(const StepForces& forces) const {
        const Contact* pusher = nullptr;
        const auto forceOf = [&](const Contact& contact) {
            const Load& load = state_.pairs[contact.pair].load;
            return load.forces[0] + load.forces[1];
        };
        for (const Contact& contact : island_.contacts)
            if (state_.pairs[contact.pair].isWithMover() &&
                forceOf(contact) > (pusher ? forceOf(*pusher) : 0))
                pusher = &contact;
        if (!pusher)
            return {};
        const double speed = length(pusher->b.velocityAt(pusher->all[0].corner));
        const double unsolved =
            std::max(1e-3 * speed, 10 * tuning::largeIslandTolerance * state_.slowSpeed());
        bool isSqueezed = isJammed_ || forces.holdsMover();
        Index crushed = noBody;
        double deepest = tuning::crushDepth;
        for (std::size_t index = 0; index < island_.contacts.size(); ++index) {
            const Contact& contact = island_.contacts[index];
            const Pair& pair = state_.pairs[contact.pair];
            for (std::size_t point = 0; point < contact.count; ++point) {
                isSqueezed = isSqueezed || forces.shortfallOf(index, point) > unsolved;
                if (const double depth = -contact.all[point].gap / state_.scalesOf(pair).radius;
                    depth > deepest) {
                    deepest = depth;
                    crushed = pair.wall || state_.spec(pair.a).radius < state_.spec(pair.b).radius ? pair.a
                                                                                                   : pair.b;
                }
            }
        }
        return {crushed, crushed == noBody || !isSqueezed ? nullptr : state_.pairs[pusher->pair].wall->solid};
    }

    State& state_;
    Island island_;
    StepReason reason_;
    bool isCrowded_ = false;
    bool isJammed_ = false;
    bool isPile_ = false;
    std::size_t solves_ = 0;
    int slipEnds_ = 0;
    double topSpeed_ = 0;
    double stepEnd_ = 0;
};

} // namespace

void stepIsland(State& state, Index index, StepReason reason) {
    Island island = gather(state, index, [&](Index pair) { return lastingContact(state, pair); });
    Body& body = state.bodies[index];
    if (island.members.size() > 1 || !island.contacts.empty() || body.heat.jammedUntil > state.now)
        return IslandStep(state, std::move(island), reason).run();
    Path& path = state.restart(index);
    path.acceleration = state.stage->settings.gravity;
    path.spinRate = 0;
    body.stepEnd = infinity;
    body.stepped = state.visit;
    body.give = body.stir = 0;
    body.isPacked = body.isAsleep = false;
    predict(state, index);
}

void wake(State& state, Index body) {
    state.bodies[body].stepEnd = state.now;
    schedule(state, body);
}

} // namespace carom::bodies
