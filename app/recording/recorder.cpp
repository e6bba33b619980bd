#include "recording/recorder.h"

namespace carom {
namespace {

std::optional<PathError> worstError(const Track& stepped, const ModeResult& result, const Track& exact) {
    std::optional<PathError> worst;
    for (const Pose& pose : result.poses)
        if (const BallPath* truth = exact.pathOf(pose.shape))
            if (const auto error = pathError(*truth, pose.motion, result.time, stepped.fps(), stepped.hits()))
                worst = worseOf(worst.value_or(PathError{}), *error);
    return worst;
}

} // namespace

Recorder::Recorder(const Timeline::History& history, std::size_t memory)
    : track_(history, memory), history_(std::make_shared<const Timeline::History>(history)) {}

void Recorder::record(const Recording& recording) {
    track_.record(recording_ = recording);
}

void Recorder::amend(std::shared_ptr<const Scene> edited, const Timeline::Placed& placed, bool isOutdated,
                     std::optional<EventPlace> stop) {
    track_.amend(std::move(edited), placed, isOutdated, stop);
    history_ = std::make_shared<const Timeline::History>(timeline().history());
}

bool Recorder::give(std::span<const Input> inputs) {
    if (inputs.empty())
        return true;
    // amend() can change the scene's indices, so the inputs' ids are looked up after it.
    if (timeline().hasLaterEdit())
        track_.amend(timeline().chapter().source, {}, true, {});
    const std::vector<RunInput> given = runInputsOf(inputs, *timeline().scene());
    const bool fits = given.empty() || track_.give(given);
    history_ = std::make_shared<const Timeline::History>(timeline().history());
    if (std::ranges::any_of(ghosts_,
                            [&](const Track& ghost) { return ghost.timeline().time() > inputs[0].time; }))
        ghostsOf_ = {};
    else if (ghostsOf_.first == timeline().scene() && !given.empty())
        for (Track& ghost : ghosts_)
            ghost.give(given);
    return fits;
}

void Recorder::restore(const Timeline::History& history, double time) {
    ghostsOf_ = {}; // Restarts the ghosts, whose input may not be this history's.
    track_.restore(history, time);
    history_ = std::make_shared<const Timeline::History>(history);
}

bool Recorder::goTo(double time, bool isPlaying, const Timeline::KeepGoing& keepGoing) {
    const bool arrived = track_.goTo(time, isPlaying, keepGoing);
    syncGhosts();
    return std::ranges::all_of(
               ghosts_, [&](Track& ghost) { return ghost.goTo(timeline().time(), isPlaying, keepGoing); }) &&
           arrived;
}

/// Creates or drops the ghosts as needed. They start afresh from the run's own state, at its start and at
/// each edit. A scene with bodies or joints has none, since the stepped modes cannot run it.
void Recorder::syncGhosts() {
    const std::shared_ptr<const Scene> wanted =
        recording_.compare && !needsBodyEngine(*timeline().scene()) ? timeline().scene() : nullptr;
    if (const std::pair of(wanted, track_.fps()); std::exchange(ghostsOf_, of) != of) {
        ghosts_.clear();
        for (const BounceMode mode : {BounceMode::Exact, BounceMode::Contact, BounceMode::Clamp}) {
            if (wanted && mode != wanted->settings.simulation.bounce)
                ghosts_.emplace_back(timeline().chapterIn(mode, track_.fps()), Timeline::defaultMemory / 8);
        }
    }
    for (Track& ghost : ghosts_)
        ghost.record({.fps = track_.fps(),
                      .trailSeconds = recording_.trailSeconds,
                      .compare = true,
                      .selected = recording_.selected,
                      .centreFrame = recording_.centreFrame});
}

Frame Recorder::frame(std::optional<EventPlace> stop) const {
    Frame frame;
    frame.history = history_;
    track_.describe(frame, stop);
    if (ghostsOf_.first != frame.scene)
        return frame;
    const Track& exact = frame.own.mode == BounceMode::Exact ? track_ : ghosts_[0];
    if (&exact != &track_)
        frame.own.error = worstError(track_, frame.own, exact);
    for (const Track& ghost : ghosts_) {
        ModeResult& result = frame.ghosts.emplace_back(ghost.result());
        if (&exact != &ghost)
            result.error = worstError(ghost, result, exact);
    }
    return frame;
}

} // namespace carom
