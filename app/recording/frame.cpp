#include "recording/frame.h"

#include "geometry/basics.h"

namespace carom {

std::optional<ExplainedEvent> eventToExplain(const Frame& frame, const Scene& scene,
                                             std::span<const Index> selected, bool playing) {

    constexpr std::size_t fewBalls = 5;
    const auto concerns = [&](const Event& event) {
        const std::vector<Shape>& shapes = frame.scene->shapes;
        return std::all_of(selected.begin(), selected.end(), [&](Index shape) {
            const std::string& id = scene.shapes[shape].id;
            return id == shapes[event.ball].id || (hasOtherShape(event.kind) && id == shapes[event.other].id);
        });
    };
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

    // What came before the last edit has other indices, and may no longer be true of the shapes.
    // In a crowd something always hits, so there only this very instant counts, unless a ball is selected.
    const bool isCrowd = selected.empty() && frame.own.motions.size() > fewBalls;
    const double since =
        std::max(isCrowd ? std::nextafter(frame.time, -1) : frame.time - (1 - 1e-6) / frame.fps,
                 frame.sceneSince > 0 ? frame.sceneSince : -1);
    std::optional<ExplainedEvent> explained;
    for (auto entry = frame.log.rbegin(); entry != frame.log.rend() && entry->event.time > since; ++entry) {
        const Event& event = entry->event;
        if (explained && event.time < explained->event.time)
            break;
        if ((isHit(event.kind) || isPassage(event.kind)) && concerns(event))
            explained = ExplainedEvent{event};
    }
    if (explained)
        explained->hitsAtOnce = std::ranges::count_if(frame.log, [&](const LogEntry& entry) {
            return entry.event.time == explained->event.time && isHit(entry.event.kind);
        });
    return explained;
}

} // namespace carom
