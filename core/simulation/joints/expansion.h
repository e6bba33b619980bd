#pragma once

// A linkage's motion as power series in time, which is exact up to rounding. Nothing but gravity and its own
// joints may act on it.
//
// Let the series of each position x be known up to the order k + 1. Then the order k of the equations
//
//   M x″ = gravity + Σ Jᵀ force,   gap″ = 0 for each constraint that is held
//
// is linear in the next coefficient of x and in the held forces' coefficient k. Its matrix is that of the
// present pose for every k, so it is factored once.

#include "simulation/joints/linkage.h"

namespace carom::bodies {

class Expansion {
public:
    /// Expands the motion of a linkage that meets its joints. Of the stops and motors that are held, it lets
    /// go of those that would need a force past their bounds.
    Expansion(Linkage& linkage, Vec2 gravity);
    /// Takes a linkage whose bodies keep to the parabolas of their paths, for timeToStop().
    explicit Expansion(Linkage& linkage);

    /// The longest of the times `until`, 0.8 `until` and so on, for which the series are accurate. Zero if
    /// that is less than `shortest`.
    double accurateSpan(double until, double shortest) const;
    /// The first time at which a constraint leaves the law that it follows now: a string goes slack or taut,
    /// a motor reaches its speed, and so on. Infinity if that is after `until`.
    double timeToChange(double until) const;
    /// The first time on the parabolas at which a stop is reached, of those for which `isWatched` holds.
    double timeToStop(double until, const std::function<bool(const Constraint&)>& isWatched);

    /// A body's curve for `span` seconds.
    Curve curveOf(Index slot, double span) const;
    /// Gives the links their forces, for a step of `span` seconds.
    void noteForces(double span) const;

private:
    struct BodyTerms {
        Series<Vec2> position{};
        Series<double> angle{}; ///< In radians, from the present one.
        Series<Vec2> turn{};    ///< The cosine and the sine of `angle`, if `lever` is not zero.
        double lever = 0;       ///< The longest arm of a joint on it.
        double size = infinity; ///< The least Link::size of its joints.
    };
    struct TieTerms {
        const Tie* tie;
        LinkPose pose;
        std::size_t a; ///< Indices into `bodies_`, where each moving wall comes after the slots.
        std::size_t b;
        Series<Vec2> span{};
        Series<Vec2> way{};   ///< The direction of a Length, or of a rail's Offset.
        Series<Vec2> force{}; ///< On the end `a`.
    };
    struct ConstraintTerms {
        std::size_t tie;
        Constraint* constraint;
        Gauge gauge;
        bool mayHold;            ///< It was held on entry, so it is at its end or at its speed.
        bool isPressing = false; ///< For a spring: whether Hooke's law gives its force.
        Series<double> gap{};
        Series<double> force{};
    };

    void expandPoses(std::size_t order);
    void expandGap(ConstraintTerms& terms, std::size_t order);
    void expandWay(const ConstraintTerms& terms, std::size_t order);
    /// Finds the forces of one order, and the positions two orders up.
    void advance(std::size_t order, Vec2 gravity, Problem& held, class RigidSolver& solver);
    void addKnownForces(std::size_t order, std::span<Twist> accelerations);
    /// Changes which constraints are held, if the forces or the accelerations call for it.
    bool reconsider();
    double forceNoiseOf(const ConstraintTerms& terms, double span) const;
    double timeToChange(const ConstraintTerms& terms, double until) const;

    Linkage& linkage_;
    std::vector<BodyTerms> bodies_;
    std::vector<TieTerms> ties_;
    std::vector<ConstraintTerms> constraints_;
    double greatestAcceleration_ = 0; ///< That gravity or any force gives now, in px/s².
    bool isSettled_ = true;           ///< Whether reconsider() has found which constraints are held.
};

} // namespace carom::bodies
