#pragma once

// The peers play a scene with its friction, hinges and movers. Each iteration of the benchmark is one frame
// of 1/60 s. They return the free shapes at the end. In a scene without friction, balls do not turn.

#include "bench/bench.h"

#include <carom/simulation.h>

namespace carom::bench {

struct ChipmunkSettings {
    double hashCell = 0; ///< 0 for its tree.
    int substeps = 1;
};

std::vector<BodyState> playInChipmunk(benchmark::State& state, const Scene& scene, ChipmunkSettings chosen);

struct Box2dSettings {
    double pixelsInMetre = 10;
    bool bullets = false; ///< Without it, continuous collision is off altogether.
};

std::vector<BodyState> playInBox2d(benchmark::State& state, const Scene& scene, Box2dSettings chosen);

} // namespace carom::bench
