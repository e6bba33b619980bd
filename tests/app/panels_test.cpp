#include "panels/expression.h"
#include "panels/form.h"
#include "support/command.h"
#include "support/session.h"
#include "window/appearance.h"
#include "window/window_keeper.h"

#include <QAbstractButton>
#include <QApplication>
#include <QHeaderView>
#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSettings>
#include <QTableView>
#include <QTextBrowser>

using namespace carom;
using namespace carom::test;

namespace {

Scene threePairs() {
    return sceneOf(
        {Rect{100, 100, 50, 50}, Rect{150, 100, 50, 50}, Rect{200.3, 100, 50, 50}, Circle{{260, 125}, 15}});
}

QString column(Session& s, const QString& table, int index) {
    const QAbstractItemModel& model = *s.widget<QTableView>(table).model();
    QStringList cells;
    for (int row = 0; row < model.rowCount(); ++row)
        cells << model.index(row, index).data().toString();
    return cells.join('|');
}

QString explanation(const std::vector<Geometry>& shapes) {
    Session s(sceneOf(shapes));
    s.keys("Ctrl+A");
    return s.explanation();
}

} // namespace

class PanelsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void propertiesEditManyAndRoundNothingElse() {
        Session s(
            sceneOf({Rect{0.1234567890123, 1.0 / 3, 50, 50}, Rect{300, 200, 70, 50}, Circle{{500, 300}, 9}}));
        s.keys("Ctrl+A");
        QCOMPARE(s.widget<QLineEdit>("Width").placeholderText(), "Mixed");
        s.type("Width", "64/3");
        s.type("Radius", "1,5");
        s.type("Height", "1e2");
        QVERIFY(s.shown(0) == Geometry(Rect{0.1234567890123, 1.0 / 3, 64.0 / 3, 100}));
        QVERIFY(s.shown(1) == Geometry(Rect{300, 200, 64.0 / 3, 100}));
        QVERIFY(s.shown(2) == Geometry(Circle{{500, 300}, 1.5}));
        s.keys("Esc, J");
        QTest::keyClick(&s.widget<QLineEdit>("y"), Qt::Key_Return);
        s.type("x", "abc");
        s.type("Id", "b");
        VERIFY_HAS(s.widget<QLabel>("Notice").text(), "another shape has the id");
        QCOMPARE(s.document().history().count(), 3);
    }

    void typedNumbers() {
        QCOMPARE(evaluate("1,5"), 1.5);
        QCOMPARE(evaluate("0,125"), 0.125);
        QCOMPARE(evaluate("1000,125"), 1000.125);
        QVERIFY(!evaluate("1,000") && !evaluate("2 * -12,500"));
        QCOMPARE(evaluate(" 1e3 "), 1000.0);
        QCOMPARE(evaluate("-(2 + 4) * 64/3"), -128.0);
        QVERIFY(evaluate("0.30000000000000004") == 0.1 + 0.2 && evaluate("64/3") == 64.0 / 3);
        for (const char* five : {"+5", ".5e1", "5.", "2 - -3", "-(-5)", "1+2*2", "20/2/2", "5e+0", "-1*-5"})
            QVERIFY2(evaluate(five) == 5, five);
        for (const char* bad : {"", "abc", "1/0", "1,2,3", "(1", "nan", "1/inf", "2 3", "max(3,4)", "1<2"})
            QVERIFY2(!evaluate(bad), bad);
    }

    void settingsAreUndoableAndChecked() {
        Session s;
        s.type("Gravity y", "980");
        s.type("Restitution", "2");
        VERIFY_HAS(s.widget<QLabel>("Notice").text(), "from 0 to 1");
        for (int step = 0; step < 2; ++step)
            QTest::keyClick(&s.widget<QComboBox>("Left"), Qt::Key_Down);
        QCOMPARE(s.scene().settings.simulation.edges[Side::Right], EdgeMode::Periodic);
        QCOMPARE(s.scene().settings.simulation.gravity.y, 980);
        s.fillIn({"300"});
        s.trigger("add-balls");
        QCOMPARE(s.scene().shapes.size(), 300U);
        QVERIFY(findContacts(s.scene()).pairs.empty());
        s.window.canvas().setFocus();
        s.keys("Ctrl+Z, Ctrl+Z, Ctrl+Z, Ctrl+Z");
        QVERIFY(s.scene() == Scene{});
    }

    void pairsListSortsFiltersSelectsAndZooms() {
        Session s(threePairs());
        QCOMPARE(column(s, "Pairs", 2), "depth 5.3|gap 0.3|touching");
        s.clickCell("Pairs", 2, 0);
        QCOMPARE(s.selection(), (Indices{0, 1}));
        s.window.canvas().setFocus();
        s.keys("Shift+N");
        QCOMPARE(s.selection(), (Indices{1, 2}));
        QVERIFY(0.3 * s.window.canvas().camera().zoom > 3);
        VERIFY_NEAR(s.window.canvas().camera().centre, (Vec2{200.15, 125}), 1e-9);
        QTest::mouseClick(s.widget<QTableView>("Pairs").horizontalHeader()->viewport(), Qt::LeftButton, {},
                          {20, 5});
        QCOMPARE(column(s, "Pairs", 0), "a|b|c");
        s.type("Filter pairs", "C");
        QCOMPARE(column(s, "Pairs", 0), "b|c");
        s.type("Largest gap that is a near miss", "0.2");
        QCOMPARE(column(s, "Pairs", 0), "c");
    }

    void aCrackIsMarkedAtAnyZoom() {
        Session s(sceneOf({Rect{100, 100, 50, 50}, Rect{150.3, 100, 50, 50}}));
        for (const double zoom : {0.05, 1.0, 500.0}) {
            s.window.canvas().setCamera({{150.15, 125}, zoom, {}});
            const QColor ring = s.pixelAt({150.15 - 8.4 / zoom, 125 - 2 / zoom});
            QVERIFY2(ring.red() > ring.green() + 30, qPrintable(ring.name()));
        }
    }

    void shapesListSearchesHidesAndLocks() {
        Session s(threePairs());
        s.keys("Ctrl+2");
        s.type("Search shapes", "circ");
        QCOMPARE(column(s, "Shapes", 1), "d");
        s.clickCell("Shapes", 0, 3);
        s.clickCell("Shapes", 0, 4);
        QVERIFY(!s.scene().shapes[3].visible && s.scene().shapes[3].locked);
        QCOMPARE(s.selection(), Indices{3});
    }

    void layersDecideWhatCollides() {
        Scene scene = sceneOf({Rect{0, 0, 50, 50}, Rect{20, 20, 50, 50}});
        scene.settings.layers = {{"x"}, {"y"}};
        scene.shapes[0].layer = "x";
        scene.shapes[1].layer = "y";
        Session s(scene);
        s.keys("Ctrl+A, Ctrl+3");
        s.clickCell("Layers", 0, 4);
        QCOMPARE(column(s, "Pairs", 0), "");
        VERIFY_HAS(s.widget<QTextBrowser>("Explanation").toPlainText(), "ignore each other");
    }

    void explanationsFillInTheNumbers() {
        VERIFY_HAS(explanation({Rect{10, 10, 50, 50}, Rect{70, 30, 50, 50}}),
                   "✓ A.left < B.right 10 < 120 ✗ B.left < A.right 70 > 60");
        VERIFY_HAS(explanation({Circle{{100, 100}, 20}, Circle{{130, 140}, 31}}), "✓ d² < r² 2500 < 2601");
        VERIFY_HAS(explanation({Rect{0, 0, 10, 10}, Circle{{13, 14}, 5}}), "clamp(13, 0, 10) x = 10");
        VERIFY_HAS(explanation({Rect{0, 0, 10, 10}, Point{{4, 10}}}), "✗ B.y < A.bottom 10 = 10");
        VERIFY_HAS(explanation({Circle{{795, 300}, 9}}), "✓ world.right < right 800 < 804");
        VERIFY_HAS(explanation({Rect{0, 0, 10, 10, 90}, Polyline{{{14, 0}, {14, 9}}}}),
                   "separating axis (1, 0)");
    }

    void explanationFollowsADrag() {
        Session s(threePairs());
        s.click({120, 120});
        s.click({265, 125}, Qt::ShiftModifier);
        s.press({120, 120});
        s.move({120, 320});
        VERIFY_HAS(s.widget<QTextBrowser>("Explanation").toPlainText(), "clamp(325, 300, 350)");
        VERIFY_HAS(s.widget<QLabel>("Pointer position").text(), "120, 320");
        VERIFY_HAS(s.widget<QLabel>("Counts").text(), "Shapes: 4 · Selected: 2 · Overlaps: 0");
    }

    void quadtreeSavesPairs() {
        const QuadtreeFigures figures(ShownScene(scatter(1000), 0));
        QCOMPARE(figures.pairsInAll, 499'500U);
        QVERIFY(figures.pairsTested >= findContacts(scatter(1000)).pairs.size() &&
                figures.pairsTested < 499'500 / 10);
    }

    void usersTextStaysText() {
        Scene scene = threePairs();
        scene.shapes[0].name = "<b>%2</b>";
        Session s(scene);
        s.clickCell("Pairs", 2, 0);
        VERIFY_HAS(s.widget<QTextBrowser>("Explanation").toPlainText(), "A is <b>%2</b>, B is b.");
        VERIFY_HAS(s.widget<QTableView>("Pairs").model()->index(2, 0).data(Qt::ToolTipRole).toString(),
                   "&lt;b&gt;");
    }

    void fitsASmallScreenWithNamedControlsAndDistinctKeys() {
        Session s(threePairs());
        QCOMPARE(s.window.size(), QSize(1280, 800));
        for (const QWidget* widget : s.window.findChildren<QWidget*>())
            if (widget->inherits("QLineEdit") || widget->inherits("QComboBox") ||
                widget->inherits("QTableView") || widget->inherits("QCheckBox"))
                QVERIFY2(!widget->accessibleName().isEmpty(), widget->metaObject()->className());
        QSet<QKeySequence> taken;
        for (const QAction* action : s.window.findChildren<QAction*>())
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!keys.isEmpty() && !taken.contains(keys), qPrintable(action->text()));
                taken << keys;
            }
    }

    void labelsNeverPileUp() {
        QImage image(300, 200, QImage::Format_RGB32);
        QPainter painter(&image);
        const Camera camera{{}, 1, {300, 200}};
        WorldPainter out(painter, camera, Theme::light());
        for (int label = 0; label < 60; ++label)
            out.label({label % 7 * 3.0, label * 1.0}, "label", Qt::black, {1, 0},
                      static_cast<WorldPainter::Rank>(label % 3));
        const std::vector<QRectF> plates = out.paintLabels();
        QVERIFY(plates.size() > 8);
        for (const QRectF& plate : plates)
            QVERIFY(QRectF(image.rect()).contains(plate) &&
                    std::ranges::count_if(plates,
                                          [&](const QRectF& other) { return other.intersects(plate); }) == 1);
    }

    void scrollBarsComeWithAZoom() {
        Session s;
        s.window.canvas().fitAll();
        auto& bar = s.widget<QScrollBar>("Scroll across");
        QVERIFY(!bar.isVisible());
        s.window.canvas().zoomBy(1e4);
        bar.triggerAction(QAbstractSlider::SliderToMaximum);
        QVERIFY(bar.isVisible());
        VERIFY_NEAR(s.window.canvas().camera().visible().max.x, 800.0, 1e-5);
    }

    void panelsFitASmallWindowAndRecover() {
        Session s;
        s.trigger("welcome");
        for (const QString keys : {"F2", "F3", "F4"}) {
            s.keys(keys);
            const auto sizeAt = [&](QSize window) {
                s.window.resize(window);
                QApplication::processEvents();
                return s.window.canvas().size();
            };
            const QSize roomy = sizeAt({1280, 800});
            sizeAt({960, 540});
            QCOMPARE(s.window.size(), QSize(960, 540));
            for (const QWidget* widget : s.window.findChildren<QWidget*>())
                if (widget->isVisible() &&
                    (widget->inherits("QAbstractButton") || widget->inherits("QTabBar")))
                    QVERIFY2(widget->width() >= widget->minimumSizeHint().width() ||
                                 widget->inherits("QPushButton"),
                             qPrintable(widget->accessibleName()));
            sizeAt({400, 300});
            QCOMPARE(sizeAt({1280, 800}), roomy);
        }
    }

    void preferencesAndLayoutPersist() {
        Session s;
        s.keys("Shift+D, Ctrl+8");
        s.trigger("choose-dark");
        VERIFY_SOON(s.pixelAt({335, 335}).lightness() < 60);
        QVERIFY(s.window.close());
        Editor editor;
        MainWindow window(editor, addMenus);
        window.show();
        QVERIFY(editor.preferences.options().solidDrag && editor.preferences.options().theme == "dark");
        QVERIFY(window.findChild<QWidget*>("plots")->isVisible());
        applyTheme({});
    }

    void plotsGoOnInAnotherLanguage() {
        QSettings().clear();
        Editor editor;
        editor.document.load(sceneOf({Ball{{100, 100}, 10, {50, 0}}}));
        const WindowKeeper keeper(editor, addMenus);
        keeper.window().findChild<QAction*>("workspace-lab")->trigger();
        const QPointer<MainWindow> first = &keeper.window();
        editor.preferences.set(&Options::language, QString("en"));
        VERIFY_SOON(first.isNull());
        editor.playback.step(5);
        VERIFY_SOON(editor.playback.frame() && !editor.playback.frame()->samples.empty());
        QCOMPARE(editor.playback.frame()->samples.back().totals.kinetic, 1250.0);
    }

    void concaveDepthIsListedAndExplained() {
        Session s(sceneOf({Polygon{{{100, 100}, {200, 100}, {200, 300}, {400, 300}, {400, 400}, {100, 400}}},
                           Rect{170, 300, 40, 40}}));
        QCOMPARE(s.widget<QTableView>("Pairs").model()->index(0, 2).data(), "depth 50");
        s.clickCell("Pairs", 0, 0);
        const QString explanation = s.widget<QTextBrowser>("Explanation").toPlainText().simplified();
        VERIFY_HAS(explanation, "Overlapping by 50");
        VERIFY_HAS(explanation, "parts them move (30, -40)");
        s.document().selection().set({1});
        s.trigger("separate");
        VERIFY_NEAR(bounds(s.shown(1)).min, (Vec2{200, 260}), 1e-9);
    }

    void aDepthThatADragHurriedIsExactOnceItEnds() {
        Polygon flower;
        flower.points.reserve(1000);
        for (int i = 0; i < 1000; ++i)
            flower.points.push_back(Vec2{300, 300} +
                                    direction(0.36 * i) * (100 + 20 * direction(2.52 * i).y));
        Session s(sceneOf({flower, translated(flower, {250, 0})}));
        const auto listed = [&] { return s.document().shown().contacts().contacts().pairs.at(0).separation; };
        s.press({550, 300});
        s.move({340, 310});
        QVERIFY(listed().approximate);
        s.release({340, 310});
        QVERIFY(listed() == separation(s.shown(0), s.shown(1)) && !listed().approximate);
    }

    void aPolygonIsMarkedWhereItCrossesItself() {
        Session s(sceneOf({Polygon{{{100, 100}, {300, 300}, {300, 100}, {100, 300}}}}));
        QCOMPARE(s.pixelAt({196, 204}), Theme::light().stray);
    }

    void theEditorAppliesTheCommandsRules() {
        const Scene scene =
            sceneOf({Rect{100, 100, 0, 80}, Circle{{795, 300}, 9}, Point{{900, 9}},
                     Polygon{{{200, 100}, {300, 300}, {300, 100}, {200, 300}}}, Rect{9, 9, 9, 9}});
        const Folder folder;
        folder.write("s.carom", QByteArray::fromStdString(formatScene(scene)));
        Session s(scene);
        QJsonArray found;
        for (const auto& [shape, finding] : s.document().shown().contacts().findings())
            found << QJsonObject{{"id", toQt(scene.shapes[shape].id)}, {"kind", toQt(nameOf(finding.rule))}};
        QCOMPARE(found.size(), 4);
        QCOMPARE(found, folder.carom({"check", "s.carom", "--json"}).json()["warnings"].toArray());
        QCOMPARE(s.pixelAt({96, 144}), Theme::light().stray);
        s.document().selection().set({0});
        s.type("Width", "30");
        QCOMPARE(s.document().shown().contacts().findings().count(0), 0U);
    }

    void manualOpensOnF1() {
        Session s;
        s.keys("F1");
        VERIFY_HAS(s.widget<QTextBrowser>("Manual").toPlainText(), "tour");
    }

    void chineseIsComplete() {
        const Folder folder;
        folder.write("zh.ts", projectFile("resources/translations/carom_zh_CN.ts"));
        VERIFY_SUCCEEDS(
            folder.shell("LUPDATE='" CAROM_LUPDATE R"(' "$PROJECT/resources/translations/update" zh.ts)"));
        QCOMPARE(QString(folder.read("zh.ts")).split("<message>").filter("type=\"unfinished\"").join(""), "");
        Options options;
        options.language = "zh_CN";
        applyLanguage(options);
        Session s;
        applyLanguage({});
        for (const QAction* action : s.window.findChildren<QAction*>())
            if (!action->objectName().isEmpty() && !action->text().isEmpty() && action->text() != "English")
                QVERIFY2(action->text().contains(QRegularExpression("\\p{Han}")), qPrintable(action->text()));
    }
};

CAROM_TEST_SUITE(PanelsTest)
#include "panels_test.moc"
