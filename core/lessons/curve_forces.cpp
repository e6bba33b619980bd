// A curve is drawn as short faces, and a run turns a rider at each bend between them; see simulation/ride.h.
// So the solver's force on a face lacks the centripetal part. Let the rider have the mass m and the speed v,
// its centre's path the curvature k, and the other forces the sum F. Along its normal n the true curve gives
//
//   N = m v² k - F·n
//
// Friction is μ N against any slip. Without slip it is -F·t I / (I + m r²) along the tangent t, up to μ N.

#include "lessons/curve_forces.h"

#include "geometry/shapes.h"
#include "scene/material.h"
#include "tuning.h"

namespace carom {
namespace {

/// The place on a curve that is nearest to a rider's centre.
struct Footing {
    Vec2 point;
    Vec2 normal;          ///< Toward the rider.
    double curvature = 0; ///< Of the centre's path. It is positive in a hollow.
};

/// Empty unless the nearest face has a gentle bend at both ends.
std::optional<Footing> footingOn(const Geometry& track, Vec2 centre) {
    const std::vector<Vec2> points = verticesOf(track);
    const std::size_t count = points.size();
    const bool isClosed = std::holds_alternative<Polygon>(track);
    const auto footOn = [&](std::size_t face) {
        return closestOnSegment(centre, points[face], points[(face + 1) % count]);
    };
    std::size_t face = 0;
    for (std::size_t other = 1; other < (isClosed ? count : count - 1); ++other)
        face = length(footOn(other) - centre) < length(footOn(face) - centre) ? other : face;
    if (!isClosed && (face == 0 || face + 2 >= count))
        return std::nullopt;
    const auto edge = [&](std::size_t step) {
        return points[(face + step) % count] - points[(face + step + count - 1) % count];
    };
    const Vec2 normal = unit(centre - footOn(face));
    const std::array bends{-dot(unit(edge(0)) - unit(edge(1)), normal),
                           dot(unit(edge(2)) - unit(edge(1)), normal)};
    if (std::max(length(unit(edge(0)) - unit(edge(1))), length(unit(edge(2)) - unit(edge(1)))) >
        tuning::gentleBend)
        return std::nullopt;
    if (length(edge(1)) > 4 * std::min(length(edge(0)), length(edge(2)))) // It is a straight stretch.
        return std::nullopt;
    const double curvature =
        (bends[0] + bends[1]) / (length(edge(1)) + (length(edge(0)) + length(edge(2))) / 2);
    return Footing{footOn(face), normal, curvature / (1 - curvature * length(centre - footOn(face)))};
}

} // namespace

void followCurves(std::vector<Force>& forces, const Pose& pose, const Scene& scene) {
    const Shape& rider = scene.shapes[pose.shape];
    const Body body{pose.motion, massOf(rider)};
    for (const Shape& track : scene.shapes) {
        if (countVertices(track.geometry) < 4 || track.sensor || bodyTypeOf(track) != BodyType::Fixed ||
            !overlaps(bounds(track.geometry), boxAround(body.position, 1.5 * body.reach)))
            continue;
        const std::optional<Footing> footing = footingOn(track.geometry, body.position);
        if (!footing ||
            std::abs(dot(body.velocity, footing->normal)) >= tuning::gentleBend * length(body.velocity))
            continue;
        // A rider that hardly presses skims the faces, by up to half a percent of the curve's radius.
        const double skim = std::min(0.005 / std::abs(footing->curvature), body.reach / 5);
        if (std::abs(separation(posed(rider, pose.motion), track.geometry).distance) > skim)
            continue;
        std::erase_if(forces, [&](const Force& force) {
            return force.shape == pose.shape &&
                   (force.kind == Force::Kind::Normal || force.kind == Force::Kind::Friction) &&
                   separation(Point{force.point}, track.geometry).distance <= skim;
        });
        Vec2 others;
        for (const Force& force : forces)
            others += force.shape == pose.shape ? force.force : Vec2{};
        const double normal =
            body.mass * dot(body.velocity, body.velocity) * footing->curvature - dot(others, footing->normal);
        if (normal <= 0)
            continue;
        forces.push_back({Force::Kind::Normal, pose.shape, footing->point, footing->normal * normal});
        const Vec2 tangent = perpendicular(footing->normal);
        const double arm = length(body.position - footing->point);
        const double slip = dot(body.velocity, tangent) + body.spin * radiansPerDegree * arm;
        const double most =
            normal * frictionBetween(materialOf(rider), materialOf(track), scene.settings.simulation);
        const double rolling = dot(others, tangent) * body.inertia / (body.inertia + body.mass * square(arm));
        const double friction = std::abs(slip) > 0.05 * length(body.velocity)
                                    ? std::copysign(most, slip)
                                    : std::clamp(rolling, -most, most);
        if (friction != 0)
            forces.push_back({Force::Kind::Friction, pose.shape, footing->point, tangent * -friction});
    }
}

} // namespace carom
