#include "support/overlap.h"

#include "geometry/convex_parts.h"
#include "scene/body.h"
#include "scene/sides.h"
#include "simulation/bodies/figure.h"

#include <algorithm>

namespace carom::test {

double deepestBallOverlap(const Scene& scene, const std::vector<BallState>& balls) {
    const auto radius = [&](const BallState& ball) {
        return std::get<Ball>(scene.shapes[ball.shape].geometry).radius;
    };
    double deepest = 0;
    for (const BallState& a : balls)
        for (const BallState& b : balls)
            if (a.shape < b.shape)
                deepest = std::max(deepest, (radius(a) + radius(b) - length(a.position - b.position)) /
                                                std::min(radius(a), radius(b)));
    return deepest;
}

std::vector<BodyState> freeStates(const Simulation& simulation) {
    std::vector<BodyState> states = simulation.balls();
    std::ranges::copy(simulation.bodies(), std::back_inserter(states));
    std::ranges::sort(states, {}, &BodyState::shape);
    return states;
}

Overlaps deepestOverlaps(const Scene& scene, const Simulation& simulation) {
    struct Placed {
        ConvexParts parts;
        double depth = infinity;
        bool isBall = false;
    };
    // Piece by piece, since the whole way out of a concave shape can be far longer than the overlap.
    const auto depthOf = [](const Placed& a, const Placed& b) {
        double deepest = 0;
        a.parts.pieceBoxes.forEachPair(b.parts.pieceBoxes, {}, 0, [&](Index p, Index q) {
            deepest = std::max(deepest, -separation(a.parts.pieces[p], b.parts.pieces[q]).distance);
        });
        return deepest / std::min(a.depth, b.depth);
    };
    std::vector<Placed> walls;
    const std::vector<ObstacleState> states = simulation.obstacles();
    for (Index index = 0; index < scene.shapes.size(); ++index)
        if (const ObstacleState* state = findState(states, index);
            !isFree(scene.shapes[index]) && !scene.shapes[index].sensor && !(state && state->gone))
            walls.push_back(
                {convexPartsOf(geometryAt(scene.shapes[index], state ? *state : ObstacleState{}))});
    Overlaps found;
    std::vector<Placed> others;
    for (const BodyState& state : freeStates(simulation)) {
        const Shape& shape = scene.shapes[state.shape];
        const Geometry now = geometryAt(shape, state);
        const Placed body{convexPartsOf(now), figureOf(shape.geometry).depth, !shape.body};
        for (const Side side : allSides)
            for (const Vec2 corner : {bounds(now).min, bounds(now).max})
                if (scene.settings.simulation.edges[side] == EdgeMode::Bounce)
                    found.inWalls =
                        std::max(found.inWalls,
                                 -distanceInside(scene.settings.world.box(), side, corner) / body.depth);
        for (const Placed& wall : walls)
            found.inWalls = std::max(found.inWalls, depthOf(body, wall));
        for (const Placed& other : others)
            if (scene.settings.simulation.ballCollisions || !body.isBall || !other.isBall)
                found.inEachOther = std::max(found.inEachOther, depthOf(body, other));
        others.push_back(body);
    }
    return found;
}

} // namespace carom::test
