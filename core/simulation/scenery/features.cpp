#include "simulation/scenery/features.h"

namespace carom {

Separation separationFromOutline(const Solid& solid, const Circle& ball) {
    return solid.parts ? separationFromOutline(*solid.parts, ball) : separation(solid.geometry, ball);
}

Solid withParts(Solid solid) {
    if (countVertices(solid.geometry) > 0)
        solid.parts = std::make_shared<const ConvexParts>(convexPartsOf(solid.geometry));
    return solid;
}

void addFeatures(const Geometry& geometry, Index solid, std::vector<Feature>& features) {
    const Skeleton skeleton = skeletonOf(geometry);
    // Only a convex outline is sure to have its outside on the left of every edge.
    const bool twoSided = !skeleton.closed || !isConvex(skeleton.points);
    if (skeleton.points.size() > 1)
        forEachEdge(skeleton.points, skeleton.closed, [&](Vec2 from, Vec2 to) {
            const Vec2 normal = unit(perpendicular(to - from));
            features.push_back({from, normal, length(to - from), skeleton.radius, {}, solid});
            if (twoSided)
                features.push_back({to, -normal, length(to - from), skeleton.radius, {}, solid});
        });
    for (const Vec2 point : skeleton.points)
        features.push_back({point, {}, 0, skeleton.radius, {}, solid});
}

Box boxOf(const Feature& feature) {
    return grown(boxAround(feature.point, feature.point + feature.tangent() * feature.length),
                 feature.radius);
}

bool CornerShields::offer(const Feature& face, LayerRules::Number layer) {
    const double run = dot(corner_.point - face.point, face.tangent());
    const double near = seam_ + 1e-14 * (length(corner_.point) + face.length);
    // A ball that ignores the neighbour's layer must still meet this corner.
    if (face.isCorner() || (layer != 0 && layer != layer_) || face.radius != corner_.radius || run < -near ||
        run > face.length + near || std::abs(dot(corner_.point - face.point, face.normal)) > near)
        return false;
    if (run > near)
        directions_.push_back(-face.tangent());
    if (run < face.length - near)
        directions_.push_back(face.tangent());
    return true;
}

/// The shields are the two directions that enclose all the others. If the directions span half a turn or
/// more, the corner is buried.
Feature CornerShields::shielded() const {
    assert(corner_.isCorner());
    Feature corner = corner_;
    std::array<Vec2, 2>& widest = corner.shields;
    widest.fill(directions_.empty() ? Vec2{} : directions_[0]);
    for (const Vec2 way : directions_) {
        if (cross(widest[0], way) < 0)
            widest[0] = way;
        if (cross(widest[1], way) > 0)
            widest[1] = way;
    }
    corner.isBuried = std::ranges::any_of(directions_, [&](Vec2 way) {
        return cross(widest[0], way) < -angleNoise || cross(widest[1], way) > angleNoise ||
               length(way + widest[0]) < angleNoise || length(way + widest[1]) < angleNoise;
    });
    return corner;
}

} // namespace carom
