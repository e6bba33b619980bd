// The body engine's main loop. state.h explains the design.

#include "simulation/bodies/free_body.h"
#include "simulation/bodies/steps.h"
#include "simulation/joints/joints.h"
#include "simulation/run.h"

#include <bit>
#include <utility>

namespace carom {
namespace bodies {
namespace {

std::vector<Index> remainingBodies(const State& state) {
    std::vector<Index> remaining;
    for (Index body = 0; body < state.bodies.size(); ++body)
        if (!state.bodies[body].isGone)
            remaining.push_back(body);
    return remaining;
}

/// Starts all the stage's bodies. `motionOf` gives nothing for one that is gone.
void start(State& state, const std::function<std::optional<Motion>(Index)>& motionOf) {
    state.bodies.reserve(state.stage->bodies.size());
    for (Index body = 0; body < state.stage->bodies.size(); ++body) {
        const std::optional<Motion> motion = motionOf(body);
        enrol(state, body, motion.value_or(Motion{}));
        state.bodies[body].isGone = !motion;
    }
    for (const JointSpec& joint : state.stage->joints)
        attach(state, joint);
    state.nextJoint = static_cast<Index>(state.stage->joints.size());
    for (const Index body : remainingBodies(state)) {
        arrive(state, body);
        wake(state, body);
    }
}

void jolt(State& state, Index body) {
    state.jolted.push_back(body);
    wake(state, body);
}

/// Responds to a change of the scenery that no prediction has allowed for.
void disturb(State& state, const Disturbances& disturbances) {
    followScenery(state);
    std::vector<Index> near;
    std::vector<Index> touched;
    std::vector<Index> buried;
    for (const Disturbance& one : disturbances)
        if (!isEmpty(one.area))
            state.forEachBodyIn(one.area, true, [&](Index index) {
                const Body& body = state.bodies[index];
                const Box around =
                    boxAround(body.path.at(state.now).position, body.reach + state.scalesOf(index).margin());
                near.push_back(index);
                if (overlaps(one.place, around))
                    (one.mayBury ? buried : touched).push_back(index);
                return true;
            });
    near = withoutRepeats(std::move(near));
    for (const Index body : near)
        findNeighbours(state, body);
    for (const Index body : withoutRepeats(buried)) {
        digOut(state, body);
        touched.push_back(body);
    }
    predict(state, near);
    for (const Index body : withoutRepeats(std::move(touched)))
        jolt(state, body);
}

/// Takes away the bricks that have broken, and carries out the hits that jolts have caused.
void clearBacklog(State& state) {
    while (!state.broken.empty() || !state.jolted.empty()) {
        for (const Index shape : std::exchange(state.broken, {}))
            disturb(state, state.scenery.sweepAway(shape, state.now));
        const std::uint64_t visit = ++state.visit;
        for (const Index body : std::exchange(state.jolted, {}))
            if (!state.bodies[body].isGone && state.bodies[body].stepped < visit)
                resolveImpact(state, body);
    }
}

/// Sets the scales to those of the bodies that remain.
void refitScales(const State& state, Stage& stage) {
    std::vector<double> radii;
    for (const Index body : remainingBodies(state))
        if (stage.bodies[body].hasSize())
            radii.push_back(stage.bodies[body].radius);
    stage.fitScales(std::move(radii), state.scenery.fastestTurning());
}

/// At the end of each second: sets the clock back to zero.
void beginEpoch(State& state) {
    assert(state.now == 1);
    const std::vector<Index> remaining = remainingBodies(state);
    for (const Index index : remaining) {
        Body& body = state.bodies[index];
        state.restart(index).time = 0;
        body.heat.setClockBack(1);
        for (double* time : {&body.stepEnd, &body.passesAfter, &body.stillSince})
            *time -= 1;
    }
    for (auto& [number, link] : state.links)
        link.wall.time -= 1;
    state.scenery.setClockBack(1);
    state.epoch += 1;
    state.now = 0;
    state.work += 100 + state.bodies.size();
    state.queue.closeWindow();
    followScenery(state);
    // A room holds the movers that can reach it up to the end of the epoch, and no later ones.
    for (const Index body : remaining) {
        bool hasMovers = state.bodies[body].room.until < infinity;
        state.scenery.forEachMoverIn(state.bodies[body].room.box, [&](const Mover&) { hasMovers = true; });
        if (hasMovers)
            findNeighbours(state, body);
    }
    predict(state, remaining);
}

void handlePairEvent(State& state, Index body, Pair& pair) {
    if (!pair.next.isRecheck && !pair.isWithSensor())
        return resolveImpact(state, body, &pair);
    if (!pair.next.isRecheck)
        crossSensor(state, pair);
    predict(state, pair);
    schedule(state, body);
}

/// Fetches, a stage at a time, what the next few events will read: their bodies, pairs and neighbours.
void prefetchEvents(const State& state) {
    const auto upcoming = [&](std::size_t places) -> const Body& {
        return state.bodies[state.queue.upcoming(places)];
    };
    prefetchAll(upcoming(4));
    prefetchBytes(upcoming(3).pairs.data(), 32);
    for (const Index pair : upcoming(2).pairs)
        prefetch(state.pairs[pair]);
    const Index next = state.queue.upcoming(1);
    for (const Index pair : state.bodies[next].pairs)
        if (const Index other = state.pairs[pair].otherThan(next); other != noBody)
            state.bodies[other].prefetchAsNeighbour();
}

/// Carries out one event of a body that is due. There may be none, since a neighbour's new path can cancel
/// it.
void handleEvent(State& state, Index index) {
    const Body& body = state.bodies[index];
    assert(!body.isGone);
    ++state.work;
    if (state.bodies.size() >= tuning::bodiesToPrefetch)
        prefetchEvents(state);
    for (const Index pair : body.pairs)
        if (state.pairs[pair].next.time <= state.now)
            return handlePairEvent(state, index, state.pairs[pair]);
    if (const Solid* pocket = body.passesAfter <= state.now ? pocketOf(state, index) : nullptr) {
        state.journal.pocketed(state.epoch + state.now, index, state.restart(index).position, *pocket);
        lose(state, index, pocket->pocket == Pocket::Respawn);
    } else if (body.passage.time <= state.now) {
        body.passage.isRecheck ? predict(state, index) : passSide(state, index);
    } else if (body.roomEnd <= state.now) {
        findNeighbours(state, index);
        predict(state, index);
    } else if (body.stepEnd <= state.now) {
        stepIsland(state, index, StepReason::Tick);
    } else {
        schedule(state, index);
    }
}

class BodyRun final : public Run {
public:
    explicit BodyRun(std::shared_ptr<const Stage> shared)
        : Run(std::move(shared)), state_(stage(), stage().scenery, Journal(stage()), stage().startTime),
          time_(stage().startTime) {}

    explicit BodyRun(Run& earlier)
        : Run(std::make_shared<const Stage>(earlier.stage())),
          state_(stage(), earlier.scenery(), earlier.journal(), earlier.time()), time_(earlier.time()),
          hasStarted_(true) {
        inputs = earlier.inputs;
        inputsDone = earlier.inputsDone;
        state_.work = earlier.work();
        state_.scenery.setClockBack(std::min(earlier.sceneryTime(), state_.scenery.nextLegEnd()));
        ownStage();
        start(state_, [&](Index ball) { return earlier.motionOf(ball); });
    }

    double time() const override { return time_; }
    Journal& journal() override { return state_.journal; }
    std::uint64_t work() const override { return state_.work + state_.searcher.work; }
    const Scenery& scenery() const override { return state_.scenery; }
    double sceneryTime() const override { return std::clamp(time_ - state_.epoch, state_.now, 1.0); }

    void obey(const RunInput& input) override {
        reachPresent();
        input.isPull ? pull(state_, input) : disturb(state_, state_.scenery.obey(input, state_.now));
    }

    /// A game's changes at one instant act together: none of the hits that they cause comes between them.
    void catchUp() override {
        if (!isBeingChanged_)
            reachPresent();
        isBeingChanged_ = true;
    }

    void admit(Index body) override {
        enrol(state_, body, stage().bodies[body].start);
        // Refitting takes a look at every body, so a game that adds many gets it only now and then.
        if (std::has_single_bit(stage().bodies.size()))
            refitScales(state_, ownStage());
        isRefitDue_ = true;
        arrive(state_, body);
        wake(state_, body);
    }

    void dismiss(Index body) override {
        lose(state_, body, false);
        isRefitDue_ = true;
    }

    void setMotion(Index body, const Motion& motion) override {
        const Motion before = state_.motionOf(body, state_.now);
        if (motion == before)
            return;
        Path& path = state_.restart(body);
        path.velocity = motion.velocity;
        if (stage().bodies[body].inverseSpinMass > 0)
            path.spin = motion.spin;
        if (path.position != motion.position)
            teleport(state_, body, motion.position);
        jolt(state_, body);
    }

    void changeScenery(const std::function<Disturbances(Scenery&, double)>& change) override {
        disturb(state_, change(state_.scenery, state_.now));
        isRefitDue_ = true;
    }

    Index addJoint(const JointSpec& added) override {
        requireRoomFor(state_, added.shapes);
        JointSpec spec = added;
        spec.number = state_.nextJoint++;
        attach(state_, spec);
        return spec.number;
    }

    bool removeJoint(Index joint) override { return joint < state_.nextJoint && detach(state_, joint); }

    std::vector<JointState> joints(std::optional<Index> only) const override {
        if (hasStarted_ || stage().joints.empty())
            return jointStatesOf(state_, std::max(time_ - state_.epoch, state_.now), only);
        // The links are made at the start, and get their tensions from the first step.
        BodyRun started(*this);
        started.state_.journal.reportTo(nullptr);
        start(started.state_, [this](Index body) { return stage().bodies[body].start; });
        std::vector<JointState> states = jointStatesOf(started.state_, 0, only);
        started.hasStarted_ = true;
        started.advanceTo(time_, Simulation::unlimited);
        for (JointState& joint : states)
            for (const JointState& loaded : started.joints(joint.joint))
                joint.tension = loaded.tension;
        return states;
    }

    std::vector<Force> forces() const override {
        return forcesOf(state_, std::max(time_ - state_.epoch, state_.now));
    }

    bool advanceTo(double time, std::uint64_t workLimit) override {
        if (!std::exchange(hasStarted_, true))
            start(state_, [this](Index body) { return stage().bodies[body].start; });
        isBeingChanged_ = false;
        for (;;) {
            clearBacklog(state_);
            state_.work += std::exchange(state_.searcher.work, 0);
            const EventQueue::Entry event = state_.queue.first();
            const double legEnd = state_.scenery.nextLegEnd();
            const double next = std::min({event.time, legEnd, 1.0});
            if (state_.epoch + next > time)
                break;
            if (state_.work >= workLimit) {
                time_ = std::max(time_, state_.epoch + state_.now);
                return false;
            }
            assert(next >= state_.now);
            state_.now = next;
            if (legEnd == next) {
                disturb(state_, state_.scenery.endLegs());
            } else if (next == 1) {
                if (std::exchange(isRefitDue_, false))
                    refitScales(state_, ownStage());
                beginEpoch(state_);
            } else {
                handleEvent(state_, event.body);
            }
        }
        time_ = std::max(time_, time);
        return true;
    }

    std::optional<Motion> motionOf(Index body) const override {
        if (!hasStarted_)
            return stage().bodies[body].start;
        if (state_.bodies[body].isGone)
            return std::nullopt;
        return state_.motionOf(body, std::max(time_ - state_.epoch, state_.now));
    }

    std::size_t bytes() const override {
        constexpr std::size_t roomAndTree = 160;
        return sizeof(*this) + state_.queue.bytes() + state_.scenery.bytes() +
               state_.bodies.size() * (sizeof(Body) + roomAndTree) +
               state_.links.size() * (sizeof(Link) + 3 * sizeof(Constraint) + sizeof(Curve)) +
               state_.pairs.size() * (sizeof(Pair) + 2 * sizeof(Index));
    }

private:
    std::unique_ptr<Run> copy() const override { return std::make_unique<BodyRun>(*this); }
    void followStage() override {
        state_.stage = &stage();
        state_.journal.setStage(stage());
    }

    /// Moves the state's own clock, which stays at the last event, up to time().
    void reachPresent() {
        advanceTo(time_, Simulation::unlimited);
        state_.now = std::max(
            state_.now, std::min({sceneryTime(), state_.queue.first().time, state_.scenery.nextLegEnd()}));
    }

    State state_;
    double time_;
    bool isBeingChanged_ = false; ///< A game has changed the run since the last advance.
    bool hasStarted_ = false;
    bool isRefitDue_ = false; ///< A game has changed the bodies or the movers in this epoch.
};

} // namespace
} // namespace bodies

std::unique_ptr<Run> makeBodyRun(std::shared_ptr<const Stage> stage) {
    return std::make_unique<bodies::BodyRun>(std::move(stage));
}

std::unique_ptr<Run> makeBodyRunFrom(Run& balls) {
    return std::make_unique<bodies::BodyRun>(balls);
}

} // namespace carom
