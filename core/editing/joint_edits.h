// Edits that keep a scene's joints on its shapes.
#pragma once

#include "scene/edit.h"
#include "scene/joint.h"

namespace carom {

using JointIds = std::set<std::string>;

/// What becomes of a rod or a taut string whose ends move apart or together. In a run it keeps its length,
/// since the shapes are not where they are drawn.
enum class Lengths { Refit, Keep };

/// The scene's joints, once each shape for which `mapOf` gives a transform has been put through that. An end
/// goes with its shape. An end in the world stays, unless the joint is among `carried`.
std::vector<Joint> refittedJoints(const Scene& scene,
                                  const std::function<std::optional<Affine>(Index)>& mapOf,
                                  const JointIds& carried, Lengths lengths = Lengths::Refit);

/// The edit, with what it means for the joints: they are refitted to shapes that change, follow a change of
/// id, and go when their shapes go. An edit that changes the joints itself, or has Edit::hasFittedJoints,
/// stays as it is.
Edit withJoints(const Scene& scene, Edit edit, const JointIds& carried = {},
                Lengths lengths = Lengths::Refit);

/// Gives a rod or a taut string the length `span`, if the distance between its ends has changed to that. A
/// slack string only grows.
void refitLength(Joint& joint, double spanBefore, double span);
/// Makes a joint's limits and motor turn the other way.
void reverseTurning(Joint& joint);

/// A weld that sticking has made, as a joint without an id.
Joint weldOf(const JointState& stuck, std::span<const Shape> shapes);
/// Adds a run's welds to the joints of an edit that restarts the free shapes. Those that have stuck are then
/// no longer sticky.
void weldWhatHasStuck(const Scene& scene, Edit& edit, std::span<const JointState> stuck);

} // namespace carom
