// Each way in which saving or exporting could cost somebody's work.

#include "strings/strings.h"
#include "support/command.h"
#include "support/session.h"

#include <carom/scene_file.h>

#include <QAbstractButton>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>

using namespace carom;
using namespace carom::test;

namespace {

/// A window with level.carom open, in a folder of its own.
struct Saved : Session {
    explicit Saved(const std::string& text = formatScene(oneRect())) {
        QDir().mkpath(folder.filePath("levels"));
        write(text);
        if (!editor.file.open(path))
            qFatal("the scene did not open");
        const Vec2 size = window.canvas().camera().size;
        window.canvas().setCamera({size / 2, 1, size});
    }

    void write(const std::string& text) const { writeFile(toPath(path), text); }
    std::string onDisk() const { return readFile(toPath(path)); }
    QString notice() { return widget<QLabel>("Notice").text(); }

    QString path = folder.filePath("levels/level.carom");
};

} // namespace

class LostWorkTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void aHandEditWithATypoIsNotReplacedUnasked() {
        Saved s;
        s.write("{ an hour's work");
        VERIFY_SOON(s.notice().contains("Not reloaded"));
        QVERIFY(s.window.isWindowModified()); // It holds the only good copy.
        s.answer("Cancel");
        s.keys("Ctrl+S");
        VERIFY_HAS(s.message, "has changed on disk");
        QCOMPARE(s.onDisk(), "{ an hour's work");
        s.answer("Save As…");
        s.chooseFile(s.folder.filePath("mine"));
        s.keys("Ctrl+S");
        QCOMPARE(s.onDisk(), "{ an hour's work");
        QVERIFY(withoutView(loadScene(toPath(s.folder.filePath("mine.carom"))).scene) == oneRect());
        QVERIFY(!s.window.isWindowModified());
    }

    void aChangeWhileADialogIsUpIsSeen() {
        Saved s;
        s.drag({140, 130}, {190, 130});
        s.onDialog([&](QWidget&) { s.write(formatScene(oneRect(7))); });
        s.answer("Save");
        // And again, while the question about the first change is up.
        s.onDialog([&](QWidget&) { s.write(formatScene(oneRect(8))); });
        s.answer("Replace");
        s.answer("Cancel");
        QVERIFY(!s.window.close());
        QVERIFY(!s.awaitsDialog());
        QCOMPARE(s.onDisk(), formatScene(oneRect(8)));
        s.answer("Replace");
        QVERIFY(s.editor.file.save());
        QVERIFY(withoutView(parseScene(s.onDisk()).scene) == oneRect(150));
    }

    void aChangeThatKeepsTheSizeAndTheTimeIsSeen() {
        Saved s;
        const auto time = std::filesystem::last_write_time(toPath(s.path));
        s.write(formatScene(oneRect(200)));
        std::filesystem::last_write_time(toPath(s.path), time);
        s.answer("Cancel");
        QVERIFY(!s.editor.file.save());
        VERIFY_SOON(s.scene() == oneRect(200));
    }

    void aFolderThatComesBackIsFollowedAgain() {
        Saved s;
        for (const double x : {100.0, 300.0}) {
            QVERIFY(QDir(s.folder.filePath("levels")).removeRecursively());
            VERIFY_SOON(s.window.isWindowModified());
            VERIFY_HAS(s.notice(), "no longer on disk");
            QDir().mkpath(s.folder.filePath("levels"));
            s.write(formatScene(oneRect(x)));
            VERIFY_SOON(!s.window.isWindowModified());
            QVERIFY(s.scene() == oneRect(x));
            QVERIFY(!s.widget<QLabel>("Notice").isVisible());
        }
    }

    void aPolygonThatIsBeingDrawnCountsAsWork() {
        Saved s;
        s.keys("P");
        for (const Vec2 vertex : {Vec2{400, 400}, {500, 400}, {444, 333}})
            s.click(vertex);
        s.answer("Save");
        s.keys("Ctrl+Q");
        QCOMPARE(parseScene(s.onDisk()).scene.shapes.size(), 2U);
    }

    void commentsAreNotDroppedUnasked() {
        const std::string text = "// Mind the gap.\n" + formatScene(oneRect());
        Saved s(text);
        s.answer("Cancel");
        s.keys("Ctrl+S");
        VERIFY_HAS(s.message, "has comments");
        QCOMPARE(s.onDisk(), text);
        s.answer("Drop the Comments");
        s.keys("Ctrl+S, Ctrl+S");
        QCOMPARE(s.onDisk(), formatScene(s.scene()));
        QVERIFY(withoutView(s.scene()) == oneRect());
    }

    void aMapOutlivesTheSceneThatWasMadeFromIt() {
        Session s;
        const QString path = s.folder.filePath("level.tmx");
        const std::string map =
            "<map width='1' height='1' tilewidth='8' tileheight='8'><tileset firstgid='1'/>"
            "<layer><data encoding='csv'>1</data></layer></map>";
        writeFile(toPath(path), map);
        QVERIFY(s.editor.file.open(path));
        s.chooseFile(s.folder.filePath("level"));
        s.keys("Ctrl+Shift+S");
        QString offered;
        s.onDialog([&](QWidget& dialog) { offered = dialog.findChild<QLineEdit*>("fileNameEdit")->text(); });
        s.chooseFile(path);
        s.answer("OK");
        s.chooseFile(s.folder.filePath("other"));
        s.trigger("export-map");
        QCOMPARE(offered, "level-colliders");
        VERIFY_HAS(s.message, "tiles would be lost");
        QCOMPARE(readFile(toPath(path)), map);
        VERIFY_HAS(readFile(toPath(s.folder.filePath("other.tmx"))), "<map ");
    }

    void aNameGetsTheSuffixOfWhatIsWritten_data() {
        QTest::addColumn<QString>("action");
        QTest::addColumn<int>("filter");
        QTest::addColumn<QString>("written");
        QTest::addColumn<QString>("start");
        QTest::newRow("level1.2") << "save-as" << 0 << "level1.2.carom"
                                  << "{\n  \"format\"";
        QTest::newRow("level.tmx") << "save-as" << 0 << "level.tmx.carom"
                                   << "{\n  \"format\"";
        QTest::newRow("level.JSON") << "save-as" << 0 << "level.JSON"
                                    << "{\n  \"format\"";
        QTest::newRow("map1.2") << "export-map" << 1 << "map1.2.tmj"
                                << "{\"type\": \"map\"";
        QTest::newRow("map.tmx") << "export-map" << 1 << "map.tmx"
                                 << "<?xml";
        if (hasSvg)
            QTest::newRow("shot1.2") << "export-picture" << 1 << "shot1.2.svg"
                                     << "<?xml version=\"";
    }
    void aNameGetsTheSuffixOfWhatIsWritten() {
        QFETCH(QString, action);
        QFETCH(int, filter);
        QFETCH(QString, written);
        QFETCH(QString, start);
        Session s(oneRect());
        const std::filesystem::path path = toPath(s.folder.filePath(written));
        const std::string old = action == "export-picture" ? "<?xml version='1.0'?><svg/>" : "old";
        writeFile(path, old);
        for (const QString answer : {"Cancel", "Replace"}) {
            QCOMPARE(readFile(path), old);
            if (action == "export-picture")
                s.fillIn();
            s.chooseFile(s.folder.filePath(QTest::currentDataTag()), filter);
            s.answer(answer);
            s.trigger(action);
            VERIFY_HAS(s.message, (written + "” already exists").toStdString());
        }
        QVERIFY(toQt(readFile(path)).startsWith(start));
        QCOMPARE(QDir(s.folder.path()).entryList(QDir::Files), QStringList{written});
    }

    void recoveredWorkDoesNotReplaceNewerWork() {
        Saved s;
        const QString copy = s.folder.filePath("copy.carom");
        const QByteArray digest = s.editor.file.digest();
        s.write(formatScene(oneRect(1)));
        saveScene(oneRect(2), toPath(copy));
        QVERIFY(s.editor.file.recover(copy, s.path, digest));
        s.answer("Cancel");
        s.keys("Ctrl+S");
        QCOMPARE(s.onDisk(), formatScene(oneRect(1)));
    }

    void aFailedAutosaveIsToldAtOnce() {
        QDir(Autosave::folder()).removeRecursively();
        QDir().mkpath(QFileInfo(Autosave::folder()).path());
        writeFile(toPath(Autosave::folder()), "a file where the folder should be");
        const auto tidyUp = qScopeGuard([] { QFile::remove(Autosave::folder()); });
        Saved s;
        s.drag({140, 130}, {190, 130});
        VERIFY_SOON(s.notice().contains("Autosave failed"));
    }
};

CAROM_TEST_SUITE(LostWorkTest)
#include "lost_work_test.moc"
