// The editor against the command, and its exports against its screen.

#include "menus/examples.h"
#include "support/command.h"
#include "support/session.h"

#include <carom/scene_file.h>

#include <QDialog>
#include <QJsonArray>
#include <QLineEdit>

using namespace carom;
using namespace carom::test;

namespace {

/// How many pixels differ by more than antialiasing would.
int differing(const QImage& a, const QImage& b) {
    int count = 0;
    for (int y = 0; y < std::min(a.height(), b.height()); ++y)
        for (int x = 0; x < std::min(a.width(), b.width()); ++x)
            count += std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) > 96 ? 1 : 0;
    return count;
}

} // namespace

class AgreementTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void everyExampleAgreesWithTheCommandBitForBit() {
        Session s;
        const Folder folder;
        for (const Example& example : examples()) {
            s.trigger(example.name);
            QCOMPARE(s.editor.file.name(), example.title());
            for (const double time : {1.5, 0.3, 1.0})
                s.editor.playback.seek(time);
            s.settle();
            const QString file = CAROM_SOURCE_DIR "/resources/examples/" + example.name + ".carom";
            const Outcome outcome = folder.carom(
                {"simulate", file, "--frames", QString::number(s.scene().settings.simulation.fps), "--json"});
            QCOMPARE(outcome.err, "");
            QJsonArray balls;
            QJsonArray bodies;
            for (const MovingShape& one : s.document().shown().freeShapes())
                if (!one.pose.gone)
                    (s.scene().shapes[one.pose.shape].body ? bodies : balls)
                        << QJsonObject{{"id", QString::fromStdString(s.scene().shapes[one.pose.shape].id)},
                                       {"x", one.pose.motion.position.x},
                                       {"y", one.pose.motion.position.y},
                                       {"vx", one.pose.motion.velocity.x},
                                       {"vy", one.pose.motion.velocity.y},
                                       {"spin", one.pose.motion.spin},
                                       {"angle", one.pose.motion.angle}};
            QVERIFY2(balls == outcome.json()["balls"].toArray(), qPrintable(example.name));
            QVERIFY2(bodies == outcome.json()["bodies"].toArray(), qPrintable(example.name));
        }
    }

    void aPictureIsWhatTheCanvasShows() {
        Session s;
        s.trigger("rough-and-precise");
        s.keys("Shift+W, A");
        QImage picture;
        for (const double time : {1.8, 1.0}) { // A bounce's figure, and then the ghosts with their legend.
            s.seek(time);
            const QImage screen = s.window.canvas().viewport()->grab().toImage();
            const QString path = s.folder.filePath(QString("%1.png").arg(time));
            s.fillIn({QString::number(screen.width())});
            s.chooseFile(path);
            s.trigger("export-picture");
            picture = QImage(path);
            QCOMPARE(picture.size(), screen.size());
            QCOMPARE(differing(picture, screen), 0);
        }
        s.keys("M");
        s.settle();
        QVERIFY(differing(picture, s.window.canvas().viewport()->grab().toImage()) > 100);
    }

    void exportsAreOfTheRunOnTheScreen() {
        Session s(twoBalls());
        s.seek(0.5);
        s.drag({300, 300}, {360, 300}, Qt::ControlModifier);
        s.seek(1);
        VERIFY_NEAR(s.editor.playback.frame()->log.at(0).event.time, 0.7, 1e-12);
        s.fillIn();
        s.chooseFile(s.folder.filePath("hits.csv"));
        s.trigger("export-impacts");
        VERIFY_HAS(readFile(toPath(s.folder.filePath("hits.csv"))),
                   concat("\n", s.editor.playback.frame()->log[0].event.time, ",ball,a,b,400,300,"));

        // Four frames of the run, in a slow motion of two.
        const Camera camera = s.window.canvas().camera();
        s.fillIn({"0.45", "0.5", "2", "200"});
        s.chooseFile(s.folder.filePath("f.png"), 2);
        s.trigger("export-film");
        const auto isBallAt = [&](const char* name, Vec2 at) {
            return QImage(s.folder.filePath(name))
                       .pixelColor(
                           (camera.toScreen(at) * 200 / std::max(camera.size.x, camera.size.y)).toPoint())
                       .red() < 100;
        };
        QVERIFY(isBallAt("f-00000.png", {290, 300}) && isBallAt("f-00006.png", {360, 300}));
        QVERIFY(!isBallAt("f-00006.png", {300, 300}) && !QFile::exists(s.folder.filePath("f-00007.png")));
    }

    void exportsWhatTheCommandWrites() {
        Session s(sceneOf({Ball{{100, 300}, 20, {120, 0}}, Rect{360, 200, 60, 200}}));
        const Folder folder;
        folder.write("s.carom", QByteArray::fromStdString(formatScene(
                                    sceneOf({Ball{{100, 300}, 20, {120, 0}}, Rect{360, 200, 60, 200}}))));
        folder.shell(
            "carom simulate s.carom --time 10 --trace trace.csv --events events.csv --impacts impacts.csv");
        for (const QString name : {"trace", "events", "impacts"}) {
            s.onDialog([&](QWidget& length) {
                s.onDialog([&](QWidget& chooser) {
                    chooser.findChild<QLineEdit*>()->setText(folder.path("own-" + name));
                    dynamic_cast<QDialog&>(chooser).accept();
                });
                dynamic_cast<QDialog&>(length).accept();
            });
            s.trigger("export-" + name);
            QVERIFY(folder.read(name + ".csv").count('\n') > 3);
            QCOMPARE(folder.read("own-" + name + ".csv"), folder.read(name + ".csv"));
        }
    }
};

CAROM_TEST_SUITE(AgreementTest)
#include "agreement_test.moc"
