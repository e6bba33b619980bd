#include "findings/finding.h"

#include "geometry/self_crossing.h"
#include "geometry/shapes.h"

namespace carom {
namespace {

/// Whether a shape that should have a size has none in some direction.
bool hasNoSize(const Geometry& geometry) {
    return std::visit(Match{[](const Rect& rect) { return rect.width == 0 || rect.height == 0; },
                            [](const Point&) { return false; },
                            [&](const Polygon&) { return !skeletonOf(geometry).closed; },
                            [&](const Polyline&) { return longerSide(bounds(geometry)) == 0; },
                            [](const OneOf<Circle, Ball, Capsule> auto& round) { return round.radius == 0; }},
                      geometry);
}

} // namespace

Finding findingOf(const Contact& pair) {
    const Rule rule = pair.relation == Relation::Apart      ? Rule::Apart
                      : pair.relation == Relation::Touching ? Rule::Touching
                                                            : Rule::Overlapping;
    return {rule, Flaw::None, pair.a, pair.b, pair.separation.point, std::abs(pair.separation.distance)};
}

std::vector<Finding> applyRules(Index shape, const Geometry& geometry, const Box& world, double tolerance) {
    std::vector<Finding> findings;
    const auto report = [&](Rule rule, Vec2 place) {
        findings.push_back({.rule = rule, .shape = shape, .place = place});
    };
    if (const Placement found = placement(geometry, world, tolerance); found != Placement::Inside)
        report(found == Placement::Crossing ? Rule::Crossing : Rule::Outside,
               {bounds(geometry).max.x, bounds(geometry).min.y});
    if (hasNoSize(geometry))
        report(Rule::ZeroSize, centreOf(bounds(geometry)));
    if (const std::optional<Vec2> place = selfCrossing(geometry))
        report(Rule::SelfCrossing, *place);
    return findings;
}

} // namespace carom
