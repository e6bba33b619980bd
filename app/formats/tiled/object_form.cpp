#include "formats/tiled/object_form.h"

#include "geometry/shapes.h"

namespace carom::tiled {
namespace {

ObjectForm formOfPath(std::vector<Vec2> points, std::string_view marker) {
    const Vec2 first = points[0];
    for (Vec2& point : points)
        point -= first;
    return {first, {}, marker, 0, std::move(points)};
}

} // namespace

ObjectForm formOf(const Geometry& geometry) {
    return std::visit(
        Match{[](const Rect& rect) {
                  return ObjectForm{corners(rect)[0], sizeOf(unturnedBox(rect)), {}, rect.rotation};
              },
              [](const Point& point) {
                  return ObjectForm{point.position, {}, "point"};
              },
              [](const Polygon& polygon) { return formOfPath(polygon.points, "polygon"); },
              [](const Polyline& line) { return formOfPath(line.points, "polyline"); },
              [](const Capsule& pill) {
                  const Vec2 way = unit(pill.to - pill.from);
                  return ObjectForm{pill.from + (perpendicular(way) - way) * pill.radius,
                                    {length(pill.to - pill.from) + 2 * pill.radius, 2 * pill.radius},
                                    "capsule",
                                    degreesOf(way)};
              },
              [&](const OneOf<Circle, Ball> auto&) {
                  return ObjectForm{bounds(geometry).min, sizeOf(bounds(geometry)), "ellipse"};
              }},
        geometry);
}

} // namespace carom::tiled
