// Facts about a scene's joints: which shapes they join, and where their ends are.
#pragma once

#include "geometry/affine.h"
#include "scene/body.h"

#include <map>
#include <set>

namespace carom {

/// Whether a joint of this type spans the distance between two points. Any other pins its two shapes at one
/// point, and they do not collide.
constexpr bool hasLength(Joint::Type type) {
    return type == Joint::Type::Rod || type == Joint::Type::String || type == Joint::Type::Spring;
}

/// The shapes of one joint, as indices into the scene's.
struct JoinedShapes {
    Index a = 0;
    std::optional<Index> b{}; ///< Empty for the world.

    bool has(Index shape) const { return a == shape || b == shape; }
};

/// The shapes of each of `joints`. Throws an Error that names a joint whose shape is not among `shapes`.
std::vector<JoinedShapes> joinedShapesOf(std::span<const Joint> joints, std::span<const Shape> shapes);
inline std::vector<JoinedShapes> joinedShapesOf(const Scene& scene) {
    return joinedShapesOf(scene.settings.joints, scene.shapes);
}

/// The pairs of shapes that do not collide because they are pinned together, or are parts of one welded body.
class PinnedPairs {
public:
    PinnedPairs() = default;
    explicit PinnedPairs(const Scene& scene);

    bool has(Index a, Index b) const { return !pairs_.empty() && isPinned(a, b); }
    /// Whether the shape is in any such pair.
    bool has(Index shape) const;
    bool operator==(const PinnedPairs&) const = default;

private:
    bool isPinned(Index a, Index b) const;

    std::vector<std::pair<Index, Index>> pairs_; ///< Sorted, each both ways round.
    std::map<Index, Index> welded_;              ///< By free shape: a number that its whole body shares.
};

/// By free shape that has a joint: the lowest shape of its linkage.
using Linkages = std::map<Index, Index>;

/// The linkages that the scene's joints make, or only those joints for which `links(joint)` holds.
Linkages linkagesOf(
    const Scene& scene, std::span<const JoinedShapes> joined,
    const std::function<bool(const Joint&)>& links = [](const Joint&) { return true; });
/// The entry of a joint's first shape that has one.
inline Linkages::const_iterator findLinkage(const Linkages& linkages, const JoinedShapes& joint) {
    return linkages.find(linkages.contains(joint.a) ? joint.a : joint.b.value_or(joint.a));
}

/// The centre of mass that a shape would have with a uniform density, or its middle if it has no area.
Vec2 centreOfMass(const Shape& shape);

/// The joint with its `from`, `to` and `length` filled in, given the centres of mass of its shapes. One that
/// pins gets `to` equal to `from`.
Joint filledIn(Joint joint, Vec2 centreOfA, std::optional<Vec2> centreOfB);
Joint filledIn(const Joint& joint, const JoinedShapes& joined, std::span<const Shape> shapes);

/// To the editor, a string is taut if its ends are within this share of its length.
inline constexpr double slackShare = 1e-4;
/// Whether a joint that is filledIn() is a string that hangs loose.
inline bool isSlack(const Joint& joint) {
    return joint.type == Joint::Type::String &&
           length(*joint.to - *joint.from) < (1 - slackShare) * *joint.length;
}

/// By how much a spring that is filledIn() is longer than its length. One that only pushes is never
/// stretched.
double stretchOf(const Joint& spring);
/// The energy in a joint that is filledIn(), which is zero for all but a spring.
double elasticEnergyOf(const Joint& joint);

/// How a shape has been moved from where it is drawn.
struct Displacement {
    Affine map{};
    double turn = 0; ///< Degrees clockwise, not wrapped.

    bool operator==(const Displacement&) const = default;
};

/// The displacement of a shape that a run has at `motion`. `pivot` is from pivotOf(), and `start` from
/// motionOf().
Displacement displacementOf(Vec2 pivot, const Motion& start, const Motion& motion);

/// The same joint, described as if its shapes were drawn where `displacementOf` has them.
Joint posedJoint(const Joint& joint, const JoinedShapes& joined, std::span<const Shape> shapes,
                 const std::function<Displacement(Index)>& displacementOf);
/// posedJoint() for each of the scene's joints, with the shapes where `poses` has them.
std::vector<Joint> posedJoints(const Scene& scene, const Poses& poses);

/// What a run has done to a scene's joints.
struct JointChanges {
    std::set<std::string> lost{};    ///< The ids of those that are gone.
    std::vector<JointState> stuck{}; ///< The welds that sticking has made.
};

/// Gives an id such as "rod3" to each joint that has none, or has that of an earlier one.
void assignIds(std::span<Joint> joints);

/// Whether the scene has a body, a joint or a sticky shape, and so needs the body engine.
bool needsBodyEngine(const Scene& scene);

} // namespace carom
