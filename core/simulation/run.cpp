#include "simulation/run.h"

#include "scene/limits.h"
#include "scene/validation.h"

namespace carom {

std::unique_ptr<Run> makeRun(const Scene& scene, double startTime, const SceneryState& before) {
    validate(scene);
    requireWithin("start time", startTime, 0, limits::runSeconds);
    auto stage = std::make_shared<const Stage>(scene, startTime, before);
    if (stage->settings.bounce == BounceMode::Exact)
        return makeExactRun(stage);
    return makeSteppedRun(stage);
}

Motions Run::motions() const {
    Motions all;
    all.reserve(stage_->balls.size());
    for (const Index ball : stage_->sceneOrder)
        if (std::optional<Motion> motion = motionOf(ball)) {
            motion->position += stage_->origin;
            motion->velocity += Vec2{}; // Makes -0 into 0, like the next.
            motion->spin += 0.0;
            all.push_back({stage_->balls[ball].shape, *motion});
        }
    return all;
}

bool Run::playTo(double time, std::uint64_t workLimit) {
    for (; inputs && inputsDone < inputs->size() && (*inputs)[inputsDone].time < time; ++inputsDone) {
        if (!advanceTo((*inputs)[inputsDone].time, workLimit))
            return false;
        obey((*inputs)[inputsDone]);
    }
    return advanceTo(time, workLimit);
}

void Run::obeyDueInputs() {
    for (; inputs && inputsDone < inputs->size() && (*inputs)[inputsDone].time <= time(); ++inputsDone)
        obey((*inputs)[inputsDone]);
}

} // namespace carom
