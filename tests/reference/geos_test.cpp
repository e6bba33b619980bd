// Random pairs of every kind of shape, against GEOS.

#include "editing/transform.h"
#include "geometry/outline.h"
#include "support/checks.h"
#include "support/random_scenes.h"
#include "support/seeds.h"

#include <carom/shape_set.h>

#include <geos_c.h>

#include <memory>
#include <numbers>

using namespace carom;
using namespace carom::test;

namespace {

using Geos = std::shared_ptr<GEOSGeometry>;

Geos own(GEOSGeometry* geometry) {
    return {geometry, GEOSGeom_destroy};
}

std::string listOf(std::span<const Vec2> points) {
    std::string list;
    for (const Vec2 point : points)
        appendAll(list, list.empty() ? "" : ",", point.x, " ", point.y);
    return list;
}

/// A shape as GEOS sees it: what is within `radius` of `core`.
struct Reference {
    Geos core;
    double radius = 0;
    std::vector<Vec2> points; ///< A filled shape's list ends with its first point again.
    bool filled = false;
};

Reference referenceOf(Geometry geometry) {
    std::vector<Vec2> points = verticesOf(geometry);
    if (const auto* rect = std::get_if<Rect>(&geometry)) {
        const double cosine = std::cos(rect->rotation * std::numbers::pi / 180);
        const double sine = std::sin(rect->rotation * std::numbers::pi / 180);
        for (const Vec2 sign : {Vec2{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
            const Vec2 half{sign.x * rect->width / 2, sign.y * rect->height / 2};
            points.push_back({rect->x + rect->width / 2 + half.x * cosine - half.y * sine,
                              rect->y + rect->height / 2 + half.x * sine + half.y * cosine});
        }
    }
    const bool filled = std::holds_alternative<Rect>(geometry) || std::holds_alternative<Polygon>(geometry);
    if (filled || points.empty())
        points.push_back(filled ? points[0] : anchorOf(geometry));
    const std::string text = filled
                                 ? concat("POLYGON((", listOf(points), "))")
                                 : concat(points.size() == 1 ? "POINT(" : "LINESTRING(", listOf(points), ")");
    return {own(GEOSGeomFromWKT(text.c_str())), radiusOf(geometry) ? *radiusOf(geometry) : 0, points, filled};
}

/// Zero or less if they meet; exact unless the cores themselves do.
double gapBetween(const Geometry& a, const Geometry& b) {
    const Reference p = referenceOf(a);
    const Reference q = referenceOf(b);
    double cores = std::numeric_limits<double>::quiet_NaN();
    GEOSDistance(p.core.get(), q.core.get(), &cores);
    return cores - p.radius - q.radius;
}

/// The offsets of `b` at which it meets `a`: what each edge sweeps along each other, and each filled shape
/// about one point of the other. All are grown by the radii, and by `slack`, which closes the seams between
/// them. They are grown before they are merged, since GEOS would first smooth the union's dents by 1% of the
/// radius.
Geos minkowskiDifference(const Reference& a, const Reference& b, double slack) {
    const double radius = a.radius + b.radius;
    std::vector<GEOSGeometry*> parts;
    const auto add = [&](const std::string& text, bool hull) {
        const Geos part = own(GEOSGeomFromWKT(text.c_str()));
        parts.push_back(GEOSBuffer((hull ? own(GEOSConvexHull(part.get())) : part).get(), radius + slack,
                                   radius > 0 ? 64 : 1));
    };
    const auto addShifted = [&](std::vector<Vec2> points, double sign, Vec2 offset) {
        for (Vec2& point : points)
            point = point * sign + offset;
        add(concat("POLYGON((", listOf(points), "))"), false);
    };
    forEachEdge(a.points, false, [&](Vec2 p, Vec2 q) {
        forEachEdge(b.points, false, [&](Vec2 r, Vec2 s) {
            add(concat("MULTIPOINT(", listOf(std::array{p - r, p - s, q - r, q - s}), ")"), true);
        });
    });
    if (a.filled)
        addShifted(a.points, 1, -b.points[0]);
    if (b.filled)
        addShifted(b.points, -1, a.points[0]);
    const Geos all = own(GEOSGeom_createCollection(GEOS_GEOMETRYCOLLECTION, parts.data(), parts.size()));
    return own(GEOSUnaryUnion(all.get()));
}

double distanceToOutline(const Geos& area, Vec2 point) {
    double distance = std::numeric_limits<double>::quiet_NaN();
    GEOSDistance(own(GEOSBoundary(area.get())).get(), own(GEOSGeom_createPointFromXY(point.x, point.y)).get(),
                 &distance);
    return distance;
}

/// Ground of `count` bumpy steps, 400 wide and about 100 deep.
Polygon hills(Random& random, int count) {
    Polygon ground{{{400, 200}, {0, 200}}};
    const double waves = random.between(1, 6);
    const double roughness = random.between(0, 8);
    for (int i = 0; i <= count; ++i)
        ground.points.push_back({400.0 * i / count, 100 + 40 * direction(360 * waves * i / count).y +
                                                        random.between(0, roughness)});
    return ground;
}

void compareDepth(const Geometry& a, const Geometry& b) {
    const Separation found = separation(a, b);
    const Reference p = referenceOf(a);
    const Reference q = referenceOf(b);
    const Geos blocked = minkowskiDifference(p, q, 1e-6);
    // GEOS cuts a quarter circle into 64 chords.
    const double within = 1e-4 + 1e-3 * (p.radius + q.radius);
    VERIFY_NEAR(-found.distance, distanceToOutline(blocked, {}), within);
    VERIFY_NEAR(distanceToOutline(blocked, found.normal * -found.distance), 0.0, within);
    QVERIFY(!found.approximate);
}

/// The least gap during a move: each edge of the mover sweeps a parallelogram.
double gapOnTheWay(const Geometry& still, const Geometry& mover, Vec2 move) {
    const Reference p = referenceOf(still);
    const Reference q = referenceOf(mover);
    double least = gapBetween(still, mover);
    forEachEdge(q.points, false, [&](Vec2 from, Vec2 to) {
        const std::string corners =
            concat("MULTIPOINT(", listOf(std::array{from, to, from + move, to + move}), ")");
        double cores = std::numeric_limits<double>::quiet_NaN();
        GEOSDistance(p.core.get(), own(GEOSConvexHull(own(GEOSGeomFromWKT(corners.c_str())).get())).get(),
                     &cores);
        least = std::min(least, cores - p.radius - q.radius);
    });
    return least;
}

} // namespace

class GeosTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { initGEOS(nullptr, nullptr); }
    void cleanupTestCase() { finishGEOS(); }

    void distancesAndRelationsAgree() {
        Random random(11);
        int overlapping = 0;
        for (int pair = 0; pair < 50'000; ++pair) {
            const Geometry a = randomObstacle(random, {0, 0}, random.between(10, 200));
            const Geometry b = randomObstacle(random, {random.between(-60, 60), random.between(-60, 60)}, 80);
            const Separation found = separation(a, b);
            if (const double gap = gapBetween(a, b); gap > 0) {
                VERIFY_NEAR(found.distance, gap, 1e-9);
                VERIFY_NEAR(gapBetween(a, translated(b, found.normal * (-gap / 2))), gap / 2, 1e-9);
                continue;
            }
            ++overlapping;
            QVERIFY(found.distance < 0);
            // No shorter move parts them.
            const Vec2 move = direction(random.between(0, 360)) * (-0.999 * found.distance);
            QVERIFY(gapBetween(a, translated(b, move)) <= 0);
        }
        QVERIFY(overlapping > 10'000 && overlapping < 40'000);
    }

    void castsStopAtTheFirstTouch_data() { addSeeds(30); }
    void castsStopAtTheFirstTouch() {
        QFETCH(int, seed);
        Random random(seed);
        const auto anywhere = [&] { return Vec2{random.between(0, 400), random.between(-300, 100)}; };
        ShapeSet set;
        set.add(hills(random, 40));
        for (int i = 0; i < 8; ++i)
            set.moveBy(set.add(randomObstacle(random, {}, random.between(10, 150))), anywhere());
        int hits = 0;
        for (int cast = 0; cast < 40; ++cast) {
            const Vec2 from = anywhere();
            const Vec2 move = (anywhere() - from) * 1.5;
            const bool isRay = cast % 3 == 0;
            const Geometry mover = isRay ? Point{from} : randomObstacle(random, from, random.between(5, 60));
            const std::optional<CastHit> hit = isRay ? set.castRay(from, move) : set.castShape(mover, move);
            if (hit && hit->startedInside) {
                QVERIFY(hit->time == 0 && gapBetween(set.geometry(hit->shape), mover) <= 0);
                continue;
            }
            // Until just before the hit, the way is clear.
            for (const ShapeHandle shape : set.handles())
                QVERIFY(gapOnTheWay(set.geometry(shape), mover, move * (hit ? hit->time - 1e-9 : 1)) > 0);
            if (!hit)
                continue;
            ++hits;
            const Geometry still = set.geometry(hit->shape);
            const Geometry there = translated(mover, move * hit->time);
            VERIFY_NEAR(gapBetween(still, there), 0.0, 1e-9);
            VERIFY_NEAR(gapBetween(still, Point{hit->point}), 0.0, 1e-9);
            VERIFY_NEAR(gapBetween(there, Point{hit->point}), 0.0, 1e-9);
            // Only along the true normal does the gap grow as fast as the shape moves.
            VERIFY_NEAR(gapBetween(still, translated(there, hit->normal * 1e-5)), 1e-5, 1e-11);
        }
        QVERIFY(hits >= 3);
    }

    void depthIsTheWayOutOfTheMinkowskiDifference_data() { addSeeds(300); }
    void depthIsTheWayOutOfTheMinkowskiDifference() {
        QFETCH(int, seed);
        Random random(seed);
        for (;;) {
            const bool inHills = seed % 3 == 0;
            const Geometry a = inHills ? hills(random, 40) : randomObstacle(random, {200, 130}, 200);
            const Geometry b = randomObstacle(random, {random.between(150, 250), random.between(80, 180)},
                                              random.between(10, 200));
            if (gapBetween(a, b) <= 0 && !(isConvex(skeletonOf(a)) && isConvex(skeletonOf(b))))
                return seed % 2 == 0 ? compareDepth(a, b) : compareDepth(b, a);
        }
    }
};

CAROM_TEST_SUITE(GeosTest)
#include "geos_test.moc"
