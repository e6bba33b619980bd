#pragma once

#include "playback/clock.h"

#include <functional>

namespace carom {

/// Limits how often a panel refreshes: at once when that is cheap, and otherwise at most five times a second.
class Throttle : public QObject {
public:
    Throttle(const Clock& clock, std::function<void()> work) : clock_(clock), work_(std::move(work)) {}

    /// Asks for the work to be done. While `dragging`, work that is not `cheap` waits until the mouse rests,
    /// since it would make the drag stutter.
    void request(bool cheap, bool dragging = false) {
        if (dragging || !waiting_)
            due_ = clock_.seconds() + 0.2;
        if (!waiting_)
            waiting_ = connect(&clock_, &Clock::ticked, this, [this] {
                if (clock_.seconds() >= due_)
                    flush();
            });
        if (cheap)
            flush();
    }

    /// Does any work that is waiting.
    void flush() {
        if (disconnect(std::exchange(waiting_, {})))
            work_();
    }

private:
    const Clock& clock_;
    std::function<void()> work_;
    QMetaObject::Connection waiting_;
    double due_ = 0; ///< In seconds by the clock.
};

} // namespace carom
