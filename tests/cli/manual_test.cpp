// The README, the manual and the schema, against the product.

#include "support/checks.h"
#include "support/command.h"

#include <QDir>
#include <QDirIterator>
#include <QJsonObject>
#include <QRegularExpression>

using namespace carom::test;

namespace {

QStringList pages() {
    QStringList names{"README.md"};
    for (const QString& name : QDir(CAROM_SOURCE_DIR "/resources/manual").entryList({"*.md"}))
        names << "resources/manual/" + name;
    return names;
}

QStringList captures(const QString& text, const QString& pattern) {
    QStringList found;
    for (auto matches =
             QRegularExpression(pattern, QRegularExpression::DotMatchesEverythingOption).globalMatch(text);
         matches.hasNext();)
        found << matches.next().captured(1);
    return found;
}

QStringList blocksOf(const QString& language) {
    QStringList blocks;
    for (const QString& page : pages())
        blocks << captures(projectFile(page), "```" + language + "\n(.*?)```");
    return blocks;
}

/// The places that the manual's commands refer to.
void copyProjectFiles(const Folder& folder) {
    VERIFY_SUCCEEDS(folder.shell(
        R"sh(mkdir -p build/bin maps && cp "$(command -v carom)" build/bin && )sh"
        R"(cp -r "$PROJECT/resources" . && cp resources/examples/* resources/level-example/* . && )"
        "cp -r resources/village-example village && "
        "cp garden.tmx tiles.* maps && carom convert welcome.carom maps/1.tmx"));
}

Outcome validate(const Folder& folder, const QString& files) {
    return folder.shell(
        "for file in " + files +
        R"(; do set -- "$@" -i "$file"; done; /usr/bin/jsonschema "$@" "$PROJECT/resources/scene.schema.json")");
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT
private slots:
    void commandsRun() {
        const Folder folder;
        copyProjectFiles(folder);
        const QStringList lines =
            blocksOf("sh").join("").split('\n').filter(QRegularExpression("^(build/bin/)?carom "));
        QVERIFY(lines.size() >= 4);
        for (const QString& line : lines) {
            if ((!hasSvg && line.contains(".svg")) ||
                (isWindows && line.contains(QRegularExpression("\\.(gif|mp4)"))))
                continue; // There is no Qt Svg, or no ffmpeg.
            const Outcome outcome = folder.shell(line);
            const bool mayFind =
                line.contains(QRegularExpression(" (check|lint) ")) && !line.contains("baseline");
            QVERIFY2(outcome.exit == 0 || (outcome.exit == 1 && mayFind),
                     qPrintable(line + ": " + outcome.err));
        }
    }

    void transcriptsAreTrue() {
        const Folder folder;
        copyProjectFiles(folder);
        QVERIFY(!blocksOf("console").isEmpty());
        for (const QString& block : blocksOf("console"))
            QCOMPARE(folder.shell(block.section('\n', 0, 0).mid(2)).out, block.section('\n', 1));
    }

    void scenesOpenWithoutWarnings() {
        const Folder folder;
        QVERIFY(!blocksOf("json").isEmpty());
        for (const QString& block : blocksOf("json")) {
            folder.write("s.carom", block.toUtf8().replace(0, 1, R"({"$schema": "scene.schema.json",)"));
            QCOMPARE(folder.carom({"simulate", "s.carom", "--time", "1"}).err, "");
            VERIFY_SUCCEEDS(validate(folder, "s.carom"));
        }
    }

    void theGameIsTheOneThatIsBuilt() {
        QCOMPARE(blocksOf("cpp"), QStringList{projectFile("resources/game-example/game.cpp")});
        QCOMPARE(blocksOf("cmake"), QStringList{projectFile("resources/game-example/CMakeLists.txt")});
    }

    void theRulesAreThoseOfTheExample() {
        QCOMPARE(blocksOf("jsonc"), QStringList{projectFile("resources/level-example/carom-rules.json")});
    }

    void everyFlagIsDescribed() {
        const Folder folder;
        const QString manual = projectFile("resources/manual/command-line.md");
        const QString manPage = projectFile("resources/install/carom.1").replace("\\-", "-");
        for (const char* command : {"check", "lint", "simulate", "convert", "render"}) {
            const QStringList flags = captures(folder.carom({command, "--help"}).out, "\n  (--[a-z-]+)");
            QVERIFY(flags.size() > 3);
            for (const QString& flag : flags)
                QVERIFY2(manual.contains(flag) && manPage.contains(flag), qPrintable(flag));
        }
    }

    void linksLeadSomewhere() {
        for (const QString& page : pages())
            for (const QString& target : captures(projectFile(page), R"(\]\(([^) ]+)\))"))
                QVERIFY2(QFileInfo(CAROM_SOURCE_DIR "/" + page).dir().exists(target),
                         qPrintable(page + ": " + target));
    }

    void foldersIncludeOnlyThoseAboveThem() {
        const QStringList folders =
            captures(projectFile("resources/manual/architecture.md"), R"(\n\| `((?:core|app)/\w+)` \|)");
        const QDir project(CAROM_SOURCE_DIR);
        for (const QString top : {"core", "app"})
            for (const QString& name :
                 QDir(project.filePath(top)).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
                const QString own = top + "/" + name;
                QVERIFY2(folders.contains(own), qPrintable(own));
                const QStringList allowed = folders.first(folders.indexOf(own) + 1);
                for (QDirIterator files(project.filePath(own), QDir::Files, QDirIterator::Subdirectories);
                     files.hasNext();)
                    for (const QString& used :
                         captures(projectFile(project.relativeFilePath(files.next())), "#include \"(\\w+)/"))
                        QVERIFY2(allowed.contains("core/" + used) || allowed.contains("app/" + used),
                                 qPrintable(files.filePath() + " includes " + used));
            }
    }

    void theReadmesPiFigureIsThatOfItsCommand() {
        const QString readme = projectFile("README.md");
        const Folder folder;
        copyProjectFiles(folder);
        const QJsonObject counts =
            folder.shell(captures(readme, "\n(build/bin/carom simulate [^\n]*)").at(0) + " --json")
                .json()["counts"]
                .toObject();
        QCOMPARE(counts["ball"].toInt() + counts["edge"].toInt(),
                 captures(readme, R"(billiard above counts ([\d,]+))")[0].remove(',').toInt());
    }

    void theSchemaAcceptsTheExamples() {
        VERIFY_SUCCEEDS(
            validate({}, R"("$PROJECT"/resources/examples/*.carom "$PROJECT"/tests/core/*.carom)"));
    }

    void theSchemaRefusesWhatTheReaderDoes_data() {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* cause, const QByteArray& text) { QTest::newRow(cause) << text; };
        row("'shapes' is a required", "{}");
        row("'radius' is a required", R"({"shapes": [{"type": "ball", "x": 0, "y": 0}]})");
        row("less than the minimum", R"({"shapes": [{"type": "circle", "x": 0, "y": 0, "radius": -1}]})");
        row("is too short", R"({"shapes": [{"type": "capsule", "points": [[0, 0]], "radius": 1}]})");
        row("'bonce' is not", R"({"shapes": [], "simulation": {"edges": "bonce"}})");
        row("is not one of [1, 2, 3]", R"({"shapes": [], "version": 4})");
        row("0 is less",
            R"({"shapes": [{"type": "circle", "x": 0, "y": 0, "radius": 1, "body": {"mass": 0}}]})");
        row("'point' is not", R"({"shapes": [{"type": "point", "x": 0, "y": 0, "body": {}}]})");
        row("-1 is less", R"({"shapes": [{"type": "point", "x": 0, "y": 0, "rounding": [0, -1]}]})");
    }
    void theSchemaRefusesWhatTheReaderDoes() {
        QFETCH(QByteArray, text);
        const Folder folder;
        folder.write("s.carom", text);
        QCOMPARE(folder.carom({"check", "s.carom"}).exit, 2);
        VERIFY_HAS(validate(folder, "s.carom").err, QTest::currentDataTag());
    }
};

CAROM_TEST_SUITE(ManualTest)
#include "manual_test.moc"
