#pragma once

// Moves a scene's free shapes so that they meet their joints. Nothing collides meanwhile.

#include "scene/joint.h"

namespace carom {

/// A point of a free shape, and where it is wanted.
struct PoseTarget {
    Index shape = 0;
    Vec2 from;
    Vec2 to;
};

/// The poses that meet the joints of the linkages that `shapes` are in, and bring each target as near to its
/// goal as those let it come. `targets` is in the order of the shapes. Only shapes that move are listed. With
/// targets, a string that is taut stays so. Throws an Error that names a joint that cannot be met.
Poses posesMeetingJoints(const Scene& scene, const std::set<Index>& shapes,
                         std::span<const PoseTarget> targets = {});

/// Draws a scene's free shapes where `poses` has them, and keeps their joints on them.
void takePoses(Scene& scene, const Poses& poses);

/// The scene with its joints met, or nothing if they are met as it is drawn. Throws an Error if the scene is
/// not valid, or as posesMeetingJoints() does.
std::optional<Scene> assembled(const Scene& scene);

} // namespace carom
