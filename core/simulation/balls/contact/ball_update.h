#pragma once

// Gives a ball the result of a solve.

#include "simulation/balls/contact/island.h"

namespace carom::balls {

/// What a solve has found of a ball's contacts.
struct ContactFlags {
    bool held = false;   ///< One of the ball's contacts is lasting.
    bool packed = false; ///< Another ball pushes it.
    bool pushed = false; ///< A ball or a wall pushes it.
};

/// What a solve does to one ball.
struct BallUpdate {
    ContactFlags mark;
    Vec2 velocity{};                      ///< The change of velocity, in px/s.
    double spin = 0;                      ///< The change of spin, in degrees a second.
    Vec2 shift{};                         ///< The change of position from position correction, in px.
    Vec2 boost{};                         ///< A further change of velocity, along a smooth track.
    std::optional<double> squeezeSpeed{}; ///< Set if the ball is squeezed; see ContactCache::squeezeSpeed.
};

/// What is the same for all the balls of one solve.
struct SolveFacts {
    SolveReason reason = SolveReason::Tick;
    double span = 0; ///< Seconds until the next tick; see timeToTick().
    bool touchesMover = false;
};

/// Applies a solve's result to a ball, and holds or releases it. Returns whether it needs a new prediction,
/// which is so unless it was free and stays on its path.
bool applyUpdate(State& state, Index ball, const BallUpdate& update, const SolveFacts& facts);

/// The speed, in px/s, under which the balls of an island of this size can fall asleep.
double sleepSpeed(const Scales& scales, std::size_t balls);

/// Notes whether a ball that a tick has left with this mean velocity is still. Returns whether it has been so
/// for long enough to sleep.
bool noteStillness(State& state, Index ball, Vec2 meanVelocity, double stillSpeed, bool ridesMover);

} // namespace carom::balls
