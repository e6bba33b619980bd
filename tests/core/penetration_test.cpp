// The depth of concave shapes, where their sides line up or they have very many vertices.

#include "editing/contact_moves.h"
#include "findings/triage.h"
#include "geometry/nearest_parts.h"
#include "support/checks.h"
#include "support/random_scenes.h"
#include "support/seeds.h"
#include "support/workloads.h"

#include <carom/scene_file.h>

#include <set>

using namespace carom;
using namespace carom::test;

namespace {

/// Columns of unit squares side by side, each sharing a side with the next.
struct Polyomino {
    std::set<std::pair<int, int>> cells;
    Polygon outline;

    explicit Polyomino(Random& random) {
        const auto upTo = [&](int most) { return static_cast<int>(random.next() % (most + 1)); };
        const bool transposed = upTo(1) == 0;
        const auto at = [&](int x, int y) {
            return transposed ? Vec2{1.0 * y, 1.0 * x} : Vec2{1.0 * x, 1.0 * y};
        };
        std::vector<Vec2> bottoms;
        for (int x = upTo(3), end = x + 1 + upTo(5), top = upTo(3), bottom = top + 1 + upTo(3); x < end;
             ++x) {
            for (int y = top; y < bottom; ++y)
                cells.emplace(at(x, y).x, at(x, y).y);
            outline.points.insert(outline.points.end(), {at(x, top), at(x + 1, top)});
            bottoms.insert(bottoms.begin(), {at(x + 1, bottom), at(x, bottom)});
            const int shared = top + upTo(bottom - top - 1);
            top = shared - upTo(2);
            bottom = shared + 1 + upTo(2);
        }
        outline.points.insert(outline.points.end(), bottoms.begin(), bottoms.end());
    }
};

/// Polyominoes part soonest at a whole offset, and there they overlap only if they share a cell.
double depthByCells(const Polyomino& a, const Polyomino& b) {
    double depth = infinity;
    for (int x = -12; x <= 12; ++x)
        for (int y = -12; y <= 12; ++y)
            if (std::none_of(b.cells.begin(), b.cells.end(), [&](const auto& cell) {
                    return a.cells.contains({cell.first + x, cell.second + y});
                }))
                depth = std::min(depth, std::hypot(x, y));
    return depth;
}

/// Any shape with its points on a small grid, so that many are in line. Polygons often cross themselves.
Geometry onAGrid(Random& random) {
    std::vector<Vec2> points(2 + random.next() % 5);
    for (Vec2& point : points)
        point = {static_cast<double>(random.next() % 5), static_cast<double>(random.next() % 5)};
    const std::array<Geometry, 6> kinds{Polygon{points},
                                        Polygon{points},
                                        Polyline{points},
                                        Circle{points[0], 1},
                                        Capsule{points[0], points[1], 0.5},
                                        Rect{points[0].x, points[0].y, 1, 2}};
    return kinds[random.next() % kinds.size()];
}

Polygon blob(Vec2 centre, int count, double roughness, Random& random) {
    Polygon polygon;
    for (int i = 0; i < count; ++i) {
        const double radius = 100 + 20 * direction(360.0 * 7 * i / count).y + random.between(0, roughness);
        polygon.points.push_back(centre + direction(360.0 * i / count) * radius);
    }
    return polygon;
}

Relation relationAfterTheMove(const Geometry& a, const Geometry& b, const Separation& found) {
    return relation(separation(a, translated(b, found.normal * -found.distance)).distance);
}

} // namespace

class PenetrationTest : public QObject {
    Q_OBJECT
private slots:
    void polyominoesPartAsTheirCellsDo_data() { addSeeds(10); }
    void polyominoesPartAsTheirCellsDo() {
        QFETCH(int, seed);
        Random random(seed);
        for (int pair = 0; pair < 100; ++pair) {
            const Polyomino a(random);
            const Polyomino b(random);
            VERIFY_NEAR(std::max(-separation(a.outline, b.outline).distance, 0.0), depthByCells(a, b), 1e-9);
        }
    }

    void onAGridTheMovePartsAndNoShorterOneDoes_data() { addSeeds(5); }
    void onAGridTheMovePartsAndNoShorterOneDoes() {
        QFETCH(int, seed);
        Random random(seed);
        for (int pair = 0; pair < 100; ++pair) {
            const Geometry a = onAGrid(random);
            const Geometry b = onAGrid(random);
            const Separation found = separation(a, b);
            const std::string both = formatScene(sceneOf({a, b}));
            if (relation(found.distance) != Relation::Overlapping)
                continue;
            QVERIFY2(relationAfterTheMove(a, b, found) == Relation::Touching, both.c_str());
            const ConvexParts first = convexPartsOf(a);
            const ConvexParts second = convexPartsOf(b);
            for (int x = -16; x <= 16; ++x)
                for (int y = -16; y <= 16; ++y)
                    if (const Vec2 offset{x / 4.0 + 0.0013, y / 4.0 + 0.0007};
                        length(offset) < -found.distance - 1e-5)
                        QVERIFY2(overlap(first, second, offset, 1e-6),
                                 concat(both, offset.x, " ", offset.y).c_str());
        }
    }

    void aPegFitsASlotWithinTheTolerance() {
        const Polygon slot{{{0, 0}, {10, 0}, {10, 30}, {20, 30}, {20, 0}, {30, 0}, {30, 90}, {0, 90}}};
        const Rect peg{9.999, -10, 10.002, 42};
        VERIFY_NEAR(separation(slot, peg, 0.01).distance, -2.0, 1e-6);
        VERIFY_NEAR(separation(slot, peg).distance, -20.001, 1e-9);
    }

    void aTouchAtACutHasTheNormalOfTheFace() {
        const Polygon ceiling{{{0, 0}, {10, 5}, {20, 0}, {20, 10}, {0, 10}}};
        for (const double x : {6.0, 10.0})
            VERIFY_NEAR(separation(ceiling, Rect{x, 10, 4, 4}).normal, (Vec2{0, 1}), 1e-12);
    }

    void separateTakesTheShortestWay() {
        const Polygon ell{{{100, 100}, {200, 100}, {200, 300}, {400, 300}, {400, 400}, {100, 400}}};
        const std::vector<Geometry> coin{Circle{{180, 330}, 5}};
        const Separated separated = separate(
            coin, [&](std::size_t, const Box&) { return std::vector<Geometry>{ell}; },
            [](std::size_t, std::size_t) { return true; }, defaultTolerance);
        VERIFY_NEAR(separated.offsets[0], (Vec2{25, -35}), 1e-9);
    }

    void aThousandVerticesEachAreExact() {
        Random random(1);
        const Polygon a = blob({0, 0}, 1000, 0, random);
        const Polygon b = blob({40, 10}, 1000, 0, random);
        const Separation found = separation(a, b);
        QVERIFY(!found.approximate);
        QCOMPARE(relationAfterTheMove(a, b, found), Relation::Touching);
        const ConvexParts first = convexPartsOf(a);
        const ConvexParts second = convexPartsOf(b);
        for (int degrees = 0; degrees < 360; ++degrees)
            QVERIFY(overlap(first, second, direction(degrees) * (-0.999 * found.distance), 1e-6));
    }

    void theLargestPolygonsGetAMoveThatPartsThem() {
        Random random(2);
        const Polygon a = blob({0, 0}, 10'000, 2, random);
        const Polygon b = blob({40, 10}, 10'000, 2, random);
        const Separation found = separation(a, b);
        QVERIFY(found.approximate);
        QCOMPARE(relationAfterTheMove(a, b, found), Relation::Touching);
        QVERIFY((FindingFilter{.maxDepth = 1}.passes(sceneOf({a, b}), {0, 1, Relation::Overlapping, found})));
        QVERIFY(-found.distance < 244); // Each lies within 122 of its centre.
    }

    void theLargestPolygonsCanShareAJaggedSide() {
        Random random(3);
        Polygon left{{{-100, 1000}, {-100, 0}}};
        Polygon right{{{100, 1000}, {100, 0}}};
        for (int i = 0; i < 9998; ++i) {
            left.points.push_back({random.between(-5, 5), i * 1000.0 / 9997});
            right.points.push_back(left.points.back());
        }
        QCOMPARE(relation(separation(left, right).distance), Relation::Touching);
        VERIFY_NEAR(separation(left, translated(right, {-0.003, 0.004})).distance, -0.005, 2e-6);
    }
};

CAROM_TEST_SUITE(PenetrationTest)
#include "penetration_test.moc"
