#pragma once

#include "preferences/preferences.h"
#include "recording/frame.h"

namespace carom {

/// What to record beside the balls themselves.
struct Recording {
    double fps = 60;         ///< The exact run does not depend on it, so its own scene may have an older one.
    double trailSeconds = 0; ///< Zero for none, like the next.
    double plotSeconds = 0;
    bool compare = false;
    std::vector<std::string> selected{}; ///< The ids of the selected balls, if they are few.
    bool operator==(const Recording&) const = default;
};

/// What the overlays that are turned on need. It has no plots.
Recording recordingFor(const Options& options, const Scene& scene, std::span<const Index> selection);

/// A timeline, with a record of the last few seconds before its present moment.
class Track {
public:
    Track(const Timeline::History& history, std::size_t memory);

    const Timeline& timeline() const { return timeline_; }
    double fps() const;
    void record(const Recording& recording);
    /// See Timeline::amend(). Here and below, a `stop` at the present time leaves out the hits that follow
    /// it.
    void amend(std::shared_ptr<const Scene> edited, const Timeline::Placed& placed, bool isOutdated,
               std::optional<EventPlace> stop);
    bool give(std::span<const RunInput> inputs) { return timeline_.give(inputs); }
    /// See Timeline::restore(). The record starts anew.
    void restore(const Timeline::History& history, double time);
    /// Returns false if it was told to give up. A jump replays the stretch before `time`, to record it.
    bool goTo(double time, bool isPlaying, const Timeline::KeepGoing& mayGoOn);

    /// Null for a ball without a trail. When comparing, it reaches back at least ten seconds.
    const BallPath* pathOf(Index ball) const;
    std::uint64_t hits() const;
    /// The events of this very instant, in order. There are none at an edit, which changes their indices.
    std::vector<LogEntry> presentEvents() const;
    ModeResult result(std::optional<EventPlace> stop = {}) const;
    /// Fills in what does not depend on other tracks.
    void describe(Frame& frame, std::optional<EventPlace> stop) const;

private:
    struct NamedPath {
        std::string id;
        BallPath points;
    };

    /// The present instant, split at a stop.
    struct Instant {
        std::vector<LogEntry> done;
        std::vector<Event> toCome;
    };

    Instant instantAt(std::optional<EventPlace> stop) const;
    void takeBackIn(Frame& frame, std::span<const Event> hits) const;
    void forgetFrom(double time);
    void forgetOld();
    void follow(const Scene& scene);
    void note(const Event& event, const Scene& scene);
    void addToPath(Index ball, const PathPoint& point);
    void takeSample();
    double nextSampleAfter(double time) const;
    double pathSeconds() const;
    double affordableReplay(double time) const;
    bool isStepped() const { return timeline_.scene()->settings.simulation.bounce != BounceMode::Exact; }

    Timeline timeline_;
    Recording recording_;
    bool needsReplay_ = false;
    bool isPlaying_ = false;
    const Scene* followed_ = nullptr;
    std::size_t ballCount_ = 0;
    std::vector<std::string> plotted_;
    std::map<Index, std::size_t> plottedAt_; ///< Each plotted ball's place in `plotted_`.
    std::map<Index, NamedPath> paths_;
    Poses frameStart_; ///< In a stepped mode with few balls: as of the last sample.
    double frameStartTime_ = 0;
    std::deque<LogEntry> log_; ///< It holds all of its last instant, however much that is.
    std::deque<Sample> samples_;
    std::deque<ImpactMark> marks_;
};

} // namespace carom
