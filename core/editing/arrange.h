#pragma once

// Lining shapes up, and putting them in order.

#include "scene/edit.h"

#include <span>

namespace carom {

enum class Alignment { Left, Centre, Right, Top, Middle, Bottom };

/// Offsets that line boxes up with `target`.
std::vector<Vec2> alignment(std::span<const Box> boxes, const Box& target, Alignment how);

/// Offsets that make the gaps between boxes equal along `axis`. The outermost two stay.
std::vector<Vec2> distribution(std::span<const Box> boxes, int axis);

/// From the first cell of a grid to each of the others, row by row; at most `most` of them.
std::vector<Vec2> gridOffsets(int columns, int rows, Vec2 step, std::size_t most);

/// Later shapes are drawn in front.
enum class Reorder { ToBack, Backward, Forward, ToFront };

/// `indices` are in rising order. The edit is empty if the shapes are there already.
Edit reordering(const Scene& scene, const std::vector<Index>& indices, Reorder how);

} // namespace carom
