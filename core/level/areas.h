#pragma once

// Unions and offsets of areas. Clipper does the work.

#include "geometry/region.h"

namespace carom {

/// An area, as closed outlines (rings) with integer coordinates, in steps of a Lattice. Outer rings run
/// clockwise on screen, and those of holes the other way.
using Rings = std::vector<Outline>;

/// The fine grid that maps world coordinates to the integers that Clipper works in. Its unit is called a
/// step.
struct Lattice {
    /// Chooses a step of about a millionth of the length `detail`, or a coarser one if doubles could not
    /// count that finely all over `extent`.
    Lattice(double detail, const Box& extent);

    double toSteps(double length) const { return length * stepsPerUnit; }
    Vec2 toSteps(Vec2 point) const { return {std::rint(toSteps(point.x)), std::rint(toSteps(point.y))}; }
    Box toSteps(const Box& box) const { return {toSteps(box.min), toSteps(box.max)}; }
    /// Converts steps to a world length. It rounds to ten steps, which hides the step or two by which an
    /// intersection of edges can be off.
    double toLength(double steps) const { return std::rint(steps / 10) * 10 / stepsPerUnit + 0.0; }
    Vec2 toPoint(Vec2 steps) const { return {toLength(steps.x), toLength(steps.y)}; }

    double stepsPerUnit = 1; ///< A power of ten.
};

/// The chords that replace a curve stay within this fraction of its radius from it.
inline constexpr double curveFlatness = 1e-4;

/// The area of a shape, in steps. A line becomes a strip that is four steps wide, and a point becomes
/// nothing.
Rings ringsOf(const Geometry& geometry, const Lattice& lattice);
bool hasArea(const Geometry& geometry);

/// The union of the rings, grown by `margin` steps with sharp corners kept. A negative margin shrinks the
/// area, which must then be a union already.
Rings unionOf(const Rings& rings, double margin = 0);
Rings unionWithin(const Rings& rings, const Box& window);
/// The union of the rings, in which gaps of up to twice `margin` steps are closed.
inline Rings closedUnionOf(const Rings& rings, double margin) {
    return unionOf(unionOf(rings, margin), -margin);
}

/// Covers the same area with fewer boxes, by joining rows and then columns. The union of the result is far
/// faster to compute.
std::vector<Box> joinedBoxes(std::vector<Box> boxes);

double areaOf(const Rings& rings);
/// Whether `point` is inside the area. The rings must be a union already. A point on the outline may go
/// either way.
bool isInside(const Rings& rings, Vec2 point);
/// The distance from `point` to the nearest edge of the rings.
double distanceTo(const Rings& rings, Vec2 point);

inline Outline outlineOf(const Box& box) {
    return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}
/// The box that an unrotated rect fills. Empty for any other shape.
inline std::optional<Box> uprightBoxOf(const Geometry& geometry) {
    const auto* rect = std::get_if<Rect>(&geometry);
    return rect && rect->rotation == 0 ? std::optional(unturnedBox(*rect)) : std::nullopt;
}

} // namespace carom
