// Tells being in the wrong place from being late.
#pragma once

#include "scene/body.h"

#include <algorithm>
#include <deque>

namespace carom {

struct PathPoint {
    double time = 0;
    Vec2 position;
    bool afterJump = false; ///< Not joined to the point before it.
    bool isFrame = false;   ///< The ball was shown here. Other points are events, or lie between frames.
};

/// Oldest first.
using BallPath = std::deque<PathPoint>;

struct PathError {
    double distance = 0; ///< To the nearest point of the true path.
    double lag = 0; ///< Seconds since the true ball was at that point; negative if it has yet to get there.
};

/// How a ball that has `motion` at `time`, in a stepped run with so many `hits` so far, differs from the
/// `truth`, which has reached at least that time. A path crosses itself, so stretches that run the ball's own
/// way count first.
std::optional<PathError> pathError(const BallPath& truth, const Motion& motion, double time, double fps,
                                   std::uint64_t hits);

/// The larger distance, and the lag that is farther from zero.
inline PathError worseOf(const PathError& a, const PathError& b) {
    return {std::max(a.distance, b.distance), std::abs(a.lag) >= std::abs(b.lag) ? a.lag : b.lag};
}

} // namespace carom
