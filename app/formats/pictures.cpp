#include "formats/pictures.h"

#include "drawing/strings.h"
#include "formats/run_csv.h"
#include "formats/scene_files.h"
#include "scene/limits.h"

#include <QBuffer>
#include <QProcess>
#include <QStandardPaths>
#include <QSvgGenerator>
#include <QTemporaryDir>

namespace carom {
namespace {

Camera cameraFor(const Settings& settings, const ShownScene& shown, int size) {
    constexpr double margin = 16;
    Box all = settings.world.box();
    for (Index shape = 0; shape < shown.size(); ++shape)
        if (shown.isSeen(shape) && !(shown.isInRun() && shown.look(shape).ball))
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
    paintBalls(sketch, subject);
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
        throw Error(printable(toUtf8(path)) + ": the picture could not be encoded");
    writeFile(path, buffer.data().toStdString());
}

std::filesystem::path framePath(const std::filesystem::path& film, std::int64_t frame) {
    return film.parent_path() / film.stem() += QString("-%1.png").arg(frame, 5, 10, QChar('0')).toStdString();
}

/// Feeds frames to ffmpeg. It writes into a temporary folder, so the target changes only once all is well.
class Encoder {
public:
    Encoder(std::filesystem::path target, const Camera& camera, double fps)
        : target_(std::move(target)), draft_(folder_.filePath("film" + toQt(extensionOf(target_)))) {
        const QString program = QStandardPaths::findExecutable("ffmpeg");
        if (program.isEmpty())
            throw Error("GIF and MP4 need ffmpeg, which is not on PATH; install it, or export PNG frames");
        QStringList arguments{
            "-v",       "error",        "-f", "rawvideo",
            "-pix_fmt", "rgb0",         "-s", toQt(concat(camera.size.x, "x", camera.size.y)),
            "-r",       exactText(fps), "-i", "pipe:0"};
        // Viewers play a GIF of more than 50 frames a second far too slowly.
        if (draft_.endsWith(".gif"))
            arguments
                << "-vf"
                << "fps=" + exactText(std::min(fps, 50.0)) +
                       ",split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none";
        else
            arguments << "-pix_fmt"
                      << "yuv420p";
        process_.start(program, arguments << draft_);
        if (!folder_.isValid() || !process_.waitForStarted(-1))
            fail();
    }

    ~Encoder() {
        process_.kill();
        process_.waitForFinished();
    }

    void add(QImage image) {
        image.convertTo(QImage::Format_RGBX8888);
        process_.write(reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes());
        while (process_.bytesToWrite() > 0)
            if (!process_.waitForBytesWritten(-1))
                fail();
    }

    void finish(const Progress& progress) {
        process_.closeWriteChannel();
        while (process_.state() != QProcess::NotRunning && !process_.waitForFinished(100))
            progress(1);
        // On a full disk, ffmpeg 5 complains and yet exits with 0.
        process_.setReadChannel(QProcess::StandardError);
        if (process_.exitStatus() != QProcess::NormalExit || process_.exitCode() != 0 ||
            process_.bytesAvailable() > 0)
            fail();
        writeFile(target_, readFile(toPath(draft_)));
    }

private:
    [[noreturn]] void fail() {
        process_.waitForFinished(1000);
        throw Error(concat(printable(toUtf8(target_)), ": ffmpeg failed: ",
                           printable(process_.readAllStandardError().simplified().toStdString())));
    }

    std::filesystem::path target_;
    QTemporaryDir folder_;
    QString draft_;
    QProcess process_;
};

} // namespace

void writePicture(const Settings& settings, const ShownScene& shown, const PictureStyle& style,
                  const std::filesystem::path& path) {
    const Subject subject{settings, shown, style.options};
    const Camera camera = cameraFor(settings, shown, style.size);
    if (extensionOf(path) == ".png")
        return writePng(imageOf(subject, camera, style.dark), path);
    if (extensionOf(path) != ".svg")
        throw Error(printable(toUtf8(path)) + ": a picture's name must end in .png or .svg");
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
        throw Error(printable(toUtf8(path)) + ": a film's name must end in .gif, .mp4 or .png");
    if (end < 0 || end * fps > limits::filmFrames)
        throw Error(concat("a film has from 0 to ", limits::filmFrames, " frames, and this one would have ",
                           end * fps));
    ShownScene shown(scene, gap);
    const Camera camera = cameraFor(scene.settings, shown, style.size);
    std::optional<Encoder> encoder;
    if (extension != ".png")
        encoder.emplace(path, camera, fps);
    // Old frames that were partly replaced would make a film of two runs.
    for (std::int64_t frame = 0; !encoder && frame <= frameAt(end, fps) + 1; ++frame)
        if (std::error_code absent; std::filesystem::exists(framePath(path, frame), absent))
            throw Error(printable(toUtf8(framePath(path, frame))) +
                        ": this frame exists; remove the old frames, or choose another name");
    Simulation simulation(scene);
    for (std::int64_t frame = 0; frame <= frameAt(end, fps); ++frame) {
        runTo(simulation, static_cast<double>(frame) / fps, end, progress);
        shown.showRun(simulation.balls(), false);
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
