// A map's Tiled project, in the real window.

#include "io/files.h"
#include "strings/strings.h"
#include "support/checks.h"
#include "support/command.h"
#include "support/session.h"

using namespace carom;
using namespace carom::test;

class ProjectTest : public QObject {
    Q_OBJECT
private slots:
    void theMapFollowsItsProjectAndItsObjectTypes() {
        Session s;
        const auto write = [&](const QString& name, const QByteArray& before = {},
                               const QByteArray& after = {}) {
            writeFile(toPath(s.folder.filePath(name)),
                      projectFile("tests/fuzz/maps/" + name).replace(before, after).toStdString());
        };
        const auto signHas = [&](std::string_view selector) {
            return Selector::parse(selector).matches(s.document().level().map->map().parts.at(0).traits);
        };
        for (const char* name : {"classes.tmx", "game.tiled-project", "types.xml"})
            write(name);
        s.editor.file.open(s.folder.filePath("classes.tmx"));
        QVERIFY(signHas("property:lock.keys=red") && signHas("property:lit"));
        write("game.tiled-project", "red", "tan");
        VERIFY_SOON(signHas("property:lock.keys=tan"));
        write("types.xml", "true", "false");
        VERIFY_SOON(!signHas("property:lit"));
    }
};

CAROM_TEST_SUITE(ProjectTest)
#include "project_test.moc"
