#include "simulation/balls/contact/island_problem.h"

namespace carom::balls {
namespace {

/// The place of a collider among a ball's warm starts, or else their number.
std::size_t placeOf(const ContactCache& cache, ColliderId collider) {
    assert(cache.warmStartCount <= ContactCache::maxWarmStarts);
    std::size_t place = 0;
    while (place < cache.warmStartCount && cache.warmStarts[place].collider != collider)
        ++place;
    return place;
}

/// Starts a row from the forces that its contact had at the last tick, if any. `friction` may be null.
void startWarm(const State& state, const ContactPoint& contact, double span, SolverRow& row,
               FrictionRow* friction) {
    const auto [owner, collider] = warmStartKey(state, contact);
    const WarmStart warm = warmStartOf(state, owner, collider);
    row.impulse = warm.force * span;
    if (friction) {
        friction->impulse = warm.friction.force * span;
        friction->torque = warm.friction.torque * (owner == contact.ball ? span : -span);
    }
}

/// The least mean velocity along the normal n that keeps a ball out of a mover for the next H = `span`
/// seconds. With s the surface velocity and c the ball's free mean velocity, it is the greater of
///
///   s·n - max(gap, 0) / H                       as if the surface moved straight on
///   c·n + (min(gap, 0) - gap after H at c) / H  for a surface that turns, but not too far
double minVelocityOnMover(const State& state, const ContactPoint& contact, Vec2 freeVelocity, double span) {
    assert(contact.isWithMover() && span > 0);
    const double straight =
        dot(surfaceVelocity(state, contact), contact.normal) - std::max(contact.gap, 0.0) / span;
    const double turn =
        std::abs(state.scenery.moverOf(contact.collider.index).course.leg().spin) * radiansPerDegree * span;
    if (turn == 0 || turn > tuning::followedTurn)
        return straight;
    // A surface that turns is asked for its gap at the end of the tick. That may only tighten the row: a
    // looser one would leave the ball closing now, and so with an event that no solve ends.
    const Vec2 end = state.flightAt(state.balls[contact.ball], state.now).position + freeVelocity * span;
    const double gapAtEnd =
        moverContactAt(state, contact.ball, contact.collider, {end, {}, {}}, state.now + span).gap;
    return std::max(straight,
                    dot(freeVelocity, contact.normal) + (std::min(contact.gap, 0.0) - gapAtEnd) / span);
}

FrictionRow frictionRowOf(const State& state, const ContactPoint& contact, double span) {
    const double radius = state.balls[contact.ball].radius;
    const double reducedRadius =
        contact.isFixed() ? radius : 1 / (1 / radius + 1 / state.balls[contact.collider.index].radius);
    FrictionRow friction{frictionOf(state, contact), state.stage->settings.rollingResistance * reducedRadius};
    if (contact.isWithMover()) {
        const Transform transform = state.scenery.moverOf(contact.collider.index).transformAt(state.now);
        const Vec2 arm = state.flightAt(state.balls[contact.ball], state.now).position - transform.pivot;
        // A ball that rides on the mover goes along the chord of its arc, and not along the tangent.
        const Vec2 mean = surfaceVelocity(state, contact) - arm * (square(transform.omega) * span / 2);
        friction.surfaceSpeed = dot(mean, perpendicular(contact.normal));
        friction.surfaceOmega = transform.omega;
    }
    return friction;
}

} // namespace

std::pair<Index, ColliderId> warmStartKey(const State& state, const ContactPoint& contact) {
    const Index other = contact.collider.index;
    if (contact.isFixed() || std::pair(state.balls[contact.ball].radius, contact.ball) <
                                 std::pair(state.balls[other].radius, other))
        return {contact.ball, {other, contact.collider.kind}};
    return {other, {contact.ball, ColliderId::Kind::Ball}};
}

WarmStart warmStartOf(const State& state, Index owner, ColliderId collider) {
    const ContactCache& cache = state.caches[owner];
    const std::size_t place = placeOf(cache, collider);
    if (place == cache.warmStartCount)
        return {};
    return {cache.warmStarts[place].force,
            state.frictionWarmStarts.empty() ? FrictionWarmStart{} : state.frictionWarmStarts[owner][place]};
}

void keepWarmStart(State& state, Index owner, ColliderId collider, const WarmStart& warm) {
    ContactCache& cache = state.caches[owner];
    const std::size_t place = placeOf(cache, collider);
    if (place == ContactCache::maxWarmStarts)
        return;
    if (place == cache.warmStartCount)
        ++cache.warmStartCount;
    cache.warmStarts[place] = {collider, warm.force};
    if (!state.frictionWarmStarts.empty())
        state.frictionWarmStarts[owner][place] = warm.friction;
}

ContactProblem problemOf(const State& state, const Group& island, SolveReason reason) {
    const double span = timeToTick(state);
    ContactProblem problem{island.bodies()};
    for (SolverBody& body : std::span(problem.bodies).subspan(1))
        body.velocity = state.drag > 0 ? slowedFlight({}, body.velocity, state.drag, span).position / span
                                       : body.velocity + state.gravity() * (span / 2);
    const bool isRough = state.stage->isRough && reason != SolveReason::Collapse;
    if (isRough) {
        problem.spins = island.spins();
        problem.frictionRows = listOf(
            island.links, [&](const Group::Link& link) { return frictionRowOf(state, link.contact, span); });
    }
    problem.rows.reserve(island.links.size());
    for (const Group::Link& link : island.links) {
        const ContactPoint& contact = link.contact;
        FrictionRow* friction = isRough ? &problem.frictionRows[problem.rows.size()] : nullptr;
        assert(link.a > 0 && (link.b == 0) == contact.isFixed());
        SolverRow& row = problem.rows.emplace_back();
        row = {link.a, link.b, contact.normal, -std::max(contact.gap, 0.0) / span};
        if (contact.isWithMover())
            row.minVelocity = minVelocityOnMover(state, contact, problem.bodies[link.a].velocity, span);
        // A crowd in free flight is only parted by position correction; one that has landed must also carry
        // its weight.
        if (isPassingThrough(state, contact) && !state.balls[contact.ball].supported &&
            !state.balls[contact.collider.index].supported)
            row.minVelocity = -infinity;
        else if (reason == SolveReason::Tick)
            startWarm(state, contact, span, row, friction);
    }
    return problem;
}

void keepWarmStarts(State& state, const Group& island, const ContactProblem& solution) {
    assert(solution.rows.size() <= island.links.size());
    assert(solution.frictionRows.empty() || solution.frictionRows.size() >= solution.rows.size());
    const double span = timeToTick(state);
    for (const Index ball : island.members)
        state.caches[ball].warmStartCount = 0;
    for (std::size_t i = 0; i < solution.rows.size(); ++i) {
        const ContactPoint& contact = island.links[i].contact;
        const auto [owner, collider] = warmStartKey(state, contact);
        WarmStart warm{solution.rows[i].impulse / span};
        if (!solution.frictionRows.empty())
            warm.friction = {solution.frictionRows[i].impulse / span,
                             solution.frictionRows[i].torque / (owner == contact.ball ? span : -span)};
        if (warm.force > 0)
            keepWarmStart(state, owner, collider, warm);
    }
}

// Drag takes L = drag span / 2 off the mean speed of a ball that keeps moving, so that ball must start at
// v = |mean| + L. One that stops within `span` covers v² / (2 drag), so it must start at v = 2 √(L |mean|).
Vec2 launchVelocity(Vec2 mean, double drag, double span) {
    assert(drag > 0 && span > 0);
    const double speed = length(mean);
    const double loss = drag * span / 2;
    return unit(mean) * (speed >= loss ? speed + loss : 2 * std::sqrt(loss * speed));
}

} // namespace carom::balls
