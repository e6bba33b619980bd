// Free-body diagrams and the aiming line, against the textbook.

#include "editing/scaling.h"
#include "lessons/foresight.h"
#include "support/checks.h"
#include "support/workloads.h"

using namespace carom;
using namespace carom::test;

namespace {

Vec2 forceOn(const Scene& scene, const Simulation& run, Index shape, Force::Kind kind) {
    Vec2 sum;
    for (const Force& force : forcesIn(run, scene))
        sum += force.shape == shape && force.kind == kind ? force.force : Vec2{};
    return sum;
}

} // namespace

class ForesightTest : public QObject {
    Q_OBJECT
private slots:
    void blocksOnASlope() {
        const Scene scene = example("incline");
        const Vec2 down = unit({2, 1});
        Simulation run(scene);
        for (const double time : {0.0, 0.31, 0.9}) {
            run.advanceTo(time);
            VERIFY_NEAR(forceOn(scene, run, 3, Force::Kind::Weight), (Vec2{0, 9.8}), 1e-12);
            VERIFY_NEAR(forceOn(scene, run, 3, Force::Kind::Normal), perpendicular(down) * (9.8 * down.x),
                        1e-5);
            VERIFY_NEAR(forceOn(scene, run, 1, Force::Kind::Friction), Vec2{}, 0);
            VERIFY_NEAR(forceOn(scene, run, 3, Force::Kind::Friction), down * (-0.3 * 9.8 * down.x), 1e-5);
            VERIFY_NEAR(forceOn(scene, run, 5, Force::Kind::Friction), down * (-9.8 * down.y), 1e-5);
        }
    }

    void aRingThatRollsHasHalfThePullAsFriction() {
        const Scene scene = example("rolling-race");
        const Vec2 down = unit({5, 1});
        Simulation run(scene);
        for (const double time : {0.0, 0.737}) {
            run.advanceTo(time);
            VERIFY_NEAR(forceOn(scene, run, 5, Force::Kind::Friction), down * (-9.8 * down.y / 2), 1e-4);
        }
    }

    void aLoopPushesAsACurveDoes() {
        Scene scene = example("loop-the-loop");
        for (const double friction : {0.0, 0.02}) {
            scene.settings.simulation.friction = friction;
            Simulation run(scene);
            run.advanceTo(0.78);
            VERIFY_NEAR(forceOn(scene, run, 1, Force::Kind::Normal), (Vec2{0, -9.8}), 1e-3);
            for (const double time : {0.97, 1.03, 1.1, 1.16}) {
                run.advanceTo(time);
                const BallState ball = *run.ball(1);
                const Vec2 inward = unit(Vec2{2.6, 1.15} - ball.position);
                const double normal = dot(ball.velocity, ball.velocity) / 0.5 - 9.8 * inward.y;
                // A face is up to 1° off the true curve.
                VERIFY_NEAR(forceOn(scene, run, 1, Force::Kind::Normal), inward * normal,
                            0.03 * normal + 0.2);
                VERIFY_NEAR(forceOn(scene, run, 1, Force::Kind::Friction),
                            unit(ball.velocity) * (-friction * normal), 0.03);
            }
        }
    }

    void stringsSpringsAndHinges() {
        Scene scene = physicsScene();
        scene.shapes = {{"bob", Ball{{2, -2}, 0.1}},
                        {.id = "bar", .geometry = Rect{4, -2.001, 1, 0.002}, .body = RigidBody{}},
                        {"mass", Ball{{0.5, -1}, 0.1}}};
        scene.settings.joints = {{.id = "1", .type = Joint::Type::String, .a = "bob", .to = Vec2{2.6, -2.8}},
                                 {.id = "2", .type = Joint::Type::Hinge, .a = "bar", .from = Vec2{4, -2}},
                                 {.id = "3",
                                  .type = Joint::Type::Spring,
                                  .a = "mass",
                                  .to = Vec2{0.5, -2},
                                  .length = 0.5,
                                  .stiffness = 10}};
        const Simulation run(scene);
        VERIFY_NEAR(forceOn(scene, run, 0, Force::Kind::Tension), (Vec2{0.6, -0.8} * (9.81 * 0.8)), 1e-9);
        // A level bar that is let go leaves a quarter of its weight on the hinge.
        VERIFY_NEAR(forceOn(scene, run, 1, Force::Kind::Joint), (Vec2{0, -9.81 / 4}), 1e-4);
        VERIFY_NEAR(forceOn(scene, run, 2, Force::Kind::Spring), (Vec2{0, -5}), 1e-9);
    }

    void aStackAtRestCarriesItsWeight() {
        Scene scene = physicsScene();
        scene.shapes = {{"low", Ball{{1, -0.2}, 0.2, {}, 3}}, {"high", Ball{{1, -0.5}, 0.1}}};
        Simulation run(scene);
        run.advanceTo(3);
        VERIFY_NEAR(forceOn(scene, run, 0, Force::Kind::Normal), (Vec2{0, -3 * 9.81}), 1e-3);
        VERIFY_NEAR(forceOn(scene, run, 1, Force::Kind::Normal), (Vec2{0, -9.81}), 1e-3);
    }

    void theAimEndsAtTheFirstHit() {
        const Aim aim = aimOf(Simulation(example("momentum-lab")), 0, 8);
        QVERIFY(aim.hit && aim.hit->other == 1);
        VERIFY_NEAR(aim.path.back(), (Vec2{2.1, 0.9}), 1e-12);
    }
};

CAROM_TEST_SUITE(ForesightTest)
#include "foresight_test.moc"
