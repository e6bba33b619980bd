#pragma once

// The laws of friction and of table drag, for all bounce modes.
//
// With t the normal turned a quarter anticlockwise, and w a rim's speed, two surfaces slip past each other at
// (va - vb)·t + wa + wb. An impulse Q changes the velocities by ±Q·t/m, and each rim by Q/km.

#include "simulation/stage.h"

namespace carom {

/// For a hit whose impulse along the normal is done, and whose spins before are set: adds friction, and sets
/// the spins after. `other` is null for an obstacle or a side.
void addFriction(Impact& impact, Vec2 normal, const BallSpec& ball, const BallSpec* other, double friction,
                 double tangentialRestitution);

/// For a hit whose spins after are set: resists their difference with an angular impulse of up to
/// `rollingResistance` × the hit's impulse × the reduced radius. `omega` is an obstacle's, in radians a
/// second.
void addRollingResistance(Impact& impact, const BallSpec& ball, const BallSpec* other,
                          double rollingResistance, double omega);

/// The path of a ball that drag has slowed for `seconds`, and has perhaps stopped.
Flight slowedFlight(Vec2 position, Vec2 velocity, double drag, double seconds);

struct Rotation {
    double angle = 0;
    double spin = 0;
};

/// After `seconds`, in which drag has slowed the ball's rim, and has perhaps stopped it.
Rotation turnedOn(const Rotation& start, const BallSpec& ball, double drag, double seconds);

} // namespace carom
