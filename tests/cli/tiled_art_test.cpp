// Blend modes, opacity from templates, and images that are maps or are embedded.

#include "geometry/basics.h"
#include "support/checks.h"
#include "support/command.h"

#include <carom/scene_file.h>

#include <QImage>

using namespace carom;
using namespace carom::test;

namespace {

QByteArray mapOf(const QByteArray& body, const QByteArray& attributes = "width='2' height='2'") {
    return "<map orientation='orthogonal' tilewidth='8' tileheight='8' " + attributes + ">" + body + "</map>";
}

QByteArray imageNamed(const QByteArray& source) {
    return "<image source='" + source + "'/>";
}

QByteArray tilesetOf(const QByteArray& contents) {
    return "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8'>" + contents + "</tileset>";
}

QByteArray cellsOf(const QByteArray& gids, const QByteArray& attributes = {}) {
    return "<layer width='2' height='2' " + attributes + "><data encoding='csv'>" + gids + "</data></layer>";
}

QByteArray imageLayerOf(const QByteArray& source, const QByteArray& attributes = {}) {
    return "<imagelayer " + attributes + ">" + imageNamed(source) + "</imagelayer>";
}

void writeGrey(const Folder& folder, const QString& name, int grey) {
    QImage image(8, 8, QImage::Format_RGB32);
    image.fill(qRgb(grey, grey, grey));
    QVERIFY(image.save(folder.path(name)));
}

/// Two tiles, in which every pixel is different.
void writeTiles(const Folder& folder) {
    QImage image(16, 8, QImage::Format_RGB32);
    for (int x = 0; x < image.width(); ++x)
        for (int y = 0; y < image.height(); ++y)
            image.setPixel(x, y, qRgb(x * 15, y * 30, 90));
    QVERIFY(image.save(folder.path("tiles.png")));
}

QImage pictureIn(const Folder& folder, const QString& name) {
    return QImage(folder.path(name)).convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

Outcome render(const Folder& folder, const QString& map = "m.tmx", const QString& show = "art") {
    QFile::remove(folder.path("own.png"));
    return folder.carom({"render", map, "own.png", "--show", show, "--scale", "1"});
}

} // namespace

class TiledArtTest : public QObject {
    Q_OBJECT
private slots:
    /// By the formulas of the SVG compositing specification, to which Tiled's manual refers.
    void layersBlend_data() {
        QTest::addColumn<double>("result");
        const auto row = [](const char* mode, double result) { QTest::newRow(mode) << result; };
        constexpr double below = 0.6;
        constexpr double above = 0.2;
        row("normal", above);
        row("add", below + above);
        row("multiply", below * above);
        row("screen", below + above - below * above);
        row("overlay", 1 - 2 * (1 - below) * (1 - above));
        row("darken", above);
        row("lighten", below);
        row("color-dodge", below / (1 - above));
        row("color-burn", 0);
        row("hard-light", 2 * below * above);
        row("soft-light", below - (1 - 2 * above) * below * (1 - below));
        row("difference", below - above);
        row("exclusion", below + above - 2 * below * above);
    }
    void layersBlend() {
        QFETCH(double, result);
        const Folder folder;
        writeGrey(folder, "below.png", 153);
        writeGrey(folder, "above.png", 51);
        for (const double opacity : {1.0, 0.5}) {
            // A cell, a tile object and an image, each in its own corner. The fourth corner stays as it was.
            const QByteArray mode =
                QString("mode='%1' opacity='%2'").arg(QTest::currentDataTag()).arg(opacity).toUtf8();
            folder.write("m.tmx", mapOf(tilesetOf(imageNamed("above.png")) +
                                        imageLayerOf("below.png", "repeatx='1' repeaty='1'") +
                                        cellsOf("1,0,0,0", mode) + "<objectgroup " + mode +
                                        "><object gid='1' x='8' y='8'/></objectgroup>" +
                                        imageLayerOf("above.png", mode + " offsety='8'")));
            VERIFY_SUCCEEDS(render(folder));
            const QImage own = pictureIn(folder, "own.png");
            for (const QPoint point : {QPoint(4, 4), QPoint(12, 4), QPoint(4, 12)})
                VERIFY_NEAR(1.0 * qRed(own.pixel(point)), 255 * result * opacity + 153 * (1 - opacity), 2);
            QCOMPARE(own.pixel(12, 12), qRgb(153, 153, 153));
        }
    }

    void aLayerBlendsWithTheBackground() {
        const Folder folder;
        writeGrey(folder, "above.png", 51);
        folder.write("m.tmx", mapOf(imageLayerOf("above.png", "mode='add'"),
                                    "width='2' height='2' backgroundcolor='#999999'"));
        VERIFY_SUCCEEDS(render(folder, "m.tmx", "art,shapes"));
        QCOMPARE(pictureIn(folder, "own.png").pixel(4, 4), qRgb(204, 204, 204));
    }

    void anInstanceHasItsTemplatesOpacity() {
        const Folder folder;
        writeTiles(folder);
        folder.write("ghost.tx", "<template><object width='8' height='8' opacity='0.2'/></template>");
        folder.write("m.tmx",
                     mapOf(tilesetOf(imageNamed("tiles.png")) +
                           "<objectgroup><object template='ghost.tx' gid='1' y='8'/>"
                           "<object template='ghost.tx' gid='1' x='8' y='8' opacity='1'/></objectgroup>"));
        VERIFY_SUCCEEDS(render(folder));
        VERIFY_NEAR(1.0 * qAlpha(pictureIn(folder, "own.png").pixel(4, 4)), 51.0, 1);
        QCOMPARE(qAlpha(pictureIn(folder, "own.png").pixel(12, 4)), 255);
    }

    void mapsAndEmbeddedImagesAreWhatTiledDraws_data() {
        QTest::addColumn<QByteArray>("image");
        for (const char* map : {"plain.tmx", "plain.json", "shifted.tmx", "infinite.tmx", "twice.tmx"})
            QTest::newRow(map) << imageNamed(map);
        QTest::newRow("embedded") << QByteArray(
            "<image format='png'><data encoding='base64'>PNG</data></image>");
    }
    void mapsAndEmbeddedImagesAreWhatTiledDraws() {
        QFETCH(QByteArray, image);
        const Folder folder;
        writeTiles(folder);
        image.replace("PNG", folder.read("tiles.png").toBase64());
        const QByteArray tiles = tilesetOf(imageNamed("tiles.png"));
        folder.write("plain.tmx", mapOf(tiles + cellsOf("2,0,2147483649,1"),
                                        "width='2' height='2' backgroundcolor='#204060'"));
        folder.write("shifted.tmx", mapOf(tiles + cellsOf("2,1,1,2", "offsetx='-3' offsety='2'")));
        folder.write(
            "infinite.tmx",
            mapOf(tiles +
                      "<layer><data encoding='csv'><chunk x='-16' y='16' width='2' height='2'>1,2,2,0</chunk>"
                      "</data></layer>",
                  "infinite='1'"));
        folder.write("twice.tmx", mapOf(tilesetOf(imageNamed("plain.tmx")) + cellsOf("4,3,2,1")));
        const QString tiled = "HOME=$PWD QT_QPA_PLATFORM=offscreen ";
        VERIFY_SUCCEEDS(folder.shell(tiled + "tiled --export-map json plain.tmx plain.json"));
        // As a sheet, and as the image of one tile, whose size then places it.
        for (const QByteArray& body :
             {QByteArray(tilesetOf(image) + cellsOf("2,1,1,2")),
              QByteArray(tilesetOf("<tile id='0'>" + image + "</tile>") + cellsOf("0,0,1,0"))}) {
            folder.write("m.tmx", mapOf(body));
            QCOMPARE(render(folder).err, "");
            // Not every release of Tiled draws an embedded sheet, so it gets the same image as a file.
            if (image.contains("base64"))
                folder.write("m.tmx", mapOf(body).replace(image, imageNamed("tiles.png")));
            VERIFY_SUCCEEDS(folder.shell(tiled + "tmxrasterizer m.tmx tiled.png"));
            QCOMPARE(pictureIn(folder, "own.png"), pictureIn(folder, "tiled.png"));
        }
    }

    void aMapThatIsATilesImageGivesItItsSize() {
        const Folder folder;
        folder.write("tall.tmx", mapOf("", "width='1' height='5'"));
        folder.write(
            "m.tmx",
            mapOf(tilesetOf("<tile id='0'><image source='tall.tmx' width='8' height='8'/><objectgroup>"
                            "<object width='4' height='6'/></objectgroup></tile>") +
                  cellsOf("1,0,0,0")));
        VERIFY_SUCCEEDS(folder.carom({"convert", "m.tmx", "s.carom"}));
        QVERIFY(parseScene(folder.read("s.carom").toStdString()).scene.shapes.at(0).geometry ==
                Geometry(Rect{0, 8 - 40, 4, 6}));
    }

    void aMapThatCannotBeAnImageIsOnlyANote() {
        const Folder folder;
        writeGrey(folder, "grey.png", 51);
        folder.write("loop.tmx", mapOf(imageLayerOf("grey.png") + imageLayerOf("m.tmx")));
        folder.write("huge.tmx", mapOf("", "width='9000' height='9000'"));
        folder.write("bad.tmx", "<map");
        const auto notesOn = [&](const QByteArray& image) {
            folder.write("m.tmx", mapOf(imageLayerOf(image)));
            const Outcome outcome = render(folder);
            return outcome.exit == 0 ? outcome.err : "";
        };
        VERIFY_HAS(notesOn("huge.tmx"), "72000 by 72000 pixels");
        VERIFY_HAS(notesOn("bad.tmx"), "not valid XML");
        VERIFY_HAS(notesOn("loop.tmx"),
                   "m.tmx: this image is not drawn: it is a map that would be an image in itself");
        QCOMPARE(pictureIn(folder, "own.png").pixel(4, 4), qRgb(51, 51, 51));
    }

    void mapsNestEightDeep() {
        const Folder folder;
        writeGrey(folder, "grey.png", 51);
        for (int i = 0; i <= 9; ++i)
            folder.write(QString("%1.tmx").arg(i),
                         mapOf(imageLayerOf(i == 0 ? "grey.png" : QByteArray::number(i - 1) + ".tmx")));
        QCOMPARE(render(folder, "8.tmx").err, "");
        QCOMPARE(pictureIn(folder, "own.png").pixel(4, 4), qRgb(51, 51, 51));
        VERIFY_HAS(render(folder, "9.tmx").err, "0.tmx: this image is not drawn: the limit is 8 levels");
    }
};

CAROM_TEST_SUITE(TiledArtTest)
#include "tiled_art_test.moc"
