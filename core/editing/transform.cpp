#include "editing/transform.h"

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

/// Resizes a rect that is itself the frame. The handle's sides go to the pointer directly, since scaling
/// could not give a width to a rect that has none.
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
    const auto part = [&](int axis) {
        return along(along(handle, axis) < 0 ? box.min : along(handle, axis) > 0 ? box.max : centre, axis);
    };
    const Vec2 point{part(0), part(1)};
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

    Geometry result = withPointsMoved(geometry, stretch);
    if (double* radius = radiusOf(result))
        *radius *= std::min(std::abs(stretch.factor.x), std::abs(stretch.factor.y));
    return result;
}

Vec2 withAngleStep(Vec2 origin, Vec2 point, double degrees) {
    const Vec2 ray = direction(std::round(degreesOf(point - origin) / degrees) * degrees);
    return origin + ray * dot(point - origin, ray);
}

Geometry mirrored(Geometry geometry, int axis, Vec2 centre) {
    const auto mirror = [&](Vec2 point) { return point + onAxis(axis, 2 * along(centre - point, axis)); };
    if (auto* rect = std::get_if<Rect>(&geometry)) {
        const Vec2 middle = centreOf(unturnedBox(*rect));
        rect->rotation = 0 - rect->rotation;
        return translated(geometry, mirror(middle) - middle);
    }
    return withPointsMoved(std::move(geometry), mirror);
}

Polyline arcThrough(Vec2 from, Vec2 via, Vec2 to) {
    /// Degrees.
    constexpr double maxStep = 2;
    // The path turns at `via` by half of the arc's angle.
    const double sweep = 2 * degreesBetween(via - from, to - via);
    if (std::abs(sweep) < 1e-6 || std::abs(sweep) > 360 - 1e-6)
        return {{from, to}};
    const Vec2 half = direction(sweep / 2);
    const Vec2 centre = (from + to) / 2 - perpendicular(to - from) * (half.x / half.y / 2);
    const int edges = static_cast<int>(std::ceil(std::abs(sweep) / maxStep));
    Polyline arc{{from}};
    for (int vertex = 1; vertex < edges; ++vertex)
        arc.points.push_back(centre + rotated(from - centre, direction(sweep * vertex / edges)));
    arc.points.push_back(to);
    return arc;
}

} // namespace carom
