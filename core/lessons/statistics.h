// Figures of many balls at one moment.
#pragma once

#include "geometry/basics.h"

#include <carom/scene.h>

#include <span>

namespace carom {

/// One ball with the mass, the momentum and the centre of mass of them all, and no radius. Nothing for none.
std::optional<Ball> centreOfMass(std::span<const Ball> balls);

/// With that of its spin.
inline double kineticEnergyOf(const Ball& ball) {
    const double rim = ball.spin * radiansPerDegree * ball.radius;
    return ball.mass * (dot(ball.velocity, ball.velocity) + ball.inertia * rim * rim) / 2;
}

/// Zero at the world's bottom-left corner, as in Totals.
inline double potentialEnergyOf(const Ball& ball, const Settings& settings) {
    const Box world = settings.world.box();
    return ball.mass * dot(settings.simulation.gravity, Vec2{world.min.x, world.max.y} - ball.centre);
}

constexpr Vec2 momentumOf(const Ball& ball) {
    return ball.velocity * ball.mass;
}

struct SpeedHistogram {
    double binWidth = 0; ///< The first bin starts at zero.
    std::vector<int> counts;
    /// At each half bin, from zero on: the count that a bin centred there would have in a gas of the same
    /// energy at equilibrium. That is the Maxwell-Boltzmann distribution in two dimensions.
    std::vector<double> theory;
};

/// The range is a round number that changes only in steps, so that an axis does not jitter.
SpeedHistogram speedHistogram(std::span<const Ball> balls);

} // namespace carom
