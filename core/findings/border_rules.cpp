#include "findings/finding.h"

namespace carom {
namespace {

/// The place is the top-right corner of the shape's bounds.
template <Placement wanted>
std::optional<Vec2> checkBorder(const RuleInput& input) {
    if (placement(input.geometry, input.world, input.tolerance) != wanted)
        return std::nullopt;
    const Box box = bounds(input.geometry);
    return Vec2{box.max.x, box.min.y};
}

} // namespace

extern const Rule crossingRule{"crossing", translatable("Rules", "crossing the world's border"),
                               checkBorder<Placement::Crossing>, true};
extern const Rule outsideRule{"outside", translatable("Rules", "outside the world"),
                              checkBorder<Placement::Outside>, true};

} // namespace carom
