// Friction, drag, bumpers, bricks, pockets and moving obstacles, against answers known in closed form.
#include "lessons/hit.h"
#include "scene/drive.h"
#include "simulation/events.h"
#include "simulation/scenery/mover.h"
#include "simulation/timeline.h"
#include "support/checks.h"
#include "support/random_scenes.h"
#include "support/seeds.h"
#include "support/workloads.h"

#include <carom/scene_file.h>

using namespace carom;
using namespace carom::test;

namespace {

constexpr Vec2 down{0, 980};
constexpr double pi = std::numbers::pi;

Drive gliding(Vec2 velocity) {
    return {.kind = Drive::Kind::Glide, .velocity = velocity};
}

Drive shuttling(Vec2 offset, double period) {
    return {.kind = Drive::Kind::Shuttle, .offset = offset, .period = period};
}

Drive spinning(double spin, Vec2 pivot) {
    return {.kind = Drive::Kind::Spin, .spin = spin, .pivot = pivot};
}

/// Its last shape has the drive, and its sides are out of reach.
Scene openScene(const std::vector<Geometry>& geometries, const Rare<Drive>& drive = {}, Vec2 gravity = {},
                double restitution = 1) {
    Scene scene = sceneOf(geometries, gravity, restitution);
    scene.settings.simulation.edges.modes.fill(EdgeMode::Open);
    scene.shapes.back().drive = drive;
    return scene;
}

struct Played {
    Played(const Scene& scene, double time) : simulation(scene) {
        if (!simulation.advanceTo(
                time, [this](const Event& event) { events.push_back(event); }, endless))
            throw Error("the run does not end");
    }

    BallState ball(std::size_t rank = 0) const { return simulation.balls().at(rank); }
    std::uint64_t count(EventKind kind) const { return simulation.count(kind); }
    double timeOf(EventKind kind) const {
        const auto found = std::ranges::find(events, kind, &Event::kind);
        return found == events.end() ? -1 : found->time;
    }

    Simulation simulation;
    std::vector<Event> events;
};

/// When a ball in free flight first touches a spinning shape: by small steps, and then by bisection.
double firstTouch(const Scene& scene, double until) {
    const Ball ball = std::get<Ball>(scene.shapes[0].geometry);
    const Drive& drive = *scene.shapes[1].drive;
    const auto gapAt = [&](double time) {
        const Vec2 centre =
            ball.centre + (ball.velocity + scene.settings.simulation.gravity * (time / 2)) * time;
        return separation(scene.shapes[1].geometry,
                          turnedAbout(Circle{centre, ball.radius}, *drive.pivot, -drive.spin * time))
            .distance;
    };
    // Within 400 of the pivot nothing closes faster than this, so no step of the gap over it passes a touch.
    const double topSpeed =
        std::abs(drive.spin) * radiansPerDegree * 400 + length(ball.velocity) + 980 * until;
    for (double time = 0; time < until;) {
        double next = time + std::max(gapAt(time), 1e-3) / topSpeed;
        if (gapAt(next) > 0) {
            time = next;
            continue;
        }
        for (int halving = 0; halving < 50; ++halving)
            (gapAt((time + next) / 2) > 0 ? time : next) = (time + next) / 2;
        return time <= until ? time : -1;
    }
    return -1;
}

} // namespace

class MotionTest : public QObject {
    Q_OBJECT
private slots:
    // Friction and drag

    void theLossesOfAllHitsAddUpWithFrictionBumpersAndMovers() {
        Scene scene = sceneOf({Ball{{100, 300}, 25, {400, 0}, 3, 900}, Ball{{340, 330}, 25},
                               Ball{{340, 270}, 25, {}, 2}, Circle{{600, 400}, 80}, Rect{200, 80, 200, 10}},
                              {}, 0.8);
        scene.settings.simulation.friction = 0.3;
        scene.settings.simulation.tangentialRestitution = 0.4;
        scene.shapes[3].kick = 100;
        scene.shapes[4].drive = spinning(60, {300, 85});
        for (const BounceMode mode : {BounceMode::Exact, BounceMode::Clamp}) {
            scene.settings.simulation.bounce = mode;
            std::ranges::reverse(scene.shapes); // Of two balls, either may be the one that a hit is told of.
            const Played run(scene, 20);
            double energy = Simulation(scene).totals().energy();
            double work = 0;
            for (const Event& event : run.events) {
                const Hit hit = hitOf(event, scene);
                QVERIFY(std::abs(hit.frictionImpulse) <= 0.3 * hit.impulse * (1 + 1e-12));
                energy -= hit.energyLost();
                work += std::abs(hit.workDone());
            }
            QVERIFY(run.count(EventKind::Ball) > 2 && work > 0);
            VERIFY_NEAR(run.simulation.totals().energy(), energy, 1e-6);
        }
    }

    void aRoughElasticGasPutsAThirdOfItsEnergyIntoSpin() {
        Scene scene = gas(1000);
        scene.settings.simulation.friction = 1000;
        scene.settings.simulation.tangentialRestitution = 1;
        const Totals end = Played(scene, 6).simulation.totals();
        // Only a hit that grazes within 0.1° slides, and loses a little.
        VERIFY_NEAR(end.kinetic / Simulation(scene).totals().kinetic, 1.0, 1e-3);
        VERIFY_NEAR(end.rotational / end.kinetic, 1.0 / 3, 0.04);
    }

    void aRoughChannelThatJustFitsLetsABallThrough() {
        for (const double restitution : {0.0, 1.0}) {
            Scene scene =
                openScene({Ball{{10, 0}, 10, {3, 0}}, Rect{-20, -50, 20, 900}, Rect{20, -50, 20, 900}}, {},
                          down, restitution);
            scene.settings.simulation.friction = 0.5;
            VERIFY_NEAR(Played(scene, 1).ball().position.y, 490.0, 0.01);
        }
    }

    void rollingResistanceHoldsABallOnASlopeUpToItsAngle() {
        const auto rolled = [](double slope) {
            Scene scene = openScene({Ball{Vec2{slope, -1} * (10 / std::hypot(slope, 1)), 10},
                                     Polyline{{{-100, -100 * slope}, {900, 900 * slope}}}},
                                    {}, down, 0);
            scene.settings.simulation.friction = 1;
            scene.settings.simulation.rollingResistance = 0.2;
            return length(Played(scene, 2).ball().position - anchorOf(scene.shapes[0].geometry));
        };
        VERIFY_NEAR(rolled(0.19), 0.0, 1e-6);
        VERIFY_NEAR(rolled(0.3), 980 * (0.3 - 0.2) / std::hypot(0.3, 1) / 1.5 * 2, 1e-5);
    }

    void onATableBallsThatStickTogetherStopTogether() {
        // They meet at 80, after 0.4 s, and go on at 40 for 40² / 100.
        Scene scene = openScene({Ball{{0, 0}, 10, {100, 0}}, Ball{{56, 0}, 10}}, {}, {}, 0);
        scene.settings.simulation.drag = 50;
        const Played run(scene, 5);
        VERIFY_NEAR(run.ball(0).position, (Vec2{52, 0}), 1e-9);
        VERIFY_NEAR(run.ball(1).position, (Vec2{72, 0}), 1e-9);
    }

    void aSlowWallPushesARowAgainstDrag() {
        Scene scene = openScene({Ball{{10, 0}, 10}, Ball{{30, 0}, 10}, Rect{-20, -50, 20, 100}},
                                gliding({5, 0}), {}, 0.5);
        scene.settings.simulation.drag = 400;
        const Played run(scene, 10);
        VERIFY_NEAR(run.ball(1).position, (Vec2{80, 0}), 0.05);
        QVERIFY(run.events.size() < 50);
    }

    // Bumpers, bricks and pockets

    void twoBumpersSideBySideKickOnce() {
        Scene scene = openScene({Ball{{32, 0}, 10, {0, 100}}, Rect{0, 100, 32, 32}, Rect{32, 100, 32, 32}});
        scene.shapes[1].kick = scene.shapes[2].kick = 50;
        VERIFY_NEAR(Played(scene, 1).ball().velocity, (Vec2{0, -150}), 1e-9);
    }

    void aBallRollsOverBricksWithoutAHit() {
        std::vector<Geometry> floor{Ball{{5, -10}, 10, {100, 0}}};
        for (int brick = 0; brick < 20; ++brick)
            floor.emplace_back(Rect{16.0 * brick, 0, 16, 16});
        for (const Rare<Drive>& drive : {Rare<Drive>{}, Rare(gliding({-20, 0}))}) {
            Scene scene = openScene(floor, {}, down, 0.5);
            for (Shape& shape : std::span(scene.shapes).subspan(1)) {
                shape.hits = 1;
                shape.drive = drive;
            }
            const Played run(scene, 2);
            QVERIFY(run.events.empty());
            VERIFY_NEAR(run.ball().position, (Vec2{205, -10}), 1e-9);
        }
    }

    void aBrokenBrickDropsTheBallThatSleptOnIt() {
        // The second ball rises to the brick, and gets there at t = 2 with a speed of 10.
        Scene scene = openScene({Ball{{10, -10}, 10}, Ball{{70, 2006}, 10, {0, -1970}}, Rect{0, 0, 100, 16}},
                                {}, down, 0);
        scene.shapes[2].hits = 1;
        const Played run(scene, 2.5);
        VERIFY_NEAR(run.timeOf(EventKind::Break), 2.0, 1e-9);
        VERIFY_NEAR(run.ball().position.y, -10 + 490 * 0.25, 1.1); // Within a hop's speed, for half a second.
        QVERIFY(run.simulation.obstacles().at(0).gone);
    }

    void aPocketTakesABallAsItEnters() {
        Scene scene = sceneOf({Ball{{100, 300}, 10, {100, 0}, 1, 90}, Circle{{330, 300}, 20}});
        scene.shapes[1].sensor = true;
        scene.settings.simulation.emitter = Emitter{{50, 50}, {10, 10}, {0, 0}};
        for (const BounceMode mode : {BounceMode::Exact, BounceMode::Clamp}) {
            scene.settings.simulation.bounce = mode;
            const double within = mode == BounceMode::Exact ? 1e-9 : 0.02;
            scene.shapes[1].pocket = Pocket::Remove;
            const Played removed(scene, 3);
            VERIFY_NEAR(removed.timeOf(EventKind::Pocket), 2.0, within);
            QVERIFY(removed.simulation.balls().empty() && removed.count(EventKind::AllGone) == 1);
            scene.shapes[1].pocket = Pocket::Respawn;
            const BallState back = Played(scene, 3).ball();
            VERIFY_NEAR(back.position, (Vec2{60, 50}), 10 * within);
            QCOMPARE(back.spin, 0.0);
        }
    }

    void anEmitterInsideItsPocketRespawnsOnceATick() {
        Scene scene = sceneOf({Ball{{330, 300}, 10}, Circle{{330, 300}, 20}});
        scene.shapes[1].sensor = true;
        scene.shapes[1].pocket = Pocket::Respawn;
        scene.settings.simulation.emitter = Emitter{{330, 300}, {0, 0}, {0, 0}};
        QCOMPARE(Played(scene, 0.999).count(EventKind::Pocket), 240U);
    }

    // Movers

    void theOwnSineAndCosineAreRightToRounding() {
        for (int step = -2700; step <= 2700; ++step) {
            const double degrees = 0.37 * step;
            const long double radians =
                std::remainder(degrees, 360.0) * std::numbers::pi_v<long double> / 180;
            const Vec2 expected{static_cast<double>(std::cos(radians)),
                                static_cast<double>(std::sin(radians))};
            VERIFY_NEAR(direction(degrees), expected, 4e-16);
        }
        QVERIFY(direction(270) == (Vec2{0, -1}));
    }

    void aSpinningShapeIsMetWhenStepsAndBisectionSay_data() { addSeeds(); }
    void aSpinningShapeIsMetWhenStepsAndBisectionSay() {
        QFETCH(int, seed);
        Random random(seed);
        const double spin = std::pow(10.0, random.between(1, 6)) * (seed % 2 == 0 ? 1 : -1);
        const double until = std::min(0.5, 720 / std::abs(spin));
        const Vec2 start = direction(random.between(0, 360)) * 240;
        const Vec2 aim = direction(random.between(0, 360)) * 100;
        const Scene scene = openScene({Ball{start, random.between(0.5, 20), (aim - start) / until},
                                       randomObstacle(random, {30, 0}, 100)},
                                      spinning(spin, {}), seed % 3 == 0 ? down : Vec2{});
        VERIFY_NEAR(Played(scene, until).timeOf(EventKind::Shape), firstTouch(scene, until), 1e-9 * until);
    }

    void aBladeThatJustReachesABallHitsItAndOneThatJustMissesDoesNot() {
        for (const double spin : {30.0, 1e6})
            for (const double beyond : {-1e-6, 1e-6}) {
                const Scene scene = openScene({Ball{{0, 110 + beyond}, 10}, Polyline{{{0, 0}, {100, 0}}}},
                                              spinning(spin, {}));
                QCOMPARE(Played(scene, 180 / spin).count(EventKind::Shape), beyond < 0 ? 1U : 0U);
            }
    }

    void aFastBladeThrowsAnInelasticBallOffItsTip() {
        // It slides out to the tip at 200, and leaves with ω·√(200² - 50²) along the blade and ω·200 across
        // it.
        const double omega = 1e5 * radiansPerDegree;
        const Scene scene =
            openScene({Ball{{50, 1}, 1}, Polyline{{{0, 0}, {200, 0}}}}, spinning(1e5, {}), {}, 0);
        VERIFY_NEAR(length(Played(scene, 0.01).ball().velocity) /
                        (omega * std::sqrt(2 * 200 * 200 - 50 * 50)),
                    1.0, 0.03);
    }

    void aStackLeavesALiftAtTheLiftsSpeed() {
        // The lift turns back at t = 1.003, between two ticks.
        const Scene scene =
            openScene({Ball{{0, -10}, 10, {0, -100}}, Ball{{0, -30}, 10, {0, -100}}, Rect{-50, 0, 100, 20}},
                      shuttling({0, -100.3}, 2.006), down, 0);
        const Played run(scene, 1.103);
        for (const std::size_t rank : {0U, 1U})
            VERIFY_NEAR(run.ball(rank).velocity, (Vec2{0, -2}), 1e-6);
    }

    void aBeltDragsADiscToAThirdOfItsSpeed() {
        Scene scene =
            openScene({Ball{{0, -10}, 10}, Rect{-5000, 0, 10'000, 20}}, gliding({90, 0}), down, 0.5);
        scene.settings.simulation.friction = 0.4;
        const BallState ball = Played(scene, 3).ball();
        VERIFY_NEAR(ball.velocity, (Vec2{30, 0}), 1e-6);
        VERIFY_NEAR(ball.spin, -6 / radiansPerDegree, 1e-6);
    }

    void aMoverWakesABallThatSleeps() {
        Scene scene = sceneOf({Ball{{400, 590}, 10}, Rect{70, 500, 20, 100}}, down);
        scene.shapes[1].drive = gliding({100, 0});
        const Played run(scene, 3.5);
        VERIFY_NEAR(run.timeOf(EventKind::Shape), 3.0, 1e-9);
        VERIFY_NEAR(run.ball().position, (Vec2{500, 590}), 1e-6);
    }

    void aBallThatStartsInsideAMoverIsPutOutside() {
        const Scene scene = openScene({Ball{{8, 0}, 5}, Rect{-10, -50, 20, 100}}, gliding({10, 0}));
        VERIFY_NEAR(Played(scene, 1).ball().position, (Vec2{35, 0}), 1e-9);
    }

    void aMoverHeedsLayersHitsAndFarPlaces() {
        for (const double far : {0.0, 1e9}) {
            Scene scene = openScene({Ball{{far, 0}, 10}, Ball{{far, 30}, 10}, Ball{{far + 100, -30}, 10},
                                     Rect{far - 130, -50, 20, 100}},
                                    gliding({100, 0}));
            scene.settings.layers = {{"ghost", true, false, {"wall"}}};
            scene.shapes[1].layer = "ghost";
            scene.shapes[3].layer = "wall";
            scene.shapes[3].hits = 1;
            const Played run(scene, 3);
            VERIFY_NEAR(run.ball(0).position, (Vec2{far + 400, 0}), 1e-6);
            QVERIFY(run.ball(1).velocity == Vec2{} && run.ball(2).velocity == Vec2{});
        }
    }

    void aMoverReachesAcrossAPeriodicSeam() {
        Scene scene = sceneOf({Ball{{30, 300}, 10}, Rect{700, 250, 20, 100}});
        scene.settings.simulation.edges.modes.fill(EdgeMode::Periodic);
        scene.shapes[1].drive = shuttling({150, 0}, 3);
        VERIFY_NEAR(Played(scene, 2).ball().position, (Vec2{230, 300}), 1e-9);
    }

    void aMovingSensorIsEnteredAndLeftOnTime() {
        Scene scene = sceneOf({Ball{{400, 590}, 10}, Rect{70, 500, 20, 100}}, down);
        scene.shapes[1].sensor = true;
        scene.shapes[1].drive = gliding({100, 0});
        const Played passed(scene, 4);
        VERIFY_NEAR(passed.timeOf(EventKind::Enter), 3.0, 1e-9);
        VERIFY_NEAR(passed.timeOf(EventKind::Leave), 3.4, 1e-9);

        scene = openScene({Ball{{0, 100}, 10}, Circle{{100, 0}, 20}}, spinning(90, {}));
        scene.shapes[1].sensor = true;
        const Played swept(scene, 2);
        const double half = 2 * std::asin(0.15) / (pi / 2);
        VERIFY_NEAR(swept.timeOf(EventKind::Enter), 1 - half, 1e-9);
        VERIFY_NEAR(swept.timeOf(EventKind::Leave), 1 + half, 1e-9);
    }

    void aSqueezeOfAnySpeedCrushesAfterAFewHits() {
        for (const double speed : {0.5, 50.0, 1e6})
            for (const double restitution : {0.0, 1.0}) {
                Scene scene = sceneOf({Ball{{10, 300}, 10}, Rect{20, 200, 20, 200}}, {}, restitution);
                scene.shapes[1].drive = gliding({-speed, 0});
                const Played run(scene, 20 / speed);
                // The overlap of a quarter of the radius is on one side of it, or on both.
                VERIFY_NEAR(run.timeOf(EventKind::Crush) * speed, 3.9, 1.5);
                QVERIFY(run.events.size() < 100);
            }
    }

    void aCrushedBallRespawnsWhereLostBallsDo() {
        // The paddle's end closes on the right side while the ball is between them.
        Scene scene = example("breakout");
        scene.shapes.back().geometry = Ball{{630, 509}, 8};
        scene.settings.input = {{0, std::vector<std::string>{"right"}}};
        for (const BounceMode mode : {BounceMode::Exact, BounceMode::Contact, BounceMode::Clamp}) {
            scene.settings.simulation.bounce = mode;
            const Played run(scene, 0.6);
            QCOMPARE(run.count(EventKind::Crush), 1U);
            QCOMPARE(run.simulation.balls().size(), 1U);
            // The emitter sends it off at under 125 px/s.
            VERIFY_NEAR(run.ball().position, (Vec2{320, 240}), 130 * (0.6 - run.timeOf(EventKind::Crush)));
        }
    }

    void anEmitterInASqueezeDoesNotHang() {
        for (const BounceMode mode : {BounceMode::Exact, BounceMode::Clamp}) {
            Scene scene = sceneOf({Ball{{10, 300}, 10}, Ball{{10, 330}, 10}, Rect{20, -1e3, 1e3, 3e3}});
            scene.settings.simulation.bounce = mode;
            scene.settings.simulation.edges.modes[static_cast<int>(Side::Top)] = EdgeMode::Respawn;
            scene.settings.simulation.emitter = Emitter{{10, 300}, {0, 0}, {0, 0}};
            scene.shapes[2].drive = gliding({-50, 0});
            QVERIFY(Played(scene, 0.3).count(EventKind::Crush) >= 2);
        }
    }

    void noRandomGameEndsWithoutItsBall() {
        std::uint64_t crushes = 0;
        for (const char* name : {"breakout", "pinball"}) {
            Scene scene = example(name);
            if (name == std::string("breakout")) // Down the side, where the paddle can catch it.
                scene.settings.simulation.emitter = Emitter{{600, 400}, {10, 40}, {90, 110}};
            for (std::uint64_t seed = 0; seed < 200; ++seed) {
                Random random(seed);
                scene.settings.input.clear();
                for (double time = 0; time < 60; time += random.between(0.02, 1.1)) {
                    std::vector<std::string> keys{"left", "right", "up"};
                    std::erase_if(keys, [&](const std::string&) { return random.next() % 2 == 0; });
                    scene.settings.input.push_back({time, keys});
                }
                const Played game(scene, 60);
                QVERIFY2(game.simulation.balls().size() == 1, concat(name, " ", seed).c_str());
                crushes += game.count(EventKind::Crush);
            }
        }
        QVERIFY(crushes > 0);
    }

    void aSqueezedRowWithASpeckInItIsCrushedToTheLast() {
        std::vector<Geometry> shapes{Rect{52.5, -50, 10, 300}, Ball{{67.5, 100}, 0.5}};
        for (int large = 0; large < 11; ++large)
            shapes.emplace_back(Ball{{194.0 - 12 * large, 100}, 6});
        Scene scene = sceneOf(shapes);
        scene.settings.world = {0, 0, 200, 200};
        scene.shapes[0].drive = gliding({1000, 0});
        Simulation simulation(scene);
        QVERIFY(simulation.advanceTo(1, {}, 100'000'000));
        QCOMPARE(simulation.count(EventKind::Crush), 12U);
    }

    void aSqueezeCrushesASpeckToo() {
        for (const double radius : {0.001, 1.0})
            for (const double speed : {0.5, 50.0, 3000.0})
                for (const double restitution : {0.0, 1.0}) {
                    std::vector<Geometry> shapes{Rect{20, 200, 20, 200}, Ball{{10, 300}, radius}};
                    for (int large = 0; large < 10; ++large)
                        shapes.emplace_back(Ball{{100.0 + 50 * large, 100}, 20});
                    Scene scene = sceneOf(shapes, {}, restitution);
                    scene.shapes[0].drive = gliding({-speed, 0});
                    Simulation simulation(scene);
                    // The gap is as wide as the speck when the piston has gone 20 px less its diameter.
                    QVERIFY(simulation.advanceTo((20 - 2.01 * radius) / speed, {}, 10'000'000));
                    QCOMPARE(simulation.count(EventKind::Crush), 0U);
                    QVERIFY(simulation.advanceTo(20 / speed, {}, 10'000'000));
                    QCOMPARE(simulation.count(EventKind::Crush), 1U);
                }
    }

    void aPistonLiftsAPileOfAnyMassesAndCrushesNone() {
        Scene scene;
        scene.settings.world = {0, -2000, 130, 2300};
        scene.settings.simulation.gravity = down;
        scene.settings.simulation.restitution = 0.2;
        scene.settings.simulation.friction = 0.3;
        for (int ball = 0; ball < 80; ++ball)
            scene.shapes.push_back({concat(ball), Ball{{8 + ball % 8 * 15.0 + ball / 8 % 2 * 6,
                                                        240 - std::floor(ball / 8.0) * 13},
                                                       6,
                                                       {},
                                                       ball % 3 == 0 ? 1000.0 : 1.0}});
        scene.shapes.push_back({"piston", Rect{0, 280, 130, 20}});
        scene.shapes.back().drive = gliding({0, -300});
        const Played run(scene, 1.5);
        QCOMPARE(run.simulation.balls().size(), 80U);
        for (const BallState& ball : run.simulation.balls())
            QVERIFY(ball.position.y < 280 - 450 - 5);
    }

    void aFastDrumCrushesNoneOfTheSpecksInItsCorner() {
        Scene scene = openScene(
            {Ball{{-51.40627328046612, 34.51507198950245}, 0, {-99.25345052503008, -12.196415820863413}},
             Ball{{19.699401942349553, -1.6374783222949414}, 0, {27.29226121436796, 96.2035990896739}},
             Ball{{2.939469283585043, 10.652881201527626}, 0, {89.06332340347629, 45.47223795160947}},
             Ball{{7.32746232462538, -62.55675901940695}, 0, {-54.78677942799649, 83.6564928735843}, 10},
             Polyline{{{200, 0}, direction(120) * 200, direction(240) * 200, {200, 0}}}},
            Drive{.kind = Drive::Kind::Spin, .spin = 5000}, down, 0);
        for (std::size_t ball = 0; ball < 4; ++ball)
            scene.shapes[ball].id = concat("b", 50 - ball);
        scene.shapes[2].friction = 0;
        scene.settings.world = {-5000, -5000, 10'000, 10'000};
        scene.settings.simulation.friction = 0.3;
        scene.settings.simulation.tangentialRestitution = 0.5;
        scene.settings.simulation.rollingResistance = 0.02;
        QCOMPARE(Played(scene, 1.3).simulation.balls().size(), 4U);
    }

    void aNarrowWedgeCrushesABallAndAWideOneShootsIt() {
        const auto closing = [](double slope) {
            return openScene({Ball{{0, -10}, 10}, Rect{-1e4, 0, 2e4, 20},
                              Polyline{{{-1e4, -22 + 1e4 * slope}, {1e4, -22 - 1e4 * slope}}}},
                             gliding({0, 20}), {}, 0);
        };
        VERIFY_NEAR(Played(closing(0.2), 1).ball().velocity, (Vec2{100, 0}), 1e-6);
        QCOMPARE(Played(closing(0.001), 1).count(EventKind::Crush), 1U);
    }

    void theSteppedModesMeetMoversToo() {
        for (const BounceMode mode : {BounceMode::Contact, BounceMode::Clamp}) {
            Scene scene = sceneOf({Ball{{100, 300}, 10}, Rect{200, 200, 20, 200}});
            scene.settings.simulation.bounce = mode;
            scene.shapes[1].drive = gliding({-60, 0});
            VERIFY_NEAR(Played(scene, 2).ball().velocity, (Vec2{-120, 0}), 1e-9);
            QCOMPARE(Played(scene, 4).count(EventKind::Crush), 1U);
        }
    }

    // Input and edits

    void keysMoveAFlipperAndAPaddle() {
        Scene scene = openScene({Rect{0, 0, 50, 10}, Rect{0, 100, 50, 10}});
        scene.shapes[0].drive = Drive{.kind = Drive::Kind::Swing, .swing = -60, .period = 0.2, .key = "z"};
        scene.shapes[1].drive = Drive{.kind = Drive::Kind::Shuttle,
                                      .offset = {100, 0},
                                      .period = 2,
                                      .key = "right",
                                      .reverseKey = "left"};
        scene.settings.input = {{1, std::vector<std::string>{"z", "right"}},
                                {1.5, namesOfKeys(0)},
                                {2, std::vector<std::string>{"left"}}};
        for (const auto& [time, angle, x] : std::vector<std::array<double, 3>>{{1, 0, 0},
                                                                               {1.05, -30, 5},
                                                                               {1.4, -60, 40},
                                                                               {1.55, -30, 50},
                                                                               {2, 0, 50},
                                                                               {3, 0, -50},
                                                                               {9, 0, -100}}) {
            const std::vector<ObstacleState> states = Played(scene, time).simulation.obstacles();
            VERIFY_NEAR(states.at(0).angle, angle, 1e-9);
            VERIFY_NEAR(states.at(1).offset.x, x, 1e-9);
        }
    }

    void aDragOfAnySpeedBatsABallAtTwiceThatSpeed() {
        for (const double seconds : {1.0, 1e-6}) {
            Scene scene = openScene({Ball{{100, 0}, 1}, Polyline{{{0, -50}, {0, 50}}}});
            scene.settings.input = {{0.5, std::nullopt, "b", {200, 0}, seconds}};
            const Played run(scene, 2);
            VERIFY_NEAR(run.ball().velocity.x * seconds, 400.0, 1e-9);
            VERIFY_NEAR(run.simulation.obstacles().at(0).offset, (Vec2{200, 0}), 1e-7);
        }
    }

    void aDraggedShuttleKeepsToItsPath() {
        Scene scene = openScene({Ball{{0, -500}, 1}, Rect{0, 0, 10, 50}}, shuttling({100, 0}, 20));
        scene.settings.input = {{1, std::nullopt, scene.shapes[1].id, {50, 30}, 0.5},
                                {2, std::nullopt, scene.shapes[1].id, {500, 0}, 0.5}};
        const auto offsetAt = [&](double time) {
            return Played(scene, time).simulation.obstacles().at(0).offset;
        };
        // Its own drive moves it 10 a second, and waits during a drag.
        VERIFY_NEAR(offsetAt(1.25), (Vec2{35, 0}), 1e-9);
        VERIFY_NEAR(offsetAt(2), (Vec2{65, 0}), 1e-6);
        VERIFY_NEAR(offsetAt(2.5), (Vec2{100, 0}), 1e-6);
        VERIFY_NEAR(offsetAt(3.5), (Vec2{90, 0}), 1e-6);
    }

    void aTileThatIsDraggedAwayBaresItsNeighboursCorner() {
        Scene scene = openScene({Ball{{26, -8}, 10, {0, 100}}, Rect{0, 100, 32, 32}, Rect{32, 100, 32, 32}});
        scene.settings.input = {{0, std::nullopt, "b", {-100, 0}}};
        VERIFY_NEAR(Played(scene, 2).ball().velocity, (Vec2{-96, -28}), 1e-9);
    }

    void anEditKeepsPosesHitsAndKeys() {
        Scene scene = sceneOf({Ball{{10, 300}, 10, {100, 0}}, Rect{120, 250, 20, 100}, Rect{400, 0, 20, 20},
                               Rect{600, 0, 20, 20}});
        scene.shapes[1].hits = 2;
        scene.shapes[2].drive = shuttling({0, 100}, 4);
        scene.shapes[3].drive = Drive{.kind = Drive::Kind::Spin, .spin = 10, .key = "up"};
        scene.settings.input = {{0.5, std::vector<std::string>{"up"}}};
        Timeline timeline(std::make_shared<const Scene>(scene));
        timeline.seek(2.5);
        scene.shapes[3].drive = Drive{.kind = Drive::Kind::Spin, .spin = -4, .key = "up"};
        scene.shapes.insert(scene.shapes.begin(), {"new", Point{}});
        timeline.amend(std::make_shared<const Scene>(scene), {});
        timeline.seek(3.5);
        const std::vector<ObstacleState> states = timeline.simulation().obstacles();
        QVERIFY(states.at(0).shape == 2 && states[0].gone);
        VERIFY_NEAR(states.at(1).offset.y, 25.0, 1e-9);
        VERIFY_NEAR(states.at(2).angle, 16.0, 1e-9);
        VERIFY_HAS(errorOf([&] { replayOf(timeline.history()); }), "edited during this run");
        timeline.seek(2);
        QVERIFY(timeline.simulation().obstacles().at(0).hits == 1 &&
                !timeline.simulation().obstacles()[0].gone);
    }

    // The examples show what they claim.

    void theRaceGoesByInertia() {
        const Played run(example("rolling-race"), 2);
        for (const auto& [rank, inertia] : {std::pair{0U, 0.4}, {1U, 0.5}, {2U, 1.0}})
            VERIFY_NEAR(length(run.ball(rank).velocity), 2 * 9.8 / std::hypot(5, 1) / (1 + inertia), 1e-6);
    }

    void theSuperballComesBackAndTheSmoothBallDoesNot() {
        const Played run(example("superball"), 2.8);
        QVERIFY(run.ball(0).velocity.x < -1.5 && run.ball(0).position.x < 2.5 &&
                run.ball(1).velocity.x == 1.9);
    }

    void halfTheRoomDoublesTheEnergyOfTheGas() {
        const Scene scene = example("piston");
        const double start = Simulation(scene).totals().energy();
        // The balls' own area, and the piston's finite speed, add about a tenth.
        VERIFY_NEAR(Played(scene, 12).simulation.totals().energy() / start, 2.15, 0.15);
        VERIFY_NEAR(Played(scene, 24).simulation.totals().energy() / start, 1.05, 0.1);
    }

    void thePoolBallsStopAndSomeArePocketed() {
        const Played run(example("billiards"), 20);
        QVERIFY(run.simulation.totals().energy() == 0 && run.count(EventKind::Pocket) > 0);
    }

    void theHeapStandsOnlyWithRollingResistance() {
        Scene scene = example("sand-heap");
        scene.shapes.resize(122); // The lowest grains show it too, in a tenth of the time.
        const auto meanHeight = [&] {
            double sum = 0;
            for (const BallState& grain : Played(scene, 4).simulation.balls())
                sum += 460 - 100 * grain.position.y;
            return sum / 120;
        };
        // The grains' radii are about 4 cm, so the centres of three even layers are 11 cm high on average.
        QVERIFY(meanHeight() > 11);
        scene.settings.simulation.rollingResistance = 0;
        QVERIFY(meanHeight() < 11);
    }
};

CAROM_TEST_SUITE(MotionTest)
#include "motion_test.moc"
