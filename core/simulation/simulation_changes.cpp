// What a game does to a running Simulation. Each function checks all that it is given before it changes
// anything.

#include "scene/limits.h"
#include "scene/validation.h"
#include "simulation/run.h"
#include "text/text.h"

namespace carom {
namespace {

void beginChange(Run& run) {
    if (run.journal().isInHandler())
        throw Error("a simulation cannot be changed from its event handler; do it after advanceTo() returns");
    run.journal().keepEvents();
    run.ownStage();
    run.catchUp();
}

void enterBodyEngine(std::unique_ptr<Run>& run) {
    if (!run->stage().hasOnlyBalls)
        return;
    run = makeBodyRunFrom(*run);
    run->ownStage().hasOnlyBalls = false;
    beginChange(*run);
}

/// What a shape's number stands for now. Both are empty for a shape that is gone.
struct Target {
    std::optional<Index> body{};
    bool isObstacle = false;
};

Target targetOf(Run& run, Index shape) {
    const Stage& stage = run.stage();
    if (shape >= stage.shapeCount)
        throw Error(concat("the simulation has no shape number ", shape));
    if (const std::optional<Index> body = stage.bodyOf(shape))
        return {run.motionOf(*body) ? body : std::nullopt};
    const bool wasFree = shape < stage.startsFree.size() && stage.startsFree[shape];
    return {std::nullopt, !wasFree && run.scenery().has(shape)};
}

/// Applies `changeBody` or `changeObstacle`, whichever suits the shape. Returns false if the shape is gone.
template <class ChangeBody, class ChangeObstacle>
bool changeShape(Run& run, Index shape, ChangeBody changeBody, ChangeObstacle changeObstacle) {
    beginChange(run);
    const Target target = targetOf(run, shape);
    if (target.body) {
        Motion motion = *run.motionOf(*target.body);
        changeBody(motion);
        run.setMotion(*target.body, motion);
    } else if (target.isObstacle) {
        run.changeScenery(changeObstacle);
    }
    return target.body || target.isObstacle;
}

} // namespace

Index Simulation::add(const Shape& shape) {
    within("the added shape", [&] {
        validate(shape);
        validate(shape, run_->stage().settings);
    });
    beginChange(*run_);
    if (shape.body || shape.sticky)
        enterBodyEngine(run_);
    Stage& stage = run_->ownStage();
    const Index number = stage.shapeCount;
    if (number == std::numeric_limits<Index>::max())
        throw Error(concat("a simulation takes at most ", number, " shapes in all"));
    stage.noteShape(shape);
    if (isFree(shape)) {
        const Index body = run_->journal().takePlace();
        stage.addBody(body, shape);
        run_->admit(body);
    } else {
        ++stage.shapeCount;
        run_->changeScenery([&](Scenery& scenery, double time) {
            return scenery.add(shape, number, stage.rules.numberOf(shape.layer), time);
        });
    }
    return number;
}

bool Simulation::remove(Index shape) {
    beginChange(*run_);
    const Target target = targetOf(*run_, shape);
    if (target.body) {
        run_->journal().dismissed(time(), *target.body, run_->motionOf(*target.body)->position);
        run_->dismiss(*target.body);
    } else if (target.isObstacle) {
        run_->changeScenery([&](Scenery& scenery, double time) { return scenery.dismiss(shape, time); });
        run_->journal().forget(shape);
    }
    return target.body || target.isObstacle;
}

bool Simulation::moveBy(Index shape, Vec2 offset) {
    requireInLimits("offset", offset);
    return changeShape(
        *run_, shape, [&](Motion& motion) { motion.position += offset; },
        [&](Scenery& scenery, double time) { return scenery.moveBy(shape, offset, time); });
}

bool Simulation::setVelocity(Index shape, Vec2 velocity) {
    requireInLimits("velocity", velocity);
    for (const int axis : {0, 1})
        if (run_->stage().isPeriodic(axis) && along(velocity, axis) != 0 && targetOf(*run_, shape).isObstacle)
            throw Error(
                "the velocity would take the obstacle through a periodic side, which only balls pass");
    return changeShape(
        *run_, shape, [&](Motion& motion) { motion.velocity = velocity; },
        [&](Scenery& scenery, double time) { return scenery.steer(shape, velocity, std::nullopt, time); });
}

bool Simulation::setSpin(Index shape, double spin) {
    requireWithin("spin", spin, -limits::spin, limits::spin);
    return changeShape(
        *run_, shape, [&](Motion& motion) { motion.spin = spin; },
        [&](Scenery& scenery, double time) { return scenery.steer(shape, std::nullopt, spin, time); });
}

bool Simulation::applyImpulse(Index shape, Vec2 impulse, std::optional<Vec2> point) {
    requireInLimits("point", point.value_or(Vec2{}));
    beginChange(*run_);
    const Target target = targetOf(*run_, shape);
    if (target.isObstacle)
        throw Error(concat("shape number ", shape, " is an obstacle, which no impulse can move"));
    if (!target.body)
        return false;
    const BodySpec& spec = run_->stage().bodies[*target.body];
    Motion motion = *run_->motionOf(*target.body);
    const Vec2 arm = point ? *point - run_->stage().origin - motion.position : Vec2{};
    const double turn = cross(arm, impulse) * spec.inverseInertia() / radiansPerDegree;
    within("the impulse", [&] {
        requireInLimits("velocity", motion.velocity + impulse / spec.mass);
        requireWithin("spin", turn, -limits::spin, limits::spin);
    });
    motion.velocity += impulse / spec.mass;
    motion.spin += turn;
    run_->setMotion(*target.body, motion);
    return true;
}

Index Simulation::addJoint(const Joint& joint, Index a, std::optional<Index> b) {
    beginChange(*run_);
    // The centre of mass of a free shape, or nothing for an obstacle.
    const auto centreOf = [&](Index shape) -> std::optional<Vec2> {
        const Target target = targetOf(*run_, shape);
        if (!target.body && !target.isObstacle)
            throw Error(concat("shape number ", shape, " is gone"));
        return target.body ? std::optional(run_->shownMotionOf(*target.body)->position) : std::nullopt;
    };
    Joint filled;
    within("the added joint", [&] {
        validate(joint);
        requireJointsAllowed(run_->stage().settings);
        const std::optional<Vec2> centreOfA = centreOf(a);
        const std::optional<Vec2> centreOfB = b ? centreOf(*b) : std::nullopt;
        if (a == b || (!centreOfA && !centreOfB))
            throw Error(a == b ? "it joins a shape to itself" : "it joins no ball and no body");
        if ((!joint.from && !centreOfA) || (hasLength(joint.type) && !joint.to && !centreOfB))
            throw Error("an end on an obstacle or in the world needs its point");
        filled = filledIn(joint, centreOfA.value_or(Vec2{}), centreOfB);
        requireLength(filled);
    });
    enterBodyEngine(run_);
    Index number = 0;
    within("the added joint", [&] { number = run_->addJoint(run_->stage().specOf(0, filled, {a, b})); });
    return number;
}

bool Simulation::removeJoint(Index joint) {
    beginChange(*run_);
    return run_->removeJoint(joint);
}

} // namespace carom
