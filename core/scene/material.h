#pragma once

#include "scene/joint.h"

#include <algorithm>
#include <tuple>

namespace carom {

/// How a shape's surface acts in a hit. What is not set is left to the other surface, or to the scene.
struct Material {
    std::optional<double> restitution{};
    std::optional<double> friction{};
    /// As Shape::kick, in lengths a second.
    double kick = 0;

    bool operator==(const Material&) const = default;
    // libc++ 16 has no <=> for an optional.
    bool operator<(const Material& other) const {
        return std::tie(restitution, friction, kick) <
               std::tie(other.restitution, other.friction, other.kick);
    }
};

inline Material materialOf(const Shape& shape) {
    return {shape.restitution, shape.friction, shape.kick};
}

inline Material materialOfSides(const SimulationSettings& scene) {
    return {scene.sideRestitution};
}

/// Mixes two surfaces' values: the smaller if both have one, otherwise the one that is set, and otherwise the
/// scene's.
inline double valueBetween(std::optional<double> a, std::optional<double> b, double ofScene) {
    return a && b ? std::min(*a, *b) : a.value_or(b.value_or(ofScene));
}

inline double restitutionBetween(const Material& a, const Material& b, const SimulationSettings& scene) {
    return valueBetween(a.restitution, b.restitution, scene.restitution);
}

inline double frictionBetween(const Material& a, const Material& b, const SimulationSettings& scene) {
    return valueBetween(a.friction, b.friction, scene.friction);
}

inline bool isRough(const SimulationSettings& settings) {
    return settings.friction > 0 || settings.rollingResistance > 0;
}

inline bool isRough(const Shape& shape) {
    return shape.friction > 0.0;
}

/// Whether any contact in the scene can have friction or rolling resistance.
inline bool isRough(const Scene& scene) {
    return isRough(scene.settings.simulation) ||
           std::ranges::any_of(scene.shapes, [](const Shape& shape) { return isRough(shape); });
}

/// Whether a run can show a free shape turned.
inline bool canSpin(const Scene& scene) {
    return isRough(scene) || needsBodyEngine(scene) ||
           std::ranges::any_of(scene.shapes, [](const Shape& shape) {
               return motionOf(shape).spin != 0 || motionOf(shape).angle != 0;
           });
}

/// The law of every hit, in all bounce modes: the impulse J along the normal that turns the closing speed v
/// into an opening speed of e v, for the restitution e:
///   J = (1 + e) v / inverseMass
/// `inverseMass` is how much a unit of impulse changes that speed: 1/mA + 1/mB for two balls.
constexpr double normalImpulse(double closingSpeed, double restitution, double inverseMass = 1) {
    return closingSpeed * (1 + restitution) / inverseMass;
}

/// The speed that a bumper adds to a ball that leaves it at `partingSpeed`: `kick`, but only up to a total of
/// ten times `kick`. Without that cap, a ball between two bumpers would gain speed exponentially.
constexpr double bumperGain(double partingSpeed, double kick) {
    constexpr double capInKicks = 10;
    return std::clamp(capInKicks * kick - partingSpeed, 0.0, kick);
}

} // namespace carom
