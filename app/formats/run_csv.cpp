#include "formats/run_csv.h"

#include "io/files.h"
#include "io/safe_file.h"
#include "lessons/hit.h"
#include "scene/limits.h"
#include "simulation/events.h"
#include "strings/strings.h"

#include <QRegularExpression>

namespace carom {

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

namespace {

/// An event as it reads in these axes.
Event inAxes(Event event, const Axes& axes) {
    if (!axes.yUp)
        return event;
    Impact& impact = event.impact;
    for (Vec2* point : {&event.position, &event.point})
        *point = axes.point(*point);
    for (Vec2* way : {&event.normal, &impact.before, &impact.after, &impact.otherBefore, &impact.otherAfter})
        *way = axes.vector(*way);
    for (double* spin :
         {&impact.spinBefore, &impact.spinAfter, &impact.otherSpinBefore, &impact.otherSpinAfter})
        *spin = axes.shown(*spin, Dimension::Spin);
    impact.frictionImpulse = axes.shown(impact.frictionImpulse, Dimension::MomentumY);
    return event;
}

std::string traceRows(std::int64_t frame, const Timeline& timeline, const Axes& axes, bool withSpin,
                      bool forTerminal) {
    const std::string start = concat(frame, ",", timeline.time(), ",");
    std::string rows;
    for (const Pose& pose : timeline.freePoses()) {
        const Motion& own = pose.motion;
        const auto [position, angle, velocity, spin] =
            !axes.yUp ? own
                      : Motion{axes.point(own.position), axes.shown(own.angle, Dimension::Turn),
                               axes.vector(own.velocity), axes.shown(own.spin, Dimension::Spin)};
        appendCsvText(rows += start, timeline.scene()->shapes[pose.shape].id, forTerminal);
        appendAll(rows, ",", position.x, ",", position.y, ",", velocity.x, ",", velocity.y);
        if (withSpin)
            appendAll(rows, ",", spin, ",", angle);
        rows += "\n";
    }
    return rows;
}

/// The columns time, kind, a, b, x and y.
std::string eventCells(const Event& event, const Scene& scene, bool forTerminal) {
    std::string row = concat(event.time, ",", nameOf(event.kind), ",");
    appendCsvText(row, scene.shapes[event.ball].id, forTerminal);
    const bool isOfJoint =
        event.kind == EventKind::Tear || (event.kind == EventKind::Taut && !isBetweenFree(event));
    appendCsvText(row += ",",
                  isOfJoint                   ? jointIdOf(event, scene)
                  : hasOtherShape(event.kind) ? scene.shapes[event.other].id
                                              : nameOf(event.side),
                  forTerminal);
    appendAll(row, ",", event.position.x, ",", event.position.y);
    return row;
}

constexpr std::string_view traceHeader = "frame,time,id,x,y,vx,vy";
constexpr std::string_view spinColumns = ",spin,angle";
constexpr std::string_view eventsHeader = "time,kind,a,b,x,y\n";
constexpr std::string_view impactsHeader =
    "time,kind,a,b,x,y,nx,ny,impulse,energy_lost,"
    "a_vx_before,a_vy_before,a_vx_after,a_vy_after,"
    "b_vx_before,b_vy_before,b_vx_after,b_vy_after,"
    "friction_impulse,obstacle_work,a_spin_before,a_spin_after,b_spin_before,b_spin_after";
constexpr std::string_view leverColumns = ",contact_x,contact_y,a_lever,b_lever";

std::string impactRow(const Event& own, const Scene& scene, const Axes& axes, bool withLevers,
                      bool forTerminal) {
    const Event event = inAxes(own, axes);
    const Impact& impact = event.impact;
    const Hit hit = hitOf(own, scene);
    std::string row = eventCells(event, scene, forTerminal);
    const auto append = [&row](Vec2 pair) {
        appendAll(row, ",", pair.x + 0.0, ",", pair.y + 0.0); // Makes -0 into 0.
    };
    for (const Vec2 pair : {Vec2{} - event.normal,
                            {impact.impulse, hit.energyLost()},
                            impact.before,
                            impact.after,
                            impact.otherBefore,
                            impact.otherAfter,
                            {impact.frictionImpulse, hit.workDone()},
                            {impact.spinBefore, impact.spinAfter},
                            {impact.otherSpinBefore, impact.otherSpinAfter}})
        append(pair);
    if (withLevers) {
        append(event.point);
        append({axes.shown(hit.a.lever, Dimension::OffsetY), axes.shown(hit.b.lever, Dimension::OffsetY)});
    }
    return row + "\n";
}

} // namespace

bool beginsAsRunFile(std::string_view start, Content content) {
    // Git may have changed the ends of its lines, and a file of impacts need not have all the columns.
    const std::string header = concat(start.substr(0, start.find_first_of("\r\n")), "\n");
    if (content == Content::Trace)
        return header == concat(traceHeader, "\n") || header == concat(traceHeader, spinColumns, "\n");
    return content == Content::Events
               ? header == eventsHeader
               : header.size() > eventsHeader.size() &&
                     concat(impactsHeader, leverColumns).starts_with(header.substr(0, header.size() - 1));
}

Simulation recordRun(const Timeline::History& history, double end, double fps, const RunFiles& files,
                     const Progress& progress, const Timeline::EventHandler& onTear) {
    if (end < 0 || end > limits::runSeconds)
        throw Error(concat("the run must last from 0 to ", limits::runSeconds, " s, not ", end));
    for (const auto& path : {files.trace, files.events, files.impacts})
        if (path && (extensionOf(*path) == sceneExtension ||
                     formatNamed(*path, {Content::Map, Content::TiledPart, Content::Game})))
            throw fileError(*path, "this is a name for a scene or a map, not for CSV");
    std::optional<SafeFile> trace;
    std::optional<SafeFile> events;
    std::optional<SafeFile> impacts;
    const bool withSpin =
        std::ranges::any_of(history.chapters, [](const auto& chapter) { return canSpin(*chapter->scene); });
    const bool withLevers = std::ranges::any_of(
        history.chapters, [](const auto& chapter) { return needsBodyEngine(*chapter->scene); });
    // A spin that is not in the usual degrees a second says so in its column's name.
    const auto header = [&](const std::string& names) {
        return files.axes.yUp
                   ? toQt(names).replace(QRegularExpression("(spin\\w*)"), "\\1_rad_s").toStdString()
                   : names;
    };
    if (files.trace)
        trace.emplace(*files.trace).write(header(concat(traceHeader, withSpin ? spinColumns : "", "\n")));
    if (files.events)
        events.emplace(*files.events).write(eventsHeader);
    if (files.impacts)
        impacts.emplace(*files.impacts)
            .write(header(concat(impactsHeader, withLevers ? leverColumns : "", "\n")));
    Timeline::EventHandler onEvent;
    if (events || impacts || onTear)
        onEvent = [&, eventsShown = events && events->isTerminal(),
                   impactsShown = impacts && impacts->isTerminal()](const Event& event, const Scene& scene) {
            if (onTear && event.kind == EventKind::Tear)
                onTear(event, scene);
            if (events)
                events->write(eventCells(inAxes(event, files.axes), scene, eventsShown) + "\n");
            if (impacts && isHit(event.kind))
                impacts->write(impactRow(event, scene, files.axes, withLevers, impactsShown));
        };

    Timeline timeline(history, 0); // It never goes back, so it needs no keyframes.
    const Timeline::KeepGoing report = [&] {
        progress(end > 0 ? timeline.time() / end : 0);
        return true;
    };
    const auto firstFrame = static_cast<std::int64_t>(std::ceil(timeline.time() * fps));
    for (std::int64_t frame = firstFrame; trace && frame <= frameAt(end, fps) && report(); ++frame) {
        timeline.advanceTo(std::min(static_cast<double>(frame) / fps, end), onEvent, report);
        trace->write(traceRows(frame, timeline, files.axes, withSpin, trace->isTerminal()));
    }
    report();
    timeline.advanceTo(end, onEvent, report);
    for (std::optional<SafeFile>* file : {&trace, &events, &impacts})
        if (*file)
            (*file)->commit();
    return timeline.simulation();
}

void writePlotCsv(const Plot& plot, const std::filesystem::path& path) {
    std::string text;
    appendCsvText(text, plot.xTitle.toStdString(), false);
    std::map<double, std::vector<std::string>> rows;
    for (std::size_t column = 0; column < plot.curves.size(); ++column) {
        appendCsvText(text += ",",
                      QString("%1 (%2)").arg(plot.curves[column].name, plot.yTitle).toStdString(), false);
        for (const QPointF& point : plot.curves[column].points)
            rows.try_emplace(point.x(), plot.curves.size()).first->second[column] = concat(point.y());
    }
    for (const auto& [x, cells] : rows) {
        appendAll(text, "\n", x);
        for (const std::string& cell : cells)
            appendAll(text, ",", cell);
    }
    writeFile(path, text + "\n");
}

} // namespace carom
