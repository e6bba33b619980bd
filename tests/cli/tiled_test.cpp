#include "geometry/basics.h"
#include "simulation/random.h"
#include "support/checks.h"
#include "support/command.h"
#include "support/workloads.h"

#include <carom/scene_file.h>

#include <QImage>
#include <QRectF>
#include <QStringEncoder>

using namespace carom;
using namespace carom::test;

namespace {

/// A 16 by 32 tile with one 4 by 6 box, 1 from its left and 2 from its top.
QByteArray tileset(const QByteArray& attributes = {}, const QByteArray& extra = {}) {
    return "<tileset firstgid='1' name='t' tilewidth='16' tileheight='32' " + attributes + ">" + extra +
           "<tile id='0'><objectgroup offsetx='9'><object id='1' x='1' y='2' width='4' "
           "height='6'/></objectgroup></tile></tileset>";
}

QByteArray map(const QByteArray& body, const QByteArray& attributes = "orientation='orthogonal'") {
    return "<map width='2' height='1' tilewidth='16' tileheight='16' " + attributes + ">\n" + body + "</map>";
}

QByteArray cells(const QByteArray& attributes, const QByteArray& data) {
    return "<layer name='L' width='2' height='1'><data " + attributes + ">" + data + "</data></layer>";
}

QByteArray objects(const QByteArray& list) {
    return "<objectgroup name='O'>" + list + "</objectgroup>";
}

Scene converted(const Folder& folder, const QString& name) {
    const Outcome outcome = folder.carom({"convert", name, "out.carom"});
    if (outcome.exit != 0)
        qWarning("%s", qPrintable(outcome.err));
    return outcome.exit == 0 ? parseScene(folder.read("out.carom").toStdString()).scene : Scene{};
}

Scene imported(const QByteArray& text, const Folder& folder = {}) {
    folder.write("m.json", text);
    return converted(folder, "m.json");
}

} // namespace

class TiledTest : public QObject {
    Q_OBJECT
private slots:
    void oneShapeLandsAt_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QRectF>("box");
        const auto row = [](const char* name, const QByteArray& text, const QRectF& box) {
            QTest::newRow(name) << text << box;
        };
        const auto placed = [](std::uint32_t flags, const QByteArray& set = tileset()) {
            return map(set + cells("encoding='csv'", "0," + QByteArray::number(flags << 28U | 1U)));
        };
        // The image's bottom-left corner is at (16, 16).
        row("plain", placed(0), {17, -14, 4, 6});
        row("horizontal", placed(8), {27, -14, 4, 6});
        row("vertical", placed(4), {17, 8, 4, 6});
        row("diagonal", placed(2), {18, 1, 6, 4});
        row("quarter turn", placed(10), {40, 1, 6, 4});
        row("hexagonal bit", placed(1), {17, -14, 4, 6});
        row("tile offset is not flipped", placed(8, tileset("", "<tileoffset x='3' y='5'/>")),
            {30, -9, 4, 6});
        row("grid size", placed(0, tileset("tilerendersize='grid'")), {17, 1, 4, 3});
        row("aspect fit", placed(0, tileset("tilerendersize='grid' fillmode='preserve-aspect-fit'")),
            {20.5, 1, 2, 3});
        row("elements", map(tileset() + cells("", "<tile/><tile gid='1'/>")), {17, -14, 4, 6});
        row("base64", map(tileset() + cells("encoding='base64'", "\n AAAAAAEA\n AAA= ")), {17, -14, 4, 6});
        row("zlib", map(tileset() + cells("encoding='base64' compression='zlib'", "eJxjYGBgYARiAAAMAAI=")),
            {17, -14, 4, 6});
        row("gzip",
            map(tileset() +
                cells("encoding='base64' compression='gzip'", "H4sIAAAAAAACA2NgYGBgBGIADLie3QgAAAA=")),
            {17, -14, 4, 6});
#ifdef CAROM_HAS_ZSTD
        row("zstd",
            map(tileset() + cells("encoding='base64' compression='zstd'", "KLUv/SAIQQAAAAAAAAEAAAA=")),
            {17, -14, 4, 6});
#endif
        row("chunk",
            map(tileset() + cells("encoding='csv'", "<chunk x='-3' y='2' width='1' height='2'>0,1</chunk>"),
                "infinite='1'"),
            {-47, 34, 4, 6});
        row("infinite without chunks", map(tileset() + cells("encoding='csv'", "0,1"), "infinite='1'"),
            {17, -14, 4, 6});
        row("scaled, turned tile object",
            map(tileset() + objects("<object gid='1' x='100' y='50' width='32' height='32' rotation='90'/>")),
            {124, 52, 6, 8});
        row("centred tile object",
            map(tileset("objectalignment='center'") + objects("<object gid='2147483649' x='100' y='50'/>")),
            {103, 36, 4, 6});
        row("groups add up",
            map("<group offsetx='1.5' visible='0'><group offsety='2'><objectgroup offsetx='10'><object x='1' "
                "y='1' width='-4' height='2'/>"
                "<object><text>hi</text></object></objectgroup></group></group>"),
            {8.5, 3, 4, 2});
        row("turns about its corner",
            map(objects("<object x='10' y='10' width='8' height='2' rotation='90'/>")), {8, 10, 2, 8});
        row("polygon",
            map(objects("<object x='10' y='10' width='99'><polygon points='1,1 5,1 5,-3'/></object>")),
            {11, 7, 4, 4});
        row("capsule", map(objects("<object x='1' y='2' width='4' height='10'><capsule/></object>")),
            {1, 2, 4, 10});
        row("old json",
            R"({"tilewidth": 16, "tileheight": 16, "version": 1, "tilesets": [{"firstgid": 5, "tilewidth": 99, "tileheight": 99,
            "tiles": {"7": {"imagewidth": 16, "imageheight": 8, "objectgroup": {"objects": [{"x": 1, "width": 2, "height": 3, "ellipse": false}]}}}}],
            "layers": [{"type": "tilelayer", "compression": "", "startx": 9, "chunks": [{"x": 1, "y": 0, "width": 1, "height": 1, "data": [12]}]}]})",
            {17, 8, 2, 3});
    }
    void oneShapeLandsAt() {
        QFETCH(QByteArray, text);
        QFETCH(QRectF, box);
        const Scene scene = imported(text);
        QCOMPARE(scene.shapes.size(), 1U);
        VERIFY_NEAR(bounds(scene.shapes[0].geometry).min, (Vec2{box.left(), box.top()}), 1e-12);
        VERIFY_NEAR(bounds(scene.shapes[0].geometry).max, (Vec2{box.right(), box.bottom()}), 1e-12);
    }

    void ellipsesStayWithinATwentiethOfAPixel() {
        const Scene scene = imported(map(objects("<object width='400' height='60'><ellipse/></object><object "
                                                 "width='8' height='8'><ellipse/></object>")));
        for (int degree = 0; degree < 720; ++degree) {
            const Vec2 onEllipse{200 + 200 * std::cos(degree / 100.0), 30 + 30 * std::sin(degree / 100.0)};
            VERIFY_NEAR(separation(scene.shapes[0].geometry, Point{onEllipse}).distance, 0.0, 0.05);
        }
        QVERIFY(scene.shapes[1].geometry == Geometry(Circle{{4, 4}, 4}));
    }

    void templatesAndTilesetsAreFoundFromTheirOwnFiles() {
        const Folder folder;
        folder.write("sets/a b.tsx", tileset());
        folder.write(
            "parts/tile.tj",
            R"({"type": "template", "tileset": {"firstgid": 3, "source": "../sets/a b.tsx"}, "object": {"gid": 3, "name": "door"}})");
        folder.write("parts/box.tx", "<template><object width='8' height='2' rotation='90'/></template>");
        const Scene scene =
            imported(map(objects("<object id='7' template='parts/tile.tj' x='0' y='32'/>"
                                 "<object id='8' template='parts/box.tx' rotation='0' width='5'/>"
                                 "<object id='9' template='parts/box.tx' x='3'><point/></object>")),
                     folder);
        QCOMPARE(scene.shapes.size(), 3U);
        const Shape& door = scene.shapes[0];
        QCOMPARE(door.id + " " + door.name + " " + door.layer + " " + door.tile, "7 door O t:0");
        QVERIFY(door.geometry == Geometry(Rect{1, 2, 4, 6}));
        QVERIFY(scene.shapes[1].geometry == Geometry(Rect{0, 0, 8, 2}));
        QVERIFY(scene.shapes[2].geometry == Geometry(Point{{3, 0}}));
        VERIFY_HAS(folder.carom({"convert", "m.json", "m.json"}).err, "never overwrites");
    }

    void sixDigitsStillTouch() {
        const Folder folder;
        folder.write("m.tmx", map(objects("<object x='1000.33' width='1000.33' height='9'/><object "
                                          "x='2000.67' width='9' height='9'/>")));
        QCOMPARE(folder.carom({"check", "m.tmx", "--gap", "1"}).exit, 0);
    }

    void roundingNeverHidesAWholePixel() {
        const Folder folder;
        folder.write("m.tmx", map(objects("<object id='1' x='100000' width='16' height='16'/>"
                                          "<object id='2' x='100017' width='16' height='16'/>"
                                          "<object id='3' x='2e+06' width='16' height='16'/>"
                                          "<object id='4' x='2.00001e+06' width='16' height='16'/>")));
        const QString table = folder.carom({"check", "m.tmx", "--gap", "2"}).out.simplified();
        VERIFY_HAS(table, "1 2 apart 1 ");
        VERIFY_HAS(table, "3 4 overlapping -6 ");
    }

    void eachPairHasItsOwnTolerance() {
        // At x = 20,000 a place is known to 0.05, but the heights are still exact.
        const Folder folder;
        folder.write("m.tmx", map(objects("<object id='1' x='20000' width='64' height='16'/>"
                                          "<object id='2' x='20064.1' width='64' height='16'/>"
                                          "<object id='3' x='20010' y='15.99' width='9' height='9'/>"
                                          "<object id='6' x='20128' y='15.98' width='9' height='9'/>"
                                          "<object id='4' width='64' height='16'/>"
                                          "<object id='5' x='64.001' width='9' height='9'/>")));
        VERIFY_HAS(folder.carom({"convert", "m.tmx", "s.carom"}).err,
                   R"("1" and 3 more: TMX keeps so few digits)");
        for (const char* file : {"m.tmx", "s.carom"}) {
            const QString table = folder.carom({"check", file, "--gap", "1"}).out.simplified();
            VERIFY_HAS(table, "1 3 overlapping -0.01 0, 1 4 5 apart 0.001 1, 0 1 2 touching");
            VERIFY_HAS(table, "2 6 touching -0.02");
        }
        VERIFY_HAS(folder.carom({"check", "m.tmx", "--gap", "1", "--tolerance", "0"}).out.simplified(),
                   "1 2 apart");
    }

    void objectsThatTouchedInTiledStillDo() {
        Random random(1);
        QByteArray pairs;
        for (int i = 0; i < 400; ++i) {
            // A beam at any angle, and a crate that stands on its far end.
            const Vec2 corner{3000.0 * (i % 20) + random.between(0, 99),
                              3000.0 * std::floor(i / 20.0) * (i % 2) + random.between(0, 99)};
            const double angle = random.between(-360, 360);
            const double beam = random.between(50, 1200);
            const Vec2 end = corner + direction(angle) * beam;
            pairs += QString::asprintf(
                         "<objectgroup name='%d'><object x='%g' y='%g' width='%g' height='20' rotation='%g'/>"
                         "<object x='%g' y='%g' width='20' height='20' rotation='%g'/></objectgroup>",
                         i, corner.x, corner.y, beam, angle, end.x, end.y, angle - 180)
                         .toUtf8();
        }
        const Folder folder;
        folder.write("m.tmx", map(pairs));
        VERIFY_HAS(folder.carom({"check", "m.tmx", "--same-layer", "--gap", "1"}).out,
                   " 0 collisions, 400 touching");
    }

    void otherFilesAreToldWhatTheyAre_data() {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const QByteArray& text, const char* message) { QTest::newRow(message) << text; };
        row(projectFile("resources/manual/editor.png"), "a picture (image/png)");
        row(projectFile("resources/icons/carom.svg"), "a picture (image/svg+xml)");
        row(tileset(), "a Tiled tileset, not a map; open a map that uses it");
        row(R"({"name": "t", "tilewidth": 16, "tileheight": 16})", "a Tiled tileset");
        row(R"({"type": "template", "object": {"width": 2}})", "a Tiled template");
        row(R"({"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}], "type": "world"})", "a Tiled world");
        row(R"({"patterns": []})", "a Tiled world, not a map; open one of the maps");
    }
    void otherFilesAreToldWhatTheyAre() {
        QFETCH(QByteArray, text);
        const Folder folder;
        folder.write("f", text);
        const Outcome outcome = folder.carom({"check", "f"});
        QCOMPARE(outcome.exit, 2);
        VERIFY_HAS(outcome.err, std::string("f: this is ") + QTest::currentDataTag());
    }

    void convertKeepsWhatAnExportWouldLose_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const QByteArray& text, const char* message) {
            QTest::newRow(message) << name << text;
        };
        row("m.tmx", map(tileset() + cells("encoding='csv'", "0,1")), "tiles would be lost");
        row("m.tmx", map("<imagelayer><image source='sky.png'/></imagelayer>"), "images would be lost");
        row("m.tmx", map(objects("<object type='door'/>")), "classes would be lost");
        row("m.tmj", R"({"type": "map", "tilewidth": 8, "properties": [{"name": "music", "value": "a"}]})",
            "properties would be lost");
        row("m.tmx", map("<objectgroup opacity='0.5'/>"), "\"opacity\" would be lost");
        row("m.json", R"({"type": "map", "tilewidth": 8})", "all of it would be lost");
        row("m.tmj", "{\n<<<<<<< ours\n\"tilewidth\": 8", "cannot be read");
    }
    void convertKeepsWhatAnExportWouldLose() {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        const Folder folder;
        folder.write("s.carom", QByteArray::fromStdString(formatScene(sceneOf({Point{}}))));
        folder.write(name, text);
        const Outcome refusal = folder.carom({"convert", "s.carom", name});
        QCOMPARE(refusal.exit, 2);
        VERIFY_HAS(refusal.err, QTest::currentDataTag());
        QCOMPARE(folder.carom({"simulate", "s.carom", "--frames", "1", "--trace", name}).exit, 2);
        QCOMPARE(folder.read(name), text);
        VERIFY_SUCCEEDS(folder.carom({"convert", "s.carom", name, "--force"}));
        VERIFY_SUCCEEDS(folder.carom({"convert", "s.carom", name})); // What Carom wrote, it may write again.
    }

    void anExportKeepsTheGridAndAWorldLeftOfZero() {
        const Folder folder;
        Scene scene = sceneOf({Point{{-50, 0}}});
        scene.settings.world.x = -100;
        folder.write("s.carom", QByteArray::fromStdString(formatScene(scene)));
        folder.write("m.tmx", map(objects("<object/>")));
        VERIFY_SUCCEEDS(folder.shell("carom convert s.carom m.tmx && carom check m.tmx --strict"));
        VERIFY_HAS(QString(folder.read("m.tmx")), R"(tilewidth="16")");
    }

    void exportsHaveTheKeysThatGamesRequire() {
        const Folder folder;
        folder.write("s.carom", QByteArray::fromStdString(formatScene(sceneOf({Point{}}))));
        const QJsonObject json = folder.shell("carom convert s.carom m.tmj && cat m.tmj").json();
        QCOMPARE(json["infinite"], false);
        QVERIFY(json["tiledversion"].isString());
        const QJsonValue layer = json["layers"][0];
        QVERIFY(layer["draworder"] == "index" && layer["x"] == 0 && layer["y"] == 0);
        const QString xml = folder.shell("carom convert s.carom m.tmx && cat m.tmx").out;
        for (const char* attribute : {R"( infinite="0")", " tiledversion=", R"( draworder="index")"})
            VERIFY_HAS(xml, attribute);
    }

    void imagesGiveSizesAndAreNeverOverwritten() {
        const Folder folder;
        const QByteArray text =
            map("<tileset firstgid='1' tilewidth='99' tileheight='99'><tile id='0'><image source='a.png'/>"
                "<objectgroup><object width='4' height='6'/></objectgroup></tile></tileset>" +
                cells("encoding='csv'", "1,0"));
        folder.write("m.tmx", text);
        VERIFY_HAS(folder.carom({"check", "m.tmx"}).err, R"(its image "a.png" cannot be read)");
        QVERIFY(QImage(10, 40, QImage::Format_Mono).save(folder.path("a.png")));
        QVERIFY(converted(folder, "m.tmx").shapes.at(0).geometry == Geometry(Rect{0, -24, 4, 6}));
        VERIFY_HAS(folder.carom({"render", "m.tmx", "a.png"}).err, "never overwrites");
        // The image has grown since the map noted its size.
        folder.write("m.tmx", QByteArray(text).replace("'a.png'", "'a.png' width='10' height='16'"));
        QVERIFY(converted(folder, "m.tmx").shapes.at(0).geometry == Geometry(Rect{0, -24, 4, 6}));
    }

    void aMapOpensHoweverATextEditorSavedIt() {
        using enum QStringConverter::Encoding;
        const auto nameIn = [](const char* declared, QStringConverter::Encoding real, bool marked) {
            const QString text = QString("<?xml version='1.0' encoding='%1'?>\n").arg(declared) +
                                 map(objects("<object id='1' name='é'/>"));
            QStringEncoder encode(real, marked ? QStringConverter::Flag::WriteBom
                                               : QStringConverter::Flag::Default);
            const Scene scene = imported(encode(text));
            return scene.shapes.empty() ? "" : scene.shapes[0].name;
        };
        QCOMPARE(nameIn("ISO-8859-1", Latin1, false), "é");
        QCOMPARE(imported(QStringEncoder(Utf16BE)(QString("\n" + map(objects("<object/>"))))).shapes.size(),
                 1U);
        for (const char* declared : {"UTF-8", "UTF-16"})
            for (const auto real : {Utf8, Utf16LE, Utf16BE})
                for (const bool marked : {false, true})
                    QCOMPARE(nameIn(declared, real, marked), "é");
    }

    void slipsThatTiledLetsPassGetAWarning() {
        const Folder folder;
        folder.write("m.tmx", map(tileset("tilecount='1'", "<image source='t.png'/>") +
                                  cells("encoding='csv'", "1,9") + objects("<object id='4' widht='17'/>")));
        const Outcome outcome = folder.carom({"check", "m.tmx"});
        QCOMPARE(outcome.exit, 0);
        VERIFY_HAS(outcome.err, R"(object 4: the key "widht" has no effect (did you mean "width"?))");
        VERIFY_HAS(outcome.err, "the tile 9 is past the end of its tileset");
    }

    /// The widths are those that Tiled 1.8.2 keeps when it saves such a tileset again.
    void ofShapesGivenTwiceTheLaterCount_data() {
        QTest::addColumn<QByteArray>("tiles");
        QTest::addColumn<QList<double>>("widths");
        const QByteArray first = "<tile id='0'>" + objects("<object width='3' height='1'/>");
        const QByteArray second = objects("<object width='5' height='1'/>") + "</tile>";
        QTest::newRow("two entries") << QByteArray(first + "</tile><tile id='0'>" + second) << QList{5.0};
        QTest::newRow("two groups") << QByteArray(first + second) << QList{5.0};
        QTest::newRow("the later is empty")
            << QByteArray(first + "</tile><tile id='0'><objectgroup/></tile>") << QList<double>{};
    }
    void ofShapesGivenTwiceTheLaterCount() {
        QFETCH(QByteArray, tiles);
        const Folder folder;
        const Scene scene = imported(map("<tileset firstgid='1' tilewidth='16' tileheight='16'>" + tiles +
                                         "</tileset>" + cells("encoding='csv'", "1,0")),
                                     folder);
        QList<double> widths;
        for (const Shape& shape : scene.shapes)
            widths << std::get<Rect>(shape.geometry).width;
        QTEST(widths, "widths");
        VERIFY_HAS(folder.carom({"check", "m.json"}).err, "tile 0: its shapes are given more than once");
    }

    void damageIsNamed_data() {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const QByteArray& text, const char* message) { QTest::newRow(message) << text; };
        row(map("", "orientation='hexagonal'"), "m.tmx, line 1: the map is hexagonal");
        row(map("<tileset source='http://maps.invalid/gone.tsx'/>"), "gone.tsx\" is missing");
        row(map(tileset() + cells("encoding='csv'", "1")), "1 cells, and 2 are declared (in layer \"L\")");
        row(map(cells("encoding='csv'", "0,9")), "no tileset has the tile 9");
        row(map(cells("encoding='base64' compression='zlib'",
                      qCompress(QByteArray(1 << 20, 0)).mid(4).toBase64())),
            "does not hold the 2 cells");
        row(map("<layer width='99999' height='99999'><data/></layer>"), "a map has at most");
        row(map(objects("<object id='4' x='1,5'/>")), "line 2: object 4: \"x\" must be a number");
        row("<!DOCTYPE map [<!ENTITY a 'b'>]>" + map(""), "entities");
        row(map(QByteArray("<group>").repeated(100)), "levels of nesting");
        row(R"({"type": "map", "tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup", "objects": [{"x": null}]}]})",
            "not \"null\"");
        row(map("<layer>"), "not valid XML");
        row(map("<layer name='L'/>"), R"(layer "L": it has no data)");
        row(map(objects("<object id='4'><polygon points='1,1 x'/></object>")),
            R"(object 4: "x" is not a point)");
        row(R"({"tilewidth": 8, "tileheight": 8, "type": "map", "layers": [{"name": "L", "objects": []}]})",
            R"(layer "L": "type" must be)");
    }
    void damageIsNamed() {
        QFETCH(QByteArray, text);
        const Folder folder;
        folder.write("m.tmx", text);
        const Outcome outcome = folder.carom({"check", "m.tmx"});
        QCOMPARE(outcome.exit, 2);
        VERIFY_HAS(outcome.err, QTest::currentDataTag());
    }

    void tiledReadsWhatIsExported() {
        Scene scene = sceneOf({Rect{10, 20, -30, 40, 25}, Circle{{5, 6}, 7}, Point{{1, 2}},
                               Polygon{{{3, 3}, {9, 3}, {5, 8}}}, Polyline{{{7, 7}, {0, 1}}},
                               Capsule{{20, 20}, {20, 50}, 4}});
        scene.shapes[0].name = "<\"&墙>";
        scene.shapes[5].layer = "a & b";
        const Folder folder;
        folder.write("s.carom", QByteArray::fromStdString(formatScene(scene)));
        for (const QString name : {"m.tmx", "m.tmj"}) {
            QCOMPARE(folder.carom({"convert", "s.carom", name}).exit, 0);
            QCOMPARE(folder
                         .shell("HOME=$PWD QT_QPA_PLATFORM=offscreen tiled --export-map json " + name +
                                " by-tiled.json")
                         .exit,
                     0);
            // What Tiled adds to it is nothing that another export would lose.
            VERIFY_SUCCEEDS(folder.shell("cp by-tiled.json again.tmj && carom convert s.carom again.tmj"));
            for (const QString& source : {name, QString("by-tiled.json")}) {
                const Scene back = converted(folder, source);
                QCOMPARE(back.shapes.size(), scene.shapes.size());
                QCOMPARE(back.shapes[0].name + back.shapes[5].layer,
                         scene.shapes[0].name + scene.shapes[5].layer);
                for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
                    VERIFY_NEAR(bounds(back.shapes[i].geometry).min, bounds(scene.shapes[i].geometry).min,
                                1e-9);
                    VERIFY_NEAR(bounds(back.shapes[i].geometry).max, bounds(scene.shapes[i].geometry).max,
                                1e-9);
                }
            }
        }
    }
};

CAROM_TEST_SUITE(TiledTest)
#include "tiled_test.moc"
