// Joints and sticking against closed forms, their awkward cases, and their part of the library. The plainest
// closed forms are in cli/cases/joints.json.

#include "scene/limits.h"
#include "scene/names.h"
#include "simulation/timeline.h"
#include "support/checks.h"
#include "support/event_list.h"
#include "support/joint_scenes.h"
#include "support/random_linkages.h"
#include "support/seeds.h"

using namespace carom;
using namespace carom::test;

namespace {

using enum Joint::Type;

/// A bar of 200 by 10 and mass 1, hinged to the world at the middle of its left end, (300, 300).
Scene hingedBar(Vec2 gravity) {
    Scene scene = sceneOf({Rect{300, 295, 200, 10}}, gravity);
    scene.shapes[0].body = RigidBody{};
    scene.settings.joints = {{.id = "j", .type = Hinge, .a = "a", .from = Vec2{300, 300}}};
    return scene;
}

constexpr double barInertia = (200.0 * 200 + 10 * 10) / 12 + 100 * 100; // About the hinge.

double angularMomentumOfBalls(const Scene& scene, const Simulation& run) {
    double sum = 0;
    for (const BallState& ball : run.balls()) {
        const MassData mass = massOf(scene.shapes[ball.shape]);
        sum += mass.mass * cross(ball.position, ball.velocity) + mass.inertia * ball.spin * radiansPerDegree;
    }
    return sum;
}

} // namespace

class JointsTest : public QObject {
    Q_OBJECT
private slots:
    void aStringThatGoesTautIsAHit() {
        for (const double restitution : {0.0, 0.5, 1.0}) {
            Simulation run(slackString(restitution));
            const std::vector<Event> events = eventsUpTo(run, 1.01);
            QCOMPARE(events.size(), 1U);
            QVERIFY(events[0].kind == EventKind::Taut && events[0].joint == 0U);
            VERIFY_NEAR(events[0].time, 1.0, 1e-12);
            VERIFY_NEAR(events[0].impact.impulse, 60 * (1 + restitution), 1e-9);
            VERIFY_NEAR(events[0].impact.after, (Vec2{100, 0} - Vec2{0.6, 0.8} * (60 * (1 + restitution))),
                        1e-9);
        }
    }

    void aHitPassesThroughARod() {
        // The rod makes b and c one mass of 2, so a comes back at a third of its speed.
        Scene scene = sceneOf({Ball{{100, 300}, 10, {90, 0}}, Ball{{210, 300}, 10}, Ball{{400, 300}, 10}});
        scene.settings.joints = {{.id = "j", .a = "b", .b = "c"}};
        Simulation run(scene);
        QCOMPARE(eventsUpTo(run, 2).size(), 1U);
        VERIFY_NEAR(run.ball(0)->velocity, (Vec2{-30, 0}), 1e-9);
        VERIFY_NEAR(run.ball(2)->position, (Vec2{460, 300}), 1e-9);
    }

    void aDampedSpringDiesAwayAsTheorySays() {
        // x'' + 2 x' + 26 x = 0 from x = 50 gives x = 50 e^-t (cos 5t + sin 5t / 5).
        Scene scene = sceneOf({Ball{{450, 300}, 10}});
        scene.settings.joints = {{.id = "j",
                                  .type = Spring,
                                  .a = "a",
                                  .to = Vec2{200, 300},
                                  .length = 200,
                                  .stiffness = 26,
                                  .damping = 2}};
        Simulation run(scene);
        VERIFY_NEAR(run.totals().elastic, 26 * 50 * 50 / 2.0, 1e-9);
        run.advanceTo(2);
        const double stretch = 50 * std::exp(-2) * (std::cos(10) + std::sin(10) / 5);
        VERIFY_NEAR(run.ball(0)->position.x, 400 + stretch, 1e-9);
        VERIFY_NEAR(run.joint(0)->tension, 26 * stretch + 2 * run.ball(0)->velocity.x, 1e-9);
    }

    void noSpringIsStiffEnoughToGainEnergy_data() {
        QTest::addColumn<double>("stiffness");
        QTest::addColumn<bool>("isOnFloor");
        for (const double stiffness : {1e6, 1e8, 1e9, 1e10, 1e14})
            for (const bool isOnFloor : {false, true})
                QTest::addRow("%g%s", stiffness, isOnFloor ? " on a floor" : "") << stiffness << isOnFloor;
    }
    void noSpringIsStiffEnoughToGainEnergy() {
        QFETCH(double, stiffness);
        QFETCH(bool, isOnFloor);
        Scene scene = sceneOf({Ball{{300, 590}, 10}, Ball{{400, 590}, 10}}, {0, isOnFloor ? 980.0 : 0});
        scene.settings.joints = {
            {.id = "j", .type = Spring, .a = "a", .b = "b", .length = 95, .stiffness = stiffness}};
        Simulation run(scene);
        const double start = run.totals().energy();
        const double waver = isOnFloor ? 1.0 / 64 : 1e-9; // Within a step; see tuning::springPerStep.
        for (int look = 1; look <= 300; ++look) {
            QVERIFY(run.advanceTo(look * 0.00137, {}, endless / 100));
            QVERIFY2(run.totals().energy() <= start * (1 + waver),
                     concat(run.totals().energy() / start).c_str());
        }
    }

    void aMotorObeysItsKeysAndBrakesWithout() {
        // The torque gives 180°/s², so each change of 90°/s takes half a second.
        Scene scene = hingedBar({});
        scene.settings.joints[0].motor = Motor{90, barInertia * std::numbers::pi, "right", "left"};
        scene.settings.input = {{1, {{"right"}}}, {2, {{"left"}}}, {4, std::vector<std::string>()}};
        Simulation run(scene);
        for (const auto& [time, spin] :
             {std::pair(1.0, 0.0), {1.25, 45}, {2, 90}, {2.75, -45}, {4, -90}, {5, 0}}) {
            run.advanceTo(time);
            VERIFY_NEAR(run.body(0)->spin, spin, 1e-7);
        }
    }

    void aMotorHoldsJustTheLoadThatItsTorqueAllows() {
        const auto angleWith = [](double torque) {
            Scene scene = hingedBar({0, 980});
            scene.settings.joints[0].motor = Motor{0, torque};
            Simulation run(scene);
            run.advanceTo(2);
            return run.body(0)->angle;
        };
        VERIFY_NEAR(angleWith(1.01 * 980 * 100), 0.0, 1e-6);
        QVERIFY(angleWith(0.99 * 980 * 100) > 5);
    }

    void pinnedShapesDoNotCollideButTiedOnesDo() {
        for (const Joint::Type type : {Hinge, Weld, Rail, String}) {
            Scene scene =
                sceneOf({Ball{{300, 300}, 20, {50, 0}}, Ball{{type == String ? 350.0 : 330.0, 300}, 20}});
            scene.settings.joints = {{.id = "j", .type = type, .a = "a", .b = "b"}};
            Simulation run(scene);
            run.advanceTo(0.3);
            QCOMPARE(run.count(EventKind::Ball), type == String ? 1U : 0U);
            VERIFY_NEAR(run.totals().momentum, (Vec2{50, 0}), 1e-9);
        }
    }

    void aJointWithAnotherLengthThanDrawnIsMetAtTheStart() {
        Scene scene = pendulum(Rod, 0);
        scene.settings.joints[0].length = 150;
        const Simulation run(scene);
        VERIFY_NEAR(run.ball(0)->position, (Vec2{400, 250}), 1e-9);
        QCOMPARE(run.totals().kinetic, 0.0);
    }

    void aJointThatCannotBeMetIsNamed() {
        Scene scene = pendulum(Rod, 0);
        scene.settings.joints.push_back({.id = "short", .a = "a", .to = Vec2{400, 550}, .length = 20});
        const std::string message = errorOf([&] { Simulation{scene}; });
        VERIFY_HAS(message, "cannot be met");
        QVERIFY(has(message, R"(joint "short")") || has(message, R"(joint "j")"));
    }

    void aLinkageThatLocksComesToRest_data() {
        QTest::addColumn<int>("type");
        QTest::addColumn<double>("speed");
        for (const Joint::Type type : {Rod, String})
            for (const double speed : {0.0, 300.0, 1e5})
                QTest::addRow("%s at %g", nameOf(type).data(), speed) << static_cast<int>(type) << speed;
    }
    void aLinkageThatLocksComesToRest() {
        QFETCH(int, type);
        QFETCH(double, speed);
        // Two joints in a straight line would need an endless tension to hold a weight.
        Scene scene = sceneOf({Ball{{400, 300}, 10, {0, speed}}}, {0, 980});
        for (const double x : {200, 600})
            scene.settings.joints.push_back(
                {.id = concat(x), .type = static_cast<Joint::Type>(type), .a = "a", .to = Vec2{x, 300}});
        Simulation run(scene);
        QVERIFY(run.advanceTo(5, {}, endless / 100));
        VERIFY_NEAR(run.ball(0)->position, (Vec2{400, 300}), 1);
        VERIFY_NEAR(run.ball(0)->velocity, Vec2{}, 1e-6);
        VERIFY_NEAR(widestOpening(scene, run), 0.0, 0.01);
    }

    void aMoverTearsWhatCannotFollowIt() {
        Scene scene = pendulum(Rod, 0);
        scene.shapes.push_back(
            {.id = "crane", .geometry = Circle{{400, 400}, 10}, .drive = Drive{.velocity = {0, 50}}});
        scene.settings.joints.push_back({.id = "tow", .a = "a", .b = "crane"});
        Simulation run(scene);
        const std::vector<Event> events = eventsUpTo(run, 1);
        QVERIFY(events.size() == 1 && events[0].kind == EventKind::Tear && events[0].joint == 1U);
        QVERIFY(run.joint(0) && !run.joint(1));
        VERIFY_NEAR(run.joint(0)->length, 200.0, 0.01);
    }

    void aLinkageWrapsAsAWhole() {
        Scene scene = sceneOf({Ball{{600, 300}, 10, {100, 0}}, Ball{{700, 300}, 10, {100, 0}}});
        scene.settings.simulation.edges.modes.fill(EdgeMode::Wrap);
        scene.settings.joints = {{.id = "j", .a = "a", .b = "b"}};
        Simulation run(scene);
        run.advanceTo(5);
        QVERIFY(run.ball(0)->position.x < 400);
        VERIFY_NEAR(run.ball(1)->position - run.ball(0)->position, (Vec2{100, 0}), 1e-9);
        VERIFY_NEAR(run.ball(1)->velocity, (Vec2{100, 0}), 1e-9);
    }

    void aLoadedBridgeHoldsAndSettles() {
        const Scene scene = bridgeScene(30, 15);
        Simulation run(scene);
        const double start = run.totals().energy();
        for (int look = 1; look <= 40; ++look) {
            QVERIFY(run.advanceTo(look / 10.0, {}, endless));
            VERIFY_NEAR(widestOpening(scene, run), 0.0, 0.05);
            QVERIFY(run.totals().energy() < start);
        }
        for (const BodyState& body : run.bodies())
            QVERIFY(body.position.y < 100); // The floor is at 250.
    }

    void theLimitsOnJointsAreNamed() {
        Scene scene = pendulum(Rod, 0);
        scene.settings.joints.resize(limits::linkageJoints + 1, scene.settings.joints[0]);
        assignIds(scene.settings.joints);
        VERIFY_HAS(errorOf([&] { validate(scene); }), "its linkage has more than 2000 joints");
        scene.settings.joints.resize(limits::joints + 1);
        VERIFY_HAS(errorOf([&] { validate(scene); }), "the limit is 20000");
    }

    // Sticking.

    void stickingKeepsMomentumAndAngularMomentum() {
        Scene scene = stickyPucks();
        std::get<Ball>(scene.shapes[1].geometry).spin = 200;
        Simulation run(scene);
        const double before = angularMomentumOfBalls(scene, run);
        const std::vector<Event> events = eventsUpTo(run, 4);
        QVERIFY(events.size() == 1 && events[0].joint && run.joint(*events[0].joint)->isStuck);
        VERIFY_NEAR(run.totals().momentum, (Vec2{180, 0}), 1e-9);
        VERIFY_NEAR(angularMomentumOfBalls(scene, run), before, 1e-12 * std::abs(before));
        VERIFY_NEAR(run.ball(0)->spin, run.ball(1)->spin, 1e-9);
        VERIFY_NEAR(length(run.ball(0)->position - run.ball(1)->position), 50.0, 1e-9);
    }

    void aStickyShapeSticksOnlyToTheFirstThingThatItHits() {
        Scene scene =
            sceneOf({Ball{{100, 300}, 10, {100, 0}}, Ball{{220, 300}, 10}, Ball{{20, 300}, 10, {80, 0}}});
        scene.shapes[0].sticky = true;
        Simulation run(scene);
        run.advanceTo(4);
        QVERIFY(run.count(EventKind::Ball) == 2 && run.joints().size() == 1);
        // c, at 80, bounces off a mass of 2 at 50.
        VERIFY_NEAR(run.ball(2)->velocity, (Vec2{40, 0}), 1e-9);
    }

    void aStickyBallStaysOnAWallOrASide() {
        for (const double wall : {300, 800}) {
            Scene scene = sceneOf({Ball{{wall - 110, 100}, 10, {200, 0}}, Rect{300, 0, 20, 600}}, {0, 980});
            scene.shapes[0].sticky = true;
            Simulation run(scene);
            run.advanceTo(3);
            VERIFY_NEAR(run.ball(0)->position, (Vec2{wall - 10, 100 + 980 / 8.0}), 1e-9);
        }
    }

    void seekingBackPartsWhatHasStuck() {
        Timeline timeline(std::make_shared<const Scene>(stickyPucks()));
        timeline.seek(2);
        const std::vector<BallState> stuck = timeline.simulation().balls();
        timeline.seek(0.5);
        QVERIFY(timeline.simulation().joints().empty() && timeline.simulation().ball(1)->velocity == Vec2{});
        timeline.seek(2);
        QVERIFY(timeline.simulation().balls() == stuck && timeline.simulation().joints().size() == 1);
    }

    // The library.

    void aJointIsAddedToARunOfBallsAndRemoved() {
        Simulation run(sceneOf({Ball{{300, 200}, 10, {100, 0}}}));
        run.advanceTo(1);
        const Index rod = run.addJoint({.to = Vec2{400, 300}}, 0);
        const double quarterTurn = std::numbers::pi / 2;
        run.advanceTo(1 + quarterTurn);
        VERIFY_NEAR(run.ball(0)->position, (Vec2{500, 300}), 1e-9);
        VERIFY_NEAR(run.joint(rod)->tension, 100.0 * 100 / 100, 1e-9);
        QVERIFY(run.removeJoint(rod) && !run.removeJoint(rod) && run.joints().empty());
        run.advanceTo(2 + quarterTurn);
        VERIFY_NEAR(run.ball(0)->position, (Vec2{500, 400}), 1e-9);
        QCOMPARE(run.addJoint({.to = Vec2{}}, 0), rod + 1);
    }

    void aNewWeldSharesTheMomentum() {
        Simulation run(sceneOf({Ball{{100, 300}, 10, {90, 0}, 2}, Ball{{400, 300}, 10}}));
        run.addJoint({.type = Weld}, 0, 1);
        run.advanceTo(1);
        VERIFY_NEAR(run.ball(1)->position, (Vec2{460, 300}), 1e-9);
    }

    void cuttingAStringDropsWhatRestsOnIt() {
        Simulation run(pendulum(String, 0));
        run.advanceTo(10);
        VERIFY_NEAR(run.joint(0)->tension, 980.0, 1e-9);
        run.removeJoint(0);
        run.advanceTo(10.5);
        VERIFY_NEAR(run.ball(0)->position, (Vec2{400, 300 + 980 / 8.0}), 1e-9);
    }

    void aTeleportTakesTheLinkageAlong() {
        Scene pair = sceneOf({Ball{{100, 300}, 10}, Ball{{200, 300}, 10}});
        pair.settings.joints = {{.id = "j", .a = "a", .b = "b"}};
        Simulation loose(pair);
        loose.moveBy(0, {300, 100});
        loose.advanceTo(1);
        VERIFY_NEAR(loose.ball(1)->position, (Vec2{500, 400}), 1e-9);

        Simulation hung(pendulum(String, 0));
        hung.moveBy(0, {0, -100});
        VERIFY_NEAR(hung.ball(0)->position, (Vec2{400, 200}), 1e-9);
        hung.moveBy(0, {0, 300});
        VERIFY_NEAR(hung.ball(0)->position, (Vec2{400, 300}), 1e-9);
    }

    void aJointGoesWithItsShape() {
        Scene scene = pendulum(Rod, 0);
        scene.shapes.push_back({"hook", Circle{{400, 100}, 5}});
        scene.settings.joints[0].b = "hook";
        Simulation run(scene);
        run.remove(1);
        run.advanceTo(0.5);
        QVERIFY(run.joints().empty());
        VERIFY_NEAR(run.ball(0)->velocity, (Vec2{0, 490}), 1e-9);
    }

    void aBadJointIsRefusedAndChangesNothing() {
        Simulation run(sceneOf({Ball{{300, 200}, 10, {100, 0}}, Circle{{50, 50}, 5}, Ball{{500, 500}, 10}}));
        run.remove(2);
        const auto refusal = [&](const Joint& joint, Index a, std::optional<Index> b) {
            return errorOf([&] { run.addJoint(joint, a, b); });
        };
        VERIFY_HAS(refusal({.to = Vec2{300, 200}}, 0, {}), "has no length");
        VERIFY_HAS(refusal({}, 0, 0), "itself");
        VERIFY_HAS(refusal({.type = Hinge, .from = Vec2{}}, 1, {}), "joins no ball and no body");
        VERIFY_HAS(refusal({}, 0, 2), "gone");
        VERIFY_HAS(refusal({.type = Spring, .to = Vec2{}, .stiffness = -1}, 0, {}), "stiffness");
        run.advanceTo(1);
        QVERIFY(run.joints().empty() && run.ball(0)->position == (Vec2{400, 200}));
    }
};

CAROM_TEST_SUITE(JointsTest)
#include "joints_test.moc"
