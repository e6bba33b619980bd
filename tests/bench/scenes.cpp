#include "bench/scenes.h"

#include "geometry/shapes.h"
#include "simulation/random.h"
#include "support/workloads.h"
#include "text/text.h"

namespace carom::bench {

Scene withBalls(Scene scene, int count, const std::function<double(int)>& radiusOf) {
    Random random(2);
    const double side = scene.settings.world.width;
    for (int placed = 0; placed < count;) {
        const double radius = radiusOf(placed);
        const Ball ball{{random.between(radius, side - radius), random.between(radius, side - radius)},
                        radius,
                        direction(random.between(0, 360)) * 100,
                        square(radius)};
        if (std::all_of(scene.shapes.begin(), scene.shapes.end(),
                        [&](const Shape& shape) { return separation(shape.geometry, ball).distance > 0; }))
            scene.shapes.push_back({"b" + std::to_string(placed++), ball});
    }
    return scene;
}

Scene mixedGas() {
    constexpr int count = 5000;
    Scene scene;
    scene.settings.world = {0, 0, 900, 900};
    return withBalls(scene, count,
                     [](int rank) { return 1 / std::sqrt(1e-4 + rank / (count - 1.0) * (1 - 1e-4)); });
}

Scene headOn() {
    constexpr int pairs = 500;
    Random random(3);
    std::vector<Geometry> balls;
    for (int lane = 1; lane <= pairs; ++lane)
        for (const double way : {-1, 1})
            balls.emplace_back(
                Ball{{1000 - way * random.between(100, 200), 10.0 * lane}, 2, {1000 * way, 0}});
    Scene scene = test::sceneOf(balls);
    scene.settings.world = {0, 0, 2000, 10 * (pairs + 1)};
    return scene;
}

Scene drum() {
    Scene scene = test::sceneOf({}, {0, 980}, 0.3);
    scene.settings.simulation.friction = 0.4;
    Polyline wall;
    for (int corner = 0; corner <= 24; ++corner)
        wall.points.push_back(Vec2{400, 300} + direction(15.0 * corner) * 190);
    scene.shapes.push_back(
        {.id = "drum", .geometry = wall, .drive = Drive{.kind = Drive::Kind::Spin, .spin = 90}});
    for (int ball = 0; ball < 300; ++ball) {
        const int row = ball / 20;
        scene.shapes.push_back(
            {"b" + std::to_string(ball), Ball{{274.0 + ball % 20 * 13 + row % 2 * 5, 210.0 + row * 13}, 6}});
    }
    return scene;
}

Scene amongMovers() {
    Scene scene;
    scene.settings.world = {0, 0, 1500, 1500};
    scene.settings.simulation.gravity = {0, 200};
    scene.settings.simulation.friction = 0.2;
    scene.settings.simulation.restitution = 0.9;
    for (int bar = 0; bar < 100; ++bar) {
        const int row = bar / 10;
        const Drive drive{.kind = static_cast<Drive::Kind>(1 + bar % 3),
                          .offset = {30, 20},
                          .spin = 100.0 + bar,
                          .swing = 90,
                          .period = 1 + bar / 100.0};
        scene.shapes.push_back({.id = "m" + std::to_string(bar),
                                .geometry = Rect{45.0 + bar % 10 * 150, 70.0 + row * 150, 60, 8},
                                .drive = drive});
    }
    return withBalls(scene, 1000, [](int) { return 5; });
}

Scene boulders(bool withSpeck) {
    Random random(4);
    std::vector<Geometry> balls;
    for (int row = 0; row < 15; ++row)
        for (int column = 0; column < 20; ++column)
            balls.emplace_back(Ball{{25 + 50 * column + random.between(-3, 3), 200.0 + 50 * row}, 20});
    if (withSpeck)
        balls.emplace_back(Ball{{450, 575}, 0.01});
    Scene scene = test::sceneOf(balls, {0, 980}, 0.5);
    scene.settings.world = {0, 0, 1000, 1400};
    return scene;
}

Scene knockedPyramid() {
    Scene scene = test::pyramid(20);
    scene.shapes.push_back({"shot", Ball{{60, 450}, 40, {1500, 0}, 50}});
    return scene;
}

Scene boxGas(int count) {
    Random random(6);
    Scene scene = test::gas(count);
    for (Shape& shape : scene.shapes) {
        const Ball ball = std::get<Ball>(shape.geometry);
        shape.geometry = Rect{ball.centre.x - 3.5, ball.centre.y - 3.5, 7, 7, random.between(0, 90)};
        shape.body = RigidBody{1, ball.velocity, random.between(-180, 180)};
    }
    return scene;
}

} // namespace carom::bench
