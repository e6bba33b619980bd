#include "queries/stairs.h"

namespace carom {
namespace {

/// A straight move as far as it gets.
struct Probe {
    Probe(Terrain& terrain, const SlideRules& rules, Vec2 from, Vec2 move, Skim skim) {
        ShapeSweep sweep(move, {rules.slop, rules.noise, skim, IfInside::StopsIfDeeper});
        terrain.sweepFrom(from, sweep);
        stop = sweep.stop;
        made = stop ? move * stop->time : move;
    }

    std::optional<SweepStop> stop;
    Vec2 made;
};

/// How far below the body there is something to stand on, for a body that rests on the steep surface `on`. It
/// looks beside that surface, ever farther off, until it finds ground.
std::optional<double> dropBeside(Terrain& terrain, const SlideRules& rules, Vec2 offset,
                                 const SweepStop& on) {
    const double steepness = dot(on.normal, rules.up);
    if (steepness <= parallelSine)
        return std::nullopt;
    const Vec2 away = unit(rules.levelPartOf(on.normal));
    for (const double share : {0.125, 0.25, 0.5}) {
        const Probe aside(terrain, rules, offset, away * (share * rules.size), Skim::Past);
        const Probe down(terrain, rules, offset + aside.made, rules.up * -(rules.stepHeight + rules.slop),
                         Skim::Never);
        if (down.stop && rules.isGround(down.stop->normal))
            return length(down.made) - terrain.overFoot(offset + aside.made + down.made, *down.stop);
    }
    return std::nullopt;
}

struct ClimbAttempt {
    Vec2 way;
    double walk = 0;
    double height = 0;  ///< How far the body is raised before it goes forward.
    double highest = 0; ///< The highest tread that counts, above the body's lowest point.
};

std::optional<Climb> climbFrom(Terrain& terrain, const SlideRules& rules, Vec2 offset,
                               const ClimbAttempt& attempt) {
    const Vec2 up = Probe(terrain, rules, offset, rules.up * attempt.height, Skim::Past).made;
    const double room = length(Probe(terrain, rules, offset + up, attempt.way * rules.size, Skim::Past).made);
    const auto landingAt = [&](double ahead) {
        return Probe(terrain, rules, offset + up + attempt.way * ahead, -up, Skim::Never);
    };
    constexpr int tries = 16;
    for (int tried = 0; tried < tries && rules.size * tried / tries + 4 * rules.slop < room; ++tried) {
        const double ahead = std::min(rules.size * (tried + 1) / tries, room);
        const Probe tread = landingAt(ahead);
        if (!tread.stop)
            break;
        if (!rules.isGround(tread.stop->normal))
            continue;
        const double rise = dot(up + tread.made, rules.up);
        if (rise <= rules.slop ||
            rise + terrain.overFoot(offset + up + attempt.way * ahead + tread.made, *tread.stop) >
                attempt.highest)
            break;
        const double forward = std::min(ahead, attempt.walk);
        const Probe landing = forward == ahead ? tread : landingAt(forward);
        return Climb{{up, attempt.way * forward, landing.made},
                     landing.stop.value_or(*tread.stop),
                     ahead < attempt.walk ? ahead / attempt.walk : 1};
    }
    return std::nullopt;
}

} // namespace

bool isOnStairEdge(Terrain& terrain, const SlideRules& rules, Vec2 offset, const SweepStop& on) {
    return rules.stepHeight > 0 && dropBeside(terrain, rules, offset, on);
}

std::optional<Climb> climbAt(Terrain& terrain, const SlideRules& rules, Vec2 offset, const SweepStop& riser,
                             Vec2 way, double walk) {
    const Probe floor(terrain, rules, offset, rules.up * -(rules.snapDistance + 2 * rules.slop), Skim::Never);
    const std::optional<double> drop =
        floor.stop && rules.isGround(floor.stop->normal)
            ? length(floor.made) - terrain.overFoot(offset + floor.made, *floor.stop)
            : dropBeside(terrain, rules, offset, riser);
    if (!drop || *drop >= rules.stepHeight)
        return std::nullopt;
    // The stair's height counts from the ground, and not from the body.
    const double highest = rules.stepHeight - *drop + rules.slop;
    // A doorway may have no room for the whole height. A round body touches the stair at its edge, and a box
    // halfway up it.
    const double touch = terrain.overFoot(offset, riser);
    for (const double height : {highest, 2 * touch, touch})
        if (height > rules.slop && height <= highest)
            if (std::optional<Climb> climb = climbFrom(terrain, rules, offset, {way, walk, height, highest}))
                return climb;
    return std::nullopt;
}

} // namespace carom
