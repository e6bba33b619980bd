#include "simulation/run.h"

#include "scene/limits.h"
#include "scene/validation.h"
#include "simulation/joints/posing.h"

#include <utility>

namespace carom {

std::unique_ptr<Run> makeRun(const Scene& scene, double startTime, const SceneryState& before,
                             Mutability mutability, std::span<const JointState> stuck) {
    validate(scene);
    requireWithin("start time", startTime, 0, limits::runSeconds);
    auto stage = std::make_shared<const Stage>(scene, startTime, before, mutability, stuck);
    std::unique_ptr<Run> run = stage->settings.bounce != BounceMode::Exact ? makeSteppedRun(stage)
                               : stage->hasOnlyBalls                       ? makeBallRun(stage)
                                                                           : makeBodyRun(stage);
    if (mutability == Mutability::Changeable) // Now, so that the first change costs no more than any other.
        run->ownStage();
    return run;
}

std::unique_ptr<Run> makeRunWithInput(const Scene& scene, double startTime, Mutability mutability) {
    const std::optional<Scene> met = assembled(scene);
    std::unique_ptr<Run> run = makeRun(met ? *met : scene, startTime, {}, mutability);
    std::vector<RunInput> inputs = runInputsOf(scene.settings.input, scene);
    std::erase_if(inputs, [&](const RunInput& input) { return input.time < startTime; });
    run->inputs = std::make_shared<const std::vector<RunInput>>(std::move(inputs));
    return run;
}

std::unique_ptr<Run> Run::clone() const {
    std::unique_ptr<Run> other = copy();
    if (std::exchange(other->ownStage_, nullptr))
        other->ownStage();
    return other;
}

Stage& Run::ownStage() {
    if (!ownStage_) {
        auto own = std::make_shared<Stage>(*stage_);
        ownStage_ = own.get();
        stage_ = std::move(own);
        followStage();
    }
    return *ownStage_;
}

std::optional<Motion> Run::shownMotionOf(Index body) const {
    std::optional<Motion> motion = motionOf(body);
    if (motion) {
        motion->position += stage_->origin;
        motion->velocity += Vec2{}; // Adding zero turns -0 into 0, here and for the spin.
        motion->spin += 0.0;
    }
    return motion;
}

Poses Run::freePoses() const {
    Poses all;
    all.reserve(stage_->bodies.size());
    for (const Stage::Listed listed : stage_->sceneOrder)
        if (const auto motion = shownMotionOf(listed.body);
            motion && stage_->bodies[listed.body].shape == listed.shape)
            all.push_back({listed.shape, *motion, true});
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
