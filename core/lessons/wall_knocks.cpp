#include "lessons/wall_knocks.h"

namespace carom {
namespace {

constexpr double knockSeconds = 1; ///< The pressure of a gas is the mean over this time.

} // namespace

void WallKnocks::note(const Event& hit, const Scene& scene) {
    const bool isBall = !scene.shapes[hit.ball].body;
    const bool isOtherBall = hit.kind == EventKind::Ball && !scene.shapes[hit.other].body;
    if (hit.kind != EventKind::Taut && isBall != isOtherBall)
        knocks_.push_back(
            {hit.time, hit.point, hit.normal * (isBall ? hit.impact.impulse : -hit.impact.impulse)});
}

void WallKnocks::forgetOld(double now) {
    while (!knocks_.empty() && knocks_.front().time < now - knockSeconds)
        knocks_.pop_front();
}

std::optional<WallLoad> WallKnocks::loadAt(double now) const {
    const double seconds = std::min(now - since_, knockSeconds);
    if (seconds <= 0)
        return std::nullopt;
    WallLoad load;
    for (const Knock& knock : knocks_) {
        load.force += knock.impulse / seconds;
        load.virial += dot(knock.impulse, knock.point) / seconds;
    }
    return load;
}

} // namespace carom
