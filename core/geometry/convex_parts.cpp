#include "geometry/convex_parts.h"

#include "geometry/convex_cut.h"
#include "geometry/self_crossing.h"

namespace carom {

ConvexParts convexPartsOf(const Geometry& geometry) {
    ConvexParts parts{skeletonOf(geometry)};
    const Skeleton& skeleton = parts.skeleton;
    parts.convex = isConvex(skeleton);
    parts.crossesItself = skeleton.closed && !parts.convex && selfCrossing(skeleton.points);
    if (parts.convex && skeleton.points.size() <= 2 * fewVertices)
        parts.pieces.push_back(makePiece(skeleton.points, skeleton.radius));
    else if (skeleton.closed && !parts.crossesItself)
        for (std::vector<Vec2>& core : cutIntoConvex(skeleton.points))
            parts.pieces.push_back(makePiece(std::move(core), 0));
    else
        forEachEdge(skeleton.points, skeleton.closed, [&](Vec2 from, Vec2 to) {
            parts.pieces.push_back(makePiece({from, to}, 0));
        });
    parts.pieceBoxes = Hierarchy(listOf(parts.pieces, [](const Piece& piece) { return piece.box; }));
    parts.edgeBoxes = edgeHierarchy(skeleton.points, skeleton.closed);
    return parts;
}

ClosestPoint closestPointOn(const ConvexParts& parts, Vec2 point) {
    ClosestPoint foot;
    parts.edgeBoxes.forEachNear({point, point}, foot.distance, [&](Index index) {
        const Segment edge = parts.edge(index);
        const Vec2 candidate = closestOnSegment(point, edge.from, edge.to);
        if (const double distance = length(point - candidate);
            std::pair(distance, index) < std::pair(foot.distance, foot.edge))
            foot = {candidate, index, distance};
    });
    return foot;
}

bool encloses(const ConvexParts& parts, Vec2 point) {
    bool inside = false;
    if (parts.skeleton.closed)
        parts.edgeBoxes.forEachNear({point, {std::max(point.x, parts.edgeBoxes.box().max.x), point.y}}, 0,
                                    [&](Index edge) { inside ^= passesRightOf(parts.edge(edge), point); });
    return inside;
}

Separation separationFromOutline(const ConvexParts& parts, const Circle& circle) {
    const Vec2 point = circle.centre;
    const ClosestPoint foot = closestPointOn(parts, point);
    const Segment edge = parts.edge(foot.edge);
    const double sign = encloses(parts, point) ? -1 : 1;
    Vec2 normal = unit((point - foot.position) * sign);
    // The direction of a very short offset is mostly rounding; the face's own normal is not.
    const bool onOutline = foot.distance <= 1e-12 * (length(point) + length(edge.to - edge.from));
    if (onOutline || (foot.position != edge.from && foot.position != edge.to)) {
        const Vec2 outward = unit(perpendicular(edge.to - edge.from));
        normal = onOutline || dot(outward, normal) > 0 ? outward : -outward;
    }
    const double distance = sign * foot.distance - parts.skeleton.radius - circle.radius;
    return {distance, normal + Vec2{}, point - normal * (circle.radius + distance / 2)};
}

std::optional<RoundBox> roundBoxOf(const Geometry& geometry) {
    using Result = std::optional<RoundBox>;
    return std::visit(
        Match{[](const Rect& rect) { return rect.rotation == 0 ? RoundBox{unturnedBox(rect)} : Result(); },
              [](const OneOf<Circle, Ball> auto& round) {
                  return Result(RoundBox{{round.centre, round.centre}, round.radius});
              },
              [](const Point& point) { return Result(RoundBox{boxAround(point.position, 0)}); },
              [](const OneOf<Polygon, Polyline, Capsule> auto&) { return Result(); }},
        geometry);
}

} // namespace carom
