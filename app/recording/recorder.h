#pragma once

#include "recording/track.h"

namespace carom {

/// A run and its ghosts, from which frames are made: for the window, and for pictures and films.
class Recorder {
public:
    explicit Recorder(const Timeline::History& history, std::size_t memory = Timeline::defaultMemory);

    const Timeline& timeline() const { return track_.timeline(); }
    const std::shared_ptr<const Timeline::History>& history() const { return history_; }

    // These are Track's.
    void record(const Recording& recording);
    void amend(std::shared_ptr<const Scene> edited, const Timeline::Placed& placed, bool isOutdated,
               std::optional<EventPlace> stop);
    void restore(const Timeline::History& history, double time);
    bool goTo(double time, bool isPlaying, const Timeline::KeepGoing& keepGoing);
    std::vector<LogEntry> presentEvents() const { return track_.presentEvents(); }

    /// See Timeline::give(). The inputs are of the present time. They take the place of any later edits.
    bool give(std::span<const Input> inputs);

    Frame frame(std::optional<EventPlace> stop = {}) const;

private:
    void syncGhosts();

    Track track_;
    std::shared_ptr<const Timeline::History> history_;
    Recording recording_;
    std::vector<Track> ghosts_;
    std::pair<std::shared_ptr<const Scene>, double> ghostsOf_; ///< The scene and the frame rate.
};

} // namespace carom
