#pragma once

// Aligning and distributing shapes, and changing their stacking order.

#include "scene/edit.h"

#include <span>

namespace carom {

enum class Alignment { Left, Centre, Right, Top, Middle, Bottom };

/// Offsets that line boxes up with `target`.
std::vector<Vec2> alignment(std::span<const Box> boxes, const Box& target, Alignment how);

/// Offsets that make the gaps between boxes equal along `axis` (0 for x, 1 for y). The outermost two boxes
/// stay.
std::vector<Vec2> distribution(std::span<const Box> boxes, int axis);

/// The offsets from the first cell of a grid to each of the others, row by row; at most `most` of them.
std::vector<Vec2> gridOffsets(int columns, int rows, Vec2 step, std::size_t most);

/// A change of the stacking order. Shapes that are later in the scene are drawn in front.
enum class Reorder { ToBack, Backward, Forward, ToFront };

/// The edit that moves the shapes at `indices`, which must be in rising order, in the stacking order. It is
/// empty if they are there already.
Edit reordering(const Scene& scene, const std::vector<Index>& indices, Reorder how);

} // namespace carom
