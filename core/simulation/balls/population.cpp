// Brings balls into a run, at its start and while it goes on.

#include "simulation/balls/piles/pile_steps.h"
#include "simulation/balls/steps.h"

namespace carom::balls {
namespace {

/// Allocates State::spins, which stays empty while no ball can spin.
void allowSpin(State& state) {
    if (state.spins.empty())
        state.spins = listOf(state.stage->bodies, [](const BodySpec& ball) {
            return Spin{{ball.start.angle, 0}};
        });
}

/// Gives the ball a fresh record in each per-ball array, whether its index is new or a removed ball had it.
/// The ball is not put into the grid.
void makeRecords(State& state, Index ball) {
    assert(ball <= state.balls.size() && ball < state.stage->bodies.size());
    if (ball == state.balls.size()) {
        state.balls.emplace_back();
        state.queue.addBody();
    }
    const auto reset = [&](auto& records) {
        records.resize(std::max(records.size(), state.balls.size()));
        records[ball] = {};
    };
    const auto resetIfUsed = [&](auto& records) {
        if (!records.empty())
            reset(records);
    };
    reset(state.pending);
    reset(state.histories);
    reset(state.cold);
    resetIfUsed(state.spins);
    resetIfUsed(state.caches);
    resetIfUsed(state.riders);
    resetIfUsed(state.frictionWarmStarts);
    resetIfUsed(state.piles.places);

    const BodySpec& spec = state.stage->bodies[ball];
    HotBall& hot = state.balls[ball];
    assert(spec.radius > 0 && spec.mass > 0);
    // Other balls may still have events with the ball that had this index, and State::held may list it. So
    // the version counts on, and `listed` stays.
    hot = {.position = spec.start.position,
           .velocity = spec.start.velocity,
           .time = state.now,
           .radius = spec.radius,
           .inverseMass = 1 / spec.mass,
           .version = hot.version + 1,
           .hasFilter = spec.isSensor || spec.layer != 0,
           .speck = state.stage->isSpeck(ball),
           .listed = hot.listed};
    state.cold[ball].random = spec.random;
    if (state.stage->isRough || spec.start.spin != 0)
        allowSpin(state);
    if (!state.spins.empty())
        state.spins[ball] = {{spec.start.angle, spec.start.spin}, state.now};
}

void layOutGrid(State& state) {
    endPiles(state);
    if (state.balls.empty())
        return;
    state.topSpeedSquared = 0;
    for (Index ball = 0; ball < state.balls.size(); ++ball)
        if (!state.balls[ball].gone)
            state.noteSpeed(ball);
    state.grid = BallGrid(*state.stage, listOf(state.balls, [&](const HotBall& ball) {
        return ball.gone ? std::nullopt : std::optional(state.flightAt(ball, state.now).position);
    }));
}

} // namespace

void start(State& state) {
    assert(state.balls.empty());
    for (Index ball = 0; ball < state.stage->bodies.size(); ++ball) {
        makeRecords(state, ball);
        HotBall& hot = state.balls[ball];
        hot.position = clearPlace(state, ball, hot.position, hot.velocity);
    }
    layOutGrid(state);
    for (Index ball = 0; ball < state.balls.size(); ++ball)
        noteOverlaps(state, ball);
    for (Index ball = 0; ball < state.balls.size(); ++ball)
        resume(state, ball);
}

void regrid(State& state) {
    assert(state.pending.size() == state.balls.size() && state.histories.size() == state.balls.size() &&
           state.cold.size() == state.balls.size());
    assert(state.spins.empty() || state.spins.size() == state.balls.size());
    assert(state.caches.empty() || state.caches.size() == state.balls.size());
    state.queue.closeWindow();
    layOutGrid(state);
    for (Index ball = 0; ball < state.balls.size(); ++ball)
        predict(state, ball);
}

void admit(State& state, Stage& stage, Index ball) {
    if (ball < state.piles.places.size() && state.piles.places[ball].pile != Piles::none)
        evict(state, state.piles.all[state.piles.places[ball].pile], state.piles.places[ball].slot);
    makeRecords(state, ball);
    state.scenery.widenOverhang(2 * state.stage->largestRadius);
    if (state.grid.suits(stage)) {
        state.grid.insert(ball, state.balls[ball].radius, state.balls[ball].position);
    } else {
        if (state.held.empty())
            refitScales(state, stage);
        regrid(state);
    }
    state.piles.noteNewcomer(ball);
    arrive(state, ball, true);
    resume(state, ball);
}

void setMotion(State& state, Index ball, const Motion& motion) {
    assert(!state.balls[ball].gone);
    const Motion before = smoothedMotion(state, ball, state.now);
    if (motion == before)
        return;
    wakeIsland(state, ball);
    const Motion shown = smoothedMotion(state, ball, state.now);
    if (motion.spin != before.spin)
        allowSpin(state);
    HotBall& hot = state.restart(ball);
    // A ball that is pushed along its floor goes on hopping in step with the others there, so that its hits
    // on them stay level.
    const Vec2 push = motion.velocity - shown.velocity;
    const bool keepsHopping = hot.supported && motion.position == before.position &&
                              std::abs(dot(push, unit(state.caches[ball].support))) <=
                                  tuning::smallIslandTolerance * (state.scales().slowSpeed() + length(push));
    if (keepsHopping) {
        hot.velocity += push;
        state.setSpin(ball, state.rotationAt(ball, state.now).spin + (motion.spin - shown.spin));
    } else {
        release(state, ball);
        hot.position = motion.position;
        hot.velocity = motion.velocity;
        state.setSpin(ball, motion.spin);
        arrive(state, ball, false);
    }
    resume(state, ball);
}

void followRoughness(State& state) {
    if (!state.stage->isRough)
        return;
    allowSpin(state);
    state.frictionWarmStarts.resize(state.caches.size());
}

void refitScales(State& state, Stage& stage) {
    std::vector<double> radii;
    for (Index ball = 0; ball < state.balls.size(); ++ball)
        if (!state.balls[ball].gone && stage.bodies[ball].hasSize())
            radii.push_back(stage.bodies[ball].radius);
    stage.fitScales(std::move(radii), state.scenery.fastestTurning());
    for (Index ball = 0; ball < state.balls.size(); ++ball)
        state.balls[ball].speck = stage.isSpeck(ball);
}

void refitStage(State& state, Stage& stage) {
    stage.largestRadius = 0;
    stage.isRough = stage.isRoughWithoutBodies;
    for (Index ball = 0; ball < state.balls.size(); ++ball)
        if (!state.balls[ball].gone) {
            stage.largestRadius = std::max(stage.largestRadius, stage.bodies[ball].radius);
            stage.isRough = stage.isRough || stage.bodies[ball].material.friction > 0.0;
        }
    if (!stage.isRough) {
        state.frictionWarmStarts.clear();
        for (Spin& spin : state.spins)
            spin.support = 0;
    }
    refitScales(state, stage);
}

} // namespace carom::balls
