#include "queries/faced_shape.h"

namespace carom {
namespace {

Face faceAt(Vec2 from, Vec2 normal) {
    const double share = std::abs(normal.x) / (std::abs(normal.x) + std::abs(normal.y));
    const double turn =
        normal.y < 0 ? (normal.x >= 0 ? share : 4 - share) : (normal.x > 0 ? 2 - share : 2 + share);
    return {from, normal + Vec2{}, turn};
}

/// The faces of a point, a segment or a convex, clockwise outline, in order of rising `turn`.
std::vector<Face> facesAround(std::span<const Vec2> core) {
    assert(core.size() <= mostFaces);
    std::vector<Face> faces;
    faces.reserve(std::max<std::size_t>(core.size(), 4));
    if (core.size() > 2) {
        forEachEdge(core, true, [&](Vec2 from, Vec2 to) {
            faces.push_back(faceAt(from, unit(perpendicular(to - from))));
        });
    } else {
        const Vec2 run = unit(core.back() - core.front());
        faces = {faceAt(core.front(), perpendicular(run)), faceAt(core.back(), run),
                 faceAt(core.back(), -perpendicular(run)), faceAt(core.front(), -run)};
    }
    // The list must start at the least `turn`. Rounding can put two nearly parallel faces out of order, so
    // the start is found by the largest drop in `turn`.
    const auto dropTo = [&](std::size_t i) {
        return faces[(i == 0 ? faces.size() : i) - 1].turn - faces[i].turn;
    };
    std::size_t first = 0;
    for (std::size_t i = 1; i < faces.size(); ++i)
        first = dropTo(i) > dropTo(first) ? i : first;
    std::rotate(faces.begin(), faces.begin() + static_cast<std::ptrdiff_t>(first), faces.end());
    return faces;
}

} // namespace

FacedShape::FacedShape(const Geometry& geometry) {
    std::optional<RoundBox> round = roundBoxOf(geometry);
    if (const auto* pill = std::get_if<Capsule>(&geometry);
        pill && (pill->from.x == pill->to.x || pill->from.y == pill->to.y))
        round = {boxAround(pill->from, pill->to), pill->radius};
    if (round) {
        core = round->core;
        radius = round->radius;
        return;
    }
    const Skeleton skeleton = skeletonOf(geometry);
    core = boxAround(skeleton.points);
    radius = skeleton.radius;
    isUpright = false;
    if (skeleton.points.size() <= mostFaces && isConvex(skeleton)) {
        faces = facesAround(skeleton.points);
        return;
    }
    Cut pieces{convexPartsOf(geometry), {}};
    // The vertices that a cut adds are rounded, which can make a piece slightly concave. Its hull is used
    // instead.
    for (const Piece& one : pieces.parts.pieces)
        pieces.faces.push_back(facesAround(convexHull(one.core)));
    cut = std::make_shared<const Cut>(std::move(pieces));
}

double FacedShape::thickness() const {
    if (cut && (!cut->parts.skeleton.closed || cut->parts.crossesItself))
        return 0;
    double least = std::min(sizeOf(core).x, sizeOf(core).y);
    for (const Face& face : faces) {
        double width = 0;
        for (const Face& other : faces)
            width = std::max(width, dot(face.from - other.from, face.normal));
        least = std::min(least, width);
    }
    return least + 2 * radius;
}

Vec2 FacedShape::middle() const {
    Vec2 mean = centreOf(core);
    for (const Face& face : faces)
        mean += (face.from - centreOf(core)) / static_cast<double>(faces.size());
    return mean + offset;
}

} // namespace carom
