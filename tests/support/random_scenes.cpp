#include "support/random_scenes.h"

#include "editing/transform.h"
#include "scene/body.h"
#include "scene/drive.h"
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

/// A bowl, a range of hills or a wavy ring, cut into 50 to 800 pieces.
std::vector<Vec2> fineCurve(Random& random) {
    const int pieces = static_cast<int>(oneOf(random, {50.0, 100.0, 200.0, 400.0}) * random.between(1, 2));
    const auto kind = random.next() % 3;
    const Vec2 centre{random.between(350, 450), random.between(250, 300)};
    const Vec2 radii{random.between(150, 340), random.between(100, 240)};
    const double waves = std::round(random.between(1, 7));
    const double swell = oneOf(random, {0.0, 0.03, 0.1});
    // Files hold rounded numbers, which make a smooth curve slightly bumpy.
    const double step = oneOf(random, {0x1p-30, 1e-3, 1e-2});
    std::vector<Vec2> points;
    for (int i = 0; i <= pieces; ++i) {
        const double share = static_cast<double>(i) / pieces;
        const double wave = direction(360 * waves * share).y;
        const Vec2 spoke = direction((kind == 0 ? 180 : 360) * share) * (1 + swell * wave);
        const Vec2 point = kind == 1 ? Vec2{800 * share, 450 + (20 + 600 * swell) * wave}
                                     : centre + Vec2{spoke.x * radii.x, spoke.y * radii.y};
        points.push_back(Vec2{std::round(point.x / step), std::round(point.y / step)} * step);
    }
    return points;
}

std::vector<Geometry> shapesAlong(Random& random, std::vector<Vec2> curve) {
    const auto kind = random.next() % 4;
    if (kind == 0 || (kind == 1 && curve.front() == curve.back()))
        return {Polyline{curve}};
    if (kind == 1) {
        const double outward = curve.back().x > curve.front().x ? 60 : -60;
        curve.insert(curve.end(), {curve.back() + Vec2{outward, 0},
                                   {curve.back().x + outward, 650},
                                   {curve.front().x - outward, 650},
                                   curve.front() - Vec2{outward, 0}});
        return {Polygon{curve}};
    }
    const double radius = oneOf(random, {0.0, 0.5, 4.0});
    std::vector<Geometry> chain;
    for (std::size_t i = 0; i + 1 < curve.size(); ++i) {
        const Vec2 run = curve[i + 1] - curve[i];
        const Vec2 corner = curve[i] + run / 2 - Vec2{length(run) / 2, radius};
        if (kind == 2)
            chain.emplace_back(Capsule{curve[i], curve[i + 1], radius});
        else
            chain.emplace_back(Rect{corner.x, corner.y, length(run), 2 * radius, degreesOf(run)});
    }
    return chain;
}

void addIfClear(Scene& scene, const Shape& ball) {
    if (std::all_of(scene.shapes.begin(), scene.shapes.end(), [&](const Shape& other) {
            return separation(other.geometry, ball.geometry).distance > 0;
        }))
        scene.shapes.push_back(ball);
}

Drive randomDrive(Random& random, Vec2 centre, double speed) {
    Drive drive{static_cast<Drive::Kind>(random.next() % 4)};
    drive.period = random.between(0.3, 3);
    drive.velocity =
        direction(45.0 * std::round(random.between(0, 8)) + oneOf(random, {0.0, 0.0, 17.0})) * speed;
    drive.offset = unit(drive.velocity) * std::min(speed * drive.period / 2, 300.0);
    drive.spin = speed * oneOf(random, {-0.5, 0.5});
    drive.swing = std::clamp(drive.spin * drive.period / 2, -170.0, 170.0);
    if (drive.kind == Drive::Kind::Shuttle)
        drive.period = 2 * length(drive.offset) / speed;
    if (random.next() % 2 == 0)
        drive.pivot = centre + direction(random.between(0, 360)) * random.between(0, 40);
    return trimmed(drive);
}

std::vector<Input> randomInput(Random& random, const Scene& scene) {
    std::vector<Input> input;
    const Shape& dragged = scene.shapes[random.next() % scene.shapes.size()];
    const double step = oneOf(random, {1.0, 10.0, 200.0});
    Vec2 by;
    for (int frame = 0; frame < 180; ++frame) {
        if (random.next() % 20 == 0)
            input.push_back({frame / 60.0, namesOfKeys(random.next() % 4)});
        if (frame % 10 == 0)
            by = frame % 20 == 0 ? direction(random.between(0, 360)) * step : -by;
        if (frame % 60 < 40 && !isFree(dragged))
            input.push_back({frame / 60.0, std::nullopt, dragged.id, by});
    }
    return input;
}

} // namespace

Geometry outlineWithin(Random& random, Vec2 centre, double radius) {
    const double angle = oneOf(random, {0.0, random.between(0, 360)});
    const Vec2 half =
        direction(oneOf(random, {45.0, random.between(20, 70), random.between(6, 20)})) * radius;
    Polygon polygon;
    switch (random.next() % 8) {
    case 0:
        return Circle{centre, radius};
    case 1:
        return Capsule{centre - direction(angle) * (0.6 * radius), centre + direction(angle) * (0.6 * radius),
                       0.4 * radius};
    case 2:
        polygon.points = star(random, centre, 2 * radius);
        return polygon;
    case 3:
        for (int corner = 0, sides = oneOf(random, {3, 5, 6, 40}); corner < sides; ++corner)
            polygon.points.push_back(centre + direction(angle + 360.0 * corner / sides) * radius);
        return polygon;
    case 4: // A cup.
        for (const Vec2 corner : {Vec2{-7, -7}, {-3, -7}, {-3, 2}, {3, 2}, {3, -7}, {7, -7}, {7, 7}, {-7, 7}})
            polygon.points.push_back(centre + rotated(corner, direction(angle)) * (radius / 10));
        return polygon;
    default:
        return Rect{centre.x - half.x, centre.y - half.y, 2 * half.x, 2 * half.y, angle};
    }
}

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
        addIfClear(scene, ball);
    }
    return scene;
}

Scene finelyCutScene(std::uint64_t seed) {
    Random random(seed);
    Scene scene;
    SimulationSettings& simulation = scene.settings.simulation;
    simulation.gravity = oneOf<Vec2>(random, {{0, 0}, {0, 980}, {0, 980}, {0, 980}, {300, 700}});
    simulation.restitution = oneOf(random, {0.0, 0.0, 0.3, 0.5, 0.9, 1.0});
    simulation.ballCollisions = random.next() % 2 == 0;
    for (std::uint64_t left = random.next() % 4 == 0 ? 2 : 1; left > 0; --left)
        for (Geometry& geometry : shapesAlong(random, fineCurve(random)))
            scene.shapes.push_back({concat("o", scene.shapes.size()), std::move(geometry)});
    const double smallest = oneOf(random, {2.0, 6.0, 10.0});
    const double largest = smallest * oneOf(random, {1.0, 1.0, 3.0});
    const double speed = oneOf(random, {0.0, 0.0, 300.0, 3000.0});
    const double heaviest = oneOf(random, {1.0, 1.0, 30.0});
    for (std::uint64_t left = 1 + random.next() % 40; left > 0; --left) {
        const double radius = random.between(smallest, largest);
        const Vec2 centre = anywhere(random, 100);
        const Vec2 velocity = direction(random.between(0, 360)) * speed;
        addIfClear(scene, {concat("b", left), Ball{centre, radius, velocity, random.between(1, heaviest)}});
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

Scene roughened(Scene scene, std::uint64_t seed) {
    Random random(~seed);
    SimulationSettings& simulation = scene.settings.simulation;
    simulation.friction = oneOf(random, {0.0, 0.05, 0.3, 0.3, 1.0, 5.0});
    simulation.tangentialRestitution = oneOf(random, {0.0, 0.0, 0.5, 1.0});
    simulation.rollingResistance = oneOf(random, {0.0, 0.0, 0.02, 0.3});
    if (simulation.gravity == Vec2{})
        simulation.drag = oneOf(random, {0.0, 5.0, 100.0, 2000.0});
    const double spin = oneOf(random, {0.0, 500.0, 20'000.0});
    for (Shape& shape : scene.shapes) {
        if (random.next() % 6 == 0)
            shape.friction = oneOf(random, {0.0, 0.5});
        if (auto* ball = std::get_if<Ball>(&shape.geometry)) {
            ball->spin = random.between(-spin, spin);
            ball->inertia = oneOf(random, {0.5, 0.5, 0.4, 1.0, 0.05});
        } else if (!shape.sensor && random.next() % 5 == 0) {
            shape.hits = oneOf(random, {1, 3, 20});
        }
    }
    return scene;
}

Scene driven(Scene scene, std::uint64_t seed) {
    Random random(seed << 20U);
    const double speed = oneOf(random, {2.0, 40.0, 40.0, 300.0, 300.0, 3000.0});
    const Edges& edges = scene.settings.simulation.edges;
    const bool isPeriodic = std::ranges::count(edges.modes, EdgeMode::Periodic) > 0;
    Rare<Drive> last;
    for (Shape& shape : scene.shapes) {
        if (isFree(shape))
            continue;
        if (shape.sensor)
            shape.pocket = oneOf(random, {Pocket::None, Pocket::Remove, Pocket::Respawn});
        else if (random.next() % 8 == 0)
            shape.kick = oneOf(random, {5.0, 200.0});
        Drive drive = randomDrive(random, centreOf(bounds(shape.geometry)), speed);
        if (random.next() % 4 == 0) {
            drive.key = "left";
            drive.reverseKey = oneOf<const char*>(random, {"", "right"});
        }
        if (random.next() % 3 > 0 && !(isPeriodic && drive.kind == Drive::Kind::Glide))
            shape.drive = last = last && random.next() % 4 == 0 ? last : drive;
    }
    if (random.next() % 3 == 0 && !scene.shapes.empty())
        scene.settings.input = randomInput(random, scene);
    return scene;
}

Scene drumScene(std::uint64_t seed) {
    Random random(seed);
    Scene scene;
    scene.settings.world = {-5000, -5000, 10'000, 10'000};
    scene.settings.simulation.gravity = oneOf<Vec2>(random, {{0, 0}, {0, 980}, {0, 980}});
    scene.settings.simulation.restitution = oneOf(random, {0.0, 0.3, 0.8, 1.0});
    const int sides = oneOf(random, {3, 4, 6, 24, 200});
    Polyline drum;
    for (int i = 0; i <= sides; ++i)
        drum.points.push_back(direction(360.0 * (i % sides) / sides) * 200);
    scene.shapes.push_back({"drum", drum});
    scene.shapes[0].drive = randomDrive(random, {}, oneOf(random, {10.0, 100.0, 400.0, 1500.0}));
    const double largest = oneOf(random, {6.0, 12.0});
    for (std::uint64_t left = 1 + random.next() % 50; left > 0; --left)
        addIfClear(scene, {concat("b", left),
                           Ball{direction(random.between(0, 360)) * random.between(0, 85),
                                random.between(6, largest), direction(random.between(0, 360)) * 100,
                                oneOf(random, {1.0, 1.0, 10.0})}});
    return scene;
}

Scene heapScene(std::uint64_t seed) {
    Random random(seed);
    Scene scene;
    const double width = oneOf(random, {200.0, 400.0});
    scene.settings.world.width = width;
    scene.settings.simulation.gravity = oneOf<Vec2>(random, {{0, 980}, {0, 980}, {300, 700}});
    scene.settings.simulation.restitution = oneOf(random, {0.0, 0.3, 0.6});
    for (std::uint64_t left = random.next() % 4; left > 0; --left) {
        const Vec2 centre{random.between(0, width), random.between(500, 600)};
        scene.shapes.push_back({concat("o", left), randomObstacle(random, centre, random.between(20, 100))});
        scene.shapes.back().sensor = random.next() % 4 == 0;
    }
    const double largest = oneOf(random, {6.0, 8.0, 14.0});
    const double heaviest = oneOf(random, {1.0, 1.0, 30.0});
    const double speed = oneOf(random, {0.0, 300.0});
    for (int left = 250; left > 0; --left) {
        const double radius = random.between(6, largest);
        const Vec2 centre{random.between(radius, width - radius), random.between(radius, 480)};
        const Vec2 velocity = direction(random.between(0, 360)) * speed;
        addIfClear(scene, {concat("b", left), Ball{centre, radius, velocity, random.between(1, heaviest)}});
    }
    return scene;
}

Scene embodied(Scene scene, std::uint64_t seed) {
    Random random(seed << 40U);
    SimulationSettings& simulation = scene.settings.simulation;
    simulation.drag = 0;
    std::ranges::replace(simulation.edges.modes, EdgeMode::Periodic, EdgeMode::Wrap);
    simulation.ballCollisions = simulation.ballCollisions && random.next() % 10 > 0;
    bool hasBody = false;
    for (Shape& shape : scene.shapes) {
        const auto* found = std::get_if<Ball>(&shape.geometry);
        if (!found || found->radius == 0 || (hasBody && random.next() % 5 == 0))
            continue;
        const Ball ball = *found;
        shape.geometry = outlineWithin(random, ball.centre, ball.radius);
        shape.body = RigidBody{ball.mass, ball.velocity, ball.spin, random.next() % 12 > 0};
        hasBody = true;
    }
    return scene;
}

Scene masonryScene(std::uint64_t seed) {
    Random random(seed);
    Scene scene;
    SimulationSettings& simulation = scene.settings.simulation;
    simulation.gravity = {0, 980};
    simulation.restitution = oneOf(random, {0.0, 0.0, 0.2, 0.6, 1.0});
    simulation.friction = oneOf(random, {0.0, 0.3, 0.6, 1.2});
    for (int tile = 0; tile < 20; ++tile)
        scene.shapes.push_back({concat("t", tile), Rect{40.0 * tile, 560, 40, 40}});
    const Vec2 size{oneOf(random, {10.0, 20.0, 40.0}), oneOf(random, {10.0, 20.0, 40.0})};
    const int columns = oneOf(random, {1, 1, 3, 6, 10});
    const int rows = oneOf(random, {1, 3, 6, 12});
    const double bond = oneOf(random, {0.0, 0.5});
    const double heaviest = oneOf(random, {1.0, 1.0, 10.0, 300.0});
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column)
            scene.shapes.push_back({.id = concat("b", row, "-", column),
                                    .geometry = Rect{320 + size.x * (column + bond * (row % 2)),
                                                     560 - size.y * (row + 1), size.x, size.y},
                                    .body = RigidBody{oneOf(random, {1.0, heaviest})}});
    const Vec2 velocity = direction(random.between(-30, 20)) * oneOf(random, {300.0, 1000.0, 20'000.0});
    scene.shapes.push_back(
        {.id = "shot",
         .geometry = outlineWithin(random, {200, random.between(400, 530)}, random.between(8, 28)),
         .body = RigidBody{oneOf(random, {0.1, 3.0, 100.0}), velocity}});
    return scene;
}

} // namespace carom::test
