// What the command does with a level: the guess, the rules file, the reports and fixes.

#include "geometry/shapes.h"
#include "strings/strings.h"
#include "support/checks.h"
#include "support/command.h"
#include "support/floors.h"
#include "support/seeds.h"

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
QByteArray tileLayer(const QByteArray& name, const QByteArray& gids, const QByteArray& more = {}) {
    return "<layer name='" + name + "' width='4' height='1'>" + more + "<data encoding='csv'>" + gids +
           "</data></layer>";
}
QByteArray objectLayer(const QByteArray& name, const QByteArray& attributes = {},
                       const QByteArray& more = {}) {
    return "<objectgroup name='" + name + "'><object y='40' width='10' height='10' " + attributes + ">" +
           more + "</object></objectgroup>";
}

/// Tiles 1 and 2 are bare, 3 has a shape of 128, and 4 has that shape and whatever `more` says.
QByteArray levelWith(const QByteArray& layers, const QByteArray& bare = {}, const QByteArray& more = {}) {
    const QByteArray shape = "<objectgroup><object y='8' width='16' height='8'/></objectgroup>";
    return "<map width='4' height='4' tilewidth='16' tileheight='16'><tileset firstgid='1' name='t' "
           "tilewidth='16' tileheight='16'><tile id='0'>" +
           bare + "</tile><tile id='2'>" + shape + "</tile><tile id='3'>" + more + shape +
           "</tile></tileset>" + layers + "</map>";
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
            levelWith(tileLayer("ground", "1,1,1,0") + objectLayer("Hit_Boxes") +
                      objectLayer("barrier", "x='30'")),
            100);
        row("a group's name",
            levelWith("<group name='Collisions'>" + tileLayer("a", "1,0,0,0") + "</group>" +
                      objectLayer("b")),
            256);
        row("a name that denies it",
            levelWith(tileLayer("No collision", "1,1,1,1") + tileLayer("NonSolid", "1,1,1,1") +
                      tileLayer("solid", "1,0,0,0")),
            256);
        row("a flag with a prefix", levelWith(tileLayer("ground", "1,2,2,0"), flag("ge_collide")), 256);
        row("a flag of one way", levelWith(tileLayer("a", "1,1,3,0"), flag("unisolid")), 640);
        row("a layer's flag that is off",
            levelWith(tileLayer("a", "1,1,0,0", flag("solid", "false")) +
                      tileLayer("b", "0,0,0,1", flag("solid"))),
            256);
        row("shapes beside a flag", levelWith(tileLayer("a", "1,2,3,0"), flag("isSolid")), 384);
        row("shapes beside an object layer", levelWith(tileLayer("a", "1,2,3,0") + objectLayer("collision")),
            228);
        row("shapes on art", levelWith(tileLayer("a", "3,3,3,0") + tileLayer("collision", "0,0,0,1")), 256);
        row("a hazard's shape",
            levelWith(tileLayer("a", "3,0,4,0") + objectLayer("zones"), {}, flag("hazard")), 128);
        row("a shape that says no", levelWith(tileLayer("a", "3,0,4,0"), {}, flag("collides", "false")), 128);
        row("walls before ground",
            levelWith(tileLayer("ground", "1,1,1,0") + tileLayer("walls", "0,0,0,1") + objectLayer("things")),
            256);
        row("a floor from above", levelWith(tileLayer("ground", "1,1,1,1") + objectLayer("things")), 100);
        row("a class", levelWith(objectLayer("a", "type='Wall'") + objectLayer("a", "x='30' type='door'")),
            100);
        row("static tile objects",
            levelWith(objectLayer("a", "gid='1'", flag("bodyType", "static")) +
                      objectLayer("a", "x='30' gid='1'")),
            100);
        row("an enemy's hitbox",
            levelWith(objectLayer("Walls") + objectLayer("a", "x='30' name='enemy_hitbox'") +
                      objectLayer("SolidColor", "x='50'")),
            100);
        row("a crate's flag beside walls",
            levelWith(objectLayer("Walls") + objectLayer("a", "x='30'", flag("solid"))), 200);
        row("one object's name beside ground",
            levelWith(tileLayer("Ground", "1,0,0,0") + objectLayer("a", "name='platform'")), 356);
        row("a moving platform beside ground",
            levelWith(tileLayer("Ground", "1,0,0,0") + objectLayer("a", "type='MovingPlatform'")), 356);
        const auto besideAWall = [](const QByteArray& attributes, const QByteArray& more = {}) {
            return levelWith(objectLayer("collision") +
                             objectLayer("collision", "x='30' " + attributes, more));
        };
        row("spikes among the walls", besideAWall("name='spikes'"), 100);
        row("a deadly thing among the walls", besideAWall({}, flag("deadly")), 100);
        row("a sensor among the walls", besideAWall({}, flag("isSensor")), 100);
        row("a wall that is no sensor", besideAWall("name='item shop'", flag("sensor", "false")), 200);
        row("a value", levelWith(tileLayer("ground", "1,2,2,0"), flag("walkable", "false")), 256);
        row("an empty layer for collision",
            levelWith("<objectgroup name='Collisions'/>" + objectLayer("events")), 0);
        row("a member's value",
            levelWith(tileLayer("ground", "1,2,2,0"), "<properties><property name='body' type='class'>" +
                                                          flag("walkable", "false") +
                                                          "</property></properties>"),
            256);
        row("a class that is switched off",
            levelWith(objectLayer("Walls") +
                      objectLayer("a", "x='30'",
                                  "<properties><property name='collision' type='class'>" +
                                      flag("enabled", "false") + "</property></properties>")),
            100);
        row("a wall that was drawn",
            levelWith(tileLayer("ground", "1,0,0,0") + objectLayer("collision", {}, flag("caromSolid"))),
            356);
        row("no hint but triggers", levelWith(objectLayer("a") + objectLayer("Triggers", "x='30'")), 100);
        row("no hint but the player", levelWith(objectLayer("a") + objectLayer("a", "x='30' name='Player'")),
            100);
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
        folder.write("m.tmx", levelWith(tileLayer("walls", "1,1,0,0") + tileLayer("rock", "0,0,0,1") +
                                        objectLayer("a", "type='door'") +
                                        objectLayer("b", "name='spawn' x='20'", "<point/>")));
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

    void aSceneKeepsItsSolidsUnderRulesThatGoByClass() {
        const Folder folder;
        folder.write("m.tmx", levelWith(objectLayer("a", "type='wall'") + objectLayer("b", "x='30'")));
        folder.write("carom-rules.json", R"({"solid": ["class:wall", "layer:b"]})");
        QCOMPARE(folder.shell("carom convert m.tmx s.carom && carom lint s.carom --json").json()["solids"],
                 2);
    }

    void aTileNeverLeavesItsBordersForANeighbour() {
        const Folder folder;
        const QByteArray map = levelWith(tileLayer("a", "3,0,0,0") +
                                         tileLayer("b", "0,4,0,0").replace("<layer", "<layer offsetx='1'"));
        folder.write("m.tmx", map);
        VERIFY_HAS(folder.carom({"lint", "m.tmx", "--fix"}).out, "A crack of 1 px");
        QCOMPARE(folder.read("m.tmx"), map);
    }

    void badRulesAreRefused_data() {
        QTest::addColumn<QByteArray>("rules");
        QTest::newRow("did you mean \"closed\"") << QByteArray("{\"closd\": true}");
        QTest::newRow("line 2: \"walls\" is no selector") << QByteArray("{\"solid\": [\n\"walls\"]}");
        QTest::newRow("such as 16x24") << QByteArray("{\"player\": [16, 0]}");
        QTest::newRow("update Carom") << QByteArray("{\"version\": 3, \"new\": 1}");
        QTest::newRow("more than 1000 selectors")
            << "{\"goal\": [" + QByteArray("\"name:a\",").repeated(1001) + "]}";
        QTest::newRow("at most 1048576 bytes") << "{}" + QByteArray(1 << 20, ' ');
        QTest::newRow("gone.json: cannot be read") << QByteArray("{\"baseline\": \"gone.json\"}");
    }
    void badRulesAreRefused() {
        QFETCH(QByteArray, rules);
        const Folder folder;
        folder.write("m.tmx", levelWith(tileLayer("walls", "1,1,0,0")));
        folder.write("carom-rules.json", rules);
        const Outcome outcome = folder.carom({"lint", "m.tmx"});
        VERIFY_HAS(outcome.err, QTest::currentDataTag());
        QCOMPARE(outcome.exit, 2);
    }

    void aCrowdOfSolidsNeverPasses() {
        const Folder folder;
        // The squares at the crowd's rim are just within the limit, and merging them would take minutes.
        Scene scene;
        for (int count = 0; count <= 5000; ++count)
            scene.shapes.push_back({concat(count), Rect{100 + count * 0.001, 100 + count * 0.001, 5, 5}});
        saveScene(scene, toPath(folder.path("s.carom")));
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

        const Outcome several = folder.carom({"lint", "gone.tmx", "a, 5%.tmx", "--json"});
        QCOMPARE(several.exit, 2);
        QCOMPARE(QJsonDocument::fromJson(several.out.toUtf8())[1]["solids"], 131);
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

    void aFixHoldsAfterTiledSavesAndLeavesNothingForASecondRun() {
        const Folder folder;
        QStringList maps;
        for (int seed = 1; seed <= 60; ++seed) {
            Scene scene;
            for (const Geometry& solid : handDrawnFloor(seed, Vec2{20, 30} * std::pow(10, seed % 3)))
                scene.shapes.push_back(
                    {.id = concat(scene.shapes.size() + 1), .geometry = solid, .layer = "collision"});
            saveScene(scene, toPath(folder.path("s.carom")));
            maps << QString("%1.tmx").arg(seed);
            VERIFY_SUCCEEDS(folder.carom({"convert", "s.carom", maps.back()}));
        }
        maps << "tip.tmx";
        folder.write("tip.tmx", "<map orientation='orthogonal' width='200' height='200' tilewidth='16' "
                                "tileheight='16'><objectgroup name='collision'>"
                                "<object id='1' x='335.875' y='2016.75' width='912.398' "
                                "height='12.5227'/><object id='2' x='336.5' y='2028.63'>"
                                "<polygon points='0,0 41,35.375 40.75,-0.75'/></object></objectgroup></map>");
        const QString saveInTiled =
            R"(for map in *.tmx; do QT_QPA_PLATFORM=offscreen HOME=$PWD tiled --export-map tmx $map $map || exit; done)";
        const auto linted = [&](const QStringList& flags) {
            return QJsonDocument::fromJson(
                       folder.carom(QStringList{"lint", "--json", "--player", "10x14"} + maps + flags)
                           .out.toUtf8())
                .array();
        };
        VERIFY_SUCCEEDS(folder.shell(saveInTiled));
        const QJsonArray drawn = linted({});
        const QJsonArray fixed = linted({"--fix"});
        const QJsonArray again = linted({"--fix"});
        VERIFY_SUCCEEDS(folder.shell(saveInTiled));
        const QJsonArray saved = linted({});
        for (qsizetype map = 0; map < maps.size(); ++map) {
            const auto count = [&](const QJsonArray& run) { return run[map]["findings"].toArray().size(); };
            QVERIFY2(fixed[map]["fixes"].toInt() > 0 &&
                         count(fixed) + fixed[map]["fixes"].toInt() <= count(drawn),
                     qPrintable(maps[map]));
            QVERIFY2(again[map]["fixes"] == 0 && count(saved) == count(fixed), qPrintable(maps[map]));
        }
    }

    void manyMapsAreFixedWithFewOpenFiles() {
        const Folder folder;
        for (int map = 0; map < 60; ++map)
            folder.write(QString("%1.tmx").arg(map),
                         levelWith(objectLayer("collision") + objectLayer("collision", "x='10.5'")));
        VERIFY_HAS(folder.shell("ulimit -n 40; carom lint *.tmx --fix").out, "PASS: no findings in 60 files");
    }

    void aTileIsNotFixedIfThatHarmsAnotherMap() {
        const Folder folder;
        folder.write("t.tsx",
                     "<tileset name='t' tilewidth='16' tileheight='16'><tile id='0'><objectgroup><object "
                     "y='0.5' width='16' height='15.5'/></objectgroup></tile></tileset>");
        const auto beside = [](const QByteArray& top) {
            return "<map tilewidth='16' tileheight='16'><tileset firstgid='1' source='t.tsx'/>" +
                   tileLayer("collision", "1,0,0,0") +
                   "<objectgroup name='collision'><object x='16' width='9' " + top + "/></objectgroup></map>";
        };
        folder.write("a.tmx", beside("y='0' height='16'"));
        VERIFY_HAS(folder.carom({"lint", "a.tmx", "--fix", "--dry-run"}).out, "+++ b/t.tsx");
        const QByteArray tileset = folder.read("t.tsx");
        folder.write("more/b.tmx", beside("y='0.5' height='15.5'").replace("t.tsx", "../t.tsx"));
        // The other map counts whether it is named or not.
        for (const QString maps : {"a.tmx", "a.tmx more/b.tmx"}) {
            folder.write("a.tmx", beside("y='0' height='16'"));
            VERIFY_SUCCEEDS(folder.shell("carom lint --fix " + maps));
            QCOMPARE(folder.read("t.tsx"), tileset);
        }
        // So does one in a sister folder, by its own rules.
        folder.write("first/a.tmx", beside("y='0' height='16'").replace("t.tsx", "../t.tsx"));
        folder.write("first/carom-rules.json", "{}");
        folder.write("more/carom-rules.json", R"({"solid": ["layer:*"]})");
        VERIFY_SUCCEEDS(folder.shell("rm a.tmx && carom lint --fix first/a.tmx"));
        QCOMPARE(folder.read("t.tsx"), tileset);

        folder.write("first/a.tmx", beside("y='0' height='16'").replace("t.tsx", "../t.tsx"));
        folder.write("more/b.tmx", folder.read("more/b.tmx").replace("</map>", "<<<<<<< HEAD"));
        VERIFY_HAS(folder.shell("carom lint --fix first/a.tmx").err, "may harm a map that cannot be read");
        QCOMPARE(folder.read("t.tsx"), tileset);
        VERIFY_SUCCEEDS(folder.shell("carom lint --fix first/a.tmx --force"));
        QVERIFY(folder.read("t.tsx") != tileset);
    }
};

CAROM_TEST_SUITE(LevelsTest)
#include "levels_test.moc"
