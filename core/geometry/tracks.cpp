#include "geometry/tracks.h"

namespace carom {
namespace {

constexpr double halfTurn = 180;

/// A vertex, with the vectors from it to its neighbours. An end of a path has the same neighbour twice.
struct Vertex {
    Vec2 position;
    Vec2 back;
    Vec2 ahead;
};

/// Whether the shape can be touched only from the outer side of its edges. That holds for a simple polygon:
/// it runs clockwise on screen, so perpendicular() of each edge points outward. Other shapes can be touched
/// on both sides.
bool isOneSided(const ConvexParts& parts) {
    return parts.skeleton.closed && !parts.crossesItself;
}

/// Visits the vertex at which an edge starts and, for the last edge of an open path, also its end. Skips the
/// reflex vertices of a simple polygon.
template <class Visit>
void forEachVertex(const ConvexParts& parts, Index edge, Visit visit) {
    const std::vector<Vec2>& points = parts.skeleton.points;
    const Vec2 run = parts.edge(edge).to - points[edge];
    const Vec2 back = edge > 0                ? points[edge - 1] - points[edge]
                      : parts.skeleton.closed ? points.back() - points[0]
                                              : run;
    if (!isOneSided(parts) || cross(back, run) <= 1e-12 * std::abs(dot(back, run)))
        visit(Vertex{points[edge], back, run});
    if (!parts.skeleton.closed && edge + 2 == points.size())
        visit(Vertex{points.back(), -run, -run});
}

/// Splits `track` at the parameter 0, and adds each part oriented so that it leads away from there.
void addBothWays(TouchTrack track, std::vector<TouchTrack>& tracks) {
    const double from = track.from;
    const double to = track.to;
    track.from = std::max(from, 0.0);
    if (to >= 0)
        tracks.push_back(track);
    if (from >= 0)
        return;
    Vec2& onward = track.radius == 0 ? track.direction : track.across;
    onward = -onward;
    track.from = std::max(-to, 0.0);
    track.to = -from;
    tracks.push_back(track);
}

/// Adds the straight tracks on which a vertex of one shape slides along an edge of the other, `owner`. `sign`
/// is 1 if the vertex belongs to the moving shape, and -1 if the edge does.
void addSlides(const ConvexParts& owner, Index edge, const Vertex& vertex, double sign, double radius,
               std::vector<TouchTrack>& tracks) {
    const Segment face = owner.edge(edge);
    const Vec2 run = face.to - face.from;
    // The vertex can touch the edge only from a side on which both of its neighbouring vertices lie.
    const auto leansOn = [&](double side) {
        const auto isOutside = [&](Vec2 way) {
            return side * cross(way, run) >= -1e-12 * std::abs(dot(way, run));
        };
        return isOutside(vertex.back) && isOutside(vertex.ahead);
    };
    for (const double side : {1.0, -1.0})
        if (run != Vec2{} && (side > 0 || !isOneSided(owner)) && leansOn(side)) {
            const Vec2 direction = unit(run) * sign;
            const Vec2 normal = perpendicular(direction) * side;
            const Vec2 start = (face.from - vertex.position) * sign;
            const double from = dot(start, direction);
            addBothWays({normal * (dot(start, normal) + radius), direction, {}, 0, from, from + length(run)},
                        tracks);
        }
}

/// Adds the round tracks on which a circle of the moving shape, centred at `centre`, rolls round the outside
/// of a vertex.
void addRoll(const Vertex& vertex, Vec2 centre, double radius, std::vector<TouchTrack>& tracks) {
    const double opening = degreesBetween(vertex.back, vertex.ahead);
    const Vec2 first = -perpendicular(opening >= 0 ? vertex.ahead : vertex.back);
    const Vec2 origin = vertex.position - centre;
    const Vec2 direction = unit(-origin);
    const double from = degreesBetween(direction, first);
    const double to = from + halfTurn - std::abs(opening);
    addBothWays({origin, direction, -perpendicular(direction), radius, from, std::min(to, halfTurn)}, tracks);
    if (to > halfTurn)
        addBothWays({origin, direction, -perpendicular(direction), radius, -halfTurn, to - 2 * halfTurn},
                    tracks);
}

/// Visits each parameter t at which the track's whole line or circle meets the line through `point` with the
/// unit `normal` n. With h = dot(point - origin, n), it solves
///   straight track:  t dot(direction, n) = h
///   round track:     radius cos(t - phi) = h, where phi = atan2(dot(across, n), dot(direction, n))
template <class Visit>
void meetLine(const TouchTrack& track, Vec2 point, Vec2 normal, Visit visit) {
    const double height = dot(point - track.origin, normal);
    const Vec2 rates{dot(track.direction, normal), dot(track.across, normal)};
    if (track.radius == 0) {
        if (rates.x != 0)
            visit(height / rates.x);
    } else if (std::abs(height) <= track.radius) {
        const double spread = degreesOfCosine(height / track.radius);
        for (const double side : {-spread, spread})
            visit(std::remainder(degreesOf(rates) + side, 2 * halfTurn));
    }
}

/// Visits each parameter t at which the track's whole line or circle meets the circle of `radius` about
/// `centre`. With c = centre - origin, a straight track meets it at
///   t = dot(c, direction) ± sqrt(radius² - cross(c, direction)²).
/// A round track always has the same radius, so it meets the circle on the two centres' perpendicular
/// bisector.
template <class Visit>
void meetCircle(const TouchTrack& track, Vec2 centre, double radius, Visit visit) {
    const Vec2 offset = centre - track.origin;
    if (track.radius > 0)
        return meetLine(track, track.origin + offset / 2, unit(offset), visit);
    if (const double squared = square(radius) - square(cross(offset, track.direction)); squared >= 0)
        for (const double side : {-1.0, 1.0})
            visit(dot(offset, track.direction) + side * std::sqrt(squared));
}

} // namespace

void addTracks(const ConvexParts& a, Index edgeOfA, const ConvexParts& b, Index edgeOfB,
               std::vector<TouchTrack>& tracks) {
    const double radius = b.skeleton.radius;
    assert(a.skeleton.radius == 0);
    forEachVertex(b, edgeOfB,
                  [&](const Vertex& vertex) { addSlides(a, edgeOfA, vertex, 1, radius, tracks); });
    forEachVertex(a, edgeOfA, [&](const Vertex& vertex) {
        addSlides(b, edgeOfB, vertex, -1, radius, tracks);
        if (radius > 0)
            for (const Vec2 centre : b.skeleton.points)
                addRoll(vertex, centre, radius, tracks);
    });
}

double nextGraze(const TouchTrack& track, double after, const Segment& still, const Segment& moving,
                 double radius, double noise) {
    // The two edges overlap at the offsets within `radius` of a parallelogram, their Minkowski difference.
    // That region's boundary lies on the lines and circles tried below. Only parts of those are boundary, so
    // each candidate is checked against the true distance.
    const std::array corners{still.from - moving.from, still.to - moving.from, still.to - moving.to,
                             still.from - moving.to};
    const double earliest = after + track.parameterAlong(noise);
    double first = infinity;
    const auto offer = [&](double parameter) {
        if (parameter <= earliest || parameter >= first)
            return;
        if (std::abs(gapBetween(still, shifted(moving, track.at(parameter))) - radius) <= noise)
            first = parameter;
    };
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Segment& side = i % 2 == 0 ? still : moving;
        const Vec2 normal = unit(perpendicular(side.to - side.from));
        meetLine(track, corners[i] + normal * radius, normal, offer);
        if (radius > 0) {
            meetLine(track, corners[i] - normal * radius, normal, offer);
            meetCircle(track, corners[i], radius, offer);
        }
    }
    return first;
}

} // namespace carom
