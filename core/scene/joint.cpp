#include "scene/joint.h"

#include "geometry/lamina.h"
#include "scene/drive.h"
#include "scene/names.h"

#include <set>
#include <unordered_map>

namespace carom {

std::vector<JoinedShapes> joinedShapesOf(std::span<const Joint> joints, std::span<const Shape> shapes) {
    std::unordered_map<std::string_view, std::optional<Index>> named;
    for (const Joint& joint : joints) {
        named[joint.a];
        named[joint.b];
    }
    for (Index shape = 0; shape < shapes.size() && !joints.empty(); ++shape)
        if (const auto found = named.find(shapes[shape].id); found != named.end())
            found->second = shape;
    return listOf(joints, [&](const Joint& joint) {
        const auto shapeOf = [&](const std::string& id) {
            if (!named[id])
                throw Error(concat("joint ", inQuotes(joint.id), ": no shape has the id ", inQuotes(id)));
            return *named[id];
        };
        return JoinedShapes{shapeOf(joint.a),
                            joint.b.empty() ? std::nullopt : std::optional(shapeOf(joint.b))};
    });
}

Linkages linkagesOf(const Scene& scene, std::span<const JoinedShapes> joined,
                    const std::function<bool(const Joint&)>& links) {
    Linkages parents;
    const auto rootOf = [&](Index shape) {
        for (parents.emplace(shape, shape); parents[shape] != shape; shape = parents[shape])
            parents[shape] = parents[parents[shape]];
        return shape;
    };
    for (std::size_t joint = 0; joint < joined.size(); ++joint) {
        std::set<Index> roots;
        for (const Index shape : {joined[joint].a, joined[joint].b.value_or(joined[joint].a)})
            if (links(scene.settings.joints[joint]) && isFree(scene.shapes[shape]))
                roots.insert(rootOf(shape));
        if (!roots.empty())
            parents[*roots.rbegin()] = *roots.begin();
    }
    for (auto& [shape, parent] : parents)
        parent = rootOf(shape);
    return parents;
}

PinnedPairs::PinnedPairs(const Scene& scene) {
    const std::vector<JoinedShapes> joined = joinedShapesOf(scene);
    for (std::size_t joint = 0; joint < joined.size(); ++joint)
        if (const auto [a, b] = joined[joint]; b && !hasLength(scene.settings.joints[joint].type))
            pairs_.insert(pairs_.end(), {{a, *b}, {*b, a}});
    std::ranges::sort(pairs_);
    welded_ = linkagesOf(scene, joined, [](const Joint& joint) { return joint.type == Joint::Type::Weld; });
}

bool PinnedPairs::has(Index shape) const {
    return std::ranges::binary_search(pairs_, shape, {}, &std::pair<Index, Index>::first);
}

bool PinnedPairs::isPinned(Index a, Index b) const {
    return std::ranges::binary_search(pairs_, std::pair(a, b)) ||
           (welded_.contains(a) && welded_.contains(b) && welded_.at(a) == welded_.at(b));
}

Vec2 centreOfMass(const Shape& shape) {
    if (isFree(shape))
        return motionOf(shape).position;
    if (typeOf(shape.geometry) == ShapeType::Polygon)
        if (const Lamina lamina = laminaOf(shape.geometry); lamina.area > 0)
            return lamina.centroid;
    return centreOf(bounds(shape.geometry));
}

Joint filledIn(Joint joint, Vec2 centreOfA, std::optional<Vec2> centreOfB) {
    const Vec2 from = joint.from.value_or(centreOfA);
    const Vec2 to = hasLength(joint.type) ? joint.to.value_or(centreOfB.value_or(from)) : from;
    joint.from = from;
    joint.to = to;
    joint.length = hasLength(joint.type) ? joint.length.value_or(length(from - to)) : 0;
    return joint;
}

Joint filledIn(const Joint& joint, const JoinedShapes& joined, std::span<const Shape> shapes) {
    return filledIn(joint, centreOfMass(shapes[joined.a]),
                    joined.b ? std::optional(centreOfMass(shapes[*joined.b])) : std::nullopt);
}

double stretchOf(const Joint& spring) {
    const double stretch = length(*spring.to - *spring.from) - *spring.length;
    return spring.pushOnly ? std::min(stretch, 0.0) : stretch;
}

double elasticEnergyOf(const Joint& joint) {
    return joint.type == Joint::Type::Spring ? joint.stiffness * square(stretchOf(joint)) / 2 : 0;
}

Displacement displacementOf(Vec2 pivot, const Motion& start, const Motion& motion) {
    const double turn = motion.angle - start.angle;
    const Affine shift = Affine::shift(motion.position - start.position);
    if (turn == 0)
        return {shift};
    return {Affine::shift(-pivot).then(Affine::turn(turn)).then(Affine::shift(pivot)).then(shift), turn};
}

Joint posedJoint(const Joint& joint, const JoinedShapes& joined, std::span<const Shape> shapes,
                 const std::function<Displacement(Index)>& displacementOf) {
    const Displacement ofA = displacementOf(joined.a);
    const Displacement ofB = joined.b ? displacementOf(*joined.b) : Displacement{};
    if (ofA == Displacement{} && ofB == Displacement{})
        return joint;
    const Joint full = filledIn(joint, joined, shapes);
    Joint moved = joint;
    // A free shape takes its centre of mass along, so an end that is there needs no point.
    if (joint.from || !isFree(shapes[joined.a]))
        moved.from = ofA.map(*full.from);
    // A pin that stays where it is keeps its numbers.
    if (joint.from && length(*moved.from - *joint.from) <= 100 * noiseAt(bounds(shapes[joined.a].geometry)))
        moved.from = joint.from;
    if (hasLength(joint.type)) {
        moved.length = full.length;
        if (joint.to || !isFree(shapes[*joined.b]))
            moved.to = ofB.map(*full.to);
    }
    if (moved.limits) // They are rounded, so that a hinge at its limit has a plain 0.
        for (double& limit : *moved.limits)
            limit = std::round((limit - (ofA.turn - ofB.turn)) * 1e9) / 1e9 + 0.0;
    if (joint.type == Joint::Type::Rail)
        moved.axis = ofB.map.linear(joint.axis);
    return moved;
}

std::vector<Joint> posedJoints(const Scene& scene, const Poses& poses) {
    const std::vector<JoinedShapes> joined = joinedShapesOf(scene);
    std::vector<Joint> joints = scene.settings.joints;
    for (std::size_t joint = 0; joint < joints.size(); ++joint)
        joints[joint] = posedJoint(joints[joint], joined[joint], scene.shapes, [&](Index index) {
            const Pose* pose = findPose(poses, index);
            const Shape& shape = scene.shapes[index];
            return pose ? displacementOf(pivotOf(shape), motionOf(shape), pose->motion) : Displacement{};
        });
    return joints;
}

void assignIds(std::span<Joint> joints) {
    std::set<std::string> taken;
    for (Joint& joint : joints)
        if (!taken.insert(joint.id).second)
            joint.id.clear();
    std::map<Joint::Type, std::size_t> numbers;
    for (Joint& joint : joints)
        while (joint.id.empty())
            if (std::string id = concat(nameOf(joint.type), ++numbers[joint.type]); taken.insert(id).second)
                joint.id = std::move(id);
}

bool needsBodyEngine(const Scene& scene) {
    return !scene.settings.joints.empty() ||
           std::ranges::any_of(scene.shapes, [](const Shape& shape) { return shape.body || shape.sticky; });
}

} // namespace carom
