// In the frame of a mover that does not turn, a ball is still on a parabola, and meets it as it would a wall.
//
// If the mover turns, there is no closed form, and the search uses conservative advancement. With v and a the
// ball's velocity and acceleration relative to the pivot, ρ its distance from the pivot and ω the angular
// velocity:
//
//   bound on the acceleration in the mover's frame  M = |a| + 2 |ω| |v| + ω² ρ
//   the gap after s seconds is at least             gap + rate s - M s² / 2
//   safe step, which is that parabola's root        s = (rate + √(rate² + 2 M gap)) / M
//
// For a corner at the distance c from the pivot, M = |a| + ω² c. Such steps never pass a hit, and they
// converge on it as fast as Newton's method does. Where the ball is not closing on the surface, a little
// slack is added to the gap, so that a step can leave it.

#include "simulation/scenery/mover_search.h"

#include "tuning.h"

namespace carom {
namespace {

/// A distance in px that must fall to zero, and its rate of change in px/s.
struct Gap {
    double value;
    double rate;
    double bound; ///< The bound M, in px/s²: `rate` falls no faster than this.

    /// The seconds within which the distance, taken as at least zero, cannot fall below minus `slack`.
    double safeStep(double slack) const { return fallTime(std::max(value, 0.0) + slack, rate, -bound); }
};

/// A ball's path as a turning mover sees it, one short stretch after another.
class TurningPath {
public:
    TurningPath(const MoverSearch& search, const Transform& transform)
        : search_(search),
          obstacles_(search.mover.obstacles), flight_{search.flight.position - transform.pivot,
                                                      search.flight.velocity - transform.velocity,
                                                      search.flight.acceleration},
          angle_(std::remainder(search.mover.course.leg().angleAt(search.now), 360.0)),
          spin_(search.mover.course.leg().spin), omega_(transform.omega),
          noise_(2e-15 * (search.mover.outer + search.radius)),
          slack_(std::max(tuning::turningSlack * search.radius, 10 * noise_)) {}

    /// Calls `visit(feature, from, to)` for the features that are near the path in each stretch. Returns the
    /// delay at which the steps ran out, or infinity. `visit` may lower `horizon`.
    template <class Visit>
    double forEachStretch(const double& horizon, Visit visit) {
        double from = nextInRing(0, horizon);
        while (from <= horizon) {
            if (isSpent())
                return from;
            const double to = beginStretch(from, horizon);
            const double reach = search_.radius + ownSpeed_ * (to - from) / 2 + slack_;
            search_.mover.obstacles.forEachFeatureIn(boxAround(seenAfter((from + to) / 2).position, reach),
                                                     [&](Index feature) { visit(feature, from, to); });
            if (to >= horizon)
                break;
            from = nextInRing(to, horizon);
        }
        return infinity;
    }

    /// The delay at which the ball next touches a feature that it faces, and is not leaving it. With
    /// `skipsFirst`, the instant `from` itself does not count. Returns infinity if there is none up to `to`.
    double hitTime(const Feature& feature, double from, double to, bool skipsFirst) {
        assert(from >= 0);
        double time = from;
        for (bool counts = !skipsFirst; time <= to; counts = true) {
            const Flight seen = seenAfter(time);
            Gap gap = gapTo(feature, seen);
            const bool faces = obstacles_.faces(feature, seen.position);
            const bool isClosing = gap.rate <= 1e-13 * ownSpeed_;
            double step = 0;
            if (gap.value > noise_) {
                step = gap.safeStep(isClosing ? 0 : slack_);
            } else if (faces && !(isClosing && counts)) {
                gap.rate = std::max(gap.rate, 0.0);
                step = gap.safeStep(slack_);
            }
            if (!faces)
                step = std::max(step, stepToDomain(feature, seen));
            else if (time + step == time && isClosing && counts)
                return time;
            time = std::max(time + step, std::nextafter(time, infinity));
        }
        return infinity;
    }

    /// The delay at which the ball's outline next passes a corner's circle or a face's plane, or infinity if
    /// there is none up to `to`.
    double crossingTime(const Feature& feature, double from, double to) {
        const double sign = gapTo(feature, seenAfter(from)).value < 0 ? -1 : 1;
        for (double time = from; time <= to;) {
            Gap gap = gapTo(feature, seenAfter(time));
            gap.value *= sign;
            gap.rate *= sign;
            const bool isThere = gap.value <= noise_;
            if (time > 0 && (gap.value < -noise_ || (isThere && gap.rate < 0)))
                return time;
            // Inside a corner's circle, the circle's curvature brings it nearer too, which raises the bound.
            // And no step need be shorter than the time to reach the circle at the ball's full speed.
            double step = gap.safeStep(isThere || gap.rate >= 0 ? slack_ : 0);
            if (sign < 0 && feature.isCorner()) {
                const double speed = speed_ + std::abs(omega_) * length(feature.point);
                const double half = (search_.radius + feature.radius) / 2;
                gap.bound += square(speed) / half;
                step = gap.value < half ? std::min(gap.safeStep(isThere || gap.rate >= 0 ? slack_ : 0),
                                                   (half - gap.value) / speed)
                                        : 0;
                step = std::max(step, gap.value / speed);
            }
            time = std::max(time + step, std::nextafter(time, infinity));
        }
        return infinity;
    }

private:
    bool isSpent() const { return steps_ > tuning::maxTurningSteps; }

    /// The ball's position and velocity in the mover's frame after `delay`. The acceleration is not set.
    Flight seenAfter(double delay) {
        ++steps_;
        search_.work += 4;
        const Flight then = flight_.after(delay);
        const Vec2 turn = direction(angle_ + spin_ * delay);
        return {unrotated(then.position, turn),
                unrotated(then.velocity + perpendicular(then.position) * omega_, turn),
                {}};
    }

    /// The first delay from `from` on at which the ball is in the ring that the mover sweeps.
    double nextInRing(double from, double horizon) const {
        const Flight then = flight_.after(from);
        const double distance = length(then.position);
        const double outer = (search_.mover.outer + search_.radius) * 1.001;
        const double inner = (search_.mover.inner - search_.radius) * 0.999;
        if (from > horizon || (distance >= inner && distance <= outer))
            return from;
        return from + (distance > outer ? meetTime(then, outer, horizon - from)
                                        : crossTime(then, inner, horizon - from));
    }

    /// Sets the bounds for a stretch in which the ball passes only a few features, and returns its end.
    double beginStretch(double from, double horizon) {
        assert(from <= horizon);
        const Flight then = flight_.after(from);
        const double omega = std::abs(omega_);
        const double pull = length(then.acceleration);
        const double stride = std::max(obstacles_.stride(), search_.radius);
        const double pace =
            length(then.velocity) + omega * (length(then.position) + stride) + std::sqrt(pull * stride);
        const double span = std::min(stride / pace, horizon - from);
        speed_ = length(then.velocity) + pull * span;
        const double distance = length(then.position) + speed_ * span;
        ownSpeed_ = speed_ + omega * distance;
        bound_ = pull + 2 * omega * speed_ + square(omega) * distance;
        assert(bound_ >= 0);
        return span == horizon - from ? horizon : from + span;
    }

    Gap gapTo(const Feature& feature, const Flight& seen) const {
        const Vec2 offset = seen.position - feature.point;
        const double reach = search_.radius + feature.radius;
        if (!feature.isCorner())
            return {dot(offset, feature.normal) - reach, dot(seen.velocity, feature.normal), bound_};
        // The distance between two points is the same in any frame, and the world's gives the tighter bound.
        return {length(offset) - reach, dot(seen.velocity, unit(offset)),
                length(flight_.acceleration) + square(omega_) * length(feature.point)};
    }

    /// For a ball that is outside the feature's domain: the seconds within which it cannot enter it.
    double stepToDomain(const Feature& feature, const Flight& seen) const {
        const Vec2 offset = seen.position - feature.point;
        double step = 0;
        const auto heed = [&](Vec2 outward, double border) {
            if (const double beyond = dot(offset, outward) - border; beyond >= 0 && outward != Vec2{})
                step = std::max(step, Gap{beyond, dot(seen.velocity, outward), bound_}.safeStep(slack_));
        };
        heed(feature.isCorner() ? feature.shields[0] : -feature.tangent(), 0);
        heed(feature.isCorner() ? feature.shields[1] : feature.tangent(), feature.length);
        heed(-feature.normal, 0);
        return step;
    }

    const MoverSearch& search_;
    const Obstacles& obstacles_;
    Flight flight_; ///< The ball's path relative to the pivot, in axes that do not turn.
    double angle_;  ///< The mover's angle now, in degrees.
    double spin_;   ///< In degrees a second.
    double omega_;  ///< In radians a second.
    double noise_;  ///< A gap below this many px is rounding.
    double slack_;  ///< How many px a step may go past a surface that the ball is not closing on.
    int steps_ = 0;
    // Bounds within the present stretch.
    double speed_ = 0;    ///< A bound on the ball's speed relative to the pivot.
    double ownSpeed_ = 0; ///< A bound on the ball's speed in the mover's frame.
    double bound_ = 0;    ///< M: a bound on the ball's acceleration in the mover's frame.
};

Flight inFrameOf(const Transform& transform, const Flight& flight) {
    return {transform.toOwn(flight.position), unrotated(flight.velocity - transform.velocity, transform.turn),
            unrotated(flight.acceleration, transform.turn)};
}

} // namespace

double findHits(const MoverSearch& search, const double& horizon, const HitOffer& offer) {
    assert(search.radius > 0 && !search.mover.isSensor);
    const Obstacles& obstacles = search.mover.obstacles;
    const Transform transform = search.mover.transformAt(search.now);
    double limit = std::min(horizon, search.mover.course.leg().end - search.now);
    const auto isSettled = [&](Index feature, double delay) {
        const bool settled = delay > limit || offer(feature, delay);
        limit = std::min(limit, horizon);
        return settled;
    };
    if (transform.omega == 0) {
        const Flight flight = inFrameOf(transform, search.flight);
        obstacles.forEachFeatureAlong(flight, search.radius, limit, [&](Index feature) {
            search.work += 4;
            isSettled(feature, obstacles.hitTime(obstacles.feature(feature), flight, search.radius, limit));
        });
        return infinity;
    }
    TurningPath path(search, transform);
    return path.forEachStretch(limit, [&](Index feature, double from, double to) {
        double delay = path.hitTime(obstacles.feature(feature), from, std::min(to, limit), false);
        while (!isSettled(feature, delay))
            delay = path.hitTime(obstacles.feature(feature), delay, std::min(to, limit), true);
    });
}

double findCrossing(const MoverSearch& search, double horizon) {
    assert(search.radius > 0 && search.mover.isSensor);
    const Obstacles& obstacles = search.mover.obstacles;
    const Transform transform = search.mover.transformAt(search.now);
    horizon = std::min(horizon, search.mover.course.leg().end - search.now);
    double first = infinity;
    const auto take = [&](double delay) {
        if (delay <= horizon)
            first = horizon = delay;
    };
    if (transform.omega == 0) {
        const Flight flight = inFrameOf(transform, search.flight);
        obstacles.forEachFeatureAlong(flight, search.radius, horizon, [&](Index feature) {
            search.work += 4;
            take(obstacles.crossingTime(obstacles.feature(feature), flight, search.radius, horizon));
        });
        return first;
    }
    TurningPath path(search, transform);
    take(path.forEachStretch(horizon, [&](Index feature, double from, double to) {
        take(path.crossingTime(obstacles.feature(feature), from, std::min(to, horizon)));
    }));
    return first;
}

} // namespace carom
