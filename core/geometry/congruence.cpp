#include "geometry/congruence.h"

#include "geometry/shapes.h"

namespace carom {
namespace {

/// How far apart matching points of two shapes may be and still count as equal. Files are written to nine
/// decimals. Rounding grows with the coordinates, but the slack stops at 0.01 px, so that a visible edit far
/// from the origin still counts as an edit.
double slackBetween(std::span<const Vec2> a, std::span<const Vec2> b) {
    return std::min(1e-8 + 100 * noiseAt(merged(boxAround(a), boxAround(b))), 0.01);
}

bool haveOneRadius(Geometry a, Geometry b, double allowance = 0) {
    const auto radius = [](Geometry& geometry) { return radiusOf(geometry) ? *radiusOf(geometry) : 0; };
    return std::abs(radius(a) - radius(b)) <= allowance + 1e-8 + 1e-11 * radius(a);
}

std::optional<Affine> ifItFits(const Affine& map, std::span<const Vec2> from, std::span<const Vec2> to) {
    const double slack = slackBetween(from, to);
    return std::ranges::equal(from, to, [&](Vec2 a, Vec2 b) { return length(map(a) - b) <= slack; })
               ? std::optional(map)
               : std::nullopt;
}

template <class Measure>
std::size_t placeOfGreatest(const std::vector<Vec2>& points, Measure measure) {
    return static_cast<std::size_t>(std::ranges::max_element(points, {}, measure) - points.begin());
}

} // namespace

std::vector<Vec2> keyPointsOf(const Geometry& geometry) {
    if (const auto* rect = std::get_if<Rect>(&geometry))
        return listOf(corners(*rect), [](Vec2 corner) { return corner; });
    std::vector<Vec2> vertices = verticesOf(geometry);
    return vertices.empty() ? std::vector{anchorOf(geometry)} : vertices;
}

bool isSameOutline(const Geometry& a, const Geometry& b, double allowance) {
    if (a == b)
        return true;
    const auto isClosed = [](const Geometry& geometry) {
        return std::holds_alternative<Rect>(geometry) || std::holds_alternative<Polygon>(geometry);
    };
    const std::vector<Vec2> own = keyPointsOf(a);
    std::vector<Vec2> other = keyPointsOf(b);
    if ((a.index() != b.index() && !(isClosed(a) && isClosed(b))) || own.size() != other.size() ||
        !haveOneRadius(a, b, allowance))
        return false;
    const double slack = slackBetween(own, other) + allowance;
    for (int way = 0; way < 2; ++way, std::ranges::reverse(other))
        for (std::size_t first = 0; first < (isClosed(a) ? own.size() : 1); ++first) {
            std::size_t same = 0;
            while (same < own.size() && length(own[same] - other[(first + same) % own.size()]) <= slack)
                ++same;
            if (same == own.size())
                return true;
        }
    return false;
}

std::optional<Affine> rigidMotionBetween(const Geometry& from, const Geometry& to) {
    const std::vector<Vec2> a = keyPointsOf(from);
    const std::vector<Vec2> b = keyPointsOf(to);
    if (from.index() != to.index() || a.size() != b.size() || !haveOneRadius(from, to))
        return std::nullopt;
    if (const std::optional<Affine> shift = ifItFits(Affine::shift(b[0] - a[0]), a, b))
        return shift;
    const std::size_t far = placeOfGreatest(a, [&](Vec2 point) { return length(point - a[0]); });
    return ifItFits(Affine::shift(-a[0])
                        .then(Affine::turn(degreesBetween(a[far] - a[0], b[far] - b[0])))
                        .then(Affine::shift(b[0])),
                    a, b);
}

std::optional<Affine> affineBetween(const Geometry& from, const Geometry& to) {
    const std::vector<Vec2> a = keyPointsOf(from);
    const std::vector<Vec2> b = keyPointsOf(to);
    const std::size_t far = placeOfGreatest(a, [&](Vec2 point) { return length(point - a[0]); });
    const std::size_t wide =
        placeOfGreatest(a, [&](Vec2 point) { return std::abs(cross(a[far] - a[0], point - a[0])); });
    if (a.size() != b.size() || cross(a[far] - a[0], a[wide] - a[0]) == 0)
        return std::nullopt;
    return ifItFits(
        Affine{a[far] - a[0], a[wide] - a[0], a[0]}.inverse().then({b[far] - b[0], b[wide] - b[0], b[0]}), a,
        b);
}

} // namespace carom
