// Lint on a game's doors: how they are guessed, where they lead, and which ways out are leaks.

#include "support/checks.h"
#include "support/game_folder.h"

using namespace carom;
using namespace carom::test;

namespace {

/// Walls all round the map, with a gap from y = 100 to 132 in the right one.
QByteArray wallsWithGap() {
    return rectObject(1, 0, 0, 480, 16) + rectObject(2, 0, 304, 480, 16) + rectObject(3, 0, 16, 16, 288) +
           rectObject(4, 464, 16, 16, 84) + rectObject(5, 464, 132, 16, 172);
}

} // namespace

class GameDoorsTest : public QObject {
    Q_OBJECT
private slots:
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
};

CAROM_TEST_SUITE(GameDoorsTest)
#include "game_doors_test.moc"
