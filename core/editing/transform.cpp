#include "editing/transform.h"

#include <numbers>

namespace carom {
namespace {

Vec2 times(Vec2 a, Vec2 b) {
    return {a.x * b.x, a.y * b.y};
}

/// Stretches the plane about a fixed point so that `from` lands exactly on `to`.
struct Stretch {
    Vec2 fixed;
    Vec2 from;
    Vec2 to;
    Vec2 factor{1, 1};

    Vec2 operator()(Vec2 point) const {
        const auto part = [&](int axis) {
            if (along(point, axis) == along(from, axis))
                return along(to, axis);
            if (along(factor, axis) == 1)
                return along(point, axis);
            return along(fixed, axis) + along(point - fixed, axis) * along(factor, axis);
        };
        return {part(0), part(1)};
    }
};

Stretch stretchFor(const Box& box, const Resize& drag) {
    const TurnedBox upright{box};
    Stretch stretch{upright.at(drag.fromCentre ? Vec2{} : -drag.handle), upright.at(drag.handle), {}};
    stretch.to = {drag.handle.x != 0 ? drag.pointer.x : stretch.from.x,
                  drag.handle.y != 0 ? drag.pointer.y : stretch.from.y};
    const Vec2 before = stretch.from - stretch.fixed;
    const Vec2 after = stretch.to - stretch.fixed;
    stretch.factor = {before.x != 0 ? after.x / before.x : 1, before.y != 0 ? after.y / before.y : 1};
    if (drag.keepAspect) {
        const bool xLeads =
            before.y == 0 || (before.x != 0 && std::abs(stretch.factor.x) >= std::abs(stretch.factor.y));
        const double size = std::abs(xLeads ? stretch.factor.x : stretch.factor.y);
        stretch.factor = {std::copysign(size, stretch.factor.x), std::copysign(size, stretch.factor.y)};
        const Vec2 even = stretch.fixed + times(before, stretch.factor);
        stretch.to = xLeads ? Vec2{stretch.to.x, even.y} : Vec2{even.x, stretch.to.y};
    }
    return stretch;
}

/// Moves the handle's own sides, so that a rect without width can be given one.
Rect resizedRect(const Rect& rect, Resize drag) {
    const Box box = unturnedBox(rect);
    const Vec2 centre = centreOf(box);
    if (rect.rotation != 0)
        drag.pointer = centre + rotated(drag.pointer - centre, direction(-rect.rotation));
    const Stretch stretch = stretchFor(box, drag);
    Box result = boxAround(stretch(box.min), stretch(box.max));
    result = merged(result, boxAround(stretch.fixed, stretch.to));
    if (rect.rotation != 0) {
        const Vec2 drift = centreOf(result) - centre;
        result = shifted(result, rotated(drift, direction(rect.rotation)) - drift);
    }
    Rect changed = rectOf(result);
    changed.rotation = rect.rotation;
    if (sizeOf(result).x == sizeOf(box).x)
        changed.width = std::abs(rect.width);
    if (sizeOf(result).y == sizeOf(box).y)
        changed.height = std::abs(rect.height);
    return changed;
}

Rect stretchedRect(const Rect& rect, const Stretch& stretch) {
    const Box box = unturnedBox(rect);
    if (rect.rotation == 0)
        return rectOf(boxAround(stretch(box.min), stretch(box.max)));
    const Vec2 across = times(direction(rect.rotation), stretch.factor);
    const Vec2 down = times(direction(rect.rotation + 90), stretch.factor);
    const Vec2 size = times(sizeOf(box), {length(across), length(down)});
    const Vec2 corner = stretch(centreOf(box)) - size / 2;
    const bool even = stretch.factor.x == stretch.factor.y;
    return {corner.x, corner.y, size.x, size.y, even ? rect.rotation : degreesOf(across)};
}

} // namespace

Vec2 TurnedBox::at(Vec2 handle) const {
    const Vec2 centre = centreOf(box);
    const Vec2 point{handle.x < 0   ? box.min.x
                     : handle.x > 0 ? box.max.x
                                    : centre.x,
                     handle.y < 0   ? box.min.y
                     : handle.y > 0 ? box.max.y
                                    : centre.y};
    return rotation == 0 ? point : centre + rotated(point - centre, direction(rotation));
}

TurnedBox frameAround(std::span<const Geometry> geometries) {
    if (const auto* rect = geometries.size() == 1 ? std::get_if<Rect>(geometries.data()) : nullptr)
        return {unturnedBox(*rect), rect->rotation};
    Box all = emptyBox;
    for (const Geometry& geometry : geometries)
        all = merged(all, bounds(geometry));
    return {all};
}

Geometry resized(const Geometry& geometry, const TurnedBox& frame, const Resize& drag) {
    const auto* rect = std::get_if<Rect>(&geometry);
    if (rect && unturnedBox(*rect) == frame.box && rect->rotation == frame.rotation)
        return resizedRect(*rect, drag);
    const Stretch stretch = stretchFor(frame.box, drag);
    if (rect)
        return stretchedRect(*rect, stretch);

    std::vector<Vec2> vertices = verticesOf(geometry);
    std::transform(vertices.begin(), vertices.end(), vertices.begin(), stretch);
    Geometry result = vertices.empty() ? withAnchor(geometry, stretch(anchorOf(geometry)))
                                       : withVertices(geometry, std::move(vertices));
    if (double* radius = radiusOf(result))
        *radius *= std::min(std::abs(stretch.factor.x), std::abs(stretch.factor.y));
    return result;
}

Geometry turnedAbout(Geometry geometry, Vec2 pivot, double degrees) {
    const Vec2 turn = direction(degrees);
    const auto about = [&](Vec2 point) {
        return degrees == 0 ? point : pivot + rotated(point - pivot, turn);
    };
    if (auto* rect = std::get_if<Rect>(&geometry)) {
        const Vec2 centre = centreOf(unturnedBox(*rect));
        rect->rotation = std::remainder(rect->rotation + degrees, 360.0) + 0.0;
        return translated(geometry, about(centre) - centre);
    }
    if (auto* ball = std::get_if<Ball>(&geometry))
        ball->velocity = rotated(ball->velocity, turn);
    std::vector<Vec2> vertices = verticesOf(geometry);
    std::transform(vertices.begin(), vertices.end(), vertices.begin(), about);
    return vertices.empty() ? withAnchor(geometry, about(anchorOf(geometry)))
                            : withVertices(geometry, vertices);
}

double degreesOf(Vec2 way) {
    return std::atan2(way.y, way.x) * (180 / std::numbers::pi);
}

Vec2 withAngleStep(Vec2 origin, Vec2 point, double degrees) {
    const Vec2 ray = direction(std::round(degreesOf(point - origin) / degrees) * degrees);
    return origin + ray * dot(point - origin, ray);
}

std::vector<Vec2> verticesOf(const Geometry& geometry) {
    return std::visit(Match{
                          [](const Polygon& polygon) { return polygon.points; },
                          [](const Polyline& line) { return line.points; },
                          [](const Capsule& pill) {
                              return std::vector{pill.from, pill.to};
                          },
                          [](const auto&) { return std::vector<Vec2>{}; },
                      },
                      geometry);
}

Geometry withVertices(Geometry geometry, std::vector<Vec2> vertices) {
    std::visit(Match{
                   [&](Polygon& polygon) { polygon.points = std::move(vertices); },
                   [&](Polyline& line) { line.points = std::move(vertices); },
                   [&](Capsule& pill) {
                       pill = {vertices.at(0), vertices.at(1), pill.radius};
                   },
                   [](auto&) {},
               },
               geometry);
    return geometry;
}

Vec2 anchorOf(const Geometry& geometry) {
    return std::visit(Match{
                          [](const Rect& rect) {
                              return Vec2{rect.x, rect.y};
                          },
                          [](const Circle& circle) { return circle.centre; },
                          [](const Ball& ball) { return ball.centre; },
                          [&](const auto&) { return bounds(geometry).min; },
                      },
                      geometry);
}

Geometry withAnchor(Geometry geometry, Vec2 anchor) {
    // Setting, where it can, keeps a typed number exact; adding a difference would not.
    return std::visit(Match{
                          [&](Rect rect) -> Geometry {
                              return Rect{anchor.x, anchor.y, rect.width, rect.height, rect.rotation};
                          },
                          [&](Circle circle) -> Geometry {
                              return Circle{anchor, circle.radius};
                          },
                          [&](Ball ball) -> Geometry {
                              return Ball{anchor, ball.radius, ball.velocity, ball.mass};
                          },
                          [&](Point) -> Geometry { return Point{anchor}; },
                          [&](const auto&) { return translated(geometry, anchor - anchorOf(geometry)); },
                      },
                      geometry);
}

double* radiusOf(Geometry& geometry) {
    return std::visit(
        [](auto& shape) -> double* {
            if constexpr (requires { shape.radius; })
                return &shape.radius;
            else
                return nullptr;
        },
        geometry);
}

} // namespace carom
