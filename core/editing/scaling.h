// Scenes in other units, and defaults that follow a scene's size.
#pragma once

#include "geometry/basics.h"

#include <carom/scene.h>

namespace carom {

/// The number of centimetres in one unit of length. A pixel counts as a centimetre, so that a gravity of 980
/// px/s² is 9.8 m/s².
constexpr double centimetresIn(Unit unit) {
    return unit == Unit::Metre ? 100 : 1;
}

/// In lengths a second squared.
constexpr double earthGravity(Unit unit) {
    return unit == Unit::Metre ? 9.81 : 981;
}

/// The direction of gravity or, without any, of the scene's y axis.
inline Vec2 downOf(const Settings& settings) {
    return settings.simulation.gravity == Vec2{} ? Vec2{0, 1} : unit(settings.simulation.gravity);
}

/// An empty scene with a textbook's conventions: a room of 6 by 3 m, with y up and the Earth's gravity.
Scene physicsScene();

/// The scene with every length, speed and acceleration multiplied by `factor`, so that a run looks the same.
Scene scaled(Scene scene, double factor);

/// If a side respawns balls and the scene has no emitter, gives it one whose speeds are in proportion to the
/// world's height. It does nothing for the default height of 600, which the default emitter's speeds suit.
void fitEmitterToWorld(Settings& settings);

/// The default scale of velocity arrows, as the seconds of travel that an arrow shows. It is 1, 2 or 5 times
/// a power of ten, chosen to give the scene's arrows a handy length.
double usualArrowSeconds(const Scene& scene);

} // namespace carom
