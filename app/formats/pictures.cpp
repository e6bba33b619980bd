#include "formats/pictures.h"

#include "formats/film_encoder.h"
#include "formats/run_csv.h"
#include "formats/scene_files.h"
#include "scene/limits.h"
#include "strings/strings.h"

#include <QBuffer>
#include <QSvgGenerator>

namespace carom {
namespace {

Camera cameraFor(const Settings& settings, const ShownScene& shown, int size) {
    constexpr double margin = 16;
    Box all = settings.world.box();
    for (Index shape = 0; shape < shown.size(); ++shape)
        if (shown.isSeen(shape) && !(shown.isInRun() && shown.look(shape).moves))
            all = merged(all, bounds(shown.geometry(shape)));
    // Video needs even sides.
    const auto side = [&](double span) {
        return 2 * std::round(((size - 2 * margin) * span / longerSide(all) + 2 * margin) / 2);
    };
    Camera camera{{}, 1, {side(sizeOf(all).x), side(sizeOf(all).y)}};
    camera.fit(all, margin);
    return camera;
}

void paint(QPaintDevice& device, const Subject& subject, const Camera& camera, bool dark) {
    QPainter painter(&device);
    painter.setFont(QFont("DejaVu Sans", 9)); // The default font depends on the locale.
    Sketch sketch(painter, camera, dark ? Theme::dark() : Theme::light());
    paintWorld(sketch, subject);
    paintStillShapes(sketch, subject, camera.visible());
    paintMovingShapes(sketch, subject);
    paintFindings(sketch, subject);
}

QImage imageOf(const Subject& subject, const Camera& camera, bool dark) {
    QImage image(static_cast<int>(camera.size.x), static_cast<int>(camera.size.y), QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    paint(image, subject, camera, dark);
    return image;
}

void writePng(const QImage& image, const std::filesystem::path& path) {
    QBuffer buffer;
    if (!image.save(&buffer, "PNG"))
        throw fileError(path, "the picture could not be encoded");
    writeFile(path, buffer.data().toStdString());
}

std::filesystem::path framePath(const std::filesystem::path& film, std::int64_t frame) {
    return film.parent_path() / film.stem() += QString("-%1.png").arg(frame, 5, 10, QChar('0')).toStdString();
}

} // namespace

void writePicture(const Settings& settings, const ShownScene& shown, const PictureStyle& style,
                  const std::filesystem::path& path) {
    const Subject subject{settings, shown, style.options};
    const Camera camera = cameraFor(settings, shown, style.size);
    if (extensionOf(path) == ".png")
        return writePng(imageOf(subject, camera, style.dark), path);
    if (extensionOf(path) != ".svg")
        throw fileError(path, "a picture's name must end in .png or .svg");
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(96);
    svg.setSize({static_cast<int>(camera.size.x), static_cast<int>(camera.size.y)});
    svg.setViewBox(QRect({}, svg.size()));
    svg.setTitle("Carom scene");
    paint(svg, subject, camera, style.dark);
    writeFile(path, buffer.data().toStdString());
}

void writeFilm(const Scene& scene, double gap, double end, const PictureStyle& style,
               const std::filesystem::path& path, const Progress& progress) {
    const std::string extension = extensionOf(path);
    const double fps = scene.settings.simulation.fps;
    if (extension != ".png" && extension != ".gif" && extension != ".mp4")
        throw fileError(path, "a film's name must end in .gif, .mp4 or .png");
    if (end < 0 || end * fps > limits::filmFrames)
        throw Error(concat("a film has from 0 to ", limits::filmFrames, " frames, and this one would have ",
                           end * fps));
    ShownScene shown(scene, gap);
    const Camera camera = cameraFor(scene.settings, shown, style.size);
    std::optional<FilmEncoder> encoder;
    if (extension != ".png")
        encoder.emplace(path, camera.size, fps);
    // Old frames that were partly replaced would make a film of two runs.
    for (std::int64_t frame = 0; !encoder && frame <= frameAt(end, fps) + 1; ++frame)
        if (std::error_code absent; std::filesystem::exists(framePath(path, frame), absent))
            throw fileError(framePath(path, frame),
                            "this frame exists; remove the old frames, or choose another name");
    Simulation simulation(scene);
    for (std::int64_t frame = 0; frame <= frameAt(end, fps); ++frame) {
        runTo(simulation, static_cast<double>(frame) / fps, end, progress);
        shown.showRun(motionsOf(simulation.balls()), false);
        QImage image = imageOf({scene.settings, shown, style.options}, camera, style.dark);
        if (encoder)
            encoder->add(std::move(image));
        else
            writePng(image, framePath(path, frame));
    }
    if (encoder)
        encoder->finish(progress);
}

} // namespace carom
