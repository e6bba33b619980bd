#pragma once

// The body engine's solver. It finds the impulses that give each row its target speed, within their bounds.
//
// A row between the bodies a and b, with the unit axis n and the arms ra and rb from their centres of mass to
// its point, has the Jacobian J = (n, ra × n, -n, -rb × n):
//
//   speed    u = n·(va - vb) + (ra × n) ωa - (rb × n) ωb
//   impulse  va += λ n / ma,  ωa += λ (ra × n) / Ia,  and the opposite for b
//
// In the solution u equals the target, or λ is at its lower bound and u is above it, or the reverse. A soft
// row, such as a spring's, has u + γ λ in place of u.

#include "simulation/twist.h"

namespace carom::bodies {

struct Row {
    Index a = 0; ///< A slot of the Problem.
    Index b = 0;
    Vec2 axis;
    double armA = 0; ///< ra × n, in px.
    double armB = 0;
    double target = 0; ///< In px/s.
    double impulse = 0;
    double least = 0;
    double most = infinity;
    double softness = 0; ///< γ, as a speed over an impulse.
    /// For friction: the bounds are ± `coefficient` times the impulses of `normals` rows, from `firstNormal`
    /// on.
    double coefficient = 0;
    Index firstNormal = 0;
    std::uint8_t normals = 0;
    bool hasTwin = false; ///< The next row is the other end of the same face, and the two are solved as one.

    // The solver sets these.
    bool isInBlock = false;        ///< It is solved with the other rigid rows, and not by the sweeps.
    double give = 0;               ///< The change of excessAt() for an impulse of 1.
    double mass = 0;               ///< 1 / give, or zero if no impulse moves the row.
    double coupling = 0;           ///< The change of the twin's speed for an impulse of 1.
    double inverseDeterminant = 0; ///< Of the 2 × 2 matrix of the row and its twin.

    double speed(const Twist& ofA, const Twist& ofB) const {
        return dot(axis, ofA.linear - ofB.linear) + (armA * ofA.angular - armB * ofB.angular);
    }
    double speed(std::span<const Twist> twists) const { return speed(twists[a], twists[b]); }
    /// By how many px/s the row is above its target, if it has this speed.
    double excessAt(double speed) const { return speed - target + softness * impulse; }
};

/// The change of `to`'s speed for an impulse of 1 on `from`. Both rows are between bodies like `a` and `b`.
inline double responseOf(const Row& from, const Row& to, const Mobility& a, const Mobility& b) {
    return dot(from.axis, to.axis) * (a.inverseMass + b.inverseMass) +
           from.armA * to.armA * a.inverseInertia + from.armB * to.armB * b.inverseInertia;
}

/// Slot 0 stands for all that no impulse can move. A mover's speed is part of its rows' targets.
struct Problem {
    std::vector<Mobility> mobilities;
    std::vector<Twist> twists;
    std::vector<Row> rows;
    std::size_t joints = 0; ///< Sweeps are slow on joints, so each of these buys Newton's method more work.

    void push(const Row& row, double impulse) {
        twists[row.a] += mobilities[row.a].twistOf(row.axis, row.armA, impulse);
        twists[row.b] += mobilities[row.b].twistOf(row.axis, row.armB, -impulse);
    }
    void setImpulse(Row& row, double impulse) {
        push(row, impulse - row.impulse);
        row.impulse = impulse;
    }
    double response(const Row& from, const Row& to) const {
        return responseOf(from, to, mobilities[from.a], mobilities[from.b]);
    }
    /// The least and the greatest impulse that the row may have now.
    std::pair<double, double> boundsOf(const Row& row) const {
        if (row.normals == 0)
            return {row.least, row.most};
        const double load =
            rows[row.firstNormal].impulse + (row.normals > 1 ? rows[row.firstNormal + 1].impulse : 0);
        const double limit = row.coefficient * std::max(load, 0.0);
        return {-limit, limit};
    }
    /// The most by which solving any one row alone would change its speed, in px/s.
    double error() const;
};

/// Narrows each gap between the masses of slots 1 and up to a ratio of tuning::widestMassGap. Past that,
/// rounding would lose the light bodies, and the heavy ones feel them no more at that ratio than at any
/// greater one.
void narrowMassGaps(std::span<Mobility> bySlot);

/// The errors at which a solve may stop, in px/s.
struct Tolerance {
    double fine = 0;   ///< For a problem that Newton's method can afford.
    double coarse = 0; ///< For any other.
};

struct Solution {
    double error = 0; ///< In px/s.
    std::uint64_t work = 0;
};

/// Adds the solution's impulses to the twists. The rows' impulses on entry are a guess, and are not yet in
/// the twists.
Solution solve(Problem& problem, const Tolerance& tolerance);

} // namespace carom::bodies
