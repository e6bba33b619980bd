#include "simulation/bodies/correction.h"
#include "simulation/bodies/steps.h"
#include "simulation/joints/joints.h"

namespace carom::bodies {
namespace {

/// Moves a body of an anchored linkage as far as its joints follow. It goes in small steps, since from far
/// off the way back to the joints may not be found.
void dragAlongJoints(State& state, Index body, Vec2 offset) {
    Island island = gather(state, body, [](Index) { return std::nullopt; });
    Linkage linkage = linkageOf(state, island);
    for (const Tie& tie : linkage.ties)
        for (Constraint& constraint : tie.link->constraints)
            constraint.isHeld = false;
    const std::vector<Path> start = linkage.paths;
    for (int step = 0; step < tuning::teleportSteps; ++step) {
        const std::vector<Path> before = linkage.paths;
        linkage.paths[state.bodies[body].slot].position += offset / tuning::teleportSteps;
        if (!meetPositions(linkage, tuning::movesToAssemble).isMet()) {
            linkage.paths = before;
            break;
        }
    }
    displace(state, island, linkage.movesSince(start));
}

} // namespace

void teleport(State& state, Index body, Vec2 to) {
    const std::vector<Index> bodies = linkedTo(state, body);
    const Vec2 offset = to - state.restart(body).position;
    if (isAnchored(state, bodies))
        dragAlongJoints(state, body, offset);
    else
        for (const Index member : bodies)
            state.restart(member).position = member == body ? to : state.restart(member).position + offset;
    for (const Index member : bodies)
        arrive(state, member);
}

} // namespace carom::bodies
