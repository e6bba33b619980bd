#include "strings/strings.h"
#include "support/command.h"
#include "support/session.h"

#include <carom/scene_file.h>

#include <QApplication>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QProcess>
#include <QTableView>

using namespace carom;
using namespace carom::test;

namespace {

QStringList autosaves() {
    return QDir(Autosave::folder()).entryList({"*.carom"});
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void saveThenReopen() {
        Session s(oneRect());
        s.drag({140, 130}, {190, 130});
        s.chooseFile(s.folder.filePath("level"));
        s.keys("Ctrl+S");
        QVERIFY(!s.window.isWindowModified());
        s.answer("Game Scene");
        s.keys("Ctrl+N");
        QVERIFY(s.scene().shapes.empty());
        QCOMPARE(DocumentFile::recentPaths(), QStringList{s.folder.filePath("level.carom")});
        s.chooseFile(s.folder.filePath("level.carom"));
        s.keys("Ctrl+O");
        QVERIFY(withoutView(s.scene()) == oneRect(150));
        QVERIFY(s.window.windowTitle().startsWith("level.carom"));
    }

    void workIsNotLostWithoutAsking() {
        Session s(oneRect());
        s.drag({140, 130}, {190, 130});
        s.answer("Cancel");
        QVERIFY(!s.window.close());
        s.answer("OK");
        QVERIFY(!s.editor.file.saveTo(s.folder.filePath("no/such/folder.carom")));
        QVERIFY(withoutView(s.scene()) == oneRect(150) && s.window.isWindowModified());
        s.answer("Game Scene");
        s.answer("Discard");
        s.keys("Ctrl+N");
        QVERIFY(s.scene().shapes.empty());
    }

    void theSuggestedNameSuitsEverySystem() {
        Scene scene = oneRect();
        scene.settings.title = "Lab 2: why a/b?";
        Session s;
        s.editor.file.openExample(scene);
        QString suggested;
        s.onDialog([&](QWidget& dialog) {
            suggested = dialog.findChild<QLineEdit*>("fileNameEdit")->text();
            dialog.close();
        });
        s.trigger("save-as");
        QCOMPARE(suggested, "Lab 2 why a b");
    }

    void droppedFilesOpenOrSayWhyNot() {
        Session s(oneRect());
        const std::string name = isWindows ? "&lt;.carom" : "<b>.carom"; // Neither may be taken for markup.
        const QString path = s.folder.filePath(toQt(name));
        const auto drop = [&] {
            QMimeData data;
            data.setUrls({QUrl::fromLocalFile(path)});
            QDragEnterEvent enter({600, 300}, Qt::CopyAction, &data, {}, {});
            QDropEvent event({600, 300}, Qt::CopyAction, &data, {}, {});
            QApplication::sendEvent(&s.window, &enter);
            QApplication::sendEvent(&s.window, &event);
        };
        writeFile(toPath(path), "{\n\"shapes\": 3}");
        s.answer("OK");
        drop();
        VERIFY_SOON(!s.message.isEmpty());
        VERIFY_HAS(s.message, name + ", line 2: \"shapes\" must be a list");
        QVERIFY(s.scene() == oneRect());
        saveScene(oneRect(7), toPath(path));
        drop();
        VERIFY_SOON(s.scene() == oneRect(7));
    }

    void aChangeOnDiskReloadsOrAsks() {
        Session s(oneRect());
        const QString path = s.folder.filePath("level.carom");
        QVERIFY(s.editor.file.saveTo(path));
        s.type("Largest gap that is a near miss", "5");
        const Camera view = s.window.canvas().camera();
        writeFile(toPath(path), "{");
        VERIFY_SOON(s.widget<QLabel>("Notice").text().contains("Not reloaded"));
        saveScene(oneRect(20), toPath(path));
        VERIFY_SOON(s.scene() == oneRect(20));
        QVERIFY(s.window.canvas().camera() == view);
        QCOMPARE(s.document().shown().gap(), 5.0);
        s.drag({60, 130}, {110, 130});
        s.answer("Keep My Edits");
        saveScene(oneRect(3), toPath(path));
        VERIFY_SOON(!s.message.isEmpty());
        QVERIFY(s.scene() == oneRect(70));
        s.answer("Reload");
        saveScene(oneRect(444), toPath(path));
        VERIFY_SOON(s.scene() == oneRect(444));
    }

    void aMapIsFollowedAndNoSceneOverwritesIt() {
        Session s;
        const QString path = s.folder.filePath("level.tmx");
        const auto writeTileset = [&](const char* width) {
            writeFile(toPath(s.folder.filePath("set.tsx")),
                      concat("<tileset name='set' tilewidth='32' tileheight='32'><tile "
                             "id='0'><objectgroup><object width='",
                             width, "' height='32'/></objectgroup></tile></tileset>"));
        };
        const std::string map = "<map width='4' height='1' tilewidth='32' tileheight='32'><tileset "
                                "firstgid='1' source='set.tsx'/>"
                                "<layer name='floor'><data encoding='csv'>1,1,1,1</data></layer></map>";
        writeTileset("32");
        writeFile(toPath(path), map);
        QVERIFY(s.editor.file.open(path));
        writeTileset("32.4");
        const QAbstractItemModel& pairs = *s.widget<QTableView>("Pairs").model();
        VERIFY_SOON(pairs.index(0, 2).data() == "depth 0.4");
        s.widget<QCheckBox>("By tile").click();
        QCOMPARE(pairs.rowCount(), 1);
        QCOMPARE(pairs.index(0, 0).data().toString() + pairs.index(0, 1).data().toString(), "set:0× 3");
        s.type("Least depth", "1");
        QCOMPARE(pairs.rowCount(), 0);

        s.answer("OK");
        QVERIFY(!s.editor.file.saveTo(path));
        s.fillIn({"1200"});
        s.chooseFile(s.folder.filePath("picture"));
        s.keys("Ctrl+E");
        const QImage picture(s.folder.filePath("picture.png"));
        QCOMPARE(std::max(picture.width(), picture.height()), 1200);
        s.chooseFile(s.folder.filePath("level"));
        s.keys("Ctrl+Shift+S");
        QCOMPARE(loadScene(toPath(s.folder.filePath("level.carom"))).scene.shapes.size(), 4U);
        QCOMPARE(readFile(toPath(path)), map);
    }

    /// Started again as a child, this test edits a scene and waits to be killed.
    void workIsRecoveredAfterACrash() {
        Session s(oneRect());
        if (qEnvironmentVariableIsSet("CAROM_TEST_CHILD")) {
            s.drag({140, 130}, {190, 130});
            QTest::qWait(120'000);
            QFAIL("not killed");
        }
        QProcess child;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("CAROM_TEST_CHILD", "1");
        child.setProcessEnvironment(environment);
        child.start(QCoreApplication::applicationFilePath(), {"files", QTest::currentTestFunction()});
        VERIFY_SOON(autosaves().size() == 1);
        QVERIFY(!s.editor.autosave.offerRecovery()); // Its owner is alive.
        child.kill();
        QVERIFY(child.waitForFinished(-1));

        s.answer("Recover");
        QVERIFY(s.editor.autosave.offerRecovery());
        QVERIFY(s.scene() == oneRect(150) && s.window.isWindowModified());
        QCOMPARE(autosaves().size(), 1);
        s.answer("Game Scene");
        s.answer("Discard");
        s.keys("Ctrl+N");
        QVERIFY(!s.window.isWindowModified());
        VERIFY_SOON(autosaves().isEmpty());
    }
};

CAROM_TEST_SUITE(FilesTest)
#include "files_test.moc"
