#include "editing/joint_edits.h"

#include "geometry/congruence.h"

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

} // namespace

void reverseTurning(Joint& joint) {
    if (joint.limits)
        joint.limits = {0 - (*joint.limits)[1], 0 - (*joint.limits)[0]};
    if (joint.motor) {
        Motor motor = *joint.motor;
        motor.spin = 0 - motor.spin;
        joint.motor = std::move(motor);
    }
}

void refitLength(Joint& joint, double spanBefore, double span) {
    if (!joint.length || std::abs(span - spanBefore) <= 1e-9 * spanBefore)
        return;
    const bool wasTaut = *joint.length <= spanBefore * (1 + slackShare);
    if (joint.type == Joint::Type::Rod)
        joint.length.reset();
    else if (joint.type == Joint::Type::String && (wasTaut || *joint.length < span))
        joint.length = span;
}

std::vector<Joint> refittedJoints(const Scene& scene,
                                  const std::function<std::optional<Affine>(Index)>& mapOf,
                                  const JointIds& carried, Lengths lengths) {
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
        if (lengths == Lengths::Refit)
            refitLength(joint, length(*full.from - *full.to), length(from - to));
        else if (hasLength(joint.type))
            joint.length = full.length;
        if (joint.type == Joint::Type::Rail && ofB)
            joint.axis = ofB->linear(joint.axis);
        if (ofA && cross(ofA->x, ofA->y) < 0)
            reverseTurning(joint);
    }
    return joints;
}

Edit withJoints(const Scene& scene, Edit edit, const JointIds& carried, Lengths lengths) {
    if (edit.hasFittedJoints || scene.settings.joints.empty() ||
        (edit.settings && edit.settings->joints != scene.settings.joints))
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
        carried, lengths);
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
        edit.settings = edit.settings.value_or(scene.settings);
        edit.settings->joints = std::move(joints);
    }
    return edit;
}

Joint weldOf(const JointState& stuck, std::span<const Shape> shapes) {
    return {.type = stuck.type,
            .a = shapes[stuck.a].id,
            .b = stuck.b ? shapes[*stuck.b].id : "",
            .from = stuck.from};
}

void weldWhatHasStuck(const Scene& scene, Edit& edit, std::span<const JointState> stuck) {
    std::vector<Joint>& joints = edit.settings->joints;
    for (const JointState& weld : stuck) {
        joints.push_back(weldOf(weld, scene.shapes));
        for (const Index shape : {weld.a, weld.b.value_or(weld.a)})
            if (const auto found = std::ranges::lower_bound(edit.replaced, shape, {}, &IndexedShape::index);
                found != edit.replaced.end() && found->index == shape)
                found->shape.sticky = false;
    }
    assignIds(joints);
}

} // namespace carom
