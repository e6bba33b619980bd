// Every kind of output, when writing it goes wrong.

#include "support/checks.h"
#include "support/command.h"

using namespace carom::test;

namespace {

/// Root may write anywhere, until it gives that power up.
constexpr const char* asUser =
    R"sh([ "$(id -u)" != 0 ] || set -- setpriv --bounding-set=-dac_override; "$@" )sh";

} // namespace

class SafeOutputTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("out");
        const auto row = [](const char* out, const char* command) {
            QTest::newRow(out) << QString("carom ") + command + " " + out + " --force" << out;
        };
        for (const char* out : {"out.carom", "out.tmx", "out.tmj"})
            row(out, "convert in.carom");
        row("out.png", "render in.carom");
        if (hasSvg)
            row("out.svg", "render in.carom");
        if (!isWindows) // It needs ffmpeg.
            row("out.gif", "render --time 0.1 --size 200 in.carom");
        row("trace.csv", "simulate in.carom --frames 9 --trace");
        row("events.csv", "simulate in.carom --time 2 --events");
        row("known.json", "check in.carom --gap 30 --write-baseline");
    }

    void init() {
        QFETCH_GLOBAL(QString, out);
        folder_.emplace().write("in.carom", projectFile("resources/examples/gas.carom"));
        folder_->write(out, old_);
    }

    void onlyAFileOfTheSameKindIsReplacedUnasked() {
        QFETCH_GLOBAL(QString, command);
        QFETCH_GLOBAL(QString, out);
        const QString unforced = command.section(" --force", 0, 0);
        for (const QByteArray& other :
             {QByteArray(R"({"name": "game"})"), QByteArray("name,mark\nAda,1\n"), QByteArray("<html/>"),
              QByteArray(R"({"file": "a.tmx", "findings": []})")}) {
            folder_->write(out, other);
            const Outcome refused = folder_->shell(unforced);
            QCOMPARE(refused.exit, 2);
            VERIFY_HAS(refused.err, "--force");
            QCOMPARE(folder_->read(out), other);
        }
        VERIFY_SUCCEEDS(folder_->shell(QString("%1 && %2 && : > %3 && %2").arg(command, unforced, out)));
    }

    void aFullDiskLeavesTheOldFile() {
        SKIP_ON_WINDOWS("limit on the size of files");
        failsWith("ulimit -f 4; ", "File too large");
    }
    void aReadOnlyFolderLeavesTheOldFile() {
        SKIP_ON_WINDOWS("modes");
        failsWith(QString("chmod 555 .; trap 'chmod 755 .' EXIT; ") + asUser, "Permission denied");
    }
    void aReadOnlyFileIsNotReplaced() { failsWith(QString("chmod 444 *; ") + asUser, "Permission denied"); }

    void linksAndModesSurvive() {
        SKIP_ON_WINDOWS("modes");
        QFETCH_GLOBAL(QString, command);
        QFETCH_GLOBAL(QString, out);
        const Outcome outcome = folder_->shell(
            QString("mv %1 真; ln -s 真 %1; chmod 640 真; %2 >/dev/null && readlink %1 && stat -c %a 真")
                .arg(out, command));
        QCOMPARE(outcome.out, "真\n640\n");
        QVERIFY(folder_->read("真").size() > 1000);
    }

    void aKillInMidWriteLeavesTheOldFile() {
        SKIP_ON_WINDOWS("signals");
        QFETCH_GLOBAL(QString, command);
        QFETCH_GLOBAL(QString, out);
        // At the moment when all is written, and nothing is renamed yet.
        const Outcome outcome = folder_->shell(
            "strace -o /dev/null -e trace=fsync -e inject=fsync:signal=KILL " + command + "; echo $?");
        QVERIFY2(outcome.out.endsWith("137\n"), qPrintable(outcome.err));
        QCOMPARE(folder_->read(out), old_);
    }

    void aHangUpLeavesNoDraft() {
        SKIP_ON_WINDOWS("signals");
        QFETCH_GLOBAL(QString, command);
        folder_->shell("strace -o /dev/null -e trace=fsync -e inject=fsync:signal=HUP:when=1 " + command);
        QCOMPARE(folder_->files().size(), 2);
    }

    void hardLinksStayOneFile() {
        QFETCH_GLOBAL(QString, command);
        QFETCH_GLOBAL(QString, out);
        QCOMPARE(
            folder_->shell(QString("ln %1 twin; %2 >/dev/null && stat -c %h twin").arg(out, command)).out,
            "2\n");
        QVERIFY(folder_->read("twin").size() > 1000);
        QCOMPARE(folder_->files().size(), 3);
    }

    void theOwnerStays() {
        SKIP_ON_WINDOWS("chown");
        QFETCH_GLOBAL(QString, command);
        QFETCH_GLOBAL(QString, out);
        if (folder_->shell("chown 1234:5678 " + out).exit != 0)
            QSKIP("Only root can give a file away.");
        // The second time it may write the file, as a member of its group could, but not give it away.
        for (const char* prefix : {"", "setpriv --bounding-set=-chown "}) {
            folder_->write(out, old_);
            QCOMPARE(folder_->shell(prefix + command + " >/dev/null && stat -c %u:%g " + out).out,
                     "1234:5678\n");
            QVERIFY(folder_->read(out).size() > 1000);
        }
    }

    void theFolderIsSyncedAfterTheRename() {
        SKIP_ON_WINDOWS("sync of folders");
        QFETCH_GLOBAL(QString, command);
        const QString calls =
            folder_->shell("strace -y -e trace=fsync,/^rename " + command + " >/dev/null").err;
        // strace escapes the Chinese letters before the random end of the folder's name.
        VERIFY_HAS(calls.section("rename", -1),
                   (QDir(folder_->path("")).path().right(7) + ">)").toStdString());
    }

private:
    void failsWith(const QString& preparation, const char* cause) {
        QFETCH_GLOBAL(QString, command);
        QFETCH_GLOBAL(QString, out);
        const Outcome outcome = folder_->shell(preparation + command);
        QCOMPARE(outcome.exit, 2);
        VERIFY_HAS(outcome.err, "carom: " + out.toStdString() + ": ");
        VERIFY_HAS(outcome.err, cause);
        QCOMPARE(folder_->read(out), old_);
        QCOMPARE(folder_->files().size(), 2);
    }

    const QByteArray old_ = R"({"format": "carom-baseline"})";
    std::optional<Folder> folder_;
};

CAROM_TEST_SUITE(SafeOutputTest)
#include "safe_output_test.moc"
