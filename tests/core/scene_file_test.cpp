#include "io/files.h"
#include "io/safe_file.h"
#include "strings/strings.h"
#include "support/checks.h"
#include "support/command.h"
#include "support/random_scenes.h"

#include <carom/scene_file.h>

#include <QStringEncoder>
#include <QTemporaryDir>

using namespace carom;
using namespace carom::test;
namespace fs = std::filesystem;

class SceneFileTest : public QObject {
    Q_OBJECT
private slots:
    /// The fixture is frozen: every later release must open it whole.
    void versionOneOpensWholeAndSavesUnchanged() {
        const std::string text = readFile(pathOf(CAROM_SOURCE_DIR "/tests/core/every-key-version-1.carom"));
        const Scene scene = parseScene(text).scene;
        QCOMPARE(formatScene(scene), text);
        QVERIFY(scene.shapes[0].geometry == Geometry(Rect{10, 20, -50, 0.1, 30}));
        QCOMPARE(scene.shapes[0].name, "墙 \"A\"\n");
        QCOMPARE(scene.settings.simulation.edges[Side::Bottom], EdgeMode::Respawn);
        QCOMPARE(scene.settings.simulation.seed, 9007199254740993);
    }

    void versionTwoOpensWholeAndSavesUnchanged() {
        const std::string text = readFile(pathOf(CAROM_SOURCE_DIR "/tests/core/every-key-version-2.carom"));
        const Scene scene = parseScene(text).scene;
        QCOMPARE(formatScene(scene), text);
        QVERIFY(scene.shapes[4].rounding == (Vec2{0.0005, 0.055}));
        QVERIFY(scene.settings.unit == Unit::Centimetre && scene.settings.simulation.sideRestitution == 0.25);
        QVERIFY(scene.settings.notes.at(0).size == 12.5 && scene.settings.view.value().trailSeconds == 4);
        QVERIFY(scene.settings.images.at(0).file == "art/hero 1.png" && scene.settings.images[0].y == 2.5);
    }

    void versionTwosMotionOpensWholeAndSavesUnchanged() {
        const std::string text =
            readFile(pathOf(CAROM_SOURCE_DIR "/tests/core/every-motion-key-version-2.carom"));
        const Scene scene = parseScene(text).scene;
        QCOMPARE(formatScene(scene), text);
        QVERIFY(scene.shapes[0].geometry == Geometry(Ball{{100, 100}, 8, {120, 0}, 1, -720, 400, 0.4}));
        QVERIFY(scene.shapes[1].hits == 3 && scene.shapes[1].drive->velocity == (Vec2{5, -1}));
        QVERIFY(scene.shapes[4].drive->swing == -50 && scene.shapes[5].pocket == Pocket::Respawn);
        QVERIFY(scene.settings.simulation.drag == 30 && scene.settings.input.at(1).by == (Vec2{3, -4}));
    }

    void versionThreeOpensWholeAndSavesUnchanged() {
        const std::string text =
            readFile(pathOf(CAROM_SOURCE_DIR "/tests/core/every-body-key-version-3.carom"));
        const Scene scene = parseScene(text).scene;
        QCOMPARE(formatScene(scene), text);
        QVERIFY(*scene.shapes[0].body == (RigidBody{2.5, {30, -40}, -90, true, 375, R"("wood": "oak")"}));
        QVERIFY(scene.shapes[1].body && !scene.shapes[3].body->turns && scene.shapes[4].sticky);
        QVERIFY(scene.settings.yUp && scene.settings.world.color == "#1f7a4d" &&
                scene.settings.sliders.size() == 3);
        QVERIFY(scene.settings.sliders[0] == (Slider{"mass", "crate", "", 1, 5, R"("unit": "stone")"}));
        const std::vector<Joint>& joints = scene.settings.joints;
        QVERIFY(joints.at(0) == (Joint{.id = "rod",
                                       .a = "crate",
                                       .b = "wheel",
                                       .from = Vec2{110, 90},
                                       .unknownKeys = R"("metal": "tin")"}));
        QVERIFY(joints.at(1).length == 120 && joints[1].restitution == 0.5 &&
                joints[1].to == (Vec2{700, 200}));
        QVERIFY(joints.at(2).stiffness == 40 && joints[2].damping == 2 && joints[2].pushOnly);
        QVERIFY(*joints.at(3).motor == (Motor{90, 5000, "right", "left"}) &&
                joints[3].limits == (std::array{-30.0, 45.0}));
        QVERIFY(joints.at(4).type == Joint::Type::Weld && joints.at(5).axis == (Vec2{0, 1}));
        QVERIFY(scene.settings.input.at(0).grip == (Vec2{3, -4}) && !scene.settings.input.at(1).to);
    }

    void jointsOfVersionTwoStayTheUsers() {
        LoadedScene loaded = parseScene(
            R"({"version": 2, "joints": [7], "shapes": [{"id": "a", "type": "ball", "x": 0, "y": 0, "radius": 1, "sticky": "very"}]})");
        VERIFY_HAS(loaded.warnings.at(0), R"(set "version" to 3 to use it)");
        QVERIFY(loaded.scene.settings.joints.empty() && !loaded.scene.shapes[0].sticky);
        loaded.scene.settings.joints = {{.id = "j", .a = "a", .to = Vec2{5, 5}}};
        const Scene saved = parseScene(formatScene(loaded.scene)).scene;
        QCOMPARE(saved.settings.unknownKeys, R"("own-joints": [7])");
        QCOMPARE(saved.shapes[0].unknownKeys, R"("own-sticky": "very")");
    }

    void aBadJointIsNamedWithItsLineAndCause_data() {
        QTest::addColumn<QString>("joint");
        const auto row = [](const char* cause, const QString& joint) { QTest::newRow(cause) << joint; };
        row(R"(no shape has the id "c")", R"("type": "rod", "a": "a", "b": "c")");
        row("it joins a shape to itself", R"("type": "weld", "a": "a", "b": "a")");
        row("the rod has no length", R"("type": "rod", "a": "a", "to": [0, 0])");
        row("the string has no length", R"("type": "string", "a": "a", "b": "b", "length": 0)");
        row(R"(needs a shape "b", or a point "to")", R"("type": "rod", "a": "a")");
        row(R"("stiffness")", R"("type": "spring", "a": "a", "b": "b")");
        row("the lower angle first", R"("type": "hinge", "a": "a", "limits": [10, -10])");
        row(R"("axis" must be a direction)", R"("type": "rail", "a": "a", "axis": [0, 0])");
        row(R"(motor: "torque")", R"("type": "hinge", "a": "a", "motor": {"spin": 1, "torque": -1})");
        row("string", R"("type": "rope", "a": "a", "b": "b")");
    }
    void aBadJointIsNamedWithItsLineAndCause() {
        QFETCH(QString, joint);
        const std::string message = errorOf([&] {
            parseScene(concat(R"({"shapes": [{"id": "a", "type": "ball", "x": 0, "y": 0, "radius": 1},)",
                              R"({"id": "b", "type": "ball", "x": 9, "y": 0, "radius": 1}], "joints": [)",
                              "\n", R"({"id": "j", )", joint.toStdString(), "}]}"),
                       "s");
        });
        VERIFY_HAS(message, R"(s, line 2: joint "j": )");
        VERIFY_HAS(message, QTest::currentDataTag());
    }

    void aLengthThatMovesTheShapesIsPointedOut() {
        const auto warningsFor = [](const std::string& joint) {
            return parseScene(
                       R"({"shapes": [{"id": "a", "type": "ball", "x": 0, "y": 100, "radius": 1}], "joints": [{"a": "a", "to": [0, 0], )" +
                       joint + "}]}")
                .warnings;
        };
        VERIFY_HAS(warningsFor(R"("type": "rod", "length": 150)").at(0), "its ends are not drawn 150 apart");
        QCOMPARE(warningsFor(R"("type": "string", "length": 50)").size(), 1U);
        QVERIFY(warningsFor(R"("type": "string", "length": 150)").empty() &&
                warningsFor(R"("type": "rod", "length": 100.2)").empty());
    }

    void jointsAndStickingAreRefusedWhereOnlyBallsRun() {
        const std::string ball =
            R"("simulation": {"drag": 1}, "shapes": [{"id": "a", "type": "ball", "x": 0, "y": 0, "radius": 1)";
        VERIFY_HAS(errorOf([&] { parseScene("{" + ball + R"(, "sticky": true}]})"); }),
                   R"("sticky" cannot be used with)");
        VERIFY_HAS(
            errorOf([&] { parseScene("{" + ball + R"(}], "joints": [{"type": "hinge", "a": "a"}]})"); }),
            "a joint cannot be used with");
    }

    void anOwnBodyOfVersionTwoStaysTheUsers() {
        LoadedScene loaded = parseScene(
            R"({"version": 2, "shapes": [{"type": "circle", "x": 0, "y": 0, "radius": 1, "body": {"mass": 2}}]})");
        VERIFY_HAS(loaded.warnings.at(0), R"(set "version" to 3 to use it)");
        QVERIFY(!loaded.scene.shapes[0].body);
        loaded.scene.shapes[0].body = RigidBody{};
        QCOMPARE(parseScene(formatScene(loaded.scene)).scene.shapes[0].unknownKeys,
                 R"("own-body": {"mass": 2})");
    }

    void aMassOutsideTheBodyGetsAdvice() {
        VERIFY_HAS(parseScene(R"({"shapes": [{"type": "circle", "x": 0, "y": 0, "radius": 1, "mass": 2}]})")
                       .warnings.at(0),
                   R"(put it in "body")");
    }

    void aBadBodyIsNamedWithItsCause_data() {
        QTest::addColumn<QString>("shape");
        QTest::addColumn<QString>("simulation");
        const auto row = [](const char* cause, const QString& shape, const QString& simulation = "") {
            QTest::newRow(cause) << shape << simulation;
        };
        const QString disc = R"("type": "circle", "x": 0, "y": 0, "radius": 1, )";
        row("it has no area", R"("type": "rect", "x": 0, "y": 0, "width": 5, "height": 0, "body": {})");
        row("has no area, so",
            R"("type": "polygon", "points": [[0, 0], [0.1, 0.3], [0.3, 0.9]], "body": {})");
        row("no area, so it cannot",
            R"("type": "capsule", "points": [[0, 0], [9, 9]], "radius": 0, "body": {})");
        row("a polyline has no area",
            R"("type": "polyline", "points": [[0, 0], [9, 9], [0, 9]], "body": {})");
        row("crosses itself at (5, 5)",
            R"("type": "polygon", "points": [[0, 0], [10, 10], [10, 0], [0, 10]], "body": {})");
        row("a ball is free already", R"("type": "ball", "x": 0, "y": 0, "radius": 1, "body": {})");
        row(R"("mass" must be between)", disc + R"("body": {"mass": 0})");
        row(R"("body" must be an object)", disc + R"("body": true)");
        row(R"("motion" is for obstacles)", disc + R"("body": {}, "motion": {"spin": 1})");
        row(R"("periodic" edges)", disc + R"("body": {})", R"("edges": "periodic")");
        row(R"(table "drag")", disc + R"("body": {})", R"("drag": 1)");
        row(R"(bounce mode "clamp")", disc + R"("body": {})", R"("bounce": "clamp")");
        QStringList points;
        for (int corner = 0; corner <= 2000; ++corner)
            points << QString("[%1, %2]").arg(corner).arg(corner * corner);
        row("the limit for a free body is 2000",
            R"("type": "polygon", "body": {}, "points": [)" + points.join(',') + "]");
    }
    void aBadBodyIsNamedWithItsCause() {
        QFETCH(QString, shape);
        QFETCH(QString, simulation);
        const QString text =
            R"({"simulation": {)" + simulation + "}, \"shapes\": [\n" + R"({"id": "it", )" + shape + "}]}";
        const std::string error = errorOf([&] { parseScene(text.toStdString()); });
        VERIFY_HAS(error, R"(line 2: shape "it")");
        VERIFY_HAS(error, QTest::currentDataTag());
    }

    void ownMotionKeysOfVersionOneHaveNoEffect() {
        LoadedScene loaded =
            parseScene(R"({"version": 1, "input": 1, "simulation": {"drag": "much"}, "shapes": [
            {"type": "ball", "x": 0, "y": 0, "radius": 1, "spin": "left", "motion": 3, "hits": 0}]})");
        QCOMPARE(loaded.warnings.size(), 5U);
        VERIFY_HAS(formatScene(loaded.scene), R"("spin": "left", "motion": 3, "hits": 0)");
        loaded.scene.settings.simulation.friction = 1;
        QCOMPARE(parseScene(formatScene(loaded.scene)).scene.shapes[0].unknownKeys,
                 R"("own-spin": "left", "own-motion": 3, "own-hits": 0)");
    }

    void aDragOfNoObstacleGetsAWarning() {
        VERIFY_HAS(parseScene(R"({"shapes": [], "input": [{"time": 1, "drag": "bat", "by": [1, 0]}]})")
                       .warnings.at(0),
                   R"(no obstacle has the id "bat")");
    }

    void ownNotesOfVersionOneStayTheUsers() {
        LoadedScene loaded =
            parseScene(R"({"version": 1, "notes": "mine", "unit": "ft", "view": 3, "shapes": []})");
        QCOMPARE(loaded.warnings.size(), 3U);
        for (const std::string& warning : loaded.warnings)
            VERIFY_HAS(warning, R"(set "version" to 2 to use it)");
        VERIFY_HAS(formatScene(loaded.scene), R"("notes": "mine", "unit": "ft", "view": 3)");
        loaded.scene.settings.title = "Newer";
        QCOMPARE(parseScene(formatScene(loaded.scene)).scene.settings.unknownKeys,
                 R"("own-notes": "mine", "own-unit": "ft", "own-view": 3)");
    }

    void anOwnKeyOfVersionOneIsNeverLost() {
        LoadedScene loaded =
            parseScene(R"({"shapes": [{"type": "point", "x": 0, "y": 0, "rounding": "up"}], "version": 1})");
        VERIFY_HAS(loaded.warnings.at(0), R"(set "version" to 2 to use it)");
        VERIFY_HAS(formatScene(loaded.scene), R"("version": 1)");
        VERIFY_HAS(formatScene(loaded.scene), R"("rounding": "up")");
        loaded.scene.shapes.push_back({.id = "far", .geometry = Point{}, .rounding = {1, 1}});
        QCOMPARE(parseScene(formatScene(loaded.scene)).scene.shapes[0].unknownKeys,
                 R"("own-rounding": "up")");
    }

    void commentsAreNoticed() {
        QVERIFY(parseScene("{\"a\": \"\\\\\", /* b */ \"shapes\": []}").hadComments);
        QVERIFY(!parseScene("{\"a\": \"\\\"// b\", \"shapes\": []}").hadComments);
    }

    void numbersSurviveExactly() {
        for (std::uint64_t seed = 1; seed < 40; ++seed)
            QVERIFY(parseScene(formatScene(wildScene(seed))).scene == wildScene(seed));
    }

    void anyFormOfUnicodeGivesTheSameScene() {
        const QString text = R"({"shapes": [{"id": "墙😀", "type": "point", "x": 1, "y": 2}]})";
        using enum QStringConverter::Encoding;
        for (const auto encoding : {Utf8, Utf16LE, Utf16BE, Utf32LE, Utf32BE})
            for (const auto mark : {QStringConverter::Flag::Default, QStringConverter::Flag::WriteBom}) {
                const QByteArray bytes = QStringEncoder(encoding, mark)(text);
                QCOMPARE(parseScene(bytes.toStdString()).scene.shapes.at(0).id, "墙😀");
                VERIFY_HAS(errorOf([&] { parseScene(bytes.toStdString() + std::string(8, '\0') + "junk"); }),
                           "scene, line 1: the file ");
            }
    }

    void oldMacLineEndsEndAComment() { QVERIFY(parseScene("// note\r{\"shapes\": []}\r").scene == Scene{}); }

    void textInAnotherEncodingStillGivesAFileThatOpens() {
        Scene scene;
        scene.shapes.push_back({"caf\xe9 é", Point{}});
        QCOMPARE(parseScene(formatScene(scene)).scene.shapes[0].id, "caf\xef\xbf\xbd é");
    }

    void missingIdsAvoidGivenOnes() {
        const Scene scene =
            parseScene(
                R"({"shapes": [{"type": "point", "x": 0, "y": 0}, {"id": "point1", "type": "point", "x": 0, "y": 0}]})")
                .scene;
        QCOMPARE(scene.shapes[0].id, "point2");
    }

    void unknownKeysGetASuggestion() {
        const LoadedScene loaded = parseScene("{\"shapes\": [],\n\"simulation\": {\"gravty\": [0, 1]}}", "f");
        QCOMPARE(loaded.warnings.size(), 1U);
        VERIFY_HAS(
            loaded.warnings[0],
            R"(f, line 2: simulation: the key "gravty" is kept but has no effect (did you mean "gravity"?))");
    }

    void findingsNameTheLineAndTheCause_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const QByteArray& text, const QByteArray& message) {
            QTest::newRow(message) << text << message;
        };
        const auto shape = [](const QByteArray& keys) {
            return "{\"shapes\": [\n{\"id\": \"p\",\n" + keys + "}]}";
        };
        row(shape(R"("type": "point", "x": 1, "X": 2, "y": 0)"),
            R"(f, line 3: shape "p": "x" is given twice)");
        row(shape(R"("type": "point", "x": true, "y": 0)"),
            R"(line 3: shape "p": "x" must be a number, not true)");
        row(shape(R"("type": "circle", "x": 1, "y": 0, "radious": 2)"),
            R"("radius" is missing (is "radious" meant for it?))");
        row(shape(R"("type": "ball", "x": 1, "y": 0, "radius": 2, "mass": 0)"),
            R"(line 2: shape "p": "mass" must be between)");
        row(shape(R"("type": "rectt")"), R"((did you mean "rect"?))");
        const auto peg = [&](const QByteArray& keys) {
            return shape(R"("type": "circle", "x": 1, "y": 0, "radius": 2, )" + keys);
        };
        const auto ball = [&](const QByteArray& keys) {
            return shape(R"("type": "ball", "x": 1, "y": 0, "radius": 2, )" + keys);
        };
        const auto input = [](const QByteArray& entries) {
            return R"({"shapes": [], "input": [)" + entries + "]}";
        };
        row(ball(R"("inertia": 0)"), R"(shape "p": "inertia" must be between)");
        row(ball(R"("friction": -1)"), R"(shape "p": "friction" must be between 0 and 1000)");
        row(ball(R"("motion": {"spin": 1})"), R"(shape "p": "motion" is for obstacles)");
        row(peg(R"("hits": 0)"), R"(shape "p": "hits" must be between 1 and)");
        row(peg(R"("hits": 1.5)"), R"(shape "p": "hits" must be a whole number)");
        row(peg(R"("kick": 5, "sensor": true)"), R"("kick" acts at a hit, and balls pass through a sensor)");
        row(peg(R"("pocket": "remove")"), R"(needs "sensor": true)");
        row(peg(R"("motion": {"speed": 1})"),
            "needs exactly one of velocity, offset, spin or swing, and has none");
        row(peg(R"("motion": {"spin": 1, "velocity": [1, 0]})"), "and has velocity and spin");
        row(peg(R"("motion": {"offset": [1, 0]})"), R"(shape "p": motion: "period" is missing)");
        row(peg(R"("motion": {"swing": 1, "period": 0})"), R"(motion: "period" must be between)");
        row(peg(R"("motion": {"swing": 1e6, "period": 0.01})"), "degrees a second, and the limit is");
        row(peg(R"("motion": {"spin": 1, "key": "f13"})"), R"("key" must name a letter)");
        row(peg(R"("motion": {"velocity": [1, 0]}}], "simulation": {"edges": "periodic"}, "notes": [{"x": 0, "y": 0, "text": "")"),
            R"(line 2: shape "p": motion: a "velocity" would take it through a periodic side)");
        row(R"({"shapes": [], "simulation": {"drag": 1, "gravity": [0, 1]}})",
            R"(cannot be used with "gravity")");
        row(input(R"({"time": 2, "keys": []}, {"time": 1, "keys": []})"), "list them in order");
        row(input(R"({"time": 2})"), R"(needs either "keys" or "drag")");
        row(input(R"({"time": 2, "drag": "p", "by": [1e12, 0]})"), "the drag at 2 s has a speed of");
        row(R"({"shapes": [{"type": "blob"}], "version": 4})", "format version 4");
        row(R"({"shapes": [], "simulation": {"edges": {"left": "periodic"}}})", "right must be periodic too");
        row(R"({"shapes": [], "world": {"width": 0}})", "greater than zero");
        row("{\"shapes\": [\n\n}", "line 3: this is not valid JSON");
        row("{\n\"shapes\": [\"\xe9\"]}", "line 2: the file is not UTF-8");
        row(QByteArray(100'000, '['), "nesting is deeper");
        row(R"({"shapes": [], "world": {"x": null}})", "must be a number, not null");
        row("[]", "a scene must be an object");
        row(R"({"shapes": [], "unit": "ft"})", "must be px, cm or m");
        row(R"({"shapes": [], "view": {"show": ["trail"]}})", R"((did you mean "trails"?))");
        row(R"({"shapes": [], "view": {"camera": [[0, 0], [0, 5]]}})", "a width and a height");
        row(R"({"shapes": [], "view": {"trailSeconds": 61}})", R"("trailSeconds" must be between)");
        row(R"({"shapes": [], "notes": [{"x": 0, "y": 0}]})", R"(notes: "text" is missing)");
        row("{\"shapes\": [], \"title\": \"" + QByteArray(20'001, 'a') + "\"}", "the limit is 20000");
    }
    void findingsNameTheLineAndTheCause() {
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, message);
        VERIFY_HAS(errorOf([&] { parseScene(text.toStdString(), "f"); }), message.toStdString());
    }

    void savingKeepsLinksAndModesAndLeavesNothingElse() {
        SKIP_ON_WINDOWS("modes");
        const QTemporaryDir folder;
        const fs::path real = toPath(folder.filePath("场景.carom"));
        const fs::path link = real.parent_path() / "link.carom";
        const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
        writeFile(real, "old");
        fs::permissions(real, mode);
        fs::create_symlink(real.filename(), link);
        SafeFile(link).write("never committed");
        QCOMPARE(readFile(real), "old");
        saveScene({}, link);
        QVERIFY(fs::is_symlink(link) && fs::status(real).permissions() == mode);
        QCOMPARE(readFile(real), formatScene({}));
        QCOMPARE(std::distance(fs::directory_iterator(real.parent_path()), {}), 2);
    }
};

CAROM_TEST_SUITE(SceneFileTest)
#include "scene_file_test.moc"
