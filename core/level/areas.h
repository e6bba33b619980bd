#pragma once

// Unions and offsets of areas. Clipper does the work.

#include "geometry/region.h"

namespace carom {

/// An area, as outlines with whole coordinates. They run clockwise on screen, and those of holes the other
/// way.
using Rings = std::vector<Outline>;

/// The whole numbers that Clipper works in, as a fine grid over the world.
struct Lattice {
    /// About a millionth of `detail`, or coarser if doubles could not count that finely all over `extent`.
    Lattice(double detail, const Box& extent);

    double toSteps(double length) const { return length * stepsPerUnit; }
    Vec2 toSteps(Vec2 point) const { return {std::rint(toSteps(point.x)), std::rint(toSteps(point.y))}; }
    Box toSteps(const Box& box) const { return {toSteps(box.min), toSteps(box.max)}; }
    /// Rounded to ten steps, which hides the step or two that a crossing of edges can be off by.
    double toLength(double steps) const { return std::rint(steps / 10) * 10 / stepsPerUnit + 0.0; }
    Vec2 toPoint(Vec2 steps) const { return {toLength(steps.x), toLength(steps.y)}; }

    double stepsPerUnit = 1; ///< A power of ten.
};

/// A curve's chords stay within this share of its radius.
inline constexpr double curveFlatness = 1e-4;

/// A line becomes a strip that is a few steps wide, and a point becomes nothing.
Rings ringsOf(const Geometry& geometry, const Lattice& lattice);
bool hasArea(const Geometry& geometry);

/// The union, with sharp corners kept. A negative `margin` shrinks an area that is already a union.
Rings unionOf(const Rings& rings, double margin = 0);
Rings unionWithin(const Rings& rings, const Box& window);
/// The union, in which gaps of up to twice the `margin` are closed.
inline Rings closedUnionOf(const Rings& rings, double margin) {
    return unionOf(unionOf(rings, margin), -margin);
}

/// The same area in fewer boxes, by joining rows and then columns. A union of those is far faster.
std::vector<Box> joinedBoxes(std::vector<Box> boxes);

double areaOf(const Rings& rings);
/// For rings that are a union. A point on the outline may go either way.
bool isInside(const Rings& rings, Vec2 point);
/// To the nearest of their edges.
double distanceTo(const Rings& rings, Vec2 point);

inline Outline outlineOf(const Box& box) {
    return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}
/// Nothing for any other shape.
inline std::optional<Box> uprightBoxOf(const Geometry& geometry) {
    const auto* rect = std::get_if<Rect>(&geometry);
    return rect && rect->rotation == 0 ? std::optional(unturnedBox(*rect)) : std::nullopt;
}

} // namespace carom
