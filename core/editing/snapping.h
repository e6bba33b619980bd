#pragma once

#include "geometry/basics.h"

#include <array>
#include <optional>

namespace carom {

struct Snap {
    Vec2 offset;
    /// For each axis, the guide line to draw through the sides or centres that were aligned, as a box without
    /// thickness. Empty if nothing was aligned with a target.
    std::array<std::optional<Box>, 2> guides{};
};

/// The least move, up to `reach` along each axis, that lines up a side or the centre of `moving` with a side
/// or the centre of a target. Along an axis with no target in reach, a side snaps to a grid line instead.
/// `grid` is the grid's spacing, or zero for no grid. Its lines pass through `origin`.
Snap snap(const Box& moving, std::span<const Box> targets, double grid, double reach, Vec2 origin = {});

/// How far a line from the point `inside` goes along the unit vector `way` before it leaves the shape, to
/// within a thousandth of `most`. It is at most `most`.
double exitDistance(const Geometry& shape, Vec2 inside, Vec2 way, double most);

/// The nearest multiple of `step`; for a step such as 0.1, the number that a user would type.
double roundedTo(double value, double step);

inline Vec2 roundedTo(Vec2 point, double step) {
    return {roundedTo(point.x, step), roundedTo(point.y, step)};
}

/// The largest number that is 1, 2 or 5 times a power of ten and is at most `value`, which must be positive.
double roundBelow(double value);
/// The smallest number that is 1, 2 or 5 times a power of ten and is at least `value`, which must be
/// positive.
double roundAbove(double value);

} // namespace carom
