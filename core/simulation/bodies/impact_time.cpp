// Conservative advancement. Along an axis, each corner has a gap g, a rate u = g′ and a bound M on -g″, so
// its gap stays above g + u s - M s² / 2 for s seconds. The root of that is a safe step. An axis holds for
// the least of its corners' steps, and the hulls stay apart for as long as any one axis holds. Near a hit the
// steps converge as Newton's method does.
//
// For a face with the normal n on one hull, and a corner with the arm r on the other, where D runs from the
// first centre to the second:
//
//   g   = n·D + n·r - constant
//   -g″ <= (ω² + |α|) |D| + 2 |ω| |D′| - n·D″ + (Δω² + |Δα|) |r|
//
// ω and α are the face's angular velocity and acceleration, and Δω and Δα the corner's relative to those. On
// a Curve the accelerations change, by no more than its jerk times the time.

#include "simulation/bodies/impact_time.h"

#include "tuning.h"

#include <bit>

namespace carom::bodies {
namespace {

/// Bounds on an angular velocity and acceleration over a span of time, in radians.
struct Turning {
    double omega = 0;
    double alpha = 0;

    Turning(double spin, double spinRate, double spinJerk, double span)
        : omega((std::max(std::abs(spin), std::abs(spin + spinRate * span)) + spinJerk * span * span / 2) *
                radiansPerDegree),
          alpha((std::abs(spinRate) + spinJerk * span) * radiansPerDegree) {}
    Turning(const Path& path, double span) : Turning(path.spin, path.spinRate, path.spinJerk(), span) {}

    /// The greatest acceleration of a point at a distance of 1 from the centre.
    double pull() const { return omega * omega + alpha; }
};

/// A bound on how much the relative acceleration of two paths changes within `span` seconds.
double swerveOf(const Path& a, const Path& b, double span) {
    return (a.jerk() + b.jerk()) * span;
}

/// A hull and its path, both at the search's present time.
struct Placed {
    const Hull& hull;
    Path path;

    /// A disc's spin moves none of its outline.
    double omega() const { return hull.reach > 0 ? std::abs(path.omega()) : 0; }
    bool isTurning() const { return hull.reach > 0 && path.isTurning(); }
    /// An upper bound on `way` · p for the hull's points p, however it turns.
    double extentAlong(Vec2 way) const {
        return isTurning() ? dot(path.position, way) + hull.reach + hull.radius : hull.extentAlong(way);
    }
};

/// The safe steps of two hulls from one moment. None is longer than `span`, for which their bounds hold.
struct SafeSteps {
    const Placed& a;
    const Placed& b;
    double span;
    double slow;
    double level; ///< The gap at which a fast corner hits. It is zero or less.
    double floor; ///< The gap that a slow corner may sink to, from that level.

    double ofCorner(double gap, double rate, double bound) const {
        gap -= level;
        if (gap < floor)
            return 0;
        if (gap + std::min(rate, 0.0) * span > std::max(bound, 0.0) * span * span / 2)
            return span;
        const bool isFast = rate < -slow || rate * rate + 2 * std::max(bound, 0.0) * gap > slow * slow;
        return std::min(fallTime(isFast ? gap : gap - floor, rate, -bound), span);
    }

    double offFace(const Placed& reference, Index face, const Placed& incident) const {
        const Vec2 normal = reference.hull.normals[face];
        const Path& own = reference.path;
        const Path& other = incident.path;
        const Vec2 push = other.acceleration - own.acceleration;
        const double swerve = swerveOf(own, other, span);
        const Turning relative(other.spin - own.spin, other.spinRate - own.spinRate,
                               other.spinJerk() + own.spinJerk(), span);
        double bound = relative.pull() * incident.hull.reach - dot(normal, push) + swerve;
        if (own.isTurning()) {
            const Turning turning(own, span);
            const double speed = length(other.velocity - own.velocity) + (length(push) + swerve) * span;
            bound += turning.pull() * (length(other.position - own.position) + speed * span) +
                     turning.omega * (2 * speed + length(push) * span);
        }
        double step = span;
        for (const Vec2 corner : incident.hull.corners)
            step = std::min(step,
                            ofCorner(dot(corner - reference.hull.corners[face], normal) - radii(),
                                     dot(other.velocityAt(corner) - own.velocityAt(corner), normal), bound));
        return step;
    }

    /// The step along a direction that stays fixed in the world.
    double across(Vec2 normal) const {
        const double bound =
            Turning(a.path, span).pull() * a.hull.reach + Turning(b.path, span).pull() * b.hull.reach -
            dot(normal, a.path.acceleration - b.path.acceleration) + swerveOf(a.path, b.path, span);
        double step = span;
        for (const Vec2 p : a.hull.corners)
            for (const Vec2 q : b.hull.corners)
                step =
                    std::min(step, ofCorner(dot(p - q, normal) - radii(),
                                            dot(a.path.velocityAt(p) - b.path.velocityAt(q), normal), bound));
        return step;
    }

    double along(const Axis& axis) const {
        return axis.kind == Axis::Kind::FaceOfA   ? offFace(a, axis.cornerOfA, b)
               : axis.kind == Axis::Kind::FaceOfB ? offFace(b, axis.cornerOfB, a)
                                                  : across(axis.normal);
    }

    double radii() const { return a.hull.radius + b.hull.radius; }
};

/// The safe step along a fixed direction, with each turning hull replaced by the disc that it sweeps. It does
/// not shrink with the spin, so a fast spinner costs little until something comes within its reach.
double stepOfDiscs(const Placed& a, const Placed& b, Vec2 normal, double span) {
    const double gap = -a.extentAlong(-normal) - b.extentAlong(normal);
    return gap > 0 ? fallTime(gap, dot(a.path.velocity - b.path.velocity, normal),
                              dot(a.path.acceleration - b.path.acceleration, normal) -
                                  swerveOf(a.path, b.path, span))
                   : 0;
}

} // namespace

double speedBound(const Sweep& a, const Sweep& b, double from, double span) {
    const Path p = a.path.at(from);
    const Path q = b.path.at(from);
    return length(p.velocity - q.velocity) +
           (length(p.acceleration - q.acceleration) + swerveOf(p, q, span)) * span +
           Turning(p, span).omega * a.hull.reach + Turning(q, span).omega * b.hull.reach;
}

Vec2 Searcher::turnOf(double degrees) {
    constexpr std::uint64_t goldenRatio = 0x9e3779b97f4a7c15U;
    Turn& known = turns_[std::bit_cast<std::uint64_t>(degrees) * goldenRatio >> 57U];
    if (known.degrees != degrees)
        known = {degrees, direction(degrees)};
    return known.direction;
}

Axis Searcher::compare(const Sweep& a, const Sweep& b, double time) {
    const auto put = [&](const Sweep& sweep, Hull& placed) {
        const Path now = sweep.path.at(time);
        place(sweep.hull, now.position, sweep.hull.reach > 0 ? turnOf(now.angle) : Vec2{1, 0}, placed);
    };
    put(a, a_);
    put(b, b_);
    work += 2 + a_.corners.size() * b_.corners.size() / 2;
    return findAxes(a_, b_, axes_);
}

Prediction Searcher::meeting(const Sweep& first, const Sweep& second, double from, double until,
                             const Allowance& allowance) {
    double time = from;
    double level = -allowance.inset;
    double floor = -allowance.depth;
    for (int count = 0; count < tuning::maxAdvances; ++count) {
        const Axis widest = compare(first, second, time);
        // Hulls that have sunk into each other are hit at that depth, so a box lands flat.
        if (count == 0 && allowance.inset == 0) {
            level = std::clamp(widest.gap, -allowance.depth, 0.0);
            floor += std::min(widest.gap - level, 0.0);
        }
        const Placed a{a_, first.path.at(time)};
        const Placed b{b_, second.path.at(time)};
        // A little more than is left, so that a meeting at `until` itself is found.
        const double left = (until - time) * (1 + 1e-9) + 1e-15;
        // The bounds are tighter over a short span. A turn of one radian is about the longest safe step.
        const SafeSteps steps{a,     b,    std::min(left, 1 / std::max(a.omega(), b.omega())), allowance.slow,
                              level, floor};
        double step = steps.along(widest);
        if (step < left && (a.isTurning() || b.isTurning()))
            step = std::max(step, stepOfDiscs(a, b, widest.normal, left));
        for (const Axis& axis : axes_)
            if (step < steps.span && axis.gap - level >= floor && axis.normal != widest.normal)
                step = std::max(step, steps.along(axis));
        if (step >= left || time + step > until)
            return {};
        if (step * speedBound(first, second, time, step) <= allowance.touch || time + step == time)
            return {time + step};
        time += step;
    }
    return {time, true};
}

Prediction Searcher::parting(const Sweep& a, const Sweep& b, double from, double until, double gap,
                             double stride) {
    double inside = from;
    double time = from;
    for (int count = 0; count < tuning::maxAdvances; ++count) {
        const double depth = gap - compare(a, b, time).gap;
        if (depth < 0) {
            for (int halving = 0; halving < 60 && inside < time; ++halving)
                (compare(a, b, (inside + time) / 2).gap > gap ? time : inside) = (inside + time) / 2;
            return {time};
        }
        if (time == until)
            return {};
        inside = time;
        const double speed = speedBound(a, b, time, until - time);
        time =
            std::min(std::max(time + std::max(depth, stride) / speed, std::nextafter(time, infinity)), until);
    }
    return {inside, true};
}

Prediction passing(std::span<const Hull> hulls, const Path& path, Vec2 point, Vec2 inward, double from,
                   double until, double touch) {
    if (from > until)
        return {};
    const Path first = path.at(from);
    const double heading = dot(first.velocity, inward);
    const double pull = dot(first.acceleration, inward) - path.jerk() * (until - from);
    if (heading >= 0 && pull >= 0)
        return {};
    double time = heading > 0 ? from - heading / pull : from;
    if (pull > 0)
        until = std::min(until, from - heading / pull);
    for (int count = 0; time <= until; ++count) {
        if (count == tuning::maxAdvances)
            return {time, true};
        const Path now = path.at(time);
        const Turning turning(now, until - time);
        const Vec2 turn = now.turn();
        const double inside = dot(now.position - point, inward);
        double step = inside > 0 ? fallTime(inside, dot(now.velocity, inward), pull) : 0;
        double farthest = 0;
        for (const Hull& hull : hulls)
            for (const Vec2 corner : hull.corners) {
                const Vec2 arm = rotated(corner, turn);
                const double gap = inside + dot(arm, inward) + hull.radius;
                farthest = std::max(farthest, gap);
                if (gap > 0)
                    step = std::max(
                        step, fallTime(gap, dot(now.velocity, inward) + now.omega() * cross(arm, inward),
                                       pull - turning.pull() * hull.reach));
            }
        if (farthest <= touch || time + step == time)
            return {time + step <= until ? time + step : infinity};
        time += step;
    }
    return {};
}

} // namespace carom::bodies
