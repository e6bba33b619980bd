#pragma once

#include "tools/handles.h"

// The drags of the select tool. `shapes` are in rising order.

namespace carom {

/// The degrees to which Shift keeps an angle.
inline constexpr double angleStep = 15;

/// With Alt it moves copies.
std::unique_ptr<Drag> makeMoveDrag(const Workbench& bench, std::vector<Index> shapes, const Pointer& start);
std::unique_ptr<Drag> makeHandleDrag(const Workbench& bench, const Handle& handle, const Pointer& start);
std::unique_ptr<Drag> makeBandDrag(const Workbench& bench, const Pointer& start);

} // namespace carom
