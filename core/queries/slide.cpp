#include "queries/slide.h"

#include "geometry/free_place.h"

#include <utility>

namespace carom {
namespace {

/// Each edge of a finely cut curve can take a round. What is left of the move after the last is dropped.
constexpr int mostSlideRounds = 256;
/// A body that has met so many surfaces without getting on is in a corner.
constexpr std::size_t mostStopsInOnePlace = 6;

/// Pushes the body out of the deepest overlap, again and again, until none is deeper than `allowed`.
std::optional<Vec2> pushedOut(Terrain& terrain, Vec2 from, double reach, double allowed) {
    Vec2 offset = from;
    Vec2 previous;
    for (int round = 0; round < 8; ++round) {
        const Clearance deepest = terrain.deepestAt(offset);
        if (deepest.gap >= -allowed) {
            // The earlier pushes may have been across seams, and needless.
            const Vec2 straight = from + previous * dot(offset - from, previous);
            return round > 1 && terrain.deepestAt(straight).gap >= -allowed ? straight : offset;
        }
        // Between two surfaces that face each other, it leaves along the one that it has just cleared.
        const Vec2 way = dot(previous, deepest.normal) < 0 ? perpendicular(previous) : deepest.normal;
        if (std::abs(dot(way, deepest.normal)) < 0.01)
            break; // The sides of a corridor.
        offset -= way * (deepest.gap / dot(way, deepest.normal));
        previous = deepest.normal;
        if (!(length(offset - from) <= reach))
            break;
    }
    return std::nullopt;
}

/// Straight up, if that puts the body on ground within `height`.
std::optional<Vec2> raisedOut(Terrain& terrain, const SlideRules& rules, double height) {
    const Vec2 above = rules.up * height;
    if (terrain.deepestAt(above).gap < -rules.slop / 2)
        return std::nullopt;
    ShapeSweep down(-above, {rules.slop, rules.noise, Skim::Never, IfInside::StopsIfDeeper});
    terrain.sweepFrom(above, down);
    return down.stop && rules.isGround(down.stop->normal) ? std::optional(above * (1 - down.stop->time))
                                                          : std::nullopt;
}

/// For a body that begins `depth` deep in solids. The way out never leads through a solid that it was clear
/// of.
std::optional<Vec2> wayOut(Terrain& terrain, const SlideRules& rules, double depth) {
    const auto isOpen = [&](Vec2 offset) {
        ShapeSweep sweep(offset, {rules.slop, rules.noise, Skim::Past, IfInside::Passes});
        terrain.sweepFrom({}, sweep);
        return !sweep.stop || (1 - sweep.stop->time) * length(offset) <= rules.slop;
    };
    // The shortest way out of ground that rises would take the body down its slope, or off its edge. The
    // first height serves for the steepest ground.
    if (rules.up != Vec2{})
        for (const double height : {depth / rules.groundCosine + rules.slop, rules.size / 4})
            if (const auto raised = raisedOut(terrain, rules, std::min(height, rules.size));
                raised && isOpen(*raised))
                return raised;
    if (const auto pushed = pushedOut(terrain, {}, rules.size, rules.slop / 2); pushed && isOpen(*pushed))
        return pushed;
    // Among tiles, the shortest way out of each can lead into the next.
    return nearestFreeOffset(rules.size / 16, rules.size, [&](Vec2 offset) {
        return terrain.deepestAt(offset).gap >= -rules.slop / 2 && isOpen(offset);
    });
}

/// What a surface leaves of a move.
Vec2 deflected(Vec2 move, Vec2 normal, const SlideRules& rules) {
    if (dot(move, normal) >= 0)
        return move;
    const Vec2 tangent = perpendicular(normal);
    // Ground keeps the part across gravity, so nothing slips down it. A steep slope keeps the part along
    // gravity, so nothing walks up it.
    const Vec2 kept = rules.isGround(normal)      ? perpendicular(rules.up)
                      : dot(normal, rules.up) > 0 ? rules.up
                                                  : tangent;
    return tangent * (dot(move, kept) / dot(tangent, kept));
}

class Slider {
public:
    Slider(Terrain& terrain, const SlideRules& rules) : terrain_(terrain), rules_(rules) {}

    SlidePath run(Vec2 move) && {
        leaveSolids();
        slideBy(move);
        if (rules_.snapDistance > 0 && dot(move, rules_.up) <= 0)
            snapToGround();
        return std::move(path_);
    }

private:
    ShapeSweep sweepBy(Vec2 step, Skim skim) const {
        ShapeSweep sweep(step, {rules_.slop, rules_.noise, skim, IfInside::StopsIfDeeper});
        terrain_.sweepFrom(path_.offset, sweep);
        return sweep;
    }

    void advance(Vec2 step) {
        terrain_.pass(path_.offset, step);
        path_.offset += step;
    }

    /// Ends an overlap within the slop, so that low steps do not add up, and returns its depth. A tight
    /// corridor may have room only to halve it.
    double lift() {
        const double depth = -terrain_.deepestAt(path_.offset).gap;
        if (depth <= rules_.noise || depth > rules_.slop + rules_.noise)
            return 0;
        std::optional<Vec2> free = pushedOut(terrain_, path_.offset, 3 * depth, rules_.noise);
        if (!free && depth > rules_.slop / 4)
            free = pushedOut(terrain_, path_.offset, 3 * depth, depth / 2);
        path_.offset = free.value_or(path_.offset);
        return free ? depth : 0;
    }

    void leaveSolids() {
        const double depth = -terrain_.deepestAt({}).gap;
        if (depth > rules_.slop + rules_.noise) {
            const std::optional<Vec2> out = wayOut(terrain_, rules_, depth);
            path_.stuck = !out;
            advance(out.value_or(Vec2{}));
            // What pushed it is what it would meet on the way back.
            if (std::optional<SweepStop> stop = out ? sweepBy(-*out, Skim::Never).stop : std::nullopt) {
                const Vec2 touching = *out * (1 - std::exchange(stop->time, 0));
                path_.push = {*stop, touching};
            }
        }
        if (depth > rules_.noise)
            lift();
    }

    /// The body has met a corner, and `sweep` goes along the face that it took for the surface. If another
    /// surface is right here too, and the corner does not block the way along that, then the corner was a
    /// seam.
    bool wasSeam(const ShapeSweep& sweep, Vec2 rest) const {
        if (!sweep.stop || path_.stops.size() == firstHere_ || !path_.stops.back().stop.atCorner ||
            dot(path_.stops.back().stop.normal, sweep.stop->normal) < -0.5 ||
            -dot(sweep.move, sweep.stop->normal) * sweep.stop->time > rules_.slop)
            return false;
        const ShapeSweep other = sweepBy(deflected(rest, sweep.stop->normal, rules_), Skim::Along);
        return !other.stop || length(other.move) * other.stop->time > 4 * rules_.slop;
    }

    bool isCornered(Vec2 normal) const {
        const auto here = std::span(path_.stops).subspan(firstHere_);
        return here.size() >= mostStopsInOnePlace ||
               std::ranges::any_of(here, [&](const SlideStop& one) { return one.stop.normal == normal; });
    }

    /// Each surface deflects what is left of the move itself, and not what the one before made of it. So a
    /// surface that is left behind costs no speed.
    void slideBy(Vec2 move) {
        double left = 1;
        const auto rest = [&] { return rules_.homes ? move - path_.offset : move * left; };
        Vec2 step = move;
        Vec2 retriedAt{infinity, infinity};
        for (int round = 0; round < mostSlideRounds; ++round) {
            // The first sweep must not skim, or slight gravity would never find the ground.
            const ShapeSweep sweep = sweepBy(step, round == 0 ? Skim::Never : Skim::Along);
            const bool replaces = wasSeam(sweep, rest());
            const double time = replaces ? 0 : sweep.stop ? sweep.stop->time : 1;
            if (replaces)
                path_.stops.pop_back();
            if (square(time) * dot(step, step) > square(rules_.slop / 16))
                firstHere_ = path_.stops.size();
            advance(step * time);
            left *= 1 - time;
            step = step * (1 - time);
            const double lifted = sweep.dipped && !replaces ? lift() : 0;
            if (!sweep.stop)
                return;
            // The next step may have been too high only because it had sunk, so it tries once more.
            if (lifted > rules_.slop / 4 && length(path_.offset - retriedAt) > 4 * rules_.slop) {
                retriedAt = path_.offset;
                if (!path_.stops.empty() && path_.stops.back().stop.atCorner)
                    path_.stops.pop_back();
                firstHere_ = path_.stops.size();
                step = rest();
                continue;
            }
            const Vec2 normal = sweep.stop->normal;
            if (isCornered(normal)) {
                const Vec2 other = path_.stops.back().stop.normal;
                path_.wedged = dot(move, rules_.up) < 0 &&
                               cross(normal, rules_.up) * cross(other, rules_.up) < 0 &&
                               dot(normal + other, rules_.up) > 0;
                return;
            }
            path_.stops.push_back({*sweep.stop, path_.offset});
            path_.stops.back().stop.time = 1 - left;
            step = deflected(rest(), normal, rules_);
            if (dot(step, step) <= 1e-28 * dot(move, move))
                return;
        }
    }

    void snapToGround() {
        const ShapeSweep sweep = sweepBy(rules_.up * -rules_.snapDistance, Skim::Never);
        if (!sweep.stop || !rules_.isGround(sweep.stop->normal))
            return;
        advance(sweep.move * sweep.stop->time);
        path_.stops.push_back({*sweep.stop, path_.offset});
        path_.stops.back().stop.time = 1;
    }

    Terrain& terrain_;
    const SlideRules& rules_;
    SlidePath path_;
    std::size_t firstHere_ = 0; ///< The first of the stops since the body last got on.
};

} // namespace

SlidePath slideThrough(Terrain& terrain, Vec2 move, const SlideRules& rules) {
    return Slider(terrain, rules).run(move);
}

} // namespace carom
