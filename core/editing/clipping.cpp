#include "editing/clipping.h"

#include "editing/drive_edits.h"

namespace carom {

void Clipping::moveBy(Vec2 offset) {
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

Edit addition(const Scene& scene, std::vector<Clipping> clippings) {
    std::vector<Shape> shapes;
    for (Clipping& clipping : clippings)
        std::ranges::move(clipping.shapes, std::back_inserter(shapes));
    Edit edit = addition(scene, std::move(shapes));
    std::size_t first = 0;
    for (Clipping& clipping : clippings) {
        std::map<std::string, std::string> newIds;
        for (std::size_t shape = first; shape < first + clipping.shapes.size() && !clipping.joints.empty();
             ++shape)
            newIds[edit.origins[shape]] = edit.inserted[shape].shape.id;
        first += clipping.shapes.size();
        for (Joint& joint : clipping.joints) {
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

} // namespace carom
