#include "formats/pictures.h"

#include "drawing/overlays.h"
#include "recording/recorder.h"
#include "scene/limits.h"
#include "strings/strings.h"

#include <QBuffer>

#ifdef QT_SVG_LIB
#include <QSvgGenerator>
#endif

namespace carom {
namespace {

/// The scene of a frame, ready to draw. It is made anew only when an edit has changed that scene.
class FrameScene {
public:
    explicit FrameScene(const ExportJob& job) : job_(job), level_(job.level) {}

    void show(const Frame& frame) {
        if (std::exchange(source_, frame.source) != frame.source) {
            past_ =
                frame.beforeLastEdit ? std::optional(withLooksOf(*frame.source, job_.scene)) : std::nullopt;
            shown_.emplace(scene(), job_.gap);
            match_ = {*frame.scene, scene()};
            selection_ = selectionIn(scene(), job_);
            if (past_)
                level_.report = nullptr; // The findings are those of the latest scene, not of this one.
        }
        if (frame.time > 0) {
            shown_->showRun(scene(), match_(frame.own.poses), false);
            shown_->showJoints(jointChangesIn(frame, match_));
        }
        frame_ = &frame;
    }

    RenderInput input(bool playing) const {
        return {scene(), *shown_, job_.options, selection_, frame_, &match_, playing, false, level_};
    }

    static std::vector<Index> selectionIn(const Scene& scene, const ExportJob& job) {
        const std::set<std::string_view> ids(job.selected.begin(), job.selected.end());
        std::vector<Index> selection;
        for (Index shape = 0; shape < scene.shapes.size() && !ids.empty(); ++shape)
            if (ids.contains(scene.shapes[shape].id))
                selection.push_back(shape);
        return selection;
    }

private:
    const Scene& scene() const { return past_ ? *past_ : job_.scene; }

    const ExportJob& job_;
    LevelView level_;
    std::shared_ptr<const Scene> source_;
    std::optional<Scene> past_;
    std::optional<ShownScene> shown_;
    ShapeMatch match_;
    std::vector<Index> selection_;
    const Frame* frame_ = nullptr;
};

/// A camera, and the size of the image that its picture is stretched to.
struct Shot {
    Camera camera;
    QSize pixels;

    double ratio() const { return pixels.width() / camera.size.x; }
};

Box areaOf(const RenderInput& input) {
    Box all = input.settings().world.box();
    for (Index shape = 0; shape < input.shown.size(); ++shape)
        if (input.shown.isSeen(shape) && !(input.shown.isInRun() && input.shown.look(shape).moves))
            all = merged(all, bounds(input.shown.geometry(shape)));
    return input.options.showNotes ? merged(all, boundsOfNotes(input.settings())) : all;
}

Shot shotOf(const Framing& framing, const RenderInput& input, bool isFilm) {
    // Video needs even sides.
    const auto even = [](double side) { return 2 * std::max(std::round(side / 2), 1.0); };
    const auto sized = [](const Camera& camera, Vec2 pixels) {
        return Shot{camera, {static_cast<int>(pixels.x), static_cast<int>(pixels.y)}};
    };
    if (framing.scale) {
        const Box world = input.settings().world.box();
        const Vec2 exact = sizeOf(world) * *framing.scale;
        const auto whole = [&](double side) {
            return isFilm ? 2 * std::ceil(side / 2 - 1e-9) : std::ceil(side - 1e-9);
        };
        const Vec2 pixels{whole(exact.x), whole(exact.y)};
        if (std::min(pixels.x, pixels.y) < 1 || std::max(pixels.x, pixels.y) > limits::pictureSide)
            throw Error(concat("at this scale the picture would be ", exact.x, " by ", exact.y,
                               " pixels; a side can have from 1 to ", limits::pictureSide));
        return sized({world.min + pixels / (2 * *framing.scale), *framing.scale, pixels}, pixels);
    }
    if (framing.camera) {
        const double ratio = framing.size / std::max(framing.camera->size.x, framing.camera->size.y);
        const auto side = [&](double span) {
            return isFilm ? even(span * ratio) : std::max(std::round(span * ratio), 1.0);
        };
        const Vec2 pixels{side(framing.camera->size.x), side(framing.camera->size.y)};
        return sized({framing.camera->centre, framing.camera->zoom, pixels / ratio}, pixels);
    }
    const std::optional<Box> saved = savedAreaOf(input.settings());
    const Box area = saved ? *saved : areaOf(input);
    const double margin = saved ? 0 : 16;
    const auto side = [&](double span) {
        return even((framing.size - 2 * margin) * span / longerSide(area) + 2 * margin);
    };
    Camera camera{{}, 1, {side(sizeOf(area).x), side(sizeOf(area).y)}};
    camera.fit(area, margin);
    return sized(camera, camera.size);
}

void paintShot(QPainter& painter, const RenderInput& input, Camera camera, bool dark) {
    camera.centre += frameTravelOf(input);
    QFont font("DejaVu Sans"); // The default font depends on the locale.
    font.setPixelSize(12);
    painter.setFont(font);
    const Theme theme = (dark ? Theme::dark() : Theme::light()).on(input.settings().world.color);
    WorldPainter out(painter, camera, theme);
    paintWorld(out, input);
    paintReach(out, input);
    paintStillShapes(out, input, camera.visible());
    paintMovingShapes(out, input);
    paintOverlays(out, input);
    if (input.options.showQuadtree)
        paintQuadtree(out, QuadtreeFigures(input.shown));
    if (input.options.showCaptions)
        out.paintLabels();
}

QImage imageOf(const RenderInput& input, const Shot& shot, bool dark) {
    QImage image(shot.pixels,
                 isArtAlone(input.options) ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    if (image.hasAlphaChannel())
        image.fill(Qt::transparent);

    {
        QPainter painter(&image);
        painter.scale(shot.ratio(), shot.ratio());
        paintShot(painter, input, shot.camera, dark);
    }

    return image;
}

/// Plays the job's run, with the record that its overlays need.
class Projector {
public:
    explicit Projector(const ExportJob& job)
        : job_(job), recorder_(job.history, Timeline::defaultMemory / 8) {
        recorder_.record(recordingFor(job.options, job.scene, FrameScene::selectionIn(job.scene, job)));
    }

    Frame frameAt(double time, bool isPlaying) {
        const Timeline::KeepGoing report = [this] {
            job_.progress(job_.seconds > 0 ? recorder_.timeline().time() / job_.seconds : 0);
            return true;
        };
        report();
        recorder_.goTo(std::max(time, recorder_.timeline().earliest()), isPlaying, report);
        return recorder_.frame();
    }

private:
    const ExportJob& job_;
    Recorder recorder_;
};

/// Calls `draw(input, shot)` for the job's one moment.
template <class Draw>
auto withPicture(const ExportJob& job, Draw draw) {
    const Frame frame = job.frame ? *job.frame : Projector(job).frameAt(job.seconds, false);
    FrameScene shown(job);
    shown.show(frame);
    return draw(shown.input(false), shotOf(job.framing, shown.input(false), false));
}

std::filesystem::path framePath(const std::filesystem::path& film, std::int64_t frame) {
    return film.parent_path() / film.stem() += toPath(QString("-%1.png").arg(frame, 5, 10, QChar('0')));
}

/// A film's frames a second. In slow motion, the exact mode supplies frames in between. A stepped mode has
/// none, so each of its own frames lasts longer.
double filmFpsOf(const ExportJob& job) {
    const double fps = job.scene.settings.simulation.fps;
    const bool isStepped = std::ranges::none_of(job.history.chapters, [](const auto& chapter) {
        return chapter->scene->settings.simulation.bounce == BounceMode::Exact;
    });
    return job.slowMotion <= 1 ? fps : isStepped ? fps / job.slowMotion : std::max(fps, 30.0);
}

/// A film's frames are at the times n / (slow motion × frame rate) of the run, for whole n. Returns the n of
/// the first frame.
std::int64_t firstStepOf(const ExportJob& job) {
    return frameAt(job.from, job.slowMotion * filmFpsOf(job));
}

std::int64_t lastFrameOf(const ExportJob& job) {
    const double frames = (job.seconds - job.from) * job.slowMotion * filmFpsOf(job);
    if (frames < 0)
        throw Error(concat("a film that starts at ", job.from, " s cannot end at ", job.seconds, " s"));
    if (frames > limits::filmFrames)
        throw Error(
            concat("a film has from 0 to ", limits::filmFrames, " frames, and this one would have ", frames));
    return frameAt(job.seconds, job.slowMotion * filmFpsOf(job)) - firstStepOf(job);
}

void drawFrames(const ExportJob& job, const std::function<void(std::int64_t, QImage)>& take) {
    const std::int64_t last = lastFrameOf(job);
    Projector projector(job);
    FrameScene shown(job);
    std::optional<Shot> shot;
    for (std::int64_t number = 0; number <= last; ++number) {
        const Frame frame = projector.frameAt(
            static_cast<double>(firstStepOf(job) + number) / (job.slowMotion * filmFpsOf(job)), number > 0);
        shown.show(frame);
        if (!shot)
            shot = shotOf(job.framing, shown.input(true), true);
        take(number, imageOf(shown.input(true), *shot, job.dark));
    }
}

} // namespace

void savePng(const QImage& image, const std::filesystem::path& path) {
    QBuffer buffer;
    if (!image.save(&buffer, "PNG"))
        throw fileError(path, "the picture could not be encoded");
    writeFile(path, buffer.data().toStdString());
}

QImage pictureOf(const ExportJob& job) {
    return withPicture(
        job, [&](const RenderInput& input, const Shot& shot) { return imageOf(input, shot, job.dark); });
}

void writePng(const ExportJob& job, const std::filesystem::path& path) {
    savePng(pictureOf(job), path);
}

void writeSvg([[maybe_unused]] const ExportJob& job, const std::filesystem::path& path) {
#ifdef QT_SVG_LIB
    QBuffer buffer;
    withPicture(job, [&](const RenderInput& input, const Shot& shot) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(96);
        svg.setSize(shot.pixels);
        svg.setViewBox(QRectF(0, 0, shot.camera.size.x, shot.camera.size.y));
        svg.setTitle("Carom scene");
        QPainter painter(&svg);
        paintShot(painter, input, shot.camera, job.dark);
    });
    writeFile(path, buffer.data().toStdString());
#else
    throw fileError(path, "this Carom was built without Qt Svg, and cannot write SVG; export a PNG instead");
#endif
}

void writeFilm(const ExportJob& job, const std::filesystem::path& path, const FilmCodec& codec) {
    FilmEncoder encoder(path, codec, filmFpsOf(job));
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
