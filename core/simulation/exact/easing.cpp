#include "simulation/exact/island_problem.h"

namespace carom::exact {

std::vector<SolverBody> easeOverlaps(State& state, const Group& island, const ContactProblem& solution) {
    const Scales& scales = state.scales();
    const auto isDeep = [&](const Group::Link& link) { return link.touch.gap < -scales.slop(); };
    if (std::none_of(island.links.begin(), island.links.end(), isDeep))
        return {};
    const double span = timeToTick(state);
    const bool isSmall = island.members.size() <= tuning::smallIsland;
    std::vector<SolverBody> shifts(solution.bodies.size());
    // True masses keep the centre of mass in place, but a large island converges better without them.
    for (std::size_t slot = 1; slot < shifts.size(); ++slot)
        shifts[slot].inverseMass = isSmall ? solution.bodies[slot].inverseMass : 1;
    std::vector<SolverRow> rows;
    rows.reserve(solution.rows.size());
    for (std::size_t i = 0; i < solution.rows.size(); ++i) {
        const Touch& touch = island.links[i].touch;
        const SolverRow& solved = solution.rows[i];
        double opening = openingRate(solution.bodies, solved) * span;
        if (touch.isWithMover()) // Less what the mover itself advances.
            opening -= solved.minVelocity * span + std::max(touch.gap, 0.0);
        const double excess = -touch.gap - tuning::easingTarget * scales.slop();
        const double wanted =
            std::min(excess, tuning::easingPerTick * std::max(smallerRadius(state, touch), scales.radius)) -
            opening;
        rows.push_back(
            {solved.a, solved.b, touch.normal, excess > 0 ? std::max(wanted, 0.0) : std::min(wanted, 0.0)});
    }
    state.work += solve(shifts, rows,
                        {tuning::easingTolerance * scales.slop(), tuning::easingSweeps,
                         isSmall ? tuning::easingSoftness : 0})
                      .work;
    for (Index slot = 1; slot < shifts.size(); ++slot) {
        const double most = 2 * tuning::easingPerTick * state.balls[island.members[slot - 1]].radius;
        if (const double size = length(shifts[slot].velocity); size > most)
            shifts[slot].velocity = shifts[slot].velocity * (most / size);
    }
    // Where there is too little room, balls overlap each other rather than sink through a wall.
    for (const Group::Link& link : island.links)
        if (const Touch& touch = link.touch; touch.isWithObstacle()) {
            const double room =
                std::max(touch.gap + tuning::maxSinking * state.balls[touch.ball].radius, 0.0);
            Vec2& shift = shifts[link.a].velocity;
            if (const double inward = -dot(shift, touch.normal); inward > room)
                shift = shift * (room / inward);
        }
    return shifts;
}

} // namespace carom::exact
