#pragma once

// The standard scenes of the tests and the benchmarks.

#include <carom/scene.h>

namespace carom::test {

/// Rects (sides 4 to 16) and circles (radius 2 to 8), uniform in a square of side 20 √count.
Scene scatter(int count);
/// The same shapes in 20 clusters; one in a thousand is a long wall.
Scene uneven(int count);
/// Elastic balls of radius 4 at 100 px/s that cover a fifth of their box.
Scene gas(int count);
/// Balls of radius 6 and restitution 0.5 that fall at 980 px/s² into a box that is 15 px wide for each
/// column.
Scene pile(int count, int columns = 40);
/// The same with friction 0.3.
Scene roughPile(int count, int columns = 40);
/// Rough boxes of sides 14 to 20, without bounce, that tumble at 980 px/s² into a box, 32 px apart.
Scene tumble(int count, int columns = 25);
/// Rough boxes of side 20, at rest on the floor. The lowest row has `rows` of them.
Scene pyramid(int rows);
/// An octagon with four paddles that turns twice a second, and throws 60 rough, elastic balls about.
Scene fastDrum();

/// One of the built-in examples.
Scene example(const std::string& name);

/// Gives the shapes the ids "a", "b", "c" and so on.
Scene sceneOf(const std::vector<Geometry>& geometries, Vec2 gravity = {}, double restitution = 1);

/// With a restitution of 0.5, a of mass 2 hits b at t = 1, along the normal (0.8, 0.6).
Scene twoBalls();

} // namespace carom::test
