#pragma once

// Gives a ball the result of a solve.

#include "simulation/balls/contact/island.h"

namespace carom::balls {

/// What a solve has found of a ball's contacts.
struct ContactFlags {
    bool held = false;   ///< One of them lasts.
    bool packed = false; ///< A ball pushes it.
    bool pushed = false; ///< Anything does.
};

struct BallUpdate {
    ContactFlags mark;
    Vec2 velocity{}; ///< A change, like the next two.
    double spin = 0;
    Vec2 shift{};
    std::optional<double> squeezeSpeed{};
};

/// What is the same for all the balls of one solve.
struct SolveFacts {
    SolveReason reason = SolveReason::Tick;
    double span = 0; ///< timeToTick().
    bool touchesMover = false;
};

/// Holds or releases the ball too. Returns false for a ball that was free and stays on its path.
bool applyUpdate(State& state, Index ball, const BallUpdate& update, const SolveFacts& facts);

/// The speed under which the balls of an island of this size can fall asleep.
double sleepSpeed(const Scales& scales, std::size_t balls);

/// Notes whether a ball that a tick has left with this mean velocity is still. Returns whether it has been so
/// for long enough to sleep.
bool noteStillness(State& state, Index ball, Vec2 meanVelocity, double stillSpeed, bool ridesMover);

} // namespace carom::balls
