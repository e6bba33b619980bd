#include "support/body_scenes.h"
#include "support/checks.h"
#include "support/command.h"
#include "support/joint_scenes.h"

#include <carom/scene_file.h>

#include <numbers>

using namespace carom;
using namespace carom::test;

namespace {

QByteArray fileOf(const Scene& scene) {
    return QByteArray::fromStdString(formatScene(scene));
}

} // namespace

class CommandTest : public QObject {
    Q_OBJECT
private slots:
    void impactsHaveTheTextbooksNumbers() {
        const Folder folder;
        folder.write("s.carom", QByteArray::fromStdString(carom::formatScene(twoBalls())));
        VERIFY_SUCCEEDS(folder.shell("carom simulate s.carom --time 1.5 --impacts i.csv"));
        const QStringList lines = QString(folder.read("i.csv")).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 2);
        const std::map<QString, double> expected{
            {"time", 1},           {"nx", 0.8},          {"ny", 0.6},        {"impulse", 160},
            {"energy_lost", 6400}, {"a_vx_before", 200}, {"a_vy_before", 0}, {"a_vx_after", 136},
            {"a_vy_after", -48},   {"b_vx_before", 0},   {"b_vy_before", 0}, {"b_vx_after", 128},
            {"b_vy_after", 96}};
        for (const auto& [column, value] : expected)
            VERIFY_NEAR(lines[1].split(',').at(lines[0].split(',').indexOf(column)).toDouble(), value, 1e-9);
        VERIFY_HAS(folder.shell("carom simulate s.carom --time 1 --impacts i.csv --events i.csv").err,
                   "different files");
    }

    void aBodysImpactHasItsContactPointAndLevers() {
        const Folder folder;
        folder.write("s.carom", fileOf(ballAndRod()));
        folder.write("balls.carom", fileOf(twoBalls()));
        // Either kind of impacts file may replace the other.
        const QString run = " --time 2 --impacts i.csv --trace t.csv";
        VERIFY_SUCCEEDS(
            folder.shell("carom simulate s.carom" + run + " && carom simulate balls.carom" + run));
        VERIFY_HAS(QString(folder.read("i.csv")), ",b_spin_after\n");
        const Outcome outcome = folder.shell("carom simulate s.carom" + run);
        VERIFY_HAS(outcome.out.simplified(), "balls 1 bodies 1");
        VERIFY_HAS(outcome.out.simplified(), "b 400 345 0 45 34.3775 34.3775");
        const auto lastOf = [&](const QString& file, const QString& column) {
            const QStringList lines = QString(folder.read(file)).split('\n', Qt::SkipEmptyParts);
            return lines.back().split(',').value(lines[0].split(',').indexOf(column), "nan").toDouble();
        };
        const std::map<QString, double> expected{{"impulse", 90},    {"energy_lost", 2250},
                                                 {"contact_x", 425}, {"contact_y", 285},
                                                 {"a_lever", 0},     {"b_lever", 25}};
        for (const auto& [column, value] : expected)
            VERIFY_NEAR(lastOf("i.csv", column), value, 1e-9);
        VERIFY_NEAR(lastOf("t.csv", "y"), 345.0, 1e-9);
        VERIFY_NEAR(lastOf("t.csv", "angle"), 0.6 * 180 / std::numbers::pi, 1e-9);
    }

    void aTraceCanShareTheStandardOutput() {
        const Folder folder;
        folder.write("s.carom", projectFile("resources/examples/gas.carom"));
        const QString run = "carom simulate s.carom --frames 9 --trace ";
        const QString summary = folder.shell(run + "t.csv").out;
        const QStringList streams{"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"};
        for (const QString& stream : streams.first(isWindows ? 1 : 3)) {
            VERIFY_SUCCEEDS(folder.shell("(echo before; " + run + stream + "; echo after) > all"));
            QCOMPARE(folder.read("all"), "before\n" + folder.read("t.csv") + summary.toUtf8() + "after\n");
        }
        SKIP_ON_WINDOWS("/dev/fd");
        QCOMPARE(folder.shell(run + "t.csv --events /dev/fd/3 3>&-").exit, 2);
    }

    void aHangUpInMidRunLeavesNoDraft() {
        SKIP_ON_WINDOWS("hang-up signal");
        const Folder folder;
        folder.write("s.carom", projectFile("resources/examples/gas.carom"));
        // At the third write, long before the run ends.
        folder.shell("strace -o /dev/null -e trace=write -e inject=write:signal=HUP:when=3 carom simulate "
                     "s.carom --time 60 --trace t.csv");
        QCOMPARE(folder.files(), QStringList{"s.carom"});
    }

    void noControlCharacterReachesTheTerminal() {
        const Folder folder;
        folder.write("s.carom",
                     R"({"shapes": [{"id": "a\u009b2J", "type": "ball", "x": -9, "y": 0, "radius": 1}]})");
        VERIFY_HAS(folder.carom({"check", "s.carom"}).out, "a\\x9b2J");
        VERIFY_HAS(folder.carom({"simulate", "s.carom", "--frames", "0", "--json"}).out, "a\\u009b2J");
        VERIFY_HAS(
            folder
                .shell(
                    "script -qc 'carom simulate s.carom --frames 0 --trace /dev/stdout' /dev/null </dev/null")
                .out,
            "0,0,a\\x9b2J,");
    }

    void convertSaysThatCommentsAreLeftBehind() {
        const Folder folder;
        folder.write("s.carom", "// Mine\n{\"shapes\": []}");
        VERIFY_HAS(folder.carom({"convert", "s.carom", "t.carom"}).err,
                   "the comments of s.carom are not carried over");
        QCOMPARE(folder.carom({"convert", "t.carom", "u.carom"}).err, "");
    }

    void helpAndVersion() {
        const Folder folder;
        VERIFY_HAS(folder.carom({"--help"}).out, "simulate");
        VERIFY_HAS(folder.carom({"check", "--help"}).out, "--gap G");
        QVERIFY(folder.carom({"--version"}).out.startsWith("carom 0."));
    }

    void badUsageGetsOneLine_data() {
        QTest::addColumn<QString>("cause");
        QTest::newRow("") << "a command is required";
        QTest::newRow("check missing.carom") << "missing.carom: cannot be read";
        QTest::newRow("check s.carom --gap -1") << "--gap must be a number from 0";
        QTest::newRow("check s.carom --gap nan") << R"(from 0 to 1000000000000, not "nan")";
        QTest::newRow("check s.carom --gap 2e12") << R"(from 0 to 1000000000000, not "2e12")";
        QTest::newRow("render s.carom s.doc") << "the name must end in .png, .svg, .gif or .mp4";
        QTest::newRow("render s.carom s.svg --every-frame") << "a film's name must end in .gif, .mp4 or .png";
        QTest::newRow("check s.carom --min-depth 2 --max-depth 1") << "--min-depth exceeds";
        QTest::newRow("check --write-baseline s.carom other.carom") << "s.carom: this is not a baseline";
        QTest::newRow("simulate s.carom") << "--frames N or --time T";
        QTest::newRow("simulate s.carom --frames 1.5") << "whole number";
        QTest::newRow("simulate s.carom --frames 1 --time 1") << "excludes";
        QTest::newRow("simulate s.carom --time 1 --edges bonce") << "did you mean \"bounce\"";
        QTest::newRow("simulate s.carom --time 1 --trace ./s.carom") << "would overwrite the scene";
        QTest::newRow("simulate s.carom --time 1 --trace other.carom") << "not for CSV";
        QTest::newRow("convert s.carom s.doc") << "does not write \".doc\"";
        QTest::newRow("convert s.carom no/s.carom") << "no/s.carom: cannot be written";
    }
    void badUsageGetsOneLine() {
        QFETCH(QString, cause);
        const Folder folder;
        folder.write("s.carom", fileOf({}));
        const Outcome outcome = folder.carom(QString(QTest::currentDataTag()).split(' ', Qt::SkipEmptyParts));
        QCOMPARE(outcome.exit, 2);
        VERIFY_HAS(outcome.err, cause.toStdString());
        QCOMPARE(outcome.err.count('\n'), 1);
        QCOMPARE(folder.files(), QStringList{"s.carom"});
    }

    void checksManyFilesPastABadOne() {
        const Folder folder;
        folder.write("hit.carom", fileOf(sceneOf({Rect{0, 0, 10, 10}, Rect{7, 0, 10, 10}})));
        const Outcome outcome = folder.carom({"check", "missing.carom", "hit.carom"});
        QCOMPARE(outcome.exit, 2);
        QCOMPARE(outcome.out, "hit.carom: 2 shapes, 1 collision\n"
                              "  a  b  relation     distance  normal\n"
                              "  a  b  overlapping  -3        1, 0\n");
    }

    void csvHasEveryFrameAndKeepsTextAsText() {
        const Folder folder;
        Scene scene = sceneOf({Ball{{740, 100}, 10, {100, 0}}});
        scene.shapes[0].id = "=1,\"x\"";
        folder.write("s.carom", fileOf(scene));
        QCOMPARE(folder.shell("carom simulate s.carom --frames 1 --fps 1 --trace t.csv --events e.csv").exit,
                 0);
        QCOMPARE(folder.read("t.csv"), "frame,time,id,x,y,vx,vy\n0,0,\"'=1,\"\"x\"\"\",740,100,100,0\n1,1,\"'"
                                       "=1,\"\"x\"\"\",740,100,-100,0\n");
        QCOMPARE(folder.read("e.csv"), "time,kind,a,b,x,y\n0.5,edge,\"'=1,\"\"x\"\"\",right,790,100\n");
    }

    void aStringsJerkAndTensionAreListed() {
        const Folder folder;
        folder.write("s.carom", fileOf(slackString(0)));
        const Outcome outcome = folder.shell("carom simulate s.carom --time 1.5 --events e.csv");
        VERIFY_HAS(folder.read("e.csv").toStdString(), ",taut,a,j,");
        VERIFY_HAS(outcome.out, "events    1 taut");
        VERIFY_HAS(outcome.out, "joint  length  tension\n  j      200     32\n"); // m v² / L, with v = 80.
    }

    void aJointThatTearsIsNamed() {
        const Folder folder;
        Scene scene = pendulum(Joint::Type::Rod, 0);
        scene.shapes.push_back(
            {.id = "crane", .geometry = Circle{{400, 400}, 10}, .drive = Drive{.velocity = {0, 50}}});
        scene.settings.joints.push_back({.id = "tow", .a = "a", .b = "crane"});
        folder.write("s.carom", fileOf(scene));
        VERIFY_HAS(folder.shell("carom simulate s.carom --time 1 --events e.csv").err,
                   R"(warning: joint "tow" tore at)");
        VERIFY_HAS(folder.read("e.csv").toStdString(), ",tear,a,tow,");
    }

    void shapesThatAreLeftOutLeaveNoJointBehind() {
        const Folder folder;
        Scene scene = pendulum(Joint::Type::Rod, 0);
        scene.shapes.push_back({"hook", Circle{{400, 100}, 5}});
        scene.shapes.push_back({.id = "floor", .geometry = Rect{0, 500, 800, 20}, .layer = "walls"});
        scene.settings.joints[0].b = "hook";
        folder.write("s.carom", fileOf(scene));
        QCOMPARE(folder.shell("carom convert s.carom t.carom --merge").exit, 0);
        const Outcome outcome = folder.shell("carom simulate s.carom --time 1 --solid layer:walls --json");
        QCOMPARE(outcome.json()["balls"].toArray()[0].toObject()["y"].toDouble(), 300.0);
    }

    void oldFramesAreNeverMixedWithNewOnes() {
        const Folder folder;
        folder.write("s.carom", fileOf({}));
        folder.write("f-00002.png", "old");
        VERIFY_HAS(folder.shell("carom render s.carom f.png --every-frame --time 0.02").err,
                   "f-00002.png: this frame exists");
        QCOMPARE(folder.files().size(), 2);
    }

    void aSignalOrAClosedPipeEndsItCleanly() {
        const Folder folder;
        folder.write("gas.carom", fileOf(gas(2000)));
        QCOMPARE(folder.shell("carom simulate gas.carom --frames 1 --json | head -c 1").err, "");
        SKIP_ON_WINDOWS("signals");
        // The draft has no name, so the system lists it as deleted.
        const Outcome stopped =
            folder.shell("carom simulate gas.carom --time 1e6 --events e.csv & "
                         "until ls -l /proc/$!/fd | grep -q deleted; do sleep 0.02; done; kill $!; wait $!");
        QCOMPARE(stopped.exit, 143);
        QCOMPARE(folder.files(), QStringList{"gas.carom"});
        // Reading from a pipe that stays silent, it never gets to look for the signal.
        QCOMPARE(folder.shell("mkfifo pipe; carom check pipe & exec 3>pipe; kill $!; wait $!").exit, 143);
    }
};

CAROM_TEST_SUITE(CommandTest)
#include "command_test.moc"
