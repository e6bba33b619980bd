#pragma once

#include "bench/bench.h"
#include "support/session.h"

#include <QApplication>
#include <QElapsedTimer>

namespace carom::bench {

/// On the wall clock.
struct LiveSession : test::Session {
    explicit LiveSession(const Scene& scene) : Session(scene, std::make_unique<Clock>()) {}
};

/// Times each call of `input` up to the painted frame.
inline void timeFrames(benchmark::State& state, const std::function<void(int)>& input) {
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

} // namespace carom::bench
