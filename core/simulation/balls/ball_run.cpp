// The ball engine's main loop. state.h explains the design.

#include "simulation/balls/piles/pile_steps.h"
#include "simulation/balls/steps.h"
#include "simulation/run.h"

namespace carom {
namespace balls {
namespace {

/// At the end of each second: sets the clock back to zero and fits the grid to the balls anew. `changed` is
/// the stage if a game has changed it, and is then refitted too; otherwise it is null.
void beginEpoch(State& state, Stage* changed) {
    assert(state.now == 1);
    endPiles(state);
    for (Index ball = 0; ball < state.balls.size(); ++ball) {
        state.restart(ball).time = 0;
        state.histories[ball].windowStart -= 1;
        state.histories[ball].lastHit -= 1;
        state.cold[ball].passesAfter -= 1;
        state.cold[ball].sensorsKnownUntil -= 1;
        state.cold[ball].moverBouncesUntil -= 1;
    }
    for (Index ball = 0; ball < state.spins.size(); ++ball)
        state.spins[ball] = {state.rotationAt(ball, 1), 0, state.spins[ball].support};
    state.scenery.setClockBack(1);
    for (const Index ball : state.held)
        state.caches[ball].supportedSince -= 1;
    state.epoch += 1;
    state.now = 0;
    state.nextTick = 0;
    state.work += 100;
    if (changed)
        refitStage(state, *changed);
    regrid(state);
}

void handleEvent(State& state, Index ball) {
    assert(!state.balls[ball].gone);
    prefetchUpcoming(state);
    const Pending event = state.pending[ball];
    if (event.crossing)
        return crossCell(state, ball);
    if (event.isWithBall() && state.balls[event.collider.index].version != event.colliderVersion)
        return predict(state, ball);
    switch (event.kind) {
    case Pending::Kind::Passage:
        return passSide(state, ball, static_cast<Side>(event.collider.index));
    case Pending::Kind::Sensor:
        return resume(state, ball);
    case Pending::Kind::Pocket:
        return fallIntoPocket(state, ball);
    case Pending::Kind::Stop:
        state.restart(ball).velocity = {};
        return resume(state, ball);
    case Pending::Kind::Recheck:
        return predict(state, ball);
    case Pending::Kind::Pinch:
        return checkPinch(state, ball, event.collider);
    case Pending::Kind::Sinking:
        return stopSinking(state, ball, event.collider);
    case Pending::Kind::Waking:
        wakeIsland(state, event.collider.index);
        return predict(state, ball);
    case Pending::Kind::Impact:
        return resolveImpact(state, ball, event.collider);
    }
}

class BallRun final : public Run {
public:
    explicit BallRun(std::shared_ptr<const Stage> shared)
        : Run(std::move(shared)), state_(stage()), time_(stage().startTime) {}

    double time() const override { return time_; }
    Journal& journal() override { return state_.journal; }
    std::uint64_t work() const override { return state_.work; }
    const Scenery& scenery() const override { return state_.scenery; }
    double sceneryTime() const override { return std::clamp(time_ - state_.epoch, state_.now, 1.0); }

    void obey(const RunInput& input) override {
        reachPresent();
        disturb(state_, state_.scenery.obey(input, state_.now));
    }

    void catchUp() override { reachPresent(); }

    void admit(Index ball) override {
        noteChange();
        balls::admit(state_, ownStage(), ball);
        followRoughness(state_);
        isRefitDue_ = true;
    }

    void dismiss(Index ball) override {
        noteChange();
        wakeIsland(state_, ball);
        removeBall(state_, ball);
        isRefitDue_ = true;
    }

    void setMotion(Index ball, const Motion& motion) override {
        noteChange();
        balls::setMotion(state_, ball, motion);
    }

    void changeScenery(const std::function<Disturbances(Scenery&, double)>& change) override {
        noteChange();
        followRoughness(state_);
        disturb(state_, change(state_.scenery, state_.now));
        isRefitDue_ = true;
    }

    bool advanceTo(double time, std::uint64_t workLimit) override {
        if (state_.balls.size() != stage().bodies.size())
            start(state_);
        while (!isIdle()) {
            const double tickTime = state_.nextTickTime();
            const EventQueue::Entry event = state_.queue.first();
            const double legEnd = state_.scenery.nextLegEnd();
            const double next = std::min({event.time, tickTime, legEnd});
            if (state_.epoch + next > time)
                break;
            if (state_.work >= workLimit) {
                time_ = std::max(time_, state_.epoch + state_.now);
                return false;
            }
            assert(next >= state_.now - 1e-9 && next <= 1); // Ticks can be rounded to just before now.
            state_.now = next;
            if (legEnd == next)
                disturb(state_, state_.scenery.endLegs());
            else if (event.time <= tickTime)
                handleEvent(state_, event.body);
            else if (tickTime == 1)
                beginEpoch(state_, std::exchange(isRefitDue_, false) ? &ownStage() : nullptr);
            else
                tick(state_);
        }
        time_ = std::max(time_, time);
        return true;
    }

    std::optional<Motion> motionOf(Index ball) const override {
        if (state_.balls.empty())
            return stage().bodies[ball].start;
        if (state_.balls[ball].gone)
            return std::nullopt;
        return smoothedMotion(state_, ball, std::max(time_ - state_.epoch, state_.now));
    }

    std::size_t bytes() const override {
        return sizeof(*this) + state_.grid.bytes() + state_.queue.bytes() +
               state_.balls.size() *
                   (sizeof(HotBall) + sizeof(Pending) + sizeof(HitHistory) + sizeof(ColdBall)) +
               state_.riders.size() * sizeof(Rider) +
               state_.caches.size() * (sizeof(ContactCache) + sizeof(Index)) +
               state_.spins.size() * sizeof(Spin) +
               state_.frictionWarmStarts.size() * ContactCache::maxWarmStarts * sizeof(FrictionWarmStart) +
               state_.scenery.bytes() + state_.piles.bytes();
    }

private:
    std::unique_ptr<Run> copy() const override { return std::make_unique<BallRun>(*this); }
    void followStage() override {
        state_.stage = &stage();
        state_.journal.setStage(stage());
    }

    /// Moves the state's own clock, which stays at the last event, up to time().
    void reachPresent() {
        advanceTo(time_, Simulation::unlimited);
        if (isIdle())
            state_.epoch = time_;
        const double next =
            std::min({state_.queue.first().time, state_.nextTickTime(), state_.scenery.nextLegEnd()});
        state_.now = std::max(state_.now, std::min(sceneryTime(), next));
    }

    /// Marks the stage as changed by a game. Balls that never meet had no cells until then, and now get them.
    void noteChange() {
        if (!std::exchange(ownStage().isChanged, true) && !stage().settings.ballCollisions)
            regrid(state_);
    }

    bool isIdle() const { return state_.balls.empty() && !state_.scenery.hasMovers(); }

    State state_;
    double time_;
    bool isRefitDue_ = false; ///< A game has changed the balls or the movers in this epoch.
};

} // namespace
} // namespace balls

std::unique_ptr<Run> makeBallRun(std::shared_ptr<const Stage> stage) {
    return std::make_unique<balls::BallRun>(std::move(stage));
}

} // namespace carom
