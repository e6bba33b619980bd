#pragma once

// Questions about the shown scene and its selection.

#include "document/document.h"
#include "editing/contact_moves.h"

namespace carom {

/// The unlocked shapes within the distance `reach` of a point. Those under the point come first, and each
/// group is from front to back.
std::vector<Index> shapesAt(const ShownScene& shown, Vec2 point, double reach);
/// The unlocked shapes that a box touches.
std::vector<Index> shapesIn(const ShownScene& shown, const Box& box);

/// The selected shapes that can be moved: those that are not hidden, gone from the run or locked.
std::vector<Index> movableSelection(const Document& document);
/// The type that all the selected shapes have. Nothing if they differ, or if none is selected.
std::optional<BodyType> selectedBodyType(const Document& document);
/// The shapes that Commands::letFall() makes free: those that canFall(), and are neither hidden nor locked. A
/// map has none.
std::vector<Index> shapesThatCanFall(const Document& document);
/// Whether the start of a scene with bodies or joints is shown, and nothing would ever move in it, for want
/// of gravity.
bool bodiesOnlyFloat(const Document& document);
/// Copies of these shapes, at the poses in which they are shown.
std::vector<Shape> shownShapes(const Document& document, std::span<const Index> shapes);
std::vector<Geometry> geometriesOf(const ShownScene& shown, std::span<const Index> shapes);
/// The drives of these shapes, with their pivots where they are shown. A shape without a drive has an empty
/// entry.
std::vector<Rare<Drive>> drivesOf(const Document& document, std::span<const Index> shapes);
/// The bodies of these shapes, with the motions that are shown. Any other shape has an empty entry.
std::vector<Rare<RigidBody>> bodiesOf(const Document& document, std::span<const Index> shapes);
Box boundsOf(const ShownScene& shown, std::span<const Index> shapes);

/// The depth up to which an overlap of these shapes counts as touching: the scene's tolerance, plus the
/// rounding of their coordinates. Their neighbours are taken to be rounded as much.
double toleranceAround(const Document& document, std::span<const Index> shapes);

/// A query for what the `movers` can run into: the other shapes that are seen and are not sensors, on layers
/// that collide with theirs. `movers` must be in rising order, and both arguments must outlive the result.
Surroundings surroundingsOf(const ShownScene& shown, std::span<const Index> movers);

/// An edit that calls `change(shape, rank)` on each of `shapes` as it is shown. `rank` is the position in
/// `shapes`.
template <class Change>
Edit replacing(const Document& document, std::span<const Index> shapes, Change change) {
    Edit edit;
    edit.replaced.reserve(shapes.size());
    for (const Index index : shapes) {
        edit.replaced.push_back({index, document.shownShape(index)});
        change(edit.replaced.back().shape, edit.replaced.size() - 1);
    }
    return edit;
}

template <class Change>
Edit changingSettings(const Document& document, Change change) {
    Edit edit{.settings = document.settings()};
    change(*edit.settings);
    return edit;
}

} // namespace carom
