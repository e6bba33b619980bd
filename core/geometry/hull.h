#pragma once

// Two convex shapes as the separating axis test sees them, and the one or two points at which they touch.

#include "geometry/convex.h"

#include <array>

namespace carom {

/// A Piece with the normals of its faces: all the points within `radius` of a convex core.
struct Hull {
    std::vector<Vec2> corners; ///< One, two, or more in clockwise order.
    /// The outward unit normal of the face from each corner to the next. Empty for a single corner.
    std::vector<Vec2> normals{};
    double radius = 0;
    double reach = 0; ///< The distance from the origin of the hull's own frame to its farthest corner.
    /// The hull is all that lies behind the line through its one corner, which has its one normal.
    bool isHalfPlane = false;

    Index next(Index corner) const { return corner + 1 < corners.size() ? corner + 1 : 0; }
    /// The greatest value of `way` · p over the hull's points p, for a unit vector `way`.
    double extentAlong(Vec2 way) const;
    Box box() const { return grown(boxAround(corners), radius); }
};

Hull hullOf(const Piece& piece);
Hull halfPlane(Vec2 point, Vec2 outward);

/// Sets `placed` to the hull with its origin at `origin`, turned by the angle whose direction() is `turn`.
void place(const Hull& hull, Vec2 origin, Vec2 turn, Hull& placed);

/// A direction along which two hulls `a` and `b` may lie apart.
struct Axis {
    enum class Kind { FaceOfA, FaceOfB, Corners };

    Kind kind = Kind::Corners;
    Vec2 normal;            ///< The unit direction from `b` to `a`.
    double gap = -infinity; ///< The distance between the hulls' shadows on it; negative if they overlap.
    /// The two nearest corners. For a face, both are the corner where it starts.
    Index cornerOfA = 0;
    Index cornerOfB = 0;
};

/// Lists the faces of both hulls and, if either is round, the line between their nearest corners. Returns the
/// axis with the widest gap. The hulls overlap if that gap is negative, and it is then their depth.
Axis findAxes(const Hull& a, const Hull& b, std::vector<Axis>& axes);

/// The axis of one face, by its place in the list that findAxes() makes.
Axis faceAxis(const Hull& a, const Hull& b, Index number);
/// That place, for an axis that is a face's.
inline Index numberOf(const Axis& axis, const Hull& b) {
    return axis.cornerOfA + (axis.kind == Axis::Kind::FaceOfA ? static_cast<Index>(b.normals.size()) : 0);
}

struct ManifoldPoint {
    /// The corner of a core that makes the contact. It touches a face or a corner of the other hull.
    Vec2 corner;
    bool isCornerOfA = true;
    double offset = 0; ///< The contact point is this far from `corner`, along the manifold's normal.
    double gap = 0;
};

/// The points at which two hulls touch, or will if they close along the normal. Two points are the ends of
/// the stretch that two faces share.
struct Manifold {
    std::array<ManifoldPoint, 2> points{};
    std::size_t count = 0;
};

/// The manifold along one of findAxes(). It is empty if the hulls would pass each other by more than
/// `leeway`.
Manifold manifoldAlong(const Axis& axis, const Hull& a, const Hull& b, double leeway);

} // namespace carom
