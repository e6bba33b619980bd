// When a ball in flight meets one feature of an obstacle.

#include "simulation/scenery/obstacles.h"

namespace carom {
namespace {

double positionNoise(const Feature& feature, Vec2 centre) {
    return 1e-14 * (std::abs(centre.x) + std::abs(centre.y) + feature.length);
}

/// When a path first falls within `reach` of a corner, or of a face's endless plane.
double reachTime(const Feature& feature, const Flight& flight, double reach, double horizon) {
    const Vec2 offset = flight.position - feature.point;
    if (feature.isCorner())
        return meetTime({offset, flight.velocity, flight.acceleration}, reach, horizon);
    return fallTime(dot(offset, feature.normal) - reach, dot(flight.velocity, feature.normal),
                    dot(flight.acceleration, feature.normal));
}

/// A feature's domain is where it is a ball's nearest part: the strip in front of a face, or the wedge
/// outside a corner. Returns when a path that starts outside the domain next enters it, or infinity if the
/// path starts inside.
double entryTime(const Feature& feature, const Flight& flight) {
    const Vec2 offset = flight.position - feature.point;
    const std::array outward =
        feature.isCorner() ? feature.shields : std::array{-feature.tangent(), feature.tangent()};
    const std::array borders{0.0, feature.length};
    std::optional<double> last;
    for (const std::size_t i : {0U, 1U})
        if (const double beyond = dot(offset, outward[i]) - borders[i]; beyond > 0)
            last = std::max(last.value_or(0),
                            fallTime(beyond + positionNoise(feature, flight.position),
                                     dot(flight.velocity, outward[i]), dot(flight.acceleration, outward[i])));
    return last.value_or(infinity);
}

} // namespace

bool Obstacles::faces(const Feature& feature, Vec2 centre) const {
    const Vec2 offset = centre - feature.point;
    // Neighbours' domains overlap a little, so that no ball slips between them.
    const double rounding = positionNoise(feature, centre);
    if (feature.isCorner())
        return std::max(dot(offset, feature.shields[0]), dot(offset, feature.shields[1])) <= rounding;
    const double run = dot(offset, feature.tangent());
    const double height = dot(offset, feature.normal);
    const double leeway = seam_ + rounding + angleNoise * height;
    return height > 0 && run >= -leeway && run <= feature.length + leeway;
}

double Obstacles::hitTime(const Feature& feature, const Flight& flight, double radius, double horizon) const {
    assert(radius > 0);
    constexpr int maxTries = 6; // A parabola crosses each of two borders at most twice.
    double from = 0;
    for (int tries = 0; tries < maxTries && from <= horizon; ++tries) {
        const double time =
            from + reachTime(feature, flight.after(from), radius + feature.radius, horizon - from);
        if (time > horizon)
            break;
        if (faces(feature, flight.positionAfter(time)))
            return time;
        from = time + entryTime(feature, flight.after(time));
    }
    return infinity;
}

double Obstacles::crossingTime(const Feature& feature, const Flight& flight, double radius,
                               double horizon) const {
    const Vec2 offset = flight.position - feature.point;
    const double reach = radius + feature.radius;
    if (feature.isCorner())
        return crossTime({offset, flight.velocity, flight.acceleration}, reach, horizon);
    const double gap = dot(offset, feature.normal) - reach;
    const double rate = dot(flight.velocity, feature.normal);
    const double pull = dot(flight.acceleration, feature.normal);
    const double sign = gap < 0 ? -1 : 1;
    const double first = fallTime(sign * gap, sign * rate, sign * pull);
    const double second = pull != 0 ? -2 * rate / pull - first : infinity;
    for (const double time : {first, second})
        if (time >= first && time <= horizon && faces(feature, flight.positionAfter(time)))
            return time;
    return infinity;
}

} // namespace carom
