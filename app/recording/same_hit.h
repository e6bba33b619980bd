// Finds a hit again in a run of the same scene with other values.

#pragma once

#include "recording/frame.h"

namespace carom {

struct RememberedHit {
    std::shared_ptr<const Timeline::History> history;
    LogEntry entry;
};

/// If the hit was the nth between its two shapes, or its shape and its side, finds the nth in `history`. It
/// looks up to ten seconds past four times the hit's own time. Empty if there is none, or `keepGoing` gave
/// up.
std::optional<EventPlace> findAgain(const RememberedHit& hit, const Timeline::History& history,
                                    const Timeline::KeepGoing& keepGoing);

} // namespace carom
