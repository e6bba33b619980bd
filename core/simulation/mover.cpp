#include "simulation/mover.h"

namespace carom {

Vec2 turnOf(double degrees) {
    // Whole quarter turns come off exactly. On the rest, within 45°, nine terms of each series are enough.
    const double quarters = std::floor(degrees / 90 + 0.5);
    const double x = (degrees - 90 * quarters) * radiansPerDegree;
    Vec2 series{1, 1};
    for (int n = 16; n > 0; n -= 2)
        series = {1 - series.x * (x * x) * (1.0 / (n * (n - 1))),
                  1 - series.y * (x * x) * (1.0 / (n * (n + 1)))};
    constexpr std::array<Vec2, 4> quarterTurns{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    return rotated({series.x, series.y * x},
                   quarterTurns[static_cast<std::size_t>(static_cast<std::int64_t>(quarters) & 3)]);
}

Mover::Mover(Obstacles shapes, const Course& route, Vec2 drawnPivot, bool areSensors)
    : body(std::move(shapes)), course(route), pivot(drawnPivot), isSensor(areSensors) {
    for (Index index = 0; index < body.all().featureCount(); ++index) {
        const Feature& feature = body.feature(index);
        const Vec2 end = feature.point + feature.tangent() * feature.length;
        inner = std::min(inner, length(closestOnSegment({}, feature.point, end)) - feature.radius);
        outer = std::max(outer, std::max(length(feature.point), length(end)) + feature.radius);
    }
}

Pose Mover::poseAt(double time) const {
    const Leg& leg = course.leg();
    const double angle = leg.angleAt(time);
    return {pivot + leg.offsetAt(time), angle == 0 ? Vec2{1, 0} : turnOf(angle), leg.velocity,
            leg.spin * radiansPerDegree};
}

Box Mover::sweptBox(double from, double to) const {
    if (body.all().empty())
        return emptyBox;
    const Leg& leg = course.leg();
    Box own = boxAround(Vec2{}, outer);
    if (leg.spin == 0) {
        const Vec2 turn = turnOf(leg.angle);
        const Box& drawn = body.all().box();
        own = boxAround(listOf(
            std::array{drawn.min, drawn.max, Vec2{drawn.min.x, drawn.max.y}, Vec2{drawn.max.x, drawn.min.y}},
            [&](Vec2 corner) { return rotated(corner, turn); }));
    }
    const Box swept =
        merged(shifted(own, pivot + leg.offsetAt(from)), shifted(own, pivot + leg.offsetAt(to)));
    return grown(swept, noiseAt(swept));
}

double Mover::topSpeed() const {
    return length(course.leg().velocity) + std::abs(course.leg().spin) * radiansPerDegree * outer;
}

} // namespace carom
