// Walk, in the real window. The player is found by its colour on the canvas.

#include "support/checks.h"
#include "support/session.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

using namespace carom;
using namespace carom::test;

namespace {

/// A world of 800 by 600, so the player is 24 by 32. It walks at 224 px/s, and jumps 96 px high.
Scene yard(std::vector<Geometry> more = {}) {
    more.insert(more.begin(), Point{{100, 400}});
    for (int tile = 0; tile < 15; ++tile)
        more.emplace_back(Rect{40.0 * tile, 400, 40, 40});
    Scene scene = sceneOf(more);
    scene.shapes[0].name = "start";
    scene.settings.simulation.edges.modes.fill(EdgeMode::Open);
    return scene;
}

struct Walking : Session {
    explicit Walking(const Scene& scene = yard()) : Session(scene) {
        keys("Z");
        wait(2);
    }

    void setDown(Qt::Key key, bool down) {
        QTest::keyEvent(down ? QTest::Press : QTest::Release, window.focusWidget(), key);
    }
    void hold(Qt::Key key, int ticks) {
        setDown(key, true);
        wait(ticks);
        setDown(key, false);
    }
    void choose(const QString& name, int index) { emit widget<QComboBox>(name).activated(index); }
    QString hint() { return widget<QLabel>("Hint").text(); }

    /// The middle of the player's outline, to about a pixel.
    Vec2 player() {
        const QImage picture =
            window.canvas().viewport()->grab().toImage().convertToFormat(QImage::Format_RGB32);
        const QRgb outline = Theme::matching(window.canvas().palette()).selection.rgb();
        Box box = emptyBox;
        for (int y = 0; y < picture.height(); ++y) {
            const auto* row = reinterpret_cast<const QRgb*>(picture.constScanLine(y));
            for (int x = 0; x < picture.width(); ++x)
                if (row[x] == outline)
                    box = merged(box, boxAround(window.canvas().camera().toWorld({x + 0.5, y + 0.5}), 0));
        }
        return centreOf(box);
    }
};

} // namespace

class WalkTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void thePlayerWalksJumpsAndLeavesTheSceneAlone() {
        Walking s(yard({Rect{400, 200, 2, 200}}));
        const Scene before = s.scene();
        VERIFY_NEAR(s.player(), (Vec2{100, 384}), 1.0);
        VERIFY_HAS(s.hint(), "On the ground");
        s.hold(Qt::Key_Right, 30);
        VERIFY_NEAR(s.player(), (Vec2{212, 384}), 1.0);
        s.hold(Qt::Key_Space, 24);
        VERIFY_NEAR(s.player(), (Vec2{212, 288}), 1.0);
        VERIFY_HAS(s.hint(), "In the air");
        QVERIFY(!s.editor.playback.isPlaying());
        s.hold(Qt::Key_Right, 60);
        VERIFY_NEAR(s.player(), (Vec2{388, 384}), 1.0);
        s.keys("Return");
        VERIFY_NEAR(s.player(), (Vec2{100, 384}), 1.0);

        s.document().selection().set({1});
        s.setDown(Qt::Key_Left, true);
        s.keys("Esc");
        QKeyEvent repeat(QEvent::KeyPress, Qt::Key_Left, {}, {}, true);
        QCoreApplication::sendEvent(&s.window.canvas(), &repeat);
        s.setDown(Qt::Key_Left, false);
        QCOMPARE(s.window.toolbox().active(), "select");
        QVERIFY(!s.widget<QComboBox>("Player's body").isVisible());
        QVERIFY(s.scene() == before && s.document().history().count() == 0);
    }

    void theBarSetsTheWayTheBodyAndThePace() {
        Walking s;
        s.type("Jump height", "1");
        s.hold(Qt::Key_Up, 24);
        VERIFY_NEAR(s.player(), (Vec2{100, 352}), 1.0);
        s.choose("Way of walking", 0);
        s.type("Walking speed", "3");
        s.widget<QLineEdit>("Walking speed").setFocus();
        s.keys("Esc");
        s.hold(Qt::Key_Up, 30);
        VERIFY_NEAR(s.player(), (Vec2{100, 304}), 1.0);
        s.choose("Player's body", 1);
        s.hold(Qt::Key_Down, 70);
        VERIFY_NEAR(s.player(), (Vec2{100, 388}), 1.0);
        VERIFY_HAS(s.hint(), "At a wall");
        s.click({300, 100});
        VERIFY_NEAR(s.player(), (Vec2{300, 100}), 1.0);
        s.widget<QPushButton>("Restart the walk").click();
        VERIFY_NEAR(s.player(), (Vec2{100, 388}), 1.0);
    }

    void aFallEndsAtTheStartUnlessTheSideBounces() {
        Walking s;
        s.click({700, 100});
        for (int tick = 0; tick < 99 && !s.hint().contains("Left the world"); ++tick)
            s.wait(1);
        VERIFY_HAS(s.hint(), "Left the world");
        VERIFY_NEAR(s.player(), (Vec2{100, 384}), 1.0);
        Settings closed = s.scene().settings;
        closed.simulation.edges = {};
        s.document().edit("Close", {.settings = closed});
        s.click({700, 100});
        s.wait(70);
        VERIFY_NEAR(s.player(), (Vec2{700, 584}), 1.0);
    }

    void thePlayerIsPlacedOutOfRockButNotThroughARoof() {
        Walking s(yard({Rect{160, 376, 240, 4}, Rect{420, 200, 170, 200}}));
        s.click({280, 390});
        s.wait(2);
        VERIFY_HAS(s.hint(), "Stuck");
        s.hold(Qt::Key_Up, 10);
        VERIFY_HAS(s.hint(), "Stuck");
        s.click({505, 250});
        s.wait(2);
        VERIFY_NEAR(s.player(), (Vec2{505, 184}), 1.0);
    }

    void editsAndALostFocusDoNoHarm() {
        Walking s(yard({Rect{200, 200, 2, 200}}));
        s.setDown(Qt::Key_Right, true);
        s.wait(30);
        s.document().edit("Delete", {.removed = {1}});
        s.wait(15);
        s.widget<QWidget>("Walking speed").setFocus();
        s.wait(15);
        VERIFY_NEAR(s.player(), (Vec2{244, 384}), 1.0);
    }

    void aMoverPushesThePlayer() {
        Scene scene = yard({Rect{20, 300, 20, 100}});
        scene.shapes[1].drive = Drive{.velocity = {120, 0}};
        Walking s(scene);
        s.trigger("play");
        s.wait(60);
        s.trigger("play");
        s.wait(2);
        QVERIFY(bounds(s.shown(1)).max.x > 150);
        VERIFY_NEAR(s.player(), (Vec2{bounds(s.shown(1)).max.x + 12, 384}), 1.0);
    }

    void theViewFollows() {
        Walking s(yard({Rect{600, 400, 9000, 40}}));
        s.type("Walking speed", "60");
        s.hold(Qt::Key_Right, 60);
        VERIFY_NEAR(s.player(), (Vec2{2020, 384}), 1.0);
    }

    void aMapGoesByItsRules() {
        Walking s;
        s.editor.file.open(CAROM_SOURCE_DIR "/resources/level-example/garden.tmx");
        QCOMPARE(s.window.toolbox().active(), "select");
        s.keys("Z");
        s.wait(30);
        VERIFY_HAS(s.hint(), "On the ground · Goals: 0 of 3");
        // The sealed room's gem.
        const Vec2 gem{328, 152};
        s.click(gem);
        s.wait(2);
        VERIFY_HAS(s.hint(), "Goals: 1 of 3");
        s.hold(Qt::Key_Left, 120);
        VERIFY_NEAR(s.player(), gem, 48.0);
        QVERIFY(!s.document().isModified());
    }
};

CAROM_TEST_SUITE(WalkTest)
#include "walk_test.moc"
