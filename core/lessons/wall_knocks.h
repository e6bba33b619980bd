#pragma once

#include "lessons/statistics.h"

#include <carom/simulation.h>

#include <deque>

namespace carom {

/// The latest hits of a gas's balls on anything that is no ball, from which its pressure follows.
class WallKnocks {
public:
    /// It must be told of every hit from the time `since` on.
    explicit WallKnocks(double since) : since_(since) {}

    /// Takes any hit, and keeps it if it is between a ball and something else.
    void note(const Event& hit, const Scene& scene);
    void forgetOld(double now);
    /// The mean over the last second, or over less just after `since`. Empty until some time has passed.
    std::optional<WallLoad> loadAt(double now) const;

private:
    struct Knock {
        double time = 0;
        Vec2 point;
        Vec2 impulse; ///< On the ball.
    };

    std::deque<Knock> knocks_;
    double since_;
};

} // namespace carom
