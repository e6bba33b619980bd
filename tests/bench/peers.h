#pragma once

// The peers play a scene of balls, circles and upright rects, without friction or spin. Each iteration of the
// benchmark is one frame of 1/60 s. They return the balls at the end.

#include "bench/bench.h"

#include <carom/simulation.h>

namespace carom::bench {

struct ChipmunkSettings {
    double hashCell = 0; ///< 0 for its tree.
    int substeps = 1;
};

std::vector<BallState> playInChipmunk(benchmark::State& state, const Scene& scene, ChipmunkSettings chosen);

struct Box2dSettings {
    double pixelsInMetre = 10;
    bool bullets = false; ///< Without it, continuous collision is off altogether.
};

std::vector<BallState> playInBox2d(benchmark::State& state, const Scene& scene, Box2dSettings chosen);

} // namespace carom::bench
