#include "geometry/affine.h"

#include "geometry/region.h"

namespace carom {
namespace {

bool keepsRightAngles(const Affine& map) {
    return std::abs(dot(map.x, map.y)) <= 1e-12 * length(map.x) * length(map.y);
}

Geometry transformedRect(const Rect& rect, const Affine& map) {
    const std::vector<Vec2> points = listOf(corners(rect), map);
    const Affine sides = Affine::turn(rect.rotation).then(map);
    if (!keepsRightAngles(sides))
        return Polygon{points};
    if (sides.x.x == 0 || sides.x.y == 0)
        return rectOf(boxAround(points));
    const Vec2 size{std::abs(rect.width) * length(sides.x), std::abs(rect.height) * length(sides.y)};
    const Vec2 corner = (points[0] + points[2] - size) / 2;
    return Rect{corner.x, corner.y, size.x, size.y, degreesOf(sides.x)};
}

} // namespace

Geometry transformed(const Geometry& geometry, const Affine& map, double flatness) {
    if (const auto* rect = std::get_if<Rect>(&geometry))
        return transformedRect(*rect, map);
    Geometry result = withPointsMoved(geometry, map);
    double* radius = radiusOf(result);
    if (!radius)
        return result;
    if (*radius > 0 &&
        (!keepsRightAngles(map) || std::abs(length(map.x) - length(map.y)) > 1e-12 * length(map.x))) {
        const double maxStretch = std::sqrt(dot(map.x, map.x) + dot(map.y, map.y));
        return Polygon{listOf(flattened(convexPartsOf(geometry).pieces[0], flatness / maxStretch), map)};
    }
    *radius *= length(map.x);
    return result;
}

} // namespace carom
