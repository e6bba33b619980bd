#pragma once

// A run as CSV, written as it happens.

#include "io/progress.h"

#include <carom/simulation.h>

#include <filesystem>

namespace carom {

struct RunFiles {
    std::optional<std::filesystem::path> trace; ///< Every ball's state at every frame.
    std::optional<std::filesystem::path> events;
};

/// Runs on to `time`, reporting it as a share of `end`.
void runTo(Simulation& simulation, double time, double end, const Progress& progress,
           const Simulation::EventHandler& onEvent = {});

/// Runs a new simulation of `scene` up to `end` seconds. If it fails or is cancelled, old files stay whole.
void recordRun(Simulation& simulation, const Scene& scene, double end, const RunFiles& files,
               const Progress& progress);

} // namespace carom
