#include "editing/snapping.h"

#include "geometry/decades.h"

namespace carom {
namespace {

std::array<double, 3> linesOf(const Box& box, int axis) {
    return {along(box.min, axis), along(box.max, axis), along(centreOf(box), axis)};
}

struct LineMatch {
    double move = infinity;
    double line = 0;
    const Box* target = nullptr;
};

LineMatch nearestMatch(const Box& moving, std::span<const Box> targets, int axis) {
    const auto away = [&](const Box& box) { return length(centreOf(box) - centreOf(moving)); };
    LineMatch best;
    for (const Box& target : targets)
        for (const double line : linesOf(target, axis))
            for (const double own : linesOf(moving, axis)) {
                const double move = line - own;
                if (std::abs(move) < std::abs(best.move) ||
                    (best.target && move == best.move && away(target) < away(*best.target)))
                    best = {move, line, &target};
            }
    return best;
}

double moveToGrid(const Box& moving, int axis, double grid) {
    const double low = roundedTo(along(moving.min, axis), grid) - along(moving.min, axis);
    const double high = roundedTo(along(moving.max, axis), grid) - along(moving.max, axis);
    return std::abs(low) <= std::abs(high) ? low : high;
}

} // namespace

double exitDistance(const Geometry& shape, Vec2 inside, Vec2 way, double most) {
    double low = 0;
    double high = most;
    while (high - low > most / 1000) {
        const double middle = (low + high) / 2;
        (separation(shape, Point{inside + way * middle}).distance < 0 ? low : high) = middle;
    }
    return low;
}

double roundedTo(double value, double step) {
    const double parts = std::round(1 / step);
    const bool dividesOne = step < 1 && std::abs(parts * step - 1) < 1e-9;
    return (dividesOne ? std::round(value * parts) / parts : std::round(value / step) * step) + 0.0;
}

Snap snap(const Box& moving, std::span<const Box> targets, double grid, double reach, Vec2 origin) {
    Snap result;
    std::array<LineMatch, 2> found;
    for (const int axis : {0, 1}) {
        LineMatch& match = found[static_cast<std::size_t>(axis)];
        match = nearestMatch(moving, targets, axis);
        if (std::abs(match.move) > reach)
            match = {grid > 0 ? moveToGrid(shifted(moving, -origin), axis, grid) : 0};
        result.offset += onAxis(axis, match.move);
    }
    const Box placed = shifted(moving, result.offset);
    if (const LineMatch& x = found[0]; x.target)
        result.guides[0] = {{x.line, merged(placed, *x.target).min.y},
                            {x.line, merged(placed, *x.target).max.y}};
    if (const LineMatch& y = found[1]; y.target)
        result.guides[1] = {{merged(placed, *y.target).min.x, y.line},
                            {merged(placed, *y.target).max.x, y.line}};
    return result;
}

double roundBelow(double value) {
    const double decade = powerOfTen(decadeOf(value));
    return roundedTo(decade * (value >= 5 * decade ? 5 : value >= 2 * decade ? 2 : 1), decade);
}

double roundAbove(double value) {
    const double below = roundBelow(value);
    return value <= below ? below : roundBelow(2.6 * below);
}

} // namespace carom
