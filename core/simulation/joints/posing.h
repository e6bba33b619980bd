#pragma once

// Moves a scene's free shapes so that they meet their joints. Nothing collides meanwhile.

#include "scene/joint.h"

namespace carom {

/// A point of a free shape, and where it is wanted.
struct PoseTarget {
    Index shape = 0;
    Vec2 from;
    Vec2 to;
    bool keepsTaut = true; ///< The strings by which the shape hangs on mounts do not go slack.
};

/// The poses that meet the joints of the linkages that `shapes` are in, and come as near to each target as
/// those let them. `targets` has at most one for each shape, in their order. Only shapes that move are
/// listed. Throws an Error that names a joint that cannot be met.
Poses posesMeetingJoints(const Scene& scene, const std::set<Index>& shapes,
                         std::span<const PoseTarget> targets = {});

/// Draws a scene's free shapes where `poses` has them, and keeps their joints on them.
void takePoses(Scene& scene, const Poses& poses);

/// The scene with its joints met, or nothing if they are met as it is drawn. Throws an Error if the scene is
/// not valid, or as posesMeetingJoints() does.
std::optional<Scene> assembled(const Scene& scene);

} // namespace carom
