// What is shown to explain a run, against the textbook.
#include "lessons/hit.h"
#include "lessons/path_error.h"
#include "lessons/statistics.h"
#include "lessons/stepped_bounce.h"
#include "simulation/events.h"
#include "simulation/timeline.h"
#include "support/body_scenes.h"
#include "support/checks.h"
#include "support/workloads.h"

#include <numbers>

using namespace carom;
using namespace carom::test;

namespace {

std::vector<Event> eventsOf(const Scene& scene, double seconds) {
    std::vector<Event> events;
    Simulation(scene).advanceTo(seconds, [&](const Event& event) { events.push_back(event); });
    return events;
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

private slots:
    void aGlancingHitIsTheTextbooks() {
        // The normal is (0.8, 0.6), the closing speed 160, and the reduced mass 2/3.
        for (const bool swapped : {false, true}) {
            Scene scene = twoBalls();
            if (swapped)
                std::swap(scene.shapes[0], scene.shapes[1]);
            const Event event = eventsOf(scene, 1.1).at(0);
            const Hit hit = hitOf(event, scene);
            const double sign = swapped ? -1 : 1;
            VERIFY_NEAR(hit.normal, (Vec2{0.8, 0.6} * sign), 1e-12);
            VERIFY_NEAR(hit.impulse, 1.5 * 160 * 2 / 3, 1e-10);
            VERIFY_NEAR(hit.split((swapped ? hit.b : hit.a).before), (Vec2{160, -120} * sign), 1e-10);
            VERIFY_NEAR(hit.split((swapped ? hit.b : hit.a).after), (Vec2{80, -120} * sign), 1e-10);
            VERIFY_NEAR(hit.split((swapped ? hit.a : hit.b).after), (Vec2{160, 0} * sign), 1e-10);
            VERIFY_NEAR(hit.momentum(When::After), (Vec2{400, 0}), 1e-10);
            VERIFY_NEAR(hitOf(event, scene).energyLost(), 160 * 160 * 0.75 / 3, 1e-8);
            QVERIFY(hit.isAlone());
        }
    }

    void theLossesOfAllHitsAddUpToTheEnergyLost() {
        // The first ball meets two others at one instant.
        Scene scene = sceneOf({Ball{{100, 300}, 25, {400, 0}, 3}, Ball{{340, 330}, 25},
                               Ball{{340, 270}, 25, {}, 2}, Circle{{600, 400}, 80}});
        scene.settings.simulation.restitution = 0.8;
        QVERIFY(!hitOf(eventsOf(scene, 1).at(0), scene).isAlone());
        for (const BounceMode mode : {BounceMode::Exact, BounceMode::Contact, BounceMode::Clamp}) {
            scene.settings.simulation.bounce = mode;
            Simulation simulation(scene);
            double energy = simulation.totals().energy();
            Vec2 momentum = simulation.totals().momentum;
            simulation.advanceTo(10, [&](const Event& event) {
                QVERIFY(event.impact.impulse > 0);
                energy -= hitOf(event, scene).energyLost();
                momentum += event.kind == EventKind::Ball ? Vec2{} : event.normal * event.impact.impulse;
            });
            QVERIFY(simulation.count(EventKind::Shape) > 0 && simulation.count(EventKind::Edge) > 0);
            VERIFY_NEAR(simulation.totals().energy(), energy, 1e-7);
            VERIFY_NEAR(simulation.totals().momentum, momentum, 1e-9);
        }
    }

    void aRodStruckAtItsCentreOfPercussionKeepsOneEndStill() {
        for (const bool swapped : {false, true}) {
            Scene scene = ballAndRod();
            if (swapped)
                std::swap(scene.shapes[0], scene.shapes[1]);
            const Event event = withStrikerFirst(eventsOf(scene, 1.1).at(0));
            const Hit hit = hitOf(event, scene);
            QVERIFY(hit.followsFormula() && !isFlatHit(event, scene) && hit.a.lever == 0);
            VERIFY_NEAR(hit.point, (Vec2{425, 285}), 1e-9);
            VERIFY_NEAR((Vec2{hit.b.lever, hit.b.depth}), (Vec2{25, -15}), 1e-9);
            VERIFY_NEAR(hit.effectiveMass(), 0.6, 1e-12);
            VERIFY_NEAR((Vec2{hit.closingSpeed(), hit.partingSpeed()}), (Vec2{100, 50}), 1e-9);
            VERIFY_NEAR(hit.impulse, 90.0, 1e-9);
            VERIFY_NEAR(hit.b.after.y - 75 * hit.b.omega(When::After), 0.0, 1e-9);
            VERIFY_NEAR(hit.momentum(When::After), (Vec2{0, 100}), 1e-9);
            VERIFY_NEAR(hit.angularMomentum(When::After).spin, 25 * 90.0, 1e-8);
            VERIFY_NEAR(hit.angularMomentum(When::After).total(), 0.0, 1e-8);
            VERIFY_NEAR(hit.kineticEnergy(When::After).travel, 2075.0, 1e-8);
            VERIFY_NEAR(hit.kineticEnergy(When::After).spin, 675.0, 1e-8);
            VERIFY_NEAR(hit.energyLost(), 2250.0, 1e-8);
        }
    }

    void aBodyThatCannotTurnIsHitAsABallIs() {
        Scene scene = ballAndRod();
        scene.shapes[1].body = RigidBody{.mass = 2, .turns = false};
        const Hit hit = hitOf(eventsOf(scene, 1.1).at(0), scene);
        QVERIFY(hit.followsFormula());
        VERIFY_NEAR(hit.effectiveMass(), 2.0 / 3, 1e-12);
        VERIFY_NEAR(hit.impulse, 100.0, 1e-9);
    }

    void aCornersImpulseFollowsTheFormulaOnlyWithoutFriction() {
        Scene scene = boxOnItsCorner();
        Hit hit = hitOf(eventsOf(scene, 1.01).at(0), scene);
        QVERIFY(hit.followsFormula());
        VERIFY_NEAR(hit.impulse, 1.5 * 100 / (1 + 14 * 14 / (2500.0 / 3)), 1e-9);
        scene.settings.simulation.friction = 0.1;
        hit = hitOf(eventsOf(scene, 1.01).at(0), scene);
        QVERIFY(hit.isAlone() && hit.frictionActsAlongNormal() && !hit.followsFormula());
        for (const When when : {When::Before, When::After})
            VERIFY_NEAR(hit.angularMomentum(when).total(), -1400.0, 1e-8);
        VERIFY_NEAR(hit.energyLost(), 5000 - hit.kineticEnergy(When::After).total(), 1e-8);
    }

    void aFlatLandingIsOneHitUnderTheCentre() {
        for (const bool onSide : {true, false}) {
            Scene scene = sceneOf({Rect{360, 440, 80, 60}, Rect{0, 600, 800, 50}}, {}, 0.5);
            scene.settings.world.height = onSide ? 600 : 700;
            scene.shapes.resize(onSide ? 1 : 2);
            scene.shapes[0].body = RigidBody{.mass = 2, .velocity = {0, 100}};
            const Event event = eventsOf(scene, 1.1).at(0);
            const Hit hit = hitOf(event, scene);
            QVERIFY(isFlatHit(event, scene) && hit.followsFormula() && hit.a.lever == 0);
            VERIFY_NEAR(hit.impulse, 300.0, 1e-9);
        }
        QVERIFY(!isFlatHit(eventsOf(boxOnItsCorner(), 1.01).at(0), boxOnItsCorner()));
    }

    void theFloorUnderAStruckBoxIsAnotherImpulse() {
        Scene scene = sceneOf({Ball{{410, 400}, 10}, Rect{360, 540, 80, 60}}, {0, 980}, 0.5);
        scene.shapes[1].body = RigidBody{};
        const Hit hit = hitOf(eventsOf(scene, 0.6).at(0), scene);
        QVERIFY(!hit.isAlone() && !hit.followsFormula());
    }

    void aSpinningRodDoesTheHitting() {
        Scene scene = sceneOf({Ball{{460, 340}, 10}, Rect{300, 295, 200, 10}});
        scene.shapes[1].body = RigidBody{.spin = 90};
        QCOMPARE(withStrikerFirst(eventsOf(scene, 1).at(0)).ball, 1U);
    }

    void theLossesOfBodiesHitsAddUpWithFrictionBumpersAndMovers() {
        for (const double friction : {0.0, 0.3}) {
            Scene scene = sceneOf({Rect{80, 280, 70, 30}, Polygon{{{320, 300}, {380, 310}, {340, 360}}},
                                   Ball{{340, 220}, 25}, Circle{{600, 400}, 80}, Rect{200, 110, 160, 10}},
                                  {}, 0.9);
            scene.settings.simulation.friction = friction;
            scene.shapes[0].body = RigidBody{.mass = 3, .velocity = {400, 30}, .spin = 200};
            scene.shapes[1].body = RigidBody{.velocity = {-50, 20}};
            scene.shapes[3].kick = 100;
            scene.shapes[4].drive = Drive{.kind = Drive::Kind::Spin, .spin = 60};
            // One box lies in the mover's way, and one heads for the bumper.
            scene.shapes.push_back(bodyOf("struck", Rect{210, 70, 20, 20, 20}));
            scene.shapes.push_back(bodyOf("kicked", Rect{590, 270, 20, 20, 20}, {1, {0, 200}}));
            int kicks = 0;
            int worked = 0;
            for (const Event& event : eventsOf(scene, 30)) {
                const Hit hit = hitOf(event, scene);
                if (!hit.isAlone())
                    continue;
                const double energy = hit.kineticEnergy(When::Before).total();
                VERIFY_NEAR(hit.energyLost(), energy - hit.kineticEnergy(When::After).total(), 1e-4);
                VERIFY_NEAR(hit.angularMomentum(When::After).total(),
                            hit.angularMomentum(When::Before).total(), 1e-4);
                if (friction == 0 && !isFlatHit(event, scene)) {
                    QVERIFY(hit.followsFormula());
                    VERIFY_NEAR(hit.impulse, (1.9 * hit.closingSpeed() + hit.kick()) * hit.effectiveMass(),
                                1e-6);
                }
                kicks += hit.hasRigidBody() && hit.kick() > 0 ? 1 : 0;
                worked += hit.hasRigidBody() && hit.workDone() != 0 ? 1 : 0;
            }
            QVERIFY(kicks > 0 && worked > 0);
        }
    }

    void aBodyWrapsByItsOwnBreadth() {
        // Turned by 90° when it is out, the bar is 20 wide.
        Scene scene = sceneOf({Rect{570, 290, 80, 20}});
        scene.shapes[0].body = RigidBody{.velocity = {200, 0}, .spin = 90};
        scene.settings.simulation.edges.modes.fill(EdgeMode::Wrap);
        const Event event = eventsOf(scene, 1.1).at(0);
        const Passage wrap = passageOf(event, scene);
        VERIFY_NEAR(event.time, 1.0, 1e-6);
        VERIFY_NEAR((Vec2{wrap.test.low, wrap.test.high}), (Vec2{800, 800}), 1e-6);
        VERIFY_NEAR(wrap.goesOnAt.value(), (Vec2{-10, 300}), 1e-4);
    }

    void theSidesHaveARestitutionOfTheirOwn() {
        Scene scene =
            sceneOf({Ball{{700, 300}, 10, {100, 0}}, Ball{{100, 100}, 10, {100, 0}}, Ball{{200, 100}, 10}});
        scene.settings.simulation.sideRestitution = 0.25;
        for (const BounceMode mode : {BounceMode::Exact, BounceMode::Contact, BounceMode::Clamp}) {
            scene.settings.simulation.bounce = mode;
            Simulation simulation(scene);
            simulation.advanceTo(2);
            QCOMPARE(simulation.balls()[0].velocity.x, -25.0);
            QCOMPARE(simulation.balls()[2].velocity.x, 100.0);
        }
    }

    void aPassageHasTheInequalityThatFired() {
        Scene scene = sceneOf({Ball{{100, 300}, 10, {-100, 0}}});
        scene.settings.simulation.edges.modes.fill(EdgeMode::Wrap);
        const Passage wrap = passageOf(eventsOf(scene, 2).at(0), scene);
        VERIFY_NEAR(wrap.test.low, 0.0, 1e-12);
        VERIFY_NEAR(wrap.goesOnAt.value(), (Vec2{810, 300}), 1e-12);
        scene.settings.simulation = {.fps = 2, .bounce = BounceMode::Clamp};
        scene.settings.simulation.edges.modes.fill(EdgeMode::Remove);
        const Passage removal = passageOf(eventsOf(scene, 2).at(0), scene);
        QVERIFY(removal.test.low == -40 && removal.test.high == 0 && !removal.goesOnAt);
    }

    void theClassicFigureIsATriangle() {
        // A step of (80, 60), of which the last quarter is beyond the side or the wall.
        for (const bool atSide : {true, false}) {
            Scene scene =
                sceneOf({Ball{{730, 100}, 10, {800, 600}}, Rect{atSide ? 900.0 : 800.0, 0, 90, 600}});
            scene.settings.world.width = atSide ? 800 : 1000;
            scene.settings.simulation = {.fps = 10, .bounce = BounceMode::Clamp};
            const SteppedBounce bounce =
                steppedBounceOf(eventsOf(scene, 0.1).at(0), motionOf(scene.shapes[0]), scene).value();
            VERIFY_NEAR(bounce.overshoot, (Vec2{810, 160}), 1e-9);
            VERIFY_NEAR(bounce.contact, (Vec2{790, 145}), 1e-9);
            VERIFY_NEAR(bounce.rough, (Vec2{790, 160}), 1e-9);
            scene.settings.simulation.bounce = BounceMode::Contact;
            VERIFY_NEAR(eventsOf(scene, 0.1).at(0).position, bounce.isAtSide ? bounce.contact : bounce.rough,
                        1e-9);
            VERIFY_NEAR(bounce.exact, (Vec2{770, 160}), 1e-9);
            VERIFY_NEAR((Vec2{bounce.depth(), bounce.slip()}), (Vec2{20, 15}), 1e-9);
        }
    }

    void beingLateIsNotBeingOffThePath() {
        const BallPath truth{{0, {0, 0}}, {1, {80, 60}}, {2, {0, 120}}};
        const PathError late =
            pathError(truth, {.position = {40, 90}, .velocity = {-80, 60}}, 2, 20, 19).value();
        VERIFY_NEAR((Vec2{late.distance, late.lag}), (Vec2{0, 0.5}), 1e-12);
        // It is nearer to the stretch before the bounce, but it runs along the one after.
        const PathError off =
            pathError(truth, {.position = {66, 58}, .velocity = {-80, 60}}, 2, 20, 39).value();
        VERIFY_NEAR((Vec2{off.distance, off.lag}), (Vec2{10, 0.9}), 1e-12);
        VERIFY_NEAR(pathError(truth, {.position = {-4, 123}, .velocity = {-80, 60}}, 2, 20, 19).value().lag,
                    -0.05, 1e-12);
    }

    void theHistogramsCurveIsMaxwells() {
        // With kT = 50 and a mass of 1, the peak is at a speed of √50, and the curve's area is the number of
        // balls.
        const std::vector<Body> balls(1000, Body{{{}, 0, {6, 8}}, {1}});
        const SpeedHistogram histogram = speedHistogram(balls);
        QCOMPARE(histogram.binWidth, 2.5);
        QCOMPARE(histogram.counts[4], 1000);
        VERIFY_NEAR(histogram.theory[8], 1000 * 2.5 * 10 / 50 / std::numbers::e, 1e-9);
        const std::vector<Body> two{{{{0, 0}, 0, {4, 0}}, {3}}, {{{8, 4}}, {1}}};
        QVERIFY(centreOfMass(two) == (Body{{{2, 1}, 0, {3, 0}}, {4}}));
    }

    void aSensorsCountOutlastsSeeksAndEdits() {
        Scene scene = sceneOf({Ball{{100, 300}, 10, {390, 0}}, Rect{300, 0, 200, 600}});
        scene.shapes[1].sensor = true;
        Timeline timeline(std::make_shared<const Scene>(scene));
        timeline.seek(1.5);
        std::swap(scene.shapes[0], scene.shapes[1]);
        timeline.amend(std::make_shared<const Scene>(scene), {});
        timeline.seek(2.7);
        QVERIFY(timeline.sensorCounts().at(0).entered == 2 && timeline.sensorCounts().at(0).inside == 1);
        timeline.seek(1.2);
        QVERIFY(timeline.sensorCounts().at(1).entered == 1 && timeline.sensorCounts().at(1).inside == 0);
    }

    void aRestoredHistoryRunsAsIfNeverEdited() {
        const auto scene = std::make_shared<const Scene>(gas(100));
        Simulation untouched(*scene);
        untouched.advanceTo(9);
        Timeline timeline(scene);
        timeline.seek(3.3);
        const Timeline::History before = timeline.history();
        timeline.amend(scene, {{scene->shapes[0].id, Motion{{50, 50}}}});
        timeline.seek(9);
        const std::vector<BallState> edited = timeline.simulation().balls();
        Timeline replayed(timeline.history());
        replayed.advanceTo(9);
        QVERIFY(replayed.simulation().balls() == edited && edited != untouched.balls());
        timeline.restore(before, 3.3);
        timeline.seek(9);
        QVERIFY(timeline.simulation().balls() == untouched.balls());
    }
};

CAROM_TEST_SUITE(LessonsTest)
#include "lessons_test.moc"
