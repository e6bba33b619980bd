// What must be the same on every system, and what a build says of the parts that it lacks.

#include "support/checks.h"
#include "support/command.h"

#include <QImage>

using namespace carom::test;

namespace {

constexpr const char* twoThatOverlap = R"({"shapes": [{"type": "circle", "x": 50, "y": 50, "radius": 9},
                                                      {"type": "circle", "x": 60, "y": 50, "radius": 9}]})";

/// The example level, in a subfolder and under a name of several scripts.
void layGarden(const Folder& folder) {
    folder.write("关卡 ü/сад 😀.tmx", projectFile("resources/level-example/garden.tmx"));
    for (const QString name : {"tiles.tsx", "tiles.png"})
        folder.write("关卡 ü/" + name, projectFile("resources/level-example/" + name));
}

} // namespace

class SystemsTest : public QObject {
    Q_OBJECT
private slots:
    void everyCommandTakesNamesInAnyScript() {
        const Folder folder;
        layGarden(folder);
        const QString map = QDir::toNativeSeparators("关卡 ü/сад 😀.tmx");
        QCOMPARE(folder.carom({"lint", map, "--json"}).json()["file"], "关卡 ü/сад 😀.tmx");
        VERIFY_SUCCEEDS(folder.carom({"convert", map, "场景.carom"}));
        VERIFY_SUCCEEDS(folder.carom({"simulate", "场景.carom", "--frames", "1", "--trace", "ίχνος.csv"}));
        const Outcome drawn = folder.carom({"render", map, "图.png", "--show", "art", "--size", "64"});
        QCOMPARE(drawn.err, "");
        QCOMPARE(folder.files().size(), 3);
        QVERIFY(!QImage(folder.path("图.png")).isNull() && folder.read("ίχνος.csv").startsWith("frame"));
        VERIFY_HAS(folder.carom({"check", "没有.carom"}).err, "没有.carom: cannot be read: No such file");
    }

    void aBaselineHasForwardSlashesAndLineFeeds() {
        const Folder folder;
        folder.write("Levels/第一/A.carom", twoThatOverlap);
        const QString typed = isWindows ? ".\\levels\\第一\\a.CAROM" : "./Levels/第一/A.carom";
        VERIFY_SUCCEEDS(folder.carom({"check", typed, "--write-baseline", "known.json"}));
        VERIFY_HAS(QString(folder.read("known.json")), "\"Levels/第一/A.carom\"");
        QVERIFY(!folder.read("known.json").contains('\r'));
        const Outcome again =
            folder.carom({"check", "第一/A.carom", "--baseline", "../known.json"}, "Levels");
        VERIFY_SUCCEEDS(again);
        QVERIFY(again.out.endsWith('\n') && !again.out.contains('\r'));
    }

    void aMapTypedInAnotherCaseKeepsItsDoors() {
        const Folder folder;
        VERIFY_SUCCEEDS(folder.shell("cp -r \"$PROJECT\"/resources/village-example village"));
        const Outcome right = folder.carom({"lint", "village/village.tmx"});
        VERIFY_HAS(right.out, "3 landings");
        const Outcome typed = folder.carom({"lint", "Village/VILLAGE.TMX"});
        QCOMPARE(typed.out, isWindows ? right.out : "FAIL: 1 file could not be checked in full\n");
    }

    void rulesTakeEitherSlash() {
        const Folder folder;
        layGarden(folder);
        folder.write("旧/稿/broken.tmx", "<map");
        folder.write("记录/keep", "");
        folder.write(
            "carom-rules.json",
            R"({"solid": ["shaped:terrain"], "baseline": "记录\\known.json", "exclude": ["旧\\稿"]})");
        VERIFY_SUCCEEDS(folder.carom({"lint", ".", "--write-baseline", "记录/known.json"}));
        VERIFY_HAS(QString(folder.read("记录/known.json")), "\"../关卡 ü/сад 😀.tmx\"");
        VERIFY_SUCCEEDS(folder.carom({"lint", "."}));
    }

    void aScenesImageIsStoredWithForwardSlashes() {
        const Folder folder;
        layGarden(folder);
        folder.write("out/keep", "");
        folder.write(
            "s.carom",
            R"({"images": [{"file": "关卡 ü\\tiles.png", "x": 0, "y": 0, "width": 9, "height": 9}], "shapes": []})");
        QCOMPARE(folder.carom({"render", "s.carom", "p.png", "--size", "64"}).err, "");
        VERIFY_SUCCEEDS(folder.carom({"convert", "s.carom", "out/t.carom"}));
        VERIFY_HAS(QString(folder.read("out/t.carom")), "\"../关卡 ü/tiles.png\"");
    }

    void aStarStandsForFilesWhereNoShellExpandsIt() {
        const Folder folder;
        folder.write("a/一.carom", twoThatOverlap);
        folder.write("a/二.carom", twoThatOverlap);
        const Outcome outcome =
            isWindows ? folder.carom({"check", "a\\*.carom"}) : folder.shell("carom check a/*.carom");
        VERIFY_HAS(outcome.out, "a/一.carom: 2 shapes");
        VERIFY_HAS(outcome.out, "a/二.carom: 2 shapes");
    }

    void zstdIsReadOrItsLackIsNamed() {
        const Folder folder;
        folder.write(
            "m.tmx",
            "<map width='2' height='1' tilewidth='8' tileheight='8'>"
            "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8'/><layer width='2' height='1'>"
            "<data encoding='base64' compression='zstd'>KLUv/SAIQQAAAAAAAAEAAAA=</data></layer></map>");
        const Outcome outcome = folder.carom({"check", "m.tmx"});
#ifdef CAROM_HAS_ZSTD
        VERIFY_SUCCEEDS(outcome);
#else
        VERIFY_HAS(outcome.err, "built without zstd");
#endif
    }

    void svgIsWrittenOrItsLackIsNamed() {
        const Folder folder;
        folder.write("s.carom", twoThatOverlap);
        const Outcome outcome = folder.carom({"render", "s.carom", "p.svg"});
        QCOMPARE(outcome.exit, hasSvg ? 0 : 2);
        QCOMPARE(outcome.err.contains("cannot write SVG; export a PNG"), !hasSvg);
        QCOMPARE(folder.files().contains("p.svg"), hasSvg);
    }
};

CAROM_TEST_SUITE(SystemsTest)
#include "systems_test.moc"
