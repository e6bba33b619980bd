// Scenes large enough for the editor's shortcuts in drawing and listing.

#include "canvas/still_layer.h"
#include "document/queries.h"
#include "machine/avx2.h"
#include "panels/pair_ranking.h"
#include "support/random_edits.h"
#include "support/seeds.h"
#include "support/session.h"

#include <QCheckBox>
#include <QLabel>
#include <QScopedValueRollback>
#include <QTableView>

using namespace carom;
using namespace carom::test;

namespace {

/// The first way in which two shown scenes differ. Empty if there is none.
std::string differenceInShowing(const ShownScene& a, const ShownScene& b) {
    if (a.size() != b.size() || a.specialShapes() != b.specialShapes() || a.hasTiles() != b.hasTiles() ||
        a.bodies() != b.bodies() || a.moving().size() != b.moving().size())
        return "their lists";
    for (Index shape = 0; shape < a.size(); ++shape)
        if (std::memcmp(&a.look(shape), &b.look(shape), sizeof(Look)) != 0 ||
            a.geometry(shape) != b.geometry(shape) || a.isPresent(shape) != b.isPresent(shape) ||
            (a.poseOf(shape) && a.poseOf(shape)->shape != shape))
            return concat("shape ", shape);
    return differenceBetween(a.contacts(), b.contacts());
}

/// Moves shapes, adds, deletes and reorders them, or changes their layers, kinds or looks.
Edit randomEditOf(const Document& document, Random& random) {
    const std::vector<Index> few = someOf(random, document.shown().size(), 3);
    switch (random.next() % 10) {
    case 0:
        return replacing(document, few, [](Shape& shape, std::size_t) {
            shape.layer = shape.layer.empty() ? "ghosts" : "";
            shape.tile = shape.tile.empty() ? "tile" : "";
        });
    case 1:
        return replacing(document, few, [](Shape& shape, std::size_t) {
            if (!isFree(shape))
                shape.geometry = Circle{centreOf(bounds(shape.geometry)), 4};
        });
    case 2:
        return changingSettings(document, [](Settings& settings) { settings.layers[0].visible ^= true; });
    default:
        break;
    }
    Edit edit = randomEdit(random, document.scene());
    // In a run, that would place the balls, and leave the scene as it is.
    if (document.shown().isInRun())
        std::erase_if(edit.replaced, [](const IndexedShape& change) { return isFree(change.shape); });
    return edit;
}

} // namespace

class CrowdsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void anOverlapIsFoundAmongMoreTouchesThanAreListed() {
        std::vector<Geometry> tiles;
        for (int row = 0; row < 250; ++row)
            for (int column = 0; column < 250; ++column)
                tiles.emplace_back(
                    Rect{16.0 * column, 16.0 * row, row == 249 && column == 248 ? 16.5 : 16, 16});
        Session s(sceneOf(tiles));
        QCOMPARE(s.widget<QCheckBox>("Overlapping").text(), "Overlapping (1)");
        QCOMPARE(s.widget<QCheckBox>("Touching").text(), "Touching (199,999+)");
    }

    void aFilterFindsWhatAFullListLacks() {
        std::vector<Geometry> shapes(700, Circle{{50, 50}, 5});
        shapes.insert(shapes.end(), 2, Rect{700, 500, 9, 9});
        Scene scene = sceneOf(shapes);
        scene.shapes.back().name = "needle";
        Session s(scene);
        QCOMPARE(s.widget<QCheckBox>("Overlapping").text(), "Overlapping (200,000+)");
        s.type("Filter pairs", "needle");
        QCOMPARE(s.widget<QCheckBox>("Overlapping").text(), "Overlapping (1)");
    }

    void threadsDrawThePixelsThatOneWould() {
        const Scene scene = scatter(25'000);
        const ShownScene shown(scene, 1);
        const Options options;
        const RenderInput input{scene, shown, options};
        Camera camera{{}, 1, {700, 500}};
        camera.fit(scene.settings.world.box(), 10);
        QImage whole(700, 500, QImage::Format_RGB32);
        {
            QPainter painter(&whole);
            WorldPainter out(painter, camera, Theme::light());
            paintWorld(out, input);
            paintStillShapes(out, input, camera.visible());
        }
        QCOMPARE(StillLayer().picture(input, camera, Theme::light(), 1), whole);
    }

    void vectorInstructionsChangeNoPixel() {
        if (!useAvx2)
            QSKIP("This processor runs only the plain versions.");
        const Scene scene = scatter(1500);
        const ShownScene shown(scene, 1);
        const Options options;
        for (const double ratio : {0.5, 1.0, 1.5})
            for (const double zoom : {0.03, 0.11, 0.23, 0.6, 2.7}) {
                const auto picture = [&] {
                    return StillLayer().picture({scene, shown, options}, {{300.3, 400.7}, zoom, {90, 70}},
                                                Theme::light(), ratio);
                };
                const QImage fast = picture();
                const QScopedValueRollback plain(useAvx2, false);
                QCOMPARE(picture(), fast);
            }
    }

    void editsAreFollowedAsARebuildWouldShowThem_data() {
        QTest::addColumn<bool>("inRun");
        QTest::addColumn<bool>("flying");
        QTest::newRow("at the start") << false << false;
        QTest::newRow("paused") << true << false;
        QTest::newRow("playing") << true << true;
    }

    void editsAreFollowedAsARebuildWouldShowThem() {
        QFETCH(bool, inRun);
        QFETCH(bool, flying);
        Random random(12);
        // The number of still shapes starts just where they begin to be stamped.
        Scene before = tiledScene(random, 640);
        while (!stillMannerOf(ShownScene(before, 1)).stamps)
            before.shapes.push_back({concat("extra", before.shapes.size()), Point{}});
        Document document;
        document.load(before);
        ShownScene rebuilt(before, 1);
        if (inRun) {
            Poses poses;
            for (const Index shape : someOf(random, before.shapes.size(), 400))
                if (isFree(before.shapes[shape]))
                    poses.push_back({shape, {motionOf(before.shapes[shape]).position + Vec2{3, 1}}, true});
                else if (shape % 2 == 0)
                    poses.push_back({.shape = shape, .motion = {{5, 0}}, .gone = shape % 10 == 0});
            document.run().show(poses, {}, 1, flying);
            rebuilt.showRun(before, poses, flying);
        }
        StillLayer still;
        connect(&document, &Document::changed, &document,
                [&](const Changes& changes) { still.invalidate(changes.within); });
        const Options options;
        const Camera camera{{150, 150}, 0.8, {260, 260}};
        for (int round = 0; round < 60; ++round) {
            if (round % 4 == 3)
                document.undo();
            else
                QVERIFY(document.edit("Edit", randomEditOf(document, random)));
            const Scene& scene = document.scene();
            rebuilt.rebuild(scene, 1, {before, scene});
            before = scene;
            QCOMPARE(differenceInShowing(document.shown(), rebuilt), "");
            if (!inRun)
                QCOMPARE(still.picture({scene, document.shown(), options}, camera, Theme::light(), 1),
                         StillLayer().picture({scene, rebuilt, options}, camera, Theme::light(), 1));
        }
    }

    void pairsAreRankedAsAStableSortWould() {
        Random random(13);
        Scene scene = tiledScene(random, 700);
        for (const Index shape : someOf(random, 700, 300))
            scene.shapes[shape].name =
                concat(std::string(random.next() % 2 * 40, 'n'), "é", random.next() % 9);
        std::vector<Contact> pairs = findContacts(scene, {1}).pairs;
        for (Contact& pair : pairs) // Too little for a float to tell.
            pair.separation.distance += random.between(0, 1e-12);
        const auto distance = [](const Contact& pair) {
            return pair.relation == Relation::Touching ? infinity : pair.separation.distance;
        };
        const auto label = [&](const Contact& pair) {
            const Shape& shape = scene.shapes[pair.b];
            return shape.name.empty() ? shape.id : shape.name;
        };
        for (const bool byLabel : {false, true}) {
            PairRanking ranking(pairs);
            for (const Contact& pair : pairs)
                ranking.add(pair);
            byLabel ? ranking.sortByLabel(scene, &Contact::b) : ranking.sortByDistance();
            std::vector<Contact> expected = pairs;
            std::stable_sort(expected.begin(), expected.end(), [&](const Contact& p, const Contact& q) {
                return byLabel ? label(p) < label(q) : distance(p) < distance(q);
            });
            std::vector<Contact> rows;
            ranking.copyTo(rows, pairs.size(), Qt::AscendingOrder);
            QVERIFY(rows == expected);
            ranking.copyTo(rows, 50, Qt::DescendingOrder);
            QVERIFY(rows == std::vector(expected.rbegin(), expected.rbegin() + 50));
        }
    }

    void aCrowdOnOneSpotIsHighlightedAndItsListCapped() {
        std::vector<Geometry> shapes(100'000, Circle{{200, 200}, 20});
        shapes.emplace_back(Circle{{400, 200}, 20});
        Session s(sceneOf(shapes));
        QVERIFY(s.pixelAt({190, 210}).red() > s.pixelAt({190, 210}).blue());
        QVERIFY(s.pixelAt({390, 210}).red() < s.pixelAt({390, 210}).blue());
        QCOMPARE(s.widget<QTableView>("Pairs").model()->rowCount(), 100'000);
        QStringList labels;
        for (const QLabel* label : s.window.findChildren<QLabel*>())
            labels << (label->isVisible() ? label->text() : QString());
        VERIFY_HAS(labels.join(' '), "too many pairs to list");

        s.drag({200, 200}, {200, 400});
        QCOMPARE(s.document().shown().contacts().relationOf(99'999), Relation::Apart);
        QCOMPARE(s.document().shown().contacts().relationOf(99'998), Relation::Overlapping);
    }
};

CAROM_TEST_SUITE(CrowdsTest)
#include "crowds_test.moc"
