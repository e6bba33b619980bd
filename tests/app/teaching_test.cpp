// The tour, and the lessons that a teacher gives from the screen alone.
#include "drawing/overlays.h"
#include "formats/pictures.h"
#include "menus/examples.h"
#include "panels/chart.h"
#include "panels/fields.h"
#include "recording/plot.h"
#include "support/command.h"
#include "support/session.h"

#include <carom/scene_file.h>

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QRegularExpression>
#include <QTableView>
#include <QTextDocumentFragment>

using namespace carom;
using namespace carom::test;

namespace {

void choose(Session& s, const QString& name, const QString& text) {
    auto& box = s.widget<QComboBox>(name);
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(box.findText(text), 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
    s.window.activateWindow();
    s.settle();
}

} // namespace

class TeachingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { isolateApplication(); }

    /// Each step of resources/manual/tour.md, in order. The games have tests of their own.
    void theTour() {
        QCOMPARE(QString(projectFile("resources/manual/tour.md")).count(QRegularExpression(R"(\n\d+\. )")),
                 10);
        Session s;
        s.trigger(examples()[0].name);
        const Scene start = s.scene();

        s.drag({330, 330}, {430, 330}, Qt::ControlModifier);
        QCOMPARE(s.document().shown().contacts().relationOf(1), Relation::Apart);
        s.keys("Ctrl+Z, Esc");
        QCOMPARE(rowOf(s, "Pairs", 0), "crate|wheel|depth 60");

        s.keys("N, N");
        VERIFY_HAS(s.explanation(), "Apart by 0.4 px");
        s.keys("F");

        s.clickCell("Pairs", 0, 0);
        s.drag({330, 330}, {360, 330}, Qt::ControlModifier);
        QVERIFY(s.scene().shapes[0] == start.shapes[0]);
        VERIFY_HAS(s.explanation(), "Overlapping by 30 px");

        s.keys("R");
        s.drag({20, 200}, {60, 240}, Qt::ControlModifier);
        s.keys("Shift+D");
        s.drag({40, 220}, {200, 250}, Qt::ControlModifier);
        VERIFY_NEAR(bounds(s.shown(12)).max, (Vec2{110, 270}), 1e-9);
        s.keys("Shift+D, Ctrl+Z, Ctrl+Z, Ctrl+Z");
        QVERIFY(s.scene() == start);

        s.keys("Esc, T, Space");
        s.wait(20);
        QVERIFY(s.editor.playback.frame()->own.trails.at(0).points.size() > 15);

        press(s, "Space");
        press(s, "Ctrl+.");
        VERIFY_HAS(s.explanation(), "impulse = change of m·v");
        press(s, "Ctrl+R");
        QCOMPARE(s.editor.playback.time(), 0.0);

        s.onDialog([](QWidget& gallery) {
            auto* list = gallery.findChild<QListWidget*>("cards");
            list->setCurrentItem(list->findItems("Rough Against Precise", Qt::MatchContains).at(0));
            dynamic_cast<QDialog&>(gallery).accept();
        });
        s.keys("Ctrl+G");
        press(s, "Ctrl+.");
        VERIFY_HAS(s.explanation(), "d = y + r - bottom 100 px ▸if (d > 0) bounce() 100 > 0");
        VERIFY_HAS(s.explanation(), "s = d·tan θ = 110 px");
        VERIFY_HAS(s.explanation(), "▸pos -= k * vel / fps");

        s.trigger("momentum-lab");
        press(s, "Ctrl+.");
        VERIFY_HAS(s.explanation(), "momentum x (kg·m/s) 2 2");
        QCOMPARE(rowOf(s, "Table", 0), "Total|3||||2|0|0.84||");
        QCOMPARE(rowOf(s, "Table", 1), "Centre of mass||0.667|0|0.667||||2.18|1.04");

        s.keys("Z");
        s.wait(120);
        VERIFY_HAS(s.widget<QLabel>("Hint").text(), "On the ground");
        s.keys("Esc");

        s.keys("F11");
        QVERIFY(!s.window.panels().page(PanelId::Explain).widget->isVisible());
        s.fillIn({"800"});
        s.chooseFile(s.folder.filePath("slide.png"));
        s.keys("Ctrl+E");
        QCOMPARE(QImage(s.folder.filePath("slide.png")).width(), 800);
        s.keys("Esc");
        QVERIFY(s.window.panels().page(PanelId::Explain).widget->isVisible());
    }

    void aHitIsExplainedWithItsBallsSelected() {
        Session s(twoBalls());
        press(s, "Ctrl+A, Ctrl+.");
        VERIFY_HAS(s.explanation(),
                   "a along the normal 160 80 a across it -120 -120 b along the normal 0 160");
        VERIFY_HAS(s.explanation(), "impulse = (1 + e)·m·u 160 kg·px/s energy lost = ½·m·u²·(1 − e²) 6400");
        QCOMPARE(s.widget<QLineEdit>("Mass").placeholderText(), "2 | 1");
        press(s, ".");
        VERIFY_HAS(s.explanation(), "no collision");
    }

    void preciseNeverLeavesThePathAndRoughDoes() {
        Session s;
        s.trigger("rough-and-precise");
        for (int frame = 3; frame < 174; ++frame) {
            s.seek(frame / 4.0);
            const Frame& shown = *s.editor.playback.frame();
            QCOMPARE(shown.own.error.value().distance, 0.0);
            QVERIFY(shown.own.error.value().lag > 0 && shown.ghosts.at(1).error.value().distance > 0);
        }
    }

    void aBouncesFigureHasTheRingsOfTheLegendAndOneErrorForRough() {
        SKIP_WITHOUT_SVG();
        Session s;
        s.trigger("rough-and-precise");
        const auto drawn = [&] {
            const Playback& playback = s.editor.playback;
            const ExportJob job{.scene = s.scene(),
                                .progress = [](double) {},
                                .history = *playback.frame()->history,
                                .seconds = playback.time(),
                                .options = s.editor.preferences.options()};
            writeSvg(job, toPath(s.folder.filePath("p.svg")));
            return toQt(readFile(toPath(s.folder.filePath("p.svg"))));
        };
        // The dash patterns of the rings that have the mode's colour.
        const auto ringsOf = [](const QString& svg, BounceMode mode) {
            QStringList patterns;
            const QString stroke =
                "stroke=\"" + colorOf(mode, Theme::light()).name() + "\" stroke-opacity=\"1\"";
            for (const QString& group : svg.split("<g "))
                if (group.contains(stroke) && group.contains("<circle"))
                    patterns << (group.contains("dasharray") ? "broken" : "solid");
            patterns.removeDuplicates();
            return patterns;
        };
        press(s, "Ctrl+.");
        const QString figure = drawn();
        VERIFY_HAS(figure, "= 110");
        QVERIFY(!figure.contains("off the path"));
        QCOMPARE(ringsOf(figure, BounceMode::Clamp), QStringList{"broken"});
        QCOMPARE(ringsOf(figure, BounceMode::Exact), QStringList{"solid"});
        press(s, ".");
        VERIFY_HAS(drawn(), "off the path");
        QVERIFY(!drawn().contains("= 110"));
        QCOMPARE(ringsOf(drawn(), BounceMode::Clamp), QStringList{"broken"});
        QCOMPARE(ringsOf(drawn(), BounceMode::Exact), QStringList{"solid"});
    }

    void theTableAndThePlotHaveOneTotalEnergy() {
        Scene scene = sceneOf({Ball{{2, 1.8}, 0.2, {}, 2}}, {0, 10});
        scene.settings.unit = Unit::Metre;
        scene.settings.world = {0, 0, 8, 6};
        Session s(scene);
        press(s, "F4");
        s.seek(0.5);
        const QAbstractItemModel& model = *s.widget<QTableView>("Table").model();
        QMap<QString, QString> totals;
        for (int column = 0; column < model.columnCount(); ++column)
            totals[model.headerData(column, Qt::Horizontal).toString()] =
                model.index(0, column).data().toString();
        QCOMPARE((QStringList{totals["Ek\nJ"], totals["Ep\nJ"], totals["E\nJ"]}.join(' ')), "25 59 84");
        const auto sumOf = [&](Quantity quantity) {
            return plotOf(quantity, s.editor.playback.frame(), s.scene(), {}, 5).curves.back();
        };
        VERIFY_NEAR(sumOf(Quantity::Energy).points.back().y(), 84.0, 1e-9);
        QVERIFY(sumOf(Quantity::Energy).name != sumOf(Quantity::Kinetic).name);
    }

    void theTableHasRoomForTheNames() {
        Scene scene = twoBalls();
        scene.shapes[0].name = "The heavier of the carts";
        Session s(scene);
        press(s, "F4");
        const auto& table = s.widget<QTableView>("Table");
        QVERIFY(table.columnWidth(0) >= static_cast<const QAbstractItemView&>(table).sizeHintForColumn(0));
    }

    void whatIsTypedInARunIsKept() {
        Session s(twoBalls());
        s.seek(0.5);
        s.document().selection().set({0});
        s.type("Velocity x", "7");
        s.type("Mass", "5");
        s.seek(1.5);
        VERIFY_NEAR(s.ball(0).centre, (Vec2{307, 300}), 1e-9);
        QVERIFY(s.editor.file.saveTo(s.folder.filePath("s.carom")));
        const Ball start{{200, 300}, 25, {7, 0}, 5};
        QVERIFY(loadScene(toPath(s.folder.filePath("s.carom"))).scene.shapes[0].geometry == Geometry(start));
        press(s, "Ctrl+Z, Ctrl+Z");
        QVERIFY(withoutView(s.scene()) == twoBalls() && s.ball(0) == (Ball{{300, 300}, 25, {200, 0}, 2}));
        press(s, "Ctrl+Y, Ctrl+Y, Ctrl+R");
        QVERIFY(s.ball(0) == start);
    }

    void theStatusBarTellsHitsFromOverlaps() {
        Session s(twoBalls());
        QCOMPARE(s.widget<QLabel>("Counts").text(), "Shapes: 2 · Selected: 0 · Overlaps: 0");
        press(s, "Ctrl+.");
        QCOMPARE(s.widget<QLabel>("Counts").text(), "Shapes: 2 · Selected: 0 · Overlaps: 0 · Hits: 1");
    }

    void aBulletsDotsStraddleTheWall() {
        Session s;
        s.trigger("bullet-and-wall");
        s.seek(7.0 / 60);
        const Frame& frame = *s.editor.playback.frame();
        QVERIFY(s.ball(1).centre.x < 400 && frame.ghosts.at(1).poses[0].motion.position.x == 412);
        const auto isDot = [&](int step) {
            return s.pixelAt(Vec2{62, 150} + Vec2{3000, 130} * (step / 60.0) + Vec2{0, 1.5}).lightness() <
                   150;
        };
        QVERIFY(isDot(2) && isDot(5));
    }

    void eachEdgeShowsTheInequalityThatFired_data() {
        QTest::addColumn<QString>("words");
        QTest::newRow("remove") << "▸if (x + r <= left) -0.83333 ≤ 0 remove(ball)";
        QTest::newRow("respawn") << "pos = emitter (400, 600)";
        QTest::newRow("wrap") << "x += width + 2 * r -10.833 → 809.17";
        QTest::newRow("periodic") << "▸if (x <= left) -0.33333 ≤ 0";
    }

    void eachEdgeShowsTheInequalityThatFired() {
        QFETCH(QString, words);
        Scene scene = sceneOf({Ball{{100, 300}, 10, {-70, 0}}});
        scene.settings.simulation.edges.modes.fill(named<EdgeMode>(QTest::currentDataTag()).value());
        Session s(scene);
        press(s, "Ctrl+.");
        VERIFY_HAS(s.explanation(), words.toStdString());
    }

    void touchingThatCountsIsWrittenOrEqual() {
        Scene scene = sceneOf({Rect{10, 10, 50, 50}, Rect{60, 30, 50, 50}});
        scene.settings.collision.touching = Touching::Collide;
        Session s(scene);
        s.keys("Ctrl+A");
        VERIFY_HAS(s.explanation(), "✓ B.left ≤ A.right 60 = 60");
        s.click({20, 20});
        QVERIFY(s.explanation().count("✓") == 4 && !s.explanation().contains("✗"));
    }

    void everyExampleExplainsItself() {
        QCOMPARE(examples().size(),
                 QDir(CAROM_SOURCE_DIR "/resources/examples").entryList({"*.carom"}).size());
        for (const Example& example : examples()) {
            const Settings settings = example.scene().settings;
            QVERIFY2(!settings.description.empty() && !settings.notes.empty() && settings.view,
                     qPrintable(example.name));
        }
        Session s;
        s.trigger("pi-billiard");
        s.seek(7);
        QVERIFY(s.editor.preferences.options().showCounter && s.editor.playback.frame()->hits == 3141);
        s.trigger("gas");
        QCOMPARE(s.widget<QComboBox>("Time span of the plots").isVisible(), true);
        QCOMPARE(s.editor.preferences.options().plots[0], Quantity::Histogram);
        QVERIFY(!s.window.panels().isOpen(PanelId::Pairs) && !s.widget<QLineEdit>("Emitter x").isVisible());
        s.trigger("fountain");
        QVERIFY(s.widget<QLineEdit>("Emitter x").isVisible());
    }

    void theGaltonBoardHasOnePeak() {
        Simulation simulation(
            loadScene(pathOf(CAROM_SOURCE_DIR "/resources/examples/galton-board.carom")).scene);
        simulation.advanceTo(15);
        std::array<int, 11> bins{};
        for (const BallState& ball : simulation.balls()) {
            QVERIFY(ball.position.y > 3.78);
            ++bins.at(static_cast<std::size_t>((ball.position.x - 1.36) / 0.48));
        }
        QVERIFY(std::is_sorted(bins.begin(), bins.begin() + 6) &&
                std::is_sorted(bins.rbegin(), bins.rbegin() + 6));
    }

    void aLabIsSetUpInMetresAndHandedOut() {
        Session s(twoBalls());
        choose(s, "Unit of length", "Metres");
        QVERIFY(s.scene().settings.world.width == 8 && s.ball(0) == (Ball{{2, 3}, 0.25, {2, 0}, 2}));
        QCOMPARE(s.document().shown().gap(), 0.01);
        s.click({4.4, 3.3});
        s.type("Direction", "90");
        s.type("Speed", "1.5 m/s");
        QVERIFY(s.ball(1).velocity == (Vec2{0, 1.5}) && s.widget<NumberField>("Radius").unit() == "m");
        choose(s, "Bottom", "Respawn");
        QCOMPARE(emitterOf(s.scene().settings).vy[0], -12.0);
        s.type("Restitution of the sides", "0.25");

        s.keys("W");
        s.onDialog([](QWidget& dialog) {
            dialog.findChild<QPlainTextEdit*>()->setPlainText("<b>p</b> = m·v");
            dynamic_cast<QDialog&>(dialog).accept();
        });
        s.click({1, 1});
        s.drag({1.2, 1.1}, {2.2, 1.1});
        QVERIFY(s.scene().settings.notes.at(0).position == (Vec2{2, 1}));
        s.keys("F4, Shift+R");
        s.trigger("trail-strobe");
        s.window.canvas().zoomBy(2);
        const Camera camera = s.window.canvas().camera();

        const QString path = s.folder.filePath("lab.carom");
        QVERIFY(s.editor.file.saveTo(path));

        Session student;
        QVERIFY(student.editor.file.open(path) && student.scene() == s.scene());
        const Options& options = student.editor.preferences.options();
        QVERIFY(options.showRulers && options.showTrails && options.trail == TrailStyle::Strobe);
        QCOMPARE(student.window.panels().workspace(), Workspace::Lab);
        VERIFY_NEAR(student.window.canvas().camera().centre, camera.centre, 0.02);
        student.answer("Game Scene");
        student.editor.file.startNew();
        QVERIFY(!options.showRulers);
    }

    void plotsCompareBallsShowValuesAndExport() {
        Session s;
        s.trigger("momentum-lab");
        s.seek(2);
        Chart& chart = *s.window.findChild<Chart*>();
        const auto last = [&](int curve) { return chart.plot().curves.at(curve).points.back().y(); };
        VERIFY_NEAR((Vec2{last(0), last(1)}), (Vec2{1.36, 0.64}), 1e-12);
        QApplication::processEvents();
        // Ball A's curve is painted at its height in its colour, and the room above the total is blank.
        const QImage painted = chart.grab().toImage();
        const auto distanceFromA = [&](QPointF value) {
            const QPointF at = chart.toScreen().map(value);
            const QColor found = painted.pixelColor(static_cast<int>(at.x()), static_cast<int>(at.y()));
            const QColor own =
                colorOf(s.document().shown().look(*chart.plot().curves[0].shape), Theme::light());
            return std::abs(found.red() - own.red()) + std::abs(found.blue() - own.blue());
        };
        QVERIFY(distanceFromA({1.8, 1.36}) < distanceFromA({1.8, 1.7}) / 4);
        QMouseEvent hover(QEvent::MouseMove, chart.toScreen().map(QPointF(1.8, 1)), QPointF(), Qt::NoButton,
                          Qt::NoButton, Qt::NoModifier);
        QApplication::sendEvent(&chart, &hover);
        VERIFY_HAS(
            QTextDocumentFragment::fromHtml(chart.findChild<QLabel*>()->text()).toPlainText().simplified(),
            "1.8: ■ A 1.36 ■ B 0.64 ■ total 2");

        for (const int filter : {0, 1}) {
            s.chooseFile(s.folder.filePath("plot"), filter);
            s.widget<QAbstractButton>("Export this plot").click();
        }
        QCOMPARE(QImage(s.folder.filePath("plot.png")).size(), QSize(1920, 1080));
        VERIFY_HAS(readFile(toPath(s.folder.filePath("plot.csv"))),
                   "time (s),A (kg·m/s),B (kg·m/s),total (kg·m/s)\n0,2,0,2\n");

        choose(s, "Time span of the plots", "1 s");
        QCOMPARE(s.editor.playback.frame()->samples.front().time, 1.0);
        choose(s, "Plotted quantity", "Velocity y");
        for (const Chart::Axis& axis : chart.axes())
            for (const auto& [value, label] : axis.ticks)
                QVERIFY2(label.size() <= 4 && label != "-0", qPrintable(label));
    }

    void aStrobeHasAnImageAtAHitsOwnFrame() {
        Session s;
        s.trigger("momentum-lab");
        press(s, "Ctrl+.");
        s.seek(1.6);
        QCOMPARE(
            std::ranges::count_if(s.editor.playback.frame()->own.trails.at(0).points, &PathPoint::isFrame),
            97);
    }

    void aSensorShowsItsCount() {
        Scene scene =
            sceneOf({Ball{{100, 300}, 10, {390, 0}}, Rect{300, 0, 200, 200}, Rect{300, 250, 200, 200}});
        scene.shapes[2].sensor = true;
        Session s(scene);
        s.seek(2.7);
        s.click({400, 420});
        VERIFY_HAS(s.explanation(), "shapes that have entered 2 shapes inside now 1");
    }

    void arrowsAreInProportionToSpeed() {
        const auto lengthAt = [](double speed) {
            const VelocityArrow arrow = VelocityArrow::of({{{}, 0, {0, speed}}, {.reach = 10}}, {}, 0.2);
            return length(arrow.tip - arrow.from);
        };
        QVERIFY(lengthAt(10) == 2 && lengthAt(10'000) == 2000);
        // A fall through half of this world ends at 885 px/s, and a quarter of the world is 200 px.
        Session s;
        s.type("Gravity y", "980");
        QCOMPARE(s.editor.preferences.options().arrowSeconds, 0.2);
    }

    void shapesAreMeasuredFlippedAndTyped() {
        Session s(sceneOf({Polygon{{{100, 100}, {220, 100}, {100, 190}}}}));
        s.keys("H");
        s.drag({220, 100}, {100, 190});
        VERIFY_HAS(s.widget<QLabel>("Hint").text(), "150 px, 143.1°");
        s.drag({100, 190}, {100, 100});
        VERIFY_HAS(s.widget<QLabel>("Hint").text(), "150 px, 90 px, 53.13°");
        s.keys("V, J, Shift+X, Return");
        s.click({220, 190});
        s.type("Vertex y", "250");
        s.type("Width", "60");
        QVERIFY(s.shown(0) == Geometry(Polygon{{{160, 100}, {100, 100}, {160, 250}}}));

        s.keys("Esc, Shift+L");
        for (const Vec2 at : {Vec2{300, 400}, {500, 400}, {400, 500}})
            s.click(at);
        VERIFY_NEAR(verticesOf(s.shown(1)).at(45), (Vec2{400, 500}), 1e-9);
        for (const double x : {300, 400, 500}) {
            s.keys("B");
            s.click({x, 300});
        }
        QCOMPARE((std::set{s.scene().shapes[2].color, s.scene().shapes[3].color, s.scene().shapes[4].color})
                     .size(),
                 3U);
    }

    void repeatShowsItsCopiesFirst() {
        Session s(sceneOf({Rect{105, 105, 40, 40}}));
        const QColor blank = s.pixelAt({285, 125});
        s.onDialog([&](QWidget& dialog) {
            QCOMPARE(s.pixelAt({275, 125}), blank);
            QTest::keyClicks(dialog.findChild<QLineEdit*>(), "5");
            QVERIFY(s.pixelAt({275, 125}) != blank);
            dynamic_cast<QDialog&>(dialog).reject();
        });
        s.keys("J, Ctrl+Shift+D");
        QVERIFY(s.pixelAt({275, 125}) == blank && s.scene().shapes.size() == 1);
    }
};

CAROM_TEST_SUITE(TeachingTest)
#include "teaching_test.moc"
