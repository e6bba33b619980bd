#include "support/checks.h"
#include "support/command.h"
#include "support/workloads.h"

#include <carom/scene_file.h>

using namespace carom;
using namespace carom::test;

namespace {

/// A floor of tiles in which every third is 0.4 too wide, a coin in the floor, and a stray click.
Scene level() {
    Scene scene;
    for (int i = 0; i < 9; ++i)
        scene.shapes.push_back({.id = concat("t", i),
                                .geometry = Rect{32.0 * i, 100, i % 3 == 1 ? 32.4 : 32, 32},
                                .layer = "floor",
                                .tile = i % 3 == 1 ? "set:slipped" : "set:plain"});
    scene.shapes.push_back({.id = "coin", .geometry = Circle{{16, 100}, 8}, .layer = "items"});
    scene.shapes.push_back({.id = "click", .geometry = Rect{400, 400, 0, 0}, .layer = "notes"});
    return scene;
}

void write(const Folder& folder, const Scene& scene) {
    folder.write("levels/1.carom", QByteArray::fromStdString(formatScene(scene)));
}

} // namespace

class LinterTest : public QObject {
    Q_OBJECT
private slots:
    void filters_data() {
        QTest::addColumn<int>("collisions");
        QTest::addColumn<int>("exit");
        QTest::newRow("") << 4 << 1;
        QTest::newRow("--same-layer") << 3 << 1;
        QTest::newRow("--layer floor --layer items") << 4 << 1;
        QTest::newRow("--exclude-layer floor") << 0 << 0;
        QTest::newRow("--exclude-layer floor --strict") << 0 << 1;
        QTest::newRow("--max-depth 1") << 3 << 1;
        QTest::newRow("--min-depth 1") << 1 << 1;
        QTest::newRow("--layer flor") << 0 << 2;
    }
    void filters() {
        const Folder folder;
        write(folder, level());
        const Outcome outcome =
            folder.shell(QString("carom check --json %1 levels/1.carom").arg(QTest::currentDataTag()));
        QTEST(outcome.json()["collisions"].toInt(), "collisions");
        QTEST(outcome.exit, "exit");
    }

    void blamesTheTileAndNamesDuplicates() {
        const Folder folder;
        Scene scene = level();
        scene.shapes.push_back({"twin", scene.shapes[9].geometry});
        write(folder, scene);
        const QString text = folder.carom({"check", "levels/1.carom"}).out.simplified();
        VERIFY_HAS(text, "set:slipped overlapping 3 t1 and t2 -0.4");
        VERIFY_HAS(text, "coin twin duplicate");
        VERIFY_HAS(text, "click zero-size");
    }

    void aBaselineFailsOnlyOnWhatIsNew() {
        const Folder folder;
        Scene scene = level();
        write(folder, scene);
        QCOMPARE(folder.shell("carom check levels/1.carom --write-baseline known.json").exit, 0);
        QCOMPARE(folder.shell("cd levels && carom check 1.carom --strict --baseline ../known.json").exit, 0);
        std::get<Rect>(scene.shapes[4].geometry).width = 35;
        write(folder, scene);
        const Outcome outcome = folder.shell("carom check levels/1.carom --json --baseline known.json");
        QCOMPARE(outcome.exit, 1);
        QCOMPARE(outcome.json()["collisions"], 1);
        QCOMPARE(folder.shell("carom check levels/1.carom --write-baseline known.json").exit, 0);
    }

    /// The fixtures are frozen: every later release must read them.
    void baselinesOfEveryVersionCoverTheirScene() {
        const Folder folder;
        for (const char* fixture : {"tests/cli/baseline-version-1.json", "tests/cli/baseline-version-2.json",
                                    "tests/cli/baseline-version-3.json"})
            for (const double y : {270.0, 290.0}) {
                write(folder,
                      sceneOf(
                          {Polygon{{{100, 100}, {200, 100}, {200, 300}, {400, 300}, {400, 400}, {100, 400}}},
                           Rect{190, y, 40, 40}, Rect{400.5, 300, 9, 0}}));
                folder.write("known.json", projectFile(fixture));
                const Outcome outcome =
                    folder.shell("carom check levels/1.carom --gap 1 --strict --json --baseline known.json");
                QCOMPARE(outcome.json()["known"], y == 270 ? 3 : 2);
            }
    }

    void aKnownOverlapIsNewElsewhereOrPastTheGreatestDepth() {
        const Folder folder;
        const auto exitWith = [&](Vec2 crate, const QString& flag = "--baseline") {
            write(folder, sceneOf({Rect{0, 100, 400, 20}, Rect{crate.x, crate.y, 20, 20}}));
            return folder.shell("carom check levels/1.carom --max-depth 1 " + flag + " known.json").exit;
        };
        QCOMPARE(exitWith({50, 80.5}, "--write-baseline"), 0);
        QCOMPARE(exitWith({55, 80.25}), 0);
        QCOMPARE(exitWith({250, 80.5}), 1);
        QCOMPARE(exitWith({50, 85}), 1);
    }

    void aBaselineSaysWhatIsGone() {
        const Folder folder;
        const auto writeRow = [&](double crack, bool withCoin) {
            Scene scene = sceneOf({Rect{0, 0, 10, 10}, Rect{10 + crack, 0, 10, 10}, Circle{{5, 5}, 1}});
            scene.shapes.resize(withCoin ? 3 : 2);
            write(folder, scene);
        };
        writeRow(0.5, true);
        QCOMPARE(folder.shell("carom check levels/1.carom --gap 1 --write-baseline known.json").exit, 0);
        // The crack is not gone just because no gaps are looked for.
        QVERIFY(!folder.shell("carom check levels/1.carom --baseline known.json").out.contains("gone"));
        writeRow(3, false);
        const QString check = "carom check levels/1.carom --gap 1 --baseline known.json";
        const Outcome outcome = folder.shell(check);
        // The crack has grown past --gap, and is no less a crack for that.
        QCOMPARE(outcome.exit, 1);
        VERIFY_HAS(outcome.out, "1 gap, 1 gone from the baseline");
        VERIFY_HAS(outcome.out.simplified(), "a b apart 3");
        VERIFY_HAS(outcome.out.simplified(), "a and c overlapping by 6 removed");
        writeRow(0, false);
        QCOMPARE(folder.shell(check).exit, 0);
        QCOMPARE(folder.shell(check + " --json").json()["gone"][0]["now"], "touching");
    }

    void aPolygonThatCrossesItselfIsAWarning() {
        const Folder folder;
        write(folder, sceneOf({Polygon{{{20, 20}, {80, 60}, {80, 20}, {20, 70}}}}));
        const Outcome outcome = folder.shell("carom check levels/1.carom --json");
        QCOMPARE(outcome.exit, 0);
        QCOMPARE(outcome.json()["warnings"][0]["kind"], "self-crossing");
        QVERIFY(outcome.json()["bounds"][0].isUndefined());
        QCOMPARE(folder.shell("carom check levels/1.carom --strict").exit, 1);
    }

    void aCrowdOfTouchesHidesNoOverlap() {
        // 3,200 points on one spot make more pairs than are listed.
        std::vector<Geometry> shapes(3200, Point{{1, 1}});
        const Folder folder;
        write(folder, sceneOf(shapes));
        const Outcome clean = folder.shell("carom check levels/1.carom");
        QCOMPARE(clean.exit, 0);
        VERIFY_HAS(clean.out, " 0 collisions, 5118400 touching");
        shapes.insert(shapes.end(), {Rect{700, 500, 9, 9}, Rect{705, 500, 9, 9}});
        write(folder, sceneOf(shapes));
        const Outcome faulty = folder.shell("carom check levels/1.carom");
        QCOMPARE(faulty.exit, 1);
        VERIFY_HAS(faulty.out, " 1 collision,");
    }

    void aBaselineNamesAPairInEitherOrder() {
        const Folder folder;
        write(folder, sceneOf({Rect{0, 0, 10, 10}, Rect{7, 0, 10, 10}}));
        for (const QByteArray pair : {R"("a": "a", "b": "b")", R"("a": "b", "b": "a")"}) {
            folder.write("known.json",
                         R"({"findings": [{"file": "levels/1.carom", "kind": "overlapping", "amount": 3, )" +
                             pair + "}]}");
            QCOMPARE(folder.shell("carom check levels/1.carom --baseline known.json").exit, 0);
        }
    }
};

CAROM_TEST_SUITE(LinterTest)
#include "linter_test.moc"
