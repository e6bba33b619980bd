#include "geometry/body.h"

#include "geometry/convex_cut.h"
#include "geometry/self_crossing.h"

namespace carom {

Body bodyOf(const Geometry& geometry) {
    Body body{skeletonOf(geometry)};
    const Skeleton& skeleton = body.skeleton;
    body.convex = isConvex(skeleton);
    body.crossesItself = skeleton.closed && !body.convex && selfCrossing(skeleton.points);
    if (body.convex && skeleton.points.size() <= 2 * fewVertices)
        body.pieces.push_back(makePiece(skeleton.points, skeleton.radius));
    else if (skeleton.closed && !body.crossesItself)
        for (std::vector<Vec2>& core : cutIntoConvex(skeleton.points))
            body.pieces.push_back(makePiece(std::move(core), 0));
    else
        forEachEdge(skeleton.points, skeleton.closed, [&](Vec2 from, Vec2 to) {
            body.pieces.push_back(makePiece({from, to}, 0));
        });
    std::vector<Box> boxes;
    boxes.reserve(body.pieces.size());
    for (const Piece& piece : body.pieces)
        boxes.push_back(piece.box);
    body.pieceBoxes = Hierarchy(boxes);
    body.edgeBoxes = edgeHierarchy(skeleton.points, skeleton.closed);
    return body;
}

Foot footOn(const Body& body, Vec2 point) {
    Foot foot;
    body.edgeBoxes.forEachNear({point, point}, foot.distance, [&](Index index) {
        const Segment edge = body.edge(index);
        const Vec2 candidate = closestOnSegment(point, edge.from, edge.to);
        if (const double distance = length(point - candidate);
            std::pair(distance, index) < std::pair(foot.distance, foot.edge))
            foot = {candidate, index, distance};
    });
    return foot;
}

bool encloses(const Body& body, Vec2 point) {
    bool inside = false;
    if (body.skeleton.closed)
        body.edgeBoxes.forEachNear({point, {std::max(point.x, body.edgeBoxes.box().max.x), point.y}}, 0,
                                   [&](Index edge) { inside ^= passesRightOf(body.edge(edge), point); });
    return inside;
}

Separation separationFromOutline(const Body& body, const Circle& circle) {
    const Vec2 point = circle.centre;
    const Foot foot = footOn(body, point);
    const Segment edge = body.edge(foot.edge);
    const double sign = encloses(body, point) ? -1 : 1;
    Vec2 normal = unit((point - foot.position) * sign);
    // The direction of a very short offset is mostly rounding; the face's own normal is not.
    const bool onOutline = foot.distance <= 1e-12 * (length(point) + length(edge.to - edge.from));
    if (onOutline || (foot.position != edge.from && foot.position != edge.to)) {
        const Vec2 outward = unit(perpendicular(edge.to - edge.from));
        normal = onOutline || dot(outward, normal) > 0 ? outward : -outward;
    }
    const double distance = sign * foot.distance - body.skeleton.radius - circle.radius;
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
