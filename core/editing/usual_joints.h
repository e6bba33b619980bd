// The values that a new joint or motor gets.
#pragma once

#include "scene/joint.h"

namespace carom {

/// A joint of this type between two points, with values that suit the shapes. `b` is null for the world.
Joint usualJoint(Joint::Type type, const Shape& a, const Shape* b, Vec2 from, Vec2 to);
/// A joint as a usualJoint() of another type. It keeps its length, if both types have one.
Joint withType(const Joint& old, const JoinedShapes& joined, std::span<const Shape> shapes, Joint::Type type);
/// For each of the scene's joints, a motor that can lift and drive its whole linkage.
std::vector<Motor> usualMotors(const Scene& scene);

} // namespace carom
