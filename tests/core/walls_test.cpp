// No ball gets through a wall, however finely it is cut. CAROM_SCENES sets the number of random scenes.

#include "editing/transform.h"
#include "geometry/convex_parts.h"
#include "scene/body.h"
#include "spatial/box_tree.h"
#include "support/checks.h"
#include "support/random_scenes.h"
#include "support/seeds.h"
#include "support/workloads.h"

#include <carom/simulation.h>

using namespace carom;
using namespace carom::test;

namespace {

struct Wall {
    Vec2 from;
    Vec2 to;
    double radius = 0;
};

std::vector<Wall> wallsOf(const Scene& scene) {
    std::vector<Wall> walls;
    for (const Shape& shape : scene.shapes)
        if (const Skeleton skeleton = skeletonOf(shape.geometry); !isFree(shape))
            forEachEdge(skeleton.points, skeleton.closed, [&](Vec2 from, Vec2 to) {
                walls.push_back({from, to, skeleton.radius});
            });
    return walls;
}

/// Follows each centre from event to event and from look to look, and measures it against every wall.
class Watch {
public:
    explicit Watch(const Scene& scene) : scene_(scene), walls_(wallsOf(scene)), last_(scene.shapes.size()) {
        std::vector<Box> boxes;
        for (const Wall& wall : walls_)
            boxes.push_back(grown(boxAround(wall.from, wall.to), wall.radius));
        tree_ = BoxTree(boxes);
    }

    /// The deepest that any ball has been in a wall, as a share of its radius. At 1 a centre is on one.
    double deepest = 0;
    int crossings = 0;

    /// Returns false if the run hangs.
    bool follow(double seconds) {
        constexpr int looksPerSecond = 960;
        Simulation simulation(scene_);
        for (int look = 0; look <= seconds * looksPerSecond; ++look) {
            if (!simulation.advanceTo(static_cast<double>(look) / looksPerSecond, {}, endless))
                return false;
            for (const BallState& ball : simulation.balls())
                visit(ball);
        }
        return true;
    }

private:
    void visit(const BallState& ball) {
        const double radius = std::get<Ball>(scene_.shapes[ball.shape].geometry).radius;
        const Vec2 to = ball.position;
        const Vec2 from = std::exchange(last_[ball.shape], to).value_or(to);
        tree_.search(grown(boxAround(from, to), radius), [&](Index index) {
            const Wall& wall = walls_[index];
            const Vec2 run = wall.to - wall.from;
            const double distance = length(to - closestOnSegment(to, wall.from, wall.to));
            deepest = std::max(deepest, 1 - (distance - wall.radius) / radius);
            // A longer step may have gone round the wall's end.
            if (length(to - from) < 2 * radius &&
                (cross(run, from - wall.from) > 0) != (cross(run, to - wall.from) > 0) &&
                (cross(to - from, wall.from - from) > 0) != (cross(to - from, wall.to - from) > 0))
                ++crossings;
            return true;
        });
    }

    const Scene& scene_;
    std::vector<Wall> walls_;
    BoxTree tree_;
    std::vector<std::optional<Vec2>> last_;
};

Polyline ring(int pieces, double radius) {
    Polyline line;
    for (int i = 0; i <= pieces; ++i)
        line.points.push_back(Vec2{400, 300} + direction(360.0 * i / pieces) * radius);
    return line;
}

} // namespace

class WallsTest : public QObject {
    Q_OBJECT
private slots:
    void noCentreCrossesAFineOutline_data() { addSeeds(24); }
    void noCentreCrossesAFineOutline() {
        QFETCH(int, seed);
        const Scene scene = finelyCutScene(seed);
        Watch watch(scene);
        QVERIFY(watch.follow(3));
        QCOMPARE(watch.crossings, 0);
        VERIFY_NEAR(watch.deepest, 0.0, 0.05);
    }

    void aBallKeepsItsSpeedRoundAFineRing() {
        const Vec2 along = direction(90.18);
        const Scene scene = sceneOf(
            {ring(1000, 250), Ball{Vec2{400, 300} + perpendicular(along) * 239.999, 10, along * 1500}}, {},
            0);
        Simulation simulation(scene);
        simulation.advanceTo(1);
        const BallState ball = simulation.balls()[0];
        const double kinks = std::round((degreesOf(ball.velocity) - 90.18) / 0.36) + 1000;
        QCOMPARE(kinks, 995); // The ball's path has sides of 1.508.
        VERIFY_NEAR(length(ball.position - Vec2{400, 300}), 240.0, 0.025);
        VERIFY_NEAR(length(ball.velocity), 1500.0, 1e-6);
    }

    void aSeamWithinTheRoundingIsNoBump() {
        Scene scene = sceneOf(
            {Rect{0, 500.333, 400, 9}, Rect{400, 500.332, 400, 9}, Ball{{300, 490.333}, 10, {200, 0}}});
        scene.shapes[0].rounding = scene.shapes[1].rounding = {0, 0.0005001};
        Simulation simulation(scene);
        simulation.advanceTo(1);
        VERIFY_NEAR(simulation.balls()[0].velocity, (Vec2{200, 0}), 1e-9);
    }

    void anElasticBallKeepsItsEnergyRoundAFineRing() {
        Simulation simulation(sceneOf({ring(1000, 250), Ball{{639.99, 300}, 10, {0, 1500}}}));
        simulation.advanceTo(10);
        VERIFY_NEAR(length(simulation.balls()[0].velocity), 1500.0, 1e-9);
    }

    void ballsOfAnySizeStayInARing_data() { addSeeds(12); }
    void ballsOfAnySizeStayInARing() {
        QFETCH(int, seed);
        Random random(seed);
        const auto pieces = static_cast<int>(std::exp2(random.between(1.6, 9)));
        std::vector<Geometry> shapes{ring(pieces, 60)};
        // Some start on one spot, so that easing them apart presses the outer ones into the wall.
        const double spread = seed % 8 == 0 || seed % 8 == 3 ? 0 : 15;
        for (int i = 0; i < (seed % 4 == 1 ? 3 : 20); ++i) {
            const double radius = seed % 4 == 1                                    ? 1e-6
                                  : seed % 4 == 2 || (seed % 4 == 3 && i % 3 == 0) ? 0
                                                                                   : 9;
            const Vec2 centre{400 + spread * random.between(-1, 1), 300 + spread * random.between(-1, 1)};
            shapes.emplace_back(
                Ball{centre, radius, {random.between(-spread, spread) * 20, 0}, i % 2 == 0 ? 1.0 : 100.0});
        }
        Simulation simulation(sceneOf(shapes, {0, 980}, random.next() % 2 == 0 ? 0 : 0.5));
        QVERIFY(simulation.advanceTo(2, {}, endless));
        const ConvexParts inside = convexPartsOf(Polygon{std::get<Polyline>(shapes[0]).points});
        for (const BallState& ball : simulation.balls())
            QVERIFY2(encloses(inside, ball.position), concat(ball.shape).c_str());
    }
};

CAROM_TEST_SUITE(WallsTest)
#include "walls_test.moc"
