#pragma once

// The laws of friction and of table drag, for all bounce modes.
//
//   n, t     the normal from b to a, and the tangent: n turned a quarter anticlockwise
//   v, m, r  a ball's velocity, mass and radius; a wall has 1/m = 0
//   ω, w     its angular velocity, and its surface speed ω r
//   k        its `inertia`, so that its moment of inertia is I = k m r²
//   P        the hit's normal impulse
//
// Friction, with the coefficient μ and the tangential restitution β:
//   slip     S = (va - vb)·t + wa + wb
//   impulse  Q = clamp(-(1 + β) S / Σ (1 + 1/k) / m, -μ P, μ P), summed over the two bodies
//   update   va += Q t / ma,  vb -= Q t / mb,  and for each ball w += Q / (k m)
//
// Rolling resistance, with the coefficient c and the reduced radius R = 1 / (1/ra + 1/rb):
//   impulse  T = clamp(-(ωa - ωb) / (1/Ia + 1/Ib), -c R P, c R P)
//   update   ωa += T / Ia,  ωb -= T / Ib
//
// Table drag d is the acceleration -d v / |v|, until the ball stops after |v| / d seconds and a distance of
// |v|² / (2 d). It slows the surface speed at the same rate.

#include "simulation/stage.h"

namespace carom {

/// Adds friction to a hit, and sets its spins after. `impact` must already have the result of the normal
/// impulse, and the spins before. `other` is null for an obstacle or a side.
void addFriction(Impact& impact, Vec2 normal, const BodySpec& ball, const BodySpec* other, double friction,
                 double tangentialRestitution);

/// Adds rolling resistance to a hit whose spins after are set: an angular impulse against their difference,
/// of up to `rollingResistance` × the hit's impulse × the reduced radius. `omega` is an obstacle's angular
/// velocity, in radians a second.
void addRollingResistance(Impact& impact, const BodySpec& ball, const BodySpec* other,
                          double rollingResistance, double omega);

/// The path of a ball that drag has slowed for `seconds`, and has perhaps stopped.
Flight slowedFlight(Vec2 position, Vec2 velocity, double drag, double seconds);

struct Rotation {
    double angle = 0; ///< In degrees.
    double spin = 0;  ///< In degrees a second.
};

/// A ball's rotation after `seconds`, in which drag has slowed its surface speed, and has perhaps stopped it.
inline Rotation turnedOn(const Rotation& start, const BodySpec& ball, double drag, double seconds) {
    assert(drag >= 0 && ball.radius > 0);
    if (drag == 0)
        return {start.angle + start.spin * seconds, start.spin};
    const double slowing = ball.spinOf(drag);
    if (slowing * seconds >= std::abs(start.spin) && slowing > 0)
        return {start.angle + start.spin * (std::abs(start.spin) / slowing / 2), 0};
    const double loss = std::copysign(slowing * seconds, start.spin);
    return {start.angle + (start.spin - loss / 2) * seconds, start.spin - loss};
}

} // namespace carom
