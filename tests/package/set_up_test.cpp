// What app/run installs, on systems that are made up. dpkg-query is the real one, and reads a list of
// packages that the test writes. apt, sudo and CMake are mocks.

#include "support/checks.h"
#include "support/command.h"

using namespace carom::test;

namespace {

/// In dpkg's status file.
QByteArray packageEntry(const QByteArray& name, const QByteArray& version = "1", const QByteArray& more = {},
                        const QByteArray& status = "install ok installed") {
    return "Package: " + name + "\nStatus: " + status + "\nVersion: " + version +
           "\nArchitecture: all\nMaintainer: none\nDescription: none\n" + more + "\n";
}

/// A copy of app/run, for a user who is not root.
class MockSystem {
public:
    /// It has these packages of Qt, and all others that the script asks for by a plain name.
    explicit MockSystem(QByteArray packages) {
        folder_.shell(R"(cd "$PROJECT" && cp --parents app/run resources/scripts/set-up.sh "$OLDPWD")");
        for (const char* name : {"apt", "apt-get", "apt-cache"})
            mock(QString("mocks/") + name, R"(printf '[%s]' "${0##*/}" "$@" >>calls; echo >>calls)");
        mock("mocks/sudo", R"(printf 'sudo ' >>calls; exec "$@")");
        mock("mocks/id", "echo 1000");
        mock("mocks/cmake", "true");
        mock("build/bin/carom-editor", "echo opened");
        const Outcome names = folder_.run(
            "bash", {"-c", R"(source resources/scripts/set-up.sh; printf '%s\n' "${carom_packages[@]}")"});
        for (const QString& name : names.out.split('\n', Qt::SkipEmptyParts))
            if (!name.contains('|') && name != "qt6-base-dev" && name != "libqt6opengl6-dev")
                packages += packageEntry(name.toUtf8());
        folder_.write("dpkg/status", packages);
    }

    void mock(const QString& name, const QByteArray& line) const {
        folder_.write(name, "#!/bin/sh\n" + line + "\n");
        folder_.run("chmod", {"+x", name});
    }
    Outcome start() const { return folder_.shell("PATH=$PWD/mocks:$PATH DPKG_ADMINDIR=$PWD/dpkg app/run"); }
    /// Of sudo and apt, one a line.
    QString calls() const { return folder_.read("calls"); }

private:
    Folder folder_;
};

/// Without the plugin that reads SVG images. Qt's OpenGL headers are only a name that another package
/// provides.
QByteArray debian13() {
    return packageEntry("qt6-base-dev", "6.8.2", "Provides: libqt6opengl6-dev (= 6.8.2), qt6-other\n") +
           packageEntry("qt6-svg-dev") + packageEntry("libqt6svg6", "6.8.2-3");
}

} // namespace

class SetUpTest : public QObject {
    Q_OBJECT
private slots:
    void aSecondStartCallsNeitherSudoNorApt_data() {
        QTest::addColumn<QByteArray>("packages");
        const QByteArray base = packageEntry("qt6-base-dev") + packageEntry("libqt6opengl6-dev");
        QTest::newRow("Debian 12") << base + packageEntry("qt6-svg-dev") +
                                          packageEntry("libqt6svg6", "6.4.2-2");
        QTest::newRow("Debian 13") << debian13() + packageEntry("qt6-svg-plugins");
        QTest::newRow("Ubuntu 22.04")
            << base + packageEntry("libqt6svg6-dev") + packageEntry("libqt6svg6", "6.2.4-1ubuntu1");
    }
    void aSecondStartCallsNeitherSudoNorApt() {
        QFETCH(QByteArray, packages);
        const MockSystem system(packages);
        QCOMPARE(system.start().out, "opened\n");
        QCOMPARE(system.calls(), "");
    }

    void onlyWhatIsMissingIsInstalled() {
        // A package that was removed stays in the list.
        const MockSystem system(debian13() +
                                packageEntry("qt6-svg-plugins", "1", {}, "deinstall ok config-files"));
        QCOMPARE(system.start().out, "opened\n");
        QCOMPARE(system.calls(),
                 "sudo [apt-get][update][-q]\nsudo [apt-get][satisfy][-q][-y][--no-install-recommends]"
                 "[qt6-svg-plugins | libqt6svg6 (<< 6.7)]\n");
    }

    void rootNeedsNoSudo() {
        const MockSystem system(debian13());
        system.mock("mocks/id", "echo 0");
        VERIFY_SUCCEEDS(system.start());
        QVERIFY(system.calls().contains("[satisfy]") && !system.calls().contains("sudo"));
    }

    void aFailedInstallEndsTheStart() {
        const MockSystem system(debian13());
        system.mock("mocks/apt-get", R"(test "$1" = update)");
        const Outcome start = system.start();
        QVERIFY(start.exit != 0 && start.out.isEmpty());
    }
};

CAROM_TEST_SUITE(SetUpTest)
#include "set_up_test.moc"
