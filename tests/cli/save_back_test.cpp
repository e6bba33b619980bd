// Edits go back into the files that a map came from, and nothing else in those changes.

#include "formats/scene_files.h"
#include "formats/tiled/map.h"
#include "geometry/shapes.h"
#include "io/files.h"
#include "level/draft_file.h"
#include "level/draft_merge.h"
#include "level/property_text.h"
#include "strings/strings.h"
#include "support/checks.h"
#include "support/command.h"
#include "support/map_edits.h"
#include "support/seeds.h"

#include <QRegularExpression>
#include <QStringEncoder>

using namespace carom;
using namespace carom::test;

namespace {

/// The map with every kind of object. In the second form Tiled has saved it as JSON, and in the third its
/// tileset is a file of its own.
std::filesystem::path furnish(const Folder& folder, int form) {
    static const Folder forms;
    if (forms.files().isEmpty())
        forms.shell(
            R"(cp "$PROJECT"/tests/fuzz/maps/objects.tmx "$PROJECT"/tests/fuzz/maps/slab.tx . && QT_QPA_PLATFORM=offscreen HOME=$PWD tiled --export-map json objects.tmx objects.tmj)");
    for (const QString& name : forms.files())
        folder.write(name, forms.read(name));
    QByteArray text = folder.read("objects.tmx");
    if (form == 2) {
        const qsizetype first = text.indexOf("<tileset");
        const qsizetype count = text.indexOf("</tileset>") + 10 - first;
        folder.write("own.tsx", text.mid(first, count).replace("\n", "\r\n"));
        folder.write(
            "objects.tmx",
            text.replace(first, count, "<tileset firstgid='1' source='own.tsx'/>").replace("\n", "\r\n"));
    }
    return toPath(folder.path(form == 1 ? "objects.tmj" : "objects.tmx"));
}

/// As Tiled would save it. The Tiled that Debian 12 has would also drop its capsules.
QByteArray withSixDigits(const QString& text) {
    QString rounded;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& number : QRegularExpression(R"(\d+\.\d{4,})").globalMatch(text)) {
        rounded += text.sliced(done, number.capturedStart() - done) +
                   QString::number(number.captured().toDouble(), 'g', 6);
        done = number.capturedEnd();
    }
    return (rounded + text.sliced(done)).toUtf8();
}

EditedMap opened(const std::filesystem::path& path, const LevelRules& rules = {}) {
    return {openLevel(path, {}).map, rules};
}

void change(EditedMap& map, const std::string& id, const std::function<void(Shape&)>& how) {
    const auto shape = std::ranges::find(map.scene.shapes, id, &Shape::id);
    Edit edit{.replaced = {{static_cast<Index>(shape - map.scene.shapes.begin()), *shape}}};
    how(edit.replaced[0].shape);
    apply(map.scene, map.links.completed(map.scene, map.sites, map.state, edit));
}

void moveBy(EditedMap& map, const std::string& id, Vec2 offset) {
    change(map, id, [&](Shape& shape) { shape.geometry = translated(shape.geometry, offset); });
}

} // namespace

class SaveBackTest : public QObject {
    Q_OBJECT
private slots:

    void randomEditsOutlastACrashAndTiledsRounding_data() { addSeeds(60); }
    void randomEditsOutlastACrashAndTiledsRounding() {
        QFETCH(int, seed);
        const Folder folder;
        const std::filesystem::path path = furnish(folder, seed % 3);
        EditedMap edited = opened(path);
        MapDraft base = draftOf(edited.map->model);
        SavedIds ids;
        const auto draft = [&] {
            return draftOf(edited.links.levelOf(edited.scene, edited.sites, edited.state), edited.scene, ids);
        };
        if (seed % 2 == 0) {
            edited.editAtRandom(seed + 1000, 6);
            writeAllOrNone(edited.patches(&ids));
            base = draft();
        }
        edited.editAtRandom(seed, 2 + seed % 25);
        if (seed % 3 == 0)
            folder.write("objects.tmx", withSixDigits(folder.read("objects.tmx")));

        EditedMap fresh = opened(path, edited.state.rules);
        const Merged<MapDraft> merged =
            mergeOf(parseDraft(formatDraft(base)), parseDraft(formatDraft(draft())),
                    draftOf(fresh.map->model), Winner::Theirs);
        QVERIFY2(merged.conflicts.empty(),
                 merged.conflicts.empty() ? "" : merged.conflicts[0].subject.c_str());
        for (Edit& edit : editsToward(merged.content, fresh.links, fresh.scene, fresh.sites, fresh.state))
            apply(fresh.scene, std::move(edit));
        fresh.sites = fresh.links.sitesOf(fresh.scene);
        writeAllOrNone(fresh.patches());
        const std::string difference =
            differenceBetween(edited, opened(path, edited.state.rules).scene, seed % 3 == 0 ? 0.01 : 0);
        QVERIFY2(difference.empty(), difference.c_str());
    }

    void labelsAreWrittenAsTiledReadsThem_data() { addSeeds(2); }
    void labelsAreWrittenAsTiledReadsThem() {
        QFETCH(int, seed);
        const Folder folder;
        const std::filesystem::path path = furnish(folder, seed % 2);
        const auto relabelFirst = [&](const std::string& className, const std::string& text) {
            EditedMap edited = opened(path);
            const auto first = static_cast<Index>(std::ranges::find(edited.scene.shapes, "", &Shape::tile) -
                                                  edited.scene.shapes.begin());
            const std::vector<CustomProperty> models{
                {"body", "class", "Body", "", {propertyWith("solid", "false")}}};
            edited.links.relabelled(
                edited.scene, edited.sites, edited.state, std::array{first}, [&](Labels& labels) {
                    labels = {className, propertiesFrom(text, labels.properties, models, {})};
                });
            writeAllOrNone(edited.patches());
            // Tiled itself turns it into the other of its two forms.
            folder.shell(QString("QT_QPA_PLATFORM=offscreen HOME=$PWD tiled --export-map %1 %2 other.%1")
                             .arg(seed % 2 == 0 ? "json" : "tmx", fromPath(path.filename())));
            const EditedMap other = opened(toPath(folder.path(seed % 2 == 0 ? "other.json" : "other.tmx")));
            return entityAt(other.map->model, other.sites[first]).own;
        };
        Labels labels =
            relabelFirst("a<b>", "body.solid = true\nhp=3\nnote = \"x\" & <y> = z\nzip = 007\n\nµ = 0.5");
        QCOMPARE(labels.className, "a<b>");
        const std::string plain = "hp = 3\nnote = \"x\" & <y> = z\nzip = 007\nµ = 0.5";
        // Without a project, Tiled drops the members of a class that it reads from JSON.
        QVERIFY(textOf(labels.properties).ends_with(seed % 2 == 0 ? "body.solid = true\n" + plain : plain));
        QVERIFY(seed % 2 == 0 || folder.read("objects.tmj").contains(R"("value": {"solid": true})"));
        QCOMPARE(listOf(labels.properties, [](const CustomProperty& one) { return one.type; }),
                 (std::vector<std::string>{"class", "int", "", "", "float"}));
        VERIFY_HAS(errorOf([&] { relabelFirst("wall", "hp = many"); }), "has the type int");
        labels = relabelFirst("wall", "hp = 4\nµ = 2");
        QVERIFY((labels == Labels{"wall", {{"hp", "int", "", "4"}, {"µ", "float", "", "2"}}}));
        QCOMPARE(relabelFirst("", "say = one\\x0atwo").properties.at(0).value, "one\ntwo");
        QCOMPARE(relabelFirst("", "say = one\\x0athree").properties.at(0).value, "one\nthree");
        QVERIFY(relabelFirst("", "") == Labels{});
        VERIFY_HAS(errorOf([&] { relabelFirst("", "a = 1\nsolid"); }), "\"solid\" is no property");
        VERIFY_HAS(errorOf([&] { relabelFirst("", "a = 1\na = 2"); }), "given twice");
    }

    void randomEditsReopenAsTheSameScene_data() { addSeeds(90); }
    void randomEditsReopenAsTheSameScene() {
        QFETCH(int, seed);
        const Folder folder;
        const std::filesystem::path path = furnish(folder, seed % 3);
        EditedMap edited = opened(path);
        QVERIFY(edited.patches().empty());
        edited.editAtRandom(seed, 2 + seed % 25);
        writeAllOrNone(edited.patches());
        const std::string difference = differenceBetween(edited, opened(path, edited.state.rules).scene);
        QVERIFY2(difference.empty(), difference.c_str());
        if (seed % 3 != 1) {
            VERIFY_HAS(readFile(path), "<!-- a ramp -->");
            QCOMPARE(folder.read("objects.tmx").count("\r\n"),
                     seed % 3 == 2 ? folder.read("objects.tmx").count('\n') : 0);
        }
        if (seed % 10 != 0)
            return;
        // Tiled loads it, and finds as many objects in it as Carom does.
        VERIFY_SUCCEEDS(folder.shell("QT_QPA_PLATFORM=offscreen HOME=$PWD tiled --export-map json " +
                                     fromPath(path.filename()) + " again.tmj"));
        QCOMPARE(opened(toPath(folder.path("again.tmj")), edited.state.rules).scene.shapes.size(),
                 edited.scene.shapes.size());
    }

    void onlyTheEditedNumbersChange_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::newRow("a turned rect") << "1"
                                       << "x = '4' y=\"5.50\""
                                       << "x = '6' y=\"5.50\"";
        QTest::newRow("a turned polygon") << "2"
                                          << "x=\"40\" y=\"10\""
                                          << "x=\"42\" y=\"10\"";
        QTest::newRow("an ellipse") << "4"
                                    << "x=\"60\" y=\"0\""
                                    << "x=\"62\" y=\"0\"";
        QTest::newRow("a tile object") << "7/2"
                                       << "gid=\"2\" x=\"20\""
                                       << "gid=\"2\" x=\"22\"";
        QTest::newRow("an instance") << "9"
                                     << "slab.tx\" x=\"80\""
                                     << "slab.tx\" x=\"82\"";
        QTest::newRow("a mirrored tile") << "ground(1,1)/2"
                                         << "id=\"2\" x=\"2\""
                                         << "id=\"2\" x=\"0\"";
    }
    void onlyTheEditedNumbersChange() {
        QFETCH(QString, id);
        QFETCH(QString, before);
        QFETCH(QString, after);
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16BE}) {
            const Folder folder;
            const std::filesystem::path path = furnish(folder, 0);
            const auto encoded = [&](const QString& text) -> QByteArray {
                return QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(text);
            };
            QString text = folder.read("objects.tmx");
            folder.write("objects.tmx", encoded(text));
            EditedMap edited = opened(path);
            moveBy(edited, id.toStdString(), {2, 0});
            writeAllOrNone(edited.patches());
            QCOMPARE(text.count(before), 1);
            QCOMPARE(folder.read("objects.tmx"), encoded(text.replace(before, after)));
        }
    }

    void aSmallEditFarFromTheOriginIsSaved() {
        const Folder folder;
        QByteArray text = R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<objectgroup name="walls"><object id="1" x="900000000000" y="0" width="8" height="8"/>
<object id="2" x="0" y="0"><polygon points="0,0 20,1 -900000000000,30"/></object></objectgroup></map>)";
        folder.write("far.tmx", text);
        EditedMap edited = opened(toPath(folder.path("far.tmx")));
        moveBy(edited, "1", {0.25, 0});
        change(edited, "2", [](Shape& shape) { std::get<Polygon>(shape.geometry).points[1].y = -1; });
        writeAllOrNone(edited.patches());
        QCOMPARE(folder.read("far.tmx"),
                 text.replace("x=\"900000000000", "x=\"900000000000.25").replace("20,1", "20,-1"));
    }

    void anInstanceGetsAnOverrideAndItsTemplateStays() {
        const Folder folder;
        EditedMap edited = opened(furnish(folder, 0));
        change(edited, "9", [](Shape& shape) { shape.geometry = Rect{93.5, 3, 20, 7}; });
        const std::vector<FileChange> patches = edited.patches();
        QCOMPARE(patches.size(), 1U);
        VERIFY_HAS(patches[0].after, "slab.tx\" x=\"80\" y=\"5\" height=\"7\"");
        VERIFY_HAS(patches[0].after, " width=\"20\"/>");
    }

    void jsonKeepsItsCommentsAndItsSpelling() {
        const Folder folder;
        const auto map = [](const QByteArray& objects) {
            return "{\"type\":\"map\",\"tilewidth\":8,\"tileheight\":8,\"layers\":[{\"type\":\"objectgroup\","
                   "\"name\":\"a\","
                   "\"objects\":[" +
                   objects + "]}]}";
        };
        folder.write("m.tmj", map("{\"id\":1}, /* b, c */ {\"id\":2, \"X\" : 1.0, \"y\":2e0},\n{\"id\":3},"));
        EditedMap edited = opened(toPath(folder.path("m.tmj")));
        moveBy(edited, "2", {1, 0});
        apply(edited.scene,
              edited.links.completed(edited.scene, edited.sites, edited.state, {.removed = {0, 2}}));
        edited.sites = edited.links.sitesOf(edited.scene);
        QCOMPARE(QByteArray::fromStdString(edited.patches().at(0).after),
                 map(" /* b, c */ {\"id\":2, \"X\" : 2, \"y\":2e0},"));
    }

    void noFileIsWrittenUnlessAllCanBe_data() {
        QTest::addColumn<QString>("mishap");
        QTest::newRow("has changed on disk") << "echo >> own.tsx";
        QTest::newRow("own.tsx: cannot be written") << "mv own.tsx kept.tsx && mkdir own.tsx";
    }
    void noFileIsWrittenUnlessAllCanBe() {
        QFETCH(QString, mishap);
        const Folder folder;
        EditedMap edited = opened(furnish(folder, 2));
        moveBy(edited, "1", {1, 0});
        moveBy(edited, "ground(0,2)", {0, 1});
        QCOMPARE(edited.patches().size(), 2U);
        VERIFY_SUCCEEDS(folder.shell(mishap));
        const QByteArray map = folder.read("objects.tmx");
        const QStringList files = folder.files();
        VERIFY_HAS(errorOf([&] { writeAllOrNone(edited.patches()); }), QTest::currentDataTag());
        QCOMPARE(folder.read("objects.tmx"), map);
        QCOMPARE(folder.files(), files);
    }
};

CAROM_TEST_SUITE(SaveBackTest)
#include "save_back_test.moc"
