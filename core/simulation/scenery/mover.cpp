#include "simulation/scenery/mover.h"

namespace carom {

Mover::Mover(Obstacles shapes, const Course& route, Vec2 drawnPivot, bool areSensors)
    : obstacles(std::move(shapes)), course(route), pivot(drawnPivot), isSensor(areSensors) {
    for (const Feature& feature : obstacles.initialFeatures()) {
        const Vec2 end = feature.point + feature.tangent() * feature.length;
        inner = std::min(inner, length(closestOnSegment({}, feature.point, end)) - feature.radius);
        outer = std::max(outer, std::max(length(feature.point), length(end)) + feature.radius);
    }
}

Transform Mover::transformAt(double time) const {
    const Leg& leg = course.leg();
    const double angle = leg.angleAt(time);
    return {pivot + leg.offsetAt(time), angle == 0 ? Vec2{1, 0} : direction(angle), leg.velocity,
            leg.spin * radiansPerDegree};
}

Box Mover::sweptBox(double from, double to) const {
    if (isEmpty(obstacles.box()))
        return emptyBox;
    const Leg& leg = course.leg();
    Box own = boxAround(Vec2{}, outer);
    if (leg.spin == 0) {
        const Vec2 turn = direction(leg.angle);
        const Box& drawn = obstacles.box();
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
