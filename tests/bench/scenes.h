#pragma once

// The scenes that only the benchmarks play.

#include <carom/scene.h>

#include <functional>

namespace carom::bench {

/// Adds balls at 100 px/s, each where it overlaps nothing.
Scene withBalls(Scene scene, int count, const std::function<double(int)>& radiusOf);
/// Radii from 100 down to 1, with as much area in each doubling; together a fifth of the box.
Scene mixedGas();
/// Pairs of radius 2, each in a lane of its own, that fly at each other at 1,000 px/s.
Scene headOn();
/// A rough drum of 24 sides, a third full, that turns once in four seconds.
Scene drum();
/// Bars of 60 by 8 on a grid, each with a drive of its own: in turn they spin, shuttle and swing.
Scene amongMovers();
/// 300 balls of radius 20, and perhaps one of radius 0.01 among them.
Scene boulders(bool withSpeck);
/// The pyramid of 210 boxes, and a heavy ball that is shot at it.
Scene knockedPyramid();
/// Elastic boxes of side 7 at 100 px/s and up to 180°/s, which cover a fifth of their box.
Scene boxGas(int count);

} // namespace carom::bench
