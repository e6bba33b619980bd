#pragma once

#include "tools/tool.h"

namespace carom {

/// Something on the canvas, other than a shape, that can be dragged.
struct Handle {
    enum class Kind { Resize, Turn, Vertex, NewVertex, Velocity, Emitter, Spin, Pivot, Path, JointEnd };
    Kind kind = Kind::Resize;
    Vec2 at;
    Vec2 side{};            ///< For Resize: which side or corner of the frame. See TurnedBox::at().
    Index shape = 0;        ///< For all but Resize, Turn, Emitter and JointEnd.
    std::size_t vertex = 0; ///< For JointEnd: 0 for the end `from`, and 1 for `to` or a rail's direction.
    Index joint = 0;
};

/// The handles to show for the selection. With `editingVertices`, a single polygon or polyline shows its
/// vertices in place of its frame.
std::vector<Handle> handlesOf(const Workbench& bench, bool editingVertices);
/// The handle at a point, if any. Besides those of handlesOf(), it finds the sides of the selection's frame,
/// and the tips of unselected shapes' velocity arrows.
std::optional<Handle> handleAt(const Workbench& bench, bool editingVertices, Vec2 point);

/// Draws the selected shapes' outlines, and the frame around them.
void paintSelection(WorldPainter& out, const Workbench& bench, bool editingVertices);
void paintHandle(WorldPainter& out, const Workbench& bench, const Handle& handle);
QCursor cursorFor(const Workbench& bench, const Handle& handle);

} // namespace carom
