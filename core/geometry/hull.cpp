#include "geometry/hull.h"

#include "machine/hints.h"

namespace carom {
namespace {

/// The height above `base` of the corner that is lowest along `normal`.
double lowestHeight(const Hull& hull, Vec2 normal, Vec2 base) {
    double lowest = infinity;
    for (const Vec2 corner : hull.corners) {
        const double height = dot(corner - base, normal);
        lowest = height < lowest ? height : lowest;
    }
    return lowest;
}

/// That corner's number.
Index lowestCorner(const Hull& hull, Vec2 normal, Vec2 base) {
    Index lowest = 0;
    double least = infinity;
    for (Index corner = 0; corner < hull.corners.size(); ++corner) {
        const double height = dot(hull.corners[corner] - base, normal);
        lowest += (corner - lowest) * Index{height < least}; // A branch here could not be predicted.
        least = height < least ? height : least;
    }
    return lowest;
}

/// Sets the axes of `Count` faces of `own` from the face `first` on. With several, they share SIMD
/// instructions.
template <Index Count>
void setFaceAxes(const Hull& own, Index first, Axis::Kind kind, const Hull& other, Axis* axes) {
    std::array<double, Count> baseX, baseY, normalX, normalY,
        lowest; // NOLINT(readability-isolate-declaration)
    for (Index i = 0; i < Count; ++i) {
        baseX[i] = own.corners[first + i].x;
        baseY[i] = own.corners[first + i].y;
        normalX[i] = own.normals[first + i].x;
        normalY[i] = own.normals[first + i].y;
        lowest[i] = infinity;
    }
    for (const Vec2 corner : other.corners) {
        CAROM_NO_UNROLLING
        for (Index i = 0; i < Count; ++i) {
            const double height = (corner.x - baseX[i]) * normalX[i] + (corner.y - baseY[i]) * normalY[i];
            lowest[i] = height < lowest[i] ? height : lowest[i];
        }
    }
    const double sign = kind == Axis::Kind::FaceOfB ? 1 : -1;
    const double radii = own.radius + other.radius;
    for (Index face = first; face < first + Count; ++face)
        axes[face] = {kind, own.normals[face] * sign, lowest[face - first] - radii, face, face};
}

inline void setFaceAxes(const Hull& own, Axis::Kind kind, const Hull& other, Axis* axes) {
    Index face = 0;
    for (; face + 4 <= own.normals.size(); face += 4)
        setFaceAxes<4>(own, face, kind, other, axes);
    for (; face < own.normals.size(); ++face)
        setFaceAxes<1>(own, face, kind, other, axes);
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
    axis.gap =
        lowestHeight(a, axis.normal, base) + lowestHeight(b, -axis.normal, base) - (a.radius + b.radius);
    return axis;
}

/// How far the contact point is from a core's corner, for cores that are `distance` apart. It divides that in
/// the ratio of the radii, so that a round shape rolls on its own outline.
double offsetFromCore(double ownRadius, double otherRadius, double distance) {
    return ownRadius > 0 ? distance * (ownRadius / (ownRadius + otherRadius)) : 0;
}

/// The manifold of `incident` on one face of `reference`. The result's normal is the face's, and its `a` is
/// `incident`.
Manifold manifoldOnFace(const Hull& reference, Index face, const Hull& incident, double leeway) {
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
    const Index lowest = lowestCorner(incident, normal, ends[0]);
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
    return radius - lowestHeight(*this, -way, {});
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
    setFaceAxes(b, Axis::Kind::FaceOfB, a, axes.data());
    if (!b.isHalfPlane)
        setFaceAxes(a, Axis::Kind::FaceOfA, b, axes.data() + b.normals.size());
    if (axes.empty() || (a.radius + b.radius > 0 && !b.isHalfPlane))
        axes.push_back(axisBetweenCorners(a, b));
    std::size_t widest = 0;
    double gap = axes[0].gap;
    for (std::size_t axis = 1; axis < axes.size(); ++axis) {
        widest += (axis - widest) * std::size_t{axes[axis].gap > gap};
        gap = axes[axis].gap > gap ? axes[axis].gap : gap;
    }
    return axes[widest];
}

Axis faceAxis(const Hull& a, const Hull& b, Index number) {
    const bool isOfA = number >= b.normals.size();
    const Hull& own = isOfA ? a : b;
    const Index face = number - (isOfA ? static_cast<Index>(b.normals.size()) : 0);
    const Vec2 normal = own.normals[face];
    return {isOfA ? Axis::Kind::FaceOfA : Axis::Kind::FaceOfB, normal * (isOfA ? -1 : 1),
            lowestHeight(isOfA ? b : a, normal, own.corners[face]) - (a.radius + b.radius), face, face};
}

Manifold manifoldAlong(const Axis& axis, const Hull& a, const Hull& b, double leeway) {
    if (axis.kind == Axis::Kind::FaceOfB)
        return manifoldOnFace(b, axis.cornerOfB, a, leeway);
    if (axis.kind == Axis::Kind::Corners) {
        const double offset = offsetFromCore(a.radius, b.radius, axis.gap + a.radius + b.radius);
        return {{ManifoldPoint{a.corners[axis.cornerOfA], true, -offset, axis.gap}}, 1};
    }
    Manifold manifold = manifoldOnFace(a, axis.cornerOfA, b, leeway);
    for (ManifoldPoint& point : manifold.points) {
        point.isCornerOfA = !point.isCornerOfA;
        point.offset = -point.offset;
    }
    return manifold;
}

} // namespace carom
