#include "window/steering_keys.h"

#include "tools/toolbox.h"

#include <QApplication>
#include <QKeyEvent>
#include <QWidget>

namespace carom {
namespace {

class SteeringKeys : public QObject {
public:
    SteeringKeys(const QWidget& canvas, Toolbox& toolbox)
        : QObject(&toolbox), canvas_(&canvas), toolbox_(toolbox) {}

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override {
        if (receiver != canvas_)
            return false;
        const QEvent::Type type = event->type();
        // Releases the held keys now, since their real release will go to another widget.
        if (type == QEvent::FocusOut || type == QEvent::WindowDeactivate)
            for (const int key : std::exchange(taken_, {}))
                toolbox_.steer(key, false);
        if (type != QEvent::KeyPress && type != QEvent::KeyRelease && type != QEvent::ShortcutOverride)
            return false;
        const auto& stroke = *static_cast<QKeyEvent*>(event);
        const int key = stroke.key();
        // A key that is still down when the walk ends must not go on to nudge the selection.
        const bool steers = type != QEvent::KeyRelease && toolbox_.steersBy(key) &&
                            !stroke.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
        if (!steers && !taken_.contains(key))
            return false;
        if (type == QEvent::KeyPress) {
            taken_.insert(key);
            toolbox_.steer(key, true);
        } else if (type == QEvent::KeyRelease && !stroke.isAutoRepeat()) {
            taken_.erase(key);
            toolbox_.steer(key, false);
        }
        event->accept();
        return true;
    }

private:
    const QObject* canvas_;
    Toolbox& toolbox_;
    std::set<int> taken_;
};

} // namespace

void routeSteeringKeys(QWidget& canvas, Toolbox& toolbox) {
    qApp->installEventFilter(new SteeringKeys(canvas, toolbox));
}

} // namespace carom
