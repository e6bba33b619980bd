// One step of lasting contact, of H seconds. The forces are constant, so a body moves by the mean of its
// first and its last velocity, and a resting body does not hop. They act along the rows as those will be in
// the middle of the step.
//
// A row's speed drifts by d in half a step even at constant velocities, because its normal and its arms turn.
// So if the row gives u at the end, the true speed is u + d. A point with the gap g and the speed u₀ asks for
//
//   u + d >= -max(g + u₀ H / 2, 0) / H′
//
// where H′ is the mean of this step and the next. That closes the gap by the middle of the next step, and no
// sooner. For a contact that stays closed, the force then does no work. The error is of second order in H,
// and there is none where the true forces are constant, as on a flat face.

#include "simulation/bodies/forces.h"

#include <utility>

namespace carom::bodies {

StepForces::StepForces(State& state, const Island& island, const Linkage& linkage, const StepPlan& plan)
    : state_(&state), island_(&island), plan_(plan), problem_(problemOf(state, island)) {
    narrowMassGaps(problem_.mobilities);
    problem_.rows.reserve(3 * island.contacts.size());
    notes_.reserve(3 * island.contacts.size());
    for (const Contact& contact : island.contacts) {
        firstRows_.push_back(static_cast<Index>(problem_.rows.size()));
        addRows(contact);
    }
    firstRows_.push_back(static_cast<Index>(problem_.rows.size()));
    start_ = problem_.twists;
    brake(linkage);
    for (std::size_t row = 0; row < notes_.size(); ++row)
        problem_.rows[row].target = notes_[row].wallSpeed - notes_[row].drift;
    const double toNextMiddle = (plan.seconds + state.tick()) / 2;
    for (std::size_t contact = 0; contact < island.contacts.size(); ++contact)
        for (std::size_t point = 0; point < island.contacts[contact].count; ++point) {
            const std::size_t row = firstRows_[contact] + point;
            const double gap = island.contacts[contact].all[point].gap + startSpeedOf(row) * plan.seconds / 2;
            problem_.rows[row].target -= std::max(gap, 0.0) / toNextMiddle;
        }
    addRebounds();
    if (!linkage.ties.empty())
        joints_ =
            JointRows(linkage, {plan.seconds, toNextMiddle, plan.moverLimit, plan.takesAllStops}, problem_);
    for (Twist& twist : std::span(problem_.twists).subspan(1))
        twist.linear += state.stage->settings.gravity * plan.seconds;
    unsupported_ = problem_.twists;
    const Solution solution = solve(problem_, plan.tolerance);
    error_ = solution.error;
    state.work += solution.work + 4 * problem_.rows.size();
    double byAll = 0;
    double byLandings = 0;
    for (std::size_t row = 0; row < notes_.size(); ++row) {
        byAll += absorbedBy(row);
        byLandings += isLanding(row) ? absorbedBy(row) : 0;
    }
    lostShare_ = byLandings > 0 ? std::clamp(byAll / byLandings, 0.0, 1.0) : 0;
    giveBackBends(problem_.twists, [&](std::size_t row) { return absorbedBy(row); });
}

bool StepForces::isLanding(std::size_t row) const {
    return problem_.rows[row].normals == 0 && problem_.rows[row].impulse > 0 &&
           startSpeedOf(row) < -state_->slowSpeed();
}

double StepForces::absorbedBy(std::size_t row) const {
    return -problem_.rows[row].impulse * (startSpeedOf(row) + endSpeedOf(row)) / 2;
}

void StepForces::add(const ContactRow& row, double impulse) {
    problem_.rows.push_back(row.row);
    problem_.rows.back().impulse = impulse;
    notes_.push_back({row.wallSpeed, row.drift});
}

void StepForces::addRows(const Contact& contact) {
    const Pair& pair = state_->pairs[contact.pair];
    // The rows look half a step ahead, unless the contact turns too fast to be followed.
    const double lead = std::min(plan_.seconds, tuning::followedTurn / turningOf(*state_, contact)) / 2;
    const auto first = static_cast<Index>(problem_.rows.size());
    for (const ContactPoint& point : contact.points()) {
        add(normalRow(*state_, contact, point, lead), point.force * plan_.seconds);
        if (pair.isWithMover())
            problem_.rows.back().most = plan_.moverLimit;
    }
    problem_.rows[first].hasTwin = contact.count == 2;
    if (pair.friction > 0) {
        add(frictionRow(*state_, contact, lead), pair.load.friction * plan_.seconds);
        problem_.rows.back().coefficient = pair.friction;
        notes_.back().mayEndSlip = !pair.load.isStuck;
    }
    addRollingRow(contact, first);
    for (Row& row : std::span(problem_.rows).subspan(first + contact.count)) {
        row.firstNormal = first;
        row.normals = static_cast<std::uint8_t>(contact.count);
    }
}

/// Rolling resistance, as in simulation/friction.h. The row's speed is the relative angular velocity times
/// the reduced radius.
void StepForces::addRollingRow(const Contact& contact, Index firstNormal) {
    const Pair& pair = state_->pairs[contact.pair];
    const double resistance = state_->stage->settings.rollingResistance;
    const double radius = resistance > 0 ? rollingRadiusOf(*state_, pair) : 0;
    if (radius == 0)
        return;
    const Row& normal = problem_.rows[firstNormal];
    add({{.a = normal.a,
          .b = normal.b,
          .axis = {},
          .armA = radius,
          .armB = radius,
          .coefficient = resistance},
         pair.wall ? radius * contact.b.omega() : 0},
        pair.load.rolling * plan_.seconds);
    notes_.back().isRolling = true;
    notes_.back().mayEndSlip = !pair.load.isStuck;
}

double StepForces::startSpeedOf(std::size_t row) const {
    return problem_.rows[row].speed(start_) - notes_[row].wallSpeed - notes_[row].drift;
}

double StepForces::endSpeedOf(std::size_t row) const {
    return problem_.rows[row].speed(problem_.twists) - notes_[row].wallSpeed + notes_[row].drift;
}

/// A constant force needs a whole step to stop a body. A point that would sink meanwhile is first slowed by
/// an impulse, without a bounce.
void StepForces::brake(const Linkage& linkage) {
    const std::vector<Contact>& contacts = island_->contacts;
    bool sinks = false;
    for (std::size_t row = 0; row < notes_.size(); ++row)
        problem_.rows[row].target = notes_[row].wallSpeed + notes_[row].drift;
    for (std::size_t contact = 0; contact < contacts.size(); ++contact)
        for (std::size_t point = 0; point < contacts[contact].count; ++point) {
            const std::size_t row = firstRows_[contact] + point;
            const double gap = std::max(contacts[contact].all[point].gap, 0.0);
            const double depth =
                plan_.sinking * state_->scalesOf(state_->pairs[contacts[contact].pair]).radius;
            sinks = sinks || gap + startSpeedOf(row) * plan_.seconds / 2 < -depth;
            problem_.rows[row].target -= 2 * gap / plan_.seconds;
        }
    if (!sinks)
        return;
    Problem braking = problem_;
    for (Row& row : braking.rows)
        row.impulse = 0;
    addHeldRows(linkage, braking);
    isBraked_ = true;
    state_->work += solve(braking, plan_.tolerance).work;
    giveBackBends(braking.twists, [&](std::size_t index) {
        const Row& row = braking.rows[index];
        return row.impulse * (notes_[index].wallSpeed - (row.speed(start_) + row.speed(braking.twists)) / 2);
    });
    start_ = problem_.twists = std::move(braking.twists);
}

/// The whole island speeds up by one factor against the wall, which keeps its joints and its contacts as they
/// are. A disc's spin takes no part in its way along a track, so it is left to friction.
void StepForces::giveBackBends(std::span<Twist> twists,
                               const std::function<double(std::size_t)>& taken) const {
    double energy = 0;
    const Path* wall = nullptr;
    for (std::size_t index = 0; index < island_->contacts.size(); ++index)
        if (const Contact& contact = island_->contacts[index]; contact.isOnBend) {
            wall = &contact.b;
            for (std::size_t point = 0; point < contact.count; ++point)
                energy += taken(firstRows_[index] + point);
        }
    if (energy == 0)
        return;
    std::vector<Twist> relative(twists.size());
    double kinetic = 0;
    for (const Index member : island_->members) {
        const Body& body = state_->bodies[member];
        const auto [inverseMass, inverseInertia] = problem_.mobilities[body.slot];
        Twist& own = relative[body.slot] =
            twists[body.slot] - Twist{wall->velocityAt(body.path.at(state_->now).position), wall->omega()};
        own.angular = body.isDisc || inverseInertia == 0 ? 0 : own.angular;
        kinetic += (dot(own.linear, own.linear) / inverseMass +
                    (own.angular == 0 ? 0 : square(own.angular) / inverseInertia)) /
                   2;
    }
    for (std::size_t slot = 1; slot < twists.size(); ++slot)
        twists[slot] += relative[slot] * (speedUpFor(energy, kinetic) - 1);
}

/// A crowded pair that has landed gets its bounce now, from one more row. That aims at e times the landing
/// speed, and gives back no more than e² times the energy that the landing took.
void StepForces::addRebounds() {
    for (std::size_t index = 0; index < island_->contacts.size(); ++index) {
        const Contact& contact = island_->contacts[index];
        const Pair& pair = state_->pairs[contact.pair];
        const double energy = pair.load.landing.energyAt(state_->epoch + state_->now);
        if (energy == 0)
            continue;
        const std::size_t row =
            firstRows_[index] + (contact.all[1].force > contact.all[0].force && contact.count > 1 ? 1 : 0);
        if (startSpeedOf(row) < -state_->slowSpeed())
            continue;
        const double rebound = pair.restitution * pair.load.landing.speed;
        Row extra = problem_.rows[row];
        extra.hasTwin = false;
        extra.impulse = 0;
        extra.target = notes_[row].wallSpeed - notes_[row].drift + rebound;
        extra.most =
            pair.load.landing.reboundLimit(state_->epoch + state_->now, pair.restitution, startSpeedOf(row));
        problem_.rows.push_back(extra);
        notes_[firstRows_[index]].rebounds = true;
    }
}

Twist StepForces::accelerationOf(Index slot) const {
    return (problem_.twists[slot] - unsupported_[slot]) * (1 / plan_.seconds);
}

bool StepForces::endsSlip() const {
    return timeToSlipEnd() <= plan_.seconds * (1 + 1e-6);
}

double StepForces::timeToSlipEnd() const {
    double soonest = infinity;
    for (std::size_t row = 0; row < notes_.size(); ++row) {
        if (!notes_[row].mayEndSlip || problem_.rows[row].impulse == 0)
            continue;
        const double start = startSpeedOf(row);
        const double loss = start - endSpeedOf(row);
        if (std::abs(start) > tuning::restingSpeed * state_->slowSpeed() && loss * start > 0)
            soonest = std::min(soonest, plan_.seconds * start / loss);
    }
    return soonest;
}

double StepForces::endRateOf(std::size_t contact, std::size_t point) const {
    return endSpeedOf(firstRows_[contact] + point);
}

double StepForces::shortfallOf(std::size_t contact, std::size_t point) const {
    const Row& row = problem_.rows[firstRows_[contact] + point];
    return row.target - row.speed(problem_.twists);
}

bool StepForces::holdsMover() const {
    return std::any_of(problem_.rows.begin(), problem_.rows.begin() + firstRows_.back(),
                       [](const Row& row) { return row.impulse >= 0.99 * row.most; });
}

bool StepForces::areContactsIdle(double speed) const {
    return !isBraked_ &&
           std::all_of(problem_.rows.begin(), problem_.rows.begin() + firstRows_.back(),
                       [&](const Row& row) { return std::abs(row.impulse) * row.give <= speed; });
}

Landing StepForces::landingOf(std::size_t contact) const {
    const Pair& pair = state_->pairs[island_->contacts[contact].pair];
    const double time = state_->epoch + state_->now;
    Landing landing{0, pair.load.landing.energyAt(time), time};
    landing.speed = landing.energy > 0 ? pair.load.landing.speed : 0;
    landing.power = notes_[firstRows_[contact]].rebounds ? -landing.energy / plan_.seconds : 0;
    for (std::size_t row = firstRows_[contact]; row < firstRows_[contact + 1]; ++row)
        if (isLanding(row)) {
            landing.speed = std::max(landing.speed, -startSpeedOf(row));
            landing.power += lostShare_ * absorbedBy(row) / plan_.seconds;
        }
    return landing.power != 0 && pair.restitution * landing.speed > state_->slowSpeed() ? landing : Landing{};
}

Load StepForces::loadOf(std::size_t index) const {
    const Contact& contact = island_->contacts[index];
    Load load{.normal = contact.normal, .isStuck = true, .landing = landingOf(index)};
    std::size_t row = firstRows_[index];
    for (std::size_t point = 0; point < contact.count; ++point, ++row) {
        load.arms[point] = contact.placeOf(contact.all[point]) - contact.a.position;
        load.forces[point] = problem_.rows[row].impulse / plan_.seconds;
    }
    for (; row < firstRows_[index + 1]; ++row) {
        const Row& rub = problem_.rows[row];
        (notes_[row].isRolling ? load.rolling : load.friction) = rub.impulse / plan_.seconds;
        load.isStuck = load.isStuck && std::abs(rub.impulse) < (1 - 1e-9) * problem_.boundsOf(rub).second;
    }
    return load;
}

} // namespace carom::bodies
