#include "editing/joint_edits.h"

#include "editing/drive_edits.h"
#include "editing/snapping.h"
#include "geometry/congruence.h"
#include "scene/limits.h"
#include "simulation/joints/posing.h"

namespace carom {
namespace {

/// The transform that an edit has put a shape through, as far as its outline shows. A change of single
/// vertices moves nothing else.
Affine mapBetween(const Shape& before, const Shape& after) {
    const std::vector<Vec2> from = keyPointsOf(before.geometry);
    const std::vector<Vec2> to = keyPointsOf(after.geometry);
    if (from.size() == 1 && to.size() == 1) {
        const double size = longerSide(bounds(before.geometry));
        const double growth = size > 0 ? longerSide(bounds(after.geometry)) / size : 1;
        const double turn =
            isFree(before) && isFree(after) ? motionOf(after).angle - motionOf(before).angle : 0;
        if (std::abs(growth - 1) < 1e-9 && turn == 0)
            return Affine::shift(to[0] - from[0]);
        return Affine::shift(-from[0])
            .then(Affine::turn(turn))
            .then(Affine::scale({growth, growth}))
            .then(Affine::shift(to[0]));
    }
    if (const std::optional<Affine> rigid = rigidMotionBetween(before.geometry, after.geometry))
        return *rigid;
    if (from.size() == 2 && to.size() == 2 && from[0] != from[1]) {
        const auto frameOf = [](std::span<const Vec2> ends) {
            return Affine{ends[1] - ends[0], perpendicular(unit(ends[1] - ends[0])), ends[0]};
        };
        return frameOf(from).inverse().then(frameOf(to));
    }
    return affineBetween(before.geometry, after.geometry).value_or(Affine{});
}

/// Makes a joint turn the other way.
void reverseTurning(Joint& joint) {
    if (joint.limits)
        joint.limits = {0 - (*joint.limits)[1], 0 - (*joint.limits)[0]};
    if (joint.motor) {
        Motor motor = *joint.motor;
        motor.spin = 0 - motor.spin;
        joint.motor = std::move(motor);
    }
}

/// Where a drag takes hold of a shape: under the pointer if the shape is pinned, so that it can be turned,
/// and otherwise at its centre of mass.
Grip gripOn(const Scene& scene, std::span<const JoinedShapes> joined, const Dragging& dragging, Index shape) {
    std::vector<Joint> own;
    for (std::size_t joint = 0; joint < joined.size(); ++joint)
        if (joined[joint].has(shape) && scene.settings.joints[joint].type != Joint::Type::Spring)
            own.push_back(filledIn(scene.settings.joints[joint], joined[joint], scene.shapes));
    const bool isPinned = std::ranges::any_of(own, [](const Joint& joint) { return !hasLength(joint.type); });
    const Vec2 from =
        isPinned && dragging.shapes.size() == 1 ? dragging.heldAt : centreOfMass(scene.shapes[shape]);
    Grip grip{shape, from, from + dragging.offset};
    // A simple pendulum is lifted by whole degrees.
    if (own.size() == 1 && !isPinned && (own[0].from == from || own[0].to == from)) {
        const Vec2 pivot = own[0].from == from ? *own[0].to : *own[0].from;
        grip.to = pivot + direction(std::round(degreesOf(grip.to - pivot))) *
                              std::min(length(grip.to - pivot), *own[0].length);
        if (length(from - pivot) >= *own[0].length * (1 - 1e-4))
            grip.to = pivot + unit(grip.to - pivot) * *own[0].length;
    }
    return grip;
}

} // namespace

void refitLength(Joint& joint, double spanBefore, double span) {
    if (!joint.length || std::abs(span - spanBefore) <= 1e-9 * spanBefore)
        return;
    const bool wasTaut = *joint.length <= spanBefore * (1 + 1e-5);
    if (joint.type == Joint::Type::Rod)
        joint.length.reset();
    else if (joint.type == Joint::Type::String && (wasTaut || *joint.length < span))
        joint.length = span;
}

std::vector<Joint> refittedJoints(const Scene& scene,
                                  const std::function<std::optional<Affine>(Index)>& mapOf,
                                  const JointIds& carried) {
    const std::vector<JoinedShapes> joined = joinedShapesOf(scene);
    std::vector<Joint> joints = scene.settings.joints;
    for (std::size_t index = 0; index < joints.size(); ++index) {
        Joint& joint = joints[index];
        const std::optional<Affine> ofA = mapOf(joined[index].a);
        const std::optional<Affine> ofB = joined[index].b              ? mapOf(*joined[index].b)
                                          : carried.contains(joint.id) ? ofA
                                                                       : std::nullopt;
        if (!ofA && !ofB)
            continue;
        const Joint full = filledIn(joint, joined[index], scene.shapes);
        const Vec2 from = ofA.value_or(Affine{})(*full.from);
        const Vec2 to = ofB.value_or(Affine{})(*full.to);
        joint.from = joint.from ? std::optional(from) : std::nullopt;
        joint.to = joint.to ? std::optional(to) : std::nullopt;
        refitLength(joint, length(*full.from - *full.to), length(from - to));
        if (joint.type == Joint::Type::Rail && ofB)
            joint.axis = ofB->linear(joint.axis);
        if (ofA && cross(ofA->x, ofA->y) < 0)
            reverseTurning(joint);
    }
    return joints;
}

Edit withJoints(const Scene& scene, Edit edit, const JointIds& carried) {
    if (edit.settings || scene.settings.joints.empty())
        return edit;
    std::vector<Joint> joints = refittedJoints(
        scene,
        [&](Index shape) -> std::optional<Affine> {
            const auto found = std::ranges::lower_bound(edit.replaced, shape, {}, &IndexedShape::index);
            if (found == edit.replaced.end() || found->index != shape)
                return std::nullopt;
            const Affine map = mapBetween(scene.shapes[shape], found->shape);
            return map == Affine{} ? std::nullopt : std::optional(map);
        },
        carried);
    std::map<std::string, std::string> newIds; // Empty for a shape that goes.
    for (const Index shape : edit.removed)
        newIds[scene.shapes[shape].id];
    for (const IndexedShape& added : edit.inserted)
        newIds.erase(added.shape.id); // It was only reordered.
    for (const auto& [index, shape] : edit.replaced)
        if (shape.id != scene.shapes[index].id && !shape.id.empty())
            newIds[scene.shapes[index].id] = shape.id;
    std::erase_if(joints, [&](const Joint& joint) {
        return std::ranges::any_of(std::array{&joint.a, &joint.b}, [&](const std::string* id) {
            return newIds.contains(*id) && newIds[*id].empty();
        });
    });
    for (Joint& joint : joints)
        for (std::string* id : {&joint.a, &joint.b})
            *id = newIds.contains(*id) ? newIds[*id] : *id;
    if (joints != scene.settings.joints) {
        edit.settings = scene.settings;
        edit.settings->joints = std::move(joints);
    }
    return edit;
}

Joint usualJoint(Joint::Type type, const Shape& a, const Shape* b, Vec2 from, Vec2 to) {
    Joint joint{.type = type, .a = a.id, .b = b ? b->id : ""};
    if (from != centreOfMass(a))
        joint.from = from;
    if (hasLength(type) && (!b || to != centreOfMass(*b)))
        joint.to = to;
    if (type == Joint::Type::String || type == Joint::Type::Spring)
        joint.length = length(to - from);
    if (type == Joint::Type::Rail && to != from)
        joint.axis = unit(to - from);
    if (type == Joint::Type::Spring) { // It swings the lighter shape about once a second.
        const auto massOrWall = [](const Shape* shape) {
            return shape && isFree(*shape) ? massOf(*shape).mass : limits::heaviestMass;
        };
        joint.stiffness = roundBelow(50 * std::min(massOrWall(&a), massOrWall(b)));
    }
    return joint;
}

Joint withType(const Scene& scene, Index joint, Joint::Type type) {
    const Joint& old = scene.settings.joints[joint];
    if (old.type == type)
        return old;
    const JoinedShapes joined = joinedShapesOf({&old, 1}, scene.shapes)[0];
    const Shape& a = scene.shapes[joined.a];
    const Shape* b = joined.b ? &scene.shapes[*joined.b] : nullptr;
    const Joint full = filledIn(old, joined, scene.shapes);
    Vec2 from = *full.from;
    Vec2 to = *full.to;
    if (!hasLength(old.type) && hasLength(type)) {
        from = centreOfMass(a);
        to = b ? centreOfMass(*b) : to;
        to.y -= to == from ? 2 * longerSide(bounds(a.geometry)) : 0;
    } else if (type == Joint::Type::Hinge) { // A pendulum stays one.
        from = to;
    }
    Joint changed = usualJoint(type, a, b, from, to);
    changed.id = old.id;
    if (hasLength(old.type) && hasLength(type) && type != Joint::Type::Rod)
        changed.length =
            type == Joint::Type::String ? std::max(*full.length, length(to - from)) : full.length;
    return changed;
}

Motor usualMotor(const Scene& scene, Index joint) {
    const std::vector<JoinedShapes> joined = joinedShapesOf(scene);
    const std::map<Index, Index> linkages = linkagesOf(scene, joined, [](const Joint&) { return true; });
    const auto own = linkages.find(
        linkages.contains(joined[joint].a) ? joined[joint].a : joined[joint].b.value_or(joined[joint].a));
    if (own == linkages.end())
        return {180, 1};
    double mass = 0;
    for (const auto& [shape, linkage] : linkages)
        mass += linkage == own->second ? massOf(scene.shapes[shape]).mass : 0;
    const double reach = massOf(scene.shapes[own->first]).reach;
    const double acceleration = std::max(length(scene.settings.simulation.gravity), 10 * reach);
    return {180, reach > 0 ? roundBelow(3 * mass * acceleration * reach) : 1};
}

void Assembly::moveBy(Vec2 offset) {
    for (Shape& shape : shapes)
        moveShape(shape, offset);
    for (Joint& joint : joints)
        for (std::optional<Vec2>* end : {&joint.from, &joint.to})
            if (*end)
                **end += offset;
}

std::vector<Joint> jointsAmong(const Scene& scene, const std::set<std::string>& shapes) {
    const std::vector<JoinedShapes> joined = joinedShapesOf(scene);
    std::vector<Joint> joints;
    for (std::size_t index = 0; index < joined.size(); ++index) {
        Joint joint = scene.settings.joints[index];
        const bool hasA = shapes.contains(joint.a);
        if (!hasA && !shapes.contains(joint.b))
            continue;
        if (!joint.b.empty() && !(hasA && shapes.contains(joint.b))) {
            const Index left = hasA ? *joined[index].b : joined[index].a;
            if (isFree(scene.shapes[left]) ||
                !isFree(scene.shapes[hasA ? joined[index].a : *joined[index].b]))
                continue;
            const Joint full = filledIn(joint, joined[index], scene.shapes);
            joint.from = hasA ? joint.from : full.to;
            joint.to = !hasLength(joint.type) ? std::nullopt : hasA ? full.to : full.from;
            joint.a = hasA ? joint.a : joint.b;
            joint.b.clear();
            if (!hasA)
                reverseTurning(joint);
        }
        joints.push_back(std::move(joint));
    }
    return joints;
}

Edit addition(const Scene& scene, std::vector<Assembly> parts) {
    std::vector<Shape> shapes;
    for (Assembly& part : parts)
        std::ranges::move(part.shapes, std::back_inserter(shapes));
    Edit edit = addition(scene, std::move(shapes));
    std::size_t first = 0;
    for (Assembly& part : parts) {
        std::map<std::string, std::string> newIds;
        for (std::size_t shape = first; shape < first + part.shapes.size() && !part.joints.empty(); ++shape)
            newIds[edit.origins[shape]] = edit.inserted[shape].shape.id;
        first += part.shapes.size();
        for (Joint& joint : part.joints) {
            joint.a = newIds[joint.a];
            joint.b = newIds[joint.b];
            if (!edit.settings)
                edit.settings = scene.settings;
            edit.settings->joints.push_back(std::move(joint));
        }
    }
    if (edit.settings)
        assignIds(edit.settings->joints);
    return edit;
}

Edit draggingEdit(const Scene& scene, const Dragging& dragging) {
    const std::vector<JoinedShapes> joined = joinedShapesOf(scene);
    const std::vector<Joint>& joints = scene.settings.joints;
    const auto isHard = [](const Joint& joint) { return joint.type != Joint::Type::Spring; };
    const auto isDragged = [&](Index shape) { return std::ranges::binary_search(dragging.shapes, shape); };
    const std::map<Index, Index> linkages = linkagesOf(scene, joined, isHard);
    std::set<Index> pulled;
    std::set<Index> anchored;
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        const auto [a, b] = joined[joint];
        const auto linkage = linkages.find(linkages.contains(a) ? a : b.value_or(a));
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
    std::vector<Grip> grips;
    for (Index shape = 0; shape < scene.shapes.size(); ++shape)
        if (isShifted(shape))
            moveShape(moved.shapes[shape], dragging.offset);
        else if (isDragged(shape))
            grips.push_back(gripOn(scene, joined, dragging, shape));
    Poses poses = posesMeetingJoints(moved, grips);
    std::erase_if(poses, [&](const Pose& pose) { return !isIn(pulled, pose.shape); });
    takePoses(moved, poses);

    Edit edit{.settings = std::move(moved.settings)};
    for (Index shape = 0; shape < scene.shapes.size(); ++shape)
        if (isDragged(shape) || isIn(pulled, shape))
            edit.replaced.push_back({shape, std::move(moved.shapes[shape])});
    return edit;
}

Edit meetingJoints(const Scene& scene, std::vector<Joint> joints) {
    Scene wanted = scene;
    wanted.settings.joints = std::move(joints);
    Edit edit = difference(scene, assembled(wanted).value_or(wanted));
    edit.settings = edit.settings.value_or(scene.settings);
    return edit;
}

} // namespace carom
