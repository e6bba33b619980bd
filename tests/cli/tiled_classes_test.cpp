// Classes, properties and projects. What is expected is from Tiled's manual and from how its source resolves
// a property.

#include "support/checks.h"
#include "support/command.h"

#include <carom/scene_file.h>

using namespace carom;
using namespace carom::test;

namespace {

const QByteArray gameTypes = R"([
    {"name": "Crate", "type": "class", "useAs": ["object", "tile"], "members": [
        {"name": "solid", "type": "bool", "value": true},
        {"name": "from", "type": "string", "value": "class"},
        {"name": "door", "type": "string", "value": ""},
        {"name": "body", "type": "class", "propertyType": "Body", "value": {"mass": 9}}]},
    {"name": "Rock", "type": "class", "useAs": ["tile"], "members": [{"name": "hard", "type": "bool", "value": true}]},
    {"name": "Rock", "type": "class", "useAs": ["layer"], "members": [{"name": "deep", "type": "bool", "value": true}]},
    {"name": "Body", "type": "class", "members": [
        {"name": "mass", "type": "int", "value": 1},
        {"name": "fixed", "type": "bool", "value": true},
        {"name": "tags", "type": "list", "value": [{"type": "string", "value": "usual"}]},
        {"name": "skin", "type": "class", "propertyType": "Skin", "value": {}}]},
    {"name": "Skin", "type": "class", "useAs": ["property"], "members": [
        {"name": "kind", "type": "int", "propertyType": "Kind", "value": 0},
        {"name": "rough", "type": "bool", "value": true}]},
    {"name": "Loop", "type": "class", "members": [
        {"name": "on", "type": "bool", "value": true},
        {"name": "next", "type": "class", "propertyType": "Loop", "value": {}}]},
    {"name": "Kind", "type": "enum", "storageType": "int", "values": ["Air", "Wall", "Ice"]},
    {"name": "Sides", "type": "enum", "values": ["Top", "Left", "Right"], "valuesAsFlags": true}])";

QByteArray projectWith(const QByteArray& folders, const QByteArray& types = gameTypes) {
    return R"({"folders": [)" + folders + R"(], "propertyTypes": )" + types + "}";
}

QByteArray object(int id, const QByteArray& attributes, const QByteArray& properties = {}) {
    return "<object id='" + QByteArray::number(id) + "' x='" + QByteArray::number(20 * id) +
           "' y='40' width='8' height='8' " + attributes + "><properties>" + properties +
           "</properties></object>";
}

QByteArray layerOf(const QByteArray& objects, const QByteArray& attributes = {}) {
    return "<objectgroup name='O' " + attributes + ">" + objects + "</objectgroup>";
}

QByteArray tilesetWith(const QByteArray& tiles) {
    return "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'>" + tiles + "</tileset>";
}

QByteArray tmx(const QByteArray& body) {
    return "<map orientation='orthogonal' width='20' height='4' tilewidth='16' tileheight='16'>" + body +
           "</map>";
}

QByteArray tmj(const QByteArray& objects) {
    return R"({"type": "map", "tilewidth": 16, "tileheight": 16, "layers": [{"type": "objectgroup", "objects": [)" +
           objects + "]}]}";
}

const QByteArray oneCrate = tmx(layerOf(object(1, "type='Crate'")));
const QByteArray twoCells = "<layer name='L' width='2' height='1'><data encoding='csv'>1,2</data></layer>";

/// The ids of the shapes that a selector picks, or else the error.
QString picked(const Folder& folder, const QString& selector, const QString& map = "m.tmx") {
    const Outcome outcome = folder.carom({"convert", map, "out.carom", "--solid", selector});
    if (outcome.exit != 0)
        return outcome.err.contains("matches nothing") ? "" : outcome.err;
    QStringList ids;
    for (const Shape& shape : parseScene(folder.read("out.carom").toStdString()).scene.shapes)
        ids << QString::fromStdString(shape.id);
    return ids.join(' ');
}

struct ClassedGame : Folder {
    explicit ClassedGame(const QByteArray& map) {
        write("game.tiled-project", projectWith(R"(".")"));
        write("m.tmx", map);
    }
};

} // namespace

class TiledClassesTest : public QObject {
    Q_OBJECT
private slots:
    void lintSeesTheMembersOfAnObjectsClass() {
        const ClassedGame game("");
        game.write("maps/m.tmx", tmx(layerOf("<object type='Crate' width='32' height='32'/>"
                                             "<object class='Crate' x='32.75' width='32' height='32'/>"
                                             "<object type='crate' x='99' width='32' height='32'/>")));
        const QJsonObject result =
            game.carom({"lint", "maps/m.tmx", "--solid", "property:solid", "--json"}).json();
        QCOMPARE(result["solids"], 2);
        QCOMPARE(result["findings"][0]["rule"], "crack");
    }

    void aPropertyIsTheObjectsThenItsTemplatesItsTilesItsClassesAndItsLayers() {
        const auto from = [](const QByteArray& value) {
            return "<property name='from' value='" + value + "'/>";
        };
        const QByteArray tiles =
            tilesetWith("<tile id='0'><properties>" + from("tile") + "</properties></tile>");
        const ClassedGame game(
            tmx(tiles + layerOf("<properties>" + from("layer") + "</properties>" +
                                object(1, "type='Crate' gid='1' template='a.tx'", from("own")) +
                                object(2, "type='Crate' gid='1' template='a.tx'") +
                                object(3, "type='Crate' gid='1'") + object(4, "type='Crate' gid='2'") +
                                object(5, "gid='2'"))));
        game.write("a.tx", "<template>" + object(0, "", from("template")) + "</template>");
        int id = 0;
        for (const QString value : {"own", "template", "tile", "class", "layer"})
            QCOMPARE(picked(game, "property:from=" + value), QString::number(++id));
    }

    void anObjectHasOneClass() {
        const ClassedGame game(
            tmx(tilesetWith("<tile id='0' type='Crate'/>") +
                layerOf(object(1, "gid='1'") + object(2, "gid='1' type='Secret'") +
                        object(3, "gid='1' template='a.tx'") + object(4, "template='a.tx' type='Crate'"))));
        game.write("a.tx", "<template><object type='Secret'/></template>");
        QCOMPARE(picked(game, "class:Crate"), "1 4");
        QCOMPARE(picked(game, "class:Secret"), "2 3");
        QCOMPARE(picked(game, "property:solid"), "1 4");
    }

    void aClassGivesMembersOnlyToWhatItIsFor() {
        const ClassedGame game(
            tmx(tilesetWith("<tile id='0' type='Rock'/><tile id='1'><objectgroup>" +
                            object(1, "type='Crate'") + object(2, "") + "</objectgroup></tile>") +
                twoCells + layerOf(object(1, "type='Rock'") + object(2, "type='Body'")) +
                "<group class='Rock'>" + layerOf(object(3, ""), "class='Crate'") + "</group>"));
        QCOMPARE(picked(game, "property:hard"), "L(0,0)");
        QCOMPARE(picked(game, "property:solid"), "L(1,0)/1");
        QCOMPARE(picked(game, "property:deep"), "3");
        QCOMPARE(picked(game, "property:fixed"), "");
    }

    void membersEnumsAndLists_data() {
        QTest::addColumn<QByteArray>("xml");
        QTest::addColumn<QByteArray>("json");
        QTest::addColumn<QStringList>("matching");
        QTest::addColumn<QStringList>("others");
        const auto row = [](const char* name, const QByteArray& xml, const QByteArray& json,
                            const QStringList& matching, const QStringList& others) {
            QTest::newRow(name) << xml << json << matching << others;
        };
        row("the defaults of a class", "", "",
            {"body.mass=9", "body.fixed", "body.skin.rough", "body.skin.kind=Air", "body.tags=usual",
             "door="},
            {"body.mass=1", "mass", "door", "body.skin.kind"});
        // The object's own body replaces all of the Crate's, so its mass is that of any Body.
        row("nested members",
            "<property name='body' type='class' propertytype='Body'><properties><property name='fixed' "
            "type='bool' "
            "value='false'/><property name='skin' type='class' propertytype='Skin'><properties><property "
            "name='kind' type='int' propertytype='Kind' value='2'/></properties></property><property "
            "name='tags' "
            "type='list'><item value='odd'/></property></properties></property>",
            R"({"name": "body", "type": "class", "propertytype": "Body", "value": {"fixed": false, "skin": {"kind": 2},
                "tags": [{"type": "string", "value": "odd"}]}})",
            {"body", "body.mass=1", "body.skin.kind=Ice", "body.skin.kind=2", "body.skin.rough",
             "body.tags=odd"},
            {"body.fixed", "body.mass=9", "body.skin.kind=Air", "body.tags=usual"});
        row("flags as a number", "<property name='s' type='int' propertytype='Sides' value='5'/>",
            R"({"name": "s", "type": "int", "propertytype": "Sides", "value": 5})",
            {"s", "s=5", "s=Top", "s=Right"}, {"s=Left"});
        row("flags as a text", "<property name='s' propertytype='Sides' value='Top,Left'/>",
            R"({"name": "s", "type": "string", "propertytype": "Sides", "value": "Top,Left"})",
            {"s=Top", "s=Left", "s=Top,Left"}, {"s=Right"});
        row("no flags", "<property name='s' propertytype='Sides' value=''/>",
            R"({"name": "s", "type": "string", "propertytype": "Sides", "value": ""})", {"s="}, {"s"});
        row("a text with a comma", "<property name='s' value='a,b'/>", R"({"name": "s", "value": "a,b"})",
            {"s=a,b"}, {"s=a"});
        row("a list",
            "<property name='l' type='list'><item value='wall'/><item type='int' propertytype='Kind' "
            "value='2'/><item "
            "type='list'><item value='inner'/></item><item type='class' propertytype='Skin'/></property>",
            R"({"name": "l", "type": "list", "value": [{"type": "string", "value": "wall"},
                {"type": "int", "propertytype": "Kind", "value": 2},
                {"type": "list", "value": [{"type": "string", "value": "inner"}]},
                {"type": "class", "propertytype": "Skin", "value": {}}]})",
            {"l", "l=wall", "l=Ice", "l=inner", "l.rough"}, {"l=door"});
        row("an empty list", "<property name='l' type='list'/>",
            R"({"name": "l", "type": "list", "value": []})", {"l="}, {"l"});
        row("a class that holds itself", "<property name='a' type='class' propertytype='Loop'/>",
            R"({"name": "a", "type": "class", "propertytype": "Loop", "value": {}})", {"a.on"},
            {"a.next.next*"});
        row("a name given twice", "<property name='a' value='1'/><property name='a' value='2'/>",
            R"({"name": "a", "value": "1"}, {"name": "a", "value": "2"})", {"a=2"}, {"a=1"});
    }
    void membersEnumsAndLists() {
        QFETCH(QByteArray, xml);
        QFETCH(QByteArray, json);
        QFETCH(QStringList, matching);
        QFETCH(QStringList, others);
        const ClassedGame game(tmx(layerOf(object(1, "type='Crate'", xml))));
        game.write("m.tmj", tmj(R"({"id": 1, "type": "Crate", "width": 8, "height": 8, "properties": [)" +
                                json + "]}"));
        for (const QString map : {"m.tmx", "m.tmj"})
            for (const QString& pattern : matching + others) {
                const QString about = map + " " + pattern + ": ";
                QCOMPARE(about + picked(game, "property:" + pattern, map),
                         about + (matching.contains(pattern) ? "1" : ""));
            }
    }

    void membersNeedNoProjectAndTheGuessSeesThem() {
        const auto body = [](const QByteArray& value) {
            return "<property name='body' type='class' propertytype='Body'><properties><property "
                   "name='solid' "
                   "type='bool' value='" +
                   value + "'/></properties></property>";
        };
        const Folder folder;
        folder.write("m.tmx", tmx(layerOf(object(1, "", body("true")) + object(2, "", body("false")))));
        QCOMPARE(picked(folder, "property:body.solid"), "1");
        QCOMPARE(folder.carom({"lint", "m.tmx", "--json"}).json()["solids"], 1);
    }

    void anEmptyNameIsTheTemplates() {
        const ClassedGame game(
            tmx(layerOf(object(1, "template='a.tx' name=''") + object(2, "template='a.tx' name='b'"))));
        game.write("a.tx", "<template><object name='exit'/></template>");
        QCOMPARE(picked(game, "name:exit"), "1");
    }

    void thePropertiesOfATilesGroupOfShapesAreTheTiles() {
        const auto solid = [](const QByteArray& value) {
            return "<properties><property name='solid' value='" + value + "'/></properties>";
        };
        const QByteArray group = "<objectgroup>" + solid("true") + object(1, "") + "</objectgroup></tile>";
        const ClassedGame game(
            tmx(tilesetWith("<tile id='0'>" + group + "<tile id='1'>" + solid("false") + group) + twoCells));
        VERIFY_SUCCEEDS(
            game.shell("HOME=$PWD QT_QPA_PLATFORM=offscreen tiled --export-map json m.tmx by-tiled.json"));
        for (const char* map : {"by-tiled.json", "m.tmx"})
            QCOMPARE(picked(game, "property:solid", map), "L(0,0)");
    }

    void theNearestProjectThatHoldsTheMapCounts_data() {
        using Projects = QMap<QString, QByteArray>; // The folders of each, by its path.
        QTest::addColumn<Projects>("projects");
        QTest::addColumn<bool>("isFound");
        const auto row = [](const char* name, const Projects& projects, bool isFound = true) {
            QTest::newRow(name) << projects << isFound;
        };
        row("the nearer", {{"a/right", R"(".")"}, {"wrong", R"(".")"}});
        row("the nearer has no folders", {{"a/right", ""}, {"wrong", R"(".")"}});
        row("the nearer is for other maps", {{"a/wrong", R"("other")"}, {"right", R"("a/maps/")"}});
        row("two in one folder", {{"a/a-wrong", R"(".")"}, {"a/right", R"("maps")"}});
        row("from a folder beside", {{"tools/right", R"("..\\a\\maps")"}, {"a/art/wrong", R"(".")"}});
        row("none lists the map", {{"a/right", R"("tilesets")"}});
        row("another game's", {{"b/right", R"(".")"}, {"c/right", ""}}, false);
        row("a folder with a longer name", {{"b/right", R"("../a/map")"}}, false);
        row("what macOS leaves", {{"a/._right", R"(".")"}}, false);
    }
    void theNearestProjectThatHoldsTheMapCounts() {
        using Projects = QMap<QString, QByteArray>;
        QFETCH(Projects, projects);
        QFETCH(bool, isFound);
        const Folder folder;
        folder.write("a/maps/m.tmx", oneCrate);
        for (const QString& path : projects.keys())
            folder.write(path + ".tiled-project",
                         projectWith(projects[path], path.endsWith("right") ? gameTypes : "[]"));
        for (const QString& map : {QString("a/maps/m.tmx"), folder.path("a/maps/m.tmx")})
            QCOMPARE(picked(folder, "property:solid", map), isFound ? "1" : "");
        QCOMPARE(folder.shell("cd a/maps && carom check m.tmx --solid property:solid").exit, isFound ? 0 : 2);
    }

    void projectsWithAnEqualClaimGetAWarning() {
        const ClassedGame game(oneCrate);
        game.write("same.tiled-project", projectWith(R"(".")"));
        QCOMPARE(game.carom({"check", "m.tmx"}).err, "");
        game.write("other.tiled-project", projectWith(R"(".")", "[]"));
        VERIFY_HAS(game.carom({"check", "m.tmx"}).err, "other.tiled-project: this project is not used");
    }

    void objectTypesAreClassesToo() {
        const ClassedGame game(
            tmx(tilesetWith("<tile id='0' type='Crate'/>") + twoCells + layerOf(object(1, "type='Crate'"))));
        game.write("types/a.xml",
                   "<objecttypes><objecttype name='Crate'><property name='wall' type='bool' "
                   "default='true'/><property name='hurts' type='bool'/></objecttype></objecttypes>");
        game.write("types/a.json",
                   R"([{"name": "Crate", "properties": [{"name": "wall", "type": "bool", "value": true},
                                       {"name": "hurts", "type": "bool", "value": false}]}])");
        const auto name = [&](const QByteArray& file) {
            game.write(
                "game.tiled-project",
                projectWith("").insert(1, QByteArray(R"("objectTypesFile": "FILE",)").replace("FILE", file)));
        };
        for (const char* file : {"types/a.xml", "types/a.json"}) {
            name(file);
            QCOMPARE(picked(game, "property:wall"), "L(0,0) 1");
            QCOMPARE(picked(game, "property:hurts") + picked(game, "property:solid"), "");
        }
        game.write("types/a.json", "[{");
        VERIFY_HAS(picked(game, "property:wall"), "types/a.json, line 1");
        name("gone.xml");
        VERIFY_HAS(game.carom({"check", "m.tmx"}).err, R"(its object types "gone.xml" are missing)");
    }

    void aDamagedProjectFailsTheMapsThatNeedIt_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const QString& path, const QByteArray& text) {
            QTest::newRow(name) << path << text;
        };
        row("a merge conflict", "g.tiled-project", "{\n<<<<<<< ours\n");
        row("empty", "maps/g.tiled-project", "");
        row("types that are no list", "g.tiled-project", projectWith("", "3"));
        row("beside the maps", "tools/g.tiled-project", projectWith(R"("../maps")").chopped(9));
    }
    void aDamagedProjectFailsTheMapsThatNeedIt() {
        QFETCH(QString, path);
        QFETCH(QByteArray, text);
        const Folder folder;
        folder.write(path, text);
        folder.write("another/game.tiled-project", projectWith(R"(".")").chopped(9));
        folder.write("maps/classes.tmx", oneCrate);
        folder.write("maps/plain.tmx", tmx(layerOf(object(1, ""))));
        for (const QString map : {"classes", "plain"}) {
            const Outcome outcome = folder.carom({"lint", "maps/" + map + ".tmx"});
            QCOMPARE(outcome.exit, map == "classes" ? 2 : 0);
            VERIFY_HAS(outcome.err, path.toStdString() + ", line");
        }
    }

    void propertiesAreReadUpToTheLimitAndRefusedPastIt() {
        QByteArray many;
        for (int i = 1; i < 10'000; ++i)
            many += "<property name='p" + QByteArray::number(i) + "'/>";
        const ClassedGame game(tmx(layerOf(object(1, "", many + "<property name='solid'/>"))));
        QCOMPARE(picked(game, "property:solid"), "1");

        // Each class holds the next one once, or twice.
        for (const int copies : {1, 2}) {
            QStringList types;
            for (int i = 0; i < (copies == 1 ? 99 : 40); ++i) {
                QStringList members;
                for (int copy = 0; copy < copies; ++copy)
                    members << QString(R"({"name": "%1", "type": "class", "propertyType": "%2"})")
                                   .arg(copy)
                                   .arg(i + 1);
                types
                    << QString(
                           R"({"type": "class", "useAs": ["object", "property"], "name": "%1", "members": [%2]})")
                           .arg(i)
                           .arg(members.join(','));
            }
            game.write("game.tiled-project", projectWith("", "[" + types.join(',').toUtf8() + "]"));
            game.write("m.tmx", tmx(layerOf(object(7, "type='0'"))));
            VERIFY_HAS(picked(game, "layer:O"), copies == 1 ? "object 7: its classes are nested deeper"
                                                            : "past the limit of 10000 values");
        }
    }
};

CAROM_TEST_SUITE(TiledClassesTest)
#include "tiled_classes_test.moc"
