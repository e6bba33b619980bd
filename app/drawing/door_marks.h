#pragma once

// Doors and landings on the canvas.

#include "document/level_view.h"
#include "drawing/world_painter.h"

namespace carom {

std::vector<DoorMark> doorMarksOf(const Level& level);
/// The mark under a point, if it leads anywhere.
std::optional<DoorMark> doorMarkAt(std::span<const DoorMark> marks, Vec2 point, const Camera& camera);
void paintDoorMarks(WorldPainter& out, std::span<const DoorMark> marks);

} // namespace carom
