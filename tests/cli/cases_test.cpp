// Runs the scenes in cases/*.json through the real command. Each case says in `why` where its answer
// comes from. `expect` maps a path in the output to a value, to {"near", "within"}, to {"min", "max"} or to
// {"has"}; null means absent. Balls and bounds go by id, pairs by "a+b", and `measured` is worked out here.
// `found` counts lint's findings by rule. A `plain` case runs without --json.
// A case may have more `files`, steps to take `before` it (arguments, or files to write), a `cwd`, and a
// `path` to give in place of its file. `changed` lists the files that its last command wrote.

#include "scene/sides.h"
#include "support/checks.h"
#include "support/command.h"
#include "support/workloads.h"

#include <carom/scene_file.h>

#include <QDir>
#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QStringEncoder>

using namespace carom;
using namespace carom::test;

namespace {

QByteArray inputOf(const QJsonObject& test) {
    if (test.contains("scene"))
        return QJsonDocument(test["scene"].toObject()).toJson();
    if (test.contains("workload")) {
        const int count = test["workload"][1].toString().toInt();
        return QByteArray::fromStdString(
            formatScene(test["workload"][0] == "gas" ? gas(count) : pile(count)));
    }
    const QString encoding = test["encoding"].toString();
    if (encoding == "latin-1")
        return test["text"].toString().toLatin1();
    QStringEncoder encoder(encoding == "utf-16" ? QStringEncoder::Utf16 : QStringEncoder::Utf8,
                           encoding.isEmpty() ? QStringEncoder::Flag::Default
                                              : QStringEncoder::Flag::WriteBom);
    return encoder.encode(test["text"].toString());
}

QJsonObject byName(const QJsonValue& list) {
    QJsonObject named;
    for (const QJsonValue item : list.toArray())
        named[item["id"].toString(item["a"].toString() + "+" + item["b"].toString())] = item;
    return named;
}

QJsonObject measure(const Scene& scene, const QJsonObject& last) {
    const Box world = scene.settings.world.box();
    const auto energyOf = [&](const Ball& ball) -> long double {
        return ball.mass *
               (dot(ball.velocity, ball.velocity) / 2 -
                dot(scene.settings.simulation.gravity, ball.centre - Vec2{world.min.x, world.max.y}));
    };
    // With one shape that spins about the origin, E - ωL is kept.
    const auto spinner =
        std::ranges::find_if(scene.shapes, [](const Shape& shape) { return bool(shape.drive); });
    const double omega = spinner == scene.shapes.end() ? 0 : spinner->drive->spin * radiansPerDegree;
    long double turningBefore = 0;
    long double turningAfter = 0;
    long double before = 0;
    long double after = 0;
    double speed = 0;
    double overlap = 0;
    double beyond = -infinity;
    std::vector<Ball> balls;
    for (const Shape& shape : scene.shapes) {
        const QJsonValue state = last[QString::fromStdString(shape.id)];
        if (state.isUndefined())
            continue;
        Ball ball = std::get<Ball>(shape.geometry);
        before += energyOf(ball);
        turningBefore += omega * ball.mass * cross(ball.centre, ball.velocity);
        ball.centre = {state["x"].toDouble(), state["y"].toDouble()};
        ball.velocity = {state["vx"].toDouble(), state["vy"].toDouble()};
        after += energyOf(ball);
        turningAfter += omega * ball.mass * cross(ball.centre, ball.velocity);
        speed = std::max(speed, length(ball.velocity));
        for (const Side side : allSides)
            beyond = std::max(beyond, ball.radius - distanceInside(world, side, ball.centre));
        for (const Ball& other : balls)
            overlap = std::max(overlap, ball.radius + other.radius - length(ball.centre - other.centre));
        balls.push_back(ball);
    }
    double greatestY = -infinity;
    int inPolygons = 0;
    for (const Ball& ball : balls) {
        greatestY = std::max(greatestY, ball.centre.y);
        for (const Shape& shape : scene.shapes)
            if (const auto* polygon = std::get_if<Polygon>(&shape.geometry))
                inPolygons += separation(*polygon, Point{ball.centre}).distance < 0 ? 1 : 0;
    }
    return {{"greatest_y", greatestY},
            {"in_polygons", inPolygons},
            {"balls", static_cast<int>(balls.size())},
            {"energy_change", static_cast<double>((after - before) / std::abs(before))},
            {"jacobi_change", static_cast<double>((after - turningAfter) / (before - turningBefore) - 1)},
            {"max_speed", speed},
            {"max_overlap", overlap},
            {"beyond_world", beyond}};
}

QMap<QString, QByteArray> contentsOf(const Folder& folder) {
    QMap<QString, QByteArray> contents;
    for (QDirIterator files(folder.path(""), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString name = QDir(folder.path("")).relativeFilePath(files.next());
        contents[name] = folder.read(name);
    }
    return contents;
}

QJsonValue lookUp(QJsonValue value, const QString& path) {
    for (const QString& key : path.split('.'))
        value = value.isArray() ? std::as_const(value)[key.toInt()] : std::as_const(value)[key];
    return value;
}

bool holds(const QJsonValue& got, const QJsonValue& wanted) {
    if (!wanted.isObject())
        return wanted.isNull() ? got.isUndefined() : got == wanted;
    if (wanted["has"].isString())
        return got.toString().contains(wanted["has"].toString());
    if (wanted["near"].isDouble())
        return got.isDouble() &&
               std::abs(got.toDouble() - wanted["near"].toDouble()) <= wanted["within"].toDouble();
    return got.isDouble() && got.toDouble() >= wanted["min"].toDouble(-infinity) &&
           got.toDouble() <= wanted["max"].toDouble(infinity);
}

} // namespace

class CasesTest : public QObject {
    Q_OBJECT
private slots:
    void run_data() {
        QTest::addColumn<QJsonObject>("test");
        for (const QFileInfo& info : QDir(CAROM_SOURCE_DIR "/tests/cli/cases").entryInfoList({"*.json"})) {
            QFile file(info.filePath());
            QVERIFY(file.open(QIODevice::ReadOnly));
            const QJsonArray tests = QJsonDocument::fromJson(file.readAll()).array();
            QVERIFY(!tests.isEmpty());
            for (const QJsonValue test : tests)
                QTest::newRow(qPrintable(info.baseName() + "/" + test["name"].toString())) << test.toObject();
        }
    }

    void run() {
        QFETCH(const QJsonObject, test);
        const Folder folder;
        const QByteArray input = inputOf(test);
        const QString file = test["file"].toString("case.carom");
        folder.write(file, input);
        const auto lay = [&](const QJsonObject& files) {
            for (const QString& name : files.keys())
                folder.write(name, files[name].toString().toUtf8());
        };
        const auto call = [&](const QStringList& arguments) {
            return folder.run("env", QStringList{"-C", test["cwd"].toString("."),
                                                 "GITHUB_WORKSPACE=" + folder.path(""), CAROM_COMMAND} +
                                         arguments);
        };
        lay(test["files"].toObject());
        for (const QJsonValue step : test["before"].toArray())
            step.isObject() ? lay(step.toObject()) : void(call(step.toVariant().toStringList()));
        const QMap<QString, QByteArray> earlier = contentsOf(folder);
        QStringList arguments = test["args"].toVariant().toStringList();
        arguments.insert(1, test["path"].toString(file));
        if (!test["plain"].toBool())
            arguments << "--json";
        const Outcome outcome = call(arguments);
        const QJsonObject expected = test["expect"].toObject();
        QVERIFY2(outcome.exit == 0 || outcome.exit == 1 || expected.contains("exit"),
                 qPrintable(outcome.err));

        QJsonObject result = outcome.json();
        for (const char* list : {"balls", "pairs", "bounds"})
            result[list] = byName(result[list]);
        if (result.contains("frame"))
            result["measured"] = measure(parseScene(input.toStdString()).scene, result["balls"].toObject());
        QJsonObject found;
        for (const QJsonValue finding : result["findings"].toArray())
            found[finding["rule"].toString()] = found[finding["rule"].toString()].toInt() + 1;
        result["found"] = found;
        result["exit"] = outcome.exit;
        result["stderr"] = outcome.err;
        result["stdout"] = outcome.out;
        QJsonArray changed;
        for (const QString& name : contentsOf(folder).keys())
            if (earlier.value(name) != folder.read(name))
                changed << name;
        result["changed"] = changed;
        for (const QString& path : expected.keys()) {
            const QJsonValue got = lookUp(result, path);
            QVERIFY2(path == "found" ? got == expected[path] : holds(got, expected[path]),
                     qPrintable(path + " is " + got.toVariant().toString()));
        }
    }
};

CAROM_TEST_SUITE(CasesTest)
#include "cases_test.moc"
