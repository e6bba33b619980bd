#include "support/workloads.h"

#include "geometry/basics.h"
#include "simulation/random.h"
#include "system/paths.h"
#include "text/text.h"

#include <carom/scene_file.h>

#include <numbers>

namespace carom::test {
namespace {

Scene emptyWorld(double width, double height) {
    Scene scene;
    scene.settings.world = {0, 0, width, height};
    return scene;
}

void add(Scene& scene, Geometry geometry) {
    scene.shapes.push_back({concat("s", scene.shapes.size()), std::move(geometry)});
}

Geometry smallShape(Random& random, int index, Vec2 at) {
    if (index % 2 == 1)
        return Circle{at, random.between(2, 8)};
    return Rect{at.x, at.y, random.between(4, 16), random.between(4, 16)};
}

} // namespace

Scene scatter(int count) {
    Random random(1);
    const double side = 20 * std::sqrt(count);
    Scene scene = emptyWorld(side, side);
    for (int i = 0; i < count; ++i)
        add(scene, smallShape(random, i, {random.between(0, side), random.between(0, side)}));
    return scene;
}

Scene uneven(int count) {
    Random random(1);
    const double side = 200 * std::sqrt(count);
    Scene scene = emptyWorld(side, side);
    std::vector<Vec2> centres(20);
    for (Vec2& centre : centres)
        centre = Vec2{random.between(0.1, 0.9), random.between(0.1, 0.9)} * side;
    for (int i = 0; i < count; ++i) {
        const double gaussianReach = side / 150 * std::sqrt(-2 * std::log(1 - random.between(0, 1)));
        const Vec2 offset = direction(random.between(0, 360)) * gaussianReach;
        const Vec2 at = centres[random.next() % centres.size()] + offset;
        add(scene, i % 1000 == 0 ? Rect{at.x - side / 20, at.y, side / 10, 4} : smallShape(random, i, at));
    }
    return scene;
}

Scene gas(int count) {
    Random random(1);
    const double side = std::sqrt(count * std::numbers::pi * 16 / 0.2);
    Scene scene = emptyWorld(side, side);
    const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
    int wanted = count;
    for (int cell = 0; cell < columns * columns; ++cell) {
        if (random.between(0, columns * columns - cell) >= wanted)
            continue;
        --wanted;
        const int column = cell / columns;
        const Vec2 centre = Vec2{column + 0.5, cell % columns + 0.5} * (side / columns);
        add(scene, Ball{centre + Vec2{random.between(-2, 2), random.between(-2, 2)}, 4,
                        direction(random.between(0, 360)) * 100});
    }
    return scene;
}

Scene pile(int count, int columns) {
    Random random(1);
    const int rows = count / columns;
    Scene scene = emptyWorld(15 * columns, 15 * rows + 425);
    scene.settings.simulation.gravity = {0, 980};
    scene.settings.simulation.restitution = 0.5;
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        add(scene, Ball{{7.5 + 15 * (i % columns) + random.between(-1, 1), 10.0 + 15 * row}, 6});
    }
    return scene;
}

Scene roughPile(int count, int columns) {
    Scene scene = pile(count, columns);
    scene.settings.simulation.friction = 0.3;
    return scene;
}

Scene tumble(int count, int columns) {
    Random random(1);
    const int rows = (count + columns - 1) / columns;
    Scene scene = emptyWorld(32 * columns + 16, 30 * rows + 100);
    scene.settings.simulation = {.gravity = {0, 980}, .restitution = 0, .friction = 0.5};
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        const Vec2 centre{16.0 + 32 * (i % columns) + 16 * (row % 2), 30.0 * (rows - row) + 40};
        const Vec2 size{random.between(14, 20), random.between(14, 20)};
        add(scene, Rect{centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y, random.between(0, 90)});
        scene.shapes.back().body = RigidBody{1, {random.between(-30, 30), 0}, random.between(-180, 180)};
    }
    return scene;
}

Scene pyramid(int rows) {
    Scene scene = emptyWorld(800, 600);
    scene.settings.simulation = {.gravity = {0, 980}, .restitution = 0, .friction = 0.6};
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < rows - row; ++column) {
            add(scene, Rect{180.0 + 11 * row + 22 * column, 580.0 - 20 * row, 20, 20});
            scene.shapes.back().body = RigidBody{};
        }
    return scene;
}

Scene fastDrum() {
    Scene scene = sceneOf({}, {0, 980});
    scene.settings.simulation.friction = 1;
    scene.settings.simulation.tangentialRestitution = 0.5;
    const Vec2 centre{400, 300};
    const auto addBar = [&](Vec2 from, Vec2 to) {
        scene.shapes.push_back({.id = concat("bar", scene.shapes.size()),
                                .geometry = Capsule{centre + from, centre + to, 3},
                                .drive = Drive{.kind = Drive::Kind::Spin, .spin = 720, .pivot = centre}});
    };
    for (int side = 0; side < 8; ++side) {
        const Vec2 corner = direction(45.0 * side) * 250;
        addBar(corner, direction(45.0 * (side + 1)) * 250);
        if (side % 2 == 0)
            addBar(corner, corner * 0.75);
    }
    Random random(5);
    for (int ball = 0; ball < 60; ++ball)
        scene.shapes.push_back(
            {concat("b", ball),
             Ball{centre + direction(137.5 * ball) * (20 * std::sqrt(ball + 0.5)), random.between(4, 12)}});
    return scene;
}

Scene example(const std::string& name) {
    return loadScene(pathOf(CAROM_SOURCE_DIR "/resources/examples/" + name + ".carom")).scene;
}

Scene sceneOf(const std::vector<Geometry>& geometries, Vec2 gravity, double restitution) {
    Scene scene;
    scene.settings.simulation.gravity = gravity;
    scene.settings.simulation.restitution = restitution;
    for (const Geometry& geometry : geometries) {
        const std::size_t index = scene.shapes.size();
        scene.shapes.push_back(
            {index < 26 ? std::string(1, static_cast<char>('a' + index)) : concat("s", index), geometry});
    }
    return scene;
}

Scene twoBalls() {
    Scene scene = sceneOf({Ball{{200, 300}, 25, {200, 0}, 2}, Ball{{440, 330}, 25}});
    scene.settings.simulation.restitution = 0.5;
    return scene;
}

} // namespace carom::test
