#pragma once

#include "bench/bench.h"
#include "support/session.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QThread>

namespace carom::bench {

/// On the wall clock.
struct LiveSession : test::Session {
    /// The scene is moved in as an opened file's is, with the spare room of its list of shapes.
    explicit LiveSession(Scene scene) : Session({}, std::make_unique<Clock>()) {
        document().load(std::move(scene));
        const Vec2 size = window.canvas().camera().size;
        window.canvas().setCamera({size / 2, 1, size});
    }
};

/// The longest that the window takes over one round of events in the next half second, in milliseconds. It
/// shows work that was put off to a timer.
inline double longestPause() {
    qint64 longest = 0;
    QElapsedTimer clock;
    for (const QDeadlineTimer end(500); !end.hasExpired(); QThread::msleep(2)) {
        clock.start();
        QApplication::processEvents();
        longest = std::max(longest, clock.nsecsElapsed());
    }
    return static_cast<double>(longest) / 1e6;
}

/// Times each call of `input` up to the painted frame. `prepare` comes before each, and is not timed.
inline void timeFrames(benchmark::State& state, const std::function<void(int)>& input,
                       const std::function<void()>& prepare = {}) {
    QApplication::processEvents();
    std::vector<double> times;
    QElapsedTimer clock;
    for (int frame = 1; state.KeepRunning(); ++frame) {
        if (prepare) {
            state.PauseTiming();
            prepare();
            QApplication::processEvents();
            state.ResumeTiming();
        }
        clock.start();
        input(frame);
        QApplication::processEvents();
        times.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
    }
    std::sort(times.begin(), times.end());
    state.counters["99th percentile (ms)"] = times[times.size() * 99 / 100];
    state.counters["longest pause after (ms)"] = longestPause();
}

} // namespace carom::bench
