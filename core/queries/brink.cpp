#include "queries/brink.h"

#include <tuple>

namespace carom {
namespace {

/// The corner at which the side of `shape` that faces `normal` ends, in the direction `way`. A face is part
/// of that side if the sine of its angle to it is at most `sine`. Normals are compared, and not positions,
/// since the vertices of a long face can be rounded coarsely.
template <class Difference>
Brink brinkOf(const Difference& shape, Vec2 normal, Vec2 way, double sine) {
    std::size_t first = 0;
    double nearest = -infinity;
    for (std::size_t face = 0; face < shape.size(); ++face)
        if (const Vec2 other = shape.normal(face); dot(other, way) > sine)
            if (const double cotangent = dot(other, normal) / dot(other, way); cotangent > nearest) {
                nearest = cotangent;
                first = face;
            }
    const bool isClockwise = cross(normal, way) > 0;
    Brink brink{shape.vertex(isClockwise ? first : faceAfter(shape, first)), shape.radius, std::nullopt};
    // A point or a segment has faces without length, which are no surface.
    for (std::size_t face = first, passed = 0; passed < shape.size() && dot(shape.normal(face), way) > 0;
         ++passed) {
        if (shape.vertex(face) != shape.vertex(faceAfter(shape, face))) {
            brink.nextNormal = shape.normal(face);
            break;
        }
        face = isClockwise ? faceAfter(shape, face) : faceBefore(shape, face);
    }
    return brink;
}

} // namespace

BrinkSearch::BrinkSearch(const FacedShape& still, const FacedShape& mover, const SweepStop& on, Vec2 way,
                         double slop)
    : normal_(on.normal), way_(way), slop_(slop) {
    withDifference(still, on.stillPiece, mover, on.moverPiece, 0, [&](const auto& difference) {
        brink_ = brinkOf(difference, normal_, way_, leastTurnSine);
    });
    brink_.shape = on.shape;
    brink_.stillPiece = on.stillPiece;
    brink_.moverPiece = on.moverPiece;
}

void BrinkSearch::test(const FacedShape& still, const FacedShape& mover, Index shape, double distance) {
    forEachDifference(still, mover, way_ * distance, slop_, 0, [&](const auto& difference, Index i, Index j) {
        const auto isInLine = [&](Vec2 vertex) {
            return std::abs(dot(vertex, normal_) + difference.radius) <= slop_;
        };
        Brink end = brinkOf(difference, normal_, way_, parallelSine);
        if (!isInLine(end.vertex))
            return;
        end.shape = shape;
        end.stillPiece = i;
        end.moverPiece = j;
        const Vec2 start = brinkOf(difference, normal_, -way_, parallelSine).vertex;
        const Stretch stretch{dot(start, way_), end};
        if (isInLine(start) && dot(end.vertex, way_) - stretch.from > slop_ && !join(stretch))
            ahead_.push_back(stretch);
    });
}

bool BrinkSearch::join(const Stretch& stretch) {
    if (stretch.from > std::max(reach(), 0.0) + slop_)
        return false;
    const auto rankOf = [&](const Brink& one) {
        return std::tuple(dot(one.vertex, way_), one.shape, one.stillPiece, one.moverPiece);
    };
    if (rankOf(stretch.end) > rankOf(brink_))
        brink_ = stretch.end;
    return true;
}

Brink BrinkSearch::finish() {
    std::ranges::sort(ahead_, {}, &Stretch::from);
    for (const Stretch& stretch : ahead_)
        join(stretch);
    return brink_;
}

} // namespace carom
