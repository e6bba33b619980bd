// One finished moment of a run. Indices are those of the frame's own scene.
#pragma once

#include "lessons/path_error.h"
#include "lessons/stepped_bounce.h"
#include "simulation/events.h"
#include "simulation/timeline.h"

namespace carom {

/// Where an event is in a run, in which one instant can have many.
struct EventPlace {
    double time = 0; ///< See Timeline::Chapter::momentOf().
    /// Counts the instant's events for which isStop() holds, up to and including this one.
    std::size_t number = 0;
};

struct LogEntry {
    Event event;
    EventPlace place;
    std::string ball;                   ///< Ids, since indices do not outlast an edit.
    std::string partner;                ///< Empty for a side.
    std::optional<Motion> frameStart{}; ///< In a stepped mode with few balls: the ball's, a frame earlier.
};

struct Sample {
    double time = 0;
    Totals totals;
    /// In the order of Frame::plotted, of which it may lack the last. Nothing for a shape that is gone.
    std::vector<std::optional<Body>> bodies{};
};

struct Trail {
    Index ball = 0;
    std::vector<PathPoint> points;
};

struct ImpactMark {
    double time = 0;
    Vec2 point;
    Vec2 normal;
};

/// An event that can be explained.
struct ExplainedEvent {
    Event event;
    std::optional<SteppedBounce> bounce{};
    std::size_t number = 1; ///< See EventPlace.
    std::size_t atOnce = 1; ///< The number of its instant's last event.
    double secondsAgo = 0;
};

/// What one bounce mode makes of the scene.
struct ModeResult {
    BounceMode mode = BounceMode::Exact;
    double time = 0; ///< A stepped mode stops at the last whole frame.
    Poses poses;
    std::vector<Trail> trails{};
    std::vector<ExplainedEvent> bounces{}; ///< A stepped mode's, in this frame.
    /// The largest distance and the largest lag among the balls that have trails, when comparing.
    std::optional<PathError> error{};
};

struct Frame {
    static constexpr double markSeconds = 0.4;
    /// Up to this rate, an eye can follow a figure that lasts one frame.
    static constexpr double slowFps = 15;

    std::shared_ptr<const Timeline::History> history;
    std::shared_ptr<const Scene> source; ///< See Timeline::Chapter.
    std::shared_ptr<const Scene> scene;
    double sceneSince = 0;
    double fps = 1;
    double time = 0;
    double earliest = 0; ///< The part of the run that can be visited without running on.
    double latest = 0;
    bool beforeLastEdit = false;
    ModeResult own;
    std::vector<ModeResult> ghosts; ///< The other two modes, when comparing.
    std::uint64_t hits = 0;         ///< Since the start.
    SensorCounts sensors;
    std::vector<LogEntry> log;        ///< The latest events, oldest first.
    std::vector<std::string> plotted; ///< Ids.
    std::vector<Sample> samples;
    std::vector<ImpactMark> marks;

    /// The event that the user went to. The frame is as it was right after it, without the instant's later
    /// hits.
    struct Stop {
        LogEntry entry;
        std::size_t atOnce = 1;         ///< The number of the instant's last event.
        std::vector<Index> selection{}; ///< The user's, on going there.
    };
    std::optional<Stop> stop;

    enum class Outcome { Arrived, UnderWay, StoppedAtHit, NoLaterHit, NoEarlierHit, InputIsFull };
    Outcome outcome = Outcome::Arrived;
    std::uint64_t request = 0; ///< The number of the last request that it answers.
    std::string failure;       ///< If not empty, the run could not go on, and the rest is blank.
};

/// The frame's stop, until the user selects something that has no part in it. Otherwise the latest wrap,
/// removal or respawn in the frame's last step, or else its latest hit, in which all the `selected` shapes of
/// `scene` take part. While `playing`, only a stepped bounce counts, and only at a rate that an eye can
/// follow.
std::optional<ExplainedEvent> eventToExplain(const Frame& frame, const Scene& scene,
                                             std::span<const Index> selected, bool playing);

} // namespace carom
