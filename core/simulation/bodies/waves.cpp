// The impact law. A wave takes all the points that are closing, so a flat landing is one hit. It also takes
// the pressed contacts as supports, which do not bounce. A contact that only touches waits until a wave makes
// it close, so an impulse passes down a cradle one body at a time.
//
//   1. Find the impulses λ that just stop all closing, with Coulomb friction.
//   2. Ask each closing point for at least (1 + e) λ, and each slip S for -β S, and solve again.
//
// That is Poisson's law. For two balls it is the law of the ball engine, but there a support bounces too.
//
// With the speeds u before and u′ after, impulses change the kinetic energy by Σ λ (u + u′) / 2, apart from
// the work of movers. Step 1 never adds energy. If step 2 would, the wave goes only so far from the first
// solution toward the second that it does not.

#include "simulation/bodies/waves.h"

#include <utility>

namespace carom::bodies {
namespace {

class WaveRunner {
public:
    WaveRunner(State& state, const Island& island, Problem& problem)
        : state_(state), island_(island), problem_(problem), bounces_(island.contacts.size()) {
        for (std::size_t index = 0; index < island.contacts.size(); ++index) {
            const Contact& contact = island.contacts[index];
            hasMover_ = hasMover_ || pairOf(index).isWithMover();
            isDamped_ = isDamped_ || hasMover_ || pairOf(index).restitution < 1 ||
                        pairOf(index).friction > 0 ||
                        contact.all[0].gap < -state.scalesOf(pairOf(index)).slop();
            for (const ContactPoint& point : contact.points())
                normals_.push_back(normalRow(state, contact, point, 0));
        }
    }

    Waves run() {
        const std::size_t bodies = island_.members.size();
        const std::size_t maxWaves =
            isDamped_ ? tuning::maxDampedWaves + 4 * bodies : tuning::maxElasticWaves + 20 * bodies;
        const std::uint64_t workLimit = state_.work + tuning::maxWaveWork;
        Waves waves;
        for (std::size_t wave = 0; findRows(); ++wave) {
            before_ = problem_.twists;
            waves.ended = wave < maxWaves && state_.work < workLimit && stopClosing();
            if (!waves.ended)
                break;
            rebound();
            kick();
            noteHits(wave, waves.hits);
        }
        noteOutcomes(waves.hits);
        return waves;
    }

private:
    /// What a row of the present wave stands for.
    struct Role {
        std::size_t contact = 0;
        Vec2 point;
        double wallSpeed = 0;
        bool isHit = false; ///< The point is closing or, for friction, one of its contact's points is.
    };

    const Pair& pairOf(std::size_t contact) const { return state_.pairs[island_.contacts[contact].pair]; }
    double speedOf(std::size_t row, std::span<const Twist> twists) const {
        return problem_.rows[row].speed(twists) - roles_[row].wallSpeed;
    }

    void add(const ContactRow& found, std::size_t contact, Vec2 point, bool isHit) {
        problem_.rows.push_back(found.row);
        problem_.rows.back().target = found.wallSpeed;
        roles_.push_back({contact, point, found.wallSpeed, isHit});
    }

    /// Makes the rows of the next wave. Returns false if nothing is closing.
    bool findRows() {
        problem_.rows.clear();
        roles_.clear();
        fastest_ = 0;
        auto normal = normals_.begin();
        for (std::size_t index = 0; index < island_.contacts.size(); ++index) {
            const Contact& contact = island_.contacts[index];
            const Pair& pair = pairOf(index);
            const auto first = static_cast<Index>(problem_.rows.size());
            // Damped bounces at one instant would fade for ever. After a few, the contact only stops closing.
            const bool isSpent = pair.restitution < 1 && bounces_[index] >= tuning::hitsToHold;
            const bool isSupport =
                isSpent || pair.restitution == 0 || contact.allowance.slow >= state_.slowSpeed();
            bool hasHit = false;
            for (const ContactPoint& point : contact.points()) {
                const ContactRow& found = *normal++;
                const double approach = found.wallSpeed - found.row.speed(problem_.twists);
                const bool isClosing = approach > contact.allowance.slow + noise_;
                const bool isHit = isClosing && !isSpent;
                if (isHit || isSupport || point.force > 0)
                    add(found, index, contact.placeOf(point), isHit);
                hasHit = hasHit || isHit;
                fastest_ = isClosing ? std::max(fastest_, approach) : fastest_;
            }
            bounces_[index] += hasHit ? 1 : 0;
            const auto count = static_cast<std::uint8_t>(problem_.rows.size() - first);
            if (count == 2)
                problem_.rows[first].hasTwin = true;
            if (count > 0 && pair.friction > 0) {
                add(frictionRow(state_, contact, 0), index, {}, hasHit);
                Row& row = problem_.rows.back();
                row.coefficient = pair.friction;
                row.firstNormal = first;
                row.normals = count;
            }
        }
        state_.work += normals_.size();
        noise_ = std::max(noise_, 1e-13 * fastest_);
        return fastest_ > 0;
    }

    void solveFromStart() {
        problem_.twists = before_;
        state_.work += solve(problem_, {1e-15 * fastest_, 1e-4 * fastest_}).work;
    }

    /// Step 1. Returns false, and changes nothing, if movers leave no way to stop.
    bool stopClosing() {
        if (hasMover_) {
            const double limit = moverLimitOf(state_, island_, fastest_);
            for (std::size_t row = 0; row < roles_.size(); ++row)
                if (pairOf(roles_[row].contact).isWithMover())
                    problem_.rows[row].most = limit;
        }
        solveFromStart();
        for (std::size_t row = 0; row < roles_.size() && hasMover_; ++row)
            if (problem_.rows[row].normals == 0 && speedOf(row, problem_.twists) < -0.01 * fastest_) {
                problem_.twists = before_;
                return false;
            }
        return true;
    }

    /// Step 2.
    void rebound() {
        std::vector<Row>& rows = problem_.rows;
        const double beta = state_.stage->settings.tangentialRestitution;
        bool bounces = false;
        bool isElastic = true;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const double restitution = pairOf(roles_[row].contact).restitution;
            const bool isFriction = rows[row].normals > 0;
            bounces = bounces || (roles_[row].isHit && (isFriction ? beta : restitution) > 0);
            isElastic = isElastic && !isFriction && (restitution == 1 || !roles_[row].isHit);
        }
        if (!bounces)
            return;
        const std::vector<double> stopping = listOf(rows, [](const Row& row) { return row.impulse; });
        const std::vector<Twist> stopped = problem_.twists;
        if (isElastic) { // Twice the impulses mirror the velocities, which keeps the energy exactly.
            for (Row& row : rows)
                problem_.setImpulse(row, 2 * row.impulse);
        } else {
            for (std::size_t index = 0; index < rows.size(); ++index) {
                Row& row = rows[index];
                if (roles_[index].isHit && row.normals > 0)
                    row.target -= beta * speedOf(index, before_);
                else if (roles_[index].isHit)
                    row.least = row.impulse =
                        normalImpulse(row.impulse, pairOf(roles_[index].contact).restitution);
                row.most = std::max(2 * row.most, row.least);
            }
            solveFromStart();
        }
        // A share s of the way from step 1 to step 2 changes the energy by c + b s + a s² / 2.
        double a = 0;
        double b = 0;
        double c = 0;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const double extra = rows[row].impulse - stopping[row];
            a += extra * (speedOf(row, problem_.twists) - speedOf(row, stopped));
            b += extra * speedOf(row, stopped);
            c += stopping[row] * (speedOf(row, before_) + speedOf(row, stopped)) / 2;
        }
        const double gain = c + b + a / 2;
        if (a <= 0 || (isElastic ? std::abs(gain) : gain) <= 1e-14 * -c)
            return;
        const double share = c < 0 ? (std::sqrt(b * b - 2 * a * c) - b) / a : 0;
        for (std::size_t row = 0; row < rows.size(); ++row)
            problem_.setImpulse(rows[row], stopping[row] + share * (rows[row].impulse - stopping[row]));
    }

    /// Adds the bumpers' kicks. Each aims at the parting speed that it alone would give, so two that lie side
    /// by side kick only once.
    void kick() {
        bool kicks = false;
        for (std::size_t index = 0; index < roles_.size(); ++index) {
            Row& row = problem_.rows[index];
            const Wall* wall = pairOf(roles_[index].contact).wall.get();
            if (!roles_[index].isHit || row.normals > 0)
                continue;
            row.least = std::min(row.impulse, row.most);
            if (wall && wall->solid && wall->solid->material.kick > 0) {
                const double parting = speedOf(index, problem_.twists);
                row.target =
                    roles_[index].wallSpeed + parting + bumperGain(parting, wall->solid->material.kick);
                // A body that is wedged against the bumper cannot be kicked away.
                row.most = row.least + moverLimitOf(state_, island_, wall->solid->material.kick);
                kicks = true;
            }
        }
        if (kicks)
            solveFromStart();
    }

    void noteHits(std::size_t wave, std::vector<WaveHit>& hits) const {
        const std::vector<Row>& rows = problem_.rows;
        for (std::size_t row = 0; row < rows.size();) {
            const Row& first = rows[row];
            WaveHit hit{wave, roles_[row].contact};
            Impact& impact = hit.impact;
            Vec2 moment;
            const Vec2 base = roles_[row].point;
            for (; row < rows.size() && roles_[row].contact == hit.contact; ++row)
                if (rows[row].normals > 0) {
                    impact.frictionImpulse = rows[row].impulse;
                } else {
                    impact.impulse += rows[row].impulse;
                    moment += (roles_[row].point - base) * rows[row].impulse;
                    hit.approach = std::max(hit.approach, roles_[row].isHit ? -speedOf(row, before_) : 0);
                }
            // At a seam, two faces meet a corner and one takes the whole impulse. Only that one is a hit.
            if (hit.approach == 0 || impact.impulse <= 1e-9 * hit.approach * first.mass)
                continue;
            hit.point = base + moment / impact.impulse;
            if (std::abs(impact.frictionImpulse) <=
                1e-12 * impact.impulse) // Rounding alone, as in a straight drop.
                impact.frictionImpulse = 0;
            hit.before = {before_[first.a], before_[first.b]};
            hits.push_back(hit);
        }
    }

    /// Fills in the hits' velocities. Supports have no events, so what they do to a body in a later wave
    /// counts as part of its last hit. Each hit then ends where the body's next one begins.
    void noteOutcomes(std::span<WaveHit> hits) {
        std::vector<Twist>& next = before_ = problem_.twists;
        const auto slotsOf = [&](const WaveHit& hit) {
            const Pair& pair = pairOf(hit.contact);
            return std::pair(state_.bodies[pair.a].slot, pair.wall ? 0 : state_.bodies[pair.b].slot);
        };
        for (std::size_t end = hits.size(), index = end; index-- > 0;) {
            WaveHit& hit = hits[index];
            const auto [a, b] = slotsOf(hit);
            const Vec2 surface = island_.contacts[hit.contact].b.velocityAt(hit.point);
            Impact& impact = hit.impact;
            impact.before = hit.before[0].linear;
            impact.after = next[a].linear;
            impact.otherBefore = b == 0 ? surface : hit.before[1].linear;
            impact.otherAfter = b == 0 ? surface : next[b].linear;
            impact.spinBefore = hit.before[0].angular / radiansPerDegree;
            impact.spinAfter = next[a].angular / radiansPerDegree;
            impact.otherSpinBefore = hit.before[1].angular / radiansPerDegree;
            impact.otherSpinAfter = next[b].angular / radiansPerDegree;
            if (index > 0 && hits[index - 1].wave == hit.wave)
                continue;
            for (const WaveHit& done : hits.subspan(index, std::exchange(end, index) - index)) {
                next[slotsOf(done).first] = done.before[0];
                next[slotsOf(done).second] = done.before[1];
            }
        }
    }

    State& state_;
    const Island& island_;
    Problem& problem_;
    std::vector<int> bounces_;        ///< By contact: in how many waves it was hit.
    std::vector<ContactRow> normals_; ///< For each point of each contact.
    bool hasMover_ = false;
    /// The waves need not end: they fade, or a mover feeds them, or overlaps lock the bodies into each other.
    bool isDamped_ = false;
    double noise_ = 0; ///< The speed that earlier waves' rounding can leave, in px/s.

    std::vector<Role> roles_; ///< For each of the present wave's rows.
    std::vector<Twist> before_;
    double fastest_ = 0; ///< The present wave's greatest closing speed, in px/s.
};

} // namespace

Waves runWaves(State& state, const Island& island, Problem& problem) {
    return WaveRunner(state, island, problem).run();
}

} // namespace carom::bodies
