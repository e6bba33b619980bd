// The rows are those of the solver, with moves in place of velocities. All bodies count as equally heavy
// here, so a light one under a heavy one is freed as quickly as any. The rows are soft, so that a body
// without room shares the overlap between its sides, and is not pushed through either.

#include "simulation/bodies/correction.h"

#include "simulation/bodies/rigid_solver.h"
#include "simulation/joints/joint_rows.h"
#include "simulation/joints/joints.h"

namespace carom::bodies {

void correctOverlaps(State& state, Island& island) {
    const auto isTooDeep = [&](const Contact& contact) {
        const double slop = state.scalesOf(state.pairs[contact.pair]).slop();
        return std::ranges::any_of(contact.points(),
                                   [&](const ContactPoint& point) { return point.gap < -slop; });
    };
    if (std::ranges::none_of(island.contacts, isTooDeep))
        return;
    const double tolerance = tuning::correctionTolerance * state.stage->scales.slop();
    Problem moves = problemOf(state, island);
    for (const Index body : island.members) {
        Mobility& mobility = moves.mobilities[state.bodies[body].slot];
        mobility = {1, mobility.inverseInertia > 0 ? 2 / square(state.bodies[body].reach) : 0};
        moves.twists[state.bodies[body].slot] = {};
    }
    moves.rows.reserve(2 * island.contacts.size());
    for (const Contact& contact : island.contacts) {
        const Scales scales = state.scalesOf(state.pairs[contact.pair]);
        for (const ContactPoint& point : contact.points()) {
            Row& row = moves.rows.emplace_back(normalRow(state, contact, point, 0).row);
            const double excess = -point.gap - tuning::correctionTarget * scales.slop();
            // A contact that is within the slop is only kept from sinking. Walls ask for all at once, so that
            // a body between two of them ends up midway.
            const double most = row.b == 0 ? infinity : tuning::correctionPerTick * scales.radius;
            row.target = point.gap < -scales.slop() ? std::min(excess, most) : std::min(-point.gap, 0.0);
            row.mass = 1 / moves.response(row, row);
        }
    }
    const std::size_t contactRows = moves.rows.size();
    addHeldRows(linkageOf(state, island), moves);
    for (Row& row : std::span(moves.rows).subspan(contactRows)) {
        const double give = moves.response(row, row);
        row.target = 0;
        row.mass = give > 0 ? 1 / give : 0;
    }
    double error = infinity;
    for (int sweep = 0; sweep < tuning::correctionSweeps && error > tolerance; ++sweep) {
        error = 0;
        for (Row& row : moves.rows) {
            const double softness = island.isSmall() ? tuning::correctionSoftness
                                    : row.b == 0     ? tuning::pileSoftness / 5
                                                     : tuning::pileSoftness;
            const double push = (row.target - row.speed(moves.twists)) * row.mass - softness * row.impulse;
            if (push <= 0 && row.impulse == row.least)
                continue;
            const double impulse = std::max(row.impulse + push / (1 + softness), row.least);
            error = std::max(error, std::abs(impulse - row.impulse));
            moves.setImpulse(row, impulse);
        }
        state.work += moves.rows.size() / 2;
    }
    // The sweeps leave the joints a little open. They are closed here, where the light bodies do not yield
    // more.
    if (!island.joints.empty()) {
        moves.rows.erase(moves.rows.begin(), moves.rows.begin() + static_cast<std::ptrdiff_t>(contactRows));
        RigidSolver(moves).solve(moves, 1e-6);
    }
    for (const Index index : island.members) {
        const Body& body = state.bodies[index];
        moves.twists[body.slot] = capped(moves.twists[body.slot], body, tuning::correctionPerTick);
    }
    displace(state, island, moves.twists);
}

Twist capped(const Twist& move, const Body& body, double most) {
    const double distance = length(move.linear) + std::abs(move.angular) * body.reach;
    return distance > 0 ? move * std::min(most * body.depth / distance, 1.0) : move;
}

void displace(State& state, Index index, const Twist& move) {
    Body& body = state.bodies[index];
    if (const double distance = length(move.linear) + std::abs(move.angular) * body.reach; distance > 0) {
        Path& path = state.restart(index);
        body.travel += distance;
        path.position += move.linear;
        path.angle += move.angular / radiansPerDegree;
    }
}

void displace(State& state, Island& island, std::span<const Twist> moves) {
    for (const Index member : island.members)
        displace(state, member, moves[state.bodies[member].slot]);
    for (Contact& contact : island.contacts)
        for (ContactPoint& point : contact.points())
            point.gap += normalRow(state, contact, point, 0).row.speed(moves);
}

} // namespace carom::bodies
