// Statistics of the free (dynamic) bodies at one moment.
#pragma once

#include "geometry/basics.h"
#include "scene/body.h"

namespace carom {

/// One body with the total mass, the total momentum and the centre of mass of `bodies`, and no spin. Empty if
/// there are no bodies.
std::optional<Body> centreOfMass(std::span<const Body> bodies);

/// m v² / 2 + I ω² / 2, for the mass m, the speed v, the moment of inertia I and the spin ω in radians a
/// second.
inline double kineticEnergyOf(const Body& body) {
    return (body.mass * dot(body.velocity, body.velocity) +
            body.inertia * square(body.spin * radiansPerDegree)) /
           2;
}

/// A body's potential energy in gravity. It is zero at the world's bottom-left corner, as in Totals.
inline double potentialEnergyOf(const Body& body, const Settings& settings) {
    const Box world = settings.world.box();
    return body.mass * dot(settings.simulation.gravity, Vec2{world.min.x, world.max.y} - body.position);
}

constexpr Vec2 momentumOf(const Body& body) {
    return body.velocity * body.mass;
}

/// I ω + m d × v, where d runs from `about` to the body's centre of mass. It is positive if clockwise.
constexpr double angularMomentumOf(const Body& body, Vec2 about) {
    return body.inertia * body.spin * radiansPerDegree + cross(body.position - about, momentumOf(body));
}

/// Balls as a gas in one convex container.
struct GasState {
    double temperature = 0; ///< kT, which in two dimensions is the mean kinetic energy of travel.
    double area = 0;
    double pressure = 0; ///< The force on each unit of length of the walls.
};

/// Sums over the impulses J that walls give to a gas at the points r, each divided by the seconds in which
/// they came.
struct WallLoad {
    Vec2 force;        ///< Of J.
    double virial = 0; ///< Of J·r.
};

GasState gasStateOf(std::span<const Body> bodies, const WallLoad& load);

struct SpeedHistogram {
    double binWidth = 0; ///< In lengths a second. The first bin starts at zero.
    std::vector<int> counts;
    /// At each half bin, from zero on: the count that a bin centred there would have in a gas of the same
    /// energy at equilibrium. That is the Maxwell-Boltzmann distribution in two dimensions.
    std::vector<double> theory;
};

/// A histogram of the bodies' speeds. Its range is a round number that changes only in steps, so that a
/// plot's axis does not jitter.
SpeedHistogram speedHistogram(std::span<const Body> bodies);

} // namespace carom
