// Lint on a whole game: which maps it has, its rules, and what is worth a finding.

#include "level/level_rules.h"
#include "support/checks.h"
#include "support/game_folder.h"

using namespace carom;
using namespace carom::test;

class GameTest : public QObject {
    Q_OBJECT
private slots:
    void aFolderAWorldAndAProjectStandForTheirMaps() {
        const GameFolder game;
        for (const char* name :
             {"maps/a.tmx", "maps/in/b-1.tmx", "maps/in/b-2.tmx", "old/c.tmx", ".git/d.tmx"})
            game.put(name, blockMap());
        VERIFY_SUCCEEDS(game.shell("carom convert maps/a.tmx e.tmj && mv e.tmj maps/e.json && carom convert "
                                   "maps/a.tmx maps/scene.carom"));
        game.put("package.json", "{broken");
        game.put("g.tiled-project", R"({"folders": ["maps/in"]})");
        game.put("maps/in/w.world",
                 R"({"maps": [{"fileName": "../a.tmx"}], "patterns": [{"regexp": "b-(2)\\.tmx"}]})");
        QCOMPARE(game.checked("."), "maps/a.tmx maps/e.json maps/in/b-1.tmx maps/in/b-2.tmx old/c.tmx");
        QCOMPARE(game.checked("g.tiled-project"), "maps/in/b-1.tmx maps/in/b-2.tmx");
        QCOMPARE(game.checked("maps/in/w.world"), "maps/a.tmx maps/in/b-2.tmx");
        game.put("carom-rules.json", R"({"exclude": ["old", "*/b-1.tmx"]})");
        QCOMPARE(game.checked("."), "maps/a.tmx maps/e.json maps/in/b-2.tmx");
        VERIFY_HAS(game.carom({"lint", "old"}).err, "old: the rules exclude all its maps");
        game.put("maps/in/w.world", "{\"patterns\": [\n{\"regexp\": \"(\"}]}");
        VERIFY_HAS(game.carom({"lint", "maps/in/w.world"}).err, "w.world, line 2: \"regexp\" is not valid");
        game.put("maps/a.tmx", "<map");
        QCOMPARE(game.carom({"lint", "."}).exit, 2);
    }

    void aBackdropIsNoLevel() {
        const GameFolder game;
        game.put("title.tmx", objectMap({}));
        QCOMPARE(game.found(), "no-solids");
        game.put("level.tmx", blockMap());
        QCOMPARE(game.found(), "");
        QCOMPARE(game.found({"title.tmx"}), "no-solids");
        game.put("level.tmx", blockMap(objectWith(2, 0, 0, "", "to=title.tmx,1,1") +
                                       objectWith(3, 0, 32, "", "to=title.tmx,1,2")));
        QCOMPARE(game.found(), "no-solids");
        game.put("level.tmx", blockMap());
        game.put("title.tmx", objectMap({}, pointObject(2, 9, 9, "name='player'")));
        QCOMPARE(game.found(), "no-solids");
    }

    void roomsOfAnotherKindAreNoFindingButMisnamedWallsAre() {
        const GameFolder game;
        game.put("carom-rules.json",
                 R"({"solid": ["layer:collision"], "doors": [["property:to={map} {x} {y}"]]})");
        game.put("hall.tmx", blockMap(objectWith(2, 0, 0, "", "to=a 9 9")));
        const auto foundWith = [&](const QByteArray& layer) {
            for (const char* name : {"a.tmx", "b.tmx", "c.tmx"})
                game.put(name, objectMap({}, rectObject(1, 0, 0, 99, 99), layer));
            return game.found();
        };
        QCOMPARE(foundWith("floorspace"), "");
        QCOMPARE(foundWith("collisions"), "no-solids");
    }

    void aSeamCountsOnlyWhereThePlayerMeetsIt_data() {
        QTest::addColumn<QByteArray>("map");
        QTest::addColumn<QByteArray>("view");
        QTest::addColumn<QString>("found");
        const auto row = [](const char* name, const QByteArray& map, const char* view, const char* found) {
            QTest::newRow(name) << map << QByteArray(view) << found;
        };
        const QByteArray step = rectObject(11, 100, 200, 100, 20) + rectObject(12, 200, 199, 100, 21);
        const QByteArray under = rectObject(11, 100, 200, 100, 20) + rectObject(12, 200, 200, 100, 21);
        const QByteArray cave = step + rectObject(13, 90, 140, 220, 10) + rectObject(14, 90, 150, 10, 70) +
                                rectObject(15, 300, 150, 10, 70);
        const QByteArray start = pointObject(20, 40, 40, "name='player'");
        row("on a floor", objectMap(step), "side", "step");
        row("in a slit", objectMap(step + rectObject(13, 100, 170, 200, 20)), "side", "");
        row("in a tunnel that the player fits", objectMap(step + rectObject(13, 100, 167, 200, 20)), "side",
            "step");
        row("on an underside", objectMap(under), "side", "");
        row("on a wall's south side", objectMap(under), "above", "step");
        row("in a cave, with no start", objectMap(cave), "side", "step");
        row("in a sealed cave", objectMap(cave, start), "side", "");
        row("in a sealed cave with a chest",
            objectMap(cave, start + rectObject(21, 120, 180, 8, 8, "type='chest'")), "side", "step");
        row("past the map's edge",
            objectMap(rectObject(11, 100, 300, 100, 20) + rectObject(12, 200, 300, 100, 21)), "above", "");
        row("on a one-way platform's top",
            objectMap(rectObject(11, 100, 200, 100, 20) +
                      rectObject(12, 200, 199, 100, 21, "type='one-way'")),
            "side", "step");
        row("a closed polygon",
            objectMap("<object id='1' x='50' y='50'><polygon points='0,0 30,0 30,30 0,0'/></object>"), "side",
            "");
        row("a creature among the walls",
            objectMap(rectObject(11, 100, 200, 100, 20) +
                      rectObject(12, 200, 199, 100, 21, "type='CREATURE'")),
            "side", "");
    }
    void aSeamCountsOnlyWhereThePlayerMeetsIt() {
        QFETCH(QByteArray, map);
        QFETCH(QByteArray, view);
        QFETCH(QString, found);
        const GameFolder game;
        game.put("a.tmx", map);
        game.put("carom-rules.json", QByteArray(R"({"view": "VIEW"})").replace("VIEW", view));
        QCOMPARE(game.found(), found);
    }

    void aGameThatMarksItsWallsHasNoneByAWeakHint() {
        const GameFolder game;
        game.put("room.tmx", objectMap({}, rectObject(1, 0, 0, 99, 99) + rectObject(2, 0, 0, 99, 99))
                                 .replace("collision", "nodes"));
        QCOMPARE(game.found(), "duplicate");
        for (const char* name : {"a.tmx", "b.tmx", "c.tmx", "d.tmx"})
            game.put(name, blockMap());
        QCOMPARE(game.found(), "");
    }

    void theViewIsGuessedFromWhatLiesBetweenTheWalls() {
        const GameFolder game;
        // A room of ten cells by five, in the corner of a map that is much larger.
        const auto viewWith = [&](const QByteArray& layer, int tiledRows) {
            const QByteArray cells =
                (QByteArray("1,").repeated(10) + QByteArray("0,").repeated(20)).repeated(tiledRows) +
                QByteArray("0,").repeated(30 * (20 - tiledRows));
            game.put("a.tmx", objectMap(rectObject(1, 0, 0, 160, 16) + rectObject(2, 0, 64, 160, 16))
                                  .replace("<objectgroup name='collision'>",
                                           "<tileset firstgid='1' name='art' tilewidth='16' tileheight='16' "
                                           "tilecount='1' columns='1'/><layer name='" +
                                               layer + "'><data encoding='csv'>" + cells.chopped(1) +
                                               "</data></layer><objectgroup name='collision'>"));
            return game.lint({"a.tmx"}).at(0)["view"].toString();
        };
        QCOMPARE(viewWith("floor", 5), "above");
        QCOMPARE(viewWith("floor", 1), "side");
        QCOMPARE(viewWith("sky", 5), "side");
        QCOMPARE(viewWith("tiles", 5), "");
    }

    void oneWayPlatformsAreExportedApart() {
        const GameFolder game;
        game.put("a.tmx",
                 objectMap(rectObject(1, 0, 0, 32, 16) + rectObject(2, 32, 0, 32, 16, "type='jumpThrough'")));
        VERIFY_SUCCEEDS(game.carom({"convert", "a.tmx", "out.json", "--merge"}));
        const QJsonArray shapes = QJsonDocument::fromJson(game.read("out.json"))["shapes"].toArray();
        QVERIFY(shapes.size() == 2 && shapes[0]["layer"] != "one-way" && shapes[1]["layer"] == "one-way");
    }

    void badRulesNameTheirLine_data() {
        QTest::addColumn<QByteArray>("rules");
        const auto row = [](const char* message, const QByteArray& rules) {
            QTest::newRow(message) << rules;
        };
        row("needs a selector with {map}", R"("doors": [["class:door"]])");
        row("is a list of lists", R"("doors": ["property:to={map}"])");
        row("(did you mean \"column\"?)", R"("doors": [["property:to={map},{colum},{row}"]])");
        row("lacks its closing brace", QByteArray(R"("doors": [["property:to={map}"]])").replace('}', ""));
        row("has {map} twice", R"("doors": [["name:{map}", "property:to={map}"]])");
        row("landing is {x} and {y}", R"("doors": [["name:{map} {x} {row}"]])");
        row("have nothing between them", R"("doors": [["name:{map}{object}"]])");
        row("or a property's value", R"("doors": [["property:{map}"]])");
        row("more than 100 kinds", "\"doors\": [" + QByteArray(R"(["name:{map}"],)").repeated(101) + "]");
        row("needs 3 to 256 points", R"("shapes": {"tile:t:1": [[0, 0], [1, 1]]})");
        row("crosses itself", R"("shapes": {"tile:t:1": [[0, 0], [9, 9], [9, 0], [0, 8]]})");
        row("needs two numbers", R"("shapes": {"tile:t:1": [0, 0, 9, 9, 9, 0]})");
        row("is no list of tiles", R"("oneWay": ["tile:t:77-26"])");
        row("must be side or above", R"("view": "top")");
        row("not a key of the rules in version 1", R"("version": 1, "doors": [])");
    }
    void badRulesNameTheirLine() {
        QFETCH(QByteArray, rules);
        const GameFolder game;
        game.put("a.tmx", blockMap());
        game.put("carom-rules.json", "{\n\n" + rules + "}");
        const Outcome outcome = game.carom({"lint", "."});
        QCOMPARE(outcome.exit, 2);
        VERIFY_HAS(outcome.err, "carom-rules.json, line 3: ");
        VERIFY_HAS(outcome.err, QTest::currentDataTag());
    }

    void releasedRulesAreSavedAsTheyWere() {
        for (const char* name : {"tests/cli/rules-version-1.json", "tests/cli/rules-version-2.json"})
            QCOMPARE(formatRules(parseRules(projectFile(name).toStdString(), name).rules),
                     projectFile(name).toStdString());
    }

    void aTileSelectorTakesListsAndRanges() {
        const Selector selector = Selector::parse("tile:gr*:3, 26-77");
        for (int id = 0; id < 100; ++id)
            QCOMPARE(selector.matches({.tile = concat("Ground:", id)}), id == 3 || (id >= 26 && id <= 77));
        QVERIFY(!selector.matches({.tile = "sky:3"}));
    }
};

CAROM_TEST_SUITE(GameTest)
#include "game_test.moc"
