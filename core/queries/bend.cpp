#include "queries/bend.h"

namespace carom {
namespace {

/// Two tangents that are 30 degrees apart stray from their arc by 3.5% of its radius.
constexpr double widestHalfTurn = 0.268;

/// Finds the first of several normals that `normal` meets as it turns toward `way`. A half turn is the
/// tangent of half the angle: an arc's two tangents cross at that share of its radius from where they touch
/// it.
struct FirstTurn {
    Vec2 normal;
    Vec2 way;
    double halfTurn = infinity;
    Vec2 next{};

    Vec2 turnedBy(double half) const {
        return (normal * (1 - square(half)) + way * (2 * half)) / (1 + square(half));
    }
    void offer(Vec2 target) {
        const double sine = dot(target, way);
        if (const double across = 1 + dot(target, normal); sine > leastTurnSine && sine < halfTurn * across) {
            halfTurn = sine / across;
            next = target;
        }
    }
};

/// Ends a tangent wherever the rules of the slide change, and wherever it would stray far from the arc.
void offerStations(FirstTurn& turn, const SlideRules& rules) {
    if (rules.up != Vec2{}) {
        // With a tangent at its very top, the way is nowhere higher than the arc. Likewise under a ceiling.
        turn.offer(dot(rules.up, turn.way) > 0 ? rules.up : -rules.up);
        // The steepest ground, with a margin for rounding.
        const double cosine = std::min(rules.groundCosine + 1e-12, 1.0);
        const Vec2 sideways = perpendicular(rules.up) * std::sqrt(1 - square(cosine));
        turn.offer(rules.up * cosine + sideways);
        turn.offer(rules.up * cosine - sideways);
    }
    if (turn.halfTurn > widestHalfTurn)
        turn.offer(turn.turnedBy(widestHalfTurn));
}

} // namespace

Bend bendAt(const Brink& brink, Vec2 normal, Vec2 way, double stepLength, Vec2 rest,
            const SlideRules& rules) {
    FirstTurn turn{normal, way};
    const Vec2 aside = unit(perpendicular(rest));
    const Vec2 last = dot(aside, way) > 0 ? aside : -aside;
    turn.offer(last);
    if (turn.halfTurn == infinity)
        return {}; // The move is along the surface anyway.
    if (brink.nextNormal)
        turn.offer(*brink.nextNormal);
    const double ahead = dot(brink.vertex, way);
    if (brink.radius > 0) {
        offerStations(turn, rules);
        // Going straight on would leave the body `beyond^2 / (2 radius)` above the arc. Instead, two tangents
        // of equal length share what is left of the move, by the body's speeds along them.
        if (const double beyond = stepLength - ahead; square(beyond) > brink.radius * rules.slop / 8) {
            double half = beyond / (2 * brink.radius);
            for (int refinement = 0; refinement < 2 && half < 2 * turn.halfTurn; ++refinement) {
                const double nextLength =
                    length(rules.deflected(rest, turn.turnedBy(std::min(half, turn.halfTurn))));
                half = beyond * nextLength / ((stepLength + nextLength) * brink.radius);
            }
            if (half < turn.halfTurn)
                turn.offer(turn.turnedBy(half));
        }
    }
    // The body may be off its line by the slop, which would put the crossing with a nearly parallel line far
    // away. So the exact crossing counts only for a body that is on the arc already.
    const double tangent = brink.radius * turn.halfTurn;
    const double crossing = (brink.radius + dot(brink.vertex, turn.next)) / dot(way, turn.next);
    const double distance =
        std::max(std::clamp(crossing, ahead + tangent, std::max(ahead, 0.0) + tangent), 0.0);
    return {distance / stepLength,
            brink.vertex,
            {0, turn.next, brink.shape, brink.stillPiece, brink.moverPiece},
            turn.next == last,
            (crossing - distance) * dot(way, turn.next) <= rules.noise,
            turn.next == brink.nextNormal || rules.isGround(turn.next) != rules.isGround(normal) ||
                rules.isCeiling(turn.next) != rules.isCeiling(normal)};
}

} // namespace carom
