#include "editing/arrange.h"
#include "editing/body_edits.h"
#include "editing/contact_moves.h"
#include "editing/drive_edits.h"
#include "editing/measures.h"
#include "editing/scaling.h"
#include "editing/snapping.h"
#include "editing/transform.h"
#include "geometry/congruence.h"
#include "scene/drive.h"
#include "scene/edit.h"
#include "scene/ids.h"
#include "support/checks.h"
#include "support/random_scenes.h"
#include "support/workloads.h"

using namespace carom;
using namespace carom::test;

namespace {

Surroundings among(std::vector<Geometry> others) {
    return [others = std::move(others)](std::size_t, const Box&) { return others; };
}

Vec2 slid(const Geometry& shape, std::vector<Geometry> others, Vec2 to) {
    return slide({&shape, 1}, among(std::move(others)), {}, to, defaultTolerance);
}

Geometry resizedAlone(const Geometry& shape, const Resize& drag) {
    return resized(shape, frameAround({&shape, 1}), drag);
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT
private slots:
    void anArcLiesOnItsCircle() {
        for (const Vec2 via : {Vec2{3, 4}, Vec2{-3, -4}}) {
            const std::vector<Vec2> points = arcThrough({5, 0}, via, {0, 5}).points;
            QVERIFY(points.size() >= (via.x > 0 ? 46U : 136U) && points.back() == (Vec2{0, 5}));
            for (std::size_t i = 1; i < points.size(); ++i) {
                VERIFY_NEAR(length(points[i]), 5.0, 1e-12);
                QVERIFY(length(points[i] - points[i - 1]) <= 10 * direction(1).y + 1e-12);
            }
        }
        QCOMPARE(arcThrough({0, 0}, {9, 9}, {2, 2}).points.size(), 2U);
    }

    void aDifferenceTurnsOneSceneIntoTheOther() {
        const Scene all = scatter(5);
        const auto some = [&](unsigned chosen) {
            Scene scene;
            for (unsigned shape = 0; shape < 5; ++shape)
                if ((chosen >> shape & 1U) != 0)
                    scene.shapes.insert(chosen % 3 == 0 ? scene.shapes.begin() : scene.shapes.end(),
                                        all.shapes[shape]);
            return scene;
        };
        for (unsigned pair = 0; pair < 32 * 32; ++pair) {
            Scene scene = some(pair / 32);
            apply(scene, difference(scene, some(pair % 32)));
            QVERIFY(scene == some(pair % 32));
        }
        QVERIFY(difference(some(31), some(29)).inserted.empty());
    }

    void mirrorImages() {
        QVERIFY(mirrored(Rect{0, 0, 4, 2, 30}, 0, {10, 0}) == Geometry(Rect{16, 0, 4, 2, -30}));
        Shape ball{"", Ball{{1, 2}, 1, {3, 4}, 1, 90}};
        mirrorShape(ball, 1, {0, 5});
        QVERIFY(ball.geometry == Geometry(Ball{{1, 8}, 1, {3, -4}, 1, -90}));
        turnShape(ball, {1, 8}, 90);
        QVERIFY(motionOf(ball).velocity == (Vec2{4, 3}));
    }

    void sizesAndAnglesCanBeTyped() {
        const Polygon triangle{{{0, 0}, {4, 0}, {0, 2}}};
        QVERIFY(withMeasure(triangle, "width", 8) == Geometry(Polygon{{{0, 0}, {8, 0}, {0, 2}}}));
        QVERIFY(withMeasure(triangle, "rotation", 90) == Geometry(Polygon{{{3, -1}, {3, 3}, {1, -1}}}));
        QVERIFY(withMeasure(Capsule{{1, 1}, {4, 5}, 2}, "length", 10) ==
                Geometry(Capsule{{1, 1}, {7, 9}, 2}));
        QVERIFY(withMeasure(Ball{{}, 1, {3, 4}}, "heading", -90) == Geometry(Ball{{}, 1, {0, -5}}));
        QCOMPARE(measureOf(Ball{{}, 1, {3, 4}}, "speed"), 5.0);
        VERIFY_HAS(errorOf([&] { withMeasure(triangle, "height", 0); }), "zero");
        VERIFY_HAS(errorOf([&] { withMeasure(Ball{}, "heading", 9); }), "speed first");
    }

    void aBodyHasABallsMeasures() {
        const Shape box{.id = "a", .geometry = Rect{0, 0, 4, 2}, .body = RigidBody{2, {3, 4}, 10}};
        QCOMPARE(measureOf(box, "speed"), 5.0);
        QCOMPARE(measureOf(box, "width"), 4.0);
        QVERIFY(!measureOf(box, "inertia") && !measureOf(box, "radius"));
        const Shape aimed = withMeasure(withMeasure(box, "heading", -90), "mass", 7);
        QVERIFY(aimed.geometry == box.geometry && *aimed.body == (RigidBody{7, {0, -5}, 10}));
        QVERIFY(withMeasure(box, "angle", 30).geometry == Geometry(Rect{0, 0, 4, 2, 30}));
        QVERIFY(*scaled({{}, {box}}, 100).shapes[0].body == (RigidBody{2, {300, 400}, 10}));
    }

    void eachChangeOfTypeGivesAValidShape() {
        const Shape pocket{.id = "a", .geometry = Circle{{}, 5}, .sensor = true, .pocket = Pocket::Remove};
        const Shape brick{.id = "a", .geometry = Rect{0, 0, 4, 2}, .kick = 5, .hits = 2, .drive = Drive{}};
        for (const Shape& shape : {pocket, brick, Shape{"a", Ball{{}, 5}}})
            for (const BodyType type : {BodyType::Fixed, BodyType::Driven, BodyType::Free}) {
                const Shape changed = withBodyType(shape, type, {});
                QVERIFY(bodyTypeOf(changed) == type && bounds(changed.geometry) == bounds(shape.geometry));
                QCOMPARE(errorOf([&] { validate(Scene{{}, {changed}}); }), "(no error)");
            }
        QVERIFY(!canFall(pocket, {}) && !canFall(withBodyType(brick, BodyType::Fixed, {}), {}));
        QVERIFY(canFall({"a", Rect{0, 0, 4, 2}}, {}) && !canFall({"a", Rect{-9, 500, 900, 20}}, {}));
    }

    void fallingSuitsTheUnitAndTheWorld() {
        const auto gravityIn = [](Unit unit, double height) {
            return settingsForFalling({.world = {.height = height}, .unit = unit}).simulation.gravity.y;
        };
        QCOMPARE(gravityIn(Unit::Pixel, 600), 980.0);
        QCOMPARE(gravityIn(Unit::Metre, 2), 9.8);
        QCOMPARE(gravityIn(Unit::Metre, 600), 980.0);
        QCOMPARE(gravityIn(Unit::Pixel, 6), 9.8);
        const Settings own{
            .simulation = {.gravity = {5, 0}, .restitution = 0.9, .friction = 0.1, .rollingResistance = 0.2}};
        QVERIFY(settingsForFalling(own) == own);
    }

    void anEditInARunSplitsIntoAnOutlineAndAMotion() {
        Random random(3);
        for (int i = 0; i < 500; ++i) {
            const Shape drawn{.id = "a",
                              .geometry = randomObstacle(random, {300, 200}, 80),
                              .body = RigidBody{.velocity = {1, 2}, .spin = 3, .angle = 40}};
            if (whyNoBody(drawn.geometry))
                continue;
            const Motion motion{
                {random.between(0, 900), random.between(0, 900)}, random.between(-999, 999), {5, 6}, 7};
            Shape edited = posedShape(drawn, motion);
            QVERIFY(splitEdit(edited, drawn, motion).motion == motion);
            turnShape(edited, {10, 20}, random.between(-170, 170));
            const SplitEdit turned = splitEdit(edited, drawn, motion);
            QVERIFY(turned.drawn == drawn && isSameOutline(posed(drawn, turned.motion), edited.geometry));

            mirrorShape(edited, 0, {50, 0});
            edited = withMeasure(withMeasure(edited, "width", 33), "radius", 9);
            const SplitEdit reshaped = splitEdit(edited, drawn, motion);
            QVERIFY(isSameOutline(posed(reshaped.drawn, reshaped.motion), edited.geometry));
            VERIFY_NEAR(motionOf(reshaped.drawn).position, motionOf(drawn).position, 1e-9);
            QVERIFY(reshaped.drawn.body == drawn.body);
        }
    }

    void aSceneInAnotherUnitKeepsItsMassesAndAngles() {
        Scene scene =
            sceneOf({Ball{{110, 70}, 7, {30, 0}, 2}, Rect{0, 0, 100, 50, 30}, Polyline{{{10, 20}}}});
        scene.settings.simulation.gravity.y = 980;
        const Scene metres = scaled(scene, 0.01);
        QVERIFY(metres.shapes ==
                sceneOf({Ball{{1.1, 0.7}, 0.07, {0.3, 0}, 2}, Rect{0, 0, 1, 0.5, 30}, Polyline{{{0.1, 0.2}}}})
                    .shapes);
        QVERIFY(metres.settings.simulation.gravity.y == 9.8 && scaled(metres, 100) == scene);
    }

    void aShapeIsFixedDrivenOrFree() {
        QVERIFY(bodyTypeOf({"", Circle{}}) == BodyType::Fixed);
        QVERIFY(bodyTypeOf({.id = "", .geometry = Circle{}, .drive = Drive{}}) == BodyType::Driven);
        QVERIFY(bodyTypeOf({"", Ball{}}) == BodyType::Free);
        // A disc of mass 6 and radius 3 has a moment of inertia of m r² / 2.
        QVERIFY(massOf({"", Ball{{}, 3, {}, 6}}) == (MassData{6, 27, 3}));
    }

    void aMotionMovesAShapeAndLeavesTheRest() {
        const Ball ball{{1, 2}, 3, {4, 5}, 6, 7, 8, 0.4};
        QVERIFY(posed({"", ball}, motionOf({"", ball})) == Geometry(ball));
        QVERIFY(posed({"", ball}, {{7, 8}, 30, {9, 0}, -60}) ==
                Geometry(Ball{{7, 8}, 3, {9, 0}, 6, -60, 30, 0.4}));
        // A quarter turn about its corner makes the long side point down, and that corner goes to (100, 100).
        QVERIFY(bounds(posed(Rect{0, 0, 40, 10}, {0, 0}, {}, {{100, 100}, 90})) ==
                (Box{{90, 100}, {100, 140}}));
    }

    void shapesAreMatchedByIdAndType() {
        const Scene from = sceneOf({Ball{}, Ball{}, Ball{}, Ball{}});
        Scene to = from;
        to.shapes = {from.shapes[3], {"c", Circle{}}, from.shapes[0]};
        const ShapeMatch match(from, to);
        const Poses moved = match(Poses{{0, {{1, 0}}}, {1, {{2, 0}}}, {2, {{3, 0}}}, {3, {{4, 0}}}});
        QCOMPARE(moved.size(), 2U);
        QVERIFY(moved[0].shape == 0 && moved[0].motion.position.x == 4);
        QVERIFY(moved[1].shape == 2 && moved[1].motion.position.x == 1);
    }

    void onlyCosmeticEditsLeaveARunAlone() {
        const Scene scene = sceneOf({Ball{}});
        const auto heeds = [&](const Shape& shape) { return changesRun(scene, {.replaced = {{0, shape}}}); };
        QVERIFY(!heeds(
            {.id = "a", .geometry = Ball{}, .name = "n", .color = "red", .visible = false, .locked = true}));
        QVERIFY(heeds({.id = "a", .geometry = Ball{}, .restitution = 0.5}));
        QVERIFY(heeds({.id = "a", .geometry = Ball{}, .sensor = true}));
        QVERIFY(heeds({"b", Ball{}}));
    }

    void resizing() {
        QVERIFY(resizedAlone(Rect{0, 0, 20, 10}, {{1, 1}, {-10, 30}}) == Geometry(Rect{-10, 0, 10, 30}));
        QVERIFY(resizedAlone(Rect{0, 0, 20, 10}, {{1, 1}, {40, 11}, true}) == Geometry(Rect{0, 0, 40, 20}));
        QVERIFY(resizedAlone(Rect{0, 0, 20, 10}, {{1, 0}, {30, 99}, false, true}) ==
                Geometry(Rect{-10, 0, 40, 10}));
        QVERIFY(resizedAlone(Rect{5, 0, 0, 10}, {{1, 0}, {9, 0}}) == Geometry(Rect{5, 0, 4, 10}));
        const Rect turned{0, 0, 20, 10, 30};
        const Rect wider = std::get<Rect>(resizedAlone(turned, {{1, 1}, {40, 40}}));
        VERIFY_NEAR(corners(wider)[0], corners(turned)[0], 1e-12);
        VERIFY_NEAR(corners(wider)[2], (Vec2{40, 40}), 1e-12);
    }

    void shapesWinOverTheGrid() {
        const std::array targets{Box{{103, 300}, {150, 350}}};
        const Snap found = snap({{81, 12}, {101, 32}}, targets, 10, 5);
        QVERIFY(found.offset == (Vec2{2, -2}));
        QVERIFY(found.guides[0] && !found.guides[1]);
        QVERIFY(roundedTo(0.31, 0.1) == 0.3);
    }

    void snapToContactClosesTwoGaps() {
        const std::array<Geometry, 1> ball{Circle{{1, -38}, 30}};
        const auto move = moveToContact(ball, among({Circle{{-30, 0}, 20}, Circle{{30, 0}, 20}}), 8);
        QVERIFY(move);
        VERIFY_NEAR(*move, (Vec2{-1, -2}), 1e-9);
        QVERIFY(!moveToContact(ball, among({Circle{{0, 100}, 20}}), 8));
    }

    void solidDragStopsSlidesAndCrossesSeams() {
        VERIFY_NEAR(slid(Rect{0, 0, 10, 10}, {Rect{50, -1000, 0.1, 2000}}, {5000, 70}), (Vec2{40, 70}), 1e-9);
        const std::vector<Geometry> tiles{Rect{0, 10, 32, 32}, Rect{32, 10, 32, 32}, Rect{64, 10, 32, 32}};
        VERIFY_NEAR(slid(Rect{0, 0, 10, 10}, tiles, {80, 20}), (Vec2{80, 0}), 1e-9);
        VERIFY_NEAR(slid(Circle{{0, 0}, 5}, {Rect{20, -99, 9, 200}, Rect{-99, 30, 200, 9}}, {500, 500}),
                    (Vec2{15, 25}), 1e-9);
    }

    void solidDragNeverEndsInAnOverlap() {
        Random random(8);
        for (int i = 0; i < 300; ++i) {
            const Geometry shape = randomObstacle(random, {-200, 0}, 40);
            const std::vector others{randomObstacle(random, {0, -30}, 100),
                                     randomObstacle(random, {0, 30}, 100)};
            const Vec2 offset = slid(shape, others, {random.between(180, 260), random.between(-40, 40)});
            for (const Geometry& other : others)
                QVERIFY(separation(other, translated(shape, offset)).distance >= -defaultTolerance);
        }
    }

    void solidDragTakesShapesWithoutArea() {
        const Polyline vee{{{-50, 0}, {0, 50}, {50, 0}}};
        VERIFY_NEAR(slid(Point{}, {vee}, {0, 90}), (Vec2{0, 50}), 2 * defaultTolerance);
        VERIFY_NEAR(slid(Point{}, {Polygon{{{-50, 0}, {0, 50}, {50, 0}, {0, 99}}}}, {0, 90}), (Vec2{0, 50}),
                    2 * defaultTolerance);
        // Into bends of up to a tenth of a degree.
        for (int step = 0; step < 40; ++step) {
            const Polygon bend{{{-99, 10}, {20, 10}, {120, 10 - 0.005 * step}, {0, 99}}};
            QVERIFY(separation(bend, Point{slid(Point{}, {bend}, {100, 20})}).distance >= -defaultTolerance);
        }
        const std::vector<Geometry> tiles{Rect{-9, 10, 32, 32}, Rect{23, 10, 32, 32}};
        VERIFY_NEAR(slid(Polyline{{{0, 0}, {5, 0}}}, tiles, {40, 20}), (Vec2{40, 10}), 1e-9);
    }

    void separateTakesTheShortestWay() {
        const auto always = [](std::size_t, std::size_t) { return true; };
        const std::array<Geometry, 2> two{Rect{0, 0, 10, 10}, Rect{6, 1, 10, 10}};
        QVERIFY(separate(two, among({}), always, defaultTolerance).offsets ==
                (std::vector<Vec2>{{-2, 0}, {2, 0}}));
        const std::vector<Geometry> crowd(12, Circle{{0, 0}, 5});
        const Separated separated = separate(crowd, among({}), always, defaultTolerance);
        QVERIFY(separated.complete);
        for (std::size_t a = 0; a < crowd.size(); ++a)
            for (std::size_t b = 0; b < a; ++b)
                QVERIFY(length(separated.offsets[a] - separated.offsets[b]) >= 10 - defaultTolerance);
    }

    void distributeEvensTheGaps() {
        const std::array boxes{Box{{90, 0}, {100, 1}}, Box{{0, 0}, {10, 1}}, Box{{12, 0}, {32, 1}}};
        QVERIFY(distribution(boxes, 0) == (std::vector<Vec2>{{}, {}, {28, 0}}));
    }

    void anEditsInverseUndoesIt() {
        const Scene original = sceneOf(std::vector<Geometry>(5, Point{}));
        Scene scene = original;
        const Edit undo = apply(scene, reordering(scene, {1, 4}, Reorder::Forward));
        QCOMPARE(scene.shapes[1].id + scene.shapes[2].id + scene.shapes[4].id, "cbe");
        apply(scene, undo);
        QVERIFY(scene == original);
    }
};

CAROM_TEST_SUITE(EditingTest)
#include "editing_test.moc"
