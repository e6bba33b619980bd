// `convert --merge` and `--convex`, against what Box2D 2.4 and Box2D 3 take.

#include "geometry/outline.h"
#include "geometry/shapes.h"
#include "strings/strings.h"
#include "support/checks.h"
#include "support/command.h"
#include "support/floors.h"
#include "support/seeds.h"
#include "support/small_maps.h"

#include <carom/scene_file.h>
#include <carom/shape_set.h>

#include <QJsonArray>

#include <random>

using namespace carom;
using namespace carom::test;

namespace {

constexpr double centimetre = 0.32; ///< Pixels.

/// A floor with boulders, planks and a wire on it.
Scene rubble(int seed) {
    std::mt19937 dice(static_cast<unsigned>(seed));
    const auto below = [&](double most) { return most * static_cast<double>(dice() % 10'000) / 10'000; };
    std::vector<Geometry> solids = handDrawnFloor(seed);
    for (int count = 0; count < 4; ++count) {
        solids.emplace_back(Circle{{20 + below(300), 290 + below(20)}, 1 + below(30)});
        solids.emplace_back(
            Rect{20 + below(300), 270 + below(30), 5 + below(60), 0.2 + below(6), below(180)});
    }
    Scene scene;
    for (const Geometry& solid : solids)
        scene.shapes.push_back({concat(scene.shapes.size()), solid});
    return scene;
}

Scene convertedWith(const Scene& scene, const QString& flag) {
    const Folder folder;
    folder.write("carom-rules.json", R"({"pixelsPerMetre": 32})");
    saveScene(scene, toPath(folder.path("in.carom")));
    folder.carom({"convert", "in.carom", "out.json", flag});
    return loadScene(toPath(folder.path("out.json"))).scene;
}

} // namespace

class EngineShapesTest : public QObject {
    Q_OBJECT
private slots:
    void box2dKeepsEachVertexOfEachPiece_data() { addSeeds(30); }
    void box2dKeepsEachVertexOfEachPiece() {
        QFETCH(int, seed);
        const Scene scene = rubble(seed);
        const Scene pieces = convertedWith(scene, "--convex");
        for (const Shape& piece : pieces.shapes) {
            const auto* polygon = std::get_if<Polygon>(&piece.geometry);
            if (!polygon)
                continue;
            const std::vector<Vec2>& points = polygon->points;
            QVERIFY(points.size() >= 3 && points.size() <= 8 && !closeVertex(points, 2 * centimetre));
            for (std::size_t i = 0; i < points.size(); ++i) {
                const Vec2 chord = points[(i + 2) % points.size()] - points[i];
                QVERIFY(cross(points[(i + 1) % points.size()] - points[i], unit(chord)) > centimetre);
            }
        }
        // No solid is lost, and none is made up, by more than Box2D can tell.
        for (const auto& [one, other] : {std::pair(&scene, &pieces), {&pieces, &scene}}) {
            const ShapeSet near(*other);
            for (const Shape& shape : one->shapes)
                forEachEdge(skeletonOf(shape.geometry).points, true, [&](Vec2 from, Vec2 to) {
                    for (const Vec2 point : {from, (from + to) / 2})
                        QVERIFY2(!near.findOverlapping(Circle{point, 3.1 * centimetre}).empty(),
                                 concat(point.x, ", ", point.y).c_str());
                });
        }
    }

    void aBoulderOnAFloorLeavesNoSlit() {
        const Scene pieces = convertedWith(
            {{}, {{"floor", Rect{0, 240, 320, 32}}, {"boulder", Circle{{116, 232}, 16}}}}, "--convex");
        const ShapeSet set(pieces);
        for (int step = 0; step < 3200; ++step)
            QVERIFY(!set.findAt({0.1 * step + 0.05, 260}).empty() &&
                    (std::abs(step - 1160) > 150 || !set.findAt({0.1 * step, 232}).empty()));
    }

    void eachChainHasFourPointsThatAreApart_data() { addSeeds(10); }
    void eachChainHasFourPointsThatAreApart() {
        QFETCH(int, seed);
        Scene scene = rubble(seed);
        scene.shapes.push_back({"slope", Polygon{{{0, 64}, {64, 0}, {64, 64}}}});
        for (const Shape& chain : convertedWith(scene, "--merge").shapes) {
            const std::vector<Vec2>& points = std::get<Polyline>(chain.geometry).points;
            QVERIFY(points.size() >= (points.front() == points.back() ? 5U : 4U));
            forEachEdge(points, false,
                        [](Vec2 from, Vec2 to) { QVERIFY(length(to - from) > centimetre / 2); });
        }
    }

    void outlinesHaveNoSeams() {
        const Folder folder;
        folder.write("m.tmx", objectMap(rectObject(1, 0, 0, 16, 16) + rectObject(2, 16, 0, 16, 16) +
                                            rectObject(3, 48, 0, 16, 16),
                                        rectObject(4, 0, 40, 10, 10)));
        VERIFY_SUCCEEDS(
            folder.carom({"convert", "m.tmx", "merged.carom", "--merge", "--solid", "layer:collision"}));
        const Scene merged = loadScene(toPath(folder.path("merged.carom"))).scene;
        QCOMPARE(merged.shapes.size(), 2U);
        for (const Shape& shape : merged.shapes) {
            const std::vector<Vec2>& points = std::get<Polyline>(shape.geometry).points;
            QVERIFY(points.size() == 5 && points[0] == points[4]);
            QCOMPARE(signedArea(points), boxAround(points).min.x == 0 ? 512 : 256);
        }
    }

    void lintPassesThePieces() {
        const Folder folder;
        VERIFY_SUCCEEDS(folder.shell(
            R"(cp "$PROJECT"/tests/fuzz/maps/* . && carom convert objects.tmx convex.carom --convex)"));
        const QJsonObject pieces =
            folder.carom({"lint", "convex.carom", "--engine", "box2d", "--slip", "0", "--json"}).json();
        QCOMPARE(pieces["findings"], QJsonArray());
        // Three circles lose up to 0.05 px along their rims.
        VERIFY_NEAR(pieces["solidArea"].toDouble(),
                    folder.carom({"lint", "objects.tmx", "--json"}).json()["solidArea"].toDouble(), 6);
    }
};

CAROM_TEST_SUITE(EngineShapesTest)
#include "engine_shapes_test.moc"
