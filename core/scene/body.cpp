#include "scene/body.h"

#include "geometry/lamina.h"
#include "geometry/shapes.h"
#include "scene/drive.h"

namespace carom {

bool hasBodies(const Scene& scene) {
    return std::ranges::any_of(scene.shapes, [](const Shape& shape) { return bool(shape.body); });
}

const Pose* findPose(std::span<const Pose> poses, Index shape) {
    const auto found = std::ranges::lower_bound(poses, shape, {}, &Pose::shape);
    return found != poses.end() && found->shape == shape ? &*found : nullptr;
}

std::size_t countFree(std::span<const Pose> poses) {
    return static_cast<std::size_t>(std::ranges::count_if(poses, &Pose::isFree));
}

Motion motionOf(const Shape& shape) {
    // These bindings name every member, so a new one does not compile until this file deals with it.
    if (const auto* ball = std::get_if<Ball>(&shape.geometry)) {
        const auto& [centre, radius, velocity, mass, spin, angle, inertia] = *ball;
        return {centre, angle, velocity, spin};
    }
    if (!shape.body)
        return {};
    const auto& [mass, velocity, spin, turns, angle, unknownKeys] = *shape.body;
    return {laminaOf(shape.geometry).centroid, angle, velocity, turns ? spin : 0};
}

void setMotion(Shape& shape, const Motion& motion) {
    shape.geometry = posed(shape, motion);
    setMotionInPlace(shape, motion);
}

void setMotionInPlace(Shape& shape, const Motion& motion) {
    assert(isFree(shape));
    const auto set = [&](auto& mover) {
        mover.angle = motion.angle;
        mover.velocity = motion.velocity;
        mover.spin = motion.spin;
    };
    if (auto* ball = std::get_if<Ball>(&shape.geometry))
        return set(*ball);
    RigidBody body = *shape.body;
    set(body);
    shape.body = std::move(body);
}

void setVelocity(Shape& shape, Vec2 velocity) {
    Motion motion = motionOf(shape);
    motion.velocity = velocity;
    setMotionInPlace(shape, motion);
}

MassData massOf(const Shape& shape) {
    if (const auto* ball = std::get_if<Ball>(&shape.geometry))
        return {ball->mass, ball->inertia * ball->mass * square(ball->radius), ball->radius};
    const Lamina lamina = laminaOf(shape.geometry);
    return {shape.body->mass, shape.body->mass * lamina.gyration, lamina.reach};
}

Geometry posed(const Geometry& drawn, Vec2 pivot, const Motion& start, const Motion& motion) {
    if (const auto* ball = std::get_if<Ball>(&drawn))
        return Ball{motion.position, ball->radius, motion.velocity, ball->mass,
                    motion.spin,     motion.angle, ball->inertia};
    const double turn = motion.angle - start.angle;
    return translated(turn == 0 ? drawn : turnedAbout(drawn, pivot, turn), motion.position - start.position);
}

Geometry posed(const Shape& shape, const Motion& motion) {
    return posed(shape.geometry, pivotOf(shape), motionOf(shape), motion);
}

Geometry geometryAt(const Shape& shape, const ObstacleState& state) {
    return isFree(shape) ? shape.geometry : posed(shape, {state.offset, state.angle});
}

Geometry geometryAt(const Shape& shape, const BodyState& state) {
    return posed(shape, {state.position, state.angle, state.velocity, state.spin});
}

} // namespace carom
