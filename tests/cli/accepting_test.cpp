// A baseline of lint accepts each finding at its place and size, and nothing else.

#include "support/checks.h"
#include "support/command.h"
#include "support/small_maps.h"

using namespace carom::test;

namespace {

/// A level wall, less some stretches of it.
QByteArray wallWithHoles(int firstId, double y, double from, double to,
                         const QList<std::pair<double, double>>& holes) {
    QByteArray walls;
    for (const auto& [left, right] : holes + QList<std::pair<double, double>>{{to, to}}) {
        walls += rectObject(firstId++, from, y, left - from, 10);
        from = right;
    }
    return walls;
}

/// A room that stands free in the world, and has a door of its own inside.
QByteArray room(const QList<std::pair<double, double>>& roof,
                const QList<std::pair<double, double>>& floor = {}, const QByteArray& more = {}) {
    return objectMap(wallWithHoles(10, 100, 100, 300, roof) + wallWithHoles(20, 200, 100, 300, floor) +
                         rectObject(1, 100, 110, 10, 90) + rectObject(2, 290, 110, 10, 90) +
                         rectObject(3, 150, 110, 10, 74) + more,
                     pointObject(50, 130, 190, "name='player'"));
}

/// An L, whose inner walls face one bay.
QByteArray bay(const QList<std::pair<double, double>>& holes, const QByteArray& more = {}) {
    return objectMap(wallWithHoles(10, 150, 200, 400, holes) + rectObject(1, 100, 40, 10, 210) +
                         rectObject(2, 110, 40, 100, 10) + rectObject(3, 200, 50, 10, 100) +
                         rectObject(4, 390, 160, 10, 90) + rectObject(5, 100, 250, 300, 10) + more,
                     pointObject(50, 130, 200, "name='player'"));
}

QByteArray slabs(double gap, double rise, double shift = 0, const QByteArray& more = {}) {
    return objectMap(rectObject(1, shift, 100, 100, 40) +
                     rectObject(2, shift + 100 + gap, 100 - rise, 100, 40 + rise) + more);
}

/// A C, whose two arms end short of one rock by these gaps.
QByteArray arms(double upper, double lower) {
    return objectMap(
        rectObject(1, 200, 50, 50, 250) +
        QString("<object id='2'><polygon points='0,100 %1,100 %1,130 30,130 30,250 %2,250 %2,280 "
                "0,280'/></object>")
            .arg(200 - upper)
            .arg(200 - lower)
            .toUtf8());
}

QByteArray wedge(double top) {
    return objectMap(rectObject(1, 0, 100, 100, 60) + "<object id='2'><polygon points='" +
                     QByteArray::number(100 + top) + ",100 200,100 200,140 100,140'/></object>");
}

QByteArray rampWithFootAt(double y) {
    return objectMap(rectObject(1, 0, 100, 64, 32) + "<object id='2'><polygon points='64," +
                     QByteArray::number(y) + " 128,48 128,132 64,132'/></object>");
}

QByteArray tileRow(const QByteArray& gids) {
    return "<map width='40' height='1' tilewidth='16' tileheight='16'><tileset firstgid='1' name='t' "
           "tilewidth='16' tileheight='16'>"
           "<tile id='0'><objectgroup><object width='16' height='16'/></objectgroup></tile>"
           "<tile id='2'><objectgroup><object y='0.5' width='16' "
           "height='15.5'/></objectgroup></tile></tileset>"
           "<layer name='ground' width='40' height='1'><data encoding='csv'>" +
           gids + QByteArray(",1").repeated(39 - gids.count(',')) + "</data></layer></map>";
}

} // namespace

class AcceptingTest : public QObject {
    Q_OBJECT
private slots:
    void onlyTheSameFindingPasses_data() {
        QTest::addColumn<QByteArray>("accepted");
        QTest::addColumn<QByteArray>("changed");
        QTest::addColumn<QString>("said");
        const auto row = [](const char* name, const QByteArray& accepted, const QByteArray& changed,
                            const char* said) {
            QTest::newRow(name) << accepted << changed << QString(said);
        };
        row("a narrower crack", slabs(0.5, 0), slabs(0.25, 0), "PASS");
        row("a closed crack", slabs(0.5, 0), slabs(0, 0, 40), "PASS");
        row("a filled crack", slabs(0.5, 0), slabs(16, 0, 0, rectObject(3, 100, 100, 16, 40)), "PASS");
        row("a crack beside a new solid", slabs(0.5, 0),
            slabs(0.5, 0, 0, rectObject(3, 20, 20, 9, 9) + rectObject(4, 90, 70, 9, 9)), "PASS");
        row("a wider crack", slabs(0.5, 0), slabs(0.75, 0), "A crack of 0.75 px");
        row("a crack elsewhere", slabs(0.5, 0), slabs(0.5, 0, 40), "A crack of 0.5 px");
        row("a crack that is a chasm", slabs(0.5, 0), slabs(150, 0), "has grown to 150 px");
        row("a mouth past the slip", wedge(1.5), wedge(6), "has grown to 5.9");
        row("a second gap of one pair", arms(1, 0), arms(1, 1), "A crack of 1 px");
        row("the other gap of one pair", arms(1, 0), arms(0, 1), "A crack of 1 px");
        row("one of a pair's two gaps", arms(1, 1), arms(0, 1), "PASS");
        row("the narrower of a pair's gaps, wider", arms(1.5, 0.5), arms(1.5, 1), "A crack of 1 px");
        row("a drop that is a rise", slabs(0, -0.5), slabs(0, 0.5), "A step of 0.5 px");
        row("a lip past a crack", slabs(0.5, 0), slabs(0.5, 1), "A step of 1 px past the gap");
        row("a step made flush", slabs(0, 0.5), slabs(0, 0), "PASS");
        row("a step under a wall", slabs(0, 0.5), slabs(0, 8, 0, rectObject(3, 80, 50, 40, 60)), "PASS");
        row("a ramp made flush", rampWithFootAt(99.6), rampWithFootAt(100), "PASS");
        row("a step elsewhere", slabs(0, 0.5), slabs(0, 0.5, 40), "A step of 0.5 px");
        row("a step that is a cliff", slabs(0, 0.5), slabs(0, 60), "has grown to 60 px");
        row("a step the other way", slabs(0, 0.5), slabs(0, -5), "has grown to 5 px");
        row("a ramp's foot", rampWithFootAt(99.6), rampWithFootAt(95), "The accepted step");
        row("a crooked tile again", tileRow("1,3,1,1,1"), tileRow("1,3,1,3,1"),
            "2 findings, 2 in the baseline");
        row("another hole", tileRow("1,2,1,1,1"), tileRow("1,1,1,2,1"), "1 finding;");
        row("a leak beside a new crate", room({{200, 240}}),
            room({{200, 240}}, {}, rectObject(4, 260, 180, 20, 20)), "PASS");
        row("a narrower leak", room({{200, 240}}), room({{210, 240}}), "PASS");
        row("one of two leaks", room({{200, 240}}, {{200, 240}}), room({{200, 240}}), "PASS");
        row("a wider leak", room({{200, 240}}), room({{200, 250}}), "leak:");
        row("a leak along the wall", room({{200, 240}}), room({{230, 270}}), "leak:");
        row("a second, farther leak", room({{170, 210}}), room({{170, 210}}, {{260, 280}}),
            "near (270, 217)");
        row("a second leak into one bay", bay({{240, 270}}), bay({{240, 270}, {330, 360}}), "leak:");
        row("one that the player just fits", bay({{240, 270}}), bay({{240, 270}, {330, 340}}), "leak:");
        row("a third", bay({{220, 240}, {360, 380}}), bay({{220, 240}, {300, 310}, {360, 380}}), "leak:");
        row("a platform in the bay", bay({{240, 270}}), bay({{240, 270}}, rectObject(6, 260, 115, 8, 2)),
            "PASS");
    }
    void onlyTheSameFindingPasses() {
        QFETCH(QByteArray, accepted);
        QFETCH(QByteArray, changed);
        QFETCH(QString, said);
        const Folder folder;
        const QString lint =
            QString("carom lint m.tmx ") + (accepted.contains("player") ? "--player 10x14 --closed " : "");
        folder.write("m.tmx", accepted);
        QCOMPARE(folder.shell(lint).exit, 1);
        VERIFY_SUCCEEDS(folder.shell(lint + "--write-baseline carom-baseline.json && " + lint));
        folder.write("m.tmx", changed);
        const Outcome outcome = folder.shell(lint);
        VERIFY_HAS(outcome.out, said.toStdString());
        QCOMPARE(outcome.exit, said == "PASS" ? 0 : 1);
        VERIFY_SUCCEEDS(folder.shell(lint + "--write-baseline carom-baseline.json && " + lint));
    }

    /// The fixtures are frozen: every later release must read them.
    void baselinesOfEveryVersionCoverTheGardenAndNoMore_data() {
        QTest::addColumn<QString>("fixture");
        QTest::newRow("2") << "tests/cli/baseline-version-2-lint.json";
        QTest::newRow("3") << "tests/cli/baseline-version-3.json";
    }
    void baselinesOfEveryVersionCoverTheGardenAndNoMore() {
        QFETCH(QString, fixture);
        const Folder folder;
        copyGarden(folder);
        const QByteArray tiles = folder.read("tiles.tsx").replace("-15.375", "-15");
        folder.write("tiles.tsx", tiles);
        folder.write("carom-baseline.json", projectFile(fixture));
        VERIFY_HAS(folder.carom({"lint", "garden.tmx"}).out, "0 findings, 5 in the baseline");
        folder.write("tiles.tsx", QByteArray(tiles).replace("0,0 16,-15 16,0", "1,-1 16,-15 16,-1"));
        QCOMPARE(folder.carom({"lint", "garden.tmx"}).exit, 1);
    }

    void aStepWithoutAPlaceFailsOnceItIsACliff() {
        const Folder folder;
        folder.write("carom-baseline.json", R"({"format": "carom-baseline", "version": 2, "findings": [
            {"file": "m.tmx", "kind": "step", "a": "2", "b": "1", "amount": 1}]})");
        for (const double size : {0, 1, 6}) {
            for (const QByteArray& map : {slabs(0, size), objectMap(rectObject(1, 0, 0, 40, 100) +
                                                                    rectObject(2, size, 100, 60, 100))}) {
                folder.write("m.tmx", map);
                QCOMPARE(folder.shell("carom lint m.tmx").exit, size > 1 ? 1 : 0);
            }
        }
    }

    void anEntryWithoutAPlaceStandsForOneHole() {
        const Folder folder;
        folder.write("carom-baseline.json", R"({"format": "carom-baseline", "version": 2, "findings": [
            {"file": "m.tmx", "kind": "missing-collider", "a": "tile:t:1", "b": "", "amount": 0},
            {"file": "room.tmx", "kind": "leak", "a": "50", "b": "", "amount": 0}]})");
        for (const bool hasTwo : {false, true}) {
            folder.write("m.tmx", tileRow(hasTwo ? "1,2,1,2,1" : "1,2,1"));
            folder.write("room.tmx", hasTwo ? room({{200, 240}}, {{200, 240}}) : room({{200, 240}}));
            QCOMPARE(folder.shell("carom lint m.tmx").exit, hasTwo ? 1 : 0);
            QCOMPARE(folder.shell("carom lint room.tmx --player 10x14 --closed").exit, hasTwo ? 1 : 0);
        }
    }

    void writingOneMapKeepsWhatAnOlderBaselineSaysOfTheOthers() {
        const Folder folder;
        copyGarden(folder);
        folder.write("carom-rules.json", "{}");
        folder.write("other.tmx", folder.read("garden.tmx"));
        folder.write("carom-baseline.json", projectFile("tests/cli/baseline-version-2-lint.json"));
        VERIFY_SUCCEEDS(folder.shell("carom lint garden.tmx --slip 0 --write-baseline carom-baseline.json"));
        VERIFY_SUCCEEDS(folder.shell("carom check garden.tmx --write-baseline carom-baseline.json"));
        VERIFY_HAS(folder.carom({"lint", "other.tmx"}).out, "0 findings, 3 in the baseline");
        VERIFY_HAS(folder.carom({"lint", "garden.tmx"}).out, "3 findings;");
        VERIFY_SUCCEEDS(folder.shell("carom lint garden.tmx --write-baseline carom-baseline.json"));
        VERIFY_SUCCEEDS(
            folder.shell("carom lint garden.tmx && carom check garden.tmx --baseline carom-baseline.json"));
    }

    void aBaselineThatIsNotWrittenIsSaidSo() {
        const Folder folder;
        folder.write("m.tmx", slabs(0.5, 0));
        for (const QString command : {"lint", "check --gap 1"}) {
            const Outcome outcome =
                folder.shell("carom " + command + " m.tmx gone.tmx --write-baseline b.json");
            QCOMPARE(outcome.exit, 2);
            VERIFY_HAS(outcome.err, "b.json: the baseline is not written");
            QVERIFY(!outcome.out.contains("in the baseline") && folder.files().size() == 1);
        }
    }

    void aBaselineOnStdoutCanBeReadBack() {
        const Folder folder;
        folder.write("maps/m.tmx", slabs(0.5, 0));
        for (const QString command : {"lint", "check --gap 1"}) {
            const QString write = command + " maps/m.tmx --write-baseline /dev/stdout ";
            const QString read = "carom " + command + " maps/m.tmx --baseline ";
            VERIFY_SUCCEEDS(folder.shell("carom " + write + "| cat > b.json && " + read + "b.json"));
            // Wine does not know the name of a file that the host's shell has opened.
            const QString program = QDir::toNativeSeparators(QFileInfo(CAROM_COMMAND).absoluteFilePath());
            VERIFY_SUCCEEDS(isWindows ? folder.run("cmd", QStringList{"/c", program} +
                                                              (write + "> maps\\b.json").split(' '))
                                      : folder.shell("carom " + write + "> maps/b.json"));
            VERIFY_SUCCEEDS(folder.shell(read + "maps/b.json"));
        }
    }
};

CAROM_TEST_SUITE(AcceptingTest)
#include "accepting_test.moc"
