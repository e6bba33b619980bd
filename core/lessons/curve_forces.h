#pragma once

#include "scene/body.h"
#include "simulation/force.h"

namespace carom {

/// If the free shape at `pose` rides on a curve of a fixed obstacle, replaces that obstacle's forces on it
/// by those of a true curve.
void followCurves(std::vector<Force>& forces, const Pose& pose, const Scene& scene);

} // namespace carom
