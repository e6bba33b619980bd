#pragma once

#include "tools/handles.h"

// The drags of the select tool. `shapes` are in rising order.

namespace carom {

/// While Shift is down, angles snap to multiples of this many degrees.
inline constexpr double angleStep = 15;

/// Moves shapes or, with Alt, copies of them.
std::unique_ptr<Drag> makeMoveDrag(const Workbench& bench, std::vector<Index> shapes, const Pointer& start);
/// Moves obstacles in a run that is playing, so that they hit free shapes like a bat. The scene stays as it
/// is.
std::unique_ptr<Drag> makeBatDrag(const Workbench& bench, std::span<const Index> shapes,
                                  const Pointer& start);
/// The drags of three handles: a free shape's spin, and the pivot and the path's end of an obstacle's drive.
std::unique_ptr<Drag> makeSpinDrag(const Workbench& bench, Index shape, const Pointer& start);
std::unique_ptr<Drag> makePivotDrag(const Workbench& bench, Index shape);
std::unique_ptr<Drag> makePathDrag(const Workbench& bench, Index shape, const Pointer& start);
std::unique_ptr<Drag> makeHandleDrag(const Workbench& bench, const Handle& handle, const Pointer& start);
std::unique_ptr<Drag> makeBandDrag(const Workbench& bench, const Pointer& start);

/// The index of the frontmost note that is shown under a point, if any.
std::optional<std::size_t> noteAt(const Workbench& bench, Vec2 point);
std::unique_ptr<Drag> makeNoteDrag(const Workbench& bench, std::size_t note, const Pointer& start);
/// Opens a dialog that edits a note's text and size. An index past the last adds a note at `position`.
void askForNote(const Workbench& bench, std::size_t note, Vec2 position = {});
/// Moves a landing, by changing the numbers in its doors.
std::unique_ptr<Drag> makeLandingDrag(const Workbench& bench, Landing landing, const Pointer& start);
/// Pulls a jointed shape in a run that is playing. The scene stays as it is.
std::unique_ptr<Drag> makePullDrag(const Workbench& bench, Index shape, const Pointer& start);

} // namespace carom
