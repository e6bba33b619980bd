#include "cli/outputs.h"
#include "cli/table.h"
#include "cli/terminal.h"
#include "formats/run_csv.h"
#include "io/files.h"
#include "io/json_writer.h"

namespace carom::cli {
namespace {

std::vector<EventKind> countedKindsOf(const Scene& scene) {
    std::vector kinds{EventKind::Ball,   EventKind::Shape,   EventKind::Edge,  EventKind::Wrap,
                      EventKind::Remove, EventKind::Respawn, EventKind::Enter, EventKind::Leave,
                      EventKind::Crush,  EventKind::Pocket,  EventKind::Break};
    if (!scene.settings.joints.empty())
        kinds.insert(kinds.end(), {EventKind::Taut, EventKind::Tear});
    return kinds;
}

struct Outcome {
    const Scene& scene;
    const Simulation& simulation;
    std::int64_t frame;
    double initialEnergy;
};

/// The scene's own joints that remain, without the welds that sticking has made.
std::vector<JointState> jointsOf(const Outcome& run) {
    std::vector<JointState> joints = run.simulation.joints();
    std::erase_if(joints, [](const JointState& joint) { return joint.isStuck; });
    return joints;
}

std::string jointsTable(const Outcome& run) {
    std::vector<JointState> joints = jointsOf(run);
    std::erase_if(joints, [](const JointState& joint) { return !hasLength(joint.type); });
    Table table({"joint", "length", "tension"});
    for (const JointState& joint : joints)
        table.add([&] {
            return std::vector{run.scene.settings.joints[joint.joint].id, rounded(joint.length),
                               rounded(joint.tension)};
        });
    return joints.empty() ? "" : table.text();
}

std::string asJson(const Outcome& run) {
    const Totals totals = run.simulation.totals();
    json::Writer out;
    out.beginObject().line("time", run.simulation.time()).line("frame", run.frame);
    out.newLine().key("energy").beginObject().add("initial", run.initialEnergy).add("final", totals.energy());
    out.end().line("momentum", totals.momentum).newLine().key("counts").beginObject();
    for (const EventKind kind : countedKindsOf(run.scene))
        out.add(nameOf(kind), run.simulation.count(kind));
    const auto addState = [&](const BallState& state) {
        out.add("id", run.scene.shapes[state.shape].id).add("x", state.position.x).add("y", state.position.y);
        out.add("vx", state.velocity.x).add("vy", state.velocity.y);
        out.add("spin", state.spin).add("angle", state.angle);
    };
    out.end().rows("balls", run.simulation.balls(), addState);
    if (hasBodies(run.scene))
        out.rows("bodies", run.simulation.bodies(), addState);
    if (!run.scene.settings.joints.empty())
        out.rows("joints", jointsOf(run), [&](const JointState& joint) {
            out.add("id", run.scene.settings.joints[joint.joint].id);
            if (hasLength(joint.type))
                out.add("length", joint.length).add("tension", joint.tension);
        });
    if (const std::vector<ObstacleState> obstacles = run.simulation.obstacles(); !obstacles.empty())
        out.rows("obstacles", obstacles, [&](const ObstacleState& one) {
            out.add("id", run.scene.shapes[one.shape].id)
                .add("offset", one.offset + Vec2{})
                .add("angle", one.angle + 0.0);
            out.add("hits", one.hits).add("gone", one.gone);
        });
    return out.finish() + "\n";
}

std::string asTable(const Outcome& run) {
    const Totals totals = run.simulation.totals();
    std::string events;
    for (const EventKind kind : countedKindsOf(run.scene))
        if (const std::uint64_t count = run.simulation.count(kind))
            appendAll(events, events.empty() ? "" : ", ", count, " ",
                      kind == EventKind::Ball && hasBodies(run.scene) ? "between free shapes" : nameOf(kind));
    std::vector<BallState> states = run.simulation.balls();
    const std::vector<BodyState> bodies = run.simulation.bodies();
    const std::string counts = concat("\nballs     ", states.size(),
                                      hasBodies(run.scene) ? concat("\nbodies    ", bodies.size()) : "");
    states.insert(states.end(), bodies.begin(), bodies.end());
    const bool spins = canSpin(run.scene);
    const auto cells = [spins](std::vector<std::string> all) {
        all.resize(all.size() - (spins ? 0 : 2));
        return all;
    };
    Table table(cells({"id", "x", "y", "vx", "vy", "spin", "angle"}));
    for (const BallState& ball : states)
        table.add([&] {
            return cells({run.scene.shapes[ball.shape].id, rounded(ball.position.x), rounded(ball.position.y),
                          rounded(ball.velocity.x), rounded(ball.velocity.y), rounded(ball.spin),
                          rounded(ball.angle)});
        });
    return concat("time      ", rounded(run.simulation.time()), " s, frame ", run.frame, "\nenergy    ",
                  rounded(run.initialEnergy), " -> ", rounded(totals.energy()), "\nmomentum  ",
                  rounded(totals.momentum.x), ", ", rounded(totals.momentum.y), "\nevents    ",
                  events.empty() ? "none" : events, counts,
                  run.simulation.count(EventKind::AllGone) > 0 ? " (all gone)\n" : "\n", table.text(),
                  jointsTable(run));
}

void requireDifferentFiles(const std::optional<Path>& output, const std::optional<Path>& other,
                           std::string_view complaint) {
    if (std::error_code unknown; output && other && isOneFile(*output, *other) &&
                                 !std::filesystem::is_character_file(*output, unknown))
        throw fileError(*output, complaint);
}

Scene sceneFor(const SimulateArguments& arguments) {
    requireDifferentFiles(arguments.trace, arguments.file, "--trace would overwrite the scene");
    requireDifferentFiles(arguments.events, arguments.file, "--events would overwrite the scene");
    requireDifferentFiles(arguments.trace, arguments.events, "--trace and --events need different files");
    requireDifferentFiles(arguments.impacts, arguments.file, "--impacts would overwrite the scene");
    requireDifferentFiles(arguments.trace, arguments.impacts, "--trace and --impacts need different files");
    requireDifferentFiles(arguments.events, arguments.impacts, "--events and --impacts need different files");
    OpenedFile opened = loadAndWarn(arguments.file, arguments.solid);
    for (const auto& [output, content] : {std::pair(arguments.trace, Content::Trace),
                                          {arguments.events, Content::Events},
                                          {arguments.impacts, Content::Impacts}})
        if (output && !arguments.force)
            protectOutput(opened, usualFormat(content), *output);
    Scene scene = std::move(opened.loaded.scene);
    SimulationSettings& settings = scene.settings.simulation;
    settings.fps = arguments.fps.value_or(settings.fps);
    settings.bounce = arguments.bounce.value_or(settings.bounce);
    if (arguments.edges)
        settings.edges.modes.fill(*arguments.edges);
    return scene;
}

} // namespace

int simulate(const SimulateArguments& arguments) {
    const auto warnOfTear = [](const Event& tear, const Scene& scene) {
        printError(concat("warning: joint ", inQuotes(jointIdOf(tear, scene)), " tore at ",
                          rounded(tear.time), " s, because ", inQuotes(scene.shapes[tear.other].id),
                          " pulled it too far"));
    };
    if (!arguments.frames && !arguments.time)
        throw Error("simulate needs --frames N or --time T");
    const auto scene = std::make_shared<const Scene>(sceneFor(arguments));
    const double fps = scene->settings.simulation.fps;
    const double end = arguments.time ? *arguments.time : arguments.frames.value_or(0) / fps;
    const Timeline::History history = Timeline::historyOf(scene);
    const Simulation simulation =
        recordRun(history, end, fps, {arguments.trace, arguments.events, arguments.impacts}, showProgress,
                  scene->settings.joints.empty() ? Timeline::EventHandler() : warnOfTear);
    const Outcome outcome{*scene, simulation, frameAt(end, fps),
                          history.chapters[0]->opening.totals().energy()};
    print(arguments.json ? asJson(outcome) : asTable(outcome));
    return exitFine;
}

} // namespace carom::cli
