#include "simulation/balls/steps.h"

namespace carom::balls {
namespace {

void prefetchBall(const State& state, Index ball) {
    prefetch(state.balls[ball]);
    prefetch(state.pending[ball]);
    prefetch(state.histories[ball]);
    prefetch(state.queue.timeOf(ball));
    state.grid.homeLevel(ball).prefetchEntry(ball);
}

/// The ball that `ball` will hit next, or `ball` itself if its next event is with no other.
Index otherBallOf(const State& state, Index ball) {
    const Pending& event = state.pending[ball];
    return event.collider.kind == ColliderId::Kind::Ball && !event.crossing ? event.collider.index : ball;
}

} // namespace

void prefetchUpcoming(const State& state) {
    if (state.balls.size() < tuning::ballsToPrefetch)
        return;
    // A pipeline: as an event moves up the queue, each stage reads what an earlier stage has loaded for it.
    prefetchBall(state, state.queue.upcoming(8));
    const Index later = state.queue.upcoming(6);
    prefetchBall(state, otherBallOf(state, later));
    state.grid.homeLevel(later).prefetchCells(later, state.pending[later].crossing.step);
    const Index hit = otherBallOf(state, state.queue.upcoming(4));
    state.grid.homeLevel(hit).prefetchCells(hit, {});
    if (state.balls.size() < tuning::ballsToPrefetchNeighbours)
        return;
    const Index soon = state.queue.upcoming(2);
    state.grid.homeLevel(soon).prefetchNeighbours(soon, state.pending[soon].crossing.step,
                                                  state.balls.data());
    if (const Index collider = otherBallOf(state, soon); collider != soon)
        state.grid.homeLevel(collider).prefetchNeighbours(collider, {}, state.balls.data());
}

} // namespace carom::balls
