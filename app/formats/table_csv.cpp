#include "formats/table_csv.h"

#include "formats/run_csv.h"
#include "io/safe_file.h"
#include "recording/motion_table.h"
#include "scene/joint.h"
#include "scene/limits.h"
#include "scene/material.h"

namespace carom {
namespace {

using Kind = MotionRow::Kind;

/// A row of the table at one moment, which here is a group of columns.
struct Subject {
    Kind kind = Kind::Shape;
    std::string id{};
    QString name{};
    std::vector<std::size_t> columns{};
};

std::vector<Subject> subjectsOf(const ExportJob& job) {
    constexpr std::size_t mostUnasked = 100; ///< With more free shapes, only the selected ones are listed.
    const Scene& scene = job.scene;
    const bool hasSprings = std::ranges::count(scene.settings.joints, Joint::Type::Spring, &Joint::type) > 0;
    const bool hasPotential =
        hasSprings || (scene.settings.simulation.gravity != Vec2{} && !job.options.centreFrame);
    const bool spins = canSpin(scene);
    const std::vector<MotionRow> model = motionRowsOf(std::array{ListedBody{0, {{}, {1}}}}, 0, {}, false);
    const auto subjectOf = [&](Kind kind, const std::string& id, const QString& name) {
        Subject subject{kind, id, name};
        for (std::size_t column = 0; column < motionColumns.size(); ++column)
            if (model[static_cast<std::size_t>(kind)].figures[column] && (spins || column < spinColumn) &&
                (hasPotential || column < potentialColumn || column > potentialColumn + 1))
                subject.columns.push_back(column);
        return subject;
    };
    const std::set<std::string_view> selected(job.selected.begin(), job.selected.end());
    std::vector<const Shape*> shapes;
    for (const Shape& shape : scene.shapes)
        if (isFree(shape))
            shapes.push_back(&shape);
    if (shapes.empty())
        throw Error("the scene has no free shapes to list");
    const auto isSelected = [&](const Shape* shape) { return selected.contains(shape->id); };
    if (shapes.size() > mostUnasked)
        std::erase_if(shapes, std::not_fn(isSelected));
    std::map<QString, int> uses;
    for (const Shape* shape : shapes)
        ++uses[labelOf(*shape)];
    std::vector<Subject> subjects = listOf(shapes, [&](const Shape* shape) {
        return subjectOf(Kind::Shape, shape->id,
                         labelOf(*shape) +
                             (uses[labelOf(*shape)] > 1 ? " " + toQt(printable(shape->id)) : ""));
    });
    for (const Kind kind : {Kind::Total, Kind::Centre, Kind::Springs})
        if (kind != Kind::Springs || hasSprings)
            subjects.push_back(subjectOf(kind, {}, displayName(kind)));
    return subjects;
}

std::string lineOf(const Timeline& timeline, std::span<const Subject> subjects, const ExportJob& job) {
    const Scene& scene = *timeline.scene();
    const std::vector<ListedBody> bodies = listOf(timeline.freePoses(), [&](const Pose& pose) {
        return ListedBody{pose.shape, {pose.motion, massOf(scene.shapes[pose.shape])}};
    });
    const Settings settings{.world = scene.settings.world,
                            .simulation = scene.settings.simulation,
                            .yUp = job.scene.settings.yUp};
    const std::vector<MotionRow> rows =
        motionRowsOf(bodies, timeline.simulation().totals().elastic, settings, job.options.centreFrame);
    std::map<std::pair<Kind, std::string_view>, const MotionRow*> byOwner;
    for (const MotionRow& row : rows)
        byOwner[{row.kind, row.kind == Kind::Shape ? std::string_view(scene.shapes[row.shape].id) : ""}] =
            &row;
    std::string line = roundedText(timeline.time(), 10).toStdString();
    for (const Subject& subject : subjects)
        for (const auto found = byOwner.find({subject.kind, subject.id});
             const std::size_t column : subject.columns)
            appendAll(line, ",",
                      found == byOwner.end() ? ""
                                             : roundedText(*found->second->figures[column]).toStdString());
    return line + "\n";
}

} // namespace

void writeTableCsv(const ExportJob& job, const std::filesystem::path& path) {
    const std::vector<Subject> subjects = subjectsOf(job);
    // Excel needs the byte order mark, or it garbles the units and any name that is not ASCII.
    std::string heading = "\xEF\xBB\xBF";
    appendCsvText(heading, Ui::tr("time (s)").toStdString());
    double cells = 1;
    for (const Subject& subject : subjects)
        for (const std::size_t column : subject.columns) {
            const QString unit = unitText(motionColumns[column].dimension, axesOf(job.scene.settings));
            appendCsvText(
                heading += ",",
                QString("%1 %2 (%3)").arg(subject.name, motionColumns[column].symbol, unit).toStdString());
            ++cells;
        }
    const double last = std::floor(job.seconds / job.interval * (1 + 1e-12));
    if (cells * (last + 1) > limits::tableCells)
        throw Error(concat("the table would have ", cells * (last + 1), " cells, and the limit is ",
                           limits::tableCells, "; choose a shorter time or a longer step"));

    SafeFile file(path);
    file.write(heading + "\n");
    Timeline timeline(job.history, 0);
    const Timeline::KeepGoing report = [&] {
        job.progress(job.seconds > 0 ? timeline.time() / job.seconds : 0);
        return true;
    };
    double written = -1;
    for (auto row = static_cast<std::int64_t>(std::ceil(timeline.time() / job.interval));
         static_cast<double>(row) <= last && report(); ++row) {
        timeline.advanceTo(std::min(static_cast<double>(row) * job.interval, job.seconds), {}, report);
        // A stepped mode has only its frames.
        if (std::exchange(written, timeline.time()) != timeline.time())
            file.write(lineOf(timeline, subjects, job));
    }
    file.commit();
}

} // namespace carom
