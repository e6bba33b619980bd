#include "scene/body.h"

#include "geometry/shapes.h"
#include "scene/drive.h"

namespace carom {
namespace {

Geometry turnedAndMoved(Geometry drawn, Vec2 pivot, double degrees, Vec2 offset) {
    if (degrees != 0)
        drawn = turnedAbout(std::move(drawn), pivot, degrees);
    return translated(std::move(drawn), offset);
}

} // namespace

const Pose* findPose(std::span<const Pose> poses, Index shape) {
    const auto found = std::ranges::lower_bound(poses, shape, {}, &Pose::shape);
    return found != poses.end() && found->shape == shape ? &*found : nullptr;
}

std::size_t countFree(std::span<const Pose> poses) {
    return static_cast<std::size_t>(std::ranges::count_if(poses, &Pose::isFree));
}

Motion motionOf(const Shape& shape) {
    if (!isFree(shape))
        return {};
    // This binding names every member of Ball, so a new one does not compile until this file deals with it.
    const auto& [centre, radius, velocity, mass, spin, angle, inertia] = std::get<Ball>(shape.geometry);
    return {centre, angle, velocity, spin};
}

void setMotion(Shape& shape, const Motion& motion) {
    assert(isFree(shape));
    shape.geometry = posed(shape.geometry, {}, motion);
}

void setVelocity(Shape& shape, Vec2 velocity) {
    std::get<Ball>(shape.geometry).velocity = velocity;
}

MassData massOf(const Shape& shape) {
    const Ball& ball = std::get<Ball>(shape.geometry);
    return {ball.mass, ball.inertia * ball.mass * square(ball.radius), ball.radius};
}

Geometry posed(const Geometry& drawn, Vec2 pivot, const Motion& motion) {
    if (const auto* ball = std::get_if<Ball>(&drawn))
        return Ball{motion.position, ball->radius, motion.velocity, ball->mass,
                    motion.spin,     motion.angle, ball->inertia};
    return turnedAndMoved(drawn, pivot, motion.angle, motion.position);
}

Geometry geometryAt(const Shape& shape, const ObstacleState& state) {
    return turnedAndMoved(shape.geometry, pivotOf(shape), state.angle, state.offset);
}

} // namespace carom
