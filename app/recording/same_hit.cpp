#include "recording/same_hit.h"

#include "scene/limits.h"
#include "simulation/events.h"

namespace carom {
namespace {

bool isLike(const LogEntry& entry, const Event& event, const Scene& scene) {
    const std::string& ball = scene.shapes[event.ball].id;
    if (!hasOtherShape(entry.event.kind))
        return !hasOtherShape(event.kind) && event.side == entry.event.side && ball == entry.ball;
    return event.kind == entry.event.kind && ball == entry.ball &&
           scene.shapes[event.other].id == entry.partner;
}

/// Runs up to `end`, and calls `isWanted(place)` for each stop that is like `entry`, until it returns true.
std::optional<EventPlace> search(const Timeline::History& history, const LogEntry& entry, double end,
                                 const std::function<bool(EventPlace)>& isWanted,
                                 const Timeline::KeepGoing& keepGoing) {
    Timeline timeline(history, 0);
    EventPlace place;
    std::optional<EventPlace> found;
    timeline.advanceTo(
        std::min(end, limits::runSeconds),
        [&](const Event& event, const Scene& scene) {
            if (found || !isStop(event.kind))
                return;
            const double time = timeline.chapter().momentOf(event);
            place = {time, time == place.time ? place.number + 1 : 1};
            if (isLike(entry, event, scene) && isWanted(place))
                found = place;
        },
        [&] { return !found && keepGoing(); });
    return found;
}

} // namespace

std::optional<EventPlace> findAgain(const RememberedHit& hit, const Timeline::History& history,
                                    const Timeline::KeepGoing& keepGoing) {
    const EventPlace then = hit.entry.place;
    std::uint64_t count = 0;
    const auto counts = [&](EventPlace place) {
        ++count;
        return place.time == then.time && place.number == then.number;
    };
    if (!search(*hit.history, hit.entry, then.time, counts, keepGoing))
        return std::nullopt;
    return search(
        history, hit.entry, 4 * then.time + 10, [&](EventPlace) { return --count == 0; }, keepGoing);
}

} // namespace carom
