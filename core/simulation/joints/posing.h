#pragma once

// Moves a scene's free shapes so that they meet their joints. Nothing collides meanwhile.

#include "scene/joint.h"

namespace carom {

/// A point of a free shape, and where it is wanted.
struct Grip {
    Index shape = 0;
    Vec2 from;
    Vec2 to;
};

/// The poses that meet the scene's joints, and bring each grip as near to its goal as those let it come. Only
/// shapes that move are listed. With grips, a string that is taut stays so. Throws an Error that names a
/// joint that cannot be met.
Poses posesMeetingJoints(const Scene& scene, std::span<const Grip> grips = {});

/// Draws a scene's free shapes where `poses` has them, and keeps their joints on them.
void takePoses(Scene& scene, const Poses& poses);

/// The scene with its joints met, or nothing if they are met as it is drawn. Throws an Error if the scene is
/// not valid, or as posesMeetingJoints() does.
std::optional<Scene> assembled(const Scene& scene);

} // namespace carom
