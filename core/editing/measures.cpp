#include "editing/measures.h"

#include "editing/transform.h"
#include "scene/body.h"
#include "scene/keys.h"

namespace carom {
namespace {

std::optional<double> keyOf(const Geometry& geometry, std::string_view name) {
    std::optional<double> number;
    forEachKey(geometry,
               Match{[&](const Key& key, const double& value) { number = key.name == name ? value : number; },
                     [](const Key&, const auto&) {}});
    return number;
}

std::optional<Vec2> baselineOf(const Geometry& geometry) {
    if (const auto* pill = std::get_if<Capsule>(&geometry))
        return pill->to - pill->from;
    const auto* polygon = std::get_if<Polygon>(&geometry);
    const auto* polyline = std::get_if<Polyline>(&geometry);
    if (countVertices(geometry) < 2)
        return std::nullopt;
    const std::vector<Vec2>& points = polygon ? polygon->points : polyline->points;
    return (polyline && points.back() != points[0] ? points.back() : points[1]) - points[0];
}

/// If `name` measures a body's mass or motion, a ball that has the same. Its place and size mean nothing.
std::optional<Ball> standInFor(const Shape& shape, std::string_view name) {
    if (!shape.body || !(isAmong(name, Words<5>{"mass", "vx", "vy", "speed", "heading"}) ||
                         (shape.body->turns && isAmong(name, Words<2>{"spin", "angle"}))))
        return std::nullopt;
    return Ball{{}, 0, shape.body->velocity, shape.body->mass, shape.body->spin, shape.body->angle};
}

} // namespace

std::optional<double> measureOf(const Geometry& geometry, std::string_view name) {
    if (name == "x" || name == "y")
        return along(anchorOf(geometry), name == "x" ? 0 : 1);
    if (const auto* ball = std::get_if<Ball>(&geometry); ball && (name == "speed" || name == "heading"))
        return name == "speed" ? length(ball->velocity) : degreesOf(ball->velocity);
    if (countVertices(geometry) > 0 && (name == "width" || name == "height"))
        return along(sizeOf(bounds(geometry)), name == "width" ? 0 : 1);
    if (const std::optional<Vec2> edge = baselineOf(geometry); edge && name == "rotation")
        return degreesOf(*edge);
    if (const auto* pill = std::get_if<Capsule>(&geometry); pill && name == "length")
        return length(pill->to - pill->from);
    return keyOf(geometry, name);
}

Geometry withMeasure(Geometry geometry, std::string_view name, double value) {
    const std::optional<double> old = measureOf(geometry, name);
    if (!old)
        return geometry;
    if (const Vec2 anchor = anchorOf(geometry); name == "x" || name == "y")
        return withAnchor(std::move(geometry), name == "x" ? Vec2{value, anchor.y} : Vec2{anchor.x, value});
    if (keyOf(geometry, name)) {
        forEachKey(geometry, Match{[&](const Key& key, double& own) { own = key.name == name ? value : own; },
                                   [](const Key&, auto&) {}});
        return geometry;
    }
    const Box box = bounds(geometry);
    if (name == "rotation")
        return turnedAbout(std::move(geometry), centreOf(box), value - *old);
    if (value < 0 && name != "heading")
        throw Error(concat("the ", name, " must not be negative"));
    if (auto* ball = std::get_if<Ball>(&geometry)) {
        if (name == "heading" && ball->velocity == Vec2{})
            throw Error("a shape at rest has no direction; give it a speed first");
        ball->velocity = Vec2{} + (name == "speed" ? unit(ball->velocity) * value
                                                   : direction(value) * length(ball->velocity));
    } else if (auto* pill = std::get_if<Capsule>(&geometry)) {
        pill->to = pill->from + unit(pill->to - pill->from) * value;
    } else if (*old == 0 || value == 0) {
        throw Error(concat("a ", name, " cannot be scaled from or to zero; move the vertices instead"));
    } else {
        const Vec2 handle = onAxis(name == "width" ? 0 : 1, 1);
        return resized(geometry, {box}, {handle, box.min + handle * value});
    }
    return geometry;
}

std::optional<double> measureOf(const Shape& shape, std::string_view name) {
    const std::optional<Ball> ball = standInFor(shape, name);
    return ball ? measureOf(*ball, name) : measureOf(shape.geometry, name);
}

Shape withMeasure(Shape shape, std::string_view name, double value) {
    const std::optional<Ball> standIn = standInFor(shape, name);
    if (!standIn) {
        shape.geometry = withMeasure(std::move(shape.geometry), name, value);
        return shape;
    }
    const Ball ball = std::get<Ball>(withMeasure(*standIn, name, value));
    RigidBody body = *shape.body;
    body.mass = ball.mass;
    shape.body = std::move(body);
    setMotion(shape, {motionOf(shape).position, ball.angle, ball.velocity, ball.spin});
    return shape;
}

} // namespace carom
