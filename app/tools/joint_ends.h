// Picking a joint, and dragging its ends.
#pragma once

#include "tools/handles.h"

namespace carom {

/// The joint that is drawn nearest to a point, if any is within reach. With `onlyPins`, rods, strings and
/// springs do not count.
std::optional<Index> jointAt(const Workbench& bench, Vec2 point, bool onlyPins);
std::vector<Handle> endsOf(const Workbench& bench, Index index);
/// A joint's end in the world, if that is near the point. It has no shape to be dragged by.
std::optional<Handle> mountNear(const Workbench& bench, Index joint, Vec2 point);

std::unique_ptr<Drag> makeJointEndDrag(const Workbench& bench, const Handle& handle);

} // namespace carom
