// Lint on a whole game: which maps it has, its doors, and what is worth a finding.

#include "level/level_rules.h"
#include "support/checks.h"
#include "support/command.h"
#include "support/small_maps.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

using namespace carom;
using namespace carom::test;

namespace {

/// A map whose only wall fills the cells from (10, 10) to (12, 12).
QByteArray blockMap(const QByteArray& things = {}) {
    return objectMap(rectObject(1, 160, 160, 48, 48), things + pointObject(90, 40, 40, "name='open'") +
                                                          pointObject(91, 184, 184, "name='walled'"));
}

/// Walls all round the map, with a gap from y = 100 to 132 in the right one.
QByteArray wallsWithGap() {
    return rectObject(1, 0, 0, 480, 16) + rectObject(2, 0, 304, 480, 16) + rectObject(3, 0, 16, 16, 288) +
           rectObject(4, 464, 16, 16, 84) + rectObject(5, 464, 132, 16, 172);
}

struct GameFolder : Folder {
    void put(const QString& name, const QByteArray& bytes) const {
        QDir().mkpath(QFileInfo(path(name)).path());
        write(name, bytes);
    }
    QJsonArray lint(const QStringList& arguments) const {
        const QJsonDocument result =
            QJsonDocument::fromJson(carom(QStringList{"lint", "--json"} + arguments).out.toUtf8());
        return result.isArray() ? result.array() : QJsonArray{result.object()};
    }
    /// The rules of all the findings, with spaces between.
    QString found(const QStringList& arguments = {"."}) const {
        QStringList rules;
        for (const QJsonValue map : lint(arguments)) {
            if (!map["findings"].isArray())
                rules << "error";
            for (const QJsonValue finding : map["findings"].toArray())
                rules << finding["rule"].toString();
        }
        return rules.join(' ');
    }
    QString checked(const QString& game) const {
        QStringList names;
        for (const QJsonValue map : lint({game}))
            names << map["file"].toString();
        return names.join(' ');
    }
};

} // namespace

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

    void doorsAreGuessed_data() {
        QTest::addColumn<QByteArray>("attributes");
        QTest::addColumn<QByteArray>("properties");
        QTest::addColumn<QByteArrayList>(
            "landings"); // One in the open, one in the wall, and one that is wrong.
        QTest::addColumn<QString>("wrong");
        const QByteArrayList cells{"2,3", "11,11", "90,2"};
        QTest::newRow("cells in a text")
            << QByteArray() << QByteArray("act1=warp MAP.tmx,AT,0.3") << cells << "door-outside";
        QTest::newRow("cells in a property")
            << QByteArray() << QByteArray("map=MAP;spot=AT") << cells << "door-outside";
        QTest::newRow("pixels, by name")
            << QByteArray("name='toMAP'") << QByteArray("destX=AT")
            << QByteArrayList{"40;destY=70", "184;destY=184", "40;destY=900"} << "door-outside";
        QTest::newRow("cells, by path")
            << QByteArray("type='warp'") << QByteArray("dest_map=../maps/MAP.json;dest_x=AT")
            << QByteArrayList{"2;dest_y=3", "11;dest_y=11", "2;dest_y=-1"} << "door-outside";
        QTest::newRow("objects") << QByteArray("type='door'") << QByteArray("level=MAP;to=AT")
                                 << QByteArrayList{"open", "walled", "opne"} << "door-landing";
        QTest::newRow("cells before a path")
            << QByteArray() << QByteArray("action=Warp AT assets/levels/MAP.tscn")
            << QByteArrayList{"2 3", "11 11", "90 2"} << "door-outside";
        QTest::newRow("cells, beside a label")
            << QByteArray("name='to_Cave'") << QByteArray("map=MAP;xTile=AT")
            << QByteArrayList{"2;yTile=3", "11;yTile=11", "2"} << "door-landing";
        QTest::newRow("objects after a mark") << QByteArray() << QByteArray("target=MAP#AT")
                                              << QByteArrayList{"open", "walled", "opne"} << "door-landing";
        QTest::newRow("objects after a path and a mark")
            << QByteArray() << QByteArray("exitUrl=../maps/MAP.tmj#AT")
            << QByteArrayList{"open", "walled", "opne"} << "door-landing";
        QTest::newRow("objects in a scene") << QByteArray() << QByteArray("target=MAPScene;spawn=AT")
                                            << QByteArrayList{"open", "walled", "opne"} << "door-landing";
        QTest::newRow("objects in a text") << QByteArray() << QByteArray("target=MAP:AT")
                                           << QByteArrayList{"open", "walled", "opne"} << "door-landing";
    }
    void doorsAreGuessed() {
        QFETCH(QByteArray, attributes);
        QFETCH(QByteArray, properties);
        QFETCH(QByteArrayList, landings);
        QFETCH(QString, wrong);
        const auto door = [&](int id, const char* map, int landing) {
            return objectWith(id, 32 * id, 250, QByteArray(attributes).replace("MAP", map),
                              QByteArray(properties).replace("MAP", map).replace("AT", landings[landing]));
        };
        QByteArray doors;
        for (int id = 2; id < 5; ++id)
            doors += door(id, "Cave", 0);
        const GameFolder game;
        game.put("maps/cave.tmx", blockMap(door(2, "Town", 0)));
        game.put("maps/town.tmx", blockMap(doors));
        QCOMPARE(game.found(), "");
        game.put("maps/town.tmx",
                 blockMap(doors + door(12, "Cave", 1) + door(13, "Cave", 2) + door(14, "Caves", 0)));
        QCOMPARE(game.found(), "door-map " + wrong + " door-buried");
        QCOMPARE(game.found({"maps/town.tmx"}), game.found());
        VERIFY_HAS(game.carom({"lint", "."}).out, "guessed that this is a door: ");
        VERIFY_HAS(game.carom({"lint", "."}).out, "(did you mean \"cave\"?)");
        game.put("carom-rules.json", R"({"version": 1})");
        QCOMPARE(game.found(), "");
    }

    void aGameMayGiveItsLandingsInTwoWays() {
        const GameFolder game;
        game.put("cave.tmx", blockMap());
        const auto foundWith = [&](const QByteArrayList& landings) {
            QByteArray doors;
            int id = 1;
            for (const QByteArray& landing :
                 QByteArrayList{"spawn=open", "spawn=open", "spawn=open"} + landings) {
                ++id;
                doors += objectWith(id, 32 * id, 250, "type='door'", "map=cave;" + landing);
            }
            game.put("town.tmx", blockMap(doors));
            return game.found();
        };
        QCOMPARE(foundWith({"tx=2;ty=3", "tx=4;ty=3"}), "");
        QCOMPARE(foundWith({"tx=2;ty=3", "tx=4;ty=3", "tx=11;ty=11"}), "door-buried");
        QCOMPARE(foundWith({"tx=2;ty=3", "tx=4;ty=3", "colour=red"}), "door-landing");
        QCOMPARE(foundWith({"spwan=open"}), "door-landing");
    }

    void aNumberStandsForAMapOfASeries() {
        const GameFolder game;
        game.put("house2.tmx", objectMap(rectObject(1, 0, 300, 48, 16)));
        game.put("level02.tmx", blockMap(objectWith(2, 0, 0, "type='door'", "level=1;to=open")));
        game.put("level01.tmx", blockMap(objectWith(2, 0, 0, "type='door'", "level=2;to=walled") +
                                         objectWith(3, 64, 0, "type='door'", "level=3;to=open")));
        QCOMPARE(game.found(), "door-map door-buried");
    }

    void noDoorIsInvented() {
        const GameFolder game;
        for (const char* name : {"room3", "room4", "room5"})
            game.put(QString(name) + ".tmx",
                     blockMap(objectWith(2, 0, 0, "type='door'", "target=4;tint=3,9,9")));
        for (const char* name : {"1", "2", "forest", "town"})
            game.put(QString(name) + ".tmx",
                     blockMap(objectWith(2, 0, 0, "", "music=forest;sprite=town.png;hp=2;level=2") +
                              objectWith(3, 32, 0, "name='town'", "text=Go to town;hp=1") +
                              objectWith(4, 64, 0, "", "hp=9;level=1")));
        for (const QJsonValue map : game.lint({"."}))
            QCOMPARE(map["doorKinds"], QJsonArray());
    }

    void theNearestMapWinsAndHasItsOwnRules() {
        const GameFolder game;
        const QByteArray doors = R"("doors": [["property:to={map} {x} {y}"]])";
        game.put("carom-rules.json", "{" + doors + "}");
        game.put("a/start.tmx", blockMap(objectWith(2, 0, 0, "", "to=ROOM 184 184")));
        game.put("a/room.tmx", objectMap(rectObject(1, 0, 300, 48, 16)));
        game.put("b/room.tmx", blockMap());
        game.put("b/bigroom.tmx", blockMap());
        QCOMPARE(game.found({"a/start.tmx"}), "");
        game.put("a/start.tmx", blockMap(objectWith(2, 0, 0, "", "to=b\\room.lua 184 184")));
        QCOMPARE(game.found({"a/start.tmx"}), "door-buried");
        game.put("b/carom-rules.json", R"({"solid": ["name:none"], )" + doors + "}");
        QCOMPARE(game.found({"a/start.tmx"}), "");
    }

    void aDoorLeadsToAMapAndNotToItsExport() {
        const GameFolder game;
        game.put("carom-rules.json", R"({"doors": [["property:to={map} {x} {y}"]]})");
        game.put("town.tmx", objectMap(rectObject(1, 0, 300, 48, 16)));
        VERIFY_SUCCEEDS(game.shell("carom convert town.tmx e.tmj && mv e.tmj town.json"));
        game.put("town.tmx", blockMap());
        for (const QByteArray written : {"town", "town.json", "town.tmx"}) {
            game.put("house.tmx", blockMap(objectWith(2, 0, 0, "", "to=" + written + " 184 184")));
            QCOMPARE(game.found({"house.tmx"}), "door-buried");
        }
    }

    void aLandingIsJudgedExactly() {
        const GameFolder game;
        game.put(
            "carom-rules.json",
            R"({"player": [14, 14], "doors": [["property:to={map}", "property:at={x},{y}"], ["property:cell={map},{column},{row}"]]})");
        const auto foundWith = [&](const QByteArray& properties, double slit = 14) {
            game.put("to.tmx",
                     objectMap(rectObject(1, 160, 160, 48, 48) + rectObject(2, 208 + slit, 160, 48, 48)));
            game.put("from.tmx", blockMap(objectWith(2, 0, 0, "", properties)));
            return game.found({"from.tmx"});
        };
        QCOMPARE(foundWith("to=to;at=160, 184"), "");
        QCOMPARE(foundWith("to=to;at=160.1,184"), "door-buried");
        QCOMPARE(foundWith("to=to;at=210,184"), "");
        QCOMPARE(foundWith("to=to;at=210,184", 13.9), "door-buried");
        QCOMPARE(foundWith("to=to;at=480,320"), "");
        QCOMPARE(foundWith("to=to;at=left,3"), "door-landing");
        QCOMPARE(foundWith("cell=to,9,11"), "");
        QCOMPARE(foundWith("cell=to,10,11"), "door-buried");
        QCOMPARE(foundWith("cell=to,30,0"), "door-outside");
    }

    void aDoorNeverLeadsOutOfTheGame() {
        const GameFolder game;
        game.put("secret/plan.tmx", blockMap());
        game.put("game/carom-rules.json", R"({"doors": [["property:to={map}"]]})");
        game.put("game/a.tmx",
                 blockMap(objectWith(2, 0, 0, "", "to=../secret/plan.tmx") +
                          objectWith(3, 64, 0, "", "to=" + game.path("secret/plan.tmx").toUtf8())));
        QCOMPARE(game.found({"game"}), "door-map door-map");
    }

    void aRowOfDoorsIsOneFindingAndItsBaselineKnowsWhereItLeads() {
        const GameFolder game;
        game.put("carom-rules.json", R"({"doors": [["property:to={map}"]]})");
        const auto lead = [&](const QByteArray& map) {
            game.put("a.tmx",
                     blockMap(objectWith(2, 0, 0, "", "to=" + map) + objectWith(3, 16, 0, "", "to=" + map)));
            return game.found();
        };
        QCOMPARE(lead("credits"), "door-map");
        VERIFY_SUCCEEDS(game.carom({"lint", ".", "--write-baseline", "carom-baseline.json"}));
        QCOMPARE(lead("credits"), "");
        QCOMPARE(lead("credit"), "door-map");
    }

    void onlyAnExitInTheWayOutIsNoLeak() {
        const GameFolder game;
        const QByteArray start = pointObject(20, 40, 40, "name='player'");
        const QByteArray corridor = rectObject(6, 200, 16, 16, 100) + rectObject(7, 200, 132, 16, 172);
        const auto foundWith = [&](const QByteArray& thing) {
            game.put("a.tmx", objectMap(wallsWithGap() + corridor, start + thing));
            return game.found({"a.tmx", "--closed", "--player", "10x14", "--goal", "name:goal"});
        };
        QCOMPARE(foundWith(rectObject(21, 464, 100, 16, 32, "name='goal'")), "");
        QCOMPARE(foundWith(rectObject(21, 464, 100, 16, 16, "name='goal'")), "leak");
        QCOMPARE(foundWith(rectObject(21, 200, 116, 16, 16, "name='goal'")), "leak");
    }

    void aDoorHidesNoLeakThatIsElsewhere() {
        const GameFolder game;
        const QByteArray house = rectObject(6, 96, 96, 80, 16) + rectObject(7, 96, 112, 16, 48) +
                                 rectObject(8, 160, 112, 16, 48) + rectObject(9, 96, 160, 32, 16) +
                                 rectObject(10, 144, 160, 32, 16);
        for (const double y : {160, 176}) {
            game.put(
                "carom-rules.json",
                R"({"view": "above", "player": [12, 12], "closed": true, "doors": [["property:to={map}"]]})");
            game.put("a.tmx",
                     objectMap(wallsWithGap() + house, objectWith(20, 128, 160, "", "to=a") +
                                                           rectObject(21, 128, y, 16, 16, "name='player'")));
            QCOMPARE(game.found(), "leak");
        }
    }

    void aLandingCanLeakAndIsToldOnce() {
        const GameFolder game;
        game.put("carom-rules.json",
                 R"({"player": [10, 14], "closed": true, "doors": [["property:to={map} {column} {row}"]]})");
        game.put("a.tmx", objectMap(wallsWithGap()));
        game.put("b.tmx",
                 blockMap(objectWith(2, 0, 0, "", "to=a 3 3") + objectWith(3, 64, 0, "", "to=a 9 9")));
        QCOMPARE(game.found({"a.tmx"}), "leak");
        VERIFY_HAS(game.carom({"lint", "a.tmx"}).out, "A player who comes from b can leave the world");
        // The player arrives in the door itself.
        game.put("a.tmx", objectMap(wallsWithGap(), objectWith(8, 464, 108, "", "to=b 1 1")));
        game.put("b.tmx", blockMap(objectWith(2, 0, 0, "", "to=a 29 7")));
        VERIFY_SUCCEEDS(game.carom({"lint", "a.tmx"}));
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

    void aKindOfDoorThatMatchesNothingIsAnError() {
        const GameFolder game;
        game.put("a.tmx", blockMap(objectWith(2, 0, 0, "", "to=a")));
        game.put("carom-rules.json", R"({"doors": [["property:too={map}"]]})");
        QCOMPARE(game.carom({"lint", "."}).exit, 2);
        game.put("a.tmx", blockMap().replace(
                              "</map>", "<tileset firstgid='1' name='art' tilewidth='16' tileheight='16' "
                                        "tilecount='1' columns='1'/><layer name='exit'><properties><property "
                                        "name='too' value='a'/></properties><data encoding='csv'>" +
                                            QByteArray("0,").repeated(599) + "1</data></layer></map>"));
        const Outcome outcome = game.carom({"lint", "."});
        QCOMPARE(outcome.exit, 2);
        VERIFY_HAS(outcome.err, "property:too={map} matches no object");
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
