// Each example's run, bit for bit, against a hash that an earlier build gave. Other tests show that runs are
// right; this one shows that they have not changed. After a change that is meant to alter a run, put the new
// hash, which the failure prints, into pinned-runs.json.
#include "geometry/basics.h"
#include "scene/joint.h"
#include "scene/names.h"
#include "simulation/random.h"
#include "support/suite.h"

#include <carom/scene_file.h>
#include <carom/simulation.h>

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace carom;

namespace {

/// Feeds numbers to a hash as text, which has every bit of a double.
class RunHash {
public:
    template <class... Parts>
    void add(const Parts&... parts) {
        (addPart(parts), ...);
    }
    QString result() const { return hash_.result().toHex().left(16); }

private:
    void addPart(Vec2 vector) { add(vector.x, vector.y); }
    void addPart(const auto& part) { hash_.addData(QByteArray::fromStdString(concat(part, ","))); }

    QCryptographicHash hash_{QCryptographicHash::Sha1};
};

// The structured bindings name every member, so a new member does not compile until it is hashed too.

/// For balls alone, the contact point and the other's position follow from the rest.
void addEvent(RunHash& hash, const Event& event, bool withBodies) {
    const auto& [time, kind, ball, other, side, position, normal, impact, point, otherPosition, angle,
                 otherAngle, joint] = event;
    const auto& [before, after, otherBefore, otherAfter, impulse, frictionImpulse, spinBefore, spinAfter,
                 otherSpinBefore, otherSpinAfter] = impact;
    hash.add(time, nameOf(kind), ball, other, nameOf(side), position, normal, before, after, otherBefore,
             otherAfter, impulse, frictionImpulse, spinBefore, spinAfter, otherSpinBefore, otherSpinAfter);
    if (withBodies)
        hash.add(point, otherPosition, angle, otherAngle);
    if (joint)
        hash.add(*joint);
}

void addState(RunHash& hash, const Simulation& simulation) {
    for (const std::vector<BallState>& states : {simulation.balls(), simulation.bodies()})
        for (const auto& [shape, position, velocity, spin, angle] : states)
            hash.add(shape, position, velocity, spin, angle);
    for (const auto& [shape, angle, offset, spin, velocity, hits, gone] : simulation.obstacles())
        hash.add(shape, angle, offset, spin, velocity, hits, gone ? 1 : 0);
    const auto [kinetic, potential, momentum, rotational, elastic] = simulation.totals();
    hash.add(kinetic, potential, momentum, rotational);
    for (const JointState& joint : simulation.joints())
        hash.add(joint.joint, joint.from, joint.to, joint.tension, elastic);
}

/// What a game might do in one second: lay two tiles that abut and a tilted plank, and move, spin and remove
/// a shape each.
void changeLikeAGame(Simulation& simulation, const Box& world, Random& random) {
    const double size = longerSide(world) / 10;
    const Vec2 at{random.between(world.min.x, world.max.x), random.between(world.min.y, world.max.y)};
    simulation.add({"", Rect{at.x, at.y, size, size / 4}});
    simulation.add({"", Rect{at.x + size, at.y, size, size / 4}});
    const Index count =
        1 + simulation.add({"", Rect{at.x, at.y - size, size, size / 8, random.between(0, 90)}});
    const auto anyShape = [&] { return static_cast<Index>(random.next() % count); };
    simulation.moveBy(anyShape(), {size / 4, 0});
    simulation.setSpin(anyShape(), 45);
    simulation.remove(anyShape());
}

/// Hashes every event, and the balls, obstacles and totals at each second. The stepped modes are slow on a
/// pile, so they run for less time, and so do the runs that a game changes.
QString hashOfRun(const Scene& scene, bool isChanged) {
    RunHash hash;
    const int seconds = scene.settings.simulation.bounce != BounceMode::Exact ? 3 : isChanged ? 5 : 12;
    Simulation simulation(scene);
    Random random(1);
    const bool withBodies = needsBodyEngine(scene);
    for (int second = 1; second <= seconds; ++second) {
        if (isChanged)
            changeLikeAGame(simulation, scene.settings.world.box(), random);
        simulation.advanceTo(second, [&](const Event& event) { addEvent(hash, event, withBodies); });
        addState(hash, simulation);
    }
    return hash.result();
}

} // namespace

class PinnedRunsTest : public QObject {
    Q_OBJECT
private slots:
    void theRunIsUnchanged_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<int>("mode");
        QTest::addColumn<bool>("isChanged");
        for (const QFileInfo& example :
             QDir(CAROM_SOURCE_DIR "/resources/examples").entryInfoList({"*.carom"})) {
            const bool isOnlyExact = needsBodyEngine(loadScene(example.filePath().toStdString()).scene);
            for (int mode = 0; mode < (isOnlyExact ? 1 : std::ssize(namesOf<BounceMode>)); ++mode)
                QTest::addRow("%s %s", qPrintable(example.baseName()), namesOf<BounceMode>[mode].data())
                    << example.filePath() << mode << false;
            QTest::addRow("%s changed", qPrintable(example.baseName())) << example.filePath() << 0 << true;
        }
    }
    void theRunIsUnchanged() {
        QFETCH(QString, path);
        QFETCH(int, mode);
        QFETCH(bool, isChanged);
        QFile pins(CAROM_SOURCE_DIR "/tests/core/pinned-runs.json");
        QVERIFY(pins.open(QIODevice::ReadOnly));
        Scene scene = loadScene(path.toStdString()).scene;
        scene.settings.simulation.bounce = static_cast<BounceMode>(mode);
        QCOMPARE(hashOfRun(scene, isChanged),
                 QJsonDocument::fromJson(pins.readAll())[QTest::currentDataTag()].toString());
    }
};

CAROM_TEST_SUITE(PinnedRunsTest)
#include "pinned_runs_test.moc"
