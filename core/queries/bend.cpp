#include "queries/bend.h"

namespace carom {
namespace {

/// tan(15°), which limits a turn to 30°. Two tangents that far apart stray from their arc by 3.5% of its
/// radius.
constexpr double widestHalfTurn = 0.268;

/// Among the normals that are offered, finds the first that `normal` reaches as it rotates toward `way`. A
/// rotation by the angle a is measured by its "half turn",
///   h = tan(a / 2) = sin(a) / (1 + cos(a)).
/// Two tangents to an arc of radius r that are a apart cross at the distance r h from where each touches it.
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

/// Offers the normals at which a tangent must end: wherever the rules of the slide change, and before the
/// path strays far from the arc.
void offerStations(FirstTurn& turn, const SlideRules& rules) {
    if (rules.up != Vec2{}) {
        // A level tangent at the top of the arc keeps the path from rising above the arc. Under a ceiling,
        // one at the bottom keeps it from dipping below.
        turn.offer(dot(rules.up, turn.way) > 0 ? rules.up : -rules.up);
        // The steepest ground and ceiling, with a margin for rounding.
        const double cosine = std::min(rules.groundCosine + 1e-12, 1.0);
        const Vec2 sideways = perpendicular(rules.up) * std::sqrt(1 - square(cosine));
        for (const Vec2 level : {rules.up * cosine, rules.up * -cosine}) {
            turn.offer(level + sideways);
            turn.offer(level - sideways);
        }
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
        // Going straight on would leave the body beyond² / (2 radius) above the arc. Instead, two tangents of
        // equal length, radius * half, share the rest of the move. Their times must add up to the time left:
        //   radius * half / stepLength + radius * half / nextLength = beyond / stepLength.
        // `nextLength`, the step along the second tangent, depends on `half`, so this is iterated.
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
    // The path meets the next tangent or face, whose normal is n, after the distance
    //   crossing = (radius + dot(vertex, n)) / dot(way, n).
    // But the body may be off its surface by the slop, which would put the crossing with a nearly parallel
    // line far away. So the exact crossing counts only for a body that is on the arc already. Any other turns
    // at `ahead + tangent`.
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
