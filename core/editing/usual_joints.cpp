#include "editing/usual_joints.h"

#include "editing/snapping.h"
#include "scene/limits.h"

namespace carom {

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

Joint withType(const Joint& old, const JoinedShapes& joined, std::span<const Shape> shapes,
               Joint::Type type) {
    if (old.type == type)
        return old;
    const Shape& a = shapes[joined.a];
    const Shape* b = joined.b ? &shapes[*joined.b] : nullptr;
    const Joint full = filledIn(old, joined, shapes);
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

std::vector<Motor> usualMotors(const Scene& scene) {
    const std::vector<JoinedShapes> joined = joinedShapesOf(scene);
    const Linkages linkages = linkagesOf(scene, joined);
    std::map<Index, double> masses;
    for (const auto& [shape, linkage] : linkages)
        masses[linkage] += massOf(scene.shapes[shape]).mass;
    return listOf(joined, [&](const JoinedShapes& shapes) {
        const auto own = findLinkage(linkages, shapes);
        const double reach = own == linkages.end() ? 0 : massOf(scene.shapes[own->first]).reach;
        const double acceleration = std::max(length(scene.settings.simulation.gravity), 10 * reach);
        return Motor{180, reach > 0 ? roundBelow(3 * masses[own->second] * acceleration * reach) : 1};
    });
}

} // namespace carom
