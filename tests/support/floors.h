#pragma once

#include <carom/geometry.h>

namespace carom::test {

/// Rects, polygons and lines in a row, which were meant to make one surface with gentle slopes. They overlap,
/// lean and leave gaps of up to 7 px. Where two meet, their heights differ by under 1 px.
std::vector<Geometry> handDrawnFloor(int seed, Vec2 start = {20, 300});

} // namespace carom::test
