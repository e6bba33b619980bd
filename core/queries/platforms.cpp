#include "queries/platforms.h"

namespace carom {

Shove shoveBy(std::span<const Platform> platforms, FacedShape body, const SlideRules& rules,
              const std::function<Vec2(Vec2 from, Vec2 move)>& slide) {
    const auto stopOf = [&](const Platform& platform, Vec2 move, Skim skim) {
        ShapeSweep sweep(move, {rules.slop, rules.noise, skim, IfInside::Passes});
        body.offset = platform.move;
        sweep.test(*platform.shape, body, platform.slot, platform.isOneWay ? &rules.top : nullptr);
        return sweep.stop;
    };
    Shove shove;
    // Of the platforms that the body stood on, it goes with the one that rises most.
    const Platform* carrier = nullptr;
    for (const Platform& platform : platforms)
        if (platform.carries && rules.up != Vec2{} &&
            (!carrier || dot(platform.move - carrier->move, rules.up) > 0))
            if (const auto stop = stopOf(platform, rules.up * (-2 * rules.slop), Skim::Never);
                stop && rules.isGround(stop->normal))
                carrier = &platform;
    if (carrier)
        shove.offset = slide({}, carrier->move);

    // A push can lead into the way of another platform, or along a slope and back into the way of this one.
    constexpr int mostRounds = 8;
    for (int round = 0; round <= mostRounds; ++round) {
        bool isClear = true;
        for (const Platform& platform : platforms) {
            const Vec2 relative = shove.offset - platform.move;
            std::optional<SweepStop> stop = stopOf(platform, relative, Skim::Past);
            const double depth = stop ? -dot(relative, stop->normal) * (1 - stop->time) : 0;
            if (depth <= rules.slop / 4)
                continue;
            isClear = false;
            if (round == mostRounds) {
                shove.crushes = shove.crushes || !platform.isOneWay;
                continue;
            }
            // Ground raises the body straight up, so that it does not slip down a slope.
            const Vec2 way = rules.isGround(stop->normal) ? rules.up : stop->normal;
            shove.offset += slide(shove.offset, way * (depth / dot(way, stop->normal)));
            stop->time = 0;
            shove.pushes.push_back({*stop, shove.offset});
        }
        if (isClear)
            break;
    }
    return shove;
}

} // namespace carom
