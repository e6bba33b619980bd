// Lint against answers that are counted on a grid, for random levels of upright rects.

#include "geometry/shapes.h"
#include "level/engine_shapes.h"
#include "level/trace.h"
#include "lint/fixer.h"
#include "support/checks.h"
#include "support/seeds.h"

#include <random>
#include <set>

using namespace carom;
using namespace carom::test;

namespace {

constexpr int side = 60;

/// Whole coordinates, so that a pixel is either solid or free.
struct Pixels {
    explicit Pixels(int seed) {
        std::mt19937 dice(seed);
        const auto below = [&](int count) { return static_cast<double>(dice() % count); };
        scene.settings.world = {0, 0, side, side};
        for (int count = 8 + seed % 40; count > 0; --count) {
            const Vec2 corner{below(side), below(side)};
            const Vec2 size =
                dice() % 2 == 0 ? Vec2{3 + below(30), 3 + below(4)} : Vec2{3 + below(4), 3 + below(30)};
            scene.shapes.push_back({concat(count), Rect{corner.x, corner.y, size.x, size.y}});
            for (int x = 0; x < size.x; ++x)
                for (int y = 0; y < size.y; ++y)
                    solid.emplace(corner.x + x, corner.y + y);
        }
    }

    void addOneWayPlatforms(int seed) {
        std::mt19937 dice(seed);
        for (int count = 0; count < 6; ++count) {
            const auto x = static_cast<int>(dice() % side) - 20;
            const auto y = static_cast<int>(dice() % (side - 10)) + 5;
            scene.shapes.push_back({concat("ledge", count), Rect{1.0 * x, 1.0 * y, 50, 4}});
            for (int across = 0; across < 50; ++across)
                tops.emplace(x + across, y);
        }
    }

    bool has(int x, int y) const { return solid.contains({x, y}); }

    /// The top-left corners that a box of 4 by 6 can go to while any of it is in the world.
    std::set<std::pair<int, int>> flood(int x, int y) const {
        std::set<std::pair<int, int>> seen;
        for (std::vector<std::pair<int, int>> open{{x, y}}; !open.empty();) {
            std::tie(x, y) = open.back();
            open.pop_back();
            bool fits = x > -4 && y > -6 && x < side && y < side;
            for (int pixel = 0; pixel < 24; ++pixel)
                fits = fits && !has(x + pixel % 4, y + pixel / 4);
            if (fits && seen.emplace(x, y).second) {
                open.insert(open.end(), {{x + 1, y}, {x - 1, y}, {x, y - 1}});
                if (std::ranges::none_of(std::array{0, 1, 2, 3}, [&](int across) {
                        return tops.contains({x + across, y + 6});
                    }))
                    open.emplace_back(x, y + 1);
            }
        }
        return seen;
    }

    /// The middles of the risers of one pixel that have two pixels of level outline on each side, with `room`
    /// free pixels over that.
    std::set<std::pair<double, double>> steps(int room) const {
        std::set<std::pair<double, double>> found;
        for (int turn = 0; turn < 8; ++turn)
            for (int x = -2; x < 2 * side; ++x)
                for (int y = -2; y < 2 * side; ++y) {
                    // Along u the outline runs, and along v it goes into the solid.
                    const auto at = [&](double u, double v) {
                        const Vec2 turned{turn % 2 == 0 ? u : -u, turn % 4 < 2 ? v : -v};
                        return turn < 4 ? Vec2{x + turned.x, y + turned.y} : Vec2{x + turned.y, y + turned.x};
                    };
                    const auto isSurface = [&](double u, double v) {
                        const auto isSolid = [&](Vec2 point) {
                            return has(static_cast<int>(std::floor(point.x)),
                                       static_cast<int>(std::floor(point.y)));
                        };
                        return isSolid(at(u, v + 0.5)) && !isSolid(at(u, v - 0.5)) &&
                               !isSolid(at(u, v + 0.5 - room));
                    };
                    if (isSurface(-0.5, 0) && isSurface(-1.5, 0) && isSurface(0.5, 1) && isSurface(1.5, 1))
                        found.emplace(at(0, 0.5).x, at(0, 0.5).y);
                }
        return found;
    }

    Scene scene;
    std::set<std::pair<int, int>> solid;
    std::set<std::pair<int, int>> tops; ///< The pixels at the tops of one-way platforms.
};

LintResult linted(const Level& level) {
    Surveyor surveyor;
    return lint(level, surveyor);
}

std::size_t countOf(const LintResult& result, Rule rule) {
    return std::ranges::count(result.findings, rule, &Finding::rule);
}

double areaOf(const std::vector<Shape>& shapes) {
    double area = 0;
    for (const Shape& shape : shapes)
        area += signedArea(verticesOf(shape.geometry));
    return area;
}

} // namespace

class LintTest : public QObject {
    Q_OBJECT
private slots:
    void theAreaAndTheStepsAreThoseOfThePixels_data() { addSeeds(20); }
    void theAreaAndTheStepsAreThoseOfThePixels() {
        QFETCH(int, seed);
        const Pixels pixels(seed);
        const Level level = levelOf(pixels.scene, {.slip = 1.01});
        const LintResult result = linted(level);
        VERIFY_NEAR(result.solidArea, pixels.solid.size(), 1e-6);
        VERIFY_NEAR(areaOf(mergedOutlines(level)), pixels.solid.size(), 1e-6);
        VERIFY_NEAR(areaOf(convexPieces(level)), pixels.solid.size(), 1e-6);
        std::set<std::pair<double, double>> steps;
        for (const Finding& finding : result.findings)
            if (finding.rule == Rule::Step && finding.flaw != Flaw::PastGap)
                steps.emplace(finding.place.x, finding.place.y);
        // A step within a slit may go either way.
        QVERIFY(std::ranges::includes(steps, pixels.steps(2)) &&
                std::ranges::includes(pixels.steps(1), steps));
    }

    void thePlayerGoesWhereAFloodOfPixelsDoes_data() { addSeeds(); }
    void thePlayerGoesWhereAFloodOfPixelsDoes() {
        QFETCH(int, seed);
        Pixels pixels(seed);
        const Selectors oneWay{Selector::parse("name:ledge*")};
        if (seed % 2 == 1)
            pixels.addOneWayPlatforms(seed);
        int start = 20 * side + 20;
        while (pixels.flood(start % side, start / side).empty())
            ++start;
        const int x = start % side;
        const int y = start / side;
        const auto reached = pixels.flood(x, y);
        pixels.scene.shapes.push_back(
            {.id = "spawn", .geometry = Rect{1.0 * x, 1.0 * y, 4, 6}, .sensor = true});
        std::size_t unreachable = 0;
        for (int goal = 0; goal < 100; ++goal) {
            const int column = 3 + goal % 10 * 6;
            const int row = 3 + goal / 10 * 6;
            pixels.scene.shapes.push_back({concat("goal", goal), Point{{column + 0.5, row + 0.5}}});
            unreachable += std::ranges::none_of(reached, [&](auto at) {
                return at.first <= column && column < at.first + 4 && at.second <= row && row < at.second + 6;
            });
        }
        QCOMPARE(countOf(linted(levelOf(pixels.scene, {.player = Vec2{4, 6},
                                                       .goals = {Selector::parse("name:goal*")},
                                                       .oneWay = oneWay})),
                         Rule::Unreachable),
                 unreachable);
        const LintResult result =
            linted(levelOf(pixels.scene, {.player = Vec2{4, 6}, .closed = true, .oneWay = oneWay}));
        // The way out never takes the box into a solid.
        for (const auto& [from, leak] : result.reach.leaks)
            forEachEdge(leak.way, false, [&](Vec2 a, Vec2 b) {
                for (const Shape& shape : pixels.scene.shapes)
                    if (const auto* rect = std::get_if<Rect>(&shape.geometry);
                        rect && !shape.sensor && !shape.id.starts_with("ledge"))
                        QVERIFY(separation(Rect{rect->x - 2, rect->y - 3, rect->width + 4, rect->height + 6},
                                           Polyline{{a, b}})
                                    .distance > -1e-4);
            });
        const bool leavesLeftOrTop =
            std::ranges::any_of(reached, [](auto at) { return at.first == -3 || at.second == -5; });
        QVERIFY(!leavesLeftOrTop || countOf(result, Rule::Leak) == 1);
    }

    void fixesEndFindingsAndMakeNone_data() { addSeeds(10); }
    void fixesEndFindingsAndMakeNone() {
        QFETCH(int, seed);
        std::mt19937 dice(seed);
        const auto slip = [&] { return dice() % 3 == 0 ? (static_cast<double>(dice() % 9) - 4) / 10 : 0; };
        Scene floor;
        for (int slab = 0; slab < 12; ++slab)
            floor.shapes.push_back(
                {concat(slab), rectOf({{32 * slab + slip(), slab == 5 ? 100.25 : 100 + slip()},
                                       {32 * slab + 32 + slip(), 132}})});
        std::vector levels{levelOf(floor, {})};
        QVERIFY(!linted(levels[0]).findings.empty());
        fixAll(levels, 1, [](std::size_t, const Finding&) { return true; });
        QVERIFY(linted(levels[0]).findings.empty());
        for (std::size_t slab = 0; slab < floor.shapes.size(); ++slab) {
            VERIFY_NEAR(bounds(levels[0].colliders[slab].geometry).min,
                        bounds(floor.shapes[slab].geometry).min, 0.9);
            QCOMPARE(bounds(levels[0].colliders[slab].geometry).min.y, 100);
        }
    }

    void aFixThatWouldShutThePlayerInIsNotMade() {
        // The doorway is exactly as high as the player, and the lintel is a half too high for the wall beside
        // it.
        const Scene scene{{.world = {0, 0, 100, 60}},
                          {{"floor", Rect{0, 44.5, 100, 16}},
                           {"lintel", Rect{40, 0, 10, 20.5}},
                           {"wall", Rect{30, 0, 10, 20}},
                           {"spawn", Point{{10, 30}}}}};
        // With no goal behind it, the far room still counts.
        const Level level = levelOf(scene, {.player = Vec2{8, 24}});
        QVERIFY(!Fixer(level).findingsEndedBy({{0, Rect{0, 44, 100, 16.5}}}));
        QCOMPARE(Fixer(level).findingsEndedBy({{1, Rect{40, 0, 10, 20}}}), 1U);
    }

    void theLeastChangeIsMade() {
        const auto fixed = [](const std::vector<Geometry>& solids) {
            Scene scene;
            for (const Geometry& solid : solids)
                scene.shapes.push_back({concat(scene.shapes.size()), solid});
            std::vector levels{levelOf(scene, {.player = Vec2{1.1, 1.1}})};
            fixAll(levels, 1, [](std::size_t, const Finding&) { return true; });
            return listOf(levels[0].colliders, [](const Collider& one) { return one.geometry; });
        };
        const Rect floor{0, 132, 200, 32};
        // The ramp's foot comes down, and the floor stays.
        QVERIFY(fixed({floor, Polygon{{{32, 131}, {64, 100}, {64, 132}, {32, 132}}}}) ==
                (std::vector<Geometry>{floor, Polygon{{{32, 132}, {64, 100}, {64, 132}}}}));
        // A loose end goes to the corner beside it.
        const Rect box{240.667, 288.333, 125.5, 25};
        QVERIFY(fixed({box, Polyline{{{140.5, 336.5}, {234, 289.667}, {241, 288.333}}}}) ==
                (std::vector<Geometry>{box, Polyline{{{140.5, 336.5}, {234, 289.667}, {240.667, 288.333}}}}));
        // A ball of rock drops straight, and not toward the next slab's corner.
        const Rect next{200, 132, 200, 32};
        QVERIFY(fixed({floor, next, Circle{{196, 123}, 8}}) ==
                (std::vector<Geometry>{floor, next, Circle{{196, 124}, 8}}));
        QVERIFY(fixed({floor, Polyline{{{200, 133}, {260, 133}}}}) ==
                (std::vector<Geometry>{floor, Polyline{{{200, 132}, {260, 132}}}}));
    }

    void aSurveyorThatRemembersFindsTheSame() {
        Surveyor surveyor;
        for (const int seed : {1, 2, 1}) {
            const Level level = levelOf(Pixels(seed).scene, {});
            QVERIFY(lint(level, surveyor).findings == linted(level).findings);
        }
    }

    void aTracedDiscKeepsToItsLimits() {
        const std::vector<Outline> islands = islandsOf(120, 100, [](int x, int y) {
            return std::hypot(x - 49.5, y - 49.5) < 40 || (x > 100 && y < 10);
        });
        QCOMPARE(islands.size(), 2U);
        const Outline disc = std::ranges::max(islands, {}, &Outline::size);
        const Tracing fine = traced(disc, 1.5, 100);
        QVERIFY(fine.error <= 1.5 && fine.outline.size() < 24);
        for (const Vec2 point : disc)
            QVERIFY(std::abs(separation(Polygon{fine.outline}, Point{point}).distance) <= fine.error + 1e-9);
        // A chord of a square in a circle is r (1 - cos 45°) from it.
        const Tracing coarse = traced(disc, 1.5, 4);
        QCOMPARE(coarse.outline.size(), 4U);
        VERIFY_NEAR(coarse.error, 40 * (1 - std::sqrt(0.5)), 2);
    }

    void patternsMatchInAnyLetterCase() {
        QVERIFY(matchesPattern("стен*", "Стены") && matchesPattern("*a*b*", "xAyB") &&
                matchesPattern("*", "") && matchesPattern("a*a", "aa"));
        QVERIFY(!matchesPattern("a*a", "a") && !matchesPattern("wall", "walls") &&
                !matchesPattern("*a*b", "ba"));
    }
};

CAROM_TEST_SUITE(LintTest)
#include "lint_test.moc"
