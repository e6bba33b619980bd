// The bindings here name every member of Ball, BallState and Motion. So a new member fails to compile until
// this file has dealt with it.
#include "scene/motion.h"

#include "geometry/shapes.h"

namespace carom {

const Motion* findMotion(const Motions& motions, Index shape) {
    const auto found = std::ranges::lower_bound(motions, shape, {}, &ShapeMotion::shape);
    return found != motions.end() && found->shape == shape ? &found->motion : nullptr;
}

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

BallState ballStateOf(const ShapeMotion& ball) {
    [[maybe_unused]] const auto& [position, angle, velocity, spin] = ball.motion;
    assert(angle == 0 && spin == 0); // A BallState cannot hold them.
    return {ball.shape, position, velocity};
}

Motions motionsOf(std::span<const BallState> balls) {
    return listOf(balls, [](const BallState& ball) {
        const auto& [shape, position, velocity] = ball;
        return ShapeMotion{shape, {.position = position, .velocity = velocity}};
    });
}

} // namespace carom
