// The editor against the command.

#include "support/command.h"
#include "support/session.h"
#include "window/examples.h"

#include <carom/scene_file.h>

#include <QDialog>
#include <QJsonArray>
#include <QLineEdit>

using namespace carom;
using namespace carom::test;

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
            QJsonArray shown;
            for (const MovingShape& one : s.document().shown().moving())
                if (one.present)
                    shown << QJsonObject{{"id", QString::fromStdString(s.scene().shapes[one.shape].id)},
                                         {"x", one.motion.position.x},
                                         {"y", one.motion.position.y},
                                         {"vx", one.motion.velocity.x},
                                         {"vy", one.motion.velocity.y}};
            QVERIFY2(shown == outcome.json()["balls"].toArray(), qPrintable(example.name));
        }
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

QTEST_MAIN(AgreementTest)
#include "agreement_test.moc"
