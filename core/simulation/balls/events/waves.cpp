// One wave, for the contacts i that are closing. u(i) is a contact's parting speed, which is negative, and
// e(i) its restitution.
//
//   1. Solve for the impulses λ(i) >= 0 that just stop them all, as solver.cpp does.
//   2. Scale them: P(i) = (1 + e(i)) λ(i). These would change each ball's velocity by Δv.
//   3. A share s of the P(i) changes the kinetic energy by s² B / 2 - s A, apart from the work of movers,
//      where A = -Σ P(i) u(i) and B = Σ m |Δv|². So the share s = 2 A / B is energy-neutral.
//   4. Apply that share if every e(i) is 1, and otherwise min(s, 1).
//
// Friction follows, with the normal impulses fixed. With β the tangential restitution, it solves for the
// impulses Q(i) that end the slips S(i), within ±μ P(i) / (1 + β). Then A = -Σ Q(i) S(i) and B = Σ Q(i)
// ΔS(i), and the share is 2 A / B, clamped between 0 and 1 + β.

#include "simulation/balls/events/waves.h"

namespace carom::balls {
namespace {

class WaveRunner {
public:
    WaveRunner(State& state, const Group& group, bool hasFriction)
        : state_(state), group_(group), hasFriction_(hasFriction), touchesMover_(group.touchesMover()),
          surfaces_(listOf(group.links,
                           [&](const Group::Link& link) { return surfaceVelocity(state, link.contact); })),
          problem_{group.bodies()} {
        if (!state.spins.empty()) {
            waves_.spins =
                listOf(group.members, [&](Index ball) { return state.rotationAt(ball, state.now).spin; });
            waves_.spins.insert(waves_.spins.begin(), 0);
        }
        if (hasFriction)
            problem_.spins = group.spins();
    }

    Waves run() && {
        // Each wave between a mover and a wall adds speed, so waves with a mover get the low limit of damped
        // ones.
        const bool damped = touchesMover_ || std::ranges::any_of(group_.links, [&](const Group::Link& link) {
                                return restitutionOf(state_, link.contact) < 1;
                            });
        const std::size_t slots = problem_.bodies.size();
        const std::size_t maxWaves =
            damped ? tuning::maxDampedWaves + 4 * slots : tuning::maxElasticWaves + 20 * slots;
        const std::uint64_t workLimit = state_.work + tuning::maxWaveWork;
        for (std::size_t wave = 0; wave < maxWaves && state_.work < workLimit; ++wave) {
            findClosing(wave == 0);
            waves_.ended = closing_.empty();
            const std::optional<double> share = waves_.ended ? std::nullopt : bounce();
            if (!share)
                break;
            for (std::size_t i = 0; i < closing_.size(); ++i) {
                // At a seam, two faces meet the ball and one takes the whole impulse. Only that one is a hit.
                SolverRow& row = problem_.rows[i];
                closing_[i].isHit = row.impulse > 1e-9 * closing_[i].contact.approach * row.mass;
                row.impulse *= *share;
            }
            addBumperSpeeds();
            if (hasFriction_)
                addFriction();
            noteHits();
        }
        waves_.bodies = std::move(problem_.bodies);
        return std::move(waves_);
    }

private:
    /// The contact of one of the wave's rows.
    struct Closing {
        std::size_t link = 0;
        ContactPoint contact;
        double restitution = 1;
        Impact impact{};
        bool isHit = false;
    };

    Vec2 colliderVelocity(std::size_t link) const {
        return group_.links[link].b == 0 ? surfaces_[link] : problem_.bodies[group_.links[link].b].velocity;
    }
    double spinOf(Index slot) const { return waves_.spins.empty() ? 0 : waves_.spins[slot]; }
    double partingSpeed(const SolverRow& row) const {
        return openingRate(problem_.bodies, row) - row.minVelocity;
    }

    /// Makes a row of each contact that is closing and not lasting. The first wave goes by the approaches as
    /// they were first measured, so that it agrees with the prediction to the last bit.
    void findClosing(bool isFirst) {
        problem_.rows.clear();
        closing_.clear();
        fastest_ = 0;
        for (std::size_t i = 0; i < group_.links.size(); ++i) {
            Group::Link link = group_.links[i];
            const SolverRow row{link.a, link.b, link.contact.normal, dot(surfaces_[i], link.contact.normal)};
            const Vec2 velocity = problem_.bodies[link.a].velocity;
            if (!isFirst) {
                link.contact.approach = -partingSpeed(row);
                link.contact.noise = approachNoise(state_.scales(), velocity, colliderVelocity(i));
            }
            if (link.contact.approach <= link.contact.noise || isLasting(state_, link.contact))
                continue;
            fastest_ = std::max(fastest_, link.contact.approach);
            problem_.rows.push_back(row);
            closing_.push_back({i,
                                link.contact,
                                restitutionOf(state_, link.contact),
                                {.before = velocity,
                                 .after = {},
                                 .otherBefore = colliderVelocity(i),
                                 .spinBefore = spinOf(link.a),
                                 .otherSpinBefore = spinOf(link.b)}});
        }
        state_.work += group_.links.size();
    }

    /// Finds the impulses that would just stop the closing contacts, then scales each by its restitution.
    /// Returns the share of those that it applied, or nothing if movers leave no way to stop them.
    std::optional<double> bounce() {
        assert(!closing_.empty() && problem_.rows.size() == closing_.size());
        std::vector<SolverBody>& bodies = problem_.bodies;
        std::vector<SolverBody> change = bodies;
        state_.work += bodies.size() + solve(change, problem_.rows, {1e-15 * fastest_, 200}).work;
        if (touchesMover_ && std::ranges::any_of(problem_.rows, [&](const SolverRow& row) {
                return row.minVelocity - openingRate(change, row) > 1e-6 * fastest_;
            }))
            return std::nullopt;
        for (SolverBody& body : change)
            body.velocity = {};
        double linear = 0; // A share s of the impulses adds s² · quadratic / 2 - s · linear of energy.
        for (std::size_t i = 0; i < closing_.size(); ++i) {
            SolverRow& row = problem_.rows[i];
            row.impulse = normalImpulse(row.impulse, closing_[i].restitution);
            applyImpulse(change, row, row.impulse);
            linear -= row.impulse * partingSpeed(row);
        }
        double quadratic = 0;
        for (const SolverBody& body : std::span(change).subspan(1))
            quadratic += dot(body.velocity, body.velocity) / body.inverseMass;
        // Unequal restitutions, or a solve that stopped early, could gain energy; elastic hits must keep it.
        const double neutral = quadratic > 0 ? 2 * linear / quadratic : 1;
        const bool elastic =
            std::ranges::all_of(closing_, [](const Closing& one) { return one.restitution == 1; });
        const double share = elastic ? neutral : std::min(neutral, 1.0);
        for (std::size_t slot = 0; slot < bodies.size(); ++slot)
            bodies[slot].velocity += change[slot].velocity * share;
        return share;
    }

    /// Adds the bumpers' kicks. Each bumper aims at the parting speed that it alone would give, so two that
    /// lie side by side kick only once.
    void addBumperSpeeds() {
        std::vector<std::pair<std::size_t, double>> aims;
        for (std::size_t i = 0; i < closing_.size(); ++i)
            if (const double bumperSpeed = bumperSpeedOf(state_, closing_[i].contact);
                bumperSpeed > 0 && closing_[i].isHit) {
                const double parting = partingSpeed(problem_.rows[i]);
                aims.emplace_back(i, parting + bumperGain(parting, bumperSpeed));
            }
        if (aims.empty())
            return;
        std::vector<SolverRow> rows = listOf(aims, [&](const std::pair<std::size_t, double>& aim) {
            const SolverRow& row = problem_.rows[aim.first];
            return SolverRow{row.a, row.b, row.normal, row.minVelocity + aim.second};
        });
        std::vector<SolverBody> bumped = problem_.bodies;
        const Solved solved = solve(bumped, rows, {1e-12 * (fastest_ + aims[0].second), 200});
        state_.work += solved.work;
        if (!solved.converged) // The bumpers face each other, so neither kicks.
            return;
        problem_.bodies = std::move(bumped);
        for (std::size_t i = 0; i < aims.size(); ++i)
            problem_.rows[aims[i].first].impulse += rows[i].impulse;
    }

    /// Finds the impulses that would end the slips, within friction's bounds, and scales them as bounce()
    /// does.
    void addFriction() {
        const double scale = 1 + state_.stage->settings.tangentialRestitution;
        problem_.frictionRows = listOf(closing_, [&](const Closing& one) {
            return FrictionRow{.coefficient = frictionOf(state_, one.contact) / scale,
                               .surfaceSpeed = dot(surfaces_[one.link], perpendicular(one.contact.normal))};
        });
        ContactProblem stuck = problem_;
        state_.work += solveFriction(stuck, {1e-15 * fastest_, tuning::frictionSweeps}).work;
        double linear = 0;
        double quadratic = 0;
        for (std::size_t i = 0; i < closing_.size(); ++i) {
            const double before = slipOf(problem_, problem_.rows[i], problem_.frictionRows[i]);
            linear -= stuck.frictionRows[i].impulse * before;
            quadratic += stuck.frictionRows[i].impulse *
                         (slipOf(stuck, stuck.rows[i], stuck.frictionRows[i]) - before);
        }
        const double share = quadratic > 0 ? std::clamp(2 * linear / quadratic, 0.0, scale) : 0;
        assert(!(share < 0 || share > scale));
        const std::vector<SolverSpin> spins = problem_.spins;
        for (std::size_t i = 0; i < closing_.size(); ++i)
            applyFriction(problem_, problem_.rows[i],
                          closing_[i].impact.frictionImpulse = stuck.frictionRows[i].impulse * share);
        for (std::size_t slot = 1; slot < spins.size(); ++slot)
            waves_.spins[slot] += state_.stage->bodies[group_.members[slot - 1]].spinOf(
                problem_.spins[slot].speed - spins[slot].speed);
    }

    void noteHits() {
        for (std::size_t i = 0; i < closing_.size(); ++i) {
            if (!closing_[i].isHit)
                continue;
            const SolverRow& row = problem_.rows[i];
            waves_.hits.push_back(closing_[i].contact);
            waves_.links.push_back(closing_[i].link);
            Impact& impact = waves_.impacts.emplace_back(closing_[i].impact);
            impact.after = problem_.bodies[row.a].velocity;
            impact.otherAfter = colliderVelocity(closing_[i].link);
            impact.impulse = row.impulse;
            impact.spinAfter = spinOf(row.a);
            impact.otherSpinAfter = spinOf(row.b);
        }
    }

    State& state_;
    const Group& group_;
    bool hasFriction_;
    bool touchesMover_;
    std::vector<Vec2> surfaces_; ///< By link: a mover's surface velocity at the contact, or zero.
    ContactProblem problem_;     ///< Its rows are those of the present wave.
    std::vector<Closing> closing_;
    double fastest_ = 0; ///< The highest approach in the present wave, in px/s. It scales the tolerances.
    Waves waves_;
};

} // namespace

Waves runWaves(State& state, const Group& group) {
    assert(!group.links.empty());
    Waves waves = WaveRunner(state, group, state.stage->isRough).run();
    // In a jam the impulses add up without end, and their friction would stop a ball in a channel that just
    // fits.
    if (!waves.ended && state.stage->isRough)
        waves = WaveRunner(state, group, false).run();
    return waves;
}

} // namespace carom::balls
