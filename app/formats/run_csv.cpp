#include "formats/run_csv.h"

#include "scene/names.h"

namespace carom {

void appendCsvText(std::string& row, std::string_view text) {
    const bool quoted = text.find_first_of(",;\"\r\n\t") != std::string_view::npos;
    const std::size_t first = text.find_first_not_of(' ');
    const bool formula = first != std::string_view::npos &&
                         std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
    appendAll(row, quoted ? "\"" : "", formula ? "'" : "");
    for (const char c : text)
        row.append(c == '"' ? 2 : 1, c);
    row += quoted ? "\"" : "";
}

std::string_view partnerOf(const Event& event, const Scene& scene) {
    switch (event.kind) {
    case EventKind::Ball:
    case EventKind::Shape:
    case EventKind::Enter:
    case EventKind::Leave:
        return scene.shapes[event.other].id;
    default:
        return nameOf(event.side);
    }
}

TraceCsv::TraceCsv(const std::filesystem::path& path) : file_(path) {
    file_.write("frame,time,id,x,y,vx,vy\n");
}

void TraceCsv::add(std::int64_t frame, const Simulation& simulation, const Scene& scene) {
    const std::string start = concat(frame, ",", simulation.time(), ",");
    std::string rows;
    for (const BallState& ball : simulation.balls()) {
        appendCsvText(rows += start, scene.shapes[ball.shape].id);
        appendAll(rows, ",", ball.position.x, ",", ball.position.y, ",", ball.velocity.x, ",",
                  ball.velocity.y, "\n");
    }
    file_.write(rows);
}

EventsCsv::EventsCsv(const std::filesystem::path& path) : file_(path) {
    file_.write("time,kind,a,b,x,y\n");
}

void EventsCsv::add(const Event& event, const Scene& scene) {
    std::string row = concat(event.time, ",", nameOf(event.kind), ",");
    appendCsvText(row, scene.shapes[event.ball].id);
    appendCsvText(row += ",", partnerOf(event, scene));
    appendAll(row, ",", event.position.x, ",", event.position.y, "\n");
    file_.write(row);
}

} // namespace carom
