// Milliseconds for one frame of 1/60 s, with the accuracy at the end of the run.

#include "bench/peers.h"
#include "bench/scenes.h"
#include "geometry/shapes.h"
#include "scene/body.h"
#include "scene/joint.h"
#include "simulation/random.h"
#include "support/overlap.h"
#include "support/random_linkages.h"
#include "support/workloads.h"
#include "text/text.h"

#include <carom/contacts.h>
#include <carom/simulation.h>

#include <chrono>

namespace carom::bench {
namespace {

/// For a scene whose shapes are all free, and start at the angle 0.
double widestHingeGap(const Scene& start, const std::vector<BodyState>& bodies) {
    const std::vector<JoinedShapes> joined = joinedShapesOf(start);
    double widest = 0;
    for (std::size_t joint = 0; joint < joined.size(); ++joint) {
        const Vec2 pin = *start.settings.joints[joint].from;
        const auto pinOn = [&](Index shape) {
            return bodies[shape].position +
                   rotated(pin - motionOf(start.shapes[shape]).position, direction(bodies[shape].angle));
        };
        widest = std::max(widest,
                          length(pinOn(joined[joint].a) - (joined[joint].b ? pinOn(*joined[joint].b) : pin)));
    }
    return widest;
}

void noteAccuracy(benchmark::State& state, const Scene& start, const std::vector<BallState>& balls) {
    Scene end = start;
    for (const BodyState& moved : balls)
        setMotion(end.shapes[moved.shape], {moved.position, moved.angle, moved.velocity, moved.spin});
    double deepest = 0;
    for (const Contact& contact : findContacts(end).pairs)
        if (isFree(end.shapes[contact.a]) || isFree(end.shapes[contact.b]))
            deepest = std::max(deepest, -contact.separation.distance);
    state.counters["overlap (px)"] = deepest;
    if (!start.settings.joints.empty())
        state.counters["hinge gap (px)"] = widestHingeGap(start, balls);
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
    std::chrono::duration<double, std::milli> slowest{};
    for (int frame = 1; state.KeepRunning(); ++frame) {
        const auto start = std::chrono::steady_clock::now();
        simulation.advanceTo(frame / 60.0);
        slowest = std::max<decltype(slowest)>(slowest, std::chrono::steady_clock::now() - start);
    }
    if (scene.settings.simulation.restitution < 1)
        state.counters["slowest frame (ms)"] = slowest.count();
    state.counters["memory (MB)"] = heapInUse() - before;
    note(state, scene, test::freeStates(simulation));
}

/// Adds the rows of one scene.
class Workload {
public:
    Workload(std::string work, std::function<Scene()> make, int frames, Note note)
        : work_(std::move(work)), make_(std::move(make)), frames_(frames), note_(note) {}

    Workload& carom(const std::string& name, const std::function<Scene()>& make) {
        return add(name, [make, note = note_](benchmark::State& state) { runCarom(state, make(), note); });
    }
    Workload& chipmunk(ChipmunkSettings chosen) {
        return peer(chosen.substeps > 1 ? concat("Chipmunk at ", 60 * chosen.substeps, " Hz") : "Chipmunk",
                    playInChipmunk, chosen);
    }
    Workload& box2d(Box2dSettings chosen) {
        return peer(chosen.bullets ? "Box2D 2.4, as bullets" : "Box2D 2.4", playInBox2d, chosen);
    }

private:
    template <class Play, class Chosen>
    Workload& peer(const std::string& name, Play play, Chosen chosen) {
        return add(name, [play, chosen, make = make_, note = note_](benchmark::State& state) {
            const Scene scene = make();
            note(state, scene, play(state, scene, chosen));
        });
    }
    Workload& add(const std::string& name, const std::function<void(benchmark::State&)>& run) {
        addRow(work_, name, frames_, frames_ > 300 ? 1 : 3, run);
        return *this;
    }

    std::string work_;
    std::function<Scene()> make_;
    int frames_;
    Note note_;
};

Workload addWorkload(const std::string& work, const std::function<Scene()>& make, int frames,
                     Note note = noteAccuracy) {
    return Workload(work, make, frames, note).carom("Carom", make);
}

/// One iteration is 1,000 rounds. Each adds a ball and an obstacle, moves both, sets their velocities and
/// removes them.
void changeRun(benchmark::State& state, int size) {
    Scene scene = test::gas(size);
    const double side = scene.settings.world.width;
    // As many obstacles, in a second room of the same world.
    for (Shape& shape : test::scatter(size).shapes)
        scene.shapes.push_back({"o" + shape.id, translated(shape.geometry, {side + 20, 0})});
    scene.settings.world.width = 2 * side + 20;
    Simulation simulation(scene);
    simulation.advanceTo(0.01);
    Random random(7);
    const auto anywhere = [&] { return Vec2{random.between(20, 2 * side), random.between(20, side - 20)}; };
    while (state.KeepRunning())
        for (int round = 0; round < 1000; ++round) {
            const Vec2 corner = anywhere();
            for (const Geometry& geometry :
                 {Geometry(Ball{anywhere(), 4}), Geometry(Rect{corner.x, corner.y, 10, 10})}) {
                const Index shape = simulation.add({"", geometry});
                simulation.moveBy(shape, {3, 4});
                simulation.setVelocity(shape, {20, 0});
                simulation.remove(shape);
            }
        }
}

} // namespace

void addSimulationRows() {
    addWorkload(
        "gas 10,000, 5 s", [] { return test::gas(10'000); }, 300)
        .chipmunk({16})
        .box2d({30});
    addWorkload(
        "gas 100,000, 1 s", [] { return test::gas(100'000); }, 60)
        .chipmunk({16});
    addWorkload(
        "1,000 balls, 10,000 obstacles, 5 s",
        [] { return withBalls(test::scatter(10'000), 1000, [](int) { return 3; }); }, 300)
        .chipmunk({0})
        .box2d({});
    addWorkload("gas 5,000 of radii 1 to 100, 2 s", mixedGas, 120).chipmunk({14});
    addWorkload("500 pairs head-on, 0.5 s", headOn, 30, noteMisses).chipmunk({10}).box2d({.bullets = true});
    addWorkload(
        "pile 1,000, the first 4 s", [] { return test::pile(1000); }, 240)
        .chipmunk({16})
        .chipmunk({16, 4})
        .box2d({});
    addWorkload(
        "pile 1,000, 20 s", [] { return test::pile(1000); }, 1200)
        .chipmunk({16})
        .chipmunk({16, 4})
        .box2d({});
    addWorkload(
        "pile 3,000, the first 4 s", [] { return test::pile(3000); }, 240)
        .chipmunk({16});
    addWorkload(
        "rough pile 1,000, the first 4 s", [] { return test::roughPile(1000); }, 240)
        .chipmunk({16})
        .box2d({});
    addWorkload(
        "rough pile 10,000 as deep, the first 4 s", [] { return test::roughPile(10'000, 400); }, 240)
        .chipmunk({16});
    addWorkload(
        "pile 300 of radius 20, 4 s", [] { return boulders(false); }, 240)
        .carom("With one of radius 0.01", [] { return boulders(true); });
    addWorkload("rough drum of 300, 20 s", drum, 1200, noteBalls).chipmunk({16}).box2d({});
    addWorkload("fast drum of 60, 5 s", test::fastDrum, 300, noteBalls).chipmunk({}).box2d({});
    addWorkload("1,000 balls, 100 movers, 20 s", amongMovers, 1200, noteBalls).chipmunk({16}).box2d({});
    addWorkload(
        "1,000 boxes tumble, the first 4 s", [] { return test::tumble(1000); }, 240)
        .chipmunk({32})
        .box2d({});
    addWorkload(
        "10,000 boxes tumble as deep, the first 4 s", [] { return test::tumble(10'000, 250); }, 240)
        .chipmunk({32});
    addWorkload(
        "pyramid of 210, the first 0.5 s", [] { return test::pyramid(20); }, 30)
        .chipmunk({})
        .box2d({});
    addWorkload("pyramid of 210 knocked down, 4 s", knockedPyramid, 240).chipmunk({}).box2d({});
    addWorkload(
        "bridge of 100 planks and 50 boxes, 4 s", [] { return test::bridgeScene(100, 50); }, 240)
        .chipmunk({})
        .box2d({});
    addWorkload(
        "gas of 5,000 boxes, 4 s", [] { return boxGas(5000); }, 240)
        .chipmunk({16})
        .box2d({30});
    addRow("8,000 changes of a run", "Among 2,000 shapes", 1, 3,
           [](benchmark::State& state) { changeRun(state, 1000); });
    addRow("8,000 changes of a run", "Among 200,000", 1, 3,
           [](benchmark::State& state) { changeRun(state, 100'000); });
}

} // namespace carom::bench
