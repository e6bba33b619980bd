#pragma once

// The drags of the select tool. `shapes` are in rising order.

#include "tools/tool.h"

namespace carom {

/// The degrees to which Shift keeps an angle.
inline constexpr double angleStep = 15;

/// With Alt it moves copies.
std::unique_ptr<Drag> makeMoveDrag(const Workbench& bench, std::vector<Index> shapes, const Pointer& start);
std::unique_ptr<Drag> makeResizeDrag(const Workbench& bench, std::vector<Index> shapes, Vec2 handle,
                                     const Pointer& start);
std::unique_ptr<Drag> makeTurnDrag(const Workbench& bench, std::vector<Index> shapes, const Pointer& start);
/// With `insert`, a new vertex goes in at that place.
std::unique_ptr<Drag> makeVertexDrag(const Workbench& bench, Index shape, std::size_t vertex, bool insert);
std::unique_ptr<Drag> makeVelocityDrag(const Workbench& bench, Index ball);
std::unique_ptr<Drag> makeEmitterDrag(const Workbench& bench);
std::unique_ptr<Drag> makeBandDrag(const Workbench& bench, const Pointer& start);

} // namespace carom
