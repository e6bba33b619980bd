#include "contacts/live_contacts.h"
#include "geometry/convex_cut.h"
#include "geometry/convex_parts.h"
#include "geometry/decades.h"
#include "geometry/outline.h"
#include "geometry/region.h"
#include "geometry/self_crossing.h"
#include "scene/edit.h"
#include "support/checks.h"
#include "support/random_edits.h"
#include "support/random_scenes.h"
#include "support/seeds.h"
#include "support/workloads.h"

#include <numbers>

using namespace carom;
using namespace carom::test;

namespace {

Polygon ell() {
    return {{{0, 0}, {10, 0}, {10, 20}, {30, 20}, {30, 30}, {0, 30}}};
}

Relation relationOf(const Geometry& a, const Geometry& b) {
    return relation(separation(a, b).distance);
}

/// Every pair measured, with no index at all.
std::vector<Contact> allPairs(const Scene& scene, double gap) {
    std::vector<Contact> pairs;
    for (Index a = 0; a < scene.shapes.size(); ++a)
        for (Index b = a + 1; b < scene.shapes.size(); ++b)
            if (const Separation found = separation(scene.shapes[a].geometry, scene.shapes[b].geometry);
                found.distance <= gap)
                pairs.push_back({a, b, relation(found.distance), found});
    return pairs;
}

} // namespace

class GeometryTest : public QObject {
    Q_OBJECT
private slots:
    void contactPointIsBetweenTheSurfaces() {
        VERIFY_NEAR(separation(Circle{{0, 0}, 20}, Circle{{30, 40}, 30}).point, (Vec2{12, 16}), 1e-12);
        VERIFY_NEAR(separation(Rect{0, 0, 10, 10}, Rect{14, 6, 10, 10}).point, (Vec2{12, 8}), 1e-12);
        VERIFY_NEAR(separation(Rect{0, 0, 10, 10, 90}, Capsule{{16, 6}, {16, 30}, 2}).point, (Vec2{12, 8}),
                    1e-12);
    }

    void fastPathAgreesWithTheGeneralOne() {
        const Scene scene = scatter(200);
        for (const Shape& a : scene.shapes)
            for (const Shape& b : scene.shapes)
                VERIFY_NEAR(separation(a.geometry, b.geometry).distance,
                            separation(convexPartsOf(a.geometry), convexPartsOf(b.geometry), defaultTolerance)
                                .distance,
                            1e-11);
    }

    void movingByTheDistanceLeavesConvexShapesTouching() {
        Random random(3);
        for (int tried = 0; tried < 3000;) {
            const Geometry a = randomObstacle(random, {0, 0}, 100);
            const Geometry b =
                randomObstacle(random, {random.between(-90, 90), random.between(-90, 90)}, 100);
            const Separation found = separation(a, b);
            VERIFY_NEAR(separation(b, a).distance, found.distance, 1e-10);
            if (convexPartsOf(a).pieces.size() > 1 || convexPartsOf(b).pieces.size() > 1)
                continue;
            ++tried;
            VERIFY_NEAR(separation(a, translated(b, found.normal * -found.distance)).distance, 0.0, 1e-10);
        }
    }

    void convexPiecesMakeUpThePolygon() {
        Random random(4);
        for (int i = 0; i < 3000; ++i) {
            const Skeleton skeleton = skeletonOf(randomObstacle(random, {5, 5}, 100));
            if (!skeleton.closed)
                continue;
            double area = 0;
            for (const std::vector<Vec2>& piece : cutIntoConvex(skeleton.points)) {
                QVERIFY(isConvex(piece));
                area += signedArea(piece);
            }
            VERIFY_NEAR(area, signedArea(skeleton.points), 1e-9);
        }
    }

    void polygonsOfManyVerticesActLikeTheirCircles() {
        const auto regular = [](Vec2 centre, double radius, int count) {
            Polygon polygon;
            for (int i = 0; i < count; ++i)
                polygon.points.push_back(centre + direction(360.0 * i / count) * radius);
            return polygon;
        };
        // Each lies inside its circle by at most r (1 - cos(pi / n)): 4.94e-4 and 2.51e-4.
        for (int degrees = 0; degrees < 360; degrees += 17)
            for (const double apart : {20.0, 129.9, 130.1, 900.0}) {
                const double distance =
                    separation(regular({}, 100, 1000), regular(direction(degrees) * apart, 30, 769)).distance;
                QVERIFY(distance >= apart - 130 - 1e-9 && distance <= apart - 130 + 7.5e-4);
            }
    }

    void anglesAgreeWithTheSystemsArcTangent() {
        for (int degrees = -135; degrees <= 180; degrees += 45) {
            const Vec2 way = direction(degrees);
            QVERIFY(degreesOf(Vec2{std::round(way.x) + 0.0, std::round(way.y) + 0.0} * 7) == degrees);
        }
        QVERIFY(degreesOf({}) == 0 && degreesOfCosine(1) == 0 && degreesOfCosine(-1) == 180);
        Random random(1);
        for (int round = 0; round < 100'000; ++round) {
            const Vec2 way{random.between(-1, 1), random.between(-1, 1) * (round % 4 == 0 ? 1e-9 : 1)};
            const auto expected = static_cast<double>(std::atan2(static_cast<long double>(way.y), way.x) *
                                                      180 / std::numbers::pi_v<long double>);
            VERIFY_NEAR(degreesOf(way), expected, 1e-15 * std::abs(expected));
        }
    }

    void powersOfTenAreThoseThatTextGives() {
        for (int exponent = -22; exponent <= 22; ++exponent) {
            const double power = *parseNumber(concat("1e", exponent));
            QVERIFY(powerOfTen(exponent) == power);
            QCOMPARE(decadeOf(power), exponent);
            QCOMPARE(decadeOf(std::nextafter(power, 0)), exponent - 1);
        }
        QCOMPARE(decadeOf(3e250), 250);
        QCOMPARE(decadeOf(3e-250), -250);
        QVERIFY(decadeOf(0) <= -300 && decadeOf(infinity) >= 299);
    }

    void cutsDoNotDecideTheRelation() {
        QCOMPARE(relationOf(ell(), Point{{10, 25}}), Relation::Overlapping);
        QCOMPARE(relationOf(Polyline{{{10, 20}, {10, 30}}}, ell()), Relation::Overlapping);
        QCOMPARE(relationOf(ell(), Polyline{{{10, 0}, {10, 20}}}), Relation::Touching);
        QCOMPARE(relationOf(ell(), Rect{10, 5, 15, 15}), Relation::Touching);
        QCOMPARE(relationOf(ell(), ell()), Relation::Overlapping);
        const Polyline vee{{{-5, -5}, {0, 0}, {5, -5}}};
        QCOMPARE(relationOf(vee, Polyline{{{0, -3}, {0, 4}}}), Relation::Overlapping);
        QCOMPARE(relationOf(vee, Polyline{{{-4, 0}, {4, 0}}}), Relation::Touching);
    }

    void aLineThroughAPinchOrAlongACutOverlaps() {
        const Polygon hourglass{{{0, 0}, {5, 5}, {10, 0}, {10, 10}, {5, 5}, {0, 10}}};
        VERIFY_NEAR(separation(hourglass, Polyline{{{5, -20}, {5, 30}}}).distance, -5.0, 1e-9);
        QCOMPARE(relationOf(hourglass, Polyline{{{5, -20}, {5, 5}}}), Relation::Touching);
        // It enters through the long edge, and ends at the inner corner.
        const Polygon hook{{{0, 10}, {30, 30}, {30, 40}, {20, 30}, {0, 30}}};
        VERIFY_NEAR(separation(hook, Polyline{{{20, 10}, {20, 30}}}).distance, -20 / std::sqrt(13.0), 1e-9);
    }

    void untidyPolygonsAreHarmless() {
        const Polygon square{{{0, 0}, {0, 0}, {0, 5}, {0, 10}, {10, 10}, {10, 0}, {0, 0}}};
        VERIFY_NEAR(separation(square, Rect{8, 2, 5, 5}).distance, -2.0, 1e-12);
        const Polygon bowTie{{{0, 0}, {10, 10}, {10, 0}, {0, 10}}};
        QVERIFY(selfCrossing(bowTie) == (Vec2{5, 5}));
        QCOMPARE(relationOf(bowTie, bowTie), Relation::Overlapping);
        const Polygon crossedAtAVertex{{{0, 0}, {5, 4}, {10, 10}, {10, 0}, {5, 4}, {0, 12}}};
        QVERIFY(selfCrossing(crossedAtAVertex) == (Vec2{5, 4}));
        QVERIFY(!selfCrossing(Polygon{{{0, 0}, {5, 4}, {10, 0}, {10, 10}, {5, 4}, {0, 12}}}));
        QCOMPARE(relationOf(bowTie, Rect{0.5, 4.5, 1, 1}), Relation::Overlapping);
        QCOMPARE(relationOf(bowTie, Rect{4.5, 0, 1, 1}), Relation::Apart);
    }

    void sharedRegionHasTheAreaOfTheLens() {
        const auto region =
            sharedRegion(convexPartsOf(Circle{{0, 0}, 1}), convexPartsOf(Circle{{1, 0}, 1}), 1e-5);
        QCOMPARE(region.size(), 1U);
        VERIFY_NEAR(signedArea(region[0]), 2 * std::numbers::pi / 3 - std::sqrt(3.0) / 2, 1e-4);
    }

    void cornerOfTheBoundsIsNotTheShape() {
        QCOMPARE(placement(Circle{{-8, -8}, 10}, {{0, 0}, {100, 100}}), Placement::Outside);
        QCOMPARE(placement(Rect{-10, -10, 200, 200}, {{0, 0}, {100, 100}}), Placement::Crossing);
    }

    void everyIndexFindsAllPairsAsShapesMove() {
        for (const SpatialIndexKind kind :
             {SpatialIndexKind::Fastest, SpatialIndexKind::Quadtree, SpatialIndexKind::BruteForce})
            for (Scene scene : {scatter(300), uneven(300), sceneOf({Point{}, Point{}})}) {
                Random random(5);
                LiveContacts live(scene, {2, kind});
                for (int round = 0; round < 12; ++round) {
                    QVERIFY(live.contacts().pairs == allPairs(scene, 2));
                    std::vector<LiveContacts::Move> moves;
                    for (auto index = static_cast<Index>(round % 5); index < scene.shapes.size();
                         index += round < 6 ? 40 : 6) {
                        Geometry& geometry = scene.shapes[index].geometry;
                        geometry = translated(geometry,
                                              direction(random.between(0, 360)) * (round % 4 == 0 ? 900 : 9));
                        moves.push_back({index, geometry});
                    }
                    live.apply(moves);
                }
            }
    }

    void contactsRefuseWhatIsNotANumber() {
        VERIFY_HAS(errorOf([] {
                       findContacts(sceneOf({Point{}, Circle{{std::nan(""), 0}, 1}}));
                   }),
                   R"(shape "b": "x" must be between)");
    }

    void touchesAndGapsMakeRoomForOverlaps() {
        std::vector<Geometry> row;
        row.reserve(100);
        for (int i = 0; i < 100; ++i)
            row.emplace_back(Rect{10.0 * i, 0, i == 70 || i == 90 ? 9.5 : i == 98 ? 11 : 10, 10});
        const auto listed = [&](std::size_t most, Relation kind) {
            const Contacts found = findContacts(sceneOf(row), {1, SpatialIndexKind::Fastest, most});
            return std::tuple(std::count_if(found.pairs.begin(), found.pairs.end(),
                                            [&](const Contact& contact) { return contact.relation == kind; }),
                              found.truncated, found.missesFindings);
        };
        QVERIFY(listed(99, Relation::Touching) == std::tuple(96, false, false));
        QVERIFY(listed(10, Relation::Touching) == std::tuple(7, true, false));
        QVERIFY(listed(3, Relation::Apart) == std::tuple(2, true, false));
        QVERIFY(listed(1, Relation::Overlapping) == std::tuple(1, true, true));
    }

    void aSearchThatGivesUpSaysSo() {
        const Contacts found =
            findContacts(sceneOf(std::vector<Geometry>(1000, Point{})), {0, SpatialIndexKind::Fastest, 10});
        QVERIFY(found.truncated && found.missesFindings);
    }

    void aListWithoutAllTouchesStillFollowsMoves() {
        std::vector<Geometry> tiles;
        tiles.reserve(400);
        for (int i = 0; i < 400; ++i)
            tiles.emplace_back(Rect{30.0 * (i / 2 % 20) + 10 * (i % 2), 20.0 * std::floor(i / 40.0), 10, 10});
        Scene scene = sceneOf(tiles);
        LiveContacts live(scene, {0, SpatialIndexKind::Fastest, 60});
        Random random(7);
        for (int round = 0; round < 100; ++round) {
            const auto index = static_cast<Index>(random.next() % 400);
            Geometry& geometry = scene.shapes[index].geometry;
            geometry = translated(geometry, {5.0 * static_cast<double>(random.next() % 5) - 10, 0});
            live.apply(std::vector<LiveContacts::Move>{{index, geometry}});
            const LiveContacts whole(scene, {});
            QVERIFY(live.contacts().truncated && !live.contacts().missesFindings);
            for (Index shape = 0; shape < 400; ++shape)
                QCOMPARE(live.relationOf(shape), whole.relationOf(shape));
        }
    }

    void contactsFollowEditsAsANewSearchFindsThem_data() {
        QTest::addColumn<int>("capOverPairs");
        QTest::addColumn<int>("kind");
        QTest::newRow("whole") << 100'000 << 0;
        QTest::newRow("at the cap") << 0 << 0;
        QTest::newRow("without all touches") << -300 << 0;
        QTest::newRow("without all findings") << -100'000 << 0;
        QTest::newRow("quadtree") << 100'000 << 1;
    }

    void contactsFollowEditsAsANewSearchFindsThem() {
        QFETCH(int, capOverPairs);
        QFETCH(int, kind);
        Random random(11);
        Scene scene = tiledScene(random, 700);
        const auto pairs = static_cast<int>(findContacts(scene, {1}).pairs.size());
        const ContactOptions options{1, static_cast<SpatialIndexKind>(kind),
                                     static_cast<std::size_t>(std::max(pairs + capOverPairs, 20))};
        LiveContacts live(scene, options);
        Edit undo;
        for (int round = 0; round < 120; ++round) {
            undo = apply(scene, round % 3 == 2 ? std::move(undo) : randomEdit(random, scene));
            const auto movesOf = [&](const std::vector<Index>& shapes) {
                return listOf(shapes, [&](Index shape) {
                    return LiveContacts::Move{shape, scene.shapes[shape].geometry};
                });
            };
            if (undo.isStructural())
                live.restructure(scene, renumberingOf(scene, undo), movesOf(undo.removed),
                                 options.maxContacts);
            else
                live.apply(movesOf(indicesOf(undo.replaced)));
            QCOMPARE(differenceBetween(live, LiveContacts(scene, options)), "");
        }
    }

    void crowdIsCappedButHighlightedInFull() {
        std::vector<Geometry> shapes(300, Circle{{50, 50}, 5});
        shapes.insert(shapes.end(), {Rect{200, 0, 5, 5}, Rect{205, 0, 5, 5}, Point{{400, 400}}});
        const LiveContacts live(sceneOf(shapes), {0, SpatialIndexKind::Fastest, 100});
        QVERIFY(live.contacts().truncated);
        QCOMPARE(live.contacts().pairs.size(), 100U);
        for (Index shape = 0; shape < shapes.size(); ++shape)
            QCOMPARE(live.relationOf(shape), shape < 300   ? Relation::Overlapping
                                             : shape < 302 ? Relation::Touching
                                                           : Relation::Apart);
    }
};

CAROM_TEST_SUITE(GeometryTest)
#include "geometry_test.moc"
