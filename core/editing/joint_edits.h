// Edits that keep a scene's joints on its shapes.
#pragma once

#include "scene/edit.h"
#include "scene/joint.h"

namespace carom {

using JointIds = std::set<std::string>;

/// The scene's joints, once each shape for which `mapOf` gives a transform has been put through that. An end
/// goes with its shape. An end in the world stays, unless the joint is among `carried`. A rod or a taut
/// string takes the length that it then spans.
std::vector<Joint> refittedJoints(const Scene& scene,
                                  const std::function<std::optional<Affine>(Index)>& mapOf,
                                  const JointIds& carried);

/// The edit, with what it means for the joints: they are refitted to shapes that change, follow a change of
/// id, and go when their shapes go. An edit that has settings has dealt with the joints already.
Edit withJoints(const Scene& scene, Edit edit, const JointIds& carried);

/// A joint of this type between two points, with values that suit the shapes. `b` is null for the world.
Joint usualJoint(Joint::Type type, const Shape& a, const Shape* b, Vec2 from, Vec2 to);
/// One of the scene's joints as a usualJoint() of another type. It keeps its length, if both types have one.
Joint withType(const Scene& scene, Index joint, Joint::Type type);
/// Fits a joint's length to a change of the distance between its ends, as refittedJoints() does.
void refitLength(Joint& joint, double spanBefore, double span);
/// A motor that can lift and drive all that is linked to a joint of the scene.
Motor usualMotor(const Scene& scene, Index joint);

/// Some shapes and their joints, as they are copied.
struct Assembly {
    std::vector<Shape> shapes;
    std::vector<Joint> joints{};

    void moveBy(Vec2 offset);
};

/// Those of the scene's joints that go with copies of the shapes with these ids. An end on an obstacle that
/// is not among them becomes an end in the world.
std::vector<Joint> jointsAmong(const Scene& scene, const std::set<std::string>& shapes);
/// An edit that appends the parts, with new ids where theirs are missing or taken.
Edit addition(const Scene& scene, std::vector<Assembly> parts);

/// Shapes that are dragged by `offset`, and the joints whose ends in the world go along.
struct Dragging {
    std::vector<Index> shapes; ///< In rising order.
    Vec2 offset{};
    Vec2 heldAt{}; ///< Where the pointer took hold.
    JointIds carried{};
};

/// The edit for a drag of jointed shapes. A linkage that is not anchored moves as a whole. One that is
/// anchored is posed, so that the dragged shapes follow as far as their joints let them. Springs stretch. For
/// one `dragging` and any offset, the edit replaces the same shapes. Throws as posesMeetingJoints() does.
Edit draggingEdit(const Scene& scene, const Dragging& dragging);

/// The edit that gives the scene these joints, and poses its shapes to meet them. Throws an Error if they are
/// not valid or cannot be met.
Edit meetingJoints(const Scene& scene, std::vector<Joint> joints);

} // namespace carom
