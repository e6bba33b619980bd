// Scenes large enough for the editor's shortcuts in drawing and listing.

#include "canvas/still_layer.h"
#include "support/session.h"

#include <QCheckBox>
#include <QLabel>
#include <QTableView>

using namespace carom;
using namespace carom::test;

class CrowdsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void anOverlapIsFoundAmongMoreTouchesThanAreListed() {
        std::vector<Geometry> tiles;
        for (int row = 0; row < 250; ++row)
            for (int column = 0; column < 250; ++column)
                tiles.emplace_back(
                    Rect{16.0 * column, 16.0 * row, row == 249 && column == 248 ? 16.5 : 16, 16});
        Session s(sceneOf(tiles));
        QCOMPARE(s.widget<QCheckBox>("Overlapping").text(), "Overlapping (1)");
        QCOMPARE(s.widget<QCheckBox>("Touching").text(), "Touching (199,999+)");
    }

    void aFilterFindsWhatAFullListLacks() {
        std::vector<Geometry> shapes(700, Circle{{50, 50}, 5});
        shapes.insert(shapes.end(), 2, Rect{700, 500, 9, 9});
        Scene scene = sceneOf(shapes);
        scene.shapes.back().name = "needle";
        Session s(scene);
        QCOMPARE(s.widget<QCheckBox>("Overlapping").text(), "Overlapping (200,000+)");
        s.type("Filter pairs", "needle");
        QCOMPARE(s.widget<QCheckBox>("Overlapping").text(), "Overlapping (1)");
    }

    void threadsDrawThePixelsThatOneWould() {
        const Scene scene = scatter(25'000);
        const ShownScene shown(scene, 1);
        const Options options;
        const RenderInput input{scene, shown, options};
        Camera camera{{}, 1, {700, 500}};
        camera.fit(scene.settings.world.box(), 10);
        QImage whole(700, 500, QImage::Format_RGB32);
        {
            QPainter painter(&whole);
            WorldPainter out(painter, camera, Theme::light());
            paintWorld(out, input);
            paintStillShapes(out, input, camera.visible());
        }
        QCOMPARE(StillLayer().picture(input, camera, Theme::light(), 1), whole);
    }

    void aCrowdOnOneSpotIsHighlightedAndItsListCapped() {
        std::vector<Geometry> shapes(100'000, Circle{{200, 200}, 20});
        shapes.emplace_back(Circle{{400, 200}, 20});
        Session s(sceneOf(shapes));
        QVERIFY(s.pixelAt({190, 210}).red() > s.pixelAt({190, 210}).blue());
        QVERIFY(s.pixelAt({390, 210}).red() < s.pixelAt({390, 210}).blue());
        QCOMPARE(s.widget<QTableView>("Pairs").model()->rowCount(), 100'000);
        QStringList labels;
        for (const QLabel* label : s.window.findChildren<QLabel*>())
            labels << (label->isVisible() ? label->text() : QString());
        VERIFY_HAS(labels.join(' '), "too many pairs to list");

        s.drag({200, 200}, {200, 400});
        QCOMPARE(s.document().shown().contacts().relationOf(99'999), Relation::Apart);
        QCOMPARE(s.document().shown().contacts().relationOf(99'998), Relation::Overlapping);
    }
};

QTEST_MAIN(CrowdsTest)
#include "crowds_test.moc"
