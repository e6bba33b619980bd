// The series of a product has the coefficients Σ a[j] b[k - j]. The other rules that are used here:
//
//   turn    R = exp(i θ)     k R[k] = i Σ j θ[j] R[k - j]
//   length  ℓ² = d·d         2 ℓ[0] ℓ[k] = (d·d)[k] - Σ ℓ[j] ℓ[k - j],  for 0 < j < k
//   way     n ℓ = d          ℓ[0] n[k] = d[k] - Σ ℓ[j] n[k - j],  for 0 < j <= k
//
// Only a spring needs the last two. A rod or a string of the length L goes by the gap (L² - d·d) / 2 L, which
// is the same where it matters, and stays smooth when a slack string's ends pass each other.

#include "simulation/joints/expansion.h"

#include "simulation/bodies/rigid_solver.h"
#include "tuning.h"

#include <utility>

namespace carom::bodies {
namespace {

/// The sum of `term(j, order - j)` for j from `first` to `order` - `first`.
template <class Term>
auto convolved(std::size_t order, Term term, std::size_t first = 0) {
    decltype(term(0, 0)) sum{};
    for (std::size_t j = first; j + first <= order; ++j)
        sum += term(j, order - j);
    return sum;
}

double asNumber(std::size_t order) {
    return static_cast<double>(order);
}

Series<double> scaledBy(Series<double> series, double factor) {
    for (double& term : series)
        term *= factor;
    return series;
}

/// The series of `a` times a value, plus `b` times its rate.
Series<double> withRate(const Series<double>& value, double a, double b) {
    Series<double> sum{};
    for (std::size_t k = 0; k < seriesOrder; ++k)
        sum[k] = a * value[k] + b * asNumber(k + 1) * value[k + 1];
    return sum;
}

/// When a series falls through zero. One that starts within `noise` of zero, or below, must fall by that
/// much.
double timeToFall(const Series<double>& series, double noise, double until) {
    return timeBelow(series, series[0] > noise ? 0 : series[0] - noise, until);
}

} // namespace

Expansion::Expansion(Linkage& linkage) : linkage_(linkage) {
    const auto addBody = [&](const Path& path) {
        BodyTerms& body = bodies_.emplace_back();
        body.position = {path.position, path.velocity, path.acceleration / 2};
        body.angle = {0, path.omega(), path.spinRate * radiansPerDegree / 2};
        body.turn[0] = {1, 0};
        return bodies_.size() - 1;
    };
    bodies_.reserve(linkage.paths.size());
    ties_.reserve(linkage.ties.size());
    constraints_.reserve(2 * linkage.ties.size());
    for (const Path& path : linkage.paths)
        addBody(path);
    for (const Tie& tie : linkage.ties) {
        const Link& link = *tie.link;
        const std::size_t b =
            tie.b == 0 && !link.wall.isStill() ? addBody(link.wall.at(linkage.time)) : tie.b;
        TieTerms& terms = ties_.emplace_back(TieTerms{&tie, linkage.poseOf(tie), tie.a, b});
        terms.span[0] = terms.pose.span;
        const double railLever = link.type == Joint::Type::Rail ? link.size + length(terms.pose.span) : 0;
        for (const auto& [body, lever] :
             {std::pair(terms.a, length(link.armA)), {terms.b, length(link.armB) + railLever}}) {
            bodies_[body].lever = std::max(bodies_[body].lever, body == 0 ? 0 : lever);
            bodies_[body].size = std::min(bodies_[body].size, link.size);
        }
        for (Constraint& constraint : tie.link->constraints) {
            const Gauge gauge = Linkage::gaugeOf(tie, terms.pose, constraint);
            constraints_.push_back({ties_.size() - 1, &constraint, gauge, constraint.isHeld});
            constraints_.back().gap[0] = gauge.gap;
            if (constraint.measure == Constraint::Measure::Length && constraint.isHard())
                constraints_.back().gap[0] *= 1 - gauge.gap / (2 * constraint.rest);
        }
    }
    linkage.work += 20 * (bodies_.size() + constraints_.size());
    expandPoses(1);
}

Expansion::Expansion(Linkage& linkage, Vec2 gravity) : Expansion(linkage) {
    for (ConstraintTerms& terms : constraints_) {
        const Link& link = *ties_[terms.tie].tie->link;
        const Constraint& constraint = *terms.constraint;
        const Gauge& gauge = terms.gauge;
        if (constraint.law == Constraint::Law::Motor && !constraint.isHeld)
            terms.force[0] = gauge.rate < link.motorRate ? constraint.most : constraint.least;
        // A spring that only pushes is judged a moment on, since a step ends just where it lets go.
        const double noise = 4 * ties_[terms.tie].pose.noise;
        const double gap = std::abs(gauge.gap) > noise ? gauge.gap : gauge.rate < 0 ? -noise : noise;
        terms.isPressing =
            constraint.law == Constraint::Law::Spring &&
            (constraint.most > 0 || (gap > 0 && link.stiffness * gap + link.damping * gauge.rate >= 0));
    }
    for (int tries = 0; tries < tuning::maxReconsidering; ++tries) {
        Problem held = linkage.emptyProblem();
        for (const ConstraintTerms& terms : constraints_)
            if (terms.constraint->isHeld)
                held.rows.push_back(terms.gauge.row);
        RigidSolver solver(held);
        advance(0, gravity, held, solver);
        greatestAcceleration_ = length(gravity);
        for (const ConstraintTerms& terms : constraints_)
            greatestAcceleration_ =
                std::max(greatestAcceleration_,
                         std::abs(terms.force[0]) * held.response(terms.gauge.row, terms.gauge.row));
        isSettled_ = !reconsider();
        for (std::size_t order = 1; isSettled_ && order + 2 <= seriesOrder; ++order)
            advance(order, {}, held, solver);
        linkage.work += solver.work();
        if (isSettled_)
            return;
    }
}

void Expansion::expandPoses(std::size_t order) {
    for (BodyTerms& body : bodies_) {
        if (body.lever == 0)
            continue;
        Vec2 sum;
        for (std::size_t j = 1; j <= order; ++j)
            sum += body.turn[order - j] * (asNumber(j) * body.angle[j]);
        body.turn[order] = -perpendicular(sum) / asNumber(order);
    }
    for (TieTerms& tie : ties_) {
        const BodyTerms& a = bodies_[tie.a];
        const BodyTerms& b = bodies_[tie.b];
        tie.span[order] = (a.position[order] - b.position[order]) +
                          (rotated(tie.pose.armA, a.turn[order]) - rotated(tie.pose.armB, b.turn[order]));
    }
    for (ConstraintTerms& terms : constraints_)
        expandGap(terms, order);
    linkage_.work += (bodies_.size() + constraints_.size()) / 2;
}

void Expansion::expandGap(ConstraintTerms& terms, std::size_t order) {
    const TieTerms& tie = ties_[terms.tie];
    const Constraint& constraint = *terms.constraint;
    const Vec2 axis = terms.gauge.row.axis;
    Series<double>& gap = terms.gap;
    if (constraint.measure == Constraint::Measure::Turn) {
        gap[order] = terms.gauge.row.armA * (bodies_[tie.a].angle[order] - bodies_[tie.b].angle[order]);
    } else if (constraint.measure == Constraint::Measure::Length) {
        const double squared =
            convolved(order, [&](std::size_t i, std::size_t j) { return dot(tie.span[i], tie.span[j]); });
        gap[order] = constraint.isHard()
                         ? -squared / (2 * constraint.rest)
                         : (convolved(
                                order, [&](std::size_t i, std::size_t j) { return gap[i] * gap[j]; }, 1) -
                            squared) /
                               (2 * length(tie.span[0]));
    } else if (tie.tie->link->type == Joint::Type::Rail) {
        gap[order] = convolved(order, [&](std::size_t i, std::size_t j) {
            return dot(rotated(axis, bodies_[tie.b].turn[i]), tie.span[j]);
        });
    } else {
        gap[order] = dot(axis, tie.span[order]);
    }
}

/// Sets one coefficient of the direction in which a constraint's force pushes the end `a`.
void Expansion::expandWay(const ConstraintTerms& terms, std::size_t order) {
    TieTerms& tie = ties_[terms.tie];
    const Constraint& constraint = *terms.constraint;
    if (order == 0 || constraint.measure == Constraint::Measure::Offset) {
        tie.way[order] = rotated(terms.gauge.row.axis, bodies_[tie.b].turn[order]);
        return;
    }
    Vec2 rest = -tie.span[order];
    for (std::size_t j = 1; j <= order && !constraint.isHard(); ++j)
        rest += tie.way[order - j] * terms.gap[j];
    tie.way[order] = rest / length(tie.span[0]);
}

/// Adds what the forces of one order do, apart from the coefficient of that order of each held force.
void Expansion::addKnownForces(std::size_t order, std::span<Twist> accelerations) {
    for (TieTerms& tie : ties_)
        tie.force[order] = {};
    const auto push = [&](Index slot, Vec2 force, double torque) {
        const Mobility& mobility = linkage_.mobilities[slot];
        accelerations[slot] += {force * mobility.inverseMass, torque * mobility.inverseInertia};
    };
    for (ConstraintTerms& terms : constraints_) {
        TieTerms& tie = ties_[terms.tie];
        const Link& link = *tie.tie->link;
        const Constraint& constraint = *terms.constraint;
        const Row& row = terms.gauge.row;
        if (terms.isPressing)
            terms.force[order] = -(link.stiffness * terms.gap[order] +
                                   link.damping * asNumber(order + 1) * terms.gap[order + 1]);
        else if (constraint.isHeld)
            terms.force[order] = 0;
        if (constraint.measure == Constraint::Measure::Turn) {
            push(row.a, {}, row.armA * terms.force[order]);
            push(row.b, {}, -row.armB * terms.force[order]);
        } else if ((hasLength(link.type) || link.type == Joint::Type::Rail) &&
                   (terms.isPressing || constraint.isHeld)) {
            expandWay(terms, order);
            tie.force[order] =
                convolved(order, [&](std::size_t i, std::size_t j) { return tie.way[i] * terms.force[j]; });
        }
    }
    for (const TieTerms& tie : ties_) {
        // The torque of a force F on the arm R r is r × (R⁻¹ F).
        const auto torqueOn = [&](const BodyTerms& body, Vec2 arm) {
            return arm == Vec2{} || body.lever == 0
                       ? 0
                       : cross(arm, convolved(order, [&](std::size_t i, std::size_t j) {
                                   return unrotated(tie.force[i], body.turn[j]);
                               }));
        };
        double torqueOnB = torqueOn(bodies_[tie.b], tie.pose.armB);
        if (tie.tie->link->type == Joint::Type::Rail)
            torqueOnB += convolved(
                order, [&](std::size_t i, std::size_t j) { return cross(tie.span[i], tie.force[j]); });
        push(tie.tie->a, tie.force[order], torqueOn(bodies_[tie.a], tie.pose.armA));
        push(tie.tie->b, -tie.force[order], -torqueOnB);
    }
}

void Expansion::advance(std::size_t order, Vec2 gravity, Problem& held, RigidSolver& solver) {
    const std::size_t next = order + 2;
    const double factor = asNumber(next * (next - 1));
    for (std::size_t slot = 1; slot < held.twists.size(); ++slot) {
        bodies_[slot].position[next] = {};
        bodies_[slot].angle[next] = 0;
        held.twists[slot] = {gravity, 0};
    }
    expandPoses(next);
    addKnownForces(order, held.twists);
    auto row = held.rows.begin();
    for (const ConstraintTerms& terms : constraints_)
        if (terms.constraint->isHeld)
            (row++)->target = -factor * terms.gap[next];
    // A term of a high order adds little to the sum, so it needs fewer digits.
    solver.solve(held, order < 4 ? 1e-16 : order < 10 ? 1e-13 : 1e-9);

    row = held.rows.begin();
    for (ConstraintTerms& terms : constraints_)
        if (terms.constraint->isHeld) {
            terms.force[order] = (row++)->impulse;
            ties_[terms.tie].force[order] += terms.gauge.row.axis * terms.force[order];
        }
    for (std::size_t slot = 1; slot < held.twists.size(); ++slot) {
        bodies_[slot].position[next] = held.twists[slot].linear / factor;
        bodies_[slot].angle[next] = held.twists[slot].angular / factor;
    }
    expandPoses(next);
}

/// The rounding in a constraint's force through a step.
double Expansion::forceNoiseOf(const ConstraintTerms& terms, double span) const {
    const Row& row = terms.gauge.row;
    const double give = responseOf(row, row, linkage_.mobilities[row.a], linkage_.mobilities[row.b]);
    return 1e-10 * (greatestAcceleration_ / give + boundOn(terms.force, 0, span));
}

bool Expansion::reconsider() {
    bool hasChanged = false;
    for (ConstraintTerms& terms : constraints_) {
        Constraint& constraint = *terms.constraint;
        if (!terms.mayHold || constraint.law == Constraint::Law::Rigid)
            continue;
        const double force = std::clamp(terms.force[0], constraint.least, constraint.most);
        // One that was let go at its least force must now gain on its law, and at its most must fall behind.
        const double lead = force == constraint.least ? terms.gap[2] : -terms.gap[2];
        if (constraint.isHeld ? std::abs(terms.force[0] - force) > forceNoiseOf(terms, 0) / 4
                              : lead < -1e-9 * greatestAcceleration_) {
            constraint.isHeld = !constraint.isHeld;
            terms.force[0] = force;
            hasChanged = true;
        }
    }
    return hasChanged;
}

double Expansion::accurateSpan(double until, double shortest) const {
    // By order: the greatest coefficient that must stay small, over what it may add.
    Series<double> errors{};
    const auto note = [&](std::size_t order, double error) {
        errors[order] = std::isfinite(error) ? std::max(errors[order], std::abs(error)) : infinity;
    };
    for (const std::size_t order : {seriesOrder - 1, seriesOrder})
        for (const BodyTerms& body : bodies_) {
            note(order, taxicabLength(body.position[order]) / (tuning::seriesError * body.size));
            note(order, body.angle[order] / tuning::seriesError);
            note(order, taxicabLength(body.turn[order]) * body.lever / (tuning::seriesError * body.size));
        }
    for (const ConstraintTerms& terms : constraints_) {
        // A held gap grows only where the solver could not meet it, as in a linkage that locks.
        const bool isKept = terms.constraint->isHeld && terms.constraint->isHard();
        const double allowed =
            (isKept ? tuning::seriesDrift : 100 * tuning::seriesError) * ties_[terms.tie].tie->link->size;
        for (std::size_t order = isKept ? 1 : seriesOrder - 1; order <= seriesOrder; ++order)
            note(order, terms.gap[order] / allowed);
    }
    double span = until;
    while (!isSettled_ || !(boundOn(errors, 0, span) <= 1))
        if (span *= 0.8; !isSettled_ || span < shortest)
            return 0;
    return span;
}

double Expansion::timeToChange(const ConstraintTerms& terms, double until) const {
    const Constraint& constraint = *terms.constraint;
    const Link& link = *ties_[terms.tie].tie->link;
    const double noise = 8 * ties_[terms.tie].pose.noise;
    if (constraint.isHeld) {
        const double slack = constraint.law == Constraint::Law::Rigid ? 0 : forceNoiseOf(terms, until);
        return std::min(
            constraint.least > -infinity ? timeBelow(terms.force, constraint.least - slack, until) : infinity,
            constraint.most < infinity ? timeBelow(scaledBy(terms.force, -1), -constraint.most - slack, until)
                                       : infinity);
    }
    if (constraint.law == Constraint::Law::Stop)
        return timeToFall(terms.gap, noise, until);
    if (constraint.law == Constraint::Law::Motor) {
        const double sign = terms.force[0] == constraint.least ? 1 : -1;
        Series<double> lead = withRate(terms.gap, 0, sign);
        lead[0] -= sign * link.motorRate;
        return timeToFall(lead, 1e-12 * (std::abs(link.motorRate) + boundOn(lead, 0, until)), until);
    }
    // Where a spring's ends pass through each other, its force turns round.
    const double passing = timeBelow(scaledBy(terms.gap, -1), -constraint.rest, until);
    if (constraint.most > 0)
        return passing;
    const Series<double> push = withRate(terms.gap, link.stiffness, link.damping);
    const double pushNoise = link.stiffness * noise + 1e-12 * link.damping * boundOn(terms.gap, 1, until);
    if (terms.isPressing)
        return std::min({passing, timeToFall(terms.gap, noise, until), timeToFall(push, pushNoise, until)});
    return std::min(passing, terms.gauge.gap > noise ? timeToFall(scaledBy(push, -1), pushNoise, until)
                                                     : timeToFall(scaledBy(terms.gap, -1), noise, until));
}

double Expansion::timeToChange(double until) const {
    double soonest = infinity;
    for (const ConstraintTerms& terms : constraints_)
        soonest = std::min(soonest, timeToChange(terms, std::min(until, soonest)));
    return soonest;
}

double Expansion::timeToStop(double until, const std::function<bool(const Constraint&)>& isWatched) {
    for (std::size_t order = 2; order <= seriesOrder; ++order)
        expandPoses(order);
    double soonest = infinity;
    for (const ConstraintTerms& terms : constraints_)
        if (terms.constraint->law == Constraint::Law::Stop && isWatched(*terms.constraint))
            soonest = std::min(soonest, timeToChange(terms, std::min(until, soonest)));
    return soonest;
}

Curve Expansion::curveOf(Index slot, double span) const {
    const BodyTerms& body = bodies_[slot];
    const Path& path = linkage_.paths[slot];
    Curve curve{linkage_.time, body.position, scaledBy(body.angle, 1 / radiansPerDegree)};
    curve.angle[0] = path.angle;
    curve.angle[1] = path.spin;
    Series<double> sizes{};
    std::ranges::transform(body.position, sizes.begin(), taxicabLength);
    curve.jerk = boundOn(sizes, 3, span);
    curve.spinJerk = boundOn(curve.angle, 3, span);
    return curve;
}

void Expansion::noteForces(double span) const {
    for (const ConstraintTerms& terms : constraints_) {
        Link& link = *ties_[terms.tie].tie->link;
        terms.constraint->force = jetAt(terms.force, span / 2).value;
        if (hasLength(link.type)) {
            link.tension = terms.force;
            link.tensionSince = linkage_.time;
        }
    }
}

} // namespace carom::bodies
