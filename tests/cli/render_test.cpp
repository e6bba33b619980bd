#include "support/checks.h"
#include "support/command.h"
#include "support/workloads.h"

#include <carom/scene_file.h>

#include <QImage>
#include <QPainter>
#include <QSvgRenderer>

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

} // namespace

class RenderTest : public QObject {
    Q_OBJECT
private slots:
    void picturesShowTheHighlightsAtTheMomentAsked() {
        const Folder folder;
        writeScene(folder);
        const Outcome outcome = folder.shell(
            "for f in p.png p.svg; do carom render s.carom $f --size 832 --time 1 || exit; done");
        QCOMPARE(outcome.err, "");
        QImage fromSvg(832, 632, QImage::Format_RGB32);
        {
            QPainter painter(&fromSvg);
            QSvgRenderer(folder.path("p.svg")).render(&painter);
        }
        for (const QImage& image : {QImage(folder.path("p.png")), fromSvg}) {
            QCOMPARE(image.size(), QSize(832, 632));
            QVERIFY(colorAt(image, 125, 125).red() > colorAt(image, 125, 125).blue() + 20);
            QVERIFY(colorAt(image, 305, 405).red() < 100 && colorAt(image, 105, 405).red() > 240);
        }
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
        const QString count = " --time 0.5 --size 200 && ffprobe -v error -count_frames -show_entries "
                              "stream=nb_read_frames -of csv=p=0 ";
        QCOMPARE(folder.shell("carom render s.carom f.mp4" + count + "f.mp4").out.trimmed(), "31");
        VERIFY_NEAR(folder.shell("carom render s.carom f.gif" + count + "f.gif").out.toDouble(),
                    31 * 50 / 60.0, 1);
    }

    void theShortestFilmsHaveAFrame() {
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
};

QTEST_GUILESS_MAIN(RenderTest)
#include "render_test.moc"
