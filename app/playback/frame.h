#pragma once

// What the worker publishes: one finished moment of a run. Indices are those of the frame's own scene.

#include "scene/motion.h"
#include "simulation/events.h"

namespace carom {

struct LogEntry {
    Event event;
    std::string ball;    ///< Ids, since indices do not outlast an edit.
    std::string partner; ///< Empty for a side.
};

struct Sample {
    double time = 0;
    Totals totals;
    std::optional<Motion> watched;
};

struct TrailPoint {
    double time = 0;
    Vec2 position;
    bool afterJump = false; ///< Not joined to the point before it.
};

struct Trail {
    Index ball = 0;
    std::vector<TrailPoint> points;
};

struct ImpactMark {
    double time = 0;
    Vec2 point;
    Vec2 normal;
};

/// What one bounce mode makes of the scene.
struct ModeResult {
    BounceMode mode = BounceMode::Exact;
    Motions motions;
    std::vector<Trail> trails;
    double error = 0; ///< The farthest that a ball is from where `exact` has it.
};

struct Frame {
    static constexpr double trailSeconds = 1.5;
    static constexpr double markSeconds = 0.4;
    static constexpr double plotSeconds = 10;

    std::shared_ptr<const Scene> scene;
    double time = 0;
    double earliest = 0; ///< The part of the run that can be visited without running on.
    double latest = 0;
    bool beforeLastEdit = false;

    ModeResult own;
    std::vector<ModeResult> ghosts; ///< The other two modes, when comparing.
    std::uint64_t hits = 0;         ///< Since the start.
    std::vector<LogEntry> log;      ///< The latest events, oldest first.
    std::vector<Sample> samples;
    std::vector<ImpactMark> marks;

    enum class Outcome { Arrived, UnderWay, StoppedAtHit, NoHitFound };
    Outcome outcome = Outcome::Arrived;
    std::uint64_t request = 0; ///< The number of the last request that it answers.
    std::string failure;       ///< If not empty, the run could not go on, and the rest is blank.
};

} // namespace carom
