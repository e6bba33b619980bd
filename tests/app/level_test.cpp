// A level's whole job, in the real window.

#include "support/garden.h"
#include "support/suite.h"

#include <carom/scene_file.h>

#include <QLineEdit>
#include <QPushButton>
#include <QSlider>

using namespace carom;
using namespace carom::test;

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
        QCOMPARE(s.found().findings.size(), 5U);
        // The sealed room is not shaded, so it has the sky's own colour. Where the player can go, the same
        // tile is greener.
        const QColor sky(0xcf, 0xe8, 0xf3);
        QCOMPARE(s.pixelAt({294, 154}), sky);
        QVERIFY(s.pixelAt({54, 20}).red() < sky.red() - 20);
        s.widget<QSlider>("Opacity of the art").setValue(0);
        QCOMPARE(s.pixelAt({294, 154}), QColor(Qt::white));

        s.click({176, 36});
        QCOMPARE(s.text("Role"), "Trigger · Goal");
        QCOMPARE(s.widget<QLineEdit>("Class").text(), "gem");
        QCOMPARE(s.text("Tile"), "tiles:9");
    }

    void theSlopeIsFoundFixedAndSavedInOneLine() {
        Garden s;
        s.goTo(Rule::Step);
        QVERIFY(s.window.canvas().camera().zoom > 10);
        VERIFY_HAS(s.text("What to do"), "wherever it is placed");
        QVERIFY(!s.widget<QListWidget>("Findings")
                     .findItems("Tile tiles:2", Qt::MatchStartsWith)
                     .at(0)
                     ->icon()
                     .isNull());
        s.keys("Ctrl+Return");
        QCOMPARE(s.count(Rule::Step), 0U);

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
        QCOMPARE(s.count(Rule::Step), 3U);
    }

    void findingsFollowADragAndATileChangesEverywhere() {
        Garden s;
        s.editor.preferences.set(&Options::snapToShapes, false);
        s.press({88, 83});
        s.move({88, 93});
        QCOMPARE(bounds(s.shown(s.indexOf("terrain(12,3)"))).min, (Vec2{192, 58}));
        s.move({88, 140});
        QVERIFY(s.count(Rule::Crack) > 0); // The planks are now 1 px above the grass.
        s.keys("Esc");
        s.release({88, 140});
        QCOMPARE(s.count(Rule::Crack), 0U);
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
        QCOMPARE(s.count(Rule::Leak), 0U);
        s.keys("B");
        s.click({100, 40});

        s.answer("Save to Map");
        s.trigger("save-to-map");
        VERIFY_HAS(s.message, "only a scene would keep them: balls and other free shapes, with any joints.");
        VERIFY_HAS(s.read("garden.tmx").toStdString(), "gid=\"10\" x=\"288\" y=\"160\"");
        VERIFY_HAS(s.read("carom-rules.json").toStdString(), "\"property:caromSolid\"");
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

        s.answer("Game Scene");
        s.answer("Save");
        s.trigger("new");
        QCOMPARE(s.message.section('\n', 0, 0), "Save the changes to the rules?");
        VERIFY_HAS(Folder().carom({"lint", s.folder.filePath("garden.tmx")}).out, "133 solids");
        QVERIFY(s.isAsShipped("garden.tmx"));
    }

    void anAcceptedFindingIsGoneInTheCommandToo() {
        Garden s;
        s.type("Slip", "1");
        s.goTo(Rule::Step);
        s.widget<QPushButton>("Accept").click();
        QCOMPARE(s.found().findings.size(), 2U);
        // It is no undo step, and rules that are only being tried stay unsaved.
        s.trigger("undo");
        QCOMPARE(s.found().findings.size(), 2U);
        QVERIFY(s.isAsShipped("carom-rules.json"));
        VERIFY_HAS(Folder().carom({"lint", s.folder.filePath("garden.tmx")}).out,
                   "2 findings, 3 in the baseline");
        s.write("carom-baseline.json", R"({"findings": []})");
        VERIFY_SOON(s.found().findings.size() == 5);
    }

    void aGoalThatMatchesNothingIsPointedOut() {
        Garden s;
        s.type("Goal", "class:gems");
        s.found();
        VERIFY_HAS(s.text("Summary of the findings"), "Nothing matches class:gems.");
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

CAROM_TEST_SUITE(LevelTest)
#include "level_test.moc"
