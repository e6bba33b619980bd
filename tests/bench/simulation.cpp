// Milliseconds for one frame of 1/60 s, with the accuracy at the end of the run.

#include "bench/bench.h"
#include "geometry/shapes.h"
#include "simulation/random.h"
#include "support/workloads.h"

#include <carom/contacts.h>
#include <carom/simulation.h>

#include <chipmunk/chipmunk.h>

namespace carom::bench {
namespace {

void noteAccuracy(benchmark::State& state, const Scene& start, const std::vector<BallState>& balls) {
    Scene end = start;
    for (const BallState& moved : balls) {
        Ball& ball = std::get<Ball>(end.shapes[moved.shape].geometry);
        ball = {moved.position, ball.radius, moved.velocity, ball.mass};
    }
    double deepest = 0;
    for (const Contact& contact : findContacts(end).pairs)
        if (isBall(end.shapes[contact.a].geometry) || isBall(end.shapes[contact.b].geometry))
            deepest = std::max(deepest, -contact.separation.distance);
    state.counters["overlap (px)"] = deepest;
    if (start.settings.simulation.restitution == 1)
        state.counters["energy change"] =
            Simulation(end).totals().energy() / Simulation(start).totals().energy() - 1;
}

/// For headOn(): a ball that still flies the way it started has passed through the other.
void noteMisses(benchmark::State& state, const Scene& start, const std::vector<BallState>& balls) {
    const auto missed = std::count_if(balls.begin(), balls.end(), [&](const BallState& ball) {
        return dot(ball.velocity, std::get<Ball>(start.shapes[ball.shape].geometry).velocity) > 0;
    });
    state.counters["missed hits (%)"] =
        100.0 * static_cast<double>(missed) / static_cast<double>(balls.size());
}

void noteBalls(benchmark::State& state, const Scene& /*start*/, const std::vector<BallState>& balls) {
    state.counters["balls left"] = static_cast<double>(balls.size());
}

using Note = void (*)(benchmark::State&, const Scene&, const std::vector<BallState>&);

void runCarom(benchmark::State& state, const Scene& scene, Note note) {
    const double before = heapInUse();
    Simulation simulation(scene);
    simulation.advanceTo(1e-9); // Setting up is not timed for the peer either.
    for (int frame = 1; state.KeepRunning(); ++frame)
        simulation.advanceTo(frame / 60.0);
    state.counters["memory (MB)"] = heapInUse() - before;
    note(state, scene, simulation.balls());
}

/// Without friction, spin or sleep. Its spatial hash suits balls of one size, and its tree mixed sizes.
void runChipmunk(benchmark::State& state, const Scene& scene, int substeps, double hashCell, Note note) {
    const SimulationSettings& settings = scene.settings.simulation;
    cpSpace* space = cpSpaceNew();
    cpSpaceSetGravity(space, {settings.gravity.x, settings.gravity.y});
    if (hashCell > 0)
        cpSpaceUseSpatialHash(space, hashCell, static_cast<int>(10 * scene.shapes.size()));
    std::vector<cpShape*> shapes;
    std::vector<std::pair<Index, cpBody*>> bodies;
    const auto add = [&](cpShape* shape) {
        cpShapeSetElasticity(shape, std::sqrt(settings.restitution)); // It multiplies the two sides'.
        shapes.push_back(cpSpaceAddShape(space, shape));
    };
    cpBody* ground = cpSpaceGetStaticBody(space);
    constexpr double wall = 20;
    const std::array<Vec2, 4> frame = corners(rectOf(grown(scene.settings.world.box(), wall)));
    for (std::size_t i = 0; i < 4; ++i)
        add(cpSegmentShapeNew(ground, {frame[i].x, frame[i].y}, {frame[(i + 1) % 4].x, frame[(i + 1) % 4].y},
                              wall));
    for (Index index = 0; index < scene.shapes.size(); ++index) {
        const Geometry& geometry = scene.shapes[index].geometry;
        const Box box = bounds(geometry);
        if (const auto* ball = std::get_if<Ball>(&geometry)) {
            cpBody* body =
                bodies.emplace_back(index, cpSpaceAddBody(space, cpBodyNew(ball->mass, INFINITY))).second;
            cpBodySetPosition(body, {ball->centre.x, ball->centre.y});
            cpBodySetVelocity(body, {ball->velocity.x, ball->velocity.y});
            add(cpCircleShapeNew(body, ball->radius, cpvzero));
        } else if (const auto* circle = std::get_if<Circle>(&geometry)) {
            add(cpCircleShapeNew(ground, circle->radius, {circle->centre.x, circle->centre.y}));
        } else {
            add(cpBoxShapeNew2(ground, cpBBNew(box.min.x, box.min.y, box.max.x, box.max.y), 0));
        }
    }
    while (state.KeepRunning())
        for (int step = 0; step < substeps; ++step)
            cpSpaceStep(space, 1.0 / 60 / substeps);

    std::vector<BallState> balls;
    balls.reserve(bodies.size());
    for (const auto& [index, body] : bodies)
        balls.push_back({index,
                         {cpBodyGetPosition(body).x, cpBodyGetPosition(body).y},
                         {cpBodyGetVelocity(body).x, cpBodyGetVelocity(body).y}});
    note(state, scene, balls);
    cpSpaceFree(space);
    for (cpShape* shape : shapes)
        cpShapeFree(shape);
    for (const auto& entry : bodies)
        cpBodyFree(entry.second);
}

/// Adds balls at 100 px/s, each where it overlaps nothing.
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

/// Radii from 100 down to 1, with as much area in each doubling; together a fifth of the box.
Scene mixedGas() {
    constexpr int count = 5000;
    Scene scene;
    scene.settings.world = {0, 0, 900, 900};
    return withBalls(scene, count,
                     [](int rank) { return 1 / std::sqrt(1e-4 + rank / (count - 1.0) * (1 - 1e-4)); });
}

/// Pairs of radius 2, each in a lane of its own, that fly at each other at 1,000 px/s.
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

/// A rough drum of 24 sides, a third full, that turns once in four seconds.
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

/// Bars of 60 by 8 on a grid, each with a drive of its own: in turn they spin, shuttle and swing.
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

void addWorkload(const std::string& work, const std::function<Scene()>& make, int frames, int substeps,
                 double hashCell, Note note = noteAccuracy) {
    const int repetitions = frames > 300 ? 1 : 3;
    addRow(work, "Carom", frames, repetitions,
           [=](benchmark::State& state) { runCarom(state, make(), note); });
    if (substeps > 0)
        addRow(work, substeps > 1 ? "Chipmunk at 240 Hz" : "Chipmunk", frames, repetitions,
               [=](benchmark::State& state) { runChipmunk(state, make(), substeps, hashCell, note); });
}

} // namespace

void addSimulationRows() {
    addWorkload(
        "gas 10,000, 5 s", [] { return test::gas(10'000); }, 300, 1, 16);
    addWorkload(
        "gas 100,000, 1 s", [] { return test::gas(100'000); }, 60, 1, 16);
    addWorkload(
        "1,000 balls, 10,000 obstacles, 5 s",
        [] { return withBalls(test::scatter(10'000), 1000, [](int) { return 3; }); }, 300, 1, 20);
    addWorkload("gas 5,000 of radii 1 to 100, 2 s", mixedGas, 120, 1, 10);
    addWorkload("500 pairs head-on, 0.5 s", headOn, 30, 1, 10, noteMisses);
    addWorkload(
        "pile 1,000, 20 s", [] { return test::pile(1000); }, 1200, 4, 16);
    addWorkload(
        "pile 3,000, 20 s", [] { return test::pile(3000); }, 1200, 0, 0);
    addWorkload("rough drum of 300, 20 s", drum, 1200, 0, 0, noteBalls);
    addWorkload("1,000 balls, 100 movers, 20 s", amongMovers, 1200, 0, 0, noteBalls);
}

} // namespace carom::bench
