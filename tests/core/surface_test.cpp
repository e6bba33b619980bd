// Lint on floors that are drawn by hand. Move-and-slide, which shares no code with lint, is the judge.

#include "geometry/shapes.h"
#include "lint/fixer.h"
#include "support/checks.h"
#include "support/floors.h"
#include "support/seeds.h"

#include <carom/shape_set.h>

using namespace carom;
using namespace carom::test;

namespace {

constexpr Vec2 player{10, 14};

Level levelOfSolids(const std::vector<Geometry>& solids, const LevelRules& rules = {.player = player}) {
    Scene scene;
    for (const Geometry& solid : solids)
        scene.shapes.push_back({concat(scene.shapes.size()), solid});
    return levelOf(scene, rules);
}

std::vector<Finding> seamsOf(const Level& level) {
    Surveyor surveyor;
    std::vector<Finding> findings = lint(level, surveyor).findings;
    std::erase_if(findings, std::not_fn(&Finding::isSeam));
    return findings;
}

/// Walks a box along the floor, and gives its front foot wherever it is stopped. It is then lifted over.
std::vector<Vec2> snagsOf(const Level& level, double way) {
    ShapeSet shapes;
    Box extent = emptyBox;
    for (const Collider& collider : level.colliders) {
        shapes.add(collider.geometry);
        extent = merged(extent, bounds(collider.geometry));
    }
    std::vector<Vec2> snags;
    Rect box{way > 0 ? extent.min.x + 3 : extent.max.x - 3 - player.x, extent.min.y - 20, player.x, player.y};
    const auto move = [&](Vec2 by, double snap) {
        SlideResult moved = shapes.moveAndSlide(box, by, {.up = {0, -1}, .snapDistance = snap});
        box = std::get<Rect>(translated(box, moved.offset));
        return moved;
    };
    move({0, 1000}, 0);
    while (box.x > extent.min.x + 2 && box.x + player.x < extent.max.x - 2 && snags.size() < 100) {
        if (move({way * 0.5, 0.1}, 3).offset.x * way > 0.01)
            continue;
        snags.push_back({way > 0 ? box.x + player.x : box.x, box.y + player.y});
        move({0, -4}, 0);
        move({way * 2, 0}, 0);
        move({0, 10}, 0);
    }
    return snags;
}

/// The widest stretch of the line at `y` that lies between solids, by rays.
double widestGapAt(const Level& level, double y) {
    ShapeSet shapes;
    for (const Collider& collider : level.colliders)
        shapes.add(collider.geometry);
    const auto hit = shapes.castRay({100.01, y}, {50, 0});
    return hit ? hit->point.x - 100.01 : infinity;
}

void fixEverything(std::vector<Level>& levels, std::size_t* count = nullptr) {
    const std::size_t made = fixAll(levels, 1, [](std::size_t, const Finding&) { return true; })[0];
    if (count)
        *count = made;
}

} // namespace

class SurfaceTest : public QObject {
    Q_OBJECT
private slots:
    void aBoxSnagsOnlyWhereLintHasAFinding_data() { addSeeds(200); }
    void aBoxSnagsOnlyWhereLintHasAFinding() {
        QFETCH(int, seed);
        std::vector levels{levelOfSolids(handDrawnFloor(seed))};
        for (const bool isFixed : {false, true}) {
            if (isFixed)
                fixEverything(levels);
            const Level& level = levels[0];
            const std::vector<Finding> seams = seamsOf(level);
            for (const double way : {1, -1})
                for (const Vec2 snag : snagsOf(level, way))
                    QVERIFY2(std::ranges::any_of(seams,
                                                 [&](const Finding& seam) {
                                                     return length(seam.place - snag) < 2 * usualSlip;
                                                 }),
                             concat("at ", snag.x, ", ", snag.y, isFixed ? " after the fixes" : "").c_str());
        }
    }

    void aBoxSnagsOnEachStepPastAGap_data() { addSeeds(200); }
    void aBoxSnagsOnEachStepPastAGap() {
        QFETCH(int, seed);
        const Level level = levelOfSolids(handDrawnFloor(seed));
        std::vector<Vec2> snags = snagsOf(level, 1);
        std::ranges::copy(snagsOf(level, -1), std::back_inserter(snags));
        for (const Finding& seam : seamsOf(level))
            // Move-and-slide glides over a hundredth of a pixel.
            if (seam.flaw == Flaw::PastGap && seam.facing == Vec2{0, -1} && seam.size > 0.02)
                QVERIFY2(std::ranges::any_of(
                             snags, [&](Vec2 snag) { return length(seam.place - snag) < 2 * usualSlip; }),
                         concat("at ", seam.place.x, ", ", seam.place.y).c_str());
    }

    void fixesAddNoSnagAndLeaveNothingForASecondRun_data() { addSeeds(60); }
    void fixesAddNoSnagAndLeaveNothingForASecondRun() {
        QFETCH(int, seed);
        const Level drawn = levelOfSolids(handDrawnFloor(seed));
        std::vector levels{drawn};
        std::size_t count = 0;
        fixEverything(levels, &count);
        QVERIFY(seamsOf(levels[0]).size() + count <= seamsOf(drawn).size());
        for (const double way : {1, -1})
            QVERIFY(snagsOf(levels[0], way).size() <= snagsOf(drawn, way).size());
        fixEverything(levels, &count);
        QCOMPARE(count, 0U);
    }

    void aCrackIsAsWideAsItsMouth_data() {
        QTest::addColumn<double>("top");
        QTest::addColumn<double>("bottom");
        for (const double top : {0.25, 1.5, 1.9})
            for (const double bottom : {-3.0, 0.0, 0.2})
                QTest::addRow("%g over %g", top, bottom) << top << bottom;
    }
    void aCrackIsAsWideAsItsMouth() {
        QFETCH(double, top);
        QFETCH(double, bottom);
        std::vector levels{
            levelOfSolids({Rect{0, 100, 100, 60},
                           Polygon{{{100 + top, 100}, {200, 100}, {200, 140}, {100 + bottom, 140}}}})};
        const std::vector<Finding> seams = seamsOf(levels[0]);
        QCOMPARE(seams.size(), 1U);
        QCOMPARE(seams[0].rule, Rule::Crack);
        VERIFY_NEAR(seams[0].size, top, 1e-4);
        VERIFY_NEAR(seams[0].place, (Vec2{100 + top / 2, 100}), 1e-4);
        fixEverything(levels);
        QCOMPARE(widestGapAt(levels[0], 100.001), 0);
    }

    void whatIsMeantIsNoFinding() {
        const Rect floor{0, 100, 100, 20};
        for (const Geometry& other :
             std::vector<Geometry>{Circle{{50, 92}, 8}, // The wedges beside it open gently.
                                   Polygon{{{41, 100}, {40, 99}, {40, 80}, {60, 80}, {60, 100}}}, // A bevel.
                                   Rect{104, 100, 50, 20},  // A gap without a lip.
                                   Rect{110.5, 99, 50, 21}, // The player falls in.
                                   Rect{104, 97, 50, 23}})  // A stair.
            QCOMPARE(seamsOf(levelOfSolids({floor, other})).size(), 0U);
    }

    void aLipNeedsNoPlayerToBeFound() {
        const std::vector<Finding> seams =
            seamsOf(levelOfSolids({Rect{0, 100, 100, 20}, Rect{104, 101, 100, 19}}, {}));
        QCOMPARE(seams.size(), 1U);
        QCOMPARE(seams[0].size, 1);
        QCOMPARE(seams[0].place, (Vec2{100, 100.5}));
    }

    void aLineThatPokesThroughAWallTakesTheBlame() {
        const std::vector<Finding> seams = seamsOf(
            levelOfSolids({Polyline{{{0, 96}, {112.02, 96}}}, Rect{96, 96, 16, 48}, Rect{96, 48, 16, 48}}));
        QCOMPARE(seams.size(), 1U);
        QCOMPARE(seams[0].shape, 0U);
        VERIFY_NEAR(seams[0].shift, (Vec2{-0.02, 0}), 1e-4);
    }
};

CAROM_TEST_SUITE(SurfaceTest)
#include "surface_test.moc"
