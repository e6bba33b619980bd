// A whole game in the real window: its maps, doors and rules.

#include "level/game_chart.h"
#include "lint/door_rules.h"
#include "support/garden.h"
#include "support/small_maps.h"

#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTreeWidget>

using namespace carom;
using namespace carom::test;

namespace {

/// The village of the manual, opened as a folder, with its maps in a subfolder.
struct Village : LevelSession {
    explicit Village(bool withRules = true) {
        QDir(folder.path()).mkdir("maps");
        for (const QString name : {"village", "shop", "inn", "forest"})
            write("maps/" + name + ".tmx", shipped(name));
        if (withRules)
            write("carom-rules.json", projectFile("resources/village-example/carom-rules.json"));
        editor.file.open(folder.path());
        settleOn("village.tmx");
    }

    static QByteArray shipped(const QString& map) {
        return projectFile("resources/village-example/" + map + ".tmx");
    }
    static Vec2 cell(double column, double row) { return {16 * column + 8, 16 * row + 8}; }

    void settleOn(const QString& name) {
        VERIFY_SOON(editor.file.name() == name);
        found();
        window.canvas().setCamera({{192, 128}, 1.5, window.canvas().camera().size});
    }
    QString listed() {
        found();
        window.panels().setOpen(PanelId::Maps, true);
        QStringList rows;
        for (QTreeWidgetItemIterator item(&widget<QTreeWidget>("Maps")); *item; ++item)
            rows << ((*item)->text(0) + " " + (*item)->text(1)).trimmed();
        return rows.join(", ");
    }
};

QWidget* childNamed(const QWidget& dialog, const QString& name) {
    const QList<QWidget*> children = dialog.findChildren<QWidget*>();
    return *std::ranges::find(children, name, &QWidget::accessibleName);
}

} // namespace

class DoorsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void aGameListsItsMapsWithTheirFindings() {
        Village s;
        QCOMPARE(s.listed(), "forest 1, Door into a wall, inn, shop, village");
        VERIFY_HAS(s.text("The game's doors"),
                   "Guessed that a door matches:\nclass:door\nproperty:to={map}\nproperty:toX={column}");
        auto& tree = s.widget<QTreeWidget>("Maps");
        emit tree.itemClicked(tree.topLevelItem(0)->child(0), 0);
        s.settleOn("forest.tmx");
        QCOMPARE(s.editor.lint.chosen()->rule, Rule::DoorBuried);
        clickOn(s, "Accept");
        QCOMPARE(s.listed(), "forest, inn, shop, village");
    }

    void aClickGoesThroughADoorAndBack() {
        Village s;
        s.click(Village::cell(6, 6));
        s.settleOn("shop.tmx");
        s.click(Village::cell(5, 6));
        s.settleOn("village.tmx");
        s.click(Village::cell(6, 6), Qt::ShiftModifier);
        QCOMPARE(s.selection(), Indices{s.indexOf("14")});
    }

    void walkStartsInTheRightViewAndGoesThroughADoor() {
        Village s;
        QVERIFY(!s.editor.preferences.options().walkGravity);
        s.keys("Z");
        s.click(Village::cell(6, 8));
        hold(s, Qt::Key_Up, 22);
        s.settleOn("shop.tmx");
        QCOMPARE(s.window.toolbox().active(), "walk");
        hold(s, Qt::Key_Down, 8);
        s.settleOn("village.tmx");
    }

    void draggingALandingMendsItsDoorInAnotherFile() {
        Village s;
        s.answer("Cancel");
        s.drag(Village::cell(23, 4), Village::cell(22, 8));
        VERIFY_SOON(!s.awaitsDialog());
        QCOMPARE(s.read("maps/forest.tmx"), Village::shipped("forest"));
        s.answer("Save");
        s.drag(Village::cell(23, 4), Village::cell(22, 8));
        VERIFY_SOON(s.read("maps/forest.tmx") != Village::shipped("forest"));
        QCOMPARE(s.read("maps/forest.tmx"), Village::shipped("forest")
                                                .replace("value=\"23\"", "value=\"22\"")
                                                .replace("value=\"4\"", "value=\"8\""));
        QCOMPARE(s.listed(), "forest, inn, shop, village");
        QVERIFY(!s.document().isModified());
    }

    void aDoorThatChangedOnDiskIsNotOverwritten() {
        Village s;
        const QByteArray theirs = Village::shipped("forest").replace("value=\"23\"", "value=\"21\"");
        s.write("maps/forest.tmx", theirs);
        s.answer("OK");
        s.drag(Village::cell(23, 4), Village::cell(22, 8));
        VERIFY_SOON(!s.awaitsDialog());
        VERIFY_HAS(s.message, "has changed on disk");
        QCOMPARE(s.read("maps/forest.tmx"), theirs);
    }

    void draggingALandingInItsOwnMapIsOneUndoStep() {
        LevelSession s;
        const QByteArray map =
            objectMap(rectObject(1, 160, 160, 48, 48), objectWith(2, 0, 0, "", "act=warp a,11,11,fade") +
                                                           objectWith(3, 16, 0, "", "act=warp a,11,11,fade"));
        s.write("a.tmx", map);
        s.editor.file.open(s.folder.filePath("a.tmx"));
        QCOMPARE(s.count(Rule::DoorBuried), 1U);
        s.drag({184, 184}, {120, 56});
        VERIFY_SOON(s.document().history().count() == 1);
        QCOMPARE(s.count(Rule::DoorBuried), 0U);
        s.answer("Save to Map");
        s.keys("Ctrl+S");
        QCOMPARE(s.read("a.tmx"), QByteArray(map).replace("11,11", "7,3"));
        s.keys("Ctrl+Z");
        QCOMPARE(s.count(Rule::DoorBuried), 1U);
    }

    void rulesGoFromMapToMapAndAreSavedForTheWholeGame() {
        Village s(false);
        s.type("Player's width", "10");
        s.click(Village::cell(6, 6));
        s.settleOn("shop.tmx");
        clickOn(s, "Save Rules");
        const LevelRules rules = loadRules(toPath(s.folder.filePath("carom-rules.json"))).rules;
        QVERIFY2(rules.player == (Vec2{10, 10}) && textOf(*rules.solid) == "layer:collision" &&
                     rules.doors->size() == 1,
                 formatRules(rules).c_str());
    }

    void aUserCorrectsTheDoorsByPickingFields() {
        Village s;
        clickOn(s, "Remove the kind of door");
        QCOMPARE(s.listed().count("Door into a wall"), 0);
        s.document().selection().set({s.indexOf("14")});
        s.window.panels().setOpen(PanelId::Level, true);
        s.onDialog([](QWidget& dialog) {
            auto* form = dialog.findChildren<QComboBox*>()[1];
            QCOMPARE(form->currentText(), "A cell");
            form->setCurrentIndex(1);
            emit form->activated(1);
            dynamic_cast<QDialog&>(dialog).accept();
        });
        clickOn(s, "Make a kind of door from the selected object");
        QCOMPARE(textOf(s.document().level().state.rules.doors->at(0)),
                 "class:door, property:to={map}, property:toX={x}, property:toY={y}");
        QCOMPARE(s.count(Rule::DoorBuried), 3U);
    }

    void pickingALandingKeepsThePatternThatWasTyped() {
        Village s;
        clickOn(s, "Remove the kind of door");
        s.document().selection().set({s.indexOf("14")});
        s.window.panels().setOpen(PanelId::Level, true);
        s.onDialog([](QWidget& dialog) {
            auto* text = dialog.findChild<QPlainTextEdit*>();
            text->selectAll();
            text->insertPlainText("property:to=s{map}");
            emit dialog.findChildren<QComboBox*>()[1]->activated(2);
            dynamic_cast<QDialog&>(dialog).accept();
        });
        clickOn(s, "Make a kind of door from the selected object");
        QCOMPARE(textOf(s.document().level().state.rules.doors->at(0)),
                 "class:door, property:to=s{map}, property:toX={column}, property:toY={row}");
    }

    void thePictureTellsCrossedAndBrokenDoorsApart() {
        Village s;
        const GameChart chart =
            chartOf(*s.document().level().game, [](const Door& door) { return faultOf(door).has_value(); });
        using enum GameChart::Way;
        QVERIFY(listOf(chart.arrows, [](const GameChart::Arrow& arrow) { return arrow.way; }) ==
                (std::vector{Both, Both, Both, Both, Crossed, Broken}));
        for (const Box& frame : chart.frames)
            QCOMPARE(
                std::ranges::count_if(chart.frames, [&](const Box& other) { return overlaps(frame, other); }),
                1);
        s.onDialog([&](QWidget& dialog) {
            QWidget* view = childNamed(dialog, "Picture of the doors");
            Box all = emptyBox;
            for (const Box& frame : chart.frames)
                all = merged(all, frame);
            const int keyHeight = 2 * view->fontMetrics().height();
            Camera camera{.centre = {}, .size = {1.0 * view->width(), 1.0 * (view->height() - keyHeight)}};
            camera.fit(all, 40);
            QTest::mouseClick(view, Qt::LeftButton, {}, camera.toScreen(chart.arrows[4].from).toPoint());
        });
        s.trigger("door-picture");
        s.settleOn("inn.tmx");
    }

    void aValueIsTickedAndItsTileGetsAShape() {
        LevelSession s;
        s.write("a.tmx",
                "<map width='4' height='2' tilewidth='16' tileheight='16'><tileset firstgid='1' name='t' "
                "tilewidth='16' tileheight='16'>"
                "<tile id='0'><properties><property name='solid' value='true'/></properties></tile>"
                "<tile id='1'><properties><property name='slope' value='0_1'/></properties></tile></tileset>"
                "<layer name='main'><data encoding='csv'>0,0,2,2147483650,1,1,1,1</data></layer></map>");
        s.editor.file.open(s.folder.filePath("a.tmx"));
        QCOMPARE(s.found().solidArea, 1024);
        s.tick("Property slope=0_1");
        QCOMPARE(s.found().solidArea, 1536);
        s.document().selection().set({s.indexOf("main(2,0)")});
        s.window.panels().setOpen(PanelId::Level, true);
        s.onDialog([](QWidget& dialog) {
            // The tile is 320 pixels wide on its board, from (24, 24). Its top-left corner goes to the bottom
            // left.
            QWidget* board = childNamed(dialog, "The tile's shape");
            QTest::mousePress(board, Qt::LeftButton, {}, {24, 24});
            QMouseEvent move(QEvent::MouseMove, QPointF(24, 344), QPointF(), Qt::NoButton, Qt::LeftButton,
                             {});
            QCoreApplication::sendEvent(board, &move);
            QTest::mouseRelease(board, Qt::LeftButton, {}, {24, 344});
            dynamic_cast<QDialog&>(dialog).accept();
        });
        clickOn(s, "Draw the tile's shape");
        QCOMPARE(s.found().solidArea, 1280);
        // The second cell is mirrored, so the two make a roof.
        QVERIFY(encloses(convexPartsOf(s.shown(s.indexOf("main(3,0)"))), {49, 4}));
        s.widget<QTabBar>("What to tick").setCurrentIndex(1);
        s.tick("Property slope=0_1");
        s.found();
        QCOMPARE(s.editor.lint.report()->oneWay.size(), 2U);
        clickOn(s, "Save Rules");
        VERIFY_HAS(QString(s.read("carom-rules.json")),
                   R"("property:slope=0_1": [[0, 16], [16, 0], [16, 16]])");
        while (s.document().history().canUndo())
            s.keys("Ctrl+Z");
        QCOMPARE(s.found().solidArea, 1024);
    }
};

CAROM_TEST_SUITE(DoorsTest)
#include "doors_test.moc"
