#include "simulation/joints/linkage.h"

#include "simulation/bodies/rigid_solver.h"
#include "tuning.h"

namespace carom::bodies {
namespace {

void solveNarrowed(Linkage& linkage, Problem& problem) {
    narrowMassGaps(problem.mobilities);
    RigidSolver solver(problem);
    solver.solve(problem);
    linkage.work += solver.work();
}

} // namespace

LinkPose Linkage::poseOf(const Tie& tie, double lead) const {
    const auto led = [lead](Path path) {
        path.position += path.velocity * lead;
        path.angle += path.spin * lead;
        return path;
    };
    return {*tie.link, led(paths[tie.a]), led(tie.b == 0 ? tie.link->wall.at(time) : paths[tie.b])};
}

Gauge Linkage::gaugeOf(const Tie& tie, const LinkPose& pose, const Constraint& constraint) {
    Gauge gauge = bodies::gaugeOf(*tie.link, pose, constraint);
    gauge.row.a = tie.a;
    gauge.row.b = tie.b;
    return gauge;
}

void Linkage::setTwists(std::span<const Twist> twists) {
    for (std::size_t slot = 1; slot < paths.size(); ++slot)
        paths[slot].setTwist(twists[slot].linear, twists[slot].angular);
}

void Linkage::displace(std::span<const Twist> moves, double share) {
    for (std::size_t slot = 1; slot < paths.size(); ++slot) {
        paths[slot].position += moves[slot].linear * share;
        paths[slot].angle += moves[slot].angular * share / radiansPerDegree;
    }
}

std::vector<Twist> Linkage::movesSince(std::span<const Path> before) const {
    std::vector<Twist> moves(paths.size());
    for (std::size_t slot = 1; slot < paths.size(); ++slot)
        moves[slot] = {paths[slot].position - before[slot].position,
                       (paths[slot].angle - before[slot].angle) * radiansPerDegree};
    return moves;
}

Fit fitOf(const Linkage& linkage) {
    Fit fit{linkage.emptyProblem()};
    linkage.forEachConstraint([&](const Tie& tie, const Constraint& constraint, Gauge gauge,
                                  const LinkPose& pose) {
        if (!constraint.isHard() ||
            (constraint.law == Constraint::Law::Stop && !constraint.isHeld && gauge.gap >= 0))
            return;
        gauge.row.target = -gauge.gap;
        fit.problem.rows.push_back(gauge.row);
        const double gap = std::abs(gauge.gap);
        const double size =
            std::max(tie.link->size, constraint.measure == Constraint::Measure::Length ? constraint.rest : 0);
        fit.squares += gap * gap;
        fit.isExact = fit.isExact && gap <= 2 * pose.noise;
        if (const double excess = gap / (tuning::metJoint * size + 100 * pose.noise); excess > fit.worst) {
            fit.worst = excess;
            fit.worstTie = static_cast<std::size_t>(&tie - linkage.ties.data());
        }
    });
    return fit;
}

Fit meetPositions(Linkage& linkage, int steps) {
    Fit fit = fitOf(linkage);
    for (int step = 0; step < steps && !fit.isExact; ++step) {
        Problem moves = fit.problem;
        solveNarrowed(linkage, moves);
        double share = 1;
        for (const Twist& move : moves.twists)
            share = std::min(share, tuning::turnPerMove / std::abs(move.angular));
        const std::vector<Path> before = linkage.paths;
        // A linkage that is stretched straight converges slowly, and its forces grow without end on the way.
        // So it is left where it is nearly met, and is moved no farther than to there.
        const double enough = fit.isMet() ? fit.squares / 100 : fit.squares;
        for (int halvings = fit.isMet() ? 0 : tuning::maxHalvings;; --halvings, share /= 2) {
            linkage.displace(moves.twists, share);
            linkage.work += 4 * linkage.ties.size();
            if (Fit next = fitOf(linkage); next.squares < enough) {
                if (next.isMet() && next.squares >= fit.squares / 100) {
                    linkage.displace(moves.twists,
                                     -share * std::max((0.9 - next.worst) / (fit.worst - next.worst), 0.0));
                    return fitOf(linkage);
                }
                fit = std::move(next);
                break;
            }
            linkage.paths = before;
            if (halvings == 0)
                return fit;
        }
    }
    return fit;
}

void meetVelocities(Linkage& linkage, double step) {
    Problem problem = linkage.emptyProblem();
    double fastest = 0;
    for (std::size_t slot = 1; slot < linkage.paths.size(); ++slot)
        problem.twists[slot] = {linkage.paths[slot].velocity, linkage.paths[slot].omega()};
    double worst = 0;
    linkage.forEachConstraint([&](const Tie& tie, const Constraint& constraint, Gauge gauge,
                                  const LinkPose& pose) {
        const bool isTooFast =
            constraint.law == Constraint::Law::Spring && constraint.most > 0 && tie.link->longestPull == 0 &&
            step > 0 &&
            tie.link->stiffness * linkage.giveOf(gauge.row) * square(step) > square(tuning::springPerStep);
        if (!constraint.isHeld && !isTooFast)
            return;
        const double rate = constraint.law == Constraint::Law::Motor ? tie.link->motorRate : 0;
        gauge.row.target = gauge.wallSpeed + rate;
        problem.rows.push_back(gauge.row);
        worst = std::max(worst, std::abs(gauge.rate - rate));
        fastest = std::max(fastest, taxicabLength(pose.twistA.linear) +
                                        std::abs(gauge.row.armA * pose.twistA.angular));
    });
    if (worst <= 4e-16 * fastest)
        return;
    solveNarrowed(linkage, problem);
    linkage.setTwists(problem.twists);
}

} // namespace carom::bodies
