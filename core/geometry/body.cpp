#include "geometry/body.h"

#include "geometry/convex_cut.h"
#include "geometry/outline.h"

namespace carom {

Body bodyOf(const Geometry& geometry) {
    Body body{skeletonOf(geometry), {}};
    const Skeleton& skeleton = body.skeleton;
    if (skeleton.points.size() <= 2 || (skeleton.closed && isConvex(skeleton.points))) {
        body.pieces.push_back(makePiece(skeleton.points, skeleton.radius));
        return body;
    }
    if (skeleton.closed && !crossesItself(skeleton.points))
        for (std::vector<Vec2>& core : cutIntoConvex(skeleton.points))
            body.pieces.push_back(makePiece(std::move(core), 0));
    // An edge that is a piece already changes nothing, but a spike without area is only here.
    forEachEdge(skeleton.points, skeleton.closed, [&](Vec2 from, Vec2 to) {
        body.pieces.push_back(makePiece({from, to}, 0));
    });
    return body;
}

std::optional<RoundBox> roundBoxOf(const Geometry& geometry) {
    if (const auto* rect = std::get_if<Rect>(&geometry); rect && rect->rotation == 0)
        return RoundBox{unturnedBox(*rect)};
    if (const auto* circle = std::get_if<Circle>(&geometry))
        return RoundBox{{circle->centre, circle->centre}, circle->radius};
    if (const auto* ball = std::get_if<Ball>(&geometry))
        return RoundBox{{ball->centre, ball->centre}, ball->radius};
    if (const auto* point = std::get_if<Point>(&geometry))
        return RoundBox{{point->position, point->position}};
    return std::nullopt;
}

} // namespace carom
