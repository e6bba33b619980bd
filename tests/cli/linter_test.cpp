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

QTEST_GUILESS_MAIN(LinterTest)
#include "linter_test.moc"
