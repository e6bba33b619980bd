#include "simulation/batches/batch_solver.h"

#include "simulation/batches/passes.h"

namespace carom {

void BatchSolver::reset(const Units& units, Rows rows, double rollingResistance) {
    units_ = units;
    perLength_ = 1 / units.length;
    perSpeed_ = 1 / units.speed;
    perImpulse_ = perSpeed_ / units.mass;
    areDiscs_ = rows == Rows::SmoothDiscs || rows == Rows::RoughDiscs;
    laws_ = {rows != Rows::SmoothDiscs,
             rows == Rows::RoughDiscs || rows == Rows::RoughBodies || rollingResistance > 0,
             static_cast<float>(rollingResistance)};
    for (std::size_t number = 0; number < colours_.size(); ++number) {
        colours_[number].count = 0;
        colours_[number].hasTwins = number % 2 == 1;
        colours_[number].isOnWalls = number / 2 >= coloursInHalf;
    }
    taken_.assign(1, {});
    mobilities_.assign(1, {});
}

Solved BatchSolver::sweep(const batches::Laws& laws, std::span<batches::Delta> deltas, SolverLimits limits) {
    assert(limits.softness == 0);
    limits.restartRatio = tuning::pileRestartRatio;
    const batches::Workspace space{inUse_, laws, mobilities_, deltas};
    std::size_t work = 0;
    for (batches::Colour* colour : inUse_)
        work += colour->taken().size() * (laws.hasFriction ? 2 : 1);
    before_.assign(deltas.begin(), deltas.end());
    return iterate(
        work, limits, [&](double momentum) { return batches::relax(space, static_cast<float>(momentum)); },
        [&](double momentum) { batches::carryOn(deltas, before_, static_cast<float>(momentum)); });
}

Solved BatchSolver::solve(const SolverLimits& limits) {
    inUse_.clear();
    for (batches::Colour& colour : colours_)
        if (colour.count > 0) {
            colour.fillBatch();
            inUse_.push_back(&colour);
        }
    deltas_.assign(mobilities_.size(), {});
    const batches::Workspace space{inUse_, laws_, mobilities_, deltas_};
    batches::start(space);
    return sweep(laws_, deltas_, limits);
}

Solved BatchSolver::separate(double seconds, const Layers& layers) {
    const SolverLimits limits{.tolerance = tuning::correctionTolerance * tuning::slop,
                              .sweeps = std::max(tuning::pileCorrectionSweeps, layers.sweeps(1) / 2),
                              .stallTolerance = (1 - tuning::correctionTarget) * tuning::slop};
    const batches::Laws laws{.hasArms = !areDiscs_};
    moves_.assign(mobilities_.size(), {});
    if (batches::aimAtOverlaps({inUse_, laws_, mobilities_, deltas_},
                               static_cast<float>(seconds * units_.speed * perLength_)) <=
        limits.stallTolerance)
        return {0, true};
    for (batches::Delta& mobility : std::span(mobilities_).subspan(1))
        mobility = {1, 1, mobility.angular / mobility.x};
    batches::start({inUse_, laws, mobilities_, moves_});
    return sweep(laws, moves_, limits);
}

} // namespace carom
