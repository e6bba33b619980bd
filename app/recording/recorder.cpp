#include "recording/recorder.h"

namespace carom {
namespace {

std::optional<PathError> worstError(const Track& stepped, const ModeResult& result, const Track& exact) {
    // A bounce drops at most a frame. Gravity, and a start between two frames, can put a ball ahead.
    const double frame = 1 / stepped.fps();
    const double maxLag = static_cast<double>(stepped.hits() + 1) * frame;
    std::optional<PathError> worst;
    for (const auto& [ball, motion] : result.motions) {
        const BallPath* truth = exact.pathOf(ball);
        const auto error = truth ? pathError(*truth, motion, result.time, maxLag, 2 * frame) : std::nullopt;
        if (!error)
            continue;
        const PathError known = worst.value_or(PathError{});
        worst = {std::max(known.distance, error->distance),
                 std::abs(error->lag) > std::abs(known.lag) ? error->lag : known.lag};
    }
    return worst;
}

} // namespace

Recorder::Recorder(const Timeline::History& history, std::size_t memory)
    : track_(history, memory), history_(std::make_shared<const Timeline::History>(history)) {}

void Recorder::record(const Recording& recording) {
    track_.record(recording_ = recording);
}

void Recorder::amend(std::shared_ptr<const Scene> edited, const Timeline::Placed& placed) {
    track_.amend(std::move(edited), placed);
    history_ = std::make_shared<const Timeline::History>(timeline().history());
}

void Recorder::restore(const Timeline::History& history, double time) {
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

/// The ghosts start afresh, from the run's own state, at its start and at each edit.
void Recorder::syncGhosts() {
    const std::shared_ptr<const Scene> wanted = recording_.compare ? timeline().scene() : nullptr;
    if (const std::pair of(wanted, track_.fps()); std::exchange(ghostsOf_, of) != of) {
        ghosts_.clear();
        for (const BounceMode mode : {BounceMode::Exact, BounceMode::Contact, BounceMode::Clamp}) {
            if (!wanted || mode == wanted->settings.simulation.bounce)
                continue;
            auto scene = std::make_shared<Scene>(*wanted);
            scene->settings.simulation.bounce = mode;
            scene->settings.simulation.fps = track_.fps();
            ghosts_.emplace_back(Timeline::historyOf(std::move(scene), timeline().sceneSince()),
                                 Timeline::defaultMemory / 8);
        }
    }
    for (Track& ghost : ghosts_)
        ghost.record({track_.fps(), recording_.trailSeconds, 0, true, recording_.selected});
}

Frame Recorder::frame() const {
    Frame frame;
    frame.history = history_;
    track_.describe(frame);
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
