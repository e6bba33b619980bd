#pragma once

#include "simulation/bodies/state.h"

namespace carom::bodies {

/// Where two of a pile's slots touch, or may within the step.
struct PileManifold {
    Index pair = 0;
    Index a = 0; ///< A slot.
    Index b = 0;
    Vec2 normal;
    std::span<const ManifoldPoint> points;
};

/// Gives the solver of State::pile the rows of a step of `seconds`, and adds a Touch for them.
void addPileRows(State& state, const PileManifold& manifold, double seconds);

struct PileLandings {
    bool any = false;    ///< Something has landed, faster than the slow speed.
    bool bounce = false; ///< One of those is to bounce in the next step.
};

/// Gives the pairs of a solved pile their loads, and sets PlacedBody::isPressed.
PileLandings notePileLoads(State& state, double seconds);

} // namespace carom::bodies
