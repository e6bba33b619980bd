// Each example's run, bit for bit, against a hash that an earlier build gave. Other tests show that runs are
// right; this one shows that they have not changed. After a change that is meant to alter a run, put the new
// hash, which the failure prints, into pinned-runs.json.
#include "scene/names.h"

#include <carom/scene_file.h>
#include <carom/simulation.h>

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace carom;

namespace {

/// Of every event, and of the balls at each second. The stepped modes are slow on a pile, and run shorter.
QString hashOfRun(const Scene& scene) {
    QCryptographicHash hash(QCryptographicHash::Sha1);
    const auto add = [&](const auto&... parts) {
        (hash.addData(QByteArray::fromStdString(concat(parts, ","))), ...);
    };
    const int seconds = scene.settings.simulation.bounce == BounceMode::Exact ? 12 : 3;
    Simulation simulation(scene);
    for (int second = 1; second <= seconds; ++second) {
        simulation.advanceTo(second, [&](const Event& event) {
            add(event.time, nameOf(event.kind), event.ball, event.other, nameOf(event.side), event.position.x,
                event.position.y, event.normal.x, event.normal.y);
        });
        for (const BallState& ball : simulation.balls())
            add(ball.shape, ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y);
    }
    return hash.result().toHex().left(16);
}

} // namespace

class PinnedRunsTest : public QObject {
    Q_OBJECT
private slots:
    void theRunIsUnchanged_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<int>("mode");
        for (const QFileInfo& example :
             QDir(CAROM_SOURCE_DIR "/resources/examples").entryInfoList({"*.carom"}))
            for (int mode = 0; mode < std::ssize(namesOf<BounceMode>); ++mode)
                QTest::addRow("%s %s", qPrintable(example.baseName()), namesOf<BounceMode>[mode].data())
                    << example.filePath() << mode;
    }
    void theRunIsUnchanged() {
        QFETCH(QString, path);
        QFETCH(int, mode);
        QFile pins(CAROM_SOURCE_DIR "/tests/core/pinned-runs.json");
        QVERIFY(pins.open(QIODevice::ReadOnly));
        Scene scene = loadScene(path.toStdString()).scene;
        scene.settings.simulation.bounce = static_cast<BounceMode>(mode);
        QCOMPARE(hashOfRun(scene),
                 QJsonDocument::fromJson(pins.readAll())[QTest::currentDataTag()].toString());
    }
};

QTEST_APPLESS_MAIN(PinnedRunsTest)
#include "pinned_runs_test.moc"
