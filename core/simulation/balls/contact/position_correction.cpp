// Removes overlaps by moving positions alone. It runs the solver on shifts x in place of velocities. For a
// contact with the normal n, whose solved velocities open it by o until the next tick:
//
//   excess      E = -gap - correctionTarget slop
//   wanted      W = min(E, correctionPerTick radius) - o, but at least 0 if E > 0, and otherwise at most 0
//   constraint  (xa - xb)·n >= W
//
// The Jacobian, the effective mass and the update are those of the normal row in balls/solver.cpp. The radius
// is the smaller ball's, but at least Scales::radius.

#include "simulation/balls/contact/island_problem.h"

namespace carom::balls {
namespace {

/// W. All four arguments are lengths.
double wantedCorrection(double gap, double opening, double slop, double radius) {
    const double excess = -gap - tuning::correctionTarget * slop;
    const double wanted = std::min(excess, tuning::correctionPerTick * radius) - opening;
    return excess > 0 ? std::max(wanted, 0.0) : std::min(wanted, 0.0);
}

} // namespace

Vec2 cappedShift(const State& state, Index ball, Vec2 shift) {
    const double most = 2 * tuning::correctionPerTick *
                        (state.balls[ball].speck ? state.scales().radius : state.balls[ball].radius);
    return dot(shift, shift) > square(most) ? shift * (most / length(shift)) : shift;
}

Vec2 shiftWithinRoom(const State& state, const ContactPoint& contact, Vec2 shift) {
    const double room = std::max(contact.gap + tuning::maxSinking * state.balls[contact.ball].radius, 0.0);
    const double inward = -dot(shift, contact.normal);
    return contact.isWithObstacle() && inward > room ? shift * (room / inward) : shift;
}

std::vector<SolverBody> correctPositions(State& state, const Group& island, const ContactProblem& solution,
                                         const Scales& scales) {
    assert(solution.rows.size() == island.links.size() &&
           solution.bodies.size() == island.members.size() + 1);
    const auto isDeep = [&](const Group::Link& link) { return link.contact.gap < -scales.slop(); };
    if (std::none_of(island.links.begin(), island.links.end(), isDeep))
        return {};
    const double span = timeToTick(state);
    const bool isSmall = island.members.size() <= tuning::smallIsland;
    const bool isFine = scales.radius < state.scales().radius;
    std::vector<SolverBody> shifts(solution.bodies.size());
    // True masses keep the centre of mass in place, but a large island converges better without them.
    for (std::size_t slot = 1; slot < shifts.size(); ++slot)
        shifts[slot].inverseMass = isSmall && !isFine ? solution.bodies[slot].inverseMass : 1;
    std::vector<SolverRow> rows;
    rows.reserve(solution.rows.size());
    for (std::size_t i = 0; i < solution.rows.size(); ++i) {
        const ContactPoint& contact = island.links[i].contact;
        const SolverRow& solved = solution.rows[i];
        double opening = openingRate(solution.bodies, solved) * span;
        if (contact.isWithMover()) // Take off what the mover itself advances.
            opening -= solved.minVelocity * span + std::max(contact.gap, 0.0);
        rows.push_back({solved.a, solved.b, contact.normal,
                        wantedCorrection(contact.gap, opening, scalesOf(state, contact).slop(),
                                         std::max(smallerRadius(state, contact), state.scales().radius))});
    }
    state.work += solve(shifts, rows,
                        {tuning::correctionTolerance * scales.slop(),
                         isFine ? tuning::speckCorrectionSweeps : tuning::correctionSweeps,
                         isSmall && !isFine ? tuning::correctionSoftness : 0})
                      .work;
    for (Index slot = 1; slot < shifts.size(); ++slot)
        shifts[slot].velocity = cappedShift(state, island.members[slot - 1], shifts[slot].velocity);
    for (const Group::Link& link : island.links)
        shifts[link.a].velocity = shiftWithinRoom(state, link.contact, shifts[link.a].velocity);
    return shifts;
}

} // namespace carom::balls
