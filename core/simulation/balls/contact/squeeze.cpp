// A squeeze is an island of which a mover, which cannot be stopped, asks what no velocities give. A solve
// that falls short may also just be slow, as under heavy balls or friction. So the island is solved again
// with equal masses and no friction. If that fails too, the contacts share the squeeze, and a ball that is
// pressed too deep is crushed.
//
// A row's shortfall is F = minVelocity - (va - vb)·n. The last solve has the softness σ, so each loaded row
// settles at F = σ K λ (see balls/solver.cpp): rows that bear the same impulse λ yield alike. A contact then
// closes at F + max(gap, 0) / H, with H the seconds to the next tick. isSqueeze() takes approaches up to
// about twice that as lasting contact, so the contacts of a squeeze log no hits.

#include "simulation/balls/contact/island_problem.h"
#include "simulation/balls/steps.h"

namespace carom::balls {
namespace {

/// How fast a contact closes beyond what its row allows, in px/s.
double shortfallOf(const ContactProblem& solution, std::size_t row) {
    return solution.rows[row].minVelocity - openingRate(solution.bodies, solution.rows[row]);
}

/// Judges whether a solution for an island with a mover is good enough.
class SqueezeTest {
public:
    SqueezeTest(const State& state, const Group& island, std::span<const SolverBody> free)
        : state_(state), island_(island), free_(free),
          tolerance_(tuning::largeIslandTolerance * state.scales().slowSpeed()) {
        for (const Group::Link& link : island.links)
            if (const double speed = length(surfaceVelocity(state, link.contact)); speed > moverSpeed_) {
                moverSpeed_ = speed;
                mover_ = link.contact.collider;
            }
    }

    /// Whether any surface that the island touches is moving.
    bool isDriven() const { return moverSpeed_ > 0; }
    ColliderId mover() const { return mover_; }
    /// Whether the island touches a wall besides its fastest mover. If not, as in a drum, its room stays the
    /// same.
    bool canLoseRoom() const {
        assert(isDriven());
        const Mover* fastest = &state_.scenery.moverOf(mover_.index);
        return std::ranges::any_of(island_.links, [&](const Group::Link& link) {
            return link.contact.isWithMover()
                       ? &state_.scenery.moverOf(link.contact.collider.index) != fastest
                       : link.contact.isFixed();
        });
    }
    /// A contact whose shortfall is at most this many px/s counts as solved.
    double tolerance() const { return tolerance_; }

    /// Whether the solution leaves a contact closing too fast, or shoots a ball out. A large island's solve
    /// always falls a little short, which is left to the next tick.
    bool fails(const ContactProblem& solution, SolveReason reason) const {
        const bool isSmall = island_.members.size() <= tuning::smallIsland;
        const double tolerance =
            std::max(tolerance_, solution.frictionRows.empty() ? 0 : turningErrorOf(state_, island_));
        for (std::size_t i = 0; i < solution.rows.size(); ++i) {
            const ContactPoint& contact = island_.links[i].contact;
            const double shortfall = shortfallOf(solution, i);
            if (shortfall <= tolerance || isPassingThrough(state_, contact))
                continue;
            const double depth = -std::min(contact.gap, 0.0) + shortfall * timeToTick(state_);
            if (isSmall || depth > tuning::squeezeDepth * smallerRadius(state_, contact) ||
                (reason == SolveReason::Collapse && shortfall > state_.scales().slowSpeed() / 2))
                return true;
        }
        return shootsOut(solution);
    }

private:
    /// Whether a ball has become far faster than the mover, as in a sharp wedge; see tuning::maxWedgeGain.
    bool shootsOut(const ContactProblem& solution) const {
        const auto fastest = [](std::span<const SolverBody> bodies) {
            double most = 0;
            for (const SolverBody& body : bodies)
                most = std::max(most, dot(body.velocity, body.velocity));
            return std::sqrt(most);
        };
        return fastest(solution.bodies) >
               2 * fastest(free_) + tuning::maxWedgeGain * moverSpeed_ + state_.scales().slowSpeed();
    }

    const State& state_;
    const Group& island_;
    std::span<const SolverBody> free_;
    double tolerance_;
    double moverSpeed_ = 0;
    ColliderId mover_;
};

} // namespace

Squeeze resolveSqueeze(State& state, const Group& island, SolveReason reason,
                       std::span<const SolverBody> free, ContactProblem& solution) {
    assert(free.size() == solution.bodies.size() && solution.rows.size() == island.links.size());
    const SqueezeTest test(state, island, free);
    if (!test.isDriven() || !test.fails(solution, reason))
        return {};
    const auto solveSmoothly = [&](int sweeps, double softness) {
        solution = {{free.begin(), free.end()}, std::move(solution.rows)};
        for (SolverBody& body : std::span(solution.bodies).subspan(1))
            body.inverseMass = 1;
        for (SolverRow& row : solution.rows)
            row.impulse = 0;
        state.work += solve(solution, {test.tolerance() / 10, sweeps, softness, infinity}).work;
    };
    Squeeze squeeze{.mover = test.mover(), .solvedAnew = true};
    solveSmoothly(tuning::maxSweeps, 0);
    if (!test.fails(solution, reason))
        return squeeze;

    solveSmoothly(tuning::squeezeSweeps, tuning::squeezeSoftness);
    squeeze.speeds.resize(solution.bodies.size());
    double deepest = test.canLoseRoom() ? tuning::crushDepth : infinity;
    for (std::size_t i = 0; i < solution.rows.size(); ++i) {
        const Group::Link& link = island.links[i];
        const ContactPoint& contact = link.contact;
        if (shortfallOf(solution, i) <= test.tolerance() / 10 || isPassingThrough(state, contact))
            continue;
        const double closing = shortfallOf(solution, i) + std::max(contact.gap, 0.0) / timeToTick(state);
        for (const Index slot : {link.a, link.b})
            squeeze.speeds[slot] = std::max(squeeze.speeds[slot].value_or(0), closing);
        const double radius = smallerRadius(state, contact);
        if (const double depth = -contact.gap / radius; depth >= deepest) {
            deepest = depth;
            squeeze.crushed =
                radius == state.balls[contact.ball].radius ? contact.ball : contact.collider.index;
        }
    }
    return squeeze;
}

void crush(State& state, Index ball, ColliderId mover) {
    assert(!state.balls[ball].gone && mover.kind == ColliderId::Kind::Mover);
    // A ball that is crushed as soon as it has respawned has no room at the emitter either.
    const bool respawns = state.stage->hasRespawns && state.now >= state.cold[ball].passesAfter;
    state.journal.crushed(state.epoch + state.now, ball, state.restart(ball).position, solidOf(state, mover),
                          respawns);
    loseBall(state, ball, respawns);
    std::vector<Index> freed;
    for (const Index other : state.held)
        if (state.balls[other].squeezed) {
            state.balls[other].squeezed = false;
            freed.push_back(other);
        }
    for (const Index other : freed)
        predict(state, other);
}

} // namespace carom::balls
