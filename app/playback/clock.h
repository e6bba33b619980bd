#pragma once

#include <QElapsedTimer>
#include <QMetaMethod>
#include <QTimer>

namespace carom {

/// The wall clock that times playback, thrown shapes and throttled panels. Tests substitute one that they
/// advance themselves.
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
    /// Emitted every 16 ms, but only while something is connected, so that an idle editor never wakes.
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
