// From an input event to the painted frame, in the real window at 1280 by 800.

#include "bench/frames.h"

#include <carom/scene_file.h>

#include <QGraphicsEllipseItem>
#include <QProcess>

#include <numeric>

namespace carom::bench {
namespace {

/// A zoom of zero fits the scene.
void drag(benchmark::State& state, int count, double zoom, Index selected) {
    LiveSession session(test::scatter(count));
    Canvas& canvas = session.window.canvas();
    const Vec2 start = centreOf(bounds(session.shown(1)));
    if (zoom > 0)
        canvas.setCamera({start, zoom, {}});
    else
        canvas.fitAll();
    std::vector<Index> shapes(selected);
    std::iota(shapes.begin(), shapes.end(), 1);
    session.document().selection().set(shapes);
    session.press(start);
    timeFrames(state,
               [&](int frame) { session.move(start + direction(frame * 3) * canvas.camera().pixels(60)); });
}

/// The usual way to use Qt: an item for each shape, and no collision test at all.
void dragAmongItems(benchmark::State& state, QGraphicsView::ViewportUpdateMode repainting) {
    QGraphicsScene items;
    QGraphicsItem* dragged = nullptr;
    for (const Shape& shape : test::scatter(100'000).shapes) {
        const Rect box = rectOf(bounds(shape.geometry));
        const QRectF area(box.x, box.y, box.width, box.height);
        const QPen pen(Qt::darkBlue, 0);
        if (std::holds_alternative<Rect>(shape.geometry))
            items.addRect(area, pen, Qt::cyan);
        else
            dragged = items.addEllipse(area, pen, Qt::cyan);
    }
    QGraphicsView view(&items);
    view.setRenderHint(QPainter::Antialiasing);
    view.setViewportUpdateMode(repainting);
    view.resize(1280, 800);
    view.show();
    view.fitInView(items.sceneRect(), Qt::KeepAspectRatio);
    if (!QTest::qWaitForWindowExposed(&view))
        return state.SkipWithError("the view did not come up");
    timeFrames(state, [&](int frame) {
        const Vec2 offset = direction(frame * 3) * (60 / view.transform().m11());
        dragged->setPos(offset.x, offset.y);
        QApplication::processEvents(); // The scene tells the view first, and the next round paints.
    });
}

void dragInCrowd(benchmark::State& state) {
    resetPeakMemory();
    LiveSession session(test::sceneOf(std::vector<Geometry>(100'000, Circle{{200, 200}, 20})));
    session.press({200, 200});
    timeFrames(state, [&](int frame) { session.move({210.0 + frame, 200}); });
    state.counters["peak memory (MB)"] = peakMemory();
}

class PaintCounter : public QObject {
public:
    int count = 0;
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        count += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }
};

void runFor(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

void play(benchmark::State& state) {
    LiveSession session(test::gas(10'000));
    session.window.panels().setOpen(PanelId::Plots, true);
    session.window.canvas().fitAll();
    session.editor.playback.setPlaying(true);
    runFor(1000);
    PaintCounter painted;
    session.window.canvas().viewport()->installEventFilter(&painted);
    const double start = session.editor.playback.time();
    while (state.KeepRunning())
        runFor(5000);
    state.counters["frames a second"] = painted.count / 5.0;
    state.counters["speed"] = (session.editor.playback.time() - start) / 5;
}

/// Plays 3,000 boxes from their start, until they have landed.
void playLanding(benchmark::State& state) {
    LiveSession session(test::tumble(3000));
    session.window.canvas().fitAll();
    QApplication::processEvents();
    PaintCounter painted;
    session.window.canvas().viewport()->installEventFilter(&painted);
    session.editor.playback.setPlaying(true);
    while (state.KeepRunning())
        runFor(4000);
    state.counters["frames a second"] = painted.count / 4.0;
    state.counters["speed"] = session.editor.playback.time() / 4;
}

void idle(benchmark::State& state) {
    const LiveSession session(test::scatter(100'000));
    runFor(1000);
    const std::clock_t start = std::clock();
    while (state.KeepRunning())
        runFor(3000);
    state.counters["processor time (ms)"] = 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void open(benchmark::State& state) {
    LiveSession session({});
    const QString path = session.folder.filePath("large.carom");
    saveScene(test::scatter(1'000'000), path.toStdString());
    while (state.KeepRunning()) {
        if (!session.editor.file.open(path))
            state.SkipWithError("the scene did not open");
        QApplication::processEvents();
    }
    // An editor of its own, without what the other rows have left in this process.
    QProcess editor;
    editor.start(CAROM_EDITOR, {path});
    runFor(10'000);
    state.counters["peak memory (MB)"] = peakMemory(concat(editor.processId()));
    editor.kill();
    editor.waitForFinished();
}

/// From the fitted view, each frame zooms by `factor`; for a factor of 1, it pans.
void look(benchmark::State& state, int count, double factor) {
    LiveSession session(test::scatter(count));
    Canvas& canvas = session.window.canvas();
    canvas.fitAll();
    const Camera fitted = canvas.camera();
    timeFrames(state, [&](int frame) {
        if (factor != 1)
            canvas.zoomBy(factor);
        else
            canvas.setCamera({fitted.centre + Vec2{2, 1} * fitted.pixels(frame), fitted.zoom, {}});
    });
}

/// Times the menus' action `timed` on the selected `shapes`, in the fitted view. The action `before`, if
/// any, comes first each time, and is not timed.
void command(benchmark::State& state, int count, const std::vector<Index>& shapes, const QString& timed,
             const QString& before = {}, PanelId panel = PanelId::Pairs) {
    LiveSession session(test::scatter(count));
    session.window.canvas().fitAll();
    session.window.panels().bringForward(panel);
    timeFrames(
        state, [&](int) { session.trigger(timed); },
        [&] {
            session.document().selection().set(shapes);
            if (!before.isEmpty())
                session.trigger(before);
        });
}

void draw(benchmark::State& state, int count) {
    LiveSession session(test::scatter(count));
    Canvas& canvas = session.window.canvas();
    canvas.fitAll();
    timeFrames(
        state,
        [&](int frame) {
            session.click(canvas.camera().centre + direction(frame * 18) * canvas.camera().pixels(200));
        },
        [&] { session.keys("R"); });
}

void deleteInRun(benchmark::State& state) {
    Scene scene = test::scatter(100'000);
    scene.shapes.back().geometry = Ball{{30, 30}, 1, {10, 0}};
    LiveSession session(std::move(scene));
    session.window.canvas().fitAll();
    session.seek(0.1);
    timeFrames(
        state, [&](int) { session.trigger("delete"); },
        [&] {
            session.settle();
            session.document().selection().set({0});
        });
}

void addEditRows(int count, const std::string& among) {
    using benchmark::State;
    const auto add = [&](const std::string& work, const std::function<void(State&)>& run) {
        addRow(work + among, "Carom", 20, 1, run);
    };
    const auto middle = static_cast<Index>(count / 2);
    std::vector<Index> hundred(100);
    std::iota(hundred.begin(), hundred.end(), 0);
    add("draw one among ", [=](State& state) { draw(state, count); });
    add("duplicate one of ", [=](State& state) { command(state, count, {middle}, "duplicate"); });
    add("delete the first of ", [=](State& state) { command(state, count, {0}, "delete"); });
    add("delete the middle one of ", [=](State& state) { command(state, count, {middle}, "delete"); });
    add("undo deleting the first of ", [=](State& state) { command(state, count, {0}, "undo", "delete"); });
    add("delete the first 100 of ", [=](State& state) { command(state, count, hundred, "delete"); });
    add("bring to the front the first of ", [=](State& state) { command(state, count, {0}, "to-front"); });
    add("delete, in the Shapes panel, the first of ",
        [=](State& state) { command(state, count, {0}, "delete", {}, PanelId::Shapes); });
}

} // namespace

void addEditorRows() {
    const auto add = [](const char* work, int frames, const std::function<void(benchmark::State&)>& run) {
        addRow(work, "Carom", frames, frames > 1 ? 3 : 1, run);
    };
    add("drag one of 100,000, fitted", 300, [](benchmark::State& state) { drag(state, 100'000, 0, 1); });
    addRow("drag one of 100,000, fitted", "Items, whole view", 10, 3,
           [](benchmark::State& state) { dragAmongItems(state, QGraphicsView::FullViewportUpdate); });
    addRow("drag one of 100,000, fitted", "Items, least repaint", 100, 3,
           [](benchmark::State& state) { dragAmongItems(state, QGraphicsView::MinimalViewportUpdate); });
    add("drag one of 100,000, at 100%", 300, [](benchmark::State& state) { drag(state, 100'000, 1, 1); });
    add("drag 10,000 of 100,000", 40, [](benchmark::State& state) { drag(state, 100'000, 0, 10'000); });
    add("pan among 100,000", 100, [](benchmark::State& state) { look(state, 100'000, 1); });
    add("zoom among 100,000", 100, [](benchmark::State& state) { look(state, 100'000, 1.04); });
    add("drag one of 1,000,000, fitted", 100, [](benchmark::State& state) { drag(state, 1'000'000, 0, 1); });
    add("drag one of 1,000,000, at 100%", 100, [](benchmark::State& state) { drag(state, 1'000'000, 1, 1); });
    add("zoom in among 1,000,000", 20, [](benchmark::State& state) { look(state, 1'000'000, 1.04); });
    add("zoom out among 1,000,000", 20, [](benchmark::State& state) { look(state, 1'000'000, 1 / 1.04); });
    addEditRows(100'000, "100,000");
    addEditRows(1'000'000, "1,000,000");
    addRow("delete, in a paused run, the first of 100,000", "Carom", 10, 1, deleteInRun);
    add("drag one of 100,000 on one spot", 20, dragInCrowd);
    add("play gas 10,000 with plots for 5 s", 1, play);
    add("play 3,000 boxes that land, for 4 s", 1, playLanding);
    add("rest among 100,000 for 3 s", 1, idle);
    add("open 1,000,000 shapes", 1, open);
    add("seek in 10 minutes of gas 1,000", 40, [](benchmark::State& state) {
        LiveSession session(test::gas(1000));
        const auto seek = [&](double time) {
            session.editor.playback.seek(time);
            while (session.editor.playback.isBusy())
                QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        };
        seek(600);
        timeFrames(state, [&](int frame) { seek(std::fmod(frame * 227.3, 600)); });
    });
}

} // namespace carom::bench
