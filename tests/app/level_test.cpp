// A level's whole job, in the real window.

#include "io/files.h"
#include "strings/strings.h"
#include "support/checks.h"
#include "support/command.h"
#include "support/session.h"

#include <carom/scene_file.h>

#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSlider>

using namespace carom;
using namespace carom::test;

namespace {

/// The garden of the manual, open and linted.
struct Garden : Session {
    explicit Garden(bool withRules = true) {
        for (const QString name : {"garden.tmx", "tiles.tsx", "tiles.png", "carom-rules.json"})
            if (withRules || !name.endsWith("json"))
                write(name, projectFile("resources/level-example/" + name));
        editor.file.open(folder.filePath("garden.tmx"));
        const Vec2 size = window.canvas().camera().size;
        window.canvas().setCamera({{192, 96}, 1.5, size});
    }

    QByteArray read(const QString& name) const {
        return QByteArray::fromStdString(readFile(toPath(folder.filePath(name))));
    }
    void write(const QString& name, const QByteArray& bytes) const {
        writeFile(toPath(folder.filePath(name)), bytes.toStdString());
    }
    bool isAsShipped(const QString& name) const {
        return read(name) == projectFile("resources/level-example/" + name);
    }

    const LintResult& found() {
        if (!QTest::qWaitFor([this] { return !editor.lint.isBusy(); }, 120'000))
            qFatal("lint did not finish");
        return editor.lint.report()->result;
    }
    std::size_t count(LintRule rule) { return std::ranges::count(found().faults, rule, &Fault::rule); }
    Index indexOf(const std::string& id) const {
        return static_cast<Index>(std::ranges::find(scene().shapes, id, &Shape::id) - scene().shapes.begin());
    }
    QString text(const QString& label) { return widget<QLabel>(label).text(); }

    /// Presses N until a fault of that rule is chosen.
    void goTo(LintRule rule) {
        for (found(); !editor.lint.chosen() || editor.lint.chosen()->rule != rule; found())
            keys("N");
    }

    void tick(const QString& choice) {
        auto& list = widget<QListWidget>("Choices of what is solid");
        QApplication::processEvents();
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                          list.visualItemRect(list.findItems(choice, Qt::MatchStartsWith).at(0)).center());
    }
};

} // namespace

class LevelTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void aMapOpensQuietWithItsArt() {
        Garden s;
        QCOMPARE(s.window.panels().workspace(), Workspace::Level);
        QVERIFY(!s.window.panels().isOpen(PanelId::Simulation) &&
                !s.editor.preferences.options().showTouching);
        QCOMPARE(s.editor.preferences.options().gridSize, 16);
        QCOMPARE(s.found().faults.size(), 5U);
        // The sealed room is not shaded, so it has the sky's own colour. Where the player can go, the same
        // tile is greener.
        const QColor sky(0xcf, 0xe8, 0xf3);
        QCOMPARE(s.pixelAt({294, 154}), sky);
        QVERIFY(s.pixelAt({54, 20}).red() < sky.red() - 20);
        s.widget<QSlider>("Opacity of the art").setValue(0);
        QCOMPARE(s.pixelAt({294, 154}), QColor(Qt::white));

        s.click({176, 36});
        QCOMPARE(s.text("Role"), "Trigger · Goal");
        QCOMPARE(s.text("Class"), "gem");
        QCOMPARE(s.text("Tile"), "tiles:9");
    }

    void theSlopeIsFoundFixedAndSavedInOneLine() {
        Garden s;
        s.goTo(LintRule::Step);
        QVERIFY(s.window.canvas().camera().zoom > 10);
        VERIFY_HAS(s.text("What to do"), "wherever it is placed");
        QVERIFY(!s.widget<QListWidget>("Findings")
                     .findItems("Tile tiles:2", Qt::MatchStartsWith)
                     .at(0)
                     ->icon()
                     .isNull());
        s.keys("Ctrl+Return");
        QCOMPARE(s.count(LintRule::Step), 0U);

        s.answer("Cancel");
        s.keys("Ctrl+S");
        VERIFY_HAS(s.message, "tiles.tsx, a tileset: its shapes change in every map that shares it");
        QVERIFY(s.isAsShipped("tiles.tsx"));
        s.answer("Save to Map");
        s.keys("Ctrl+S");
        QCOMPARE(s.read("tiles.tsx"),
                 projectFile("resources/level-example/tiles.tsx").replace("-15.375", "-16"));
        QVERIFY(s.isAsShipped("garden.tmx") && !s.document().isModified());

        // It does not ask again, and undo gives the old bytes back.
        s.keys("Ctrl+Z, Ctrl+S");
        QVERIFY(s.isAsShipped("tiles.tsx"));
        QCOMPARE(s.count(LintRule::Step), 3U);
    }

    void findingsFollowADragAndATileChangesEverywhere() {
        Garden s;
        s.editor.preferences.set(&Options::snapToShapes, false);
        s.press({88, 83});
        s.move({88, 93});
        QCOMPARE(bounds(s.shown(s.indexOf("terrain(12,3)"))).min, (Vec2{192, 58}));
        s.move({88, 140});
        QVERIFY(s.count(LintRule::Crack) > 0); // The planks are now 1 px above the grass.
        s.keys("Esc");
        s.release({88, 140});
        QCOMPARE(s.count(LintRule::Crack), 0U);
        QVERIFY(!s.document().isModified());
    }

    void aTileObjectTakesItsArtAlongAndADrawnWallClosesTheLeak() {
        Garden s;
        const QColor gem = s.pixelAt({326, 152});
        s.drag({328, 152}, {296, 152});
        QCOMPARE(s.pixelAt({294, 152}), gem);
        QVERIFY(s.pixelAt({326, 152}) != gem);
        s.keys("R");
        s.drag({368, 32}, {384, 48});
        QCOMPARE(s.count(LintRule::Leak), 0U);
        s.keys("B");
        s.click({100, 40});

        s.answer("Save to Map");
        s.trigger("save-to-map");
        VERIFY_HAS(s.message, "only a scene would keep them: balls.");
        VERIFY_HAS(s.read("garden.tmx").toStdString(), "gid=\"10\" x=\"288\" y=\"160\"");
        VERIFY_HAS(s.read("carom-rules.json").toStdString(), "\"layer:collision\"");
        VERIFY_HAS(Folder().carom({"lint", s.folder.filePath("garden.tmx")}).out, "132 solids, 4 findings");
    }

    void oneClickCorrectsTheGuess() {
        Garden s(false);
        QCOMPARE(s.found().solids, 131U);
        QCOMPARE(s.text("What is solid"), "Guessed to be solid: Tiles' shapes on terrain");
        s.tick("Layer plants");
        QCOMPARE(s.found().solids, 133U);
        s.drag({136, 134}, {100, 100});
        VERIFY_HAS(s.text("Notice"), "solid by a rule");
        s.window.panels().setOpen(PanelId::Level, true);
        s.tick("Tiles' shapes");
        QCOMPARE(s.found().solids, 2U);
        QVERIFY(s.scene().shapes[s.indexOf("terrain(0,0)")].sensor);
        s.keys("Ctrl+Z");
        QCOMPARE(s.found().solids, 133U);

        s.answer("Save");
        s.trigger("new");
        QCOMPARE(s.message.section('\n', 0, 0), "Save the changes to the rules?");
        VERIFY_HAS(Folder().carom({"lint", s.folder.filePath("garden.tmx")}).out, "133 solids");
        QVERIFY(s.isAsShipped("garden.tmx"));
    }

    void anAcceptedFindingIsGoneInTheCommandToo() {
        Garden s;
        s.type("Slip", "1");
        s.goTo(LintRule::Step);
        s.widget<QPushButton>("Accept").click();
        QCOMPARE(s.found().faults.size(), 2U);
        // It is no undo step, and rules that are only being tried stay unsaved.
        s.trigger("undo");
        QCOMPARE(s.found().faults.size(), 2U);
        QVERIFY(s.isAsShipped("carom-rules.json"));
        VERIFY_HAS(Folder().carom({"lint", s.folder.filePath("garden.tmx")}).out,
                   "2 findings, 3 in the baseline");
        s.write("carom-baseline.json", R"({"findings": []})");
        VERIFY_SOON(s.found().faults.size() == 5);
    }

    void nothingIsSavedOverAFileThatHasChanged() {
        Garden s;
        s.drag({328, 152}, {296, 152});
        s.goTo(LintRule::Step);
        s.trigger("fix");
        s.onDialog([&](QWidget&) { s.write("tiles.tsx", s.read("tiles.tsx") + "\n"); });
        s.answer("Save to Map");
        s.answer("OK");
        s.trigger("save");
        VERIFY_HAS(s.message, "tiles.tsx: it has changed on disk");
        QVERIFY(s.isAsShipped("garden.tmx") && s.document().isModified());
    }

    void editsAreSavedWhateverHappensToOtherFiles() {
        Garden s;
        s.drag({328, 152}, {296, 152});
        s.write("garden.tmx", s.read("garden.tmx"));
        s.write("carom-rules.json", s.read("carom-rules.json").replace("[10, 14]", "[9, 9]"));
        VERIFY_SOON(s.document().level().state.rules.player == (Vec2{9, 9}));
        s.answer("Keep My Edits");
        s.write("tiles.tsx", s.read("tiles.tsx").replace("-15.375", "-16"));
        VERIFY_SOON(!s.awaitsDialog());
        VERIFY_HAS(s.message, "“tiles.tsx” has changed");
        s.answer("Save to Map");
        s.trigger("save");
        VERIFY_HAS(s.read("garden.tmx"), "x=\"288\"");
        VERIFY_SOON(s.count(LintRule::Step) == 0);
    }

    void rulesThatChangeOnDiskAreNeverOverwrittenUnasked() {
        Garden s;
        s.type("Slip", "1");
        s.answer("Keep My Edits");
        s.write("carom-rules.json", "{}");
        VERIFY_SOON(!s.awaitsDialog());
        QCOMPARE(s.document().level().state.rules.slip, 1);
        s.write("carom-rules.json", R"({"closd": true})");
        VERIFY_SOON(s.text("Summary of the findings").contains("closd"));
        s.answer("OK");
        s.widget<QPushButton>("Save Rules").click();
        QCOMPARE(s.read("carom-rules.json"), R"({"closd": true})");
    }

    void aGoalThatMatchesNothingIsPointedOut() {
        Garden s;
        s.type("Goal", "class:gems");
        s.found();
        VERIFY_HAS(s.text("Summary of the findings"), "Nothing matches class:gems.");
    }

    void aCopyKeepsItsClassAndItsPictureEvenThroughACrash() {
        Garden s;
        s.drag({328, 152}, {296, 152}, Qt::AltModifier);
        s.goTo(LintRule::Step);
        s.trigger("fix");
        QCOMPARE(s.count(LintRule::Unreachable), 2U);
        const Scene edited = s.scene();
        const LevelState state = s.document().level().state;
        saveScene(edited, toPath(s.folder.filePath("copy.carom")));
        QVERIFY(s.editor.file.recoverMap(s.folder.filePath("copy.carom"), s.editor.file.path(),
                                         QByteArray(s.editor.file.digest()), state));
        QVERIFY(s.scene() == edited && s.document().isModified());
        s.window.canvas().setCamera({{300, 150}, 4, s.window.canvas().camera().size});
        const QColor picture = s.pixelAt({294, 150});
        QVERIFY(picture.red() > picture.green() + 20);
        s.answer("Save to Map");
        s.trigger("save");
        VERIFY_HAS(s.read("garden.tmx"),
                   R"(<object id="5" type="gem" gid="10" x="288" y="160" width="16" height="16"/>)");
        VERIFY_HAS(s.read("tiles.tsx"), "16,-16");
    }

    void anImageIsTracedAndTravelsWithItsScene() {
        Session s;
        QImage image(40, 30, QImage::Format_ARGB32);
        for (int x = 0; x < 40; ++x)
            for (int y = 0; y < 30; ++y)
                image.setPixel(x, y, x >= 10 && y < 20 ? 0xffff0000 : 0);
        QVERIFY(image.save(s.folder.filePath("red.png")) && QDir(s.folder.path()).mkdir("scenes"));
        s.chooseFile(s.folder.filePath("red.png"));
        s.trigger("add-image");
        s.keys("Alt+2");
        s.type("Image x", "100");
        s.type("Image y", "100");
        s.type("Image width", "80");

        QCOMPARE(s.pixelAt({155, 105}), QColor(Qt::red));
        s.fillIn({"0.5", "8"});
        s.widget<QPushButton>("Trace the image").click();
        QCOMPARE(bounds(s.shown(0)), (Box{{120, 100}, {180, 120}}));
        QCOMPARE(countVertices(s.shown(0)), 4U);

        QVERIFY(s.editor.file.saveTo(s.folder.filePath("scenes/s.carom")));
        VERIFY_HAS(readFile(toPath(s.editor.file.path())), "\"file\": \"../red.png\"");
        const Scene saved = s.scene();
        QVERIFY(s.editor.file.open(s.editor.file.path()));
        QVERIFY(s.scene() == saved);
    }
};

QTEST_MAIN(LevelTest)
#include "level_test.moc"
