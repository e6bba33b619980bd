#include "support/session.h"

#include "support/command.h"
#include "window/appearance.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDeadlineTimer>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QSettings>
#include <QTableView>
#include <QTextBrowser>
#include <QThread>

namespace carom::test {
namespace {

bool clearSettings() {
    QSettings().clear();
    return true;
}

/// A slow machine shows a progress dialog. When that closes, no window manager is there to give the keyboard
/// back.
void regainKeyboard(QWidget& window) {
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window, 120'000))
        qFatal("the window did not get the focus back");
}

} // namespace

void isolateApplication() {
    static const QTemporaryDir home;
    if (!qEnvironmentVariableIsSet("CAROM_TEST_CHILD")) {
        qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
        qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
        qputenv("CAROM_TEST_NAME", QFileInfo(home.path()).fileName().toUtf8());
    }
    QLocale::setDefault(QLocale::English);
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    setUpApplication();
    // On Windows no variable moves the user's folders, so each test takes its own name within them.
    QApplication::setApplicationName(qEnvironmentVariable("CAROM_TEST_NAME"));
    applyOwnStyle();
    if (isWindows) // There the offscreen platform has no default font.
        QApplication::setFont(QFont("DejaVu Sans", 9));
    applyTheme({});
}

Session::Session(const Scene& scene, std::unique_ptr<Clock> clock)
    : freshSettings_(clearSettings()), editor{std::move(clock)} {
    dialogTimer_.callOnTimeout([this] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (handlers_.empty())
            dialogTimer_.stop();
        else if (dialog && !dialog->inherits("QProgressDialog"))
            handlers_.takeFirst()(*dialog);
    });
    editor.document.load(scene);
    window.resize(1280, 800);
    window.show();
    window.activateWindow();
    if (!freshSettings_ || !QTest::qWaitForWindowActive(&window, 120'000))
        qFatal("the window did not come up");
    const Vec2 size = window.canvas().camera().size;
    window.canvas().setCamera({size / 2, 1, size});
}

void Session::mouse(QEvent::Type type, Vec2 at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    // QTest::mouseMove() would drop the modifiers.
    buttons_.setFlag(button, type != QEvent::MouseButtonRelease);
    QWidget* viewport = window.canvas().viewport();
    const QPointF pixel = window.canvas().camera().toScreen(at) * (window.isPresenting() ? 1.5 : 1);
    QMouseEvent event(type, pixel, viewport->mapToGlobal(pixel), button, buttons_, modifiers);
    QApplication::sendEvent(viewport, &event);
}

void Session::press(Vec2 at, Qt::KeyboardModifiers modifiers) {
    window.canvas().setFocus();
    mouse(QEvent::MouseButtonPress, at, Qt::LeftButton, modifiers);
}

void Session::move(Vec2 at, Qt::KeyboardModifiers modifiers) {
    mouse(QEvent::MouseMove, at, Qt::NoButton, modifiers);
}

void Session::release(Vec2 at, Qt::KeyboardModifiers modifiers) {
    mouse(QEvent::MouseButtonRelease, at, Qt::LeftButton, modifiers);
}

void Session::click(Vec2 at, Qt::KeyboardModifiers modifiers) {
    press(at, modifiers);
    release(at, modifiers);
}

void Session::drag(Vec2 from, Vec2 to, Qt::KeyboardModifiers modifiers) {
    press(from, modifiers);
    move((from + to) / 2, modifiers);
    move(to, modifiers);
    release(to, modifiers);
}

void Session::keys(const QString& sequence) {
    regainKeyboard(window);
    const QKeySequence keys(sequence);
    for (int i = 0; i < keys.count(); ++i)
        QTest::keyClick(window.focusWidget(), keys[i].key(), keys[i].keyboardModifiers());
}

void Session::trigger(const QString& action) {
    window.findChild<QAction*>(action)->trigger();
}

void Session::type(const QString& field, const QString& text) {
    if (const QWidget* active = QApplication::activeWindow(); !active || !active->isVisible())
        regainKeyboard(window);
    auto& edit = widget<QLineEdit>(field);
    edit.setFocus();
    edit.selectAll();
    QTest::keyClicks(&edit, text);
    QTest::keyClick(&edit, Qt::Key_Return);
    window.canvas().setFocus();
}

void Session::clickCell(const QString& table, int row, int column) {
    auto& view = widget<QTableView>(table);
    QApplication::processEvents();
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                      view.visualRect(view.model()->index(row, column)).center());
}

void Session::settle() {
    // Only frames are delivered: painting each of them would take far longer.
    for (const QDeadlineTimer deadline(120'000); editor.playback.isBusy();) {
        if (deadline.hasExpired())
            qFatal("the worker did not answer");
        QThread::usleep(200);
        QApplication::sendPostedEvents(&editor.playback, QEvent::MetaCall);
    }
}

void Session::wait(int ticks) {
    for (settle(); ticks > 0; --ticks) {
        dynamic_cast<ManualClock&>(*editor.clock).tick();
        settle();
        QApplication::processEvents();
    }
}

void Session::seek(double time) {
    editor.playback.seek(time);
    settle();
}

QString Session::explanation() {
    return widget<QTextBrowser>("Explanation").toPlainText().simplified();
}

QColor Session::pixelAt(Vec2 at) {
    QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    if (!contains(window.canvas().camera().visible(), {at, at}))
        qFatal("that point is out of view");
    return window.canvas().viewport()->grab().toImage().pixelColor(
        window.canvas().camera().toScreen(at).toPoint());
}

QWidget& Session::find(const QString& name, const QMetaObject& type) {
    QWidget* found = nullptr;
    for (QWidget* candidate : window.findChildren<QWidget*>())
        if (candidate->accessibleName() == name && candidate->metaObject()->inherits(&type) &&
            (!found || candidate->isVisible()))
            found = candidate;
    if (!found)
        qFatal("there is no widget named %s", qPrintable(name));
    // A user would click its tab first.
    for (std::size_t number = 0; number < panelCount; ++number)
        if (const auto panel = static_cast<PanelId>(number);
            window.panels().page(panel).widget->isAncestorOf(found) &&
            !window.panels().page(panel).widget->isVisible()) {
            window.panels().setOpen(panel, true);
            return find(name, type);
        }
    // And would unfold its form.
    for (QWidget* form = found->parentWidget(); form && !found->isVisible(); form = form->parentWidget())
        if (auto* fold = form->findChild<QAbstractButton*>("fold", Qt::FindDirectChildrenOnly);
            fold && fold->isVisible() && !fold->isChecked()) {
            fold->click();
            return find(name, type);
        }
    return *found;
}

void Session::onDialog(const std::function<void(QWidget&)>& handle) {
    handlers_ << handle;
    dialogTimer_.start(5);
}

void Session::fillIn(const QStringList& numbers) {
    onDialog([numbers](QWidget& dialog) {
        const QList<QLineEdit*> fields = dialog.findChildren<QLineEdit*>();
        for (int i = 0; i < numbers.size(); ++i) {
            fields.at(i)->selectAll();
            QTest::keyClicks(fields[i], numbers[i]);
            emit fields[i]->editingFinished();
        }
        dynamic_cast<QDialog&>(dialog).accept();
    });
}

void Session::chooseFile(const QString& path, int filter) {
    onDialog([path, filter](QWidget& widget) {
        auto& dialog = dynamic_cast<QFileDialog&>(widget);
        dialog.selectNameFilter(dialog.nameFilters().at(filter));
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        static_cast<QDialog&>(dialog).accept();
    });
}

void Session::answer(const QString& button) {
    onDialog([this, button](QWidget& dialog) {
        auto& box = dynamic_cast<QMessageBox&>(dialog);
        message = box.text();
        for (QAbstractButton* candidate : box.buttons())
            if (candidate->text().remove('&') == button)
                return QTest::mouseClick(candidate, Qt::LeftButton);
        qFatal("no such button under: %s", qPrintable(message));
    });
}

void clickOn(Session& s, const QString& button) {
    auto& widget = s.widget<QAbstractButton>(button);
    QVERIFY2(widget.isVisible() && widget.isEnabled(), qPrintable(button));
    widget.click();
    s.settle();
}

void activate(Session& s, const QString& name, const QString& text) {
    auto& box = s.widget<QComboBox>(name);
    box.setCurrentText(text);
    emit box.activated(box.currentIndex());
}

void hold(Session& s, Qt::Key key, int ticks) {
    QTest::keyPress(&s.window.canvas(), key);
    s.wait(ticks);
    QTest::keyRelease(&s.window.canvas(), key);
}

QString rowOf(Session& s, const QString& table, int row) {
    const QAbstractItemModel& model = *s.widget<QTableView>(table).model();
    QStringList cells;
    for (int column = 0; column < model.columnCount(); ++column)
        if (!s.widget<QTableView>(table).isColumnHidden(column))
            cells << model.index(row, column).data().toString();
    return cells.join('|');
}

QString noticeOf(Session& s) {
    const auto& notice = s.widget<QLabel>("Notice");
    return notice.isVisible() ? notice.text() : QString();
}

} // namespace carom::test
