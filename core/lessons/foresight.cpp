#include "lessons/foresight.h"

#include "lessons/curve_forces.h"
#include "scene/limits.h"
#include "simulation/events.h"
#include "simulation/run.h"

namespace carom {
namespace {

/// The most work for one look ahead, which keeps it to a few milliseconds.
constexpr std::uint64_t foresightWork = 300'000;

/// Adds a force to the list, or to one of its kind that points nearly the same way on the same shape.
void gather(std::vector<Force>& forces, const Force& next) {
    const bool isContact = next.kind == Force::Kind::Normal || next.kind == Force::Kind::Friction;
    for (Force& known : forces)
        if (isContact && known.shape == next.shape && known.kind == next.kind &&
            dot(unit(known.force), unit(next.force)) > 0.99) {
            known.point += (next.point - known.point) *
                           (length(next.force) / (length(known.force) + length(next.force)));
            known.force += next.force;
            return;
        }
    forces.push_back(next);
}

} // namespace

std::vector<Force> forcesIn(const Simulation& simulation, const Scene& scene) {
    // The other engines keep no forces, so the body engine takes over from their state.
    std::unique_ptr<Run> run = runOf(simulation).clone();
    if (run->stage().hasOnlyBalls) {
        if (run->time() > run->stage().startTime)
            run = makeBodyRunFrom(*run);
        else
            run = makeBodyRun(std::make_shared<const Stage>(run->stage()));
    }
    run->journal().reportTo(nullptr);
    run->advanceTo(run->time(), run->work() + foresightWork);
    std::vector<Force> forces;
    for (const Force& force : run->forces())
        gather(forces, force);
    const Stage& stage = run->stage();
    const Poses poses = runOf(simulation).freePoses();
    for (const Pose& pose : poses)
        followCurves(forces, pose, scene);
    for (const Pose& pose : poses)
        if (stage.settings.drag > 0 && pose.motion.velocity != Vec2{})
            forces.push_back({Force::Kind::Friction, pose.shape, pose.motion.position,
                              unit(pose.motion.velocity) *
                                  (-stage.settings.drag * stage.bodies[*stage.bodyOf(pose.shape)].mass)});
    return forces;
}

Aim aimOf(Simulation simulation, Index shape, double seconds) {
    constexpr int steps = 100;
    Aim aim;
    bool hasLeft = false;
    const auto onEvent = [&](const Event& event) {
        const Event own = isBetweenFree(event) && event.other == shape ? seenFromOther(event) : event;
        if (aim.hit || hasLeft || own.ball != shape)
            return;
        hasLeft = isPassage(own.kind) || own.kind == EventKind::Pocket || own.kind == EventKind::Crush;
        if (isHit(own.kind))
            aim.hit = own;
        if (aim.hit || hasLeft)
            aim.path.push_back(own.position);
    };
    const double start = simulation.time();
    for (int step = 1; step <= steps && !aim.hit && !hasLeft; ++step) {
        const std::optional<BallState> now =
            simulation.ball(shape) ? simulation.ball(shape) : simulation.body(shape);
        if (now)
            aim.path.push_back(now->position);
        if (!now || !simulation.advanceTo(std::min(start + seconds * step / steps, limits::runSeconds),
                                          onEvent, foresightWork / 10))
            break;
    }
    return aim;
}

} // namespace carom
