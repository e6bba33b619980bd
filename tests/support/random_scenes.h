#pragma once

#include "simulation/random.h"

#include <carom/scene.h>

namespace carom::test {

/// Any kind of shape but a ball, about `size` across. Polygons are simple, and often concave.
Geometry randomObstacle(Random& random, Vec2 centre, double size);

/// A shape with an area that lies within a circle. Among them are thin planks, stars, and wheels of 40 sides.
Geometry outlineWithin(Random& random, Vec2 centre, double radius);

/// Balls and obstacles in a closed 800 by 600 box, with no ball overlapping anything.
Scene tidyScene(std::uint64_t seed);

/// Like tidyScene(), but the obstacles are bowls, hills and rings of hundreds of pieces each: polylines,
/// polygons, and chains of capsules or of turned rects.
Scene finelyCutScene(std::uint64_t seed);

/// Anything goes: overlaps, any edge mode, sensors, layers and extreme sizes and masses.
Scene wildScene(std::uint64_t seed);

/// The scene with some of friction, spin, rolling resistance, table drag and bricks. Nothing drives its
/// balls.
Scene roughened(Scene scene, std::uint64_t seed);

/// The scene with moving obstacles of every kind and of any speed, bumpers, pockets, and a player's input.
Scene driven(Scene scene, std::uint64_t seed);

/// Balls inside a closed polyline, the first shape, which moves. It always leaves them room.
Scene drumScene(std::uint64_t seed);

/// Up to 250 smooth, damped balls that fall among obstacles in a narrow world, and so end in piles.
Scene heapScene(std::uint64_t seed);

/// The scene with most of its balls replaced by bodies of every kind, each within its ball's outline. It
/// loses the settings that only balls can have.
Scene embodied(Scene scene, std::uint64_t seed);

/// Up to 120 bodies that are stacked without gaps on a floor of tiles, and a fast one that knocks them down.
Scene masonryScene(std::uint64_t seed);

} // namespace carom::test
