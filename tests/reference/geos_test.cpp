// Random pairs of every kind of shape, against GEOS.

#include "editing/transform.h"
#include "support/checks.h"
#include "support/random_scenes.h"

#include <geos_c.h>

#include <memory>
#include <numbers>

using namespace carom;
using namespace carom::test;

namespace {

/// A shape as GEOS sees it: what is within `radius` of `core`.
struct Reference {
    std::shared_ptr<GEOSGeometry> core;
    double radius = 0;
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
    std::string list;
    for (const Vec2 point : points)
        appendAll(list, list.empty() ? "" : ",", point.x, " ", point.y);
    const std::string text = filled ? concat("POLYGON((", list, "))")
                                    : concat(points.size() == 1 ? "POINT(" : "LINESTRING(", list, ")");
    return {{GEOSGeomFromWKT(text.c_str()), GEOSGeom_destroy}, radiusOf(geometry) ? *radiusOf(geometry) : 0};
}

/// Zero or less if they meet; exact unless the cores themselves do.
double gapBetween(const Geometry& a, const Geometry& b) {
    const Reference p = referenceOf(a);
    const Reference q = referenceOf(b);
    double cores = std::numeric_limits<double>::quiet_NaN();
    GEOSDistance(p.core.get(), q.core.get(), &cores);
    return cores - p.radius - q.radius;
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
};

QTEST_APPLESS_MAIN(GeosTest)
#include "geos_test.moc"
