#include "findings/finding.h"
#include "geometry/shapes.h"

namespace carom {
namespace {

/// A shape that should have a size, and has none in some direction.
std::optional<Vec2> checkSize(const RuleInput& input) {
    const bool hasNone =
        std::visit(Match{[](const Rect& rect) { return rect.width == 0 || rect.height == 0; },
                         [](const Point&) { return false; },
                         [&](const Polygon&) { return !skeletonOf(input.geometry).closed; },
                         [&](const Polyline&) { return longerSide(bounds(input.geometry)) == 0; },
                         [](const OneOf<Circle, Ball, Capsule> auto& round) { return round.radius == 0; }},
                   input.geometry);
    return hasNone ? std::optional(centreOf(bounds(input.geometry))) : std::nullopt;
}

} // namespace

extern const Rule zeroSizeRule{"zero-size", translatable("Rules", "has no size"), checkSize};

} // namespace carom
