#pragma once

#include <QElapsedTimer>
#include <QMetaMethod>
#include <QTimer>

namespace carom {

/// The time that playback, throws and throttled panels go by. Tests put in one that they move on themselves.
class Clock : public QObject {
    Q_OBJECT
public:
    Clock() {
        wall_.start();
        timer_.setTimerType(Qt::PreciseTimer);
        timer_.callOnTimeout([this] {
            isSignalConnected(QMetaMethod::fromSignal(&Clock::ticked)) ? emit ticked() : timer_.stop();
        });
    }

    virtual double seconds() const { return static_cast<double>(wall_.nsecsElapsed()) * 1e-9; }

signals:
    /// Every 16 ms, but only while something is connected: an idle editor never wakes.
    void ticked();

protected:
    void connectNotify(const QMetaMethod& /*signal*/) override {
        if (!timer_.isActive())
            timer_.start(16);
    }

private:
    QElapsedTimer wall_;
    QTimer timer_;
};

} // namespace carom
