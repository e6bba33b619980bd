// Random clicks, drags and keys all over the real window, while the simulation plays.

#include "simulation/random.h"
#include "support/seeds.h"
#include "support/session.h"

#include <carom/scene_file.h>

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QLoggingCategory>
#include <QThread>
#include <QWindow>

using namespace carom;
using namespace carom::test;

namespace {

/// Every shortcut but Quit, and what is typed into fields.
QList<QKeyCombination> keysOf(const QWidget& window) {
    QList<QKeyCombination> keys;
    for (const QAction* action : window.findChildren<QAction*>())
        if (!action->shortcut().isEmpty() &&
            !QStringList{"quit", "new", "gallery"}.contains(action->objectName()))
            keys << action->shortcut()[0];
    for (const Qt::Key key : {Qt::Key_0, Qt::Key_1, Qt::Key_7, Qt::Key_Minus, Qt::Key_Return, Qt::Key_Escape,
                              Qt::Key_Tab, Qt::Key_Up, Qt::Key_Left, Qt::Key_Backspace, Qt::Key_Space})
        keys << key << key;
    return keys;
}

/// Menus and dialogs are dismissed, so that no file is touched and the scene stays the same one.
void dismissDialog() {
    if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget()))
        dialog->reject();
}

void dismissAll() {
    if (QWidget* popup = QApplication::activePopupWidget())
        popup->close();
    dismissDialog();
}

class Monkey {
public:
    Monkey(Session& session, std::uint64_t seed)
        : session_(session), window_(session.window.windowHandle()), keys_(keysOf(session.window)),
          random_(seed) {}

    void act() {
        const auto modifiers = pick(std::array{Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier,
                                               Qt::AltModifier, Qt::ControlModifier});
        const QPoint at = somewhere();
        switch (random_.next() % 8) {
        case 0:
        case 1:
            return QTest::mouseClick(
                window_, pick(std::array{Qt::LeftButton, Qt::LeftButton, Qt::RightButton}), modifiers, at);
        case 2:
            return QTest::mouseDClick(window_, Qt::LeftButton, modifiers, at);
        case 3:
        case 4:
            return drag(at, modifiers);
        default:
            return pressKey();
        }
    }

private:
    template <class List>
    typename List::value_type pick(const List& list) {
        return *(list.begin() + static_cast<int>(random_.next() % list.size()));
    }

    QPoint somewhere() {
        const QWidget& area =
            random_.next() % 2 == 0 ? static_cast<QWidget&>(session_.window) : session_.window.canvas();
        return area.mapTo(
            &session_.window,
            QPointF(random_.between(1, area.width()), random_.between(1, area.height())).toPoint());
    }

    void pressKey() {
        const QKeyCombination key = pick(keys_);
        session_.window.activateWindow();
        session_.settle();
        QApplication::processEvents();
        QTest::keyClick(window_, key.key(), key.keyboardModifiers());
    }

    void drag(QPoint from, Qt::KeyboardModifier modifiers) {
        const Qt::MouseButton button = random_.next() % 8 == 0 ? Qt::MiddleButton : Qt::LeftButton;
        QTest::mousePress(window_, button, modifiers, from);
        dismissAll();
        const QPoint to = somewhere();
        QTest::mouseMove(window_, (from + to) / 2);
        session_.settle();
        if (random_.next() % 4 == 0)
            pressKey();
        QTest::mouseMove(window_, to);
        dismissAll();
        QTest::mouseRelease(window_, button, modifiers, to);
    }

    Session& session_;
    QWindow* window_;
    QList<QKeyCombination> keys_;
    Random random_;
};

Scene exampleFor(int seed) {
    const std::array names{"dominoes",
                           "newtons-cradle",
                           "head-on",
                           "ballistic-pendulum",
                           "recoil",
                           "bridge",
                           "incline",
                           "welcome",
                           "stacked-balls",
                           "removed-at-the-edge",
                           "fountain",
                           "momentum-lab",
                           "rough-and-precise",
                           "pinball",
                           "breakout",
                           "spinning-hexagon"};
    return loadScene(
               pathOf(concat(CAROM_SOURCE_DIR "/resources/examples/", names[seed % names.size()], ".carom")))
        .scene;
}

void rampage(Session& s, int seed, int steps) {
    QApplication::clipboard()->clear();
    s.window.canvas().fitAll();
    // This is for dialogs and a button's menu, which run their own event loop until they are closed. It
    // leaves other menus alone, or the machine's speed would decide which window gets the rest of a click.
    QTimer dismisser;
    dismisser.callOnTimeout([] {
        if (QThread::currentThread()->loopLevel() > 0)
            dismissAll();
    });
    dismisser.start(5);
    Monkey monkey(s, seed);
    for (int step = 0; step < steps; ++step) {
        // Few clicks land on a shape, so shapes would otherwise seldom be selected, or change their type.
        if (step % 25 == 0) {
            s.trigger("select-next");
            s.trigger(std::array{"make-free", "make-fixed", "make-free", "make-moving"}[step / 25 % 4]);
        }
        if (step % 10 == 0)
            s.editor.playback.setPlaying(true);
        s.wait(1);
        monkey.act();
        dismissAll();
        s.settle();
        QCOMPARE(errorOf([&] { validate(s.scene()); }), "(no error)");
        QCOMPARE(s.document().shown().size(), s.scene().shapes.size());
    }
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() {
        isolateApplication();
        QLoggingCategory::setFilterRules(
            "default.warning=false"); // The offscreen platform remarks on every menu.
    }

    void theSceneStaysValidAndAllIsUndone_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < std::max(qEnvironmentVariableIntValue("CAROM_MONKEYS"), 3); ++seed)
            QTest::addRow("%d", seed) << seed;
    }
    void theSceneStaysValidAndAllIsUndone() {
        QFETCH(int, seed);
        const Scene original = exampleFor(seed);
        Session s(original);
        rampage(s, seed, 500);
        s.window.canvas().setFocus();
        s.document().cancelGesture();
        QVERIFY(s.document().history().index() > 0);
        s.document().history().setIndex(0);
        QCOMPARE(formatScene(s.document().saved()), formatScene(original));
    }

    void aSeedGoesTheSameWayTwice() {
        const auto outcome = [] {
            Session s(exampleFor(1));
            rampage(s, 1, 200);
            Scene shown = s.scene();
            for (Index shape = 0; shape < shown.shapes.size(); ++shape)
                shown.shapes[shape] = s.document().shownShape(shape);
            return concat(s.editor.playback.time(), " s, step ", s.document().history().index(),
                          formatScene(shown));
        };
        QCOMPARE(outcome(), outcome());
    }
};

CAROM_TEST_SUITE(MonkeyTest)
#include "monkey_test.moc"
