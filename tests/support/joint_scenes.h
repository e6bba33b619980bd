#pragma once

#include "support/body_scenes.h"

namespace carom::test {

/// A ball "a" of radius 10 and mass 1 on a joint "j" of length 200 from (400, 100), at rest `degrees` to the
/// right of straight down. Gravity is 980.
inline Scene pendulum(Joint::Type type, double degrees) {
    const Vec2 pivot{400, 100};
    Scene scene = sceneOf({Ball{pivot + direction(90 - degrees) * 200, 10}}, {0, 980});
    scene.settings.joints = {{.id = "j", .type = type, .a = "a", .to = pivot}};
    return scene;
}

/// The sticky ball a, of mass 2, meets b, of mass 1, at t = 1 along the normal (0.8, 0.6). Both have a radius
/// of 25.
inline Scene stickyPucks() {
    Scene scene = sceneOf({Ball{{110, 300}, 25, {90, 0}, 2}, Ball{{240, 330}, 25}});
    scene.shapes[0].sticky = true;
    return scene;
}

/// Without gravity, the ball's string goes taut at t = 1, when it points along (0.6, 0.8). The ball moves at
/// (100, 0), so its ends then part at 60.
inline Scene slackString(double restitution) {
    Scene scene = sceneOf({Ball{{420, 260}, 10, {100, 0}}});
    scene.settings.joints = {{.id = "j",
                              .type = Joint::Type::String,
                              .a = "a",
                              .to = Vec2{400, 100},
                              .length = 200,
                              .restitution = restitution}};
    return scene;
}

} // namespace carom::test
