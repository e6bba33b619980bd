#include "geometry/hull.h"

namespace carom {
namespace {

/// The corner that is lowest along `normal`, and its height above `base`.
std::pair<Index, double> lowestCorner(const Hull& hull, Vec2 normal, Vec2 base) {
    std::pair<Index, double> lowest{0, infinity};
    for (Index corner = 0; corner < hull.corners.size(); ++corner)
        if (const double height = dot(hull.corners[corner] - base, normal); height < lowest.second)
            lowest = {corner, height};
    return lowest;
}

Axis axisBetweenCorners(const Hull& a, const Hull& b) {
    Axis axis;
    double least = infinity;
    for (Index p = 0; p < a.corners.size(); ++p)
        for (Index q = 0; q < b.corners.size(); ++q)
            if (const Vec2 way = a.corners[p] - b.corners[q]; dot(way, way) < least) {
                least = dot(way, way);
                axis = {Axis::Kind::Corners, way, 0, p, q};
            }
    axis.normal = unit(axis.normal);
    const Vec2 base = b.corners[axis.cornerOfB];
    axis.gap = lowestCorner(a, axis.normal, base).second + lowestCorner(b, -axis.normal, base).second -
               (a.radius + b.radius);
    return axis;
}

/// How far the contact point is from a core's corner, for cores that are `distance` apart. It divides that in
/// the ratio of the radii, so that a round shape rolls on its own outline.
double offsetFromCore(double ownRadius, double otherRadius, double distance) {
    return ownRadius > 0 ? distance * (ownRadius / (ownRadius + otherRadius)) : 0;
}

/// The manifold of `incident` on one face of `reference`. `lowest` is the incident corner nearest to that
/// face. The result's normal is the face's, and its `a` is `incident`.
Manifold manifoldOnFace(const Hull& reference, Index face, const Hull& incident, Index lowest,
                        double leeway) {
    const Vec2 normal = reference.normals[face];
    const Vec2 tangent = -perpendicular(normal);
    const std::array ends{reference.corners[face], reference.corners[reference.next(face)]};
    const double radii = reference.radius + incident.radius;
    const auto atCorner = [&](Vec2 corner) {
        const double height = dot(corner - ends[0], normal);
        return ManifoldPoint{corner, true, -offsetFromCore(incident.radius, reference.radius, height),
                             height - radii};
    };
    // How far a point is past one end of the face, along it.
    const auto past = [&](Vec2 point, std::size_t end) {
        return reference.isHalfPlane ? -infinity : dot(point - ends[end], end == 0 ? -tangent : tangent);
    };
    const Vec2 tip = incident.corners[lowest];
    const auto tipAlone = [&] {
        return Manifold{{atCorner(tip)}, std::max(past(tip, 0), past(tip, 1)) <= leeway ? 1U : 0U};
    };
    if (incident.normals.empty())
        return tipAlone();

    // Of the two faces at the tip, the one that is turned most toward the reference face.
    const auto before = static_cast<Index>((lowest == 0 ? incident.corners.size() : lowest) - 1);
    const Index edge =
        dot(incident.normals[before], normal) < dot(incident.normals[lowest], normal) ? before : lowest;
    // Both hulls run clockwise, so the incident edge runs against the tangent.
    const std::array corners{incident.corners[incident.next(edge)], incident.corners[edge]};
    const double span = dot(corners[1] - corners[0], tangent);
    if (span <= 0 || past(corners[1], 0) >= 0 || past(corners[0], 1) >= 0)
        return tipAlone();
    Manifold manifold{{}, 2};
    for (const std::size_t end : {0U, 1U}) {
        manifold.points[end] = atCorner(corners[end]);
        if (const double overhang = past(corners[end], end); overhang > 0) {
            const Vec2 above = corners[end] + (corners[1 - end] - corners[end]) * (overhang / span);
            const double height = dot(above - ends[0], normal);
            manifold.points[end] = {
                ends[end], false, offsetFromCore(reference.radius, incident.radius, height), height - radii};
        }
    }
    return manifold;
}

} // namespace

double Hull::extentAlong(Vec2 way) const {
    return radius - lowestCorner(*this, -way, {}).second;
}

Hull hullOf(const Piece& piece) {
    Hull hull{piece.core, {}, piece.radius};
    for (Index corner = 0; corner < hull.corners.size(); ++corner) {
        hull.reach = std::max(hull.reach, length(hull.corners[corner]));
        if (hull.corners.size() > 1)
            hull.normals.push_back(
                unit(perpendicular(hull.corners[hull.next(corner)] - hull.corners[corner])));
    }
    return hull;
}

Hull halfPlane(Vec2 point, Vec2 outward) {
    return {{point}, {outward}, 0, 0, true};
}

void place(const Hull& hull, Vec2 origin, Vec2 turn, Hull& placed) {
    placed.corners.resize(hull.corners.size());
    placed.normals.resize(hull.normals.size());
    for (std::size_t i = 0; i < hull.corners.size(); ++i)
        placed.corners[i] = origin + rotated(hull.corners[i], turn);
    for (std::size_t i = 0; i < hull.normals.size(); ++i)
        placed.normals[i] = rotated(hull.normals[i], turn);
    placed.radius = hull.radius;
    placed.reach = hull.reach;
    placed.isHalfPlane = hull.isHalfPlane;
}

Axis findAxes(const Hull& a, const Hull& b, std::vector<Axis>& axes) {
    assert(!a.isHalfPlane);
    axes.resize(b.normals.size() + (b.isHalfPlane ? 0 : a.normals.size()));
    const double radii = a.radius + b.radius;
    for (Index face = 0; face < b.normals.size(); ++face) {
        const auto [corner, height] = lowestCorner(a, b.normals[face], b.corners[face]);
        axes[face] = {Axis::Kind::FaceOfB, b.normals[face], height - radii, corner, face};
    }
    for (Index face = 0; face < a.normals.size() && !b.isHalfPlane; ++face) {
        const auto [corner, height] = lowestCorner(b, a.normals[face], a.corners[face]);
        axes[b.normals.size() + face] = {Axis::Kind::FaceOfA, -a.normals[face], height - radii, face, corner};
    }
    if (axes.empty() || (radii > 0 && !b.isHalfPlane))
        axes.push_back(axisBetweenCorners(a, b));
    return *std::ranges::max_element(axes, {}, &Axis::gap);
}

Manifold manifoldAlong(const Axis& axis, const Hull& a, const Hull& b, double leeway) {
    if (axis.kind == Axis::Kind::FaceOfB)
        return manifoldOnFace(b, axis.cornerOfB, a, axis.cornerOfA, leeway);
    if (axis.kind == Axis::Kind::Corners) {
        const double offset = offsetFromCore(a.radius, b.radius, axis.gap + a.radius + b.radius);
        return {{ManifoldPoint{a.corners[axis.cornerOfA], true, -offset, axis.gap}}, 1};
    }
    Manifold manifold = manifoldOnFace(a, axis.cornerOfA, b, axis.cornerOfB, leeway);
    for (ManifoldPoint& point : manifold.points) {
        point.isCornerOfA = !point.isCornerOfA;
        point.offset = -point.offset;
    }
    return manifold;
}

} // namespace carom
