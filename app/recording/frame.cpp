#include "recording/frame.h"

#include "lessons/hit.h"

namespace carom {
namespace {

/// With more free shapes than this, and more hits than this in one frame, the choice of a hit to explain
/// would be arbitrary.
constexpr std::size_t crowd = 5;

/// The time of the frame before, exactly as a step back reaches it.
double oneFrameBefore(const Frame& frame) {
    const auto number = static_cast<double>(frameAt(frame.time, frame.fps));
    return number / frame.fps == frame.time ? (number - 1) / frame.fps : frame.time - 1 / frame.fps;
}

ExplainedEvent explanationOf(const LogEntry& entry, const Frame& frame) {
    // A hit that is due at a frame can come a rounding error before it.
    const double ago = frame.time - entry.place.time;
    ExplainedEvent explained{.event = withStrikerFirst(entry.event),
                             .number = entry.place.number,
                             .secondsAgo = ago > 1e-12 * frame.time ? ago : 0,
                             .velocity = entry.velocity};
    for (const LogEntry& other : frame.log)
        if (other.place.time == entry.place.time)
            explained.atOnce = other.place.number;
    if (frame.stop && frame.stop->entry.place.time == entry.place.time)
        explained.atOnce = frame.stop->atOnce;
    return explained;
}

} // namespace

std::optional<ExplainedEvent> eventToExplain(const Frame& frame, const Scene& scene,
                                             std::span<const Index> selected, bool playing) {
    const auto concerns = [&](const Event& event) {
        const std::vector<Shape>& shapes = frame.scene->shapes;
        return std::all_of(selected.begin(), selected.end(), [&](Index shape) {
            const std::string& id = scene.shapes[shape].id;
            return id == shapes[event.ball].id || (hasOtherShape(event.kind) && id == shapes[event.other].id);
        });
    };
    if (frame.stop && !playing &&
        (std::ranges::equal(selected, frame.stop->selection) || concerns(frame.stop->entry.event))) {
        const auto bounce =
            std::ranges::find(frame.own.bounces, frame.stop->entry.event, &ExplainedEvent::event);
        return bounce != frame.own.bounces.end() ? *bounce : explanationOf(frame.stop->entry, frame);
    }
    if (selected.size() > 2 || (playing && frame.fps > Frame::slowFps))
        return std::nullopt;
    for (const ExplainedEvent& bounce : frame.own.bounces)
        if (concerns(bounce.event))
            return bounce;
    for (const ModeResult& ghost : frame.ghosts)
        for (const ExplainedEvent& bounce : ghost.bounces)
            if (frame.own.mode == BounceMode::Exact && ghost.time == frame.time && concerns(bounce.event))
                return bounce;
    if (playing)
        return std::nullopt;

    // Events before the last edit have other indices, and may no longer be true of the shapes.
    const double since = std::max(oneFrameBefore(frame), frame.sceneSince);
    std::vector<const LogEntry*> hits; // The latest first.
    for (auto entry = frame.log.rbegin(); entry != frame.log.rend() && entry->place.time > since; ++entry) {
        if (isPassage(entry->event.kind) && concerns(entry->event))
            return explanationOf(*entry, frame);
        if (isHit(entry->event.kind) && concerns(entry->event))
            hits.push_back(&*entry);
    }
    if (hits.empty())
        return std::nullopt;
    const bool isCrowd = selected.empty() && countFree(frame.own.poses) > crowd && hits.size() > crowd;
    if (isCrowd && hits[0]->place.time < frame.time)
        return std::nullopt;
    return explanationOf(*hits[0], frame);
}

} // namespace carom
