#pragma once

// The outer loop that the solvers share: projected Gauss-Seidel, sped up by treating each sweep as a step of
// nonlinear conjugate gradients, with the Fletcher-Reeves momentum.
//
//   s(k)  the steps that sweep k adds to the impulses, one for each row
//   K     a row's inverse effective mass
//   d(k)  the search direction, which is the whole change of the impulses in round k
//
//   gain       G(k) = Σ K s(k)²
//   momentum   β(k) = min(G(k) / G(k-1), 1) if G(k) < restartRatio G(k-1), and otherwise 0
//   impulses   λ += β(k) d(k), before sweep k + 1 relaxes them
//   direction  d(k+1) = β(k) d(k) + s(k+1)
//
// The velocities are linear in the impulses, so they are moved on by β times their own last change, with no
// pass over the rows. A solve has stalled when doubling the number of sweeps has left more than
// tuning::stallRatio of the error.

#include "geometry/basics.h"
#include "tuning.h"

#include <bit>
#include <utility>

namespace carom {

/// When a solve stops. A sweep is one Gauss-Seidel pass over all the rows.
struct SolverLimits {
    /// The solve has converged when a sweep changes no row's relative velocity by more than this.
    double tolerance = 0;
    int sweeps = 0;      ///< The most sweeps to make. There is always at least one.
    double softness = 0; ///< Lets rows that contradict each other meet halfway.
    /// A looser tolerance, which is enough once the sweeps gain little or `sweepsToSettle` are done.
    double stallTolerance = 0;
    /// After this many sweeps, `stallTolerance` is enough.
    unsigned sweepsToSettle = std::numeric_limits<unsigned>::max();
    /// The momentum is dropped when a sweep's Sweep::gain is at least this many times the last sweep's.
    double restartRatio = 1;
    /// While a sweep changes more than this, tuning::overtime times as many sweeps are allowed.
    double harmful = infinity;
};

struct Solved {
    std::uint64_t work = 0; ///< The work of one sweep, times the sweeps.
    bool converged = false; ///< Within SolverLimits::tolerance.
    double error = 0;       ///< The last Sweep::largest.
};

/// What one pass over all the rows has changed.
struct Sweep {
    /// The sum of the squares of its steps, each weighted by its row's inverse effective mass.
    double gain = 0;
    double largest = 0; ///< The largest change to a row's opening rate.
};

/// The most sweeps that an island's solve gets.
inline int sweepsFor(std::size_t rows) {
    return static_cast<int>(std::clamp(tuning::solveWork / (rows + 1), tuning::minSweeps, tuning::maxSweeps));
}

/// Calls `sweepWith(momentum)` until the limits end it. Between two sweeps, `carryOn(momentum)` must move
/// each velocity on by that share of its last change.
template <class SweepWith, class CarryOn>
Solved iterate(std::size_t workOfSweep, const SolverLimits& limits, SweepWith sweepWith, CarryOn carryOn) {
    assert(limits.sweeps > 0 && limits.stallTolerance >= 0 && limits.restartRatio >= 1);
    double lastGain = 0;
    double momentum = 0;
    double best = infinity;
    double bestAtHalf = infinity; // As of the last count that was a power of two.
    for (unsigned count = 1;; ++count) {
        const Sweep sweep = sweepWith(momentum);
        best = std::min(best, sweep.largest);
        bool stalls = false;
        if (std::has_single_bit(count))
            stalls =
                best > tuning::stallRatio * std::exchange(bestAtHalf, best) && count >= tuning::sweepsToStall;
        const bool converged = sweep.largest <= limits.tolerance;
        if (converged ||
            static_cast<int>(count) >=
                limits.sweeps * (sweep.largest > limits.harmful ? tuning::overtime : 1) ||
            ((stalls || count >= limits.sweepsToSettle) && sweep.largest <= limits.stallTolerance))
            return {workOfSweep * count, converged, sweep.largest};
        momentum = sweep.gain < limits.restartRatio * lastGain ? std::min(sweep.gain / lastGain, 1.0) : 0;
        assert(momentum >= 0 && momentum <= 1);
        lastGain = sweep.gain;
        carryOn(momentum);
    }
}

} // namespace carom
