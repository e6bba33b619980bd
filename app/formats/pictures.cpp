#include "formats/pictures.h"

#include "drawing/renderer.h"
#include "formats/run_csv.h"
#include "scene/limits.h"
#include "strings/strings.h"

#include <QBuffer>
#include <QSvgGenerator>

namespace carom {
namespace {

Camera cameraFor(const ExportJob& job, const ShownScene& shown) {
    constexpr double margin = 16;
    Box all = job.scene.settings.world.box();
    for (Index shape = 0; shape < shown.size(); ++shape)
        if (shown.isSeen(shape) && !(shown.isInRun() && shown.look(shape).moves))
            all = merged(all, bounds(shown.geometry(shape)));
    // Video needs even sides.
    const auto side = [&](double span) {
        return 2 * std::round(((job.size - 2 * margin) * span / longerSide(all) + 2 * margin) / 2);
    };
    Camera camera{{}, 1, {side(sizeOf(all).x), side(sizeOf(all).y)}};
    camera.fit(all, margin);
    return camera;
}

void paint(QPaintDevice& device, const ExportJob& job, const ShownScene& shown, const Camera& camera) {
    const RenderInput input{job.scene.settings, shown, job.options};
    QPainter painter(&device);
    painter.setFont(QFont("DejaVu Sans", 9)); // The default font depends on the locale.
    WorldPainter out(painter, camera, job.dark ? Theme::dark() : Theme::light());
    paintWorld(out, input);
    paintStillShapes(out, input, camera.visible());
    paintMovingShapes(out, input);
    paintFindings(out, input);
}

QImage imageOf(const ExportJob& job, const ShownScene& shown, const Camera& camera) {
    QImage image(static_cast<int>(camera.size.x), static_cast<int>(camera.size.y), QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    paint(image, job, shown, camera);
    return image;
}

void savePng(const QImage& image, const std::filesystem::path& path) {
    QBuffer buffer;
    if (!image.save(&buffer, "PNG"))
        throw fileError(path, "the picture could not be encoded");
    writeFile(path, buffer.data().toStdString());
}

std::filesystem::path framePath(const std::filesystem::path& film, std::int64_t frame) {
    return film.parent_path() / film.stem() += QString("-%1.png").arg(frame, 5, 10, QChar('0')).toStdString();
}

std::int64_t lastFrameOf(const ExportJob& job) {
    const double fps = job.scene.settings.simulation.fps;
    if (job.seconds < 0 || job.seconds * fps > limits::filmFrames)
        throw Error(concat("a film has from 0 to ", limits::filmFrames, " frames, and this one would have ",
                           job.seconds * fps));
    return frameAt(job.seconds, fps);
}

void drawFrames(const ExportJob& job, const std::function<void(std::int64_t, QImage)>& take) {
    ShownScene shown(job.scene, job.gap);
    const Camera camera = cameraFor(job, shown);
    Simulation simulation(job.scene);
    const std::int64_t last = lastFrameOf(job);
    for (std::int64_t frame = 0; frame <= last; ++frame) {
        runTo(simulation, static_cast<double>(frame) / job.scene.settings.simulation.fps, job.seconds,
              job.progress);
        shown.showRun(motionsOf(simulation.balls()), false);
        take(frame, imageOf(job, shown, camera));
    }
}

} // namespace

void writePng(const ExportJob& job, const std::filesystem::path& path) {
    savePng(imageOf(job, *job.shown, cameraFor(job, *job.shown)), path);
}

void writeSvg(const ExportJob& job, const std::filesystem::path& path) {
    const Camera camera = cameraFor(job, *job.shown);
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(96);
    svg.setSize({static_cast<int>(camera.size.x), static_cast<int>(camera.size.y)});
    svg.setViewBox(QRect({}, svg.size()));
    svg.setTitle("Carom scene");
    paint(svg, job, *job.shown, camera);
    writeFile(path, buffer.data().toStdString());
}

void writeFilm(const ExportJob& job, const std::filesystem::path& path, const FilmCodec& codec) {
    FilmEncoder encoder(path, codec, job.scene.settings.simulation.fps);
    drawFrames(job, [&](std::int64_t, QImage image) { encoder.add(std::move(image)); });
    encoder.finish(job.progress);
}

void writePngFrames(const ExportJob& job, const std::filesystem::path& path) {
    const std::int64_t last = lastFrameOf(job);
    // Old frames that were partly replaced would make a film of two runs.
    for (std::int64_t frame = 0; frame <= last + 1; ++frame)
        if (std::error_code absent; std::filesystem::exists(framePath(path, frame), absent))
            throw fileError(framePath(path, frame),
                            "this frame exists; remove the old frames, or choose another name");
    drawFrames(job, [&](std::int64_t frame, const QImage& image) { savePng(image, framePath(path, frame)); });
}

} // namespace carom
