#include "support/random_scenes.h"

#include "scene/sides.h"
#include "text/text.h"

namespace carom::test {
namespace {

template <class Choice>
Choice oneOf(Random& random, std::initializer_list<Choice> choices) {
    return choices.begin()[random.next() % choices.size()];
}

Vec2 anywhere(Random& random, double border) {
    return {random.between(border, 800 - border), random.between(border, 600 - border)};
}

std::vector<Vec2> star(Random& random, Vec2 centre, double size) {
    std::vector<Vec2> points(3 + random.next() % 7);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double turn =
            (static_cast<double>(i) + random.between(0, 0.45)) / static_cast<double>(points.size());
        points[i] = centre + direction(360 * turn) * (size * random.between(0.15, 0.5));
    }
    if (random.next() % 2 == 0)
        std::reverse(points.begin(), points.end());
    return points;
}

Scene randomSetting(Random& random) {
    Scene scene;
    scene.settings.simulation.gravity = oneOf<Vec2>(random, {{0, 0}, {0, 980}, {0, 980}, {300, 700}});
    scene.settings.simulation.restitution = oneOf(random, {0.0, 0.3, 0.8, 0.95, 1.0, 1.0});
    for (std::uint64_t left = random.next() % 12; left > 0; --left) {
        const Vec2 centre = anywhere(random, 0);
        scene.shapes.push_back({concat("o", left), randomObstacle(random, centre, random.between(20, 300))});
    }
    return scene;
}

} // namespace

Geometry randomObstacle(Random& random, Vec2 centre, double size) {
    switch (random.next() % 6) {
    case 0:
        return Circle{centre, size * random.between(0.1, 0.5)};
    case 1:
        return Rect{centre.x, centre.y, size * random.between(-1, 1), size * random.between(-1, 1)};
    case 2:
        return Rect{centre.x, centre.y, size, size * random.between(0.01, 0.5), random.between(0, 360)};
    case 3:
        return Polygon{star(random, centre, size)};
    case 4:
        return Polyline{star(random, centre, size)};
    default:
        return Capsule{centre, centre + direction(random.between(0, 360)) * (size / 2),
                       size * random.between(0.02, 0.2)};
    }
}

Scene tidyScene(std::uint64_t seed) {
    Random random(seed);
    Scene scene = randomSetting(random);
    const double largest = oneOf(random, {8.0, 16.0, 40.0});
    const double speed = oneOf(random, {0.0, 30.0, 300.0, 3000.0});
    const double heaviest = oneOf(random, {1.0, 3.0, 30.0});
    const bool ownRestitutions = random.next() % 4 == 0;
    for (std::uint64_t left = 1 + random.next() % 60; left > 0; --left) {
        const double radius = random.between(8, largest);
        const Vec2 centre = anywhere(random, radius);
        const Vec2 velocity = direction(random.between(0, 360)) * speed;
        Shape ball{concat("b", left), Ball{centre, radius, velocity, random.between(1, heaviest)}};
        if (ownRestitutions)
            ball.restitution = oneOf(random, {0.0, 0.5, 1.0});
        if (std::all_of(scene.shapes.begin(), scene.shapes.end(), [&](const Shape& other) {
                return separation(other.geometry, ball.geometry).distance > 0;
            }))
            scene.shapes.push_back(ball);
    }
    return scene;
}

Scene wildScene(std::uint64_t seed) {
    Random random(seed);
    Scene scene = randomSetting(random);
    SimulationSettings& simulation = scene.settings.simulation;
    for (const Side side : allSides)
        if (random.next() % 2 == 0)
            setEdgeMode(simulation.edges, side, static_cast<EdgeMode>(random.next() % 6));
    if (random.next() % 3 == 0)
        simulation.emitter = Emitter{anywhere(random, -100), {0, oneOf(random, {0.0, 50.0})}, {-100, 0}};
    scene.settings.layers = {{"x", true, false, {"x"}}, {"y", true, false, {"x"}}};

    const Vec2 spot = anywhere(random, 0);
    const double spread = oneOf(random, {0.0, 0.02, 1.0, 1.0});
    for (std::uint64_t left = 1 + random.next() % 30; left > 0; --left) {
        const Vec2 centre = spot + (anywhere(random, -30) - spot) * spread;
        const double radius = random.next() % 60 == 0 ? oneOf(random, {0.0, 350.0}) : random.between(5, 30);
        const Vec2 heading = direction(90.0 * static_cast<double>(random.next() % 4));
        const Vec2 velocity = heading * oneOf(random, {0.0, 1.0, 100.0, 2000.0});
        scene.shapes.push_back(
            {concat("b", left), Ball{centre, radius, velocity, oneOf(random, {1.0, 1.0, 0.1, 100.0})}});
    }
    for (Shape& shape : scene.shapes) {
        shape.layer = oneOf<const char*>(random, {"", "", "", "", "x", "y"});
        shape.sensor = random.next() % 8 == 0;
    }
    return scene;
}

} // namespace carom::test
