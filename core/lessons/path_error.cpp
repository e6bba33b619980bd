#include "lessons/path_error.h"

#include "geometry/basics.h"

#include <utility>

namespace carom {

std::optional<PathError> pathError(const BallPath& truth, const Motion& motion, double time, double fps,
                                   std::uint64_t hits) {
    // Both bounds are in seconds. Each bounce delays a ball by at most a frame. Gravity, and a start between
    // two frames, can put a ball ahead.
    const double maxLag = static_cast<double>(hits + 1) / fps;
    const double maxLead = 2 / fps;
    constexpr double sameWay = 0.94; // The cosine of 20°.
    const double noise = 1e3 * noiseAt({motion.position, motion.position});
    std::optional<PathError> best;
    bool bestRunsAlong = false;
    const auto offer = [&](const PathPoint& from, const PathPoint& to) {
        const double share = closestFraction(motion.position, from.position, to.position);
        const Vec2 way = to.position - from.position;
        const PathError error{length(from.position + way * share - motion.position),
                              way == Vec2{} ? std::max(time - to.time, 0.0)
                                            : time - from.time - (to.time - from.time) * share};
        const bool runsAlong = dot(unit(way), unit(motion.velocity)) > sameWay || error.distance <= noise;
        const bool isNearer = best && (std::abs(error.distance - best->distance) <= noise
                                           ? std::abs(error.lag) < std::abs(best->lag)
                                           : error.distance < best->distance);
        if (!best || (runsAlong == bestRunsAlong ? isNearer : runsAlong)) {
            best = error;
            bestRunsAlong = runsAlong;
        }
    };
    bool isLastStretch = true;
    for (std::size_t i = truth.size(); i-- > 0 && truth[i].time >= time - maxLag;) {
        const PathPoint& to = truth[i];
        const PathPoint& from = truth[i > 0 && !to.afterJump && !truth[i - 1].afterJump ? i - 1 : i];
        offer(from, to);
        if (const double span = to.time - from.time;
            span > 1e-6 * maxLead && std::exchange(isLastStretch, false))
            offer(to, {to.time + maxLead, to.position + (to.position - from.position) * (maxLead / span)});
    }
    if (best && best->distance <= noise)
        best->distance = 0;
    if (best && std::abs(best->lag) * length(motion.velocity) <= noise)
        best->lag = 0;
    return best;
}

} // namespace carom
