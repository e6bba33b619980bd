#include "document/joint_queries.h"

#include "document/queries.h"

namespace carom {

Rig::Rig(const Document& document, std::span<const Index> also, bool withStuck)
    : scene{{.world = document.settings().world}}, shapes(also.begin(), also.end()) {
    const ShownScene& shown = document.shown();
    for (Index index = 0; index < shown.joined().size(); ++index)
        if (std::optional<Joint> joint = shown.joint(document.scene(), index)) {
            const auto [a, b] = shown.joined()[index];
            shapes.insert(shapes.end(), {a, b.value_or(a)});
            scene.settings.joints.push_back(std::move(*joint));
        }
    for (const JointState& weld : shown.jointChanges().stuck)
        if (withStuck && shown.isBetweenFree(weld)) {
            shapes.insert(shapes.end(), {weld.a, *weld.b});
            scene.settings.joints.push_back(weldOf(weld, document.scene().shapes));
        }
    shapes = withoutRepeats(std::move(shapes));
    scene.shapes = shownShapes(document, shapes);
}

Edit Rig::editOf(const Document& document, Edit edit) const {
    std::set<std::string_view> replaced;
    for (IndexedShape& change : edit.replaced) {
        change.index = shapes[change.index];
        replaced.insert(change.shape.id);
    }
    std::map<std::string, Joint> taken;
    for (const Joint& joint : edit.settings->joints)
        if (replaced.contains(joint.a) || replaced.contains(joint.b) ||
            document.selection().joints().contains(joint.id))
            taken[joint.id] = joint;
    edit.settings = document.settings();
    for (Joint& joint : edit.settings->joints)
        if (const auto found = taken.find(joint.id); found != taken.end())
            joint = std::move(found->second);
    return edit;
}

std::vector<Index> selectedJoints(const Document& document) {
    std::vector<Index> selected;
    const std::vector<Joint>& joints = document.settings().joints;
    for (Index joint = 0; joint < joints.size() && !document.selection().joints().empty(); ++joint)
        if (document.selection().joints().contains(joints[joint].id))
            selected.push_back(joint);
    return selected;
}

JointIds jointsIn(const Document& document, const Box& box) {
    const ShownScene& shown = document.shown();
    JointIds ids;
    for (Index index = 0; index < shown.joined().size(); ++index)
        if (const std::optional<Joint> joint = shown.seenJoint(document.scene(), index);
            joint && !shown.isLocked(shown.joined()[index]) &&
            contains(box, boxAround(*joint->from, *joint->to)))
            ids.insert(joint->id);
    return ids;
}

Vec2 drawnPoint(const Document& document, std::optional<Index> shape, Vec2 shownPoint) {
    const Pose* pose = shape ? document.shown().poseOf(*shape) : nullptr;
    if (!pose)
        return shownPoint;
    const Shape& drawn = document.scene().shapes[*shape];
    return displacementOf(pivotOf(drawn), motionOf(drawn), pose->motion).map.inverse()(shownPoint);
}

Vec2 drawnDirection(const Document& document, std::optional<Index> shape, Vec2 from, Vec2 to) {
    return unit(drawnPoint(document, shape, to) - drawnPoint(document, shape, from));
}

void moveEnd(const Document& document, Joint& joint, const Joint& shown, const JoinedShapes& joined,
             bool isFrom, Vec2 point) {
    (isFrom ? joint.from : joint.to) = drawnPoint(document, isFrom ? joined.a : joined.b, point);
    const double span = length(point - (isFrom ? *shown.to : *shown.from));
    refitLength(joint, length(*shown.to - *shown.from), span);
    if (hasLength(joint.type) && !joint.length &&
        document.shown().isInRun()) // The shapes are not where they are drawn.
        joint.length = span;
}

Clipping shownClipping(const Document& document, std::span<const Index> shapes) {
    Clipping part{shownShapes(document, shapes)};
    if (document.settings().joints.empty())
        return part;
    std::set<std::string> ids;
    for (const Shape& shape : part.shapes)
        ids.insert(shape.id);
    part.joints = jointsAmong(Rig(document, {}).scene, ids);
    return part;
}

} // namespace carom
