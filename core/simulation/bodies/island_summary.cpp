#include "simulation/bodies/island_summary.h"

#include "simulation/bodies/state.h"

namespace carom::bodies {

void IslandSummary::add(const Body& body, double speed, double now) {
    ++members;
    lightest = std::min(lightest, body.mass);
    heaviest = std::max(heaviest, body.mass);
    topSpeed = std::max(topSpeed, speed);
    crowdedUntil = std::max(crowdedUntil, body.heat.crowdedUntil);
    solves = std::max(solves, body.heat.countsUntil > now ? body.heat.solves : 0);
    needsExactSolver =
        needsExactSolver || !body.joints.empty() || body.heat.isJammed(now) || body.heat.exactUntil > now;
}

void IslandSummary::add(const Pair& pair, Vec2 normal, Vec2 down) {
    isOnMover = isOnMover || pair.isWithMover();
    isDamped = isDamped || pair.isDamped();
    squareContacts +=
        !pair.wall && std::abs(dot(normal, down) * cross(normal, down)) < tuning::squareTilt ? 1 : 0;
}

bool IslandSummary::suitsBatches(const State& state) const {
    const bool isWall = members <= tuning::exactWall && isSquare(tuning::wallShare);
    // A mover can throw its bodies about too hard for straight rows, and a few can afford the exact solver.
    const bool isFewOnMover = isOnMover && members <= tuning::exactHeap;
    return !needsExactSolver && !isWall && !isFewOnMover &&
           carom::suitsBatches(state.stage->scales, lightest, heaviest, topSpeed);
}

bool IslandSummary::suitsPile(const State& state) const {
    const bool isWorthExactness =
        members <= tuning::exactHeap && topSpeed < tuning::pressedSpeed * state.slowSpeed();
    return useShortcuts && isDamped && members > tuning::smallIsland && suitsBatches(state) &&
           (crowdedUntil > state.now || (isHeap() && !isWorthExactness));
}

} // namespace carom::bodies
