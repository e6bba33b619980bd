#pragma once

#include <carom/simulation.h>

namespace carom::test {

/// Runs on to `time`, and returns the events on the way.
inline std::vector<Event> eventsUpTo(Simulation& simulation, double time) {
    std::vector<Event> events;
    simulation.advanceTo(time, [&](const Event& event) { events.push_back(event); });
    return events;
}

} // namespace carom::test
