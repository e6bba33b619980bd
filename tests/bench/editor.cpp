// From an input event to the painted frame, in the real window at 1280 by 800.

#include "bench/bench.h"
#include "support/session.h"

#include <QApplication>
#include <QElapsedTimer>

#include <numeric>

namespace carom::bench {
namespace {

using test::Session;

void timeFrames(benchmark::State& state, const std::function<void(int)>& input) {
    QApplication::processEvents();
    std::vector<double> times;
    QElapsedTimer clock;
    for (int frame = 1; state.KeepRunning(); ++frame) {
        clock.start();
        input(frame);
        QApplication::processEvents();
        times.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
    }
    std::sort(times.begin(), times.end());
    state.counters["99th percentile (ms)"] = times[times.size() * 99 / 100];
}

/// A zoom of zero fits the scene.
void drag(benchmark::State& state, double zoom, Index selected) {
    Session session(test::scatter(100'000));
    Canvas& canvas = session.window.canvas();
    const Vec2 start = centreOf(bounds(session.shown(1)));
    if (zoom > 0)
        canvas.setCamera({start, zoom, {}});
    else
        canvas.fitAll();
    std::vector<Index> shapes(selected);
    std::iota(shapes.begin(), shapes.end(), 1);
    session.document().select(shapes);
    session.press(start);
    timeFrames(state,
               [&](int frame) { session.move(start + direction(frame * 3) * canvas.camera().pixels(60)); });
}

void look(benchmark::State& state, bool zooming) {
    Session session(test::scatter(100'000));
    Canvas& canvas = session.window.canvas();
    canvas.fitAll();
    const Camera fitted = canvas.camera();
    timeFrames(state, [&](int frame) {
        if (zooming)
            canvas.zoomBy(1.04);
        else
            canvas.setCamera({fitted.centre + Vec2{2, 1} * fitted.pixels(frame), fitted.zoom, {}});
    });
}

} // namespace

void addEditorRows() {
    const auto add = [](const char* work, int frames, const std::function<void(benchmark::State&)>& run) {
        addRow(work, "Carom", frames, 1, run);
    };
    add("drag one of 100,000, fitted", 300, [](benchmark::State& state) { drag(state, 0, 1); });
    add("drag one of 100,000, at 100%", 300, [](benchmark::State& state) { drag(state, 1, 1); });
    add("drag 10,000 of 100,000", 40, [](benchmark::State& state) { drag(state, 0, 10'000); });
    add("pan among 100,000", 100, [](benchmark::State& state) { look(state, false); });
    add("zoom among 100,000", 100, [](benchmark::State& state) { look(state, true); });
    add("seek in 10 minutes of gas 1,000", 40, [](benchmark::State& state) {
        Session session(test::gas(1000));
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
