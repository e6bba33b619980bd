// What the command does with a level: the guess, the rules file, the reports, fixes, and shapes for
// engines.

#include "geometry/outline.h"
#include "support/checks.h"
#include "support/command.h"

#include <carom/scene_file.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace carom;
using namespace carom::test;

namespace {

QByteArray flag(const QByteArray& name, const QByteArray& value = "true") {
    return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
}
QByteArray cells(const QByteArray& name, const QByteArray& gids, const QByteArray& more = {}) {
    return "<layer name='" + name + "' width='4' height='1'>" + more + "<data encoding='csv'>" + gids +
           "</data></layer>";
}
QByteArray objects(const QByteArray& name, const QByteArray& attributes = {}, const QByteArray& more = {}) {
    return "<objectgroup name='" + name + "'><object y='40' width='10' height='10' " + attributes + ">" +
           more + "</object></objectgroup>";
}

/// Tiles 1 and 2 are bare, 3 has a shape of 128, and 4 has that shape and whatever `more` says.
QByteArray mapOf(const QByteArray& layers, const QByteArray& bare = {}, const QByteArray& more = {}) {
    const QByteArray shape = "<objectgroup><object y='8' width='16' height='8'/></objectgroup>";
    return "<map width='4' height='4' tilewidth='16' tileheight='16'><tileset firstgid='1' name='t' "
           "tilewidth='16' tileheight='16'><tile id='0'>" +
           bare + "</tile><tile id='2'>" + shape + "</tile><tile id='3'>" + more + shape +
           "</tile></tileset>" + layers + "</map>";
}

void copyGarden(const Folder& folder) {
    VERIFY_SUCCEEDS(folder.shell(R"(cp "$PROJECT"/resources/level-example/* .)"));
}

void edit(const Folder& folder, const QString& file, const QByteArray& before, const QByteArray& after) {
    QVERIFY(folder.read(file).contains(before));
    folder.write(file, folder.read(file).replace(before, after));
}

} // namespace

class LevelsTest : public QObject {
    Q_OBJECT
private slots:
    void theGuessGoesByTheStrongestHint_data() {
        QTest::addColumn<QByteArray>("map");
        QTest::addColumn<double>("area");
        const auto row = [](const char* name, const QByteArray& map, double area) {
            QTest::newRow(name) << map << area;
        };
        row("any form of a name",
            mapOf(cells("ground", "1,1,1,0") + objects("Hit_Boxes") + objects("barrier", "x='30'")), 100);
        row("a group's name",
            mapOf("<group name='Collisions'>" + cells("a", "1,0,0,0") + "</group>" + objects("b")), 256);
        row("a name that denies it",
            mapOf(cells("No collision", "1,1,1,1") + cells("NonSolid", "1,1,1,1") +
                  cells("solid", "1,0,0,0")),
            256);
        row("a flag with a prefix", mapOf(cells("ground", "1,2,2,0"), flag("ge_collide")), 256);
        row("a flag of one way", mapOf(cells("a", "1,1,3,0"), flag("unisolid")), 128);
        row("a layer's flag that is off",
            mapOf(cells("a", "1,1,0,0", flag("solid", "false")) + cells("b", "0,0,0,1", flag("solid"))), 256);
        row("shapes beside a flag", mapOf(cells("a", "1,2,3,0"), flag("isSolid")), 384);
        row("shapes beside an object layer", mapOf(cells("a", "1,2,3,0") + objects("collision")), 228);
        row("shapes on art", mapOf(cells("a", "3,3,3,0") + cells("collision", "0,0,0,1")), 256);
        row("a hazard's shape", mapOf(cells("a", "3,0,4,0") + objects("zones"), {}, flag("hazard")), 128);
        row("a shape that says no", mapOf(cells("a", "3,0,4,0"), {}, flag("collides", "false")), 128);
        row("walls before ground",
            mapOf(cells("ground", "1,1,1,0") + cells("walls", "0,0,0,1") + objects("things")), 256);
        row("a floor from above", mapOf(cells("ground", "1,1,1,1") + objects("things")), 100);
        row("a class", mapOf(objects("a", "type='Wall'") + objects("a", "x='30' type='door'")), 100);
        row("static tile objects",
            mapOf(objects("a", "gid='1'", flag("bodyType", "static")) + objects("a", "x='30' gid='1'")), 100);
        row("an enemy's hitbox",
            mapOf(objects("Walls") + objects("a", "x='30' name='enemy_hitbox'") +
                  objects("SolidColor", "x='50'")),
            100);
        row("a crate's flag beside walls", mapOf(objects("Walls") + objects("a", "x='30'", flag("solid"))),
            200);
        row("one object's name beside ground",
            mapOf(cells("Ground", "1,0,0,0") + objects("a", "name='platform'")), 356);
        row("a value", mapOf(cells("ground", "1,2,2,0"), flag("walkable", "false")), 256);
        row("no hint but triggers", mapOf(objects("a") + objects("Triggers", "x='30'")), 100);
        row("no hint but the player", mapOf(objects("a") + objects("a", "x='30' name='Player'")), 100);
    }
    void theGuessGoesByTheStrongestHint() {
        QFETCH(QByteArray, map);
        QFETCH(double, area);
        const Folder folder;
        folder.write("m.tmx", map);
        const QJsonObject result = folder.carom({"lint", "m.tmx", "--json"}).json();
        QCOMPARE(result["solidArea"].toDouble(), area);
        QVERIFY(result["guessed"].toBool());
    }

    void jsonOfEveryAgeHasItsProperties() {
        const Folder folder;
        for (const QByteArray tiles :
             {R"("tiles": [{"id": 0, "properties": [{"name": "solid", "value": true}]}])",
              R"("tileproperties": {"0": {"solid": true}})"}) {
            folder.write(
                "m.tmj",
                R"({"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, )" +
                    tiles +
                    R"(}], "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]}]})");
            QCOMPARE(folder.carom({"lint", "m.tmj", "--json"}).json()["solidArea"].toDouble(), 64);
        }
    }

    void rulesAreFoundAboveTheMapAndFlagsWin() {
        const Folder folder;
        folder.write("m.tmx",
                     mapOf(cells("walls", "1,1,0,0") + cells("rock", "0,0,0,1") +
                           objects("a", "type='door'") + objects("b", "name='spawn' x='20'", "<point/>")));
        VERIFY_SUCCEEDS(folder.shell(
            R"(mkdir -p a/b && mv m.tmx a/b && cp "$PROJECT"/tests/cli/rules-version-1.json carom-rules.json && echo '{"findings": []}' > known.json)"));
        const QJsonObject result = folder.shell("cd a && carom lint b/m.tmx --json").json();
        QCOMPARE(result["rules"], "../carom-rules.json");
        QCOMPARE(result["solidArea"], 512);
        QCOMPARE(result["findings"].toArray()[0].toObject()["rule"], "leak");
        QCOMPARE(folder.carom({"lint", "a/b/m.tmx", "--json", "--solid", "layer:R*K"}).json()["solidArea"],
                 256);
        // The other commands go by their flags alone.
        QCOMPARE(folder.carom({"check", "a/b/m.tmx", "--json"}).json()["shapes"], 2);
        QCOMPARE(folder.carom({"check", "a/b/m.tmx", "--json", "--solid", "layer:rock"}).json()["shapes"], 1);
        VERIFY_HAS(folder.carom({"check", "a/b/m.tmx", "--solid", "layer:rok"}).err, "matches nothing");
    }

    void whatWasNotCheckedIsSaid() {
        const Folder folder;
        copyGarden(folder);
        folder.write("carom-rules.json", R"({"goal": ["class:gme", "name:exit"]})");
        const QString said = folder.carom({"lint", "garden.tmx", "--format", "github"}).out;
        VERIFY_HAS(said, "::warning::carom-rules.json: goal class:gme matches nothing");
        VERIFY_HAS(said,
                   "::warning::garden.tmx: to find goals that cannot be reached, give the player's size");
        const Outcome typo =
            folder.carom({"lint", "garden.tmx", "--start", "name:spwan", "--fix", "--format", "sarif"});
        QCOMPARE(typo.exit, 2);
        QCOMPARE(typo.json()["runs"].toArray().at(0)["invocations"][0]["executionSuccessful"], false);
        QCOMPARE(folder.read("tiles.tsx"), projectFile("resources/level-example/tiles.tsx"));
        const QStringList nothing{"lint", "garden.tmx", "--solid", "layer:none"};
        VERIFY_SUCCEEDS(folder.carom(nothing + QStringList{"--write-baseline", "carom-baseline.json"}));
        VERIFY_HAS(folder.carom(nothing).err, "nothing is solid, which the baseline accepts");
    }

    void aSceneKeepsItsSolidsUnderRulesThatGoByClass() {
        const Folder folder;
        folder.write("m.tmx", mapOf(objects("a", "type='wall'") + objects("b", "x='30'")));
        folder.write("carom-rules.json", R"({"solid": ["class:wall", "layer:b"]})");
        QCOMPARE(folder.shell("carom convert m.tmx s.carom && carom lint s.carom --json").json()["solids"],
                 2);
    }

    void anAcceptedTileDoesNotCoverAnObjectsLargerStep() {
        const Folder folder;
        const auto writeMap = [&](const QByteArray& top) {
            folder.write("m.tmx",
                         mapOf(cells("a", "3,0,0,0") + "<objectgroup name='collision'><object x='16' y='" +
                               top + "' width='16' height='30'/></objectgroup>")
                             .replace("y='8' width='16' height='8'", "y='8.25' width='16' height='7.75'"));
        };
        writeMap("8");
        VERIFY_SUCCEEDS(folder.carom({"lint", "m.tmx", "--write-baseline", "carom-baseline.json"}));
        VERIFY_HAS(folder.carom({"lint", "m.tmx"}).out, "0 findings, 1 in the baseline");
        writeMap("10");
        VERIFY_HAS(folder.carom({"lint", "m.tmx"}).out, "A step of 1.75 px where object");
    }

    void aTileNeverLeavesItsBordersForANeighbour() {
        const Folder folder;
        const QByteArray map =
            mapOf(cells("a", "3,0,0,0") + cells("b", "0,4,0,0").replace("<layer", "<layer offsetx='1'"));
        folder.write("m.tmx", map);
        VERIFY_HAS(folder.carom({"lint", "m.tmx", "--fix"}).out, "A crack of 1 px");
        QCOMPARE(folder.read("m.tmx"), map);
    }

    void badRulesAreRefused_data() {
        QTest::addColumn<QByteArray>("rules");
        QTest::newRow("did you mean \"closed\"") << QByteArray("{\"closd\": true}");
        QTest::newRow("line 2: \"walls\" is no selector") << QByteArray("{\"solid\": [\n\"walls\"]}");
        QTest::newRow("such as 16x24") << QByteArray("{\"player\": [16, 0]}");
        QTest::newRow("update Carom") << QByteArray("{\"version\": 2, \"new\": 1}");
        QTest::newRow("more than 1000 selectors")
            << "{\"goal\": [" + QByteArray("\"name:a\",").repeated(1001) + "]}";
        QTest::newRow("at most 1048576 bytes") << "{}" + QByteArray(1 << 20, ' ');
        QTest::newRow("gone.json: cannot be read") << QByteArray("{\"baseline\": \"gone.json\"}");
    }
    void badRulesAreRefused() {
        QFETCH(QByteArray, rules);
        const Folder folder;
        folder.write("m.tmx", mapOf(cells("walls", "1,1,0,0")));
        folder.write("carom-rules.json", rules);
        const Outcome outcome = folder.carom({"lint", "m.tmx"});
        VERIFY_HAS(outcome.err, QTest::currentDataTag());
        QCOMPARE(outcome.exit, 2);
    }

    void aCrowdOfSolidsNeverPasses() {
        const Folder folder;
        QByteArray shapes;
        for (int count = 0; count <= 5000; ++count)
            shapes += R"({"type": "rect", "x": 0, "y": 0, "height": 9, "width": )" +
                      QByteArray::number(count + 9) + "},";
        folder.write("s.carom", "{\"shapes\": [" + shapes + "]}");
        const Outcome outcome = folder.carom({"lint", "s.carom"});
        VERIFY_HAS(outcome.err, "more than 5000 solids lie together");
        QCOMPARE(outcome.exit, 2);
    }

    void eachFormatNamesThePlaceToEdit() {
        const Folder folder;
        copyGarden(folder);
        VERIFY_SUCCEEDS(folder.shell("mv garden.tmx 'a, 5%.tmx'"));
        const auto printed = [&](const QString& format) {
            return folder.carom({"lint", "a, 5%.tmx", "--format", format});
        };
        VERIFY_HAS(printed("text").out, "\ntiles.tsx:16: step: Tile tiles:2, 3 times");
        VERIFY_HAS(printed("github").out, "\n::error file=a%2C 5%25.tmx,line=53,title=leak::At (48, 144): ");
        const QJsonValue step = printed("json").json()["findings"].toArray()[2];
        QCOMPARE(step["source"], QJsonObject({{"file", "tiles.tsx"}, {"line", 16}}));
        QCOMPARE(step["shapes"], QJsonArray({"terrain(16,6)", "terrain(17,6)"}));
        QCOMPARE(step["layer"], "terrain");
        const QJsonArray results = printed("sarif").json()["runs"].toArray().at(0)["results"].toArray();
        QCOMPARE(results.size(), 3);
        QCOMPARE(results[2]["ruleId"], "leak");
        QCOMPARE(results[2]["locations"][0]["physicalLocation"],
                 QJsonObject({{"artifactLocation", QJsonObject{{"uri", "a%2C%205%25.tmx"}}},
                              {"region", QJsonObject{{"startLine", 53}}}}));

        const Outcome several = folder.carom({"lint", "gone.tmx", "a, 5%.tmx", "--json"});
        QCOMPARE(several.exit, 2);
        QCOMPARE(QJsonDocument::fromJson(several.out.toUtf8())[1]["solids"], 131);
    }

    void anAcceptedTileCanBePlacedAnywhereUntilItGetsWorse() {
        const Folder folder;
        copyGarden(folder);
        VERIFY_SUCCEEDS(folder.carom({"lint", "garden.tmx", "--write-baseline", "known.json"}));
        const QStringList both{"lint", "garden.tmx", "other.tmx", "--baseline", "known.json"};
        // Upside down under a ceiling, in another map, the tile makes a crack and no step.
        folder.write(
            "other.tmx",
            "<map width='4' height='1' tilewidth='16' tileheight='16'><tileset firstgid='1' "
            "source='tiles.tsx'/>"
            "<layer name='terrain' width='1' height='2'><data encoding='csv'>1,3</data></layer><objectgroup "
            "name='terrain'><object name='spawn' x='50' y='8'><point/></object></objectgroup></map>");
        edit(folder, "carom-rules.json", "true", "false");
        VERIFY_HAS(folder.carom({"lint", "other.tmx"}).out, "crack: Tile tiles:2");
        VERIFY_SUCCEEDS(folder.carom(both));
        edit(folder, "tiles.tsx", "-15.375", "-15");
        QCOMPARE(folder.carom(both).exit, 1);
    }

    void theDiffOfADryRunIsWhatFixDoes() {
        const Folder folder;
        copyGarden(folder);
        folder.write(
            "s.carom",
            R"({"shapes": [{"type": "rect", "x": 0, "y": 9.5, "width": 9, "height": 9}, {"type": "rect", "x": 9, "y": 9, "width": 9, "height": 9.5}]})");
        VERIFY_SUCCEEDS(folder.shell("rm carom-rules.json && git init -q && git add ."));
        const QByteArray tiles = folder.read("tiles.tsx");
        QCOMPARE(folder.shell("carom lint garden.tmx s.carom --fix --dry-run > .git/fix.diff").exit, 1);
        VERIFY_SUCCEEDS(folder.shell("git diff --quiet"));
        VERIFY_HAS(folder.carom({"lint", "garden.tmx", "s.carom", "--fix"}).out,
                   "PASS: no findings in 2 files");
        QCOMPARE(folder.read("tiles.tsx"), QByteArray(tiles).replace("-15.375", "-16"));
        VERIFY_SUCCEEDS(folder.shell("git apply --reverse .git/fix.diff && git diff --quiet"));
    }

    void aTileIsNotFixedIfThatHarmsAnotherMap() {
        const Folder folder;
        folder.write("t.tsx",
                     "<tileset name='t' tilewidth='16' tileheight='16'><tile id='0'><objectgroup><object "
                     "y='0.5' width='16' height='15.5'/></objectgroup></tile></tileset>");
        const auto beside = [](const QByteArray& top) {
            return "<map tilewidth='16' tileheight='16'><tileset firstgid='1' source='t.tsx'/>" +
                   cells("collision", "1,0,0,0") + "<objectgroup name='collision'><object x='16' width='9' " +
                   top + "/></objectgroup></map>";
        };
        folder.write("a.tmx", beside("y='0' height='16'"));
        folder.write("b.tmx", beside("y='0.5' height='15.5'"));
        VERIFY_HAS(folder.carom({"lint", "a.tmx", "--fix", "--dry-run"}).out, "+++ b/t.tsx");
        const QByteArray tileset = folder.read("t.tsx");
        VERIFY_SUCCEEDS(folder.carom({"lint", "a.tmx", "b.tmx", "--fix"}));
        QCOMPARE(folder.read("t.tsx"), tileset);
    }

    void enginesGetOutlinesWithoutSeamsAndPiecesThatBox2dTakes() {
        const Folder folder;
        folder.write("m.tmx", mapOf(cells("walls", "1,1,0,1") + objects("zones")));
        VERIFY_SUCCEEDS(
            folder.carom({"convert", "m.tmx", "merged.carom", "--merge", "--solid", "layer:walls"}));
        const Scene merged = loadScene(folder.path("merged.carom").toStdString()).scene;
        QCOMPARE(merged.shapes.size(), 2U);
        for (const Shape& shape : merged.shapes) {
            const std::vector<Vec2>& points = std::get<Polyline>(shape.geometry).points;
            QVERIFY(points.size() == 5 && points[0] == points[4]);
            QCOMPARE(signedArea(points), boxAround(points).min.x == 0 ? 512 : 256);
        }
        VERIFY_SUCCEEDS(folder.shell(
            R"(cp "$PROJECT"/tests/fuzz/maps/* . && carom convert objects.tmx convex.carom --convex)"));
        const QJsonObject pieces =
            folder.carom({"lint", "convex.carom", "--engine", "box2d", "--slip", "0", "--json"}).json();
        QCOMPARE(pieces["findings"], QJsonArray());
        // Three circles lose up to 0.05 px along their rims.
        VERIFY_NEAR(pieces["solidArea"].toDouble(),
                    folder.carom({"lint", "objects.tmx", "--json"}).json()["solidArea"].toDouble(), 6);
    }

    void propertiesPastTheLimitGetAWarning() {
        const Folder folder;
        folder.write("m.tmx", mapOf("<objectgroup><object width='8' height='8'><properties>" +
                                    QByteArray("<property name='a'/>").repeated(1001) +
                                    "</properties></object></objectgroup>"));
        VERIFY_HAS(folder.carom({"lint", "m.tmx"}).err,
                   "line 1: rules see only the first 1000 of these properties");
    }
};

QTEST_GUILESS_MAIN(LevelsTest)
#include "levels_test.moc"
