// The bindings here name every member of Ball, BallState and Motion. So a new member fails to compile until
// this file has dealt with it.
#include "scene/motion.h"

#include "geometry/shapes.h"

namespace carom {

const Motion* findMotion(const Motions& motions, Index shape) {
    const auto found = std::ranges::lower_bound(motions, shape, {}, &ShapeMotion::shape);
    return found != motions.end() && found->shape == shape ? &found->motion : nullptr;
}

const ObstacleState* findState(std::span<const ObstacleState> obstacles, Index shape) {
    const auto found = std::ranges::lower_bound(obstacles, shape, {}, &ObstacleState::shape);
    return found != obstacles.end() && found->shape == shape ? &*found : nullptr;
}

Motion motionOf(const Geometry& ball) {
    const auto& [centre, radius, velocity, mass, spin, angle, inertia] = std::get<Ball>(ball);
    return {centre, angle, velocity, spin};
}

Ball withMotion(const Geometry& ball, const Motion& motion) {
    const auto& [position, angle, velocity, spin] = motion;
    Ball moved = std::get<Ball>(ball);
    moved.centre = position;
    moved.angle = angle;
    moved.velocity = velocity;
    moved.spin = spin;
    return moved;
}

BallState ballStateOf(const ShapeMotion& ball) {
    const auto& [position, angle, velocity, spin] = ball.motion;
    return {ball.shape, position, velocity, spin, angle};
}

Motions motionsOf(std::span<const BallState> balls) {
    return listOf(balls, [](const BallState& ball) {
        const auto& [shape, position, velocity, spin, angle] = ball;
        return ShapeMotion{shape, {position, angle, velocity, spin}};
    });
}

} // namespace carom
