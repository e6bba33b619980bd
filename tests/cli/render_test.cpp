#include "support/body_scenes.h"
#include "support/checks.h"
#include "support/command.h"
#include "support/workloads.h"

#include <carom/scene_file.h>

#include <QImage>
#include <QPainter>

#ifdef QT_SVG_LIB
#include <QSvgRenderer>
#endif
#include <QXmlStreamReader>

using namespace carom;
using namespace carom::test;

namespace {

void writeScene(const Folder& folder) {
    const Scene scene =
        sceneOf({Rect{100, 100, 100, 100}, Rect{150, 150, 100, 100}, Ball{{105, 405}, 20, {200, 0}}});
    folder.write("s.carom", QByteArray::fromStdString(formatScene(scene)));
}

/// At a size of 832, the world is drawn at 100% within a margin of 16.
QColor colorAt(const QImage& image, int x, int y) {
    return image.pixelColor(x + 16, y + 16);
}

/// Every pixel is different, and one corner of each tile is half transparent.
void writePicture(const Folder& folder, const QString& name, QSize size) {
    QImage image(size, QImage::Format_ARGB32);
    for (int x = 0; x < size.width(); ++x)
        for (int y = 0; y < size.height(); ++y)
            image.setPixel(x, y,
                           x == 3 && y == 3 ? 0xffff00ff
                                            : qRgba(x * 7 % 256, y * 11 % 256, (x * y) % 256,
                                                    x % 9 < 3 && y % 9 < 3 ? 128 : 255));
    QVERIFY(image.save(folder.path(name)));
}

} // namespace

class RenderTest : public QObject {
    Q_OBJECT
private slots:
    void picturesShowTheHighlightsAtTheMomentAsked() {
        const Folder folder;
        writeScene(folder);
        QCOMPARE(folder.shell("carom render s.carom p.png --size 832 --time 1").err, "");
        std::vector images{QImage(folder.path("p.png"))};
#ifdef QT_SVG_LIB
        QCOMPARE(folder.shell("carom render s.carom p.svg --size 832 --time 1").err, "");
        {
            QPainter painter(&images.emplace_back(832, 632, QImage::Format_RGB32));
            QSvgRenderer(folder.path("p.svg")).render(&painter);
        }
#endif
        for (const QImage& image : images) {
            QCOMPARE(image.size(), QSize(832, 632));
            QVERIFY(colorAt(image, 125, 125).red() > colorAt(image, 125, 125).blue() + 20);
            QVERIFY(colorAt(image, 305, 405).red() < 100 && colorAt(image, 105, 405).red() > 240);
        }
    }

    void aBodyAndItsStrobeAreDrawnTurned() {
        // The bar stands upright at x = 300 after 1 s, and lies flat again at x = 500 after 2 s.
        Scene scene = sceneOf({Rect{0, 295, 200, 10}});
        scene.shapes[0].body = RigidBody{.velocity = {200, 0}, .spin = 90};
        scene.settings.simulation.edges.modes.fill(EdgeMode::Open);
        scene.settings.view = View{.trail = "strobe", .trailSeconds = 10};
        const Folder folder;
        folder.write("s.carom", QByteArray::fromStdString(formatScene(scene)));
        const QString render = "carom render s.carom --scale 1 --show shapes,trails,ghosts ";
        VERIFY_SUCCEEDS(
            folder.shell(render + "p.png --time 2 && " + render + "f.png --every-frame --time 0.05"));
        const QImage image(folder.path("p.png"));
        const QColor blank = image.pixelColor(300, 100);
        QVERIFY(image.pixelColor(300, 210) != blank && image.pixelColor(360, 300) == blank);
        QVERIFY(image.pixelColor(590, 303) != blank && image.pixelColor(500, 210) == blank);
        QVERIFY(QImage(folder.path("f-00003.png")) != QImage(folder.path("f-00000.png")));
    }

    void aPictureExplainsABodysHit() {
        SKIP_WITHOUT_SVG();
        const Folder folder;
        folder.write("s.carom", QByteArray::fromStdString(formatScene(ballAndRod())));
        VERIFY_SUCCEEDS(folder.shell("carom render s.carom p.svg --time 1.001 --show shapes,explanation"));
        for (const char* words : {"r₂×n = 25 px", "Impulse: 90 kg·px/s", "b after: 45 px/s"})
            VERIFY_HAS(QString(folder.read("p.svg")), words);
    }

    void showPicksWhatIsDrawnAndScaleGivesTheWorld() {
        const Folder folder;
        writeScene(folder);
        const auto draw = [&](const QString& list) {
            folder.shell("rm -f p.png; carom render --show " + list + " s.carom p.png --time 1 --scale 0.5");
            return QImage(folder.path("p.png"));
        };
        const auto isBlank = [](const QImage& image, int x, int y) {
            return image.pixelColor(x, y) == Qt::white;
        };
        QCOMPARE(draw("shapes").size(), QSize(400, 300));
        // A rect, the ball's trail, and its arrow.
        for (const auto& [list, at] :
             {std::pair("shapes", QPoint(60, 60)), {"Trails,grid", {102, 202}}, {"arrows", {172, 202}}}) {
            QVERIFY2(!isBlank(draw(list), at.x(), at.y()), list);
            QVERIFY2(isBlank(draw("notes"), at.x(), at.y()), list);
        }
        VERIFY_HAS(folder.shell("carom render s.carom p.png --show trail").err, "did you mean");
        VERIFY_HAS(folder.shell("carom render s.carom p.png --scale 100").err, "80000 by 60000 pixels");
        VERIFY_HAS(folder.shell("carom render s.carom p.png --slow 2").err, "for films");
    }

    void notesAreTextInAPicture() {
        SKIP_WITHOUT_SVG();
        const Folder folder;
        folder.write("s.carom", R"({"notes": [{"x": 0, "y": -30, "text": "a <b> & c"}], "shapes": []})");
        VERIFY_SUCCEEDS(folder.shell("carom render s.carom p.svg"));
        VERIFY_HAS(QString(folder.read("p.svg")), "a &lt;b&gt; &amp; c");
    }

    void slowMotionHasMoreFrames() {
        const Folder folder;
        writeScene(folder);
        VERIFY_SUCCEEDS(
            folder.shell("carom render s.carom f.png --every-frame --time 0.05 --slow 4 --size 64"));
        QCOMPARE(folder.files().size(), 13 + 1);
    }

    void filmsHaveEveryFrame() {
        const Folder folder;
        writeScene(folder);
        QCOMPARE(folder.shell("carom render s.carom f.png --every-frame --time 0.05 --size 64").exit, 0);
        QCOMPARE(folder.files(),
                 (QStringList{"f-00000.png", "f-00001.png", "f-00002.png", "f-00003.png", "s.carom"}));
        SKIP_ON_WINDOWS("ffmpeg");
        const QString count = " --time 0.5 --size 200 && ffprobe -v error -count_frames -show_entries "
                              "stream=nb_read_frames -of csv=p=0 ";
        QCOMPARE(folder.shell("carom render s.carom f.mp4" + count + "f.mp4").out.trimmed(), "31");
        VERIFY_NEAR(folder.shell("carom render s.carom f.gif" + count + "f.gif").out.toDouble(),
                    31 * 50 / 60.0, 1);
    }

    void theShortestFilmsHaveAFrame() {
        SKIP_ON_WINDOWS("ffmpeg");
        const Folder folder;
        writeScene(folder);
        folder.write("fast.carom", R"({"simulation": {"fps": 1000}, "shapes": []})");
        for (const QString film :
             {"s.carom f.gif --time 0", "fast.carom f.gif --time 0.003", "s.carom f.mp4 --time 0"}) {
            VERIFY_SUCCEEDS(folder.shell("carom render --size 64 " + film));
            QCOMPARE(
                folder
                    .shell("ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 " +
                           film.section(' ', 1, 1))
                    .out.trimmed(),
                "1");
        }
    }

    void aFilmIsJudgedByItselfAndNotByWhatFfmpegSays() {
        SKIP_ON_WINDOWS("ffmpeg");
        const Folder folder;
        writeScene(folder);
        const auto render = [&](const QString& film, const QByteArray& afterwards) {
            folder.write("bin/ffmpeg", "#!/bin/sh\necho libfoo: no version information >&2\n\"$REAL\" "
                                       "\"$@\"\nfor last; do :; done\n" +
                                           afterwards);
            return folder.shell("chmod +x bin/ffmpeg; REAL=$(command -v ffmpeg) PATH=$PWD/bin:$PATH carom "
                                "render s.carom --size 64 --time 0.1 " +
                                film);
        };
        for (const QString film : {"f.gif", "f.mp4"}) {
            QCOMPARE(render(film, "truncate -s -9 \"$last\"").exit, 2);
            QVERIFY(folder.read(film).isEmpty());
            VERIFY_SUCCEEDS(render(film, "true"));
        }
    }

    void aMissingFfmpegIsNamed() {
        const Folder folder;
        writeScene(folder);
        const Outcome outcome = folder.shell("PATH=$0 carom render s.carom f.gif");
        QCOMPARE(outcome.exit, 2);
        VERIFY_HAS(outcome.err, "need ffmpeg");
        QCOMPARE(folder.files(), QStringList{"s.carom"});
    }

    void artIsWhatTiledDraws_data() {
        QTest::addColumn<QByteArray>("layers");
        const auto layer = [](const QByteArray& attributes, const QByteArray& gids) {
            return "<layer width='4' height='2' " + attributes + "><data encoding='csv'>" + gids +
                   "</data></layer>";
        };
        const QByteArray flips =
            "1,2147483650,1073741827,3221225476,536870917,2684354566,1610612737,3758096386";
        QTest::newRow("flips") << layer("", flips);
        QTest::newRow("groups") << layer("", "1,2,3,4,5,6,1,2") +
                                       "<group opacity='0.5' tintcolor='#ff8040'>" +
                                       layer("opacity='0.8' tintcolor='#80ffff'", flips) +
                                       layer("visible='0'", flips) + "</group>";
        QTest::newRow("large tiles") << layer("", "0,0,0,0,20,536870932,2147483668,0");
        QTest::newRow("shifted and animated tiles") << layer("", "0,0,0,0,30,31,0,0");
        QTest::newRow("objects") << QByteArray(
            "<objectgroup><object gid='20' x='9' y='30'/><object gid='2147483650' x='4' y='20' width='16' "
            "height='16'/><object gid='3' x='40' y='4' rotation='90'/><object gid='4' x='30' y='30' "
            "visible='0'/></objectgroup>");
        QTest::newRow("an image layer")
            << QByteArray("<imagelayer opacity='0.7'><image source='tall.png' trans='ff00ff'/></imagelayer>");
        QTest::newRow("one that repeats")
            << QByteArray("<imagelayer repeatx='1'><image source='tall.png'/></imagelayer>");
        QTest::newRow("offsets")
            << "<group offsetx='-3' offsety='-2'>" + layer("offsetx='-2' offsety='-1'", flips) +
                   "<imagelayer offsetx='1'><image source='tall.png'/></imagelayer></group>";
    }
    void artIsWhatTiledDraws() {
        QFETCH(QByteArray, layers);
        const Folder folder;
        writePicture(folder, "sheet.png", {54, 37});
        writePicture(folder, "tall.png", {20, 28});
        folder.write("m.tmx",
                     "<map orientation='orthogonal' width='4' height='2' tilewidth='16' tileheight='16'>"
                     "<tileset firstgid='1' name='a' tilewidth='16' tileheight='16' margin='2' "
                     "spacing='1'><image source='sheet.png'/></tileset>"
                     "<tileset firstgid='20' name='b' tilewidth='20' tileheight='28'><tile id='0'><image "
                     "source='tall.png'/></tile></tileset>"
                     "<tileset firstgid='30' name='c' tilewidth='16' tileheight='16'><tileoffset x='3' "
                     "y='-5'/><image source='sheet.png'/><tile id='1'><animation><frame tileid='4' "
                     "duration='9'/></animation></tile></tileset>" +
                         layers + "</map>");
        VERIFY_SUCCEEDS(folder.shell("carom render m.tmx own.png --show art --scale 1 && HOME=$PWD "
                                     "QT_QPA_PLATFORM=offscreen tmxrasterizer m.tmx tiled.png"));
        const QImage own =
            QImage(folder.path("own.png")).convertToFormat(QImage::Format_ARGB32_Premultiplied);
        const QImage tiled =
            QImage(folder.path("tiled.png")).convertToFormat(QImage::Format_ARGB32_Premultiplied);
        QCOMPARE(own.size(), QSize(64, 32));
        // Tiled widens its picture by the layers' offsets, which here go left and up.
        const QSize margin = tiled.size() - own.size();
        for (int x = 0; x < own.width(); ++x)
            for (int y = 0; y < own.height(); ++y)
                for (const unsigned shift : {0, 8, 16, 24})
                    QVERIFY2(std::abs(qBlue(own.pixel(x, y) >> shift) -
                                      qBlue(tiled.pixel(x + margin.width(), y + margin.height()) >> shift)) <=
                                 2,
                             concat(x, ", ", y, ": ", own.pixel(x, y), " is not ",
                                    tiled.pixel(x + margin.width(), y + margin.height()))
                                 .c_str());
    }

    void anyTextGivesWellFormedXml() {
        SKIP_WITHOUT_SVG();
        const Folder folder;
        folder.write("s.carom", QByteArray(R"({"title": "@", "layers": [{"name": "@"}],
            "notes": [{"x": 10, "y": 10, "text": "@\r\nnext"}],
            "shapes": [{"type": "ball", "x": 400, "y": 300, "radius": 9, "id": "@", "layer": "@"}]})")
                                    .replace("@", R"(a\u000bb\u0000\uffff\ufffe<&]]>)"));
        VERIFY_SUCCEEDS(folder.carom({"render", "s.carom", "o.svg", "--show", "shapes,notes,labels"}));
        VERIFY_SUCCEEDS(folder.carom({"convert", "s.carom", "o.tmx"}));
        for (const char* name : {"o.svg", "o.tmx"}) {
            QXmlStreamReader xml(folder.read(name));
            while (!xml.atEnd())
                xml.readNext();
            QVERIFY2(!xml.hasError(), qPrintable(name + xml.errorString()));
            VERIFY_HAS(QString(folder.read(name)), R"(a\x0bb\x00\uffff\ufffe&lt;)");
        }
        VERIFY_HAS(QString(folder.read("o.svg")), ">next<");
        QVERIFY(!folder.read("o.svg").contains("\\x0d"));
    }

    void anImageWithoutANameIsAnErrorOfItsLine() {
        const Folder folder;
        for (const QByteArray name : {"", "a\\u0000b"}) {
            folder.write("s.carom", R"({"shapes": [], "images": [
                {"file": "a.png", "width": 1, "height": 1},
                {"file": ")" + name + R"(", "width": 1, "height": 1}]})");
            const Outcome outcome = folder.carom({"check", "s.carom"});
            QCOMPARE(outcome.exit, 2);
            VERIFY_HAS(outcome.err, R"(s.carom, line 3: images: "file" must be the name of a file)");
        }
    }

    void noPathGivesARawFilesystemError() {
        const Folder folder;
        writeScene(folder);
        folder.write("i.carom", R"({"shapes": [], "images": [{"file": "a.png", "width": 1, "height": 1}]})");
        for (const char* line :
             {"carom check s.carom --write-baseline ''", "carom convert i.carom ''", "carom lint ''",
              "mkdir gone && cd gone && rmdir ../gone && carom check ../i.carom"}) {
            const Outcome outcome = folder.shell(line);
            QCOMPARE(outcome.exit, 2);
            QVERIFY2(!outcome.err.contains("filesystem error") && !outcome.err.contains("carom: :"),
                     qPrintable(outcome.err));
        }
    }

    void anImageThatCannotBeDrawnIsOnlyANote() {
        const Folder folder;
        folder.write("huge.pbm", "P4 9000 9000 ");
        folder.write("bad.png", "no picture");
        folder.write("m.tmx", "<map width='4' height='4' tilewidth='16' tileheight='16'>"
                              "<imagelayer><image source='gone.png'/></imagelayer>"
                              "<imagelayer><image source='huge.pbm'/></imagelayer>"
                              "<imagelayer><image source='bad.png'/></imagelayer></map>");
        const Outcome outcome = folder.carom({"render", "m.tmx", "m.png", "--show", "art"});
        VERIFY_SUCCEEDS(outcome);
        for (const char* cause : {"it is missing", "9000 by 9000 pixels", "it is damaged"})
            VERIFY_HAS(outcome.err, cause);
    }
};

CAROM_TEST_SUITE(RenderTest)
#include "render_test.moc"
