// A ball's normal row has no lever arms. Its friction row has the arms ra and -rb, and its rolling row the
// reduced radius for both.

#include "simulation/balls/contact/batched.h"

namespace carom::balls {
namespace {

double rimRadiusOf(const SolverSpin& spin) {
    return spin.inverseRadius > 0 ? 1 / spin.inverseRadius : 0;
}

} // namespace

void beginBatches(State& state, double unitMass, bool isRough) {
    state.solver.reset({state.scales().radius, state.scales().slowSpeed(), unitMass},
                       isRough ? BatchSolver::Rows::RoughDiscs : BatchSolver::Rows::SmoothDiscs,
                       isRough ? state.stage->settings.rollingResistance : 0);
}

PileContact pileContactOf(const ContactProblem& problem, std::size_t row, double rollingResistance) {
    const SolverRow& normal = problem.rows[row];
    PileContact contact{normal.a, normal.b, normal.normal};
    contact.points[0] = {0, 0, normal.minVelocity - openingRate(problem.bodies, normal), normal.impulse};
    if (problem.frictionRows.empty())
        return contact;
    const FrictionRow& friction = problem.frictionRows[row];
    const SolverSpin& a = problem.spins[normal.a];
    const SolverSpin& b = problem.spins[normal.b];
    contact.friction = friction.coefficient;
    contact.sliding = {rimRadiusOf(a), -rimRadiusOf(b), -slipOf(problem, normal, friction), friction.impulse};
    if (friction.rolling > 0) {
        const double arm = friction.rolling / rollingResistance;
        contact.rolling = {
            arm, arm, arm * (friction.surfaceOmega + b.speed * b.inverseRadius - a.speed * a.inverseRadius),
            friction.torque / arm};
    }
    return contact;
}

void takeImpulses(ContactProblem& problem, std::size_t row, const PileImpulses& impulses,
                  double rollingResistance) {
    problem.rows[row].impulse = impulses.points[0];
    if (problem.frictionRows.empty())
        return;
    FrictionRow& friction = problem.frictionRows[row];
    friction.impulse = impulses.sliding;
    friction.torque = friction.rolling > 0 ? impulses.rolling * friction.rolling / rollingResistance : 0;
}

Solved solveBatches(State& state, const Layers& layers, std::size_t contacts, bool isCollapse) {
    return state.solver.solve(
        {.tolerance = isCollapse ? tuning::collapseTolerance : tuning::largeIslandTolerance,
         .sweeps = std::max(sweepsFor(contacts), layers.sweeps(1)),
         .stallTolerance = tuning::coarsePileTolerance,
         .sweepsToSettle = std::max(static_cast<unsigned>(tuning::coarsePileSweeps * layers.count()),
                                    tuning::minPileSweeps)});
}

std::optional<Solved> solveInBatches(State& state, std::span<const Index> members, ContactProblem& problem,
                                     bool isCollapse) {
    const std::span balls = std::span(problem.bodies).subspan(1);
    if (balls.size() < tuning::ballsForPile || !useShortcuts)
        return std::nullopt;
    const auto [heaviest, lightest] = std::ranges::minmax(balls, {}, &SolverBody::inverseMass);
    double speed = 0;
    for (const SolverBody& ball : balls)
        speed = std::max(speed, taxicabLength(ball.velocity));
    if (!suitsBatches(state.scales(), 1 / lightest.inverseMass, 1 / heaviest.inverseMass, speed))
        return std::nullopt;

    const bool isRough = !problem.frictionRows.empty();
    const double resistance = state.stage->settings.rollingResistance;
    beginBatches(state, 1 / lightest.inverseMass, isRough);
    for (Index slot = 1; slot < problem.bodies.size(); ++slot)
        state.solver.addSlot(
            {problem.bodies[slot].inverseMass,
             isRough ? problem.spins[slot].inverseMass * square(problem.spins[slot].inverseRadius) : 0});
    std::vector<std::pair<std::size_t, BatchSolver::Place>> places;
    for (std::size_t row = 0; row < problem.rows.size(); ++row)
        if (problem.rows[row].minVelocity > -infinity)
            places.emplace_back(row, state.solver.add(pileContactOf(problem, row, resistance)));
    Layers layers(state.gravity());
    for (const Index ball : members)
        layers.add(state.balls[ball].position, state.balls[ball].radius);
    const Solved solved = solveBatches(state, layers, places.size(), isCollapse);
    for (const auto& [row, place] : places)
        takeImpulses(problem, row, state.solver.impulsesOf(place), resistance);
    for (Index slot = 1; slot < problem.bodies.size(); ++slot) {
        const Twist change = state.solver.changeOf(slot);
        problem.bodies[slot].velocity += change.linear;
        if (isRough)
            problem.spins[slot].speed += change.angular * rimRadiusOf(problem.spins[slot]);
    }
    return solved;
}

} // namespace carom::balls
