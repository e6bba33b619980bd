// The impact law. A wave takes all the points that are closing, so a flat landing is one hit. It also takes
// the pressed contacts as supports, which do not bounce. A contact that only touches waits until a wave makes
// it close, so an impulse passes down a cradle one body at a time. Joints are supports too, and a string
// at its full length is a contact that pulls. A sticky contact that closes becomes a weld instead.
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

#include "simulation/joints/joints.h"

#include <utility>

namespace carom::bodies {
namespace {

class WaveRunner {
public:
    WaveRunner(State& state, const Island& island, Problem& problem)
        : state_(state), island_(island), problem_(problem),
          bounces_(island.contacts.size() + island.joints.size()), isWelded_(island.contacts.size()),
          hasStuck_(problem.twists.size()) {
        for (std::size_t index = 0; index < island.contacts.size(); ++index) {
            const Contact& contact = island.contacts[index];
            hasMover_ = hasMover_ || pairOf(index).isWithMover();
            isDamped_ = isDamped_ || hasMover_ || pairOf(index).restitution < 1 ||
                        pairOf(index).friction > 0 ||
                        contact.all[0].gap < -state.scalesOf(pairOf(index)).slop();
            for (const ContactPoint& point : contact.points())
                normals_.push_back(normalRow(state, contact, point, 0));
        }
        const Linkage linkage = linkageOf(state, island);
        linkage.forEachConstraint([&](const Tie& tie, Constraint& constraint, const Gauge& gauge,
                                      const LinkPose& pose) {
            const Link& link = *tie.link;
            const StopAllowance allowance = allowanceOf(state, link, constraint, pose);
            if (!constraint.isHard() ||
                (constraint.law == Constraint::Law::Stop && gauge.gap > allowance.touch))
                return;
            const auto source = island.contacts.size() + static_cast<std::size_t>(&tie - linkage.ties.data());
            ties_.push_back({&constraint,
                             {gauge.row, gauge.wallSpeed},
                             allowance.slow,
                             gauge.rate,
                             {.source = source,
                              .point = pose.endA,
                              .restitution = link.restitution,
                              .isWithMover = !link.wall.isStill()}});
            hasMover_ = hasMover_ || !link.wall.isStill();
            isDamped_ =
                isDamped_ || hasMover_ || (constraint.law == Constraint::Law::Stop && link.restitution < 1);
        });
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
        // A string that the hits have slackened, however gently, is no longer loaded.
        for (const JointPart& tie : ties_)
            if (tie.constraint->law == Constraint::Law::Stop &&
                tie.found.row.speed(problem_.twists) - tie.found.wallSpeed >
                    std::max(tie.rate, 0.0) + tuning::restingSpeed * state_.slowSpeed())
                tie.constraint->force = 0;
        return waves;
    }

private:
    /// What a row of the present wave stands for.
    struct Role {
        std::size_t source = 0; ///< As WaveHit::source.
        Vec2 point{};
        double restitution = 0;
        bool isWithMover = false;
        bool isHit = false; ///< The point is closing or, for friction, one of its contact's points is.
        bool isTangent = false;
        bool sticks = false; ///< The row is the normal of a weld that this wave makes.
        double wallSpeed = 0;
    };

    /// A joint's constraint that resists hits now.
    struct JointPart {
        Constraint* constraint;
        ContactRow found;
        double slow;
        double rate; ///< Before the first wave.
        Role role;
    };

    const Pair& pairOf(std::size_t contact) const { return state_.pairs[island_.contacts[contact].pair]; }
    bool isContact(std::size_t source) const { return source < island_.contacts.size(); }
    double speedOf(std::size_t row, std::span<const Twist> twists) const {
        return problem_.rows[row].speed(twists) - roles_[row].wallSpeed;
    }
    double approachOf(const ContactRow& found) const {
        return found.wallSpeed - found.row.speed(problem_.twists);
    }

    Row& add(const ContactRow& found, Role role) {
        role.wallSpeed = found.wallSpeed;
        roles_.push_back(role);
        problem_.rows.push_back(found.row);
        problem_.rows.back().target = found.wallSpeed;
        return problem_.rows.back();
    }

    /// Damped bounces at one instant would fade for ever. After a few, a contact or a string only stops
    /// closing.
    bool isSpent(const Role& role) const {
        return role.restitution < 1 && bounces_[role.source] >= tuning::hitsToHold;
    }

    void addContact(Role role, std::span<const ContactRow> normals) {
        const Contact& contact = island_.contacts[role.source];
        const auto first = static_cast<Index>(problem_.rows.size());
        const bool isSupport =
            isSpent(role) || role.restitution == 0 || contact.allowance.slow >= state_.slowSpeed();
        bool hasHit = false;
        for (std::size_t point = 0; point < contact.count; ++point) {
            const double approach = approachOf(normals[point]);
            const bool isClosing = approach > contact.allowance.slow + noise_;
            role.isHit = isClosing && !isSpent(role);
            role.point = contact.placeOf(contact.all[point]);
            if (role.isHit || isSupport || contact.all[point].force > 0)
                add(normals[point], role);
            hasHit = hasHit || role.isHit;
            fastest_ = isClosing ? std::max(fastest_, approach) : fastest_;
        }
        bounces_[role.source] += hasHit ? 1 : 0;
        const auto count = static_cast<std::uint8_t>(problem_.rows.size() - first);
        if (count == 2)
            problem_.rows[first].hasTwin = true;
        if (const double friction = pairOf(role.source).friction; count > 0 && friction > 0) {
            role.isHit = hasHit;
            role.isTangent = true;
            Row& row = add(frictionRow(state_, contact, 0), role);
            row.coefficient = friction;
            row.firstNormal = first;
            row.normals = count;
        }
    }

    /// Welds a contact that is being hit, if either body is still sticky. Returns whether it did.
    bool sticks(std::size_t index, std::span<const ContactRow> normals) {
        const Pair& pair = pairOf(index);
        if (!state_.either(pair, [&](const Body& body) { return body.isSticky && !hasStuck_[body.slot]; }) ||
            std::ranges::none_of(normals, [&](const ContactRow& found) {
                return approachOf(found) > island_.contacts[index].allowance.slow + noise_;
            }))
            return false;
        for (const ContactRow& found : normals)
            fastest_ = std::max(fastest_, approachOf(found));
        hasStuck_[normals[0].row.a] = hasStuck_[normals[0].row.b] = true;
        return isWelded_[index] = true;
    }

    /// The weld is at the point that closes faster.
    void addWeld(Role role, std::span<const ContactRow> normals) {
        Contact contact = island_.contacts[role.source];
        const std::size_t point =
            approachOf(normals.back()) > approachOf(normals[0]) ? normals.size() - 1 : 0;
        contact.all[0] = contact.all[point];
        contact.count = 1;
        role.point = contact.placeOf(contact.all[0]);
        add(normals[point], role).least = -infinity;
        role.isTangent = true;
        add(frictionRow(state_, contact, 0), role).least = -infinity;
        const Pair& pair = pairOf(role.source);
        const double size = state_.bodies[pair.a].reach;
        add({{normals[0].row.a, normals[0].row.b, {}, size, size}, pair.wall ? size * contact.b.omega() : 0},
            {.source = bounces_.size(), .isWithMover = role.isWithMover})
            .least = -infinity;
    }

    void addJoint(const JointPart& tie) {
        Role role = tie.role;
        const Constraint& constraint = *tie.constraint;
        const double approach = approachOf(tie.found);
        const bool isClosing = constraint.law == Constraint::Law::Stop && approach > tie.slow + noise_;
        // A hinge's limit stops its bodies without an event.
        role.isHit = isClosing && !isSpent(role) && constraint.measure == Constraint::Measure::Length;
        if (isClosing || isSpent(role) || role.restitution == 0 || constraint.force > 0)
            add(tie.found, role).least = constraint.least;
        bounces_[role.source] += role.isHit ? 1 : 0;
        fastest_ = isClosing ? std::max(fastest_, approach) : fastest_;
    }

    /// Makes the rows of the next wave. Returns false if nothing is closing.
    bool findRows() {
        problem_.rows.clear();
        roles_.clear();
        fastest_ = 0;
        std::span<const ContactRow> rest = normals_;
        for (std::size_t index = 0; index < island_.contacts.size(); ++index) {
            const std::span normals = rest.first(island_.contacts[index].count);
            rest = rest.subspan(normals.size());
            Role role{.source = index,
                      .restitution = pairOf(index).restitution,
                      .isWithMover = pairOf(index).isWithMover()};
            role.sticks = !isWelded_[index] && sticks(index, normals);
            isWelded_[index] ? addWeld(role, normals) : addContact(role, normals);
        }
        for (const JointPart& tie : ties_)
            addJoint(tie);
        state_.work += normals_.size() + ties_.size();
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
                if (roles_[row].isWithMover) {
                    problem_.rows[row].least = std::max(problem_.rows[row].least, -limit);
                    problem_.rows[row].most = limit;
                }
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
            const double restitution = roles_[row].restitution;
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
                    row.least = row.impulse = normalImpulse(row.impulse, roles_[index].restitution);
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
            const Wall* wall =
                isContact(roles_[index].source) ? pairOf(roles_[index].source).wall.get() : nullptr;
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
            WaveHit hit{wave, roles_[row].source, {first.a, first.b}, first.axis, {}, roles_[row].sticks};
            Impact& impact = hit.impact;
            Vec2 moment;
            const Vec2 base = roles_[row].point;
            for (; row < rows.size() && roles_[row].source == hit.source; ++row)
                if (roles_[row].isTangent) {
                    impact.frictionImpulse = rows[row].impulse;
                } else {
                    impact.impulse += rows[row].impulse;
                    moment += (roles_[row].point - base) * rows[row].impulse;
                    hit.approach =
                        std::max(hit.approach, roles_[row].isHit || hit.sticks ? -speedOf(row, before_) : 0);
                }
            // At a seam, two faces meet a corner and one takes the whole impulse. Only that one is a hit.
            if (!hit.sticks && (hit.approach == 0 || impact.impulse <= 1e-9 * hit.approach * first.mass))
                continue;
            hit.point = hit.sticks ? base : base + moment / impact.impulse;
            if (first.b == 0)
                hit.surface = surfaceVelocityOf(hit);
            if (std::abs(impact.frictionImpulse) <=
                1e-12 * impact.impulse) // Rounding alone, as in a straight drop.
                impact.frictionImpulse = 0;
            hit.before = {before_[first.a], before_[first.b]};
            hits.push_back(hit);
        }
    }

    Vec2 surfaceVelocityOf(const WaveHit& hit) const {
        if (isContact(hit.source))
            return island_.contacts[hit.source].b.velocityAt(hit.point);
        const Link& link = state_.links.at(island_.joints[hit.source - island_.contacts.size()]);
        const Path wall = link.wall.at(state_.now);
        return wall.velocityAt(wall.position + rotated(link.armB, wall.turn()));
    }

    /// Fills in the hits' velocities. Supports have no events, so what they do to a body in a later wave
    /// counts as part of its last hit. Each hit then ends where the body's next one begins.
    void noteOutcomes(std::span<WaveHit> hits) {
        std::vector<Twist>& next = before_ = problem_.twists;
        for (std::size_t end = hits.size(), index = end; index-- > 0;) {
            WaveHit& hit = hits[index];
            const auto [a, b] = hit.slots;
            Impact& impact = hit.impact;
            impact.before = hit.before[0].linear;
            impact.after = next[a].linear;
            impact.otherBefore = b == 0 ? hit.surface : hit.before[1].linear;
            impact.otherAfter = b == 0 ? hit.surface : next[b].linear;
            impact.spinBefore = hit.before[0].angular / radiansPerDegree;
            impact.spinAfter = next[a].angular / radiansPerDegree;
            impact.otherSpinBefore = hit.before[1].angular / radiansPerDegree;
            impact.otherSpinAfter = next[b].angular / radiansPerDegree;
            if (index > 0 && hits[index - 1].wave == hit.wave)
                continue;
            for (const WaveHit& done : hits.subspan(index, std::exchange(end, index) - index)) {
                next[done.slots[0]] = done.before[0];
                next[done.slots[1]] = done.before[1];
            }
        }
    }

    State& state_;
    const Island& island_;
    Problem& problem_;
    std::vector<int> bounces_;   ///< By source: in how many waves it was hit.
    std::vector<bool> isWelded_; ///< By contact.
    std::vector<bool> hasStuck_; ///< By slot.
    std::vector<JointPart> ties_;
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
