#pragma once

#include "recording/track.h"

namespace carom {

/// Makes the frames of a run, for the window and for pictures and films. When bounce modes are compared, it
/// also runs the ghosts: the same scene in the other two modes.
class Recorder {
public:
    explicit Recorder(const Timeline::History& history, std::size_t memory = Timeline::defaultMemory);

    const Timeline& timeline() const { return track_.timeline(); }
    const std::shared_ptr<const Timeline::History>& history() const { return history_; }

    // These functions act on the run's own Track, which describes them.
    void record(const Recording& recording);
    void amend(std::shared_ptr<const Scene> edited, const Timeline::Placed& placed, bool isOutdated,
               std::optional<EventPlace> stop);
    void restore(const Timeline::History& history, double time);
    bool goTo(double time, bool isPlaying, const Timeline::KeepGoing& keepGoing);
    std::vector<LogEntry> presentEvents() const { return track_.presentEvents(); }

    /// Adds a player's inputs of the present time, which discard any later edits. Returns false if the run
    /// can hold no more; see Timeline::give().
    bool give(std::span<const Input> inputs);

    Frame frame(std::optional<EventPlace> stop = {}) const;

private:
    void syncGhosts();

    Track track_;
    std::shared_ptr<const Timeline::History> history_;
    Recording recording_;
    std::vector<Track> ghosts_;
    /// The scene and the frame rate that `ghosts_` were made for.
    std::pair<std::shared_ptr<const Scene>, double> ghostsOf_;
};

} // namespace carom
