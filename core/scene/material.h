#pragma once

#include <carom/scene.h>

#include <algorithm>

namespace carom {

/// How a shape's surface acts in a hit. What is not set is left to the other surface, or to the scene.
struct Material {
    std::optional<double> restitution{};

    // clang-tidy 14 takes the 0 in this operator for a null pointer.
    // NOLINTNEXTLINE(modernize-use-nullptr)
    auto operator<=>(const Material&) const = default;
};

inline Material materialOf(const Shape& shape) {
    return {shape.restitution};
}

inline Material materialOfSides(const SimulationSettings& scene) {
    return {scene.sideRestitution};
}

/// The smaller where both surfaces have their own.
inline double restitutionBetween(const Material& a, const Material& b, const SimulationSettings& scene) {
    return a.restitution && b.restitution ? std::min(*a.restitution, *b.restitution)
                                          : a.restitution.value_or(b.restitution.value_or(scene.restitution));
}

/// The law of every hit, in all bounce modes: the impulse along the normal that turns a closing speed into
/// `restitution` times as much opening speed. `inverseMass` is how much a unit of impulse changes that speed.
constexpr double normalImpulse(double closingSpeed, double restitution, double inverseMass = 1) {
    return closingSpeed * (1 + restitution) / inverseMass;
}

} // namespace carom
