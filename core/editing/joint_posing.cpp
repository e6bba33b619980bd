#include "editing/joint_posing.h"

#include "editing/drive_edits.h"
#include "scene/validation.h"
#include "simulation/joints/posing.h"

namespace carom {
namespace {

/// Where a drag takes hold of a shape: under the pointer if the shape is pinned, so that it can be turned,
/// and otherwise at its centre of mass. `own` has its joints other than springs, filledIn(). `isAlone` says
/// that its linkage has no other shape.
PoseTarget targetOf(const Scene& scene, std::span<const Joint> own, const Dragging& dragging, Index shape,
                    bool isAlone) {
    const bool isPinned = std::ranges::any_of(own, [](const Joint& joint) { return !hasLength(joint.type); });
    const Vec2 from =
        isPinned && dragging.shapes.size() == 1 ? dragging.heldAt : centreOfMass(scene.shapes[shape]);
    PoseTarget target{shape, from, from + dragging.offset, !dragging.letsSlacken};
    // A simple pendulum is lifted by whole degrees.
    if (target.keepsTaut && isAlone && own.size() == 1 && !isPinned &&
        (own[0].from == from || own[0].to == from)) {
        const Vec2 pivot = own[0].from == from ? *own[0].to : *own[0].from;
        target.to = pivot + direction(std::round(degreesOf(target.to - pivot))) *
                                std::min(length(target.to - pivot), *own[0].length);
        if (!isSlack(own[0]))
            target.to = pivot + unit(target.to - pivot) * *own[0].length;
    }
    return target;
}

} // namespace

Edit draggingEdit(const Scene& scene, const Dragging& dragging) {
    const std::vector<JoinedShapes> joined = joinedShapesOf(scene);
    const std::vector<Joint>& joints = scene.settings.joints;
    const auto isHard = [](const Joint& joint) { return joint.type != Joint::Type::Spring; };
    const auto isDragged = [&](Index shape) { return std::ranges::binary_search(dragging.shapes, shape); };
    const Linkages linkages = linkagesOf(scene, joined, isHard);
    std::set<Index> pulled;
    std::set<Index> anchored;
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        const auto [a, b] = joined[joint];
        const auto linkage = findLinkage(linkages, joined[joint]);
        if (!isHard(joints[joint]) || linkage == linkages.end())
            continue;
        for (const std::optional<Index> end : {std::optional(a), b})
            if (end ? isDragged(*end) : dragging.carried.contains(joints[joint].id))
                pulled.insert(linkage->second);
            else if (!end || !linkages.contains(*end))
                anchored.insert(linkage->second);
    }
    const auto isIn = [&](const std::set<Index>& some, Index shape) {
        return linkages.contains(shape) && some.contains(linkages.at(shape));
    };
    const auto isShifted = [&](Index shape) {
        return !isIn(anchored, shape) && (isDragged(shape) || isIn(pulled, shape));
    };

    Scene moved = scene;
    const Displacement shift{Affine::shift(dragging.offset)};
    for (std::size_t index = 0; index < joints.size(); ++index) {
        Joint& joint = moved.settings.joints[index] =
            posedJoint(joints[index], joined[index], scene.shapes,
                       [&](Index shape) { return isShifted(shape) ? shift : Displacement{}; });
        if (hasLength(joint.type) && joint.b.empty() && dragging.carried.contains(joint.id)) {
            joint.length = filledIn(joints[index], joined[index], scene.shapes).length;
            *joint.to += dragging.offset;
        }
    }
    std::map<Index, std::vector<Joint>> jointsOf;
    for (std::size_t joint = 0; joint < joints.size(); ++joint)
        for (const std::optional<Index> end : {std::optional(joined[joint].a), joined[joint].b})
            if (end && isDragged(*end) && isHard(joints[joint]))
                jointsOf[*end].push_back(filledIn(joints[joint], joined[joint], scene.shapes));
    std::map<Index, std::size_t> sizes;
    for (const auto& [shape, linkage] : linkages)
        ++sizes[linkage];
    std::vector<PoseTarget> targets;
    for (Index shape = 0; shape < scene.shapes.size(); ++shape)
        if (isShifted(shape))
            moveShape(moved.shapes[shape], dragging.offset);
        else if (isDragged(shape))
            targets.push_back(targetOf(scene, jointsOf[shape], dragging, shape,
                                       linkages.contains(shape) && sizes[linkages.at(shape)] == 1));
    takePoses(moved, posesMeetingJoints(moved, pulled, targets));

    Edit edit{.settings = std::move(moved.settings), .hasFittedJoints = true};
    for (Index shape = 0; shape < scene.shapes.size(); ++shape)
        if (isDragged(shape) || isIn(pulled, shape))
            edit.replaced.push_back({shape, std::move(moved.shapes[shape])});
    return edit;
}

Edit meetingJoints(const Scene& scene, std::vector<Joint> joints) {
    Scene wanted = scene;
    wanted.settings.joints = std::move(joints);
    validateJoints(wanted);
    const std::vector<JoinedShapes> joined = joinedShapesOf(wanted);
    std::set<Index> touched;
    for (std::size_t joint = 0; joint < joined.size(); ++joint)
        if (wanted.settings.joints[joint] != scene.settings.joints[joint])
            touched.insert({joined[joint].a, joined[joint].b.value_or(joined[joint].a)});
    takePoses(wanted, posesMeetingJoints(wanted, touched));
    return difference(scene, wanted);
}

} // namespace carom
