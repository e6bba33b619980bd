// usage: pinned-runs EXAMPLES FOLDER    Writes out each example's runs, a file for each, which
// pinned_runs.cmake hashes. It needs no Qt, so that it runs wherever the core does.
#include "geometry/basics.h"
#include "io/files.h"
#include "scene/joint.h"
#include "scene/names.h"
#include "simulation/random.h"

#include <carom/scene_file.h>
#include <carom/simulation.h>

#include <iostream>

using namespace carom;

namespace {

/// Numbers as text, which has every bit of a double.
struct Record {
    template <class... Parts>
    void add(const Parts&... parts) {
        (addPart(parts), ...);
    }
    void addPart(Vec2 vector) { add(vector.x, vector.y); }
    void addPart(const auto& part) { appendAll(text, part, ","); }

    std::string text;
};

// The structured bindings name every member, so a new member does not compile until it is recorded too.

/// For balls alone, the contact point and the other's position follow from the rest.
void addEvent(Record& record, const Event& event, bool withBodies) {
    const auto& [time, kind, ball, other, side, position, normal, impact, point, otherPosition, angle,
                 otherAngle, joint] = event;
    const auto& [before, after, otherBefore, otherAfter, impulse, frictionImpulse, spinBefore, spinAfter,
                 otherSpinBefore, otherSpinAfter] = impact;
    record.add(time, nameOf(kind), ball, other, nameOf(side), position, normal, before, after, otherBefore,
               otherAfter, impulse, frictionImpulse, spinBefore, spinAfter, otherSpinBefore, otherSpinAfter);
    if (withBodies)
        record.add(point, otherPosition, angle, otherAngle);
    if (joint)
        record.add(*joint);
}

void addState(Record& record, const Simulation& simulation) {
    for (const std::vector<BallState>& states : {simulation.balls(), simulation.bodies()})
        for (const auto& [shape, position, velocity, spin, angle] : states)
            record.add(shape, position, velocity, spin, angle);
    for (const auto& [shape, angle, offset, spin, velocity, hits, gone] : simulation.obstacles())
        record.add(shape, angle, offset, spin, velocity, hits, gone ? 1 : 0);
    const auto [kinetic, potential, momentum, rotational, elastic] = simulation.totals();
    record.add(kinetic, potential, momentum, rotational);
    for (const JointState& joint : simulation.joints())
        record.add(joint.joint, joint.from, joint.to, joint.tension, elastic);
}

/// What a game might do in one second: lay two tiles that abut and a tilted plank, and move, spin and remove
/// a shape each.
void changeLikeAGame(Simulation& simulation, const Box& world, Random& random) {
    const double size = longerSide(world) / 10;
    const Vec2 at{random.between(world.min.x, world.max.x), random.between(world.min.y, world.max.y)};
    simulation.add({"", Rect{at.x, at.y, size, size / 4}});
    simulation.add({"", Rect{at.x + size, at.y, size, size / 4}});
    const Index count =
        1 + simulation.add({"", Rect{at.x, at.y - size, size, size / 8, random.between(0, 90)}});
    const auto anyShape = [&] { return static_cast<Index>(random.next() % count); };
    simulation.moveBy(anyShape(), {size / 4, 0});
    simulation.setSpin(anyShape(), 45);
    simulation.remove(anyShape());
}

/// Records every event, and the balls, obstacles and totals at each second. The stepped modes are slow on a
/// pile, so they run for less time, and so do the runs that a game changes.
std::string recordOfRun(const Scene& scene, bool isChanged) {
    Record record;
    const int seconds = scene.settings.simulation.bounce != BounceMode::Exact ? 3 : isChanged ? 5 : 12;
    Simulation simulation(scene);
    Random random(1);
    const bool withBodies = needsBodyEngine(scene);
    for (int second = 1; second <= seconds; ++second) {
        if (isChanged)
            changeLikeAGame(simulation, scene.settings.world.box(), random);
        simulation.advanceTo(second, [&](const Event& event) { addEvent(record, event, withBodies); });
        addState(record, simulation);
    }
    return record.text;
}

void writeRunsOf(const std::filesystem::path& example, const std::filesystem::path& folder) {
    Scene scene = loadScene(example).scene;
    const auto write = [&](BounceMode mode, bool isChanged) {
        scene.settings.simulation.bounce = mode;
        const std::string name = concat(pathText(example.stem()), " ", isChanged ? "changed" : nameOf(mode));
        writeFile(folder / pathOf(name), recordOfRun(scene, isChanged));
    };
    const std::size_t modes = needsBodyEngine(scene) ? 1 : namesOf<BounceMode>.size();
    for (std::size_t mode = 0; mode < modes; ++mode)
        write(static_cast<BounceMode>(mode), false);
    write(BounceMode::Exact, true);
}

} // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 3)
            throw Error("usage: pinned-runs EXAMPLES FOLDER");
        for (const auto& entry : std::filesystem::directory_iterator(pathOf(argv[1])))
            if (entry.path().extension() == ".carom")
                writeRunsOf(entry.path(), pathOf(argv[2]));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
