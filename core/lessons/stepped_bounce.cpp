#include "lessons/stepped_bounce.h"

#include "scene/sides.h"
#include "scene/validation.h"

#include <utility>

namespace carom {
namespace {

/// Where the scene's first shape is after a frame. Nothing if it is gone, or takes too long to find.
std::optional<Vec2> afterOneFrame(Scene scene, BounceMode mode,
                                  const Simulation::EventHandler& onEvent = {}) {
    constexpr std::uint64_t work = 1'000'000;
    scene.settings.simulation.bounce = mode;
    Simulation simulation(scene);
    if (!simulation.advanceTo(1 / scene.settings.simulation.fps, onEvent, work) || simulation.balls().empty())
        return std::nullopt;
    return simulation.balls()[0].position;
}

} // namespace

std::optional<SteppedBounce> steppedBounceOf(const Event& event, const Motion& start, const Scene& scene) {
    // Each point comes from a real run of the ball and what it hit, so the figure cannot differ from the
    // modes.
    Scene alone;
    alone.settings.world = scene.settings.world;
    alone.settings.simulation = scene.settings.simulation;
    alone.shapes.push_back(scene.shapes[event.ball]);
    setMotion(alone.shapes[0], start);
    if (event.kind == EventKind::Shape)
        alone.shapes.push_back(scene.shapes[event.other]);

    // The step itself is a straight line at the velocity of the frame's end.
    Scene straight = alone;
    const double fps = scene.settings.simulation.fps;
    const Vec2 velocity = start.velocity + std::exchange(straight.settings.simulation.gravity, {}) / fps;
    setVelocity(straight.shapes[0], velocity);
    if (!isInLimits(start.position) || !isInLimits(velocity))
        return std::nullopt;
    std::optional<Event> touch;
    afterOneFrame(straight, BounceMode::Exact, [&](const Event& hit) {
        if (!touch && hit.kind == event.kind && hit.side == event.side)
            touch = hit;
    });
    const std::optional<Vec2> rough = afterOneFrame(alone, BounceMode::Clamp);

    const std::optional<Vec2> exact = afterOneFrame(alone, BounceMode::Exact);
    // If the ball bounced on something else first, as in a corner, it is no longer on the step's straight
    // line.
    if (!touch || touch->impact.before != velocity || !rough || !exact)
        return std::nullopt;
    return SteppedBounce{massOf(alone.shapes[0]).reach,
                         touch->normal,
                         start.position,
                         start.position + velocity / fps,
                         touch->position,
                         *rough,
                         *exact,
                         event.kind == EventKind::Edge};
}

} // namespace carom
