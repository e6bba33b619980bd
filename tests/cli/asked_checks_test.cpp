// A check that was asked for is made, or the run fails.

#include "support/checks.h"
#include "support/command.h"
#include "support/small_maps.h"

#include <QJsonArray>

using namespace carom::test;

namespace {

/// Two closed rooms, with a gem in the right one.
QByteArray rooms(const QByteArray& things, const QByteArray& layer = "things") {
    return objectMap(rectObject(1, 0, 0, 160, 8) + rectObject(2, 0, 88, 160, 8) + rectObject(3, 0, 8, 8, 80) +
                         rectObject(4, 152, 8, 8, 80) + rectObject(5, 96, 8, 8, 80),
                     things, layer)
        .replace("</map>",
                 "<objectgroup>" + rectObject(6, 130, 70, 8, 8, "name='gem'") + "</objectgroup></map>");
}

QByteArray propertyOf(const QByteArray& name, const QByteArray& value) {
    return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
}

} // namespace

class AskedChecksTest : public QObject {
    Q_OBJECT
private slots:
    void onlyThePlayersOwnStartIsOne_data() {
        QTest::addColumn<QByteArray>("map");
        QTest::addColumn<QString>("taken");
        const auto row = [](const char* taken, const QByteArray& attributes,
                            const QByteArray& layer = "things", const QByteArray& children = {}) {
            QTest::newRow(attributes + " on " + layer + children)
                << rooms(pointObject(7, 125, 80, attributes, children), layer) << taken;
        };
        for (const char* name : {"spawn", "Start", "player", "Player 1", "PlayerSpawnPoint", "playerstart",
                                 "start_pos", "info_player_start", "player spawn north", "Hero"})
            row("starts", QByteArray("name='") + name + "'");
        row("starts", "name='Ada' type='Player'");
        row("starts", "type='spawn'");
        row("starts", "", "Spawn points");
        row("starts", "name='spawn'", "things", propertyOf("entity", "player"));
        for (const char* name :
             {"red spawn", "goblinSpawn", "spawner", "restart", "player house", "敌人 spawn"})
            row("unsureStarts", QByteArray("name='") + name + "'");
        row("unsureStarts", "name='slime' type='spawn'");
        row("unsureStarts", "name='slime'", "spawns");
        row("unsureStarts", "name='spawn'", "things", propertyOf("enemy", "bat"));
        row("unsureStarts", "name='spawn'", "things", propertyOf("entity", "goomba"));
        row("unsureStarts", "name='spawn' type='Goomba'");
        for (const char* name :
             {"enemy spawn", "heron", "player_bullet_spawn", "start sign", "player_clip", "CoinSpawner"})
            row("", QByteArray("name='") + name + "'");
        row("", "name='spawn' type='Enemy'");
        row("", "name='spawn'", "enemies");
    }
    void onlyThePlayersOwnStartIsOne() {
        QFETCH(QByteArray, map);
        QFETCH(QString, taken);
        const Folder folder;
        folder.write("m.tmx", map);
        const Outcome outcome = folder.shell("carom lint m.tmx --player 10x14 --goal name:gem --json");
        for (const QString list : {"starts", "unsureStarts"})
            QCOMPARE(outcome.json()[list].toArray().size(), list == taken ? 1 : 0);
        QCOMPARE(outcome.exit, taken == "starts" ? 0 : 1);
        QCOMPARE(outcome.err.contains("unsure whether the player starts at object 7"),
                 taken == "unsureStarts");
    }

    void aStartThatMayBeAnyonesOpensNoRegion() {
        const Folder folder;
        const QString lint = "carom lint m.tmx --player 10x14 --goal name:gem";
        for (const QByteArray own : {"player", "spawn"}) {
            folder.write("m.tmx", rooms(pointObject(7, 40, 80, "name='" + own + "'") +
                                        pointObject(8, 125, 80, "name='spawn'")));
            VERIFY_HAS(folder.shell(lint).out,
                       own == "player" ? "cannot reach object 6" : "from only some of the objects");
            VERIFY_SUCCEEDS(folder.shell(lint + " --start name:spawn"));
        }
    }

    void aSpawnThatOnlySpeaksOfThePlayerDoesNotReplaceItsStart() {
        const Folder folder;
        for (const QByteArray& other :
             {pointObject(8, 125, 80, "name='spawn'", propertyOf("target", "player")),
              pointObject(8, 125, 80, "name='player_clone_spawn'")}) {
            folder.write("m.tmx", rooms(pointObject(7, 40, 80, "name='start'") + other));
            VERIFY_HAS(folder.shell("carom lint m.tmx --player 10x14 --goal name:gem").out,
                       "from only some of the objects");
        }
    }

    void acceptingADoubtfulStartAcceptsNoSealedGoal() {
        const Folder folder;
        const QString lint = "carom lint m.tmx --player 10x14 --goal name:gem";
        folder.write("m.tmx", rooms(pointObject(8, 125, 80, "name='red spawn'")));
        VERIFY_HAS(folder.shell(lint).out, "has no start from which to reach object 6 (gem). Say which");
        const QByteArray sealedIn = pointObject(7, 40, 80, "name='spawn'");
        folder.write("m.tmx", rooms(sealedIn + pointObject(8, 125, 80, "name='spawn'")));
        VERIFY_SUCCEEDS(folder.shell(lint + " --write-baseline carom-baseline.json && " + lint));
        folder.write("m.tmx", rooms(sealedIn));
        VERIFY_HAS(folder.shell(lint).out, "cannot reach object 6");
    }

    void aSceneDoesNotVouchForTheSelectorsOfMaps() {
        const Folder folder;
        folder.write("m.tmx", rooms(pointObject(7, 125, 80, "name='player'")));
        folder.write("carom-rules.json", R"({"player": [10, 14], "goal": ["name:exit"]})");
        folder.write("demo.carom", R"({"shapes": [{"id": "exit", "type": "point", "x": 1, "y": 1}]})");
        VERIFY_HAS(folder.shell("carom lint m.tmx").out, "FAIL: a selector matches nothing");
    }

    void aFlagThatMatchesOnlyInAnotherMapGetsAWarning() {
        const Folder folder;
        folder.write("m.tmx", rooms({}));
        folder.write("other.tmx", rooms({}, "walls"));
        const Outcome outcome = folder.shell("carom lint m.tmx --solid layer:collision --solid layer:walls");
        QCOMPARE(outcome.exit, 0);
        VERIFY_HAS(outcome.err, "warning: --solid layer:walls matches nothing in these files");
    }

    void aStartWithoutRoomLeavesTheCheckUnfinished() {
        const Folder folder;
        folder.write("m.tmx", rooms(pointObject(7, 40, 80, "name='player 1'") +
                                    pointObject(8, 125, 80, "name='player 2'")));
        const Outcome outcome = folder.shell("carom lint m.tmx --player 60x14 --closed");
        QCOMPARE(outcome.exit, 2);
        VERIFY_HAS(outcome.err, "no room at the start object 8");
    }

    void aSelectorMustMatchInSomeMapOfItsGame_data() {
        QTest::addColumn<QString>("other");
        QTest::addColumn<int>("exit");
        QTest::newRow("beside it") << "maps/b.tmx" << 0;
        QTest::newRow("in another folder") << "more/deep/b.tmx" << 0;
        QTest::newRow("in a hidden folder") << ".old/b.tmx" << 2;
        QTest::newRow("under other rules") << "demo/b.tmx" << 2;
    }
    void aSelectorMustMatchInSomeMapOfItsGame() {
        QFETCH(QString, other);
        const Folder folder;
        folder.write("maps/a.tmx", rooms(pointObject(7, 125, 80, "name='player'")));
        folder.write("package.json", "{");
        folder.write("demo/carom-rules.json", "{}");
        folder.write(other, rooms(rectObject(9, 20, 20, 9, 9, "name='key'")));
        for (const QByteArray rules :
             {R"("solid": ["layer:collision", "name:key"])", R"("notSolid": "name:key")",
              R"("start": ["name:player", "name:key"])", R"("goal": "name:key")"}) {
            folder.write("carom-rules.json", "{\"player\": [10, 14], " + rules + "}");
            const Outcome outcome = folder.shell("cd maps && carom lint a.tmx");
            QTEST(outcome.exit, "exit");
            QCOMPARE(outcome.err.contains("name:key matches nothing"), outcome.exit == 2);
        }
    }

    void aMisspeltSelectorFixesAndAcceptsNothing() {
        const Folder folder;
        const QByteArray map = objectMap(rectObject(1, 0, 0, 9, 9) + rectObject(2, 9.5, 0, 9, 9));
        folder.write("m.tmx", map);
        for (const QString flags :
             {"--start name:spwan --fix", "--solid layer:collision --solid layer:terain --fix",
              "--solid layer:terain --write-baseline b.json"})
            QCOMPARE(folder.shell("carom lint m.tmx " + flags).exit, 2);
        for (const QString command :
             {"check m.tmx", "convert m.tmx o.carom", "convert m.tmx o.carom --merge"})
            VERIFY_HAS(folder.shell("carom " + command + " --solid layer:collision --solid layer:terain").err,
                       "layer:terain matches nothing");
        QVERIFY(folder.read("m.tmx") == map && folder.files().size() == 1);
        // An empty layer is no misspelling.
        QCOMPARE(folder.shell("carom lint m.tmx --solid layer:collision --solid layer:things").exit, 1);
    }

    void strictFailsOnAKeyThatHasNoEffect() {
        const Folder folder;
        for (const QByteArray key : {"rotation", "rotaton"}) {
            folder.write(
                "m.tmx",
                objectMap(rectObject(1, 50, 50, 20, 9, key + "='45'") +
                          "<object id='2' x='200' y='50' width='30' height='20'><ellipse/></object>"));
            for (const QString command : {"check", "lint"}) {
                QCOMPARE(folder.carom({command, "m.tmx"}).exit, 0);
                QCOMPARE(folder.carom({command, "m.tmx", "--strict"}).exit, key == "rotation" ? 0 : 1);
            }
        }
    }
};

CAROM_TEST_SUITE(AskedChecksTest)
#include "asked_checks_test.moc"
