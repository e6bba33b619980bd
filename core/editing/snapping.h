#pragma once

#include "geometry/basics.h"

#include <array>
#include <optional>

namespace carom {

struct Snap {
    Vec2 offset;
    /// For each axis, a line through the sides or centres that were brought into line.
    std::array<std::optional<Box>, 2> guides{};
};

/// The least move, up to `reach` along each axis, that lines up a side or the centre of `moving` with
/// one of a target's. Along an axis with none in reach, a side goes to a line of the grid instead, if
/// `grid` is not zero.
Snap snap(const Box& moving, std::span<const Box> targets, double grid, double reach);

/// The nearest multiple of `step`; for a step such as 0.1, the number that a user would type.
double roundedTo(double value, double step);

inline Vec2 roundedTo(Vec2 point, double step) {
    return {roundedTo(point.x, step), roundedTo(point.y, step)};
}

/// The nearest of 1, 2 and 5 times a power of ten that is at most, or at least, a positive `value`.
double roundBelow(double value);
double roundAbove(double value);

} // namespace carom
