#pragma once

#include "support/workloads.h"

#include <cmath>
#include <numbers>

namespace carom::test {

inline Shape bodyOf(std::string id, Geometry geometry, RigidBody body = {}) {
    return {.id = std::move(id), .geometry = std::move(geometry), .body = std::move(body)};
}

/// The shapes under a gravity of 980 px/s².
inline Scene fallingScene(std::vector<Shape> shapes, double friction, double restitution) {
    return {{.simulation = {.gravity = {0, 980}, .restitution = restitution, .friction = friction}},
            std::move(shapes)};
}

// Hits with round numbers. Each is at t = 1, with a closing speed of 100 and a restitution of 0.5.

/// Ball a, of mass 1, hits rod b, of mass 2 and I = 3750, at (425, 285). The lever is 25, which makes the rod
/// start to turn about the point 75 to the left of its centre. The impulse is
///   1.5 × 100 / (1 + 1/2 + 25² / 3750) = 90.
inline Scene ballAndRod() {
    const double length = std::sqrt(150.0 * 150 - 30 * 30);
    Scene scene = sceneOf({Ball{{425, 175}, 10, {0, 100}}, Rect{400 - length / 2, 285, length, 30}}, {}, 0.5);
    scene.shapes[1].body = RigidBody{.mass = 2};
    return scene;
}

/// A box of 80 by 60, of mass 1 and I = 2500 / 3, meets the bottom side with the corner at (14, 48) from its
/// centre.
inline Scene boxOnItsCorner() {
    const double degrees = std::atan2(3, 4) * 180 / std::numbers::pi;
    Scene scene = sceneOf({Rect{360, 422, 80, 60, degrees}}, {}, 0.5);
    scene.shapes[0].body = RigidBody{.velocity = {0, 100}};
    return scene;
}

} // namespace carom::test
