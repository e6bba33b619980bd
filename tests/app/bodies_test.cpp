// Free bodies in the window: making them, and editing them before and in a run.
#include "document/queries.h"
#include "drawing/overlays.h"
#include "geometry/congruence.h"
#include "support/session.h"
#include "tools/handles.h"
#include "window/appearance.h"

#include <carom/scene_file.h>

#include <QAbstractItemView>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

using namespace carom;
using namespace carom::test;

namespace {

Scene freed(Scene scene, const RigidBody& body = {}) {
    for (Shape& shape : scene.shapes)
        shape.body = body;
    return scene;
}

/// After 1 s the centre of mass has moved by (100, 50), and the shape has turned by 37°.
Scene tumbling(const Geometry& geometry) {
    return freed(sceneOf({geometry}), {.velocity = {100, 50}, .spin = 37});
}

Body bodyAt(Session& s, Index shape) {
    return *s.document().shown().body(shape);
}

Vec2 handleOf(Session& s, Handle::Kind kind, Vec2 side = {}) {
    const Workbench bench{
        s.document(), s.editor.playback, s.editor.preferences, s.window.canvas().camera(), s.editor.lint, {}};
    for (const Handle& handle : handlesOf(bench, false))
        if (handle.kind == kind && handle.side == side)
            return handle.at;
    qFatal("there is no such handle");
}

} // namespace

class BodiesTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void theTypeIsOneChoiceAndOneUndoStep() {
        Scene scene = oneRect();
        scene.shapes[0].kick = 50;
        scene.shapes[0].hits = 3;
        Session s(scene);
        s.click({140, 130});
        QVERIFY(s.widget<QPushButton>("Fixed").isChecked() && !s.widget<QComboBox>("Motion").isVisible());
        clickOn(s, "Moving");
        QVERIFY(s.scene().shapes[0].drive && s.widget<QComboBox>("Motion").isVisible());
        const Scene moving = s.scene();
        clickOn(s, "Free");
        QVERIFY(s.scene() == freed(oneRect()));
        QVERIFY(s.widget<QPushButton>("Free").isChecked() && !s.widget<QPushButton>("Moving").isChecked());
        QVERIFY(s.window.findChild<QAction*>("make-free")->isChecked());
        s.keys("Ctrl+Z");
        QVERIFY(s.scene() == moving && s.window.findChild<QAction*>("make-moving")->isChecked());
        s.keys("1");
        QVERIFY(s.scene() == scene);
    }

    void fixingAShapeSaysThatItsMassIsDropped() {
        Session s(freed(sceneOf({Rect{100, 100, 80, 40}}), {.mass = 6}));
        s.editor.commands.selectAll();
        s.editor.commands.setBodyType(BodyType::Fixed);
        VERIFY_HAS(noticeOf(s), "Only a free shape has a mass");
    }

    void aBoxThatHasSunkIntoTheFloorIsInsideTheWorld() {
        Scene scene = freed(sceneOf({Rect{100, 560.01, 80, 40}}, {0, 980}));
        Session s(scene);
        s.editor.commands.selectAll();
        s.keys(".");
        s.settle();
        VERIFY_HAS(s.explanation(), "Next Collision");
        QVERIFY(!s.explanation().contains("border"));
    }

    void aRightClickHasTheTypes() {
        Session s(sceneOf({Ball{{200, 200}, 30}}));
        emit s.window.canvas().menuRequested({200, 200}, {});
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu && menu->actions()[2]->text() == "Free" && menu->actions()[2]->isChecked());
        menu->actions()[0]->trigger();
        menu->close();
        QVERIFY(s.scene() == sceneOf({Circle{{200, 200}, 30}}));
    }

    void aShapeThatCannotBeFreeSaysWhy() {
        Session s(sceneOf({Polyline{{{10, 10}, {90, 90}}},
                           Polygon{{{200, 0}, {300, 90}, {300, 0}, {200, 90}}}, Circle{{400, 300}, 20}}));
        s.keys("J, 3");
        VERIFY_HAS(noticeOf(s), "a: a polyline has no area");
        QVERIFY(s.widget<QPushButton>("Fixed").isChecked());
        s.keys("J, 3");
        VERIFY_HAS(noticeOf(s), "b: it crosses itself at (250, 45)");
        QCOMPARE(s.document().history().count(), 0);
        s.keys("Ctrl+A, 3");
        VERIFY_HAS(noticeOf(s), "Not every shape was made free");
        QVERIFY(!s.scene().shapes[0].body && !s.scene().shapes[1].body && s.scene().shapes[2].body);
        QVERIFY(!s.widget<QPushButton>("Fixed").isChecked() && !s.widget<QPushButton>("Free").isChecked());
    }

    void aBodyHasABallsRows() {
        Session s(freed(oneRect()));
        s.click({120, 110});
        s.type("Mass", "3");
        s.type("Velocity x", "30");
        s.type("Velocity y", "40");
        s.type("Direction", "90");
        s.type("Spin", "45");
        QVERIFY(s.scene() == freed(oneRect(), {.mass = 3, .velocity = {0, 50}, .spin = 45}));
        QVERIFY(!s.widget<QLineEdit>("Inertia").isVisible());
        clickOn(s, "Can turn");
        QVERIFY(!s.widget<QLineEdit>("Spin").isVisible());
        s.seek(1);
        VERIFY_NEAR(bounds(s.shown(0)).min, (Vec2{100, 150}), 1e-9);
    }

    void theTypesLookDifferent_data() {
        QTest::addColumn<int>("crowd");
        QTest::addColumn<QString>("color");
        QTest::newRow("plain") << 0 << "";
        QTest::newRow("of one colour") << 0 << "#0072b2";
        QTest::newRow("stamped") << 700 << "";
    }
    void theTypesLookDifferent() {
        QFETCH(int, crowd);
        QFETCH(QString, color);
        Scene scene = sceneOf({Rect{100, 100, 30, 30}, Rect{200, 100, 30, 30}, Rect{300, 100, 30, 30}});
        scene.shapes[1].drive = Drive{.velocity = {0, 1}};
        scene.shapes[2].body = RigidBody{};
        for (Shape& shape : scene.shapes)
            shape.color = color.toStdString();
        for (int i = 0; i < crowd; ++i) {
            scene.shapes.push_back({concat("fixed", i), Circle{{5.0 + i, 400}, 0.1}});
            scene.shapes.push_back({concat("ball", i), Ball{{5.0 + i, 500}, 0.1}});
        }
        Session s(scene);
        for (const char* theme : {"choose-light", "choose-dark"}) {
            s.trigger(theme);
            QApplication::processEvents();
            const std::array fills{s.pixelAt({105, 105}), s.pixelAt({205, 105}), s.pixelAt({305, 105})};
            for (std::size_t i = 0; i < fills.size(); ++i) {
                const QColor& a = fills[i];
                const QColor& b = fills[(i + 1) % fills.size()];
                QVERIFY(std::abs(a.red() - b.red()) + std::abs(a.green() - b.green()) +
                            std::abs(a.blue() - b.blue()) >
                        60);
            }
        }
        applyTheme({});
    }

    void aCircleShowsItsTurnAndASelectedBodyItsCentreOfMass() {
        Scene scene = freed(sceneOf({Circle{{200, 200}, 80}, Polygon{{{400, 100}, {580, 100}, {400, 280}}}}));
        scene.shapes[0].body = RigidBody{.spin = 90};
        Session s(scene);
        const QColor fill = s.pixelAt({155, 205});
        QVERIFY(s.pixelAt({245, 200}).lightness() > fill.lightness() + 50);
        s.seek(1);
        QVERIFY(s.pixelAt({200, 245}).lightness() > fill.lightness() + 50);
        QVERIFY(s.pixelAt({245, 200}).lightness() < fill.lightness() + 20);
        const Vec2 darkQuarter{461, 158}; // A triangle's centre of mass is the mean of its corners.
        QVERIFY(s.pixelAt(darkQuarter).blue() > 150);
        s.click({420, 120});
        QVERIFY(s.pixelAt(darkQuarter).blue() < 90);
    }

    void aBodyHasABallsHandlesAndItsOwn() {
        const Scene scene = freed(sceneOf({Rect{295, 280, 10, 40}}));
        Session s(scene);
        s.keys("J");
        QVERIFY(length(handleOf(s, Handle::Kind::Turn) - handleOf(s, Handle::Kind::Spin)) >= 15);
        const double seconds = s.editor.preferences.options().arrowSeconds;
        const Vec2 centre{300, 300};
        const Vec2 spin = handleOf(s, Handle::Kind::Spin);
        s.drag(spin, centre + rotated(spin - centre, direction(-60)));
        QCOMPARE(s.scene().shapes[0].body->spin, -60 / seconds);
        const Vec2 ring = handleOf(s, Handle::Kind::Velocity);
        s.drag(ring, ring + Vec2{50, 0});
        VERIFY_NEAR(s.scene().shapes[0].body->velocity, (Vec2{50 / seconds, 0}), 1e-9);
        QVERIFY(s.scene().shapes[0].geometry == scene.shapes[0].geometry);

        // The velocity turns with the shape, once, however many steps the drag has.
        const Vec2 turn = handleOf(s, Handle::Kind::Turn);
        s.drag(turn, centre + rotated(turn - centre, direction(90)));
        QCOMPARE(std::get<Rect>(s.shown(0)).rotation, 90.0);
        VERIFY_NEAR(s.scene().shapes[0].body->velocity, (Vec2{0, 50 / seconds}), 1e-9);
    }

    void aDragStopsShortOfAnOutlineThatNoBodyCanHave() {
        Session s(freed(
            sceneOf({Polygon{{{100, 100}, {200, 100}, {200, 200}, {100, 200}}}, Rect{400, 100, 80, 60}})));
        s.keys("J, Return");
        s.press({100, 100}, Qt::ControlModifier);
        s.move({120, 110}, Qt::ControlModifier);
        s.move({260, 150}, Qt::ControlModifier);
        s.release({260, 150}, Qt::ControlModifier);
        QVERIFY(verticesOf(s.shown(0))[0] == (Vec2{120, 110}));
        s.keys("Esc, J");
        s.press({480, 160}, Qt::ControlModifier);
        for (const double y : {130, 100, 80})
            s.move({480, y}, Qt::ControlModifier);
        s.release({480, 80}, Qt::ControlModifier);
        QVERIFY(s.shown(1) == Geometry(Rect{400, 80, 80, 20}));
        QCOMPARE(noticeOf(s), "");
        QCOMPARE(s.document().history().count(), 2);
    }

    void playWithNothingFreeOffersToLetTheShapesFall() {
        Scene scene = sceneOf({Rect{100, 100, 80, 60, 20}, Circle{{400, 200}, 30}, Rect{600, 300, 80, 20},
                               Circle{{700, 100}, 30}, Polyline{{{10, 10}, {50, 10}}}});
        scene.shapes[2].locked = true;
        scene.shapes[3].sensor = true;
        Session s(scene);
        press(s, "Space");
        QVERIFY(!s.editor.playback.isPlaying());
        clickOn(s, "Accept the offer");
        QVERIFY(s.editor.playback.isPlaying() && !s.widget<QLabel>("Offer").isVisible());
        QCOMPARE(s.document().shown().freeShapes().size(), 2U);
        s.seek(0.5);
        VERIFY_NEAR(bodyAt(s, 1).position.y, 200 + 980 * 0.5 * 0.5 / 2, 1e-9);
        s.seek(8);
        for (const Index shape : {0, 1}) {
            QVERIFY(bodyAt(s, shape).velocity == Vec2{} && bodyAt(s, shape).spin == 0);
            VERIFY_NEAR(bounds(s.shown(shape)).max.y, 600.0, 0.0025 * 30); // The slop.
        }
        press(s, "Ctrl+Z");
        QVERIFY(s.scene() == scene && !s.document().history().canUndo());

        press(s, "Space");
        QVERIFY(s.widget<QLabel>("Offer").isVisible());
        s.keys("Ctrl+A, Del");
        QVERIFY(!s.widget<QLabel>("Offer").isVisible());
        press(s, "Space");
        VERIFY_HAS(noticeOf(s), "Nothing is free to move");
    }

    void playOffersGravityIfBodiesWouldOnlyFloat() {
        Session s(sceneOf({Rect{100, 100, 80, 60}, Rect{50, 400, 300, 20}}));
        press(s, "J, 3, Space");
        s.wait(5);
        clickOn(s, "Accept the offer");
        QVERIFY(s.editor.playback.isPlaying() && !s.widget<QLabel>("Offer").isVisible());
        s.seek(4);
        VERIFY_NEAR(bounds(s.shown(0)).max, (Vec2{180, 400}), 0.0025 * 30); // The slop.
    }

    void aRestingPileIsNoAlarm() {
        Scene scene = freed(sceneOf(
            {Rect{100, 400, 80, 60, 5}, Rect{110, 300, 60, 60}, Rect{50, 500, 300, 40}}, {0, 980}, 0));
        scene.shapes[2].body = {};
        scene.settings.simulation.friction = 0.5;
        scene.settings.collision.touching = Touching::Collide;
        Session s(scene);
        const QColor fill = s.pixelAt({125, 315});
        const QColor floor = s.pixelAt({305, 525});
        s.seek(4);
        QCOMPARE(s.document().shown().contacts().count(Relation::Touching), 2U);
        VERIFY_HAS(s.widget<QLabel>("Counts").text(), "Overlaps: 0");
        QCOMPARE(s.pixelAt({135, 405}), fill);
        QCOMPARE(s.pixelAt({305, 525}), floor);
    }

    void bodiesArePairedEvenIfBallsDoNotCollide() {
        Scene scene = freed(sceneOf({Rect{100, 100, 80, 60}, Rect{300, 100, 80, 60}}));
        scene.settings.simulation.ballCollisions = false;
        Session s(scene);
        s.seek(1);
        s.drag({340, 130}, {220, 130}, Qt::ControlModifier);
        QCOMPARE(s.document().shown().contacts().relationOf(0), Relation::Touching);
    }

    void aMoveOrTurnInARunChangesOnlyTheRun_data() {
        QTest::addColumn<int>("kind");
        for (int kind = 0; kind < 4; ++kind)
            QTest::addRow("%d", kind) << kind;
    }
    void aMoveOrTurnInARunChangesOnlyTheRun() {
        QFETCH(int, kind);
        const Scene scene = tumbling(
            std::array<Geometry, 4>{Rect{100.1, 100.3, 80.7, 60.9, 12.3}, Circle{{140.1, 130.3}, 40},
                                    Polygon{{{100.1, 100.3}, {190.7, 110.1}, {160.3, 140.9}, {130.9, 190.7}}},
                                    Capsule{{100.1, 100.3}, {180.7, 160.9}, 20}}[kind]);
        Session s(scene);
        s.seek(1);
        const Geometry before = s.shown(0);
        const Vec2 centre = bodyAt(s, 0).position;
        s.drag(centre, centre + Vec2{60, 40}, Qt::ControlModifier);
        s.settle();
        QVERIFY(isSameOutline(s.shown(0), translated(before, {60, 40})));
        const Geometry turned =
            turnedAbout(s.shown(0), centreOf(frameAround(std::array{s.shown(0)}).box), 15);
        press(s, "E");
        QVERIFY(isSameOutline(s.shown(0), turned));
        VERIFY_NEAR(bodyAt(s, 0).velocity, rotated({100, 50}, direction(15)), 1e-9);
        VERIFY_NEAR(bodyAt(s, 0).angle, kind == 1 ? 37.0 : 52.0, 1e-9);
        QVERIFY(s.document().saved() == scene && !s.document().isModified());

        const Body placed = bodyAt(s, 0);
        s.seek(0.5);
        VERIFY_NEAR(bodyAt(s, 0).position, centre - Vec2({50, 25}), 1e-9);
        s.seek(2);
        QVERIFY(
            isSameOutline(s.shown(0), translated(turnedAbout(turned, placed.position, 37), placed.velocity)));
        press(s, "Ctrl+Z, Ctrl+Z");
        QVERIFY(s.shown(0) == before);
        press(s, "Ctrl+Y, Ctrl+Y");
        QVERIFY(isSameOutline(s.shown(0), turned));

        press(s, "Ctrl+K");
        QVERIFY(isSameOutline(s.scene().shapes[0].geometry, turned));
        VERIFY_NEAR(s.scene().shapes[0].body->velocity, placed.velocity, 1e-9);
        QCOMPARE(s.scene().shapes[0].body->spin, 37.0);
    }

    void aBodyIsThrown() {
        const Scene scene = freed(oneRect());
        Session s(scene);
        s.keys("Space");
        s.wait(3);
        s.press({140, 130}, Qt::ControlModifier);
        for (int step = 1; step <= 10; ++step) {
            s.wait(1);
            s.move({140.0 + 5 * step, 130}, Qt::ControlModifier);
        }
        s.release({190, 130}, Qt::ControlModifier);
        s.wait(30);
        VERIFY_NEAR(bodyAt(s, 0).velocity, (Vec2{300, 0}), 1e-6);
        VERIFY_NEAR(bodyAt(s, 0).position.x, 190 + 300 * 0.5, 300 / 60.0); // Play goes by whole frames.
        QVERIFY(s.document().saved() == scene);
    }

    void aResizeInARunKeepsTheStart() {
        Session s(tumbling(Rect{100, 100, 80, 60}));
        s.seek(1);
        s.keys("J");
        const Vec2 fixedCorner = handleOf(s, Handle::Kind::Resize, {-1, -1});
        const Vec2 corner = handleOf(s, Handle::Kind::Resize, {1, 1});
        s.drag(corner, corner + direction(37) * 40, Qt::ControlModifier);
        s.settle();
        VERIFY_NEAR(handleOf(s, Handle::Kind::Resize, {-1, -1}), fixedCorner, 1e-9);
        const Shape& saved = s.document().saved().shapes[0];
        const Rect rect = std::get<Rect>(saved.geometry);
        VERIFY_NEAR(Vec2({rect.width, rect.height}), (Vec2{120, 60}),
                    1); // The pointer is rounded to a pixel.
        VERIFY_NEAR(motionOf(saved).position, (Vec2{140, 130}), 1e-9);
        QVERIFY(rect.rotation == 0 && saved.body == tumbling(rect).shapes[0].body);
    }

    void aShrunkBodyStaysOnTheFloor() {
        Session s(freed(sceneOf({Rect{100, 500, 80, 100}}, {0, 980}, 0)));
        s.seek(1);
        s.keys("J");
        s.drag({180, 500}, {180, 560}, Qt::ControlModifier);
        s.settle();
        VERIFY_NEAR(bounds(s.shown(0)).min, (Vec2{100, 560}), 1e-6);
    }

    void valuesTypedInARunAreSavedToo() {
        Session s(tumbling(Rect{100, 100, 80, 60}));
        s.seek(1);
        s.keys("J");
        const Geometry before = s.shown(0);
        for (const char* field : {"Mass", "Velocity y"}) {
            s.type(field, "4");
            s.settle();
        }
        QVERIFY(isSameOutline(s.shown(0), before));
        QVERIFY(s.document().saved() == freed(oneRect(), {.mass = 4, .velocity = {100, 4}, .spin = 37}));
        s.type("Rotation", "10");
        s.settle();
        VERIFY_NEAR(std::get<Rect>(s.shown(0)).rotation, 10.0, 1e-9);
        QVERIFY(s.document().saved().shapes[0].geometry == Geometry(Rect{100, 100, 80, 60, 10}));
        s.seek(2);
        VERIFY_NEAR(std::get<Rect>(s.shown(0)).rotation, 47.0, 1e-9);
        VERIFY_NEAR(bodyAt(s, 0).position, (Vec2{340, 184}), 1e-9);
    }

    void theTypeChangesInARunWhereTheShapeIsShown() {
        Scene scene = tumbling(Rect{100, 100, 80, 60});
        scene.shapes.push_back({"ball", Ball{{700, 50}, 5}});
        Session s(scene);
        s.seek(1);
        const Geometry shown = s.shown(0);
        press(s, "J, 1");
        s.seek(2);
        QVERIFY(s.shown(0) == shown && s.document().saved().shapes[0].geometry == shown);
        press(s, "2");
        s.seek(2.5); // A quarter of the period, so half of the stroke.
        const Geometry shuttled = translated(shown, s.scene().shapes[0].drive->offset / 2);
        QVERIFY(isSameOutline(s.shown(0), shuttled));
        press(s, "3");
        s.seek(3);
        QVERIFY(isSameOutline(s.shown(0), shuttled) && s.document().shown().isPresent(0));
        s.seek(0.5);
        VERIFY_NEAR(bodyAt(s, 0).position, (Vec2{190, 155}), 1e-9);
        s.seek(1.5);
        QVERIFY(s.shown(0) == shown && !s.document().shown().body(0));
        press(s, "Ctrl+Z, Ctrl+Z, Ctrl+Z");
        QVERIFY(s.scene() == scene && s.shown(0) == shown);
    }

    void aSwungShapeIsFixedWhereItIsShown() {
        Scene scene = oneRect();
        scene.shapes[0].drive = Drive{.kind = Drive::Kind::Spin, .spin = 30, .pivot = Vec2{100, 100}};
        Session s(scene);
        s.seek(1);
        const Geometry shown = s.shown(0);
        press(s, "J, 1");
        s.seek(2);
        QVERIFY(isSameOutline(s.shown(0), shown));
    }

    void copiesInARunStartWhereTheyAreShown() {
        Session s(tumbling(Polygon{{{100, 100}, {160, 100}, {100, 190}}}));
        s.seek(1);
        const Geometry shown = s.shown(0);
        const Vec2 centre = bodyAt(s, 0).position;
        s.drag(centre, centre + Vec2{200, 0}, Qt::AltModifier | Qt::ControlModifier);
        s.settle();
        QVERIFY(isSameOutline(s.shown(1), translated(shown, {200, 0})));
        press(s, "Ctrl+X");
        QCOMPARE(s.scene().shapes.size(), 1U);
        press(s, "Ctrl+V");
        s.seek(2);
        QVERIFY(isSameOutline(s.shown(1), translated(s.shown(0), {200, 0})));
    }

    void aReplayHasItsBodies() {
        Scene scene = freed(sceneOf({Rect{200, 200, 30, 200}, Rect{300, 320, 40, 100}}));
        scene.shapes[0].body = {};
        Session s(scene);
        s.keys("Space");
        s.wait(3);
        s.press({215, 250});
        for (int step = 1; step <= 20; ++step) {
            s.move({215.0 + 5 * step, 250});
            s.wait(1);
        }
        s.release({315, 250});
        s.wait(10);
        QVERIFY(bodyAt(s, 1).velocity.x > 300);
        Simulation replay(
            parseScene(formatScene(replayOf(*s.editor.playback.frame()->history)), "replay").scene);
        replay.advanceTo(s.editor.playback.time());
        QVERIFY(replay.body(1)->position == bodyAt(s, 1).position);
    }

    void settingsOnlyForBallsAreOffWhileThereAreBodies() {
        Session s(oneRect());
        s.keys("M, J, 3");
        QApplication::processEvents();
        QVERIFY(!s.editor.preferences.options().compare);
        VERIFY_HAS(noticeOf(s), "Compare is off");
        const auto enabled = [&] {
            const auto has = [&](const QString& name, auto choice) {
                const QAbstractItemModel* model = s.widget<QComboBox>(name).model();
                return model->index(static_cast<int>(choice), 0).flags().testFlag(Qt::ItemIsEnabled);
            };
            return std::ranges::count(
                std::array{has("Bounce mode", BounceMode::Contact), has("Bounce mode", BounceMode::Clamp),
                           has("All sides", EdgeMode::Periodic), has("Left", EdgeMode::Periodic),
                           s.widget<QLineEdit>("Table drag").isEnabled(),
                           s.widget<QCheckBox>("Compare").isEnabled(),
                           s.window.findChild<QAction*>("compare")->isEnabled(),
                           !s.widget<QLabel>("Why some settings are off").isVisible()},
                true);
        };
        QCOMPARE(enabled(), 0);
        s.keys("1");
        QCOMPARE(enabled(), 8);
    }

    void freeOffersToChangeASettingInItsWay() {
        Scene scene = oneRect();
        scene.settings.simulation.edges.modes.fill(EdgeMode::Periodic);
        scene.settings.simulation.bounce = BounceMode::Clamp;
        Session s(scene);
        s.keys("J, 3");
        VERIFY_HAS(s.widget<QLabel>("Offer").text(), "the Rough bounce mode, periodic sides");
        QVERIFY(s.scene() == scene && !s.window.findChild<QAction*>("make-free")->isChecked());
        clickOn(s, "Accept the offer");
        QVERIFY(s.scene().shapes[0].body && s.scene().settings.simulation.edges[Side::Top] == EdgeMode::Wrap);
        s.keys("Ctrl+Z");
        QVERIFY(s.scene() == scene);
    }

    void aMapKeepsItsWallsAndWarnsOfABody() {
        Session s;
        const QString path = s.folder.filePath("room.tmx");
        QFile file(path);
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(R"(<map orientation="orthogonal" width="20" height="20" tilewidth="32" tileheight="32">
<objectgroup id="1" name="walls"><object id="1" x="0" y="300" width="400" height="32"/></objectgroup></map>)");
        file.close();
        s.editor.file.open(path);
        QVERIFY(s.document().isMap());
        s.keys("J, 3");
        VERIFY_HAS(noticeOf(s), "Save it as a scene first");
        QApplication::clipboard()->setText(QString::fromStdString(formatScene(freed(oneRect()))));
        s.keys("Ctrl+V");
        QVERIFY(s.scene().shapes.at(1).body && !s.scene().shapes[1].sensor);
        s.answer("Cancel");
        s.trigger("save");
        VERIFY_HAS(s.message, "only a scene would keep them: balls and other free shapes");
        QVERIFY(s.document().isModified());
    }
};

CAROM_TEST_SUITE(BodiesTest)
#include "bodies_test.moc"
