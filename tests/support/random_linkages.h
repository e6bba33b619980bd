#pragma once

#include <carom/simulation.h>

namespace carom::test {

/// Up to 30 free shapes, apart from each other, among a few obstacles in a closed 800 by 600 box. Joints of
/// every type make chains, trees and loops of them, which often lock. Some shapes are sticky, and masses
/// differ by up to 1,000 to 1. Nothing drives them.
Scene linkageScene(std::uint64_t seed);

/// A linkageScene() in which nothing collides and nothing loses energy: it has no limit, no damping and no
/// string that does not bounce, and it starts at rest.
Scene losslessLinkageScene(std::uint64_t seed);

/// The scene with motors, moving obstacles and a player's keys and pulls. Those can tear a linkage.
Scene powered(Scene scene, std::uint64_t seed);

/// A bridge of planks between two points in the world, with boxes a little above it.
Scene bridgeScene(int planks, int boxes);

/// By how many px the widest of a run's rods, strings, hinges and welds is open.
double widestOpening(const Scene& scene, const Simulation& simulation);

} // namespace carom::test
