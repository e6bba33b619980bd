#pragma once

#include "tools/handles.h"

namespace carom {

/// The joint that is drawn nearest to a point, if any is within reach. With `onlyPins`, rods, strings and
/// springs do not count.
std::optional<Index> jointAt(const Workbench& bench, Vec2 point, bool onlyPins);
/// The handles at the ends of a joint. Handle::shape is the joint's index, and Handle::vertex is 0 for its
/// end `from` and 1 for `to` or a rail's direction.
std::vector<Handle> endsOf(const Workbench& bench, Index joint);

std::unique_ptr<Drag> makeJointEndDrag(const Workbench& bench, const Handle& handle);
/// Pulls a jointed shape in a run that is playing. The scene stays as it is.
std::unique_ptr<Drag> makePullDrag(const Workbench& bench, Index shape, const Pointer& start);

} // namespace carom
