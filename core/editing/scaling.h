// Scenes in other units, and defaults that follow a scene's size.
#pragma once

#include <carom/scene.h>

namespace carom {

/// A pixel counts as a centimetre, so that a gravity of 980 px/s² is 9.8 m/s².
constexpr double centimetresIn(Unit unit) {
    return unit == Unit::Metre ? 100 : 1;
}

/// Every length, speed and acceleration times `factor`, so that a run looks the same.
Scene scaled(Scene scene, double factor);

/// The default emitter's speeds suit a world that is 600 high. This gives any other world an emitter of its
/// own, whose speeds are in proportion, if a side respawns balls.
void fitEmitterToWorld(Settings& settings);

/// Seconds of travel that make the scene's velocity arrows a handy length: 1, 2 or 5 times a power of ten.
double usualArrowSeconds(const Scene& scene);

} // namespace carom
