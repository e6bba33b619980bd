#pragma once

#include "menus/menus.h"
#include "support/checks.h"
#include "support/workloads.h"
#include "window/main_window.h"

#include <QTemporaryDir>

namespace carom::test {

/// Gives the process settings and data folders of its own, and sets up the application. For initTestCase().
void isolateApplication();

/// Stands still until Session::wait() moves it on, so that a test goes the same way on any machine.
class ManualClock : public Clock {
public:
    double seconds() const override { return ticks_ / 60.0; }
    void tick() {
        ++ticks_;
        emit ticked();
    }

protected:
    void connectNotify(const QMetaMethod& /*signal*/) override {}

private:
    int ticks_ = 0;
};

/// The real window, driven by mouse and keys. Positions are in the world, shown at 100%.
class Session {
public:
    explicit Session(const Scene& scene = {}, std::unique_ptr<Clock> clock = std::make_unique<ManualClock>());

    Document& document() { return editor.document; }
    const Scene& scene() const { return editor.document.scene(); }
    const std::vector<Index>& selection() const { return editor.document.selection().shapes(); }
    Geometry shown(Index shape) const { return editor.document.shown().geometry(shape); }
    Ball ball(Index shape) const { return std::get<Ball>(shown(shape)); }

    void mouse(QEvent::Type type, Vec2 at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers = {});
    void press(Vec2 at, Qt::KeyboardModifiers modifiers = {});
    void move(Vec2 at, Qt::KeyboardModifiers modifiers = {});
    void release(Vec2 at, Qt::KeyboardModifiers modifiers = {});
    void click(Vec2 at, Qt::KeyboardModifiers modifiers = {});
    void drag(Vec2 from, Vec2 to, Qt::KeyboardModifiers modifiers = {});
    /// Such as "Ctrl+Z" or "R, Return".
    void keys(const QString& sequence);
    void trigger(const QString& action);
    /// Replaces the text of the field with this accessible name, and presses Enter.
    void type(const QString& field, const QString& text);
    void clickCell(const QString& table, int row, int column);
    /// Waits for the simulation's worker.
    void settle();
    /// Moves the manual clock on by so many sixtieths of a second, and lets the worker finish each.
    void wait(int ticks);
    void seek(double time);
    /// What the Explain panel says, on one line.
    QString explanation();
    QColor pixelAt(Vec2 at);

    /// By accessible name; a visible one if there is one.
    template <class Widget>
    Widget& widget(const QString& name) {
        return dynamic_cast<Widget&>(find(name, Widget::staticMetaObject));
    }

    /// Handles a modal dialog, once it is up. Several calls handle the dialogs that follow each other.
    void onDialog(const std::function<void(QWidget&)>& handle);
    /// Clicks a button of the next message, whose text goes into `message`.
    void answer(const QString& button);
    /// Types into the first fields of the next dialog, and accepts it.
    void fillIn(const QStringList& numbers = {});
    /// Types a name into the next file dialog, after choosing the filter with this number.
    void chooseFile(const QString& path, int filter = 0);
    bool awaitsDialog() const { return !handlers_.empty(); }

private:
    QWidget& find(const QString& name, const QMetaObject& type);

    bool freshSettings_;
    Qt::MouseButtons buttons_;
    QList<std::function<void(QWidget&)>> handlers_;
    QTimer dialogTimer_;

public:
    QTemporaryDir folder;
    Editor editor;
    MainWindow window{editor, addMenus};
    QString message;
};

using Indices = std::vector<Index>;

inline Scene oneRect(double x = 100) {
    return sceneOf({Rect{x, 100, 80, 60}});
}

/// Saving adds the window's view to a scene.
inline Scene withoutView(Scene scene) {
    scene.settings.view.reset();
    return scene;
}

/// Presses keys, and waits for the simulation's worker.
inline void press(Session& s, const QString& keys) {
    s.keys(keys);
    s.settle();
}

/// Clicks the button with this accessible name, and waits for the simulation's worker.
void clickOn(Session& s, const QString& button);
/// Chooses an entry of the combo box with this accessible name.
void activate(Session& s, const QString& name, const QString& text);
/// Holds a key down for so many sixtieths of a second.
void hold(Session& s, Qt::Key key, int ticks);
/// The cells that are shown in one row of a table, with | between them.
QString rowOf(Session& s, const QString& table, int row);
/// The notice over the canvas, or nothing if none is shown.
QString noticeOf(Session& s);

} // namespace carom::test
