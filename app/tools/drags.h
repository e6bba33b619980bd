#pragma once

#include "tools/handles.h"

// The drags of the select tool. `shapes` are in rising order.

namespace carom {

/// The degrees to which Shift keeps an angle.
inline constexpr double angleStep = 15;

/// With Alt it moves copies.
std::unique_ptr<Drag> makeMoveDrag(const Workbench& bench, std::vector<Index> shapes, const Pointer& start);
/// Moves obstacles in a run that is playing, and leaves the scene as it is.
std::unique_ptr<Drag> makeBatDrag(const Workbench& bench, std::span<const Index> shapes,
                                  const Pointer& start);
/// For the handles of a ball's spin and of an obstacle's drive.
std::unique_ptr<Drag> makeSpinDrag(const Workbench& bench, Index ball, const Pointer& start);
std::unique_ptr<Drag> makePivotDrag(const Workbench& bench, Index shape);
std::unique_ptr<Drag> makePathDrag(const Workbench& bench, Index shape, const Pointer& start);
std::unique_ptr<Drag> makeHandleDrag(const Workbench& bench, const Handle& handle, const Pointer& start);
std::unique_ptr<Drag> makeBandDrag(const Workbench& bench, const Pointer& start);

/// The front one of the notes that are shown under a point.
std::optional<std::size_t> noteAt(const Workbench& bench, Vec2 point);
std::unique_ptr<Drag> makeNoteDrag(const Workbench& bench, std::size_t note, const Pointer& start);
/// Asks for a note's text and size. An index past the last adds a note at `position`.
void askForNote(const Workbench& bench, std::size_t note, Vec2 position = {});

} // namespace carom
