#include "formats/run_csv.h"

#include "formats/scene_files.h"
#include "io/files.h"
#include "io/safe_file.h"
#include "scene/limits.h"
#include "simulation/events.h"

namespace carom {
namespace {

/// Quoted where needed. Text that a spreadsheet would run as a formula gets an apostrophe in front, and for a
/// terminal its control characters are escaped.
void appendCsvText(std::string& row, std::string_view text, bool forTerminal) {
    if (forTerminal)
        return appendCsvText(row, printable(text), false);
    const bool quoted = text.find_first_of(",;\"\r\n\t") != std::string_view::npos;
    const std::size_t first = text.find_first_not_of(' ');
    const bool formula = first != std::string_view::npos &&
                         std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
    appendAll(row, quoted ? "\"" : "", formula ? "'" : "");
    for (const char c : text)
        row.append(c == '"' ? 2 : 1, c);
    row += quoted ? "\"" : "";
}

std::string traceRows(std::int64_t frame, const Simulation& simulation, const Scene& scene,
                      bool forTerminal) {
    const std::string start = concat(frame, ",", simulation.time(), ",");
    std::string rows;
    for (const BallState& ball : simulation.balls()) {
        appendCsvText(rows += start, scene.shapes[ball.shape].id, forTerminal);
        appendAll(rows, ",", ball.position.x, ",", ball.position.y, ",", ball.velocity.x, ",",
                  ball.velocity.y, "\n");
    }
    return rows;
}

std::string eventRow(const Event& event, const Scene& scene, bool forTerminal) {
    std::string row = concat(event.time, ",", nameOf(event.kind), ",");
    appendCsvText(row, scene.shapes[event.ball].id, forTerminal);
    appendCsvText(row += ",", hasOtherShape(event.kind) ? scene.shapes[event.other].id : nameOf(event.side),
                  forTerminal);
    appendAll(row, ",", event.position.x, ",", event.position.y, "\n");
    return row;
}

} // namespace

void runTo(Simulation& simulation, double time, double end, const Progress& progress,
           const Simulation::EventHandler& onEvent) {
    constexpr std::uint64_t workBetweenReports = 2'000'000;
    do
        progress(end > 0 ? simulation.time() / end : 0);
    while (!simulation.advanceTo(time, onEvent, workBetweenReports));
}

void recordRun(Simulation& simulation, const Scene& scene, double end, const RunFiles& files,
               const Progress& progress) {
    if (end < 0 || end > limits::runSeconds)
        throw Error(concat("the run must last from 0 to ", limits::runSeconds, " s, not ", end));
    for (const auto& path : {files.trace, files.events}) {
        if (path &&
            (extensionOf(*path) == sceneExtension || formatNamed(*path, {Content::Map, Content::TiledPart})))
            throw fileError(*path, "this is a name for a scene or a map, not for CSV");
        if (path && !formatNamed(*path, {Content::Trace, Content::Events}))
            protectTiledFile(*path);
    }
    std::optional<SafeFile> trace;
    std::optional<SafeFile> events;
    Simulation::EventHandler onEvent;
    if (files.trace)
        trace.emplace(*files.trace).write("frame,time,id,x,y,vx,vy\n");
    if (files.events) {
        events.emplace(*files.events).write("time,kind,a,b,x,y\n");
        onEvent = [&, forTerminal = events->isTerminal()](const Event& event) {
            events->write(eventRow(event, scene, forTerminal));
        };
    }
    const double fps = scene.settings.simulation.fps;
    for (std::int64_t frame = 0; trace && frame <= frameAt(end, fps); ++frame) {
        runTo(simulation, std::min(static_cast<double>(frame) / fps, end), end, progress, onEvent);
        trace->write(traceRows(frame, simulation, scene, trace->isTerminal()));
    }
    runTo(simulation, end, end, progress, onEvent);
    if (trace)
        trace->commit();
    if (events)
        events->commit();
}

} // namespace carom
