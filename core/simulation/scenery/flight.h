#pragma once

// Paths under constant acceleration, and when they first meet things. Times are seconds from the start of the
// path, and infinity means never. A path "falls" through a surface when its gap is at or below zero and
// shrinking. So a ball that starts inside falls at once if it is heading in, and not while it is heading out.

#include "geometry/basics.h"

namespace carom {

struct Flight {
    Vec2 position;
    Vec2 velocity;
    Vec2 acceleration;

    constexpr Vec2 positionAfter(double time) const {
        return position + (velocity + acceleration * (time / 2)) * time;
    }
    constexpr Vec2 velocityAfter(double time) const { return velocity + acceleration * time; }
    constexpr Flight after(double time) const {
        return {positionAfter(time), velocityAfter(time), acceleration};
    }
};

/// The box around the path between two times.
Box sweptBox(const Flight& flight, double from, double to);

/// When `gap + rate t + acceleration t² / 2` falls through zero. With D = rate² - 2 acceleration gap, the
/// root is 2 gap / (√D - rate) while the gap shrinks, and otherwise (rate + √D) / -acceleration. Neither form
/// cancels.
inline double fallTime(double gap, double rate, double acceleration) {
    const double discriminant = rate * rate - 2 * acceleration * gap;
    if (rate < 0) {
        if (gap <= 0)
            return 0;
        return discriminant > 0 ? 2 * gap / (std::sqrt(discriminant) - rate) : infinity;
    }
    return acceleration < 0 ? (rate + std::sqrt(std::max(discriminant, 0.0))) / -acceleration : infinity;
}

/// When a straight path falls into the circle of radius `reach` about the origin. With p the position and v
/// the velocity, that is at (|p|² - reach²) / (√D - p·v), where D = |v|² reach² - (p × v)².
inline double meetTime(Vec2 position, Vec2 velocity, double reach) {
    const double rate = dot(position, velocity);
    // The textbook b² - ac cancels badly for small, distant balls; this form does not.
    const double discriminant = dot(velocity, velocity) * square(reach) - square(cross(position, velocity));
    if (std::min(-rate, discriminant) <= 0)
        return infinity;
    return std::max(dot(position, position) - square(reach), 0.0) / (std::sqrt(discriminant) - rate);
}

/// When a parabola falls into the circle of radius `reach` about the origin, looking no farther than
/// `horizon`.
double meetTime(const Flight& flight, double reach, double horizon);

/// When a parabola first crosses the circle of radius `reach` about the origin, inward or outward, up to
/// `horizon`.
double crossTime(const Flight& flight, double reach, double horizon);

} // namespace carom
