#pragma once

// The Minkowski difference of two convex pieces, still - mover: the offsets of the mover at which it meets
// the still piece. Against the difference, the mover is a point at (0, 0) and its move is a ray.
//
// The three classes share one interface. Each is a convex polygon (the core) of size() faces, rounded by
// `radius`. Face i runs clockwise from vertex(i), and has the outward unit normal(i). Times are fractions of
// the move, and `noise` is a length that bounds the rounding error.

#include "queries/faced_shape.h"

namespace carom {

/// The Minkowski difference of two axis-aligned boxes, which is another such box.
class BoxDifference {
public:
    BoxDifference(const Box& still, const Box& mover, Vec2 offset, double radii)
        : radius(radii), box_{still.min - mover.max + offset, still.max - mover.min + offset} {}

    static constexpr std::size_t size() { return 4; }
    Vec2 vertex(std::size_t face) const {
        return {face == 1 || face == 2 ? box_.max.x : box_.min.x, face >= 2 ? box_.max.y : box_.min.y};
    }
    static Vec2 normal(std::size_t face) { return normals[face]; }

    double radius;

private:
    static constexpr std::array<Vec2, 4> normals{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

    Box box_;
};

/// The Minkowski difference of a convex piece and a point or a circle: the piece's own faces, shifted.
class PointDifference {
public:
    PointDifference(Faces still, Vec2 point, Vec2 offset, double radii)
        : radius(radii), faces_(still), shift_(offset - point) {}

    std::size_t size() const { return faces_.size(); }
    Vec2 vertex(std::size_t face) const { return faces_[face].from + shift_; }
    Vec2 normal(std::size_t face) const { return faces_[face].normal; }

    double radius;

private:
    Faces faces_;
    Vec2 shift_;
};

/// The Minkowski difference of any two convex pieces: the still piece's faces and the mover's negated faces,
/// merged in order of direction.
class FaceDifference {
public:
    FaceDifference(Faces still, Faces mover, Vec2 offset, double radii) : radius(radii) {
        std::size_t opposite = 0; // The mover's face that comes first once it is reversed.
        while (mover[opposite].turn < 2 && opposite + 1 < mover.size())
            ++opposite;
        for (std::size_t i = 0, j = 0; i < still.size() || j < mover.size();) {
            const bool wraps = opposite + j >= mover.size();
            const Face& own = still[i < still.size() ? i : 0];
            const Face& other = mover[opposite + j - (wraps ? mover.size() : 0)];
            const double ownTurn = i < still.size() ? own.turn : infinity;
            const double otherTurn = j < mover.size() ? other.turn + (wraps ? 2 : -2) : infinity;
            const Vec2 corner = own.from - other.from + offset;
            const Vec2 outward = ownTurn <= otherTurn ? own.normal : Vec2{} - other.normal;
            faces_[size_++] = {corner.x, corner.y, outward.x, outward.y};
            i += ownTurn <= otherTurn ? 1 : 0;
            j += otherTurn <= ownTurn ? 1 : 0;
        }
    }

    std::size_t size() const { return size_; }
    Vec2 vertex(std::size_t face) const { return {faces_[face][0], faces_[face][1]}; }
    Vec2 normal(std::size_t face) const { return {faces_[face][2], faces_[face][3]}; }

    double radius;

private:
    /// Each face's vertex x, y and normal x, y. Plain doubles avoid the cost of zeroing an array of Vec2.
    std::array<std::array<double, 4>, 2 * mostFaces> faces_;
    std::size_t size_ = 0;
};

/// Calls `visit(difference)` with the cheapest kind of Minkowski difference for one piece of each shape.
/// `padding` is added to its radius.
template <class Visit>
void withDifference(const FacedShape& still, Index stillPiece, const FacedShape& mover, Index moverPiece,
                    double padding, const Visit& visit) {
    const Vec2 offset = still.offset - mover.offset;
    const double radii = still.radius + mover.radius + padding;
    if (still.isUpright && mover.isUpright)
        return visit(BoxDifference(still.core, mover.core, offset, radii));
    std::array<Face, 4> room;
    if (mover.isUpright && mover.core.min == mover.core.max)
        visit(PointDifference(still.piece(stillPiece, room), mover.core.min, offset, radii));
    else
        visit(FaceDifference(still.piece(stillPiece, room), mover.piece(moverPiece, room), offset, radii));
}

/// Calls `visit(difference, stillPiece, moverPiece)` for each pair of convex pieces that may come within the
/// distance `reach` during the move. `padding` is added to each difference's radius.
template <class Visit>
void forEachDifference(const FacedShape& still, const FacedShape& mover, Vec2 move, double reach,
                       double padding, const Visit& visit) {
    const Vec2 offset = still.offset - mover.offset;
    const double radii = still.radius + mover.radius + padding;
    if (still.isUpright && mover.isUpright)
        return visit(BoxDifference(still.core, mover.core, offset, radii), 0, 0);
    const auto visitPair = [&](Index i, Index j) {
        withDifference(still, i, mover, j, padding, [&](const auto& difference) { visit(difference, i, j); });
    };
    const auto sweptBox = [&](const Box& box, Vec2 way) {
        return grown(merged(box, shifted(box, way)), radii + reach);
    };
    const auto visitNear = [&](const Box& box, Index j) {
        if (!still.cut)
            return visitPair(0, j);
        still.cut->parts.pieceBoxes.forEachNear(sweptBox(shifted(box, -offset), move), 0,
                                                [&](Index i) { visitPair(i, j); });
    };
    if (!mover.cut)
        return visitNear(mover.core, 0);
    const ConvexParts& parts = mover.cut->parts;
    parts.pieceBoxes.forEachNear(sweptBox(shifted(still.core, offset), -move), 0,
                                 [&](Index j) { visitNear(parts.pieces[j].box, j); });
}

/// The signed distance of `point` from the line through a face of the core: positive outside. The radius is
/// not counted.
template <class Difference>
double heightOver(const Difference& shape, std::size_t face, Vec2 point) {
    return dot(point - shape.vertex(face), shape.normal(face));
}

template <class Difference>
std::size_t faceAfter(const Difference& shape, std::size_t face) {
    return face + 1 < shape.size() ? face + 1 : 0;
}

template <class Difference>
std::size_t faceBefore(const Difference& shape, std::size_t face) {
    return (face == 0 ? shape.size() : face) - 1;
}

inline Interval including(const Interval& interval, double value) {
    return {std::min(interval.low, value), std::max(interval.high, value)};
}

/// How deep the infinite line through (0, 0) along `move` cuts into the shape: the least sideways shift that
/// would clear it. Negative if the line misses. With s = cross(move, v) / |move| for each vertex v,
///   depth = min(max s, -min s) + radius.
template <class Difference>
double depthOfLine(const Difference& shape, Vec2 move) {
    Interval across;
    for (std::size_t face = 0; face < shape.size(); ++face)
        across = including(across, cross(move, shape.vertex(face)));
    return std::min(across.high, -across.low) / length(move) + shape.radius;
}

/// For a point outside the core and in front of `face`, returns the vertex in whose Voronoi region it lies,
/// or nothing if it lies in that of a face. Rounding can mix up faces that are nearly parallel, so this walks
/// on to the right face, and sets `face` to it.
template <class Difference>
std::optional<Vec2> cornerUnder(const Difference& shape, std::size_t& face, Vec2 point) {
    const auto beyond = [&](std::size_t edge, std::size_t end) {
        return cross(shape.normal(edge), point - shape.vertex(end));
    };
    for (std::size_t step = 0; step < shape.size(); ++step) {
        const std::size_t next = faceAfter(shape, face);
        const std::size_t previous = faceBefore(shape, face);
        if (beyond(face, next) > 0) {
            if (beyond(next, next) <= 0)
                return shape.vertex(next);
            face = next;
        } else if (beyond(face, face) < 0) {
            if (beyond(previous, face) >= 0)
                return shape.vertex(face);
            face = previous;
        } else {
            break;
        }
    }
    return std::nullopt;
}

struct Clearance {
    double gap = infinity; ///< The distance between the shapes or, for an overlap, minus its depth.
    Vec2 normal;           ///< The unit direction in which the mover gets away from the still shape.
    std::size_t face = 0;  ///< The difference's nearest face, or a face beside its nearest vertex.
};

/// The signed distance and normal from the difference to (0, 0), which are those of the two pieces before the
/// move:
///   gap = |v| - radius                          if a vertex v is nearest,
///   gap = max over faces of heightOver - radius otherwise.
/// Within `noise` of the core a face is always used, since the direction from a vertex is mostly rounding
/// there.
template <class Difference>
Clearance clearanceOf(const Difference& shape, double noise) {
    std::size_t face = 0;
    double height = -infinity;
    for (std::size_t other = 0; other < shape.size(); ++other)
        if (const double over = heightOver(shape, other, {}); over > height) {
            height = over;
            face = other;
        }
    if (height > noise)
        if (const std::optional<Vec2> corner = cornerUnder(shape, face, {}))
            return {length(*corner) - shape.radius, Vec2{} - unit(*corner), face};
    return {height - shape.radius, shape.normal(face), face};
}

struct FirstTouch {
    double time = 0; ///< The time of impact, as a fraction of the move.
    Vec2 normal;
    double depth = 0; ///< The penetration depth, if the pieces overlap before the move.
};

/// Casts a ray from (0, 0), which must be outside the circle, and returns its hit if that is by the time
/// `limit`. With `ahead` and `aside` as the centre's coordinates along and across the ray,
///   |t move - centre| = radius  gives  t = (ahead - sqrt(radius² - aside²)) / |move|.
/// Unlike the usual quadratic formula, this stays precise for a long ray.
inline std::optional<FirstTouch> touchOfCircle(Vec2 centre, double radius, Vec2 move, double limit,
                                               double noise) {
    const double distance = length(move);
    if (distance == 0)
        return std::nullopt;
    const Vec2 way = move / distance;
    const double ahead = dot(centre, way);
    const double aside = cross(way, centre);
    if (ahead <= 0 || std::abs(aside) > radius + noise)
        return std::nullopt;
    const double halfChord = std::sqrt(std::max((radius - aside) * (radius + aside), 0.0));
    if (ahead - halfChord - noise > distance * limit)
        return std::nullopt;
    return FirstTouch{std::clamp((ahead - halfChord) / distance, 0.0, 1.0),
                      unit(perpendicular(way) * aside - way * halfChord) + Vec2{}};
}

/// Casts the ray t * move from (0, 0), and returns where it first comes within `noise` of the shape, if it
/// does by the time `limit`. The ray crosses the line of a face with vertex v and normal n, moved out by the
/// radius, at
///   t = gap / closing,  where gap = dot(-v, n) - radius and closing = -dot(move, n).
/// The hit is the latest entry, unless that is after the earliest exit. If the entry is beside a rounded
/// corner, the ray is cast against that corner's circle instead.
template <class Difference>
std::optional<FirstTouch> firstTouchOf(const Difference& shape, const Vec2& move, double limit,
                                       double noise) {
    // First clip the ray against the faces alone, moved out by the radius, as if the corners were sharp.
    double enter = 0;
    double leave = 1;
    std::size_t face = shape.size();
    for (std::size_t other = 0; other < shape.size(); ++other) {
        const double gap = heightOver(shape, other, {}) - shape.radius - noise;
        const double closing = -dot(move, shape.normal(other));
        if (gap > 0 && gap > closing * limit)
            return std::nullopt;
        if (closing < 0) {
            leave = std::min(leave, gap / closing);
        } else if (gap > enter * closing) {
            enter = gap / closing;
            face = other;
        }
    }
    if (enter > std::min(leave, limit))
        return std::nullopt;

    if (face == shape.size()) {
        const Clearance start = clearanceOf(shape, noise);
        if (start.gap <= noise || shape.radius == 0)
            return FirstTouch{0, start.normal, -start.gap};
        face = start.face;
    }
    if (const std::optional<Vec2> corner =
            shape.radius > 0 ? cornerUnder(shape, face, move * enter) : std::nullopt) {
        const std::optional<FirstTouch> touch = touchOfCircle(*corner, shape.radius, move, limit, noise);
        // A ray that grazes the circle within the noise may go on into the face beside it.
        if (!touch || cornerUnder(shape, face, *corner + touch->normal * shape.radius))
            return touch;
    }
    const double closing = -dot(move, shape.normal(face));
    const double time = closing > 0 ? (heightOver(shape, face, {}) - shape.radius) / closing : enter;
    return FirstTouch{std::clamp(time, enter, leave), shape.normal(face)};
}

} // namespace carom
