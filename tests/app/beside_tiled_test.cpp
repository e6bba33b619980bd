// The editor and Tiled work on the same map.

#include "support/garden.h"
#include "support/small_maps.h"
#include "support/suite.h"

#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>

using namespace carom;
using namespace carom::test;

namespace {

void replaceIn(const Garden& s, const QString& file, const QByteArray& before, const QByteArray& after) {
    QVERIFY(s.read(file).contains(before));
    s.write(file, s.read(file).replace(before, after));
}

void drawRect(Garden& s, Vec2 from, Vec2 to) {
    s.keys("R");
    s.drag(from, to);
}

void saveToMap(Garden& s) {
    s.answer("Save to Map");
    s.trigger("save-to-map");
}

void openMap(Garden& s, const QByteArray& map) {
    s.write("m.tmx", map);
    s.editor.file.open(s.folder.filePath("m.tmx"));
    s.window.canvas().setCamera({{192, 96}, 1.5, s.window.canvas().camera().size});
}

QString lintOf(const Garden& s, const QString& map) {
    return Folder().carom({"lint", s.folder.filePath(map), "--json"}).out;
}

/// Leaves the autosaved copy behind as a crash would, and starts over.
void crash(Garden& s) {
    const QDir folder(Autosave::folder());
    VERIFY_SOON(!folder.entryList({"*.carom"}).isEmpty());
    const QString base = QFileInfo(folder.entryList({"*.carom"})[0]).completeBaseName();
    for (const QString suffix : {".path", ".digest", ".level", ".carom"})
        QVERIFY(QFile::rename(folder.filePath(base + suffix), folder.filePath("crashed" + suffix)));
    s.answer("Game Scene");
    s.answer("Discard");
    s.trigger("new");
}

} // namespace

class BesideTiledTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void editsAreCarriedOverWithoutAQuestion() {
        Garden s;
        drawRect(s, {368, 32}, {384, 48});
        s.drag({328, 152}, {296, 152});
        s.goTo(Rule::Step);
        s.trigger("fix");
        s.window.canvas().setCamera({{192, 96}, 1.5, s.window.canvas().camera().size});
        s.keys("B");
        s.click({100, 40});
        // Tiled paints a cell, and names the very gem that was moved.
        replaceIn(s, "garden.tmx", "5,1,1,1,1,1,1,1,1,1,1,1,1,1,4", "5,2,1,1,1,1,1,1,1,1,1,1,1,1,4");
        replaceIn(s, "garden.tmx", R"(id="3" type="gem")", R"(id="3" name="ruby" type="gem")");
        VERIFY_SOON(s.scene().shapes[s.indexOf("3")].name == "ruby");
        QVERIFY(s.document().isModified() && isFree(s.scene().shapes.back()));
        QCOMPARE(s.found().findings.size(), 1U); // The gem is still sealed in.
        saveToMap(s);
        VERIFY_HAS(s.read("garden.tmx"), "5,2,1,1,1,1,1,1,1,1,1,1,1,1,4");
        VERIFY_HAS(s.read("garden.tmx"), R"(name="ruby" type="gem" gid="10" x="288")");
        VERIFY_HAS(Folder().carom({"lint", s.folder.filePath("garden.tmx")}).out, "132 solids, 1 finding;");
    }

    void aWallThatWasSavedIsNotCarriedOverTwice() {
        Garden s;
        drawRect(s, {368, 32}, {384, 48});
        saveToMap(s);
        s.keys("Right");
        replaceIn(s, "garden.tmx", R"(<object id="5")", R"(<object id="5" type="glass")");
        // Saving does not wait for the editor to notice.
        saveToMap(s);
        QCOMPARE(s.read("garden.tmx").count("caromSolid"), 1);
        VERIFY_HAS(s.read("garden.tmx"), R"(type="glass" x="369" y="32" width="16" height="16")");
    }

    void whatBothChangedIsAsked_data() {
        QTest::addColumn<QString>("answer");
        QTest::addColumn<bool>("theyDelete");
        for (const char* answer : {"Keep Mine", "Take Theirs"})
            for (const bool theyDelete : {false, true})
                QTest::addRow("%s %d", answer, theyDelete) << answer << theyDelete;
    }
    void whatBothChangedIsAsked() {
        QFETCH(QString, answer);
        QFETCH(bool, theyDelete);
        Garden s;
        s.drag({328, 152}, {296, 152});
        drawRect(s, {368, 32}, {384, 48});
        const QByteArray gem =
            R"(<object id="3" type="gem" gid="10" x="320" y="160" width="16" height="16"/>)";
        s.answer(answer);
        replaceIn(s, "garden.tmx", gem, theyDelete ? "" : QByteArray(gem).replace("320", "304"));
        VERIFY_SOON(!s.awaitsDialog() && !s.document().isOnlyCopy());
        VERIFY_HAS(s.message,
                   theyDelete ? "Object 3 (gem), which is deleted on disk" : "outline of object 3");
        saveToMap(s);
        const QByteArray map = s.read("garden.tmx");
        QCOMPARE(map.count(R"(type="gem" gid="10" x="288" y="160")"), answer == "Keep Mine" ? 1 : 0);
        QCOMPARE(map.count(R"(x="304" y="160")"), answer != "Keep Mine" && !theyDelete ? 1 : 0);
        VERIFY_HAS(map, "caromSolid");
    }

    void nothingIsSavedOverAFileThatChangesAtTheLastMoment() {
        Garden s;
        s.drag({328, 152}, {296, 152});
        s.goTo(Rule::Step);
        s.trigger("fix");
        s.onDialog([&](QWidget&) { s.write("tiles.tsx", s.read("tiles.tsx") + "\n"); });
        s.answer("Save to Map");
        s.answer("OK");
        s.trigger("save");
        VERIFY_HAS(s.message, "tiles.tsx: it has changed on disk");
        QVERIFY(s.isAsShipped("garden.tmx") && s.document().isModified());
    }

    void rulesAreMergedKeyByKey() {
        Garden s;
        s.type("Slip", "1");
        s.write("carom-rules.json", R"({"player": [9, 9]})");
        VERIFY_SOON(s.document().level().state.rules.player == (Vec2{9, 9}));
        QCOMPARE(s.document().level().state.rules.slip, 1);
        s.answer("Cancel");
        s.write("carom-rules.json", R"({"slip": 3})");
        VERIFY_SOON(!s.awaitsDialog());
        s.answer("Cancel");
        s.trigger("save");
        QCOMPARE(s.read("carom-rules.json"), R"({"slip": 3})");
        s.answer("Keep Mine");
        s.write("carom-rules.json", R"({"slip": 4})");
        VERIFY_SOON(!s.awaitsDialog());
        VERIFY_HAS(s.message, "The rule slip");
        QCOMPARE(s.document().level().state.rules.slip, 1);
        s.write("carom-rules.json", R"({"closd": true})");
        VERIFY_SOON(s.text("Summary of the findings").contains("closd"));
        s.answer("OK");
        s.widget<QPushButton>("Save Rules").click();
        QCOMPARE(s.read("carom-rules.json"), R"({"closd": true})");
    }

    void selectorsThatBothSidesAddAreKept() {
        Garden s;
        drawRect(s, {368, 32}, {384, 48});
        replaceIn(s, "carom-rules.json", R"("shaped:terrain")", R"("shaped:terrain", "name:exit")");
        VERIFY_SOON(s.document().level().state.rules.solid->size() == 3);
        saveToMap(s);
        VERIFY_HAS(s.read("carom-rules.json"), R"(["shaped:terrain", "name:exit", "property:caromSolid"])");
    }

    void recoveryKeepsTheMapAfterASave() {
        QDir(Autosave::folder()).removeRecursively();
        Garden s;
        s.goTo(Rule::Step);
        s.trigger("fix");
        saveToMap(s);
        VERIFY_SOON(QDir(Autosave::folder()).entryList({"*.carom"}).isEmpty());
        s.window.canvas().setCamera({{192, 96}, 1.5, s.window.canvas().camera().size});
        s.drag({328, 152}, {296, 152}, Qt::AltModifier);
        drawRect(s, {368, 32}, {384, 48});
        const auto hasWall = [] {
            const QDir folder(Autosave::folder());
            QFile note(folder.filePath(folder.entryList({"*.level"}).value(0, "none")));
            return note.open(QIODevice::ReadOnly) && note.readAll().contains("caromSolid");
        };
        VERIFY_SOON(hasWall());
        crash(s);
        replaceIn(s, "garden.tmx", "name=\"exit\"", "name=\"exit\" type=\"door\"");

        // While the map cannot be read, the work can wait.
        replaceIn(s, "garden.tmx", "</map>", "<<<<<<< HEAD");
        for (const char* answer : {"Recover", "OK", "Ask Next Time"})
            s.answer(answer);
        QVERIFY(!s.editor.autosave.offerRecovery());
        replaceIn(s, "garden.tmx", "<<<<<<< HEAD", "</map>");

        s.answer("Recover");
        QVERIFY(s.editor.autosave.offerRecovery());
        QVERIFY(s.document().isMap() && s.document().isModified());
        QCOMPARE(s.count(Rule::Leak), 0U);
        s.window.canvas().setCamera({{300, 150}, 4, s.window.canvas().camera().size});
        const QColor picture = s.pixelAt({294, 150});
        QVERIFY(picture.red() > picture.green() + 20);
        saveToMap(s);
        VERIFY_HAS(s.read("garden.tmx"), R"(type="gem" gid="10" x="288" y="160" width="16" height="16"/>)");
        VERIFY_HAS(s.read("garden.tmx"), "type=\"door\"");
        VERIFY_HAS(Folder().carom({"lint", s.folder.filePath("garden.tmx")}).out, "132 solids, 2 findings");
    }

    void aNewWallIsOneAsItsGameHasThem_data() {
        QTest::addColumn<QByteArray>("rules");
        QTest::addColumn<QByteArray>("map");
        QTest::addColumn<QByteArray>("saved");
        const auto wall = [](int id, const QByteArray& attributes, const QByteArray& own) {
            return "<object id='" + QByteArray::number(id) + "' x='" + QByteArray::number(30 * id) +
                   "' width='9' height='9' " + attributes +
                   "><properties><property name='solid' type='bool' value='true'/><property name='hp' "
                   "value='" +
                   own + "'/></properties></object>";
        };
        const auto row = [](const char* name, const QByteArray& rules, const QByteArray& map,
                            const QByteArray& saved) { QTest::newRow(name) << rules << map << saved; };
        row("the commonest class", "{}",
            objectMap(rectObject(1, 0, 0, 9, 9, "type='ice'") +
                      rectObject(2, 20, 0, 9, 9, "type='collision'") +
                      rectObject(3, 40, 0, 9, 9, "type='collision'")),
            R"(<object id="4" type="collision" x="100")");
        row("shared properties", R"({"solid": "property:solid"})",
            objectMap({}, wall(1, "name='a'", "1") + wall(2, "name='b'", "2")),
            R"(<object id="3" x="100" y="100" width="40" height="20"> <properties> <property name="solid" type="bool" value="true"/> </properties>)");
        row("a name", R"({"solid": "name:wall*"})", objectMap({}, rectObject(1, 0, 0, 9, 9, "name='wall'")),
            R"(<object id="2" name="wall" x="100")");
        row("a class that this map lacks", R"({"solid": "class:Rock"})", objectMap({}), R"(type="Rock")");
        row("a layer that this map lacks", R"({"solid": "layer:rocks"})", objectMap({}), R"(name="rocks">)");
    }
    void aNewWallIsOneAsItsGameHasThem() {
        QFETCH(QByteArray, rules);
        QFETCH(QByteArray, map);
        QFETCH(QByteArray, saved);
        Garden s(false);
        s.write("carom-rules.json", rules);
        openMap(s, map);
        const std::size_t solids = s.found().solids;
        drawRect(s, {100, 100}, {140, 120});
        saveToMap(s);
        VERIFY_HAS(s.read("m.tmx").simplified().replace("><", "> <"), saved.toStdString());
        VERIFY_HAS(lintOf(s, "m.tmx"), concat("\"solids\": ", solids + 1));
        QCOMPARE(s.read("carom-rules.json"), rules);
    }

    void drawingChangesNoOtherMap_data() {
        QTest::addColumn<bool>("withRules");
        QTest::newRow("with rules") << true;
        QTest::newRow("with a guess") << false;
    }
    void drawingChangesNoOtherMap() {
        QFETCH(bool, withRules);
        Garden s(withRules);
        s.write("other.tmx", objectMap(rectObject(1, 0, 0, 9, 9)));
        const auto solidsOfOther = [&] { return lintOf(s, "other.tmx").section("\"solid\"", 0, 0); };
        const QString before = solidsOfOther();
        drawRect(s, {368, 32}, {384, 48});
        saveToMap(s);
        QCOMPARE(solidsOfOther(), before);
        VERIFY_HAS(lintOf(s, "garden.tmx"), "\"solids\": 132");
        QCOMPARE(QFile::exists(s.folder.filePath("carom-rules.json")), withRules);
    }

    void aClassAndPropertiesAreEditedUndoneAndSaved() {
        Garden s(false);
        s.write("carom-rules.json", R"({"solid": ["class:wall", "property:solid"]})");
        const QByteArray map = objectMap(rectObject(1, 100, 100, 40, 40, "type='wall'"));
        openMap(s, map);
        s.click({120, 120});
        s.type("Class", "curtain");
        QCOMPARE(s.text("Role"), "Trigger");
        auto& properties = s.widget<QPlainTextEdit>("Custom properties");
        properties.setFocus();
        QTest::keyClicks(&properties, "solid = true");
        saveToMap(s);
        QCOMPARE(s.found().solids, 1U);
        VERIFY_HAS(s.read("m.tmx"), "type='curtain'");
        VERIFY_HAS(s.read("m.tmx"), R"(<property name="solid" type="bool" value="true"/>)");
        s.window.canvas().setFocus();
        s.keys("Ctrl+Z, Ctrl+Z");
        QVERIFY(s.document().isModified());
        QCOMPARE(s.widget<QLineEdit>("Class").text(), "wall");
        saveToMap(s);
        QCOMPARE(s.read("m.tmx"), map);
    }

    void allThatShowsAClassFollowsItsEdit() {
        Garden s(false);
        s.write("carom-rules.json", R"({"solid": ["layer:collision"]})");
        openMap(s, objectMap(rectObject(1, 100, 100, 40, 40, "type='wall'")));
        s.click({120, 120});
        s.type("Class", "glass");
        drawRect(s, {200, 100}, {240, 140});
        QCOMPARE(s.widget<QLineEdit>("Class").text(), "glass");
        const auto& choices = s.widget<QListWidget>("Choices of what is solid");
        QCOMPARE(choices.item(choices.count() - 1)->text(), "Class glass (2)");

        s.answer("Keep Mine");
        replaceIn(s, "m.tmx", "wall", "ice");
        VERIFY_SOON(!s.awaitsDialog() && !s.document().isOnlyCopy());
        VERIFY_HAS(s.message, R"(class of object 1 (wall): yours is "glass", and theirs is "ice")");
        const Level level = s.document().savedLevel();
        for (Index shape = 0; shape < 2; ++shape)
            QVERIFY(classOf(level, level.sites[shape], s.scene().shapes[shape].id) == "glass");
    }

    void typedPropertiesOutlastAnErrorAndAReload() {
        Garden s(false);
        openMap(s, objectMap(rectObject(1, 100, 100, 40, 40) + rectObject(2, 200, 100, 40, 40)));
        s.keys("Ctrl+A");
        auto& properties = s.widget<QPlainTextEdit>("Custom properties");
        properties.setFocus();
        QTest::keyClicks(&properties, "hp 3");
        s.trigger("save");
        QCOMPARE(properties.toPlainText(), "hp 3");
        VERIFY_HAS(s.text("Why the properties are not taken"), "is no property");

        properties.setFocus();
        properties.selectAll();
        QTest::keyClicks(&properties, "hp = 3");
        replaceIn(s, "m.tmx", "x='200'", "x='201'");
        QTest::qWait(1200); // The editor looks at a change within a second.
        QCOMPARE(properties.toPlainText(), "hp = 3");
        saveToMap(s);
        QCOMPARE(s.document().selection().size(), 2U);
        QCOMPARE(s.read("m.tmx").count(R"(name="hp" type="int" value="3")"), 2);
        VERIFY_HAS(s.read("m.tmx"), "x='201'");
    }
};

CAROM_TEST_SUITE(BesideTiledTest)
#include "beside_tiled_test.moc"
