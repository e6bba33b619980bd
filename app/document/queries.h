#pragma once

// Questions about the shown scene and its selection.

#include "document/document.h"
#include "editing/contact_moves.h"

namespace carom {

/// The unlocked shapes within `reach` of a point, from front to back.
std::vector<Index> shapesAt(const ShownScene& shown, Vec2 point, double reach);
/// The unlocked shapes that a box touches.
std::vector<Index> shapesIn(const ShownScene& shown, const Box& box);

/// The selected shapes that can be moved: those that are seen and not locked.
std::vector<Index> movableSelection(const Document& document);
/// Copies, where they are shown.
std::vector<Shape> shownShapes(const Document& document, std::span<const Index> shapes);
std::vector<Geometry> geometriesOf(const ShownScene& shown, std::span<const Index> shapes);
/// With their pivots where they are shown.
std::vector<Rare<Drive>> drivesOf(const Document& document, std::span<const Index> shapes);
Box boundsOf(const ShownScene& shown, std::span<const Index> shapes);

/// How deep these shapes can be in others that they only touch. Neighbours are taken to be rounded alike.
double toleranceAround(const Document& document, std::span<const Index> shapes);

/// What the `movers`, in rising order, can run into: other shapes that are seen and solid, on layers that
/// they meet. Both arguments must outlive the result.
Surroundings surroundingsOf(const ShownScene& shown, std::span<const Index> movers);

/// An edit that changes each of `shapes`, as shown, by `change(shape, rank)`.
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
