// A frame is a snapshot of one moment of a run, with all that is drawn or listed for it. Times are in seconds
// of the run, and indices are those of the frame's own scene.
#pragma once

#include "lessons/path_error.h"
#include "lessons/statistics.h"
#include "lessons/stepped_bounce.h"
#include "scene/joint.h"
#include "simulation/events.h"
#include "simulation/timeline.h"

namespace carom {

/// Identifies an event in a run. The time is not enough, since one instant can have many events.
struct EventPlace {
    double time = 0; ///< See Timeline::Chapter::momentOf().
    /// Counts the instant's events for which isStop() holds, up to and including this one.
    std::size_t number = 0;
};

struct LogEntry {
    Event event;
    EventPlace place;
    std::string ball;    ///< The free shape's id, since indices do not outlast an edit.
    std::string partner; ///< The other shape's id. Empty for a side of the world.
    /// The ball's motion a frame earlier. Set only in a stepped mode with few balls.
    std::optional<Motion> frameStart{};
    std::string joint{}; ///< The id of a joint that tore.
    /// For a passage through a side, in a scene of few shapes: the velocity at which the shape left.
    std::optional<Vec2> velocity{};
};

struct Sample {
    double time = 0;
    Totals totals;
    /// In the order of Frame::plotted, though the list may be shorter. Nothing for a shape that is gone.
    std::vector<std::optional<Body>> bodies{};
    std::vector<std::optional<JointState>> joints{}; ///< In the order of Frame::plottedJoints.
    std::optional<Body> centre{}; ///< The centre of mass, if the frame is that of the centre.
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
    std::size_t atOnce = 1; ///< The number of the last event of the same instant.
    double secondsAgo = 0;
    std::optional<Vec2> velocity{}; ///< See LogEntry.
};

/// The state of the run in one bounce mode.
struct ModeResult {
    BounceMode mode = BounceMode::Exact;
    double time = 0; ///< A stepped mode stops at the last whole frame.
    Poses poses;
    std::vector<Trail> trails{};
    std::vector<ExplainedEvent> bounces{}; ///< In a stepped mode: the bounces off walls in this frame.
    /// When modes are compared: the largest distance from the exact path, and the largest lag, among the
    /// balls that have trails.
    std::optional<PathError> error{};
};

struct Frame {
    static constexpr double markSeconds = 0.4;
    /// Up to this many frames a second, the eye can follow a figure that lasts one frame.
    static constexpr double slowFps = 15;

    std::shared_ptr<const Timeline::History> history;
    std::shared_ptr<const Scene> source; ///< See Timeline::Chapter.
    std::shared_ptr<const Scene> scene;
    double sceneSince = 0; ///< The time of the edit that made `scene`, or of the run's start.
    double fps = 1;
    double time = 0;
    /// The times from `earliest` to `latest` have been simulated, and can be returned to.
    double earliest = 0;
    double latest = 0;
    bool beforeLastEdit = false;
    ModeResult own;
    /// The ghosts: the same run in the other two bounce modes. Empty unless modes are compared.
    std::vector<ModeResult> ghosts;
    std::uint64_t hits = 0; ///< The number of hits since the start.
    SensorCounts sensors;
    std::vector<LogEntry> log;        ///< The latest events, oldest first.
    std::vector<std::string> plotted; ///< The ids of the shapes in Sample::bodies.
    std::vector<std::string> plottedJoints;
    std::vector<JointState> joints;
    std::set<std::string> lostJoints; ///< See Timeline::lostJoints().
    std::vector<Sample> samples;
    std::vector<ImpactMark> marks;
    /// A copy of the run, to look ahead in. Null unless an overlay needs it, and the scene isForeseeable().
    std::shared_ptr<const Simulation> run;
    /// What all that is no ball has done to the balls, over up to the last second.
    std::optional<WallLoad> wallLoad;

    /// A stop is an event that the user went to, as with Next Collision. The frame shows the run right after
    /// it, without the later hits of the same instant.
    struct Stop {
        LogEntry entry;
        std::size_t atOnce = 1;         ///< The number of the instant's last event.
        std::vector<Index> selection{}; ///< The shapes that were selected when the user went there.
    };
    std::optional<Stop> stop;

    enum class Outcome { Arrived, UnderWay, StoppedAtHit, NoLaterHit, NoEarlierHit, HitIsGone, InputIsFull };
    Outcome outcome = Outcome::Arrived;
    std::uint64_t request = 0; ///< The number of the last request that this frame answers.
    /// If not empty, why the run could not go on. Only `request` is then set besides.
    std::string failure;
};

/// Whether a scene is small enough for its forces and its aiming line to be found at each frame.
constexpr bool isForeseeable(std::size_t shapes, std::size_t freeShapes) {
    return shapes <= 2000 && freeShapes <= 100;
}

/// Picks the event to explain, if any. That is the frame's stop, until the user selects something that has no
/// part in it. Otherwise it is an event of the frame's last step in which all the `selected` shapes of
/// `scene` take part: a stepped bounce, or else the latest wrap, removal or respawn, or else the latest hit.
/// While `playing`, only a stepped bounce counts, and only up to Frame::slowFps.
std::optional<ExplainedEvent> eventToExplain(const Frame& frame, const Scene& scene,
                                             std::span<const Index> selected, bool playing);

/// What the frame's run has done to the joints, for the scene that `match` leads to.
inline JointChanges jointChangesIn(const Frame& frame, const ShapeMatch& match) {
    return {frame.lostJoints, stuckAmong(frame.joints, match)};
}

} // namespace carom
