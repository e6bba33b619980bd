#include "simulation/balls/contact/island_problem.h"

namespace carom::balls {
namespace {

/// `grip` may be null.
void startWarm(const State& state, const Touch& touch, double span, SolverRow& row, Grip* grip) {
    const auto [owner, partner] = warmStartKey(state, touch);
    const Rest& rest = state.rests[owner];
    for (std::size_t i = 0; i < rest.warmStartCount; ++i)
        if (rest.warmStarts[i].partner == partner) {
            row.impulse = rest.warmStarts[i].force * span;
            if (grip) {
                grip->impulse = state.warmGrips[owner][i].force * span;
                grip->torque = state.warmGrips[owner][i].torque * (owner == touch.ball ? span : -span);
            }
            return;
        }
}

/// The least mean velocity along the normal that keeps a ball out of a mover.
double minVelocityOnMover(const State& state, const Touch& touch, Vec2 freeVelocity, double span) {
    const double straight =
        dot(surfaceVelocity(state, touch), touch.normal) - std::max(touch.gap, 0.0) / span;
    const double turn =
        std::abs(state.scenery.moverOf(touch.partner.index).course.leg().spin) * radiansPerDegree * span;
    if (turn == 0 || turn > tuning::followedTurn)
        return straight;
    // A surface that turns is asked for its gap at the end of the tick. That may only tighten the row: a
    // looser one would leave the ball closing now, and so with an event that no solve ends.
    const Vec2 end = state.flightAt(state.balls[touch.ball], state.now).position + freeVelocity * span;
    const double gapAtEnd =
        touchOfMover(state, touch.ball, touch.partner, {end, {}, {}}, state.now + span).gap;
    return std::max(straight, dot(freeVelocity, touch.normal) + (std::min(touch.gap, 0.0) - gapAtEnd) / span);
}

Grip gripOf(const State& state, const Touch& touch, double span) {
    const double radius = state.balls[touch.ball].radius;
    const double reducedRadius =
        touch.isFixed() ? radius : 1 / (1 / radius + 1 / state.balls[touch.partner.index].radius);
    Grip grip{frictionOf(state, touch), state.stage->settings.rollingResistance * reducedRadius};
    if (touch.isWithMover()) {
        const Pose pose = state.scenery.moverOf(touch.partner.index).poseAt(state.now);
        const Vec2 arm = state.flightAt(state.balls[touch.ball], state.now).position - pose.pivot;
        // A ball that rides on it goes along the chord of its arc, and not along the tangent.
        const Vec2 mean = surfaceVelocity(state, touch) - arm * (square(pose.omega) * span / 2);
        grip.surfaceSpeed = dot(mean, perpendicular(touch.normal));
        grip.surfaceOmega = pose.omega;
    }
    return grip;
}

} // namespace

std::pair<Index, Partner> warmStartKey(const State& state, const Touch& touch) {
    const Index other = touch.partner.index;
    if (touch.isFixed() ||
        std::pair(state.balls[touch.ball].radius, touch.ball) < std::pair(state.balls[other].radius, other))
        return {touch.ball, {other, touch.partner.kind}};
    return {other, {touch.ball, Partner::Kind::Ball}};
}

ContactProblem problemOf(const State& state, const Group& island, SolveReason reason) {
    const double span = timeToTick(state);
    ContactProblem problem{island.bodies()};
    for (SolverBody& body : std::span(problem.bodies).subspan(1))
        body.velocity = state.drag > 0 ? slowedFlight({}, body.velocity, state.drag, span).position / span
                                       : body.velocity + state.gravity() * (span / 2);
    const bool isRough = state.stage->isRough && reason != SolveReason::Collapse;
    if (isRough) {
        problem.rims = island.rims();
        problem.grips =
            listOf(island.links, [&](const Group::Link& link) { return gripOf(state, link.touch, span); });
    }
    problem.rows.reserve(island.links.size());
    for (const Group::Link& link : island.links) {
        const Touch& touch = link.touch;
        Grip* grip = isRough ? &problem.grips[problem.rows.size()] : nullptr;
        SolverRow& row = problem.rows.emplace_back();
        row = {link.a, link.b, touch.normal, -std::max(touch.gap, 0.0) / span};
        if (touch.isWithMover())
            row.minVelocity = minVelocityOnMover(state, touch, problem.bodies[link.a].velocity, span);
        // A crowd in free flight is only eased apart; one that has landed must also carry its weight.
        if (isPassingThrough(state, touch) && !state.balls[touch.ball].supported &&
            !state.balls[touch.partner.index].supported)
            row.minVelocity = -infinity;
        else if (reason == SolveReason::Tick)
            startWarm(state, touch, span, row, grip);
    }
    return problem;
}

void keepWarmStarts(State& state, const Group& island, const ContactProblem& solution) {
    const double span = timeToTick(state);
    for (const Index ball : island.members)
        state.rests[ball].warmStartCount = 0;
    for (std::size_t i = 0; i < solution.rows.size(); ++i) {
        const Touch& touch = island.links[i].touch;
        const auto [owner, partner] = warmStartKey(state, touch);
        Rest& rest = state.rests[owner];
        if (solution.rows[i].impulse <= 0 || rest.warmStartCount == rest.warmStarts.size())
            continue;
        if (!solution.grips.empty())
            state.warmGrips[owner][rest.warmStartCount] = {solution.grips[i].impulse / span,
                                                           solution.grips[i].torque /
                                                               (owner == touch.ball ? span : -span)};
        rest.warmStarts[rest.warmStartCount++] = {partner, solution.rows[i].impulse / span};
    }
}

Vec2 launchVelocity(Vec2 mean, double drag, double span) {
    const double speed = length(mean);
    const double loss = drag * span / 2;
    return unit(mean) * (speed >= loss ? speed + loss : 2 * std::sqrt(loss * speed));
}

} // namespace carom::balls
