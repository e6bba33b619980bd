// Edits that move shapes as far as their joints let them, or ask.
#pragma once

#include "editing/joint_edits.h"

namespace carom {

/// Shapes that are dragged by `offset`, and the joints whose ends in the world go along.
struct Dragging {
    std::vector<Index> shapes; ///< In rising order.
    Vec2 offset{};
    Vec2 heldAt{}; ///< Where the pointer took hold.
    JointIds carried{};
    bool letsSlacken = false; ///< A pendulum follows the pointer, and not its arc.
};

/// The edit for a drag of jointed shapes. A linkage that is not anchored moves as a whole. One that is
/// anchored is posed, so that the dragged shapes follow as far as their joints let them. Springs stretch. For
/// one `dragging` and any offset, the edit replaces the same shapes. Throws as posesMeetingJoints() does.
Edit draggingEdit(const Scene& scene, const Dragging& dragging);

/// The edit that replaces each of the scene's joints with one of these, and poses the shapes of those that
/// change. Throws an Error if they are not valid or cannot be met.
Edit meetingJoints(const Scene& scene, std::vector<Joint> joints);

} // namespace carom
