#include "window/game_keys.h"

#include <QApplication>
#include <QKeyEvent>

namespace carom {
namespace {

KeySet gameKeyOf(int key) {
    // Qt's own names for the keys are those of the scene file.
    return keyNamed(QKeySequence(key == Qt::Key_Return ? Qt::Key_Enter : key).toString().toStdString());
}

class GameKeys : public QObject {
public:
    GameKeys(QWidget& window, Playback& playback) : QObject(&window), playback_(playback) {}

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override {
        const QEvent::Type type = event->type();
        if (type == QEvent::WindowDeactivate && receiver == parent())
            playback_.setKeysDown(~KeySet{0}, false); // Held keys would be released in another window.
        const auto* widget = qobject_cast<QWidget*>(receiver);
        if ((type != QEvent::KeyPress && type != QEvent::KeyRelease && type != QEvent::ShortcutOverride) ||
            !widget)
            return false;
        const auto& stroke = *static_cast<QKeyEvent*>(event);
        const KeySet key = gameKeyOf(stroke.key());
        if (type == QEvent::KeyRelease) {
            const bool wasOurs = (taken_ & key) != 0;
            if (!stroke.isAutoRepeat()) {
                playback_.setKeysDown(key, false);
                taken_ &= ~key;
            }
            return wasOurs;
        }
        // A key that is still down when the game ends must not go on to nudge the selection.
        if ((taken_ & key) == 0 || !stroke.isAutoRepeat())
            if (!isForGame(*widget, stroke, key))
                return false;
        event->accept();
        if (type == QEvent::KeyPress) {
            playback_.setKeysDown(key, true);
            taken_ |= key;
        }
        return true;
    }

private:
    bool isForGame(const QWidget& widget, const QKeyEvent& stroke, KeySet key) const {
        const bool isTyping = widget.testAttribute(Qt::WA_InputMethodEnabled) || widget.inherits("QMenuBar");
        return playback_.isPlaying() && widget.window() == parent() && !isTyping &&
               !stroke.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) &&
               (playback_.boundKeys() & key) != 0;
    }

    Playback& playback_;
    KeySet taken_ = 0;
};

} // namespace

void routeGameKeys(QWidget& window, Playback& playback) {
    qApp->installEventFilter(new GameKeys(window, playback));
}

} // namespace carom
