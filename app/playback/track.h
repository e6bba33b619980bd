#pragma once

#include "playback/frame.h"
#include "simulation/timeline.h"

#include <deque>
#include <map>

namespace carom {

/// What to record beside the balls themselves.
struct Recording {
    bool trails = false;
    bool plots = false;
    std::string watched; ///< The id of the selected ball, or empty.
    bool operator==(const Recording&) const = default;
};

/// A timeline, with a record of the last few seconds before its present moment.
class Track {
public:
    Track(std::shared_ptr<const Scene> scene, double startTime, std::size_t memory);

    const Timeline& timeline() const { return timeline_; }
    void record(const Recording& recording);
    void amend(Scene edited, const std::set<std::string>& placed);

    /// Returns false if it was told to give up. A jump replays the stretch before `time`, to record it.
    bool goTo(double time, bool isPlaying, const Timeline::KeepGoing& keepGoing);

    ModeResult result() const;
    /// Fills in all but the ghosts and the outcome.
    void describe(Frame& frame) const;

private:
    void forgetFrom(double time);
    void forgetOld();
    void follow(const Scene& scene);
    void note(const Event& event, const Scene& scene);
    void addToTrail(Index ball, const TrailPoint& point);
    void takeSample();
    double affordableReplay(double time) const;

    Timeline timeline_;
    Recording recording_;
    bool needsReplay_ = false;

    const Scene* followed_ = nullptr;
    std::size_t ballCount_ = 0;
    std::optional<Index> watched_;
    std::map<Index, std::pair<std::string, std::deque<TrailPoint>>> trails_; ///< With each ball's id.
    std::deque<LogEntry> log_;
    std::deque<Sample> samples_;
    std::deque<ImpactMark> marks_;
};

} // namespace carom
