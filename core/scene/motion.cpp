// The bindings here name every member of Ball and of BallState. So a new member fails to compile until each
// function has dealt with it.
#include "scene/motion.h"

#include "geometry/shapes.h"

namespace carom {

bool moves(const Shape& shape) {
    return isBall(shape.geometry);
}

Motion motionOf(const Geometry& geometry) {
    if (!isBall(geometry))
        return {anchorOf(geometry)};
    const auto& [centre, radius, velocity, mass] = std::get<Ball>(geometry);
    return {.position = centre, .velocity = velocity};
}

Geometry withMotion(Geometry geometry, const Motion& motion) {
    if (!isBall(geometry))
        return turnedAbout(withAnchor(std::move(geometry), motion.position), motion.position, motion.angle);
    auto& [centre, radius, velocity, mass] = std::get<Ball>(geometry);
    centre = motion.position;
    velocity = motion.velocity;
    return geometry;
}

BallState ballStateOf(Index shape, const Motion& motion) {
    BallState state{shape, {}, {}};
    auto& [index, position, velocity] = state;
    position = motion.position;
    velocity = motion.velocity;
    return state;
}

Motions motionsOf(std::span<const BallState> balls) {
    return listOf(balls, [](const BallState& ball) {
        const auto& [shape, position, velocity] = ball;
        return ShapeMotion{shape, {.position = position, .velocity = velocity}};
    });
}

} // namespace carom
