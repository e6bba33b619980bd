// Carom as others get it: installed, packaged, or built into a game.

#include "support/checks.h"
#include "support/command.h"

using namespace carom::test;

namespace {

/// At 1.5 px a frame from x = 8, the ray passes the floor's end at 96 in frame 55. The wall is at x = 240.
constexpr const char* gameOutput =
    "frame 55: no ground ahead, so jump\nframe 67: took the coin\nstopped by a wall at 235, -16\n";

Outcome buildAndRunGame(const Folder& folder, const QString& option) {
    return folder.shell(
        R"(cmake -S "$PROJECT/resources/game-example" -B game -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON )" +
        option + " >&2 && cmake --build game --parallel 2 >&2 && game/game");
}

} // namespace

class PackageTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() {
        VERIFY_SUCCEEDS(
            installed_.run("cmake", {"--install", CAROM_BUILD_DIR, "--prefix", installed_.path("first")}));
        VERIFY_SUCCEEDS(installed_.shell("mv first usr"));
    }

    void theProgramsRunWhereverTheyAreMoved() {
        VERIFY_SUCCEEDS(
            installed_.shell("usr/bin/carom render usr/share/carom/examples/welcome.carom a.png"));
        QVERIFY(installed_.read("a.png").startsWith("\x89PNG"));
        // The editor lists a file as recent once its window shows it.
        VERIFY_SUCCEEDS(installed_.shell(
            "HOME=$PWD XDG_CONFIG_HOME= XDG_DATA_HOME= usr/bin/carom-editor -platform offscreen -style "
            "windows "
            "usr/share/carom/examples/gas.carom & until grep -qs gas.carom .config/carom/carom-editor.conf; "
            "do kill -0 $! || exit 1; sleep 0.1; done; kill $!"));
    }

    void theDesktopKnowsIt() {
        VERIFY_SUCCEEDS(
            installed_.shell("desktop-file-validate usr/share/applications/org.carom.Carom.desktop"));
        VERIFY_SUCCEEDS(
            installed_.shell("test -s usr/share/icons/hicolor/scalable/apps/org.carom.Carom.svg"));
        VERIFY_SUCCEEDS(installed_.shell("update-mime-database usr/share/mime"));
        VERIFY_HAS(QString(installed_.read("usr/share/mime/globs2")), "application/x-carom-scene:*.carom");
        // Newer validators also warn that there is no home page.
        const Outcome appStream =
            installed_.shell("appstreamcli validate --no-net --no-color usr/share/metainfo/*.xml");
        VERIFY_HAS(appStream.out, "Validation");
        QVERIFY2(!appStream.out.contains("E: "), qPrintable(appStream.out));
    }

    void theManPagesAreWellFormed() {
        const Outcome pages = installed_.shell(
            "groff -man -ww -Tascii -P-cbou usr/share/man/man1/carom.1 usr/share/man/man1/carom-editor.1");
        QCOMPARE(pages.err, "");
        VERIFY_HAS(pages.out, "--write-baseline FILE");
    }

    void theDebNamesWhatItNeeds() {
        const Folder folder;
        VERIFY_SUCCEEDS(folder.run("cpack", {"--config", CAROM_BUILD_DIR "/CPackConfig.cmake"}));
        const QString needs = folder.shell("dpkg-deb --field carom_*.deb Depends").out;
        for (const char* name : {"libqt6widgets6", "libzstd1", "qt6-qpa-plugins"})
            VERIFY_HAS(needs, name);
        VERIFY_HAS(folder.shell("dpkg-deb --contents carom_*.deb").out, "./usr/bin/carom-editor");
        QVERIFY(!needs.contains("charts")); // Qt Charts would put the editor under the GPL.
        VERIFY_HAS(QString(installed_.read("usr/share/doc/carom/copyright")),
                   "Lesser General Public License");
    }

    void aGameFindsThePackage() {
        const Outcome game = buildAndRunGame(installed_, "-DCMAKE_PREFIX_PATH=\"$PWD/usr\"");
        VERIFY_SUCCEEDS(game);
        QCOMPARE(game.out, gameOutput);
        VERIFY_HAS(QString(projectFile("resources/manual/library.md")), gameOutput);
    }

    void releasedCodeStillWorks() {
        const Outcome game = installed_.shell(
            R"(mkdir old && sed -E 's/carom [0-9.]+ /carom 0.1 /' )"
            R"("$PROJECT/resources/game-example/CMakeLists.txt" >old/CMakeLists.txt && )"
            R"(cp "$PROJECT/tests/package/game-0.1.cpp.frozen" old/game.cpp && )"
            "cmake -S old -B old/build -DCMAKE_PREFIX_PATH=\"$PWD/usr\" >&2 && cmake --build "
            "old/build >&2 && old/build/game");
        VERIFY_SUCCEEDS(game);
        QCOMPARE(game.out, "wall and crate overlap by 5\nhit the wall after 2 s\n");
    }

    void aGameFetchesItFromGit() {
        const Folder folder;
        VERIFY_SUCCEEDS(folder.shell(
            R"(git init -q -b main carom && cd carom && cp -r "$PROJECT/CMakeLists.txt" "$PROJECT/core" . && )"
            "git add . && git -c user.name=test -c user.email= -c commit.gpgsign=false commit -q -m core"));
        const Outcome game = buildAndRunGame(folder, "-DCAROM_GIT_URL=\"file://$PWD/carom\"");
        VERIFY_SUCCEEDS(game);
        QCOMPARE(game.out, gameOutput);
    }

private:
    Folder installed_;
};

CAROM_TEST_SUITE(PackageTest)
#include "package_test.moc"
