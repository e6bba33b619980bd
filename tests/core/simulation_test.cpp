#include "scene/sides.h"
#include "simulation/run.h"
#include "simulation/timeline.h"
#include "support/checks.h"
#include "support/overlap.h"
#include "support/random_scenes.h"
#include "support/seeds.h"
#include "support/workloads.h"

using namespace carom;
using namespace carom::test;

namespace {

constexpr Vec2 fall{0, 980};

constexpr int ballsInADeepPile = 3000;

std::vector<BallState> after(const Scene& scene, double time) {
    Simulation simulation(scene);
    simulation.advanceTo(time);
    return simulation.balls();
}

Scene withEdges(Scene scene, EdgeMode mode) {
    scene.settings.simulation.edges.modes.fill(mode);
    return scene;
}

} // namespace

class SimulationTest : public QObject {
    Q_OBJECT
private slots:
    void cradleHitFromBothEndsStaysSymmetric() {
        const auto balls =
            after(sceneOf({Ball{{300, 99}, 10, {60, 0}}, Ball{{380, 99}, 10}, Ball{{400, 99}, 10},
                           Ball{{420, 99}, 10}, Ball{{500, 99}, 10, {-60, 0}}}),
                  2);
        for (std::size_t i = 0; i < 5; ++i)
            VERIFY_NEAR(balls[i].velocity, (Vec2{i == 0 ? -60.0 : i == 4 ? 60.0 : 0.0, 0}), 1e-9);
    }

    void rackBreaksSymmetrically() {
        std::vector<Geometry> rack{Ball{{100, 300}, 10, {500, 0}}};
        for (int column = 0; column < 5; ++column)
            for (int row = 0; row <= column; ++row)
                rack.emplace_back(
                    Ball{{400 + column * 10 * std::sqrt(3.0), 300.0 + 20 * row - 10 * column}, 10});
        const auto balls = after(sceneOf(rack), 0.8);
        QVERIFY(length(balls[11].velocity) > 50);
        for (int column = 0, first = 1; column < 5; first += ++column)
            for (int row = 0; row <= column; ++row) {
                const Vec2 mirror = balls[first + column - row].velocity;
                VERIFY_NEAR(balls[first + row].velocity, (Vec2{mirror.x, -mirror.y}), 1e-6);
            }
    }

    void ballsThatAreAllButOnOneSpotPart() {
        for (const double apart : {1e-160, 1e-300}) {
            Scene scene = sceneOf({Ball{{0, 0}, 10, {50, 0}}, Ball{{apart, 0}, 10}});
            scene.settings.world = {-400, -300, 800, 600};
            Simulation simulation(scene);
            simulation.advanceTo(1);
            QVERIFY(length(simulation.ball(0)->position - simulation.ball(1)->position) > 19.9);
            VERIFY_NEAR(simulation.totals().kinetic, 1250.0, 1e-9);
        }
    }

    void slowCradleOnAFloorDoesNotStick() {
        const auto balls = after(
            sceneOf({Ball{{375, 590}, 10, {2, 0}}, Ball{{400, 590}, 10}, Ball{{420, 590}, 10}}, fall), 5);
        VERIFY_NEAR(balls[0].position, (Vec2{380, 590}), 1e-9);
        VERIFY_NEAR(balls[2].velocity, (Vec2{2, 0}), 1e-9);
    }

    void aFewRestingBallsCostNothing_data() {
        QTest::addColumn<int>("count");
        for (const int count : {1, 2, 5, 8})
            QTest::addRow("%d", count) << count;
    }
    void aFewRestingBallsCostNothing() {
        QFETCH(int, count);
        std::vector<Geometry> shapes{Polyline{{{300, 300}, {400, 500}, {500, 300}}}};
        for (int i = 0; i < count; ++i)
            shapes.emplace_back(Ball{{380.0 + 13 * (i % 4), 400.0 - 25 * i}, 10});
        Simulation simulation(sceneOf(shapes, fall, 0.3));
        simulation.advanceTo(20);
        // Awake, they would be solved 240 times in each of these seconds.
        QVERIFY(simulation.advanceTo(120, {}, 100 * 240));
    }

    void aSleepingBallIsHitExactly() {
        // The second ball has long been asleep when the first arrives, at 10 s.
        const auto balls = after(sceneOf({Ball{{200, 590}, 10, {18, 0}}, Ball{{400, 590}, 10}}, fall), 11);
        VERIFY_NEAR(balls[0].position, (Vec2{380, 590}), 1e-9);
        VERIFY_NEAR(balls[1].position, (Vec2{418, 590}), 1e-9);
        // This one is in the air, and on its last stretch, when the other falls asleep at 0.5 s.
        const Scene drop = sceneOf({Ball{{400, 570 - 490 * 0.36}, 10}, Ball{{400, 590}, 10}}, fall);
        VERIFY_NEAR(after(drop, 1.2)[0].position, (Vec2{400, 570 - 490 * 0.36}), 0.01);
    }

    void piBilliardWorksOnAFloor() {
        Scene scene = sceneOf({Ball{{100, 590}, 10}, Ball{{200, 590}, 10, {-50, 0}, 1e8}}, fall);
        scene.settings.simulation.edges[Side::Right] = EdgeMode::Open;
        Simulation simulation(scene);
        simulation.advanceTo(60);
        QCOMPARE(simulation.count(EventKind::Ball) + simulation.count(EventKind::Edge), 31415U);
    }

    void restingMakesNoEventsAndNoMotion() {
        std::vector<Geometry> lattice;
        for (int column = 0; column < 6; ++column)
            for (int row = 0; row < 6; ++row)
                lattice.emplace_back(Ball{{100.0 + 20 * column, 590.0 - 20 * row}, 10});
        const Scene scene = sceneOf(lattice, fall);
        for (const BallState& ball : after(scene, 3))
            VERIFY_NEAR(ball.position, std::get<Ball>(lattice[ball.shape]).centre, 0.1);
        Simulation lone(sceneOf({lattice[0]}, fall));
        lone.advanceTo(3.001);
        QCOMPARE(lone.count(EventKind::Edge), 0U);
        VERIFY_NEAR(lone.balls()[0].position, (Vec2{100, 590}), 1e-9);
    }

    void mixedPileSettles_data() {
        QTest::addColumn<double>("largest");
        QTest::addColumn<double>("heaviest");
        QTest::newRow("sizes") << 18.0 << 1.0;
        QTest::newRow("masses 100:1") << 7.0 << 100.0;
        QTest::newRow("masses 1000:1") << 7.0 << 1000.0;
    }
    void mixedPileSettles() {
        QFETCH(double, largest);
        QFETCH(double, heaviest);
        Random random(2);
        std::vector<Geometry> balls;
        for (int row = 0; row < 15; ++row)
            for (int column = 0; column < 8; ++column) {
                const double radius = random.between(6, largest);
                balls.emplace_back(Ball{{largest * (1.2 + 2.1 * column), 580 - 2.1 * largest * row},
                                        radius,
                                        {},
                                        square(radius / 6) * (random.next() % 3 == 0 ? heaviest : 1)});
            }
        Scene scene = sceneOf(balls, fall, 0.5);
        scene.settings.world.width = 17.5 * largest;
        const auto last = after(scene, 20);
        VERIFY_NEAR(deepestBallOverlap(scene, last), 0.0, 0.01);
        for (const BallState& ball : last)
            VERIFY_NEAR(ball.velocity, Vec2{}, 1.0);
    }

    void aSpeckDoesNotSlowAPile_data() {
        QTest::addColumn<double>("mass");
        QTest::addColumn<int>("count");
        QTest::newRow("as heavy as the rest") << 1.0 << 1;
        QTest::newRow("as dense as the rest") << 2.5e-7 << 1;
        QTest::newRow("several") << 1.0 << 8;
    }
    void aSpeckDoesNotSlowAPile() {
        QFETCH(double, mass);
        QFETCH(int, count);
        Random random(4);
        std::vector<Geometry> balls;
        for (int row = 0; row < 7; ++row)
            for (int column = 0; column < 16; ++column)
                balls.emplace_back(Ball{{25 + 50 * column + random.between(-3, 3), 200.0 + 50 * row}, 20});
        const auto workOf = [](const Scene& scene) {
            const auto run = makeRun(scene, 0, {});
            run->advanceTo(1.5, endless);
            return run->work();
        };
        const std::uint64_t usualWork = workOf(sceneOf(balls, fall, 0.5));
        for (int speck = 0; speck < count; ++speck)
            balls.emplace_back(Ball{{150.0 + 50 * speck, 225.0 + 50 * (speck * 5 % 6)}, 0.01, {}, mass});
        const Scene scene = sceneOf(balls, fall, 0.5);
        QVERIFY(workOf(scene) < 2 * usualWork);
        Simulation simulation(scene);
        for (int look = 1; look <= 200; ++look) {
            simulation.advanceTo(look / 23.0);
            VERIFY_NEAR(deepestBallOverlap(scene, simulation.balls()), 0.0, 1.0);
            for (const BallState& ball : simulation.balls())
                QVERIFY(placement(Point{ball.position}, scene.settings.world.box(), 0) == Placement::Inside);
        }
        VERIFY_NEAR(deepestBallOverlap(scene, simulation.balls()), 0.0, 0.01);
    }

    void aDeepPileStopsShaking() {
        const Scene scene = pile(ballsInADeepPile);
        const auto last = after(scene, 20);
        VERIFY_NEAR(deepestBallOverlap(scene, last), 0.0, 0.01);
        for (const BallState& ball : last)
            QVERIFY(ball.velocity == Vec2{});
    }

    void noHitIsMissedAmongVeryUnequalBalls() {
        for (const EdgeMode mode : {EdgeMode::Bounce, EdgeMode::Periodic}) {
            Random random(6);
            std::vector<Geometry> balls;
            while (balls.size() < 700) {
                const double radius = balls.size() < 2 ? 70 : balls.size() < 20 ? 12 : 1.5;
                const Ball ball{{random.between(70, 730), random.between(70, 530)},
                                radius,
                                direction(random.between(0, 360)) * 300,
                                radius};
                if (std::all_of(balls.begin(), balls.end(),
                                [&](const Geometry& other) { return separation(other, ball).distance > 0; }))
                    balls.emplace_back(ball);
            }
            const Scene scene = withEdges(sceneOf(balls), mode);
            Simulation simulation(scene);
            for (int frame = 1; frame <= 150; ++frame) {
                simulation.advanceTo(frame / 60.0);
                VERIFY_NEAR(deepestBallOverlap(scene, simulation.balls()), 0.0, 1e-9);
            }
        }
    }

    void sleepingPileWakesWhenHit() {
        Scene scene = pile(120);
        scene.settings.simulation.edges[Side::Top] = EdgeMode::Open;
        scene.shapes.push_back({"late", Ball{{300, 0}, 6, {0, -9800}}});
        const auto before = after(scene, 19);
        const auto later = after(scene, 20.1);
        QVERIFY(before[0].velocity == Vec2{});
        QVERIFY(std::count_if(later.begin(), later.end(),
                              [](const BallState& ball) { return length(ball.velocity) > 10; }) > 10);
        VERIFY_NEAR(deepestBallOverlap(scene, later), 0.0, 0.03);
    }

    void awkwardStartsHaveTheStatedResults() {
        // Inside an obstacle, even amid tiles: the nearest free place, with no speed gained.
        VERIFY_NEAR(after(sceneOf({Ball{{110, 150}, 5}, Rect{100, 100, 100, 100}}), 1)[0].position,
                    (Vec2{95, 150}), 1e-9);
        const Scene tiles =
            sceneOf({Ball{{199, 140}, 5}, Rect{100, 100, 100, 200}, Rect{200, 100, 100, 200}});
        VERIFY_NEAR(after(tiles, 1)[0].position, (Vec2{199, 95}), 1e-3);
        // Wider than the world: held in the middle.
        VERIFY_NEAR(after(sceneOf({Ball{{100, 100}, 500, {30, 40}}}, fall), 2)[0].position, (Vec2{400, 300}),
                    1e-6);
        // On one spot of the floor: side by side, with nothing lifted.
        const Scene onFloor = sceneOf(std::vector<Geometry>(20, Ball{{400, 590}, 10}), fall, 0.3);
        VERIFY_NEAR(deepestBallOverlap(onFloor, after(onFloor, 10)), 0.0, 0.01);
        for (const BallState& ball : after(onFloor, 1))
            VERIFY_NEAR(ball.position.y, 590.0, 0.01);
        // On one spot: eased apart about their centre of mass, still at rest.
        for (const std::size_t count : {2U, 40U}) {
            const Scene twins = sceneOf(std::vector<Geometry>(count, Ball{{400, 300}, 10}));
            const auto parted = after(twins, 5);
            VERIFY_NEAR(deepestBallOverlap(twins, parted), 0.0, 0.01);
            QVERIFY(parted[0].velocity == Vec2{});
        }
    }

    void aVanishingBallDoesNotStallTheSearchForRoom() {
        Simulation simulation(sceneOf({Ball{{700, 50}, 5e-324}, Ball{{5, 300}, 10}, Rect{-50, 0, 150, 600}}));
        simulation.advanceTo(0.1);
        VERIFY_NEAR(simulation.balls()[1].position, (Vec2{110, 300}), 1e-3);
    }

    void emitterOutsideTheWorldDoesNotHang() {
        for (const bool inObstacle : {false, true}) {
            Scene scene = withEdges(sceneOf({Ball{{805, 300}, 10, {600, 0}}, Rect{500, -100, 340, 200}}),
                                    EdgeMode::Respawn);
            scene.settings.simulation.emitter = Emitter{{inObstacle ? 790.0 : 900.0, 0}, {5, 5}, {0, 0}};
            Simulation simulation(scene);
            QVERIFY(simulation.advanceTo(1, {}, 100'000'000));
            QVERIFY(simulation.count(EventKind::Respawn) <= 241);
        }
    }

    void metresAndFarPlacesBehaveLikePixels() {
        for (const auto& [scale, away] :
             {std::pair{0.01, 0.0}, std::pair{1000.0, 0.0}, std::pair{1.0, 1e9}}) {
            const Vec2 origin{away, away};
            Scene scene = sceneOf({Ball{origin + Vec2{402, 240} * scale, 30 * scale},
                                   Circle{origin + Vec2{370, 300} * scale, 20 * scale},
                                   Circle{origin + Vec2{430, 300} * scale, 20 * scale}},
                                  fall * scale, 0.3);
            scene.settings.world = {away, away, 800 * scale, 600 * scale};
            const BallState ball = after(scene, 10)[0];
            VERIFY_NEAR((ball.position - origin) / scale, (Vec2{400, 260}), 0.1);
            VERIFY_NEAR(ball.velocity / scale, Vec2{}, 0.1);
        }
    }

    void obstaclesReachAcrossAPeriodicSeam() {
        const Scene scene =
            withEdges(sceneOf({Ball{{700, 300}, 10, {100, 0}}, Rect{5, 0, 10, 600}}), EdgeMode::Periodic);
        VERIFY_NEAR(after(scene, 2)[0].position, (Vec2{690, 300}), 1e-9);
    }

    void theSmallerOwnRestitutionHolds() {
        Scene scene = sceneOf({Ball{{100, 300}, 10, {100, 0}}, Rect{210, 0, 20, 600}}, {}, 0.1);
        scene.shapes[0].restitution = 0.8;
        VERIFY_NEAR(after(scene, 2)[0].velocity.x, -80.0, 1e-12);
        scene.shapes[1].restitution = 0.5;
        VERIFY_NEAR(after(scene, 2)[0].velocity.x, -50.0, 1e-12);
    }

    void sensorsAndRemovalAreLoggedAtTheirInstants() {
        Scene scene =
            withEdges(sceneOf({Ball{{100, 300}, 10, {200, 0}}, Rect{180, 200, 20, 200}}), EdgeMode::Remove);
        scene.shapes[1].sensor = true;
        std::vector<Event> log;
        Simulation(scene).advanceTo(5, [&](const Event& event) { log.push_back(event); });
        const std::array<std::pair<EventKind, double>, 4> expected{{{EventKind::Enter, 0.35},
                                                                    {EventKind::Leave, 0.55},
                                                                    {EventKind::Remove, 3.55},
                                                                    {EventKind::AllGone, 3.55}}};
        QCOMPARE(log.size(), expected.size());
        for (std::size_t i = 0; i < log.size(); ++i) {
            QCOMPARE(log[i].kind, expected[i].first);
            VERIFY_NEAR(log[i].time, expected[i].second, 1e-12);
        }
    }

    void theSeedDecidesRespawns() {
        Scene scene = withEdges(sceneOf({Ball{{805, 300}, 10, {600, 0}}}), EdgeMode::Respawn);
        const auto first = after(scene, 0.1);
        QVERIFY(after(scene, 0.1) == first);
        scene.settings.simulation.seed = 2;
        QVERIFY(after(scene, 0.1) != first);
    }

    void seekingEqualsAStraightRun() {
        const int asked = qEnvironmentVariableIntValue("CAROM_SCENES");
        for (int seed = 1; seed <= std::max(asked, 20); ++seed) {
            const auto scene =
                std::make_shared<const Scene>(seed % 2 == 0 ? wildScene(seed) : tidyScene(seed));
            Timeline timeline(scene);
            for (const double time : {2.5, 0.4, 1.7, 0.0, 2.5}) {
                timeline.seek(time);
                QVERIFY(timeline.simulation().balls() == after(*scene, time));
            }
        }
    }

    void historyKeepsToItsBudget() {
        constexpr std::size_t budget = 600'000;
        const auto scene = std::make_shared<const Scene>(gas(200));
        Timeline timeline(scene, 0, budget);
        for (int second = 1; second <= 200; ++second) {
            timeline.advanceTo(second);
            QVERIFY(timeline.bytes() <= budget);
        }
        timeline.seek(33.3);
        QVERIFY(timeline.simulation().balls() == after(*scene, 33.3));
        for (int edit = 0; edit < 50; ++edit) {
            timeline.advanceTo(timeline.time() + 0.1);
            timeline.amend(scene, {});
            QVERIFY(timeline.bytes() <= budget);
        }
        QVERIFY(timeline.earliest() > 33.3);
    }

    void anEditHoldsFromNowAndIsReplayed() {
        Scene scene = sceneOf({Ball{{100, 300}, 10, {100, 0}}, Rect{700, 0, 10, 600}});
        Timeline timeline(std::make_shared<const Scene>(scene));
        timeline.advanceTo(1);
        scene.shapes[1].geometry = Rect{310, 0, 10, 600};
        timeline.amend(std::make_shared<const Scene>(scene), {});
        for (int visit = 0; visit < 2; ++visit) {
            timeline.seek(2.5);
            VERIFY_NEAR(timeline.simulation().balls()[0].position.x, 250.0, 1e-9);
            timeline.seek(0.5);
            QVERIFY(timeline.isBeforeLastEdit());
        }
        const auto any = [](const Event&, const Scene&) { return true; };
        QCOMPARE(timeline.nextEvent(any, 60), 2.0);
        timeline.seek(3);
        QCOMPARE(timeline.previousEvent(any), 2.0);
    }
};

CAROM_TEST_SUITE(SimulationTest)
#include "simulation_test.moc"
