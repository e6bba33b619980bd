// Where a corner meets a corner, several axes separate the hulls equally well, and the wrong one would make a
// body catch on the seam between two tiles, or on a cut inside a concave shape. Two rules choose among them:
//
//   1. An axis is covered if a neighbouring hull's outline goes on from the contact point to the far side of
//   it.
//      The two hulls are then one surface there, and that axis is no normal of it.
//   2. Of the axes that are not covered, the one that would stay apart longest is taken.

#include "simulation/bodies/contact.h"

#include "geometry/outline.h"
#include "simulation/bodies/steps.h"

namespace carom::bodies {
namespace {

/// Whether an edge of the hull that passes within `near` of `point` rises above the line through that point
/// with the normal `up`.
bool risesFrom(const Hull& hull, Vec2 point, Vec2 up, double near) {
    if (hull.isHalfPlane)
        return std::abs(dot(point - hull.corners[0], hull.normals[0])) <= near &&
               std::abs(cross(up, hull.normals[0])) > angleNoise;
    for (Index face = 0; face < hull.normals.size(); ++face) {
        const Vec2 from = hull.corners[face];
        const Vec2 to = hull.corners[hull.next(face)];
        if (const Vec2 off = point - closestOnSegment(point, from, to); dot(off, off) > near * near)
            continue;
        const double slope = dot(-perpendicular(hull.normals[face]), up);
        if (std::abs(slope) > angleNoise && length((slope > 0 ? to : from) - point) > near)
            return true;
    }
    return false;
}

/// Whether the surface at the corner `point` of one of the pair's hulls goes on above the normal `up`, in
/// another hull that the opposite hull can also meet.
bool isCoveredAt(State& state, const Pair& pair, bool isOnA, Vec2 point, Vec2 up, double near) {
    const Index opposite = isOnA ? pair.b : pair.a;
    const Index oppositeHull = isOnA ? pair.hullOfB : pair.hullOfA;
    const double radius = (isOnA ? state.sweepOfA(pair) : state.sweepOfB(pair)).hull.radius;
    Hull placed;
    for (const Index index : state.bodies[opposite == noBody ? pair.a : opposite].pairs) {
        const Pair& other = state.pairs[index];
        const bool isOppositeA = other.a == opposite;
        const bool sharesHull =
            opposite == noBody
                ? other.wall && other.wall->solid == pair.wall->solid && other.wall->piece == pair.wall->piece
                : (isOppositeA ? other.hullOfA : other.hullOfB) == oppositeHull;
        if (&other == &pair || !sharesHull || other.isWithSensor())
            continue;
        const Sweep sweep = isOppositeA ? state.sweepOfB(other) : state.sweepOfA(other);
        const Path path = sweep.path.at(state.now);
        if (sweep.hull.radius != radius || sweep.hull.normals.empty() ||
            (!sweep.hull.isHalfPlane && length(point - path.position) > sweep.hull.reach + near))
            continue;
        place(sweep.hull, path.position, path.turn(), placed);
        state.work += 3;
        if (risesFrom(placed, point, up, near))
            return true;
    }
    return false;
}

/// Chooses the axis of a pair whose hulls the searcher has just compared.
class AxisChoice {
public:
    AxisChoice(State& state, const Contact& contact)
        : state_(state), pair_(state.pairs[contact.pair]), contact_(contact), a_(state.searcher.a()),
          b_(state.searcher.b()) {}

    std::optional<Axis> from(const Axis& widest) const {
        // A round shape keeps its true normal. If that is covered, the neighbour is nearer and takes the
        // contact.
        if (widest.kind == Axis::Kind::Corners)
            return isCovered(widest) ? std::nullopt : std::optional(widest);
        if (a_.radius + b_.radius > 0)
            return widest;
        const double floor = std::min(widest.gap, 0.0) - contact_.allowance.depth;
        std::optional<std::pair<bool, double>> bestRank;
        Axis best = widest;
        for (const Axis& axis : state_.searcher.axes()) {
            if (axis.gap < floor || length(axis.normal - widest.normal) < 1e-3)
                continue;
            if (!bestRank)
                bestRank = rankOf(widest, floor, widest.gap);
            if (const std::pair rank = rankOf(axis, floor, widest.gap); rank > *bestRank) {
                bestRank = rank;
                best = axis;
            }
        }
        return best;
    }

private:
    std::pair<bool, double> rankOf(const Axis& axis, double floor, double widestGap) const {
        double stay = infinity;
        const bool isOnA = axis.kind == Axis::Kind::FaceOfA;
        const Vec2 base = isOnA ? a_.corners[axis.cornerOfA] : b_.corners[axis.cornerOfB];
        for (const Vec2 corner : (isOnA ? b_ : a_).corners) {
            const double rate =
                dot(contact_.a.velocityAt(corner) - contact_.b.velocityAt(corner), axis.normal);
            if (rate < 0)
                stay =
                    std::min(stay, (dot(corner - base, isOnA ? -axis.normal : axis.normal) - floor) / -rate);
        }
        // Beyond a few ticks, noise in the speeds would decide.
        return {widestGap > contact_.allowance.depth + 4 * contact_.allowance.touch || !isCovered(axis),
                std::min(stay, 4 * state_.tick())};
    }

    bool isCovered(const Axis& axis) const {
        const double near = 2 * contact_.allowance.depth + 4 * contact_.allowance.touch;
        Vec2 onA = a_.corners[axis.cornerOfA];
        Vec2 onB = b_.corners[axis.cornerOfB];
        if (axis.kind != Axis::Kind::Corners) { // The two corners that meet.
            double least = infinity;
            for (const Vec2 p : a_.corners)
                for (const Vec2 q : b_.corners)
                    if (dot(p - q, p - q) < least) {
                        least = dot(p - q, p - q);
                        onA = p;
                        onB = q;
                    }
        }
        return (!b_.normals.empty() && isCoveredAt(state_, pair_, false, onB, axis.normal, near)) ||
               (!a_.normals.empty() && isCoveredAt(state_, pair_, true, onA, -axis.normal, near));
    }

    State& state_;
    const Pair& pair_;
    const Contact& contact_;
    const Hull& a_;
    const Hull& b_;
};

/// Gives each force of the last step to the nearest point, unless the contact has moved to another face.
void carryForces(const Load& load, Contact& contact) {
    if (contact.count == 0 || dot(load.normal, contact.normal) < tuning::sameWall)
        return;
    for (const std::size_t old : {0U, 1U}) {
        const auto distanceTo = [&](const ContactPoint& point) {
            const Vec2 off = contact.placeOf(point) - contact.a.position - load.arms[old];
            return dot(off, off);
        };
        contact.all[contact.count > 1 && distanceTo(contact.all[1]) < distanceTo(contact.all[0]) ? 1 : 0]
            .force += load.forces[old];
    }
}

} // namespace

std::optional<Contact> contactOf(State& state, Index index, double reach) {
    const Pair& pair = state.pairs[index];
    const Sweep a = state.sweepOfA(pair);
    const Sweep b = state.sweepOfB(pair);
    const Path pathA = a.path.at(state.now);
    const Path pathB = b.path.at(state.now);
    ++state.work;
    if (const Vec2 off = pathA.position - pathB.position;
        pair.isWithSensor() || (!pair.wall && dot(off, off) > square(a.hull.reach + a.hull.radius +
                                                                     b.hull.reach + b.hull.radius + reach)))
        return std::nullopt;
    const Axis widest = state.searcher.compare(a, b, state.now);
    Contact contact{index, {}, pathA, pathB, allowanceOf(state, pair)};
    if (widest.gap > reach + 4 * contact.allowance.touch)
        return std::nullopt;
    const std::optional<Axis> axis = AxisChoice(state, contact).from(widest);
    if (!axis)
        return std::nullopt;
    contact.normal = axis->normal;
    const Hull& hullB = state.searcher.b();
    // A round shape's widest axis is its true normal, so its nearest point is never beside the face.
    const double leeway = a.hull.radius + b.hull.radius > 0 ? infinity : 4 * contact.allowance.touch;
    const Manifold manifold = manifoldAlong(*axis, state.searcher.a(), hullB, leeway);
    for (const ManifoldPoint& found : std::span(manifold.points).first(manifold.count)) {
        ContactPoint& point = contact.all[contact.count++] = {found};
        point.rate = dot(pathA.velocityAt(point.corner) - pathB.velocityAt(point.corner), contact.normal);
        point.turnRate = (point.isCornerOfA ? pathB : pathA).omega();
        if (axis->kind == Axis::Kind::Corners) {
            const Vec2 other = hullB.corners[axis->cornerOfB];
            const Vec2 way = point.corner - other;
            const Vec2 drift = pathA.velocityAt(point.corner) - pathB.velocityAt(other);
            point.rate = dot(drift, contact.normal);
            point.turnRate = way == Vec2{} ? 0 : cross(way, drift) / dot(way, way);
        }
    }
    carryForces(pair.load, contact);
    return contact;
}

} // namespace carom::bodies
