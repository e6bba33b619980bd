// Compares a ball of a stepped run with its path in the exact run. The error is split into a distance from
// that path and a delay along it.
#pragma once

#include "scene/body.h"

#include <algorithm>
#include <deque>

namespace carom {

struct PathPoint {
    double time = 0;
    Vec2 position;
    bool afterJump = false; ///< The ball jumped here, so no line joins this to the point before.
    bool isFrame = false;   ///< The ball was shown here. Other points are events, or lie between frames.
    double angle = 0;       ///< As Motion::angle. It is set only for a frame.
};

/// The points of a ball's path, the oldest first.
using BallPath = std::deque<PathPoint>;

struct PathError {
    double distance = 0; ///< The distance to the nearest point of the true path.
    double lag = 0; ///< Seconds since the true ball was at that point; negative if it has yet to get there.
};

/// The error of a ball that has `motion` at `time` seconds, in a stepped run with `hits` bounces so far.
/// `truth` is the exact path, up to at least that time. A path can cross itself, so segments that run in the
/// ball's own direction are preferred. Empty if `truth` has no point near that time.
std::optional<PathError> pathError(const BallPath& truth, const Motion& motion, double time, double fps,
                                   std::uint64_t hits);

/// The larger distance, and the lag that is farther from zero.
inline PathError worseOf(const PathError& a, const PathError& b) {
    return {std::max(a.distance, b.distance), std::abs(a.lag) >= std::abs(b.lag) ? a.lag : b.lag};
}

} // namespace carom
