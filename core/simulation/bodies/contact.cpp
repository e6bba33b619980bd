// Where a corner meets a corner, several axes separate the hulls about equally well, and the widest would
// make a body catch on the seam between two tiles, or on a cut inside a concave shape. Two rules choose among
// them:
//
//   1. An axis is covered if a neighbouring hull's outline goes on from the contact point to its far side.
//      The two hulls are then one surface there, and that axis is no normal of it.
//   2. Of the axes that are not covered, the one that would stay apart longest is taken.
//
// The faces of a finely cut curve are all nearly as wide as the true one. They do not compete under rule 2.

#include "simulation/bodies/contact.h"

#include "geometry/outline.h"
#include "simulation/bodies/steps.h"

namespace carom::bodies {
namespace {

/// Points this many px apart are at one place.
double nearOf(const Allowance& allowance) {
    return 2 * allowance.depth + allowance.touching();
}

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

    std::optional<Axis> from(const Axis& widest) {
        // A round shape keeps its true normal. If that is covered, the neighbour is nearer and takes the
        // contact.
        if (widest.kind == Axis::Kind::Corners) {
            corners_ = {a_.corners[widest.cornerOfA], b_.corners[widest.cornerOfB]};
            if (!isCovered(widest))
                return widest;
            // Having sunk a little, it reaches the corner before the face that it is about to hit.
            const std::span faces =
                std::span(state_.searcher.axes()).first(state_.searcher.axes().size() - 1);
            const Axis face = *std::ranges::max_element(faces, {}, &Axis::gap);
            const bool isReached =
                widest.gap <= contact_.allowance.touching() && face.gap >= widest.gap - near();
            return isReached && !isCovered(face) ? std::optional(face) : std::nullopt;
        }
        const double floor = std::min(widest.gap, 0.0) - contact_.allowance.depth;
        const auto competes = [&](const Axis& axis) {
            return axis.gap >= floor && dot(axis.normal, widest.normal) < 1 - 1e-9;
        };
        if (a_.radius + b_.radius > 0 || std::ranges::none_of(state_.searcher.axes(), competes))
            return widest;
        if (widest.gap <= near())
            findMeetingCorners();
        const bool isWidestCovered = isCovered(widest);
        std::pair bestRank(!isWidestCovered, stayOf(widest, floor));
        Axis best = widest;
        for (const Axis& axis : state_.searcher.axes()) {
            const bool isSameWall = dot(axis.normal, widest.normal) > tuning::sameWall;
            if (!competes(axis) || (isSameWall && !isWidestCovered))
                continue;
            const std::pair rank(!isCovered(axis), stayOf(axis, floor));
            if (rank > bestRank &&
                (!isSameWall || (rank.first && manifoldAlong(axis, a_, b_, near()).count > 0))) {
                bestRank = rank;
                best = axis;
            }
        }
        return best;
    }

private:
    double near() const { return nearOf(contact_.allowance); }

    void findMeetingCorners() {
        double least = square(near());
        for (const Vec2 p : a_.corners)
            for (const Vec2 q : b_.corners)
                if (dot(p - q, p - q) <= least) {
                    least = dot(p - q, p - q);
                    corners_ = {p, q};
                }
    }

    /// The seconds until a corner sinks to `floor` along a face's axis, if it kept to its present path.
    /// Beyond a few ticks all are alike, since noise in the speeds would decide.
    double stayOf(const Axis& axis, double floor) const {
        // A pile must look past the end of its longest step.
        double stay = (state_.bodies[pair_.a].isInPile ? 2 * tuning::longestPileStep : 4) * state_.tick();
        const bool isOnA = axis.kind == Axis::Kind::FaceOfA;
        const Vec2 base = isOnA ? a_.corners[axis.cornerOfA] : b_.corners[axis.cornerOfB];
        for (const Vec2 corner : (isOnA ? b_ : a_).corners) {
            const double rate =
                dot(contact_.a.velocityAt(corner) - contact_.b.velocityAt(corner), axis.normal);
            const double gap = dot(corner - base, isOnA ? -axis.normal : axis.normal) - floor;
            stay =
                std::min(stay, fallTime(gap, rate,
                                        dot(contact_.a.acceleration - contact_.b.acceleration, axis.normal)));
        }
        return stay;
    }

    bool isCovered(const Axis& axis) const {
        return corners_ && ((!b_.normals.empty() &&
                             isCoveredAt(state_, pair_, false, corners_->second, axis.normal, near())) ||
                            (!a_.normals.empty() &&
                             isCoveredAt(state_, pair_, true, corners_->first, -axis.normal, near())));
    }

    State& state_;
    const Pair& pair_;
    const Contact& contact_;
    const Hull& a_;
    const Hull& b_;
    std::optional<std::pair<Vec2, Vec2>> corners_; ///< The corners of `a` and `b` that meet, if any do.
};

void carryForces(const Load& load, Contact& contact) {
    if (contact.count == 0 || !load.isPressed())
        return;
    const std::array arms{contact.placeOf(contact.all[0]) - contact.a.position,
                          contact.placeOf(contact.all[1]) - contact.a.position};
    const std::array forces = load.forcesAt(contact.normal, std::span(arms).first(contact.count));
    contact.all[0].force = forces[0];
    contact.all[1].force = forces[1];
}

/// Sets the tread of a contact with a wall, and whether it is on a bend.
void findBend(const State& state, const Pair& pair, Contact& contact) {
    const std::vector<Vec2>& faces = pair.wall->hull.normals;
    if (faces.empty() || contact.count == 0)
        return;
    const Vec2 turn = contact.b.turn();
    const Vec2 normal = unrotated(contact.normal, turn);
    const Vec2 face = std::ranges::max(faces, {}, [&](Vec2 one) { return dot(one, normal); });
    if (dot(face, normal) <= 0 || std::abs(cross(face, normal)) > tuning::gentleBend)
        return;
    const ContactPoint nearest = std::ranges::min(contact.points(), {}, &ContactPoint::gap);
    contact.tread = {face, unrotated(contact.placeOf(nearest) - contact.b.position, turn)};
    const Body& body = state.bodies[pair.a];
    const double bend = body.isPacked ? 0 : body.ride.bendTo(*contact.tread, body.reach);
    const double slide = std::abs(
        cross(contact.a.velocityAt(nearest.corner) - contact.b.velocityAt(nearest.corner), contact.normal));
    double approach = 0;
    for (const ContactPoint& point : contact.points())
        approach = std::max(approach, point.gap <= state.scalesOf(pair).slop() ? -point.rate : 0);
    contact.isOnBend = isGraze(bend, approach, slide,
                               std::abs(dot(state.stage->settings.gravity, contact.normal)) * state.tick());
    if (contact.isOnBend)
        contact.allowance.slow = std::max(contact.allowance.slow, 1.01 * approach);
}

} // namespace

double turningOf(const State& state, const Contact& contact) {
    const Pair& pair = state.pairs[contact.pair];
    const auto omegaOf = [](const Sweep& sweep, const Path& path) {
        return sweep.hull.reach > 0 ? std::abs(path.omega()) : 0;
    };
    return std::max({std::abs(contact.all[0].turnRate), omegaOf(state.sweepOfA(pair), contact.a),
                     omegaOf(state.sweepOfB(pair), contact.b)});
}

double rollingRadiusOf(const State& state, const Pair& pair) {
    const auto curvatureOf = [](const Sweep& sweep) {
        return sweep.hull.radius > 0 ? 1 / sweep.hull.radius : 0;
    };
    const double curvature =
        curvatureOf(state.sweepOfA(pair)) + (pair.wall ? 0 : curvatureOf(state.sweepOfB(pair)));
    return curvature > 0 ? 1 / curvature : 0;
}

bool mayBeWithin(State& state, const Pair& pair, double reach) {
    ++state.work;
    if (pair.isWithSensor())
        return false;
    if (!pair.wall) {
        const Vec2 off = state.bodies[pair.a].path.at(state.now).position -
                         state.bodies[pair.b].path.at(state.now).position;
        if (dot(off, off) > square(state.reachOf(pair) + reach))
            return false;
    }
    return !state.staysApart(pair, state.now, reach);
}

std::optional<Contact> measuredContactOf(State& state, Index index, double reach) {
    Pair& pair = state.pairs[index];
    const Sweep a = state.sweepOfA(pair);
    const Sweep b = state.sweepOfB(pair);
    const Path pathA = a.path.at(state.now);
    const Path pathB = b.path.at(state.now);
    const Axis widest = state.searcher.compare(a, b, state.now);
    const Allowance allowance = allowanceOf(state, pair);
    if (!pair.isWithMover())
        pair.clearance = widest.gap - allowance.touching() + state.travelOf(pair, state.now);
    if (widest.gap > reach + allowance.touching())
        return std::nullopt;
    Contact contact{index, {}, pathA, pathB, allowance};
    const std::optional<Axis> axis = AxisChoice(state, contact).from(widest);
    if (!axis)
        return std::nullopt;
    contact.normal = axis->normal;
    const Hull& hullB = state.searcher.b();
    // A round shape's widest axis is its true normal, so its nearest point is never beside the face.
    const double leeway = a.hull.radius + b.hull.radius > 0 ? infinity : nearOf(allowance);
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
    if (pair.wall)
        findBend(state, pair, contact);
    return contact;
}

} // namespace carom::bodies
