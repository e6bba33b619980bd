// Runs the scenes in cases/*.json through the real command. Each case says in `why` where its answer
// comes from. `expect` maps a path in the output to a value, to {"near", "within"}, to {"min", "max"} or to
// {"has"}; null means absent. Balls, bodies, joints and bounds go by id, pairs by "a+b", and `measured` is
// worked out here. `found` counts lint's findings by rule. A `plain` case runs without --json. A case may
// have more `files`, steps to take `before` it (arguments, or files to write), a `cwd`, and a `path` to give
// in place of its file. `changed` lists the files that its last command wrote.

#include "scene/joint.h"
#include "scene/sides.h"
#include "scene/validation.h"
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

/// Where a point that is drawn on a shape, or in the world, has gone.
Vec2 carried(const Scene& scene, const Poses& poses, std::optional<Index> shape, Vec2 point) {
    const Pose* pose = shape ? findPose(poses, *shape) : nullptr;
    if (!pose)
        return point;
    const Motion start = motionOf(scene.shapes[*shape]);
    return pose->motion.position +
           rotated(point - start.position, direction(pose->motion.angle - start.angle));
}

/// Figures of the last states, which do not rely on the command's own totals.
QJsonObject measure(const Scene& scene, const QJsonObject& balls, const QJsonObject& bodies) {
    const Box world = scene.settings.world.box();
    struct Sums {
        long double energy = 0;
        long double orbit = 0; ///< The angular momentum of the centres about the origin.
        long double spin = 0;
    };
    const auto add = [&](Sums& sums, const MassData& mass, const Motion& motion) {
        const double omega = motion.spin * radiansPerDegree;
        sums.energy += mass.inertia * omega * omega / 2 +
                       mass.mass * (dot(motion.velocity, motion.velocity) / 2 -
                                    dot(scene.settings.simulation.gravity,
                                        motion.position - Vec2{world.min.x, world.max.y}));
        sums.orbit += mass.mass * cross(motion.position, motion.velocity);
        sums.spin += mass.inertia * omega;
    };
    Sums before;
    Sums after;
    double speed = 0;
    double shift = 0;
    double overlap = 0;
    double beyond = -infinity;
    double greatestY = -infinity;
    int inPolygons = 0;
    std::vector<std::tuple<Index, Box, Geometry>> placed;
    Poses poses;
    const PinnedPairs pinned(scene);
    for (Index index = 0; index < scene.shapes.size(); ++index) {
        const Shape& shape = scene.shapes[index];
        const QJsonValue state = (shape.body ? bodies : balls)[QString::fromStdString(shape.id)];
        if (state.isUndefined())
            continue;
        const Motion motion{{state["x"].toDouble(), state["y"].toDouble()},
                            state["angle"].toDouble(),
                            {state["vx"].toDouble(), state["vy"].toDouble()},
                            state["spin"].toDouble()};
        poses.push_back({index, motion});
        add(before, massOf(shape), motionOf(shape));
        add(after, massOf(shape), motion);
        const double reach = shape.body ? massOf(shape).reach * radiansPerDegree : 0;
        speed = std::max(speed, length(motion.velocity) + std::abs(motion.spin) * reach);
        shift = std::max(shift,
                         length(motion.position - motionOf(shape).position) + std::abs(motion.angle) * reach);
        greatestY = std::max(greatestY, motion.position.y);
        const Geometry geometry = posed(shape, motion);
        const Box box = bounds(geometry);
        for (const Side side : allSides)
            beyond = std::max(
                {beyond, -distanceInside(world, side, box.min), -distanceInside(world, side, box.max)});
        overlap = shape.body ? std::max(overlap, beyond) : overlap;
        for (const auto& [otherIndex, otherBox, other] : placed)
            if (overlaps(box, otherBox) && !pinned.has(index, otherIndex))
                overlap = std::max(overlap, -separation(other, geometry).distance);
        placed.emplace_back(index, box, geometry);
        for (const Shape& other : scene.shapes)
            if (const auto* polygon = std::get_if<Polygon>(&other.geometry); polygon && !other.body)
                inPolygons += separation(*polygon, Point{motion.position}).distance < 0 ? 1 : 0;
    }
    double widestStretch = 0;
    const std::vector<JoinedShapes> joined = joinedShapesOf(scene);
    for (std::size_t index = 0; index < joined.size(); ++index) {
        const Joint joint = filledIn(scene.settings.joints[index], joined[index], scene.shapes);
        const double stretch = length(carried(scene, poses, joined[index].a, *joint.from) -
                                      carried(scene, poses, joined[index].b, *joint.to)) -
                               *joint.length;
        if (joint.type == Joint::Type::Spring) {
            const auto energyAt = [&](double x) {
                return joint.pushOnly && x > 0 ? 0 : joint.stiffness * x * x / 2;
            };
            before.energy += energyAt(length(*joint.from - *joint.to) - *joint.length);
            after.energy += energyAt(stretch);
        } else if (joint.type != Joint::Type::Rail) {
            widestStretch =
                std::max(widestStretch, joint.type == Joint::Type::String ? stretch : std::abs(stretch));
        }
    }
    // With one shape that spins about the origin, E - ωL is kept.
    const auto spinner =
        std::ranges::find_if(scene.shapes, [](const Shape& shape) { return bool(shape.drive); });
    const double omega = spinner == scene.shapes.end() ? 0 : spinner->drive->spin * radiansPerDegree;
    const auto changeOf = [](long double from, long double to) {
        return static_cast<double>((to - from) / std::abs(from));
    };
    return {
        {"greatest_y", greatestY},
        {"in_polygons", inPolygons},
        {"balls", static_cast<int>(placed.size())},
        {"energy_change", changeOf(before.energy, after.energy)},
        {"angular_momentum_change", changeOf(before.orbit + before.spin, after.orbit + after.spin)},
        {"jacobi_change", changeOf(before.energy - omega * before.orbit, after.energy - omega * after.orbit)},
        {"max_speed", speed},
        {"max_shift", shift},
        {"max_overlap", overlap},
        {"max_stretch", widestStretch},
        {"beyond_world", beyond}};
}

/// A case of balls with a body added, so that it runs in the body engine. A pocket takes the body at once,
/// and no ball meets either. Empty for a case that bodies cannot run, or that has no closed form.
std::optional<QJsonObject> inBodyEngine(QJsonObject test) {
    const QStringList arguments = test["args"].toVariant().toStringList();
    if (arguments[0] != "simulate" || !test.contains("scene") || arguments.contains("--bounce") ||
        arguments.contains("periodic"))
        return std::nullopt;
#ifdef CAROM_SANITIZED
    if (test["name"] == "pi-3141592") // It would take minutes, and pi-314 runs the same code.
        return std::nullopt;
#endif
    Scene scene = parseScene(inputOf(test).toStdString()).scene;
    if (settingOnlyForBalls(scene.settings.simulation))
        return std::nullopt;
    const Circle disc{centreOf(scene.settings.world.box()),
                      massOf(*std::ranges::find_if(scene.shapes, isFree)).reach};
    scene.settings.layers.push_back({.name = "apart", .ignores = {""}});
    scene.shapes.push_back({.id = "body", .geometry = disc, .layer = "apart", .body = RigidBody{}});
    scene.shapes.push_back(
        {.id = "pocket", .geometry = disc, .layer = "apart", .sensor = true, .pocket = Pocket::Remove});
    test["scene"] = QJsonDocument::fromJson(QByteArray::fromStdString(formatScene(scene))).object();
    return test;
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
            const bool isOfBalls =
                QStringList{"edges", "impacts", "hard-physics", "motion"}.contains(info.baseName());
            for (const QJsonValue test : tests) {
                const QString name = info.baseName() + "/" + test["name"].toString();
                QTest::newRow(qPrintable(name)) << test.toObject();
                if (const auto again = isOfBalls ? inBodyEngine(test.toObject()) : std::nullopt)
                    QTest::newRow(qPrintable(name + " in the body engine")) << *again;
            }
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
            return folder.carom(arguments, test["cwd"].toString("."));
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
        for (const char* list : {"balls", "bodies", "joints", "pairs", "bounds"})
            result[list] = byName(result[list]);
        if (result.contains("frame"))
            result["measured"] = measure(parseScene(input.toStdString()).scene, result["balls"].toObject(),
                                         result["bodies"].toObject());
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
