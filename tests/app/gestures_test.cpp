#include "editing/transform.h"
#include "simulation/random.h"
#include "support/session.h"

#include <carom/scene_file.h>

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>

using namespace carom;
using namespace carom::test;

#define VERIFY_SHAPE(index, ...)                                                                             \
    QVERIFY2(s.shown(index) == Geometry(__VA_ARGS__), formatScene(s.scene()).c_str())

namespace {

constexpr Qt::KeyboardModifier unsnapped = Qt::ControlModifier; ///< Turns snapping off.

Scene twoRects() {
    return sceneOf({Rect{100, 100, 80, 60}, Rect{300, 220, 80, 60}});
}

} // namespace

class GesturesTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void dragHighlightsOnEveryMoveAndUndoesInOneStep() {
        Session s(twoRects());
        const QColor calm = s.pixelAt({365, 265});
        s.press({140, 130});
        s.move({200, 160});
        QCOMPARE(s.document().shown().contacts().relationOf(1), Relation::Apart);
        s.move({290, 210});
        QCOMPARE(s.document().shown().contacts().relationOf(1), Relation::Overlapping);
        const QColor lit = s.pixelAt({365, 265});
        QVERIFY(calm.red() < calm.blue() && lit.red() > lit.blue());
        QVERIFY(std::min(s.pixelAt({315, 230}).blue(), s.pixelAt({318, 230}).blue()) < lit.blue() - 50);
        s.release({290, 210});
        VERIFY_SHAPE(0, Rect{250, 180, 80, 60});
        QVERIFY(s.window.isWindowModified());
        s.keys("Ctrl+Z");
        QVERIFY(s.scene() == twoRects() && !s.window.isWindowModified());
        QCOMPARE(s.pixelAt({365, 265}), calm);
        s.keys("Ctrl+Shift+Z");
        VERIFY_SHAPE(0, Rect{250, 180, 80, 60});
    }

    void escapeCancelsAndAClickMovesNothing() {
        Session s(twoRects());
        s.press({140, 130});
        s.move({240, 330});
        s.keys("Esc");
        s.move({250, 340});
        s.release({250, 340});
        s.drag({140, 130}, {142, 131});
        QVERIFY(s.scene() == twoRects());
        QCOMPARE(s.document().history().count(), 0);
    }

    void drawingEachKind() {
        Session s;
        const auto draw = [&](const char* key, Vec2 from, Vec2 to) {
            s.keys(key);
            s.drag(from, to, unsnapped);
        };
        draw("R", {150, 120}, {100, 100});
        draw("O", {300, 100}, {330, 140});
        draw("B", {500, 100}, {512, 100});
        draw("U", {100, 400}, {200, 400});
        s.keys("D");
        s.click({50, 250});
        s.keys("R");
        s.click({500, 400}, unsnapped);
        s.keys("P");
        for (const Vec2 vertex : {Vec2{250, 450}, {350, 450}, {320, 520}, {250, 450}})
            s.click(vertex, unsnapped);
        s.keys("C, Return");
        VERIFY_SHAPE(0, Rect{100, 100, 50, 20});
        VERIFY_SHAPE(1, Circle{{300, 100}, 50});
        VERIFY_SHAPE(2, Ball{{500, 100}, 12});
        VERIFY_SHAPE(3, Capsule{{100, 400}, {200, 400}, 10});
        VERIFY_SHAPE(4, Point{{50, 250}});
        VERIFY_SHAPE(5, Rect{460, 370, 80, 60});
        VERIFY_SHAPE(6, Polygon{{{250, 450}, {350, 450}, {320, 520}}});
        QCOMPARE(s.document().history().count(), 8);
        s.keys("Del");
        QCOMPARE(s.scene().shapes.size(), 7U);
    }

    void selecting() {
        Session s(sceneOf({Rect{100, 100, 80, 60}, Rect{120, 110, 80, 60}, Circle{{400, 300}, 30}}));
        s.click({150, 135});
        QCOMPARE(s.selection(), Indices{1});
        s.click({150, 135}, Qt::AltModifier);
        QCOMPARE(s.selection(), Indices{0});
        s.click({400, 300}, Qt::ShiftModifier);
        QCOMPARE(s.selection(), (Indices{0, 2}));
        s.click({400, 300}, Qt::ShiftModifier);
        QCOMPARE(s.selection(), Indices{0});
        s.drag({375, 275}, {190, 150}); // Starts in the circle's bounding box, but not in the circle.
        QCOMPARE(s.selection(), Indices{1});
        s.keys("Ctrl+Shift+L, Ctrl+A");
        QCOMPARE(s.selection(), (Indices{0, 2}));
        s.keys("Esc, J, J");
        QCOMPARE(s.selection(), Indices{1});
    }

    void hoverAndContextMenu() {
        Session s(twoRects());
        const QColor plain = s.pixelAt({140, 100});
        s.move({140, 130});
        QVERIFY(s.pixelAt({140, 100}).blue() > plain.blue());
        QContextMenuEvent event(QContextMenuEvent::Mouse, {340, 250}, {});
        QApplication::sendEvent(s.window.canvas().viewport(), &event);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        // From Qt 6.8 on, a menu ignores a click unless the pointer has moved.
        const QPoint at = menu->actionGeometry(s.window.findChild<QAction*>("delete")).center();
        for (int away = 9; away >= 0; --away)
            QTest::mouseMove(menu->windowHandle(), at - QPoint(4 * away, 0));
        QTest::mouseClick(menu, Qt::LeftButton, {}, at);
        QVERIFY(s.scene() == sceneOf({Rect{100, 100, 80, 60}}));
    }

    void modifiersOfMovesAndResizes() {
        Session s(twoRects());
        s.drag({140, 130}, {170, 142}, Qt::ShiftModifier);
        VERIFY_SHAPE(0, Rect{130, 100, 80, 60});
        s.drag({210, 160}, {290, 170}, Qt::ShiftModifier | unsnapped);
        VERIFY_SHAPE(0, Rect{130, 100, 160, 120});
        s.drag({290, 160}, {270, 160}, Qt::AltModifier | unsnapped);
        VERIFY_SHAPE(0, Rect{150, 100, 120, 120});
        s.keys("Ctrl+A, Left, Shift+Down, Right");
        s.drag({380, 290}, {610, 470}, unsnapped);
        VERIFY_SHAPE(0, Rect{150, 110, 240, 240});
        VERIFY_SHAPE(1, Rect{450, 350, 160, 120});
        s.click({20, 20});
        s.drag({200, 200}, {200, 230}, Qt::AltModifier | unsnapped);
        VERIFY_SHAPE(0, Rect{150, 110, 240, 240});
        VERIFY_SHAPE(2, Rect{150, 140, 240, 240});
    }

    void turningAndVertices() {
        Session s(sceneOf({Rect{100, 100, 80, 60}, Polygon{{{300, 300}, {400, 300}, {400, 400}}}}));
        s.click({140, 130});
        s.drag({140, 80}, {192, 84}, Qt::ShiftModifier);
        VERIFY_SHAPE(0, Rect{100, 100, 80, 60, 45});
        s.click({380, 320});
        s.keys("Return");
        s.drag({350, 350}, {320, 380}, unsnapped);
        s.drag({400, 300}, {420, 280}, unsnapped);
        VERIFY_SHAPE(1, Polygon{{{300, 300}, {420, 280}, {400, 400}, {320, 380}}});
    }

    void velocityArrowAndEmitter() {
        Scene scene = sceneOf({Ball{{200, 200}, 20}});
        scene.settings.simulation.edges[Side::Bottom] = EdgeMode::Respawn;
        Session s(scene);
        s.click({200, 200});
        // 40 px past the radius and the handle's offset. In a scene at rest, an arrow is half a second's
        // travel.
        s.drag({232, 200}, {200, 272});
        VERIFY_SHAPE(0, Ball{{200, 200}, 20, {0, 80}});
        s.drag({400, 600}, {350, 450});
        QVERIFY(emitterOf(s.scene().settings).position == (Vec2{350, 450}));
    }

    void snapping() {
        Session s(twoRects());
        s.drag({140, 130}, {257, 231});
        VERIFY_SHAPE(0, Rect{220, 201, 80, 60});
        s.drag({260, 231}, {253, 231}, unsnapped);
        VERIFY_SHAPE(0, Rect{213, 201, 80, 60});
        s.keys("Shift+G");
        s.drag({250, 231}, {100, 83});
        VERIFY_SHAPE(0, Rect{60, 50, 80, 60});
    }

    void contactSolidDragAndSeparate() {
        Session s(sceneOf({Circle{{100, 100}, 30}, Circle{{300, 240}, 50}, Rect{500, 0, 2, 600}}));
        const auto gap = [&] { return separation(s.shown(0), s.shown(1)).distance; };
        s.keys("Shift+C");
        s.drag({100, 100}, {233, 181});
        VERIFY_NEAR(gap(), 0.0, 1e-9);
        s.keys("Shift+Right, Shift+Right");
        QVERIFY(gap() < -5);
        s.keys("X, Shift+D");
        VERIFY_NEAR(gap(), 0.0, 1e-9);
        s.drag(anchorOf(s.shown(0)), anchorOf(s.shown(0)) + Vec2{5000, -60}, unsnapped);
        VERIFY_NEAR(anchorOf(s.shown(0)).x, 470.0, 1e-9);
    }

    void clipboardAndArranging() {
        Session s(twoRects());
        s.click({140, 130});
        s.keys("Ctrl+X");
        QVERIFY(parseScene(QApplication::clipboard()->text().toStdString()).scene.shapes ==
                std::vector{twoRects().shapes[0]});
        s.keys("Ctrl+V, [");
        QVERIFY(s.scene() == twoRects());
        QApplication::clipboard()->setText(
            R"({"id": "a", "type": "rect", "x": 150, "y": 400, "width": 20, "height": 20},)");
        s.keys("Ctrl+V, Ctrl+A, Alt+Up, Alt+Shift+H");
        QCOMPARE(s.scene().shapes[2].id, "rect1");
        VERIFY_SHAPE(2, Rect{230, 100, 20, 20});
        s.keys("Ctrl+D");
        VERIFY_SHAPE(5, Rect{240, 110, 20, 20});
        s.onDialog([](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
        s.keys("Ctrl+Shift+D");
        QCOMPARE(s.selection().size(), 9U);
        VERIFY_SHAPE(11, Rect{800, 110, 20, 20});
    }

    void keysInAnOpenMenuLeaveTheShapesAlone() {
        Session s(twoRects());
        s.keys("J");
        for (QAction* title : s.window.menuBar()->actions()) {
            s.window.menuBar()->setActiveAction(title);
            QVERIFY(QApplication::activePopupWidget());
            for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Up, Qt::Key_Delete})
                QTest::keyClick(QApplication::activePopupWidget(), key);
            QVERIFY(title->menu()->activeAction());
            title->menu()->close();
        }
        QCOMPARE(s.document().history().count(), 0);
    }

    void undoTakesBackAVertexWhileDrawing() {
        Session s(twoRects());
        s.keys("J, Delete, P");
        for (const Vec2 vertex : {Vec2{400, 400}, {500, 400}, {444, 333}})
            s.click(vertex);
        s.keys("Ctrl+Z");
        s.click({500, 500});
        s.keys("Return");
        QCOMPARE(s.scene().shapes.size(), 2U);
        QVERIFY(s.shown(1) == Geometry(Polygon{{{400, 400}, {500, 400}, {500, 500}}}));
    }

    void typingInANumberDialogReplacesItsNumber() {
        Session s(twoRects());
        QString complaint;
        const auto type = [&](const QString& text) {
            s.onDialog([&, text](QWidget& dialog) {
                auto* field = dialog.findChild<QLineEdit*>();
                QTest::keyClicks(field, text);
                QTest::keyClick(field, Qt::Key_Return);
                for (const QLabel* label : dialog.findChildren<QLabel*>())
                    complaint += label->text();
            });
        };
        type("1,000");
        s.onDialog([](QWidget&) { QApplication::processEvents(); });
        type("11");
        s.keys("J, Ctrl+Shift+D");
        VERIFY_HAS(complaint, "“1,000” is ambiguous");
        QCOMPARE(s.selection().size(), 11U);
        s.keys("Ctrl+Shift+A, J");
        const Scene before = s.scene();
        s.widget<QLineEdit>("Width").setFocus(Qt::TabFocusReason);
        QTest::keyClicks(s.window.focusWidget(), "2,500");
        s.keys("Return, Backspace");
        VERIFY_HAS(s.widget<QLabel>("Notice").text(), "Type 2500 or 2.500");
        QVERIFY(s.scene() == before);
    }

    void aSlowTouchpadScrollNeverZooms() {
        Session s;
        Canvas& canvas = s.window.canvas();
        const Vec2 centre = canvas.camera().centre;
        for (const int pixels : {0, 0, 1}) {
            QWheelEvent scroll({300, 220}, {}, {0, pixels}, {0, 4}, {}, {}, Qt::ScrollUpdate, false);
            QApplication::sendEvent(canvas.viewport(), &scroll);
        }
        QCOMPARE(canvas.camera().zoom, 1.0);
        VERIFY_NEAR(canvas.camera().centre, (centre - Vec2{0, 1}), 1e-9);
    }

    void zoomAtTheCursorPanAndFit() {
        Session s(twoRects());
        Canvas& canvas = s.window.canvas();
        QWheelEvent wheel({300, 220}, {}, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(canvas.viewport(), &wheel);
        QCOMPARE(canvas.camera().zoom, 1.5625);
        VERIFY_NEAR(canvas.camera().toWorld({300, 220}), (Vec2{300, 220}), 1e-9);
        for (const Qt::MouseButton button : {Qt::MiddleButton, Qt::LeftButton}) {
            const Vec2 before = canvas.camera().centre;
            if (button == Qt::LeftButton)
                QTest::keyPress(&canvas, Qt::Key_Space);
            s.mouse(QEvent::MouseButtonPress, {340, 250}, button);
            s.move({372, 250});
            s.mouse(QEvent::MouseButtonRelease, {340, 250}, button);
            QTest::keyRelease(&canvas, Qt::Key_Space);
            VERIFY_NEAR(canvas.camera().centre, (before - Vec2{32, 0}), 1e-9);
        }
        QVERIFY(s.scene() == twoRects() && !s.editor.playback.isPlaying() && !s.editor.playback.frame());
        s.keys("F");
        QVERIFY(contains(canvas.camera().visible(), s.scene().settings.world.box()));
    }

    void aHeldArrowKeyIsOneUndoStep() {
        Session s(sceneOf({Rect{100, 100, 50, 50}}));
        const auto hold = [](QWidget& widget, Qt::Key key) {
            widget.setFocus();
            for (int press = 0; press < 5; ++press)
                QTest::simulateEvent(&widget, true, key, {}, {}, press > 0);
            QTest::keyRelease(&widget, key);
        };
        s.click({120, 120});
        hold(s.window.canvas(), Qt::Key_Right);
        // The same as a busy X11 gives it: only the times show the repeats.
        for (const ulong time : {1000, 1500, 1540, 1580, 1620}) {
            QKeyEvent release(QEvent::KeyRelease, Qt::Key_Right, {});
            release.setTimestamp(time > 1000 ? time : 900);
            QApplication::sendEvent(&s.window.canvas(), &release);
            qt_sendShortcutOverrideEvent(&s.window.canvas(), time, Qt::Key_Right, {});
        }
        hold(s.widget<QLineEdit>("Width"), Qt::Key_Up);
        QVERIFY(s.shown(0) == Geometry(Rect{110, 100, 55, 50}));
        QCOMPARE(s.document().history().count(), 3);
        s.keys("Ctrl+Z, Ctrl+Z");
        QVERIFY(s.shown(0) == Geometry(Rect{105, 100, 50, 50}));
        s.keys("Ctrl+Y");
        QVERIFY(s.shown(0) == Geometry(Rect{110, 100, 50, 50}));
    }

    void randomEditsFullyUndoneGiveTheFileBack_data() {
        QTest::addColumn<bool>("playing");
        QTest::newRow("still") << false;
        QTest::newRow("while it plays") << true;
    }
    void randomEditsFullyUndoneGiveTheFileBack() {
        QFETCH(bool, playing);
        Session s(loadScene(pathOf(CAROM_SOURCE_DIR "/resources/examples/welcome.carom")).scene);
        const std::string original = formatScene(s.scene());
        const QStringList keys =
            QString("R C B D P L U V Del Ctrl+D Ctrl+C Ctrl+V Ctrl+X Ctrl+Z Ctrl+Y X E [ ] Left Shift+Up "
                    "Alt+Left Esc Return "
                    "J N F Shift+D Shift+C Shift+G Ctrl+Shift+H Ctrl+Shift+L Ctrl+2 Ctrl+1 F6")
                .split(' ') +
            (playing ? QStringList{"Space", "Space", ".", "Ctrl+K", "Ctrl+R", "T", "M"} : QStringList{});
        Random random(7);
        for (int step = 0; step < 1200; ++step) {
            const Box view = s.window.canvas().camera().visible();
            const Vec2 at{random.between(view.min.x, view.max.x), random.between(view.min.y, view.max.y)};
            const auto modifiers = std::array{Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier,
                                              Qt::AltModifier}[random.next() % 4];
            const std::uint64_t choice = random.next() % 6;
            if (choice == 0) {
                s.release(at, modifiers);
                s.press(at, modifiers);
            } else if (choice == 1) {
                s.release(at, modifiers);
            } else if (choice < 4) {
                s.move(at, modifiers);
            } else {
                s.keys(keys[static_cast<int>(random.next() % keys.size())]);
            }
            s.wait(step % 8 == 0 ? 1 : 0);
        }
        s.release({});
        const std::string edited = formatScene(s.scene());
        const int steps = s.document().history().index();
        QVERIFY(steps > 20 && edited != original);
        s.document().history().setIndex(0);
        QCOMPARE(formatScene(s.scene()), original);
        s.document().history().setIndex(steps);
        QCOMPARE(formatScene(s.scene()), edited);
    }
};

CAROM_TEST_SUITE(GesturesTest)
#include "gestures_test.moc"
