#include "queries/sweep.h"

#include <tuple>

namespace carom {
namespace {

constexpr double parallelCosine = 1 - square(parallelSine) / 2;

template <class Difference>
bool leavesOutline(const Difference& shape, Vec2 move, const FirstTouch& touch, double noise) {
    bool leaves = dot(move, touch.normal) > noise;
    for (std::size_t face = 0; face < shape.size(); ++face)
        leaves = leaves || (heightOver(shape, face, {}) >= shape.radius - noise &&
                            heightOver(shape, face, move) > shape.radius + 2 * noise);
    return leaves;
}

/// For a mover inside the shape, finds a face under which the move would take it deeper, and returns its
/// normal. The mover must be less than `depth` beneath that face, and nearer to it than to the shape's
/// opposite side.
template <class Difference>
std::optional<Vec2> nearSideAgainst(const Difference& shape, Vec2 move, double depth) {
    for (std::size_t face = 0; face < shape.size(); ++face) {
        const Vec2 normal = shape.normal(face);
        const double under = -heightOver(shape, face, {});
        if (under + shape.radius >= depth || -dot(move, normal) <= 1e-14 * length(move) ||
            shape.vertex(face) == shape.vertex(faceAfter(shape, face)))
            continue;
        for (std::size_t other = 0; other < shape.size(); ++other)
            if (-dot(shape.vertex(other), normal) > under)
                return normal;
    }
    return std::nullopt;
}

/// The vertex or face of a convex piece that lies farthest along a normal.
struct PieceFront {
    double height = -infinity; ///< Its coordinate along the normal.
    Interval leading;          ///< The interval that it covers across the normal.
};

PieceFront frontOf(Faces faces, Vec2 offset, Vec2 normal, Vec2 across, double level) {
    PieceFront front;
    for (const Face& face : faces)
        front.height = std::max(front.height, dot(face.from + offset, normal));
    for (const Face& face : faces)
        if (dot(face.from + offset, normal) >= front.height - level)
            front.leading = including(front.leading, dot(face.from + offset, across));
    return front;
}

} // namespace

void ShapeSweep::offer(const SweepStop& found, double rank) {
    if (stop && std::tie(rank, found.shape, found.stillPiece, found.moverPiece) >=
                    std::tie(rank_, stop->shape, stop->stillPiece, stop->moverPiece))
        return;
    stop = found;
    rank_ = rank;
    limit = std::clamp(rank, 0.0, 1.0);
}

template <class Difference>
void ShapeSweep::testPieces(const Difference& difference, SweepStop found, const TopSide* only) {
    const std::optional<FirstTouch> touch = firstTouchOf(difference, move, limit, rules.noise);
    if (!touch)
        return;
    found.time = touch->time;
    found.normal = touch->normal;
    found.inside = touch->depth > std::max(rules.slop, rules.noise);
    if (found.inside) {
        if (only)
            return;
        if (rules.ifInside == IfInside::Stops)
            offer(found, -1);
        if (rules.ifInside != IfInside::StopsIfDeeper)
            return;
        if (const std::optional<Vec2> normal = nearSideAgainst(difference, move, rules.guardedDepth)) {
            found.normal = *normal;
            return offer(found, 0);
        }
    }
    if (rules.slop == 0) {
        if (found.time > 0 || !leavesOutline(difference, move, *touch, rules.noise))
            offer(found, found.time);
        return;
    }

    // At a seam the mover meets the corner of the next shape, where two faces are within the slop. The one
    // that it closes in on more slowly is the one that it slides along.
    const double allowed = rules.slop + (found.inside ? touch->depth : 0);
    const double touchClosing = -dot(move, touch->normal);
    double closing = infinity;
    double depth = touch->depth;
    for (std::size_t face = 0; face < difference.size() && touchClosing > 0; ++face) {
        const Vec2 normal = difference.normal(face);
        const double faceDepth = difference.radius - heightOver(difference, face, move * found.time);
        if (faceDepth > allowed || dot(normal, touch->normal) < -0.5 ||
            difference.vertex(face) == difference.vertex(faceAfter(difference, face)))
            continue;
        found.atCorner =
            found.atCorner || (closing != infinity && dot(normal, found.normal) < parallelCosine);
        if (-dot(move, normal) < closing) {
            closing = -dot(move, normal);
            depth = faceDepth;
            found.normal = normal;
        }
    }
    if (only && !only->has(found.normal))
        return;
    closing = closing == infinity ? touchClosing : closing;
    dipped = dipped || depth > rules.noise;
    if (closing <= 1e-14 * (std::abs(move.x) + std::abs(move.y)))
        return;
    if (rules.skim != Skim::Never && depthOfLine(difference, move) <= rules.slop / 2) {
        dipped = true;
        return;
    }
    if (rules.skim == Skim::Along && square(closing) < square(parallelSine) * dot(move, move)) {
        // Go on until the mover is half the slop deep, which takes the time (slop / 2 - depth) / closing.
        // Both the chosen face and the tangent at the first touch bound the true depth, so the later of their
        // two times counts.
        found.time += std::max(
            {(rules.slop / 2 - depth) / closing, (rules.slop / 2 - touch->depth) / touchClosing, 0.0});
        dipped = true;
        if (found.time <= 1)
            offer(found, found.time);
        return;
    }
    // Only a slide needs the normal of the face in place of that of a rounded corner beside it. A plain cast
    // reports the true normal.
    if (rules.skim == Skim::Past && !found.atCorner)
        found.normal = touch->normal;
    // A hit at a corner is ranked as if it happened when the slop is used up, so that a hit on a neighbour's
    // plain face comes first.
    offer(found, found.time + (found.atCorner ? std::max(allowed - depth, 0.0) / closing : 0));
}

void ShapeSweep::test(const FacedShape& still, const FacedShape& mover, Index shape, const TopSide* only) {
    if (rules.ifInside == IfInside::Stops && !(still.isUpright && mover.isUpright) &&
        eitherEncloses(still, mover))
        return offer({.normal = Vec2{} - unit(move), .shape = shape, .inside = true}, -1);
    forEachDifference(still, mover, move * limit, rules.noise, rules.padding,
                      [&](const auto& difference, Index i, Index j) {
                          testPieces(difference,
                                     {.normal = {}, .shape = shape, .stillPiece = i, .moverPiece = j}, only);
                      });
}

Clearance clearanceBetween(const FacedShape& still, const FacedShape& mover, double reach, double noise) {
    Clearance least;
    forEachDifference(still, mover, {}, reach, 0, [&](const auto& difference, Index, Index) {
        if (const Clearance found = clearanceOf(difference, noise); found.gap < least.gap)
            least = found;
    });
    return least;
}

bool eitherEncloses(const FacedShape& a, const FacedShape& b) {
    const auto holds = [](const FacedShape& outer, const FacedShape& inner) {
        if (!outer.cut || !outer.cut->parts.crossesItself)
            return false;
        std::array<Face, 4> room;
        const Vec2 point = inner.piece(0, room)[0].from + (inner.offset - outer.offset);
        return encloses(outer.cut->parts, point) &&
               closestPointOn(outer.cut->parts, point).distance > castNoiseAt(outer.box());
    };
    return holds(a, b) || holds(b, a);
}

Vec2 contactPointOf(const FacedShape& still, const FacedShape& mover, Vec2 travel, const SweepStop& stop) {
    std::array<Face, 4> room;
    // A circle's core is one point, which is all of its front.
    const bool isPoint = mover.core.min == mover.core.max;
    const Faces own = isPoint ? Faces() : mover.piece(stop.moverPiece, room);
    const Vec2 first = isPoint ? mover.core.min : own[0].from;
    // Measured from the mover, so that coordinates far from (0, 0) cost no precision.
    const Vec2 origin = first + mover.offset + travel;
    const Vec2 across = perpendicular(stop.normal);
    const double level = 1e-9 * longerSide(mover.core) + castNoiseAt(still.box());
    const Interval b = isPoint ? Interval{0, 0} : frontOf(own, -first, -stop.normal, across, level).leading;
    const PieceFront onStill =
        frontOf(still.piece(stop.stillPiece, room), still.offset - origin, stop.normal, across, level);
    const Interval a = onStill.leading;
    // A face that is parallel to the other only within the slop may have its foremost vertex far from the
    // contact. So the point is clamped to the wider of the two fronts.
    const Interval wider = a.high - a.low > b.high - b.low ? a : b;
    const double middle =
        std::clamp((std::max(a.low, b.low) + std::min(a.high, b.high)) / 2, wider.low, wider.high);
    return origin + across * middle + stop.normal * (onStill.height + still.radius);
}

} // namespace carom
