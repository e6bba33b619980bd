// Lint's reports against what GitHub's documentation asks of annotations and of SARIF.

#include "support/checks.h"
#include "support/command.h"
#include "support/small_maps.h"

#include <QJsonArray>

using namespace carom::test;

namespace {

QJsonArray resultsOf(const Outcome& outcome) {
    return outcome.json()["runs"].toArray().at(0)["results"].toArray();
}

QSet<QString> fingerprintsOf(const QJsonArray& results) {
    QSet<QString> prints;
    for (const QJsonValue result : results)
        prints << result["partialFingerprints"]["primaryLocationLineHash"].toString();
    return prints;
}

} // namespace

class GithubTest : public QObject {
    Q_OBJECT
private slots:
    void sarifHasAllThatCodeScanningRequires() {
        const Folder folder;
        VERIFY_SUCCEEDS(folder.shell(
            R"(git init -q && cp -r "$PROJECT"/resources/level-example 'my maps' && cp my*/garden.tmx 'my maps/b.tmx')"));
        const QString lint = "cd my* && carom lint garden.tmx b.tmx --format sarif";
        const Outcome outcome = folder.shell(lint);
        VERIFY_HAS(outcome.json()["$schema"].toString(), "sarif-2.1.0");
        const QJsonArray rules = outcome.json()["runs"].toArray().at(0)["tool"]["driver"]["rules"].toArray();
        QVERIFY(rules.size() >= 10);
        for (const QJsonValue rule : rules)
            for (const char* key : {"shortDescription", "fullDescription", "help"})
                QVERIFY(!rule[key]["text"].toString().isEmpty());

        // The tile has one result for both maps, and each map has two of its own.
        const QJsonArray results = resultsOf(outcome);
        QCOMPARE(results.size(), 5);
        QCOMPARE(fingerprintsOf(results).size(), 5);
        QVERIFY(results[0]["message"]["text"].toString().startsWith("A step of 0.625 px where"));
        VERIFY_HAS(results[0]["message"]["text"].toString(), "3 times in garden.tmx, 3 times in b.tmx");
        const qsizetype length = folder.read("my maps/tiles.tsx").split('\n')[15].size();
        QCOMPARE(results[0]["locations"][0]["physicalLocation"],
                 QJsonObject({{"artifactLocation", QJsonObject{{"uri", "my%20maps/tiles.tsx"}}},
                              {"region", QJsonObject{{"startLine", 16},
                                                     {"startColumn", 1},
                                                     {"endLine", 16},
                                                     {"endColumn", length + 1}}}}));

        folder.write("my maps/b.tmx",
                     folder.read("my maps/b.tmx").replace("<objectgroup", "\n\n<objectgroup"));
        QCOMPARE(fingerprintsOf(resultsOf(folder.shell(lint))), fingerprintsOf(results));
    }

    void aCheckThatWasNotMadeIsAnError() {
        const Folder folder;
        folder.write("m.tmx", objectMap(rectObject(1, 0, 0, 9, 9)));
        const QString lint = "carom lint m.tmx --start name:spwan --format ";
        QCOMPARE(folder.shell(lint + "sarif")
                     .json()["runs"]
                     .toArray()
                     .at(0)["invocations"][0]["executionSuccessful"],
                 false);
        VERIFY_HAS(folder.shell(lint + "github").out, "::error::--start name:spwan matches nothing");
    }

    void findingsPastTheTenthAreCountedAndLogged_data() {
        QTest::addColumn<int>("cracks");
        QTest::newRow("ten") << 10;
        QTest::newRow("more") << 14;
    }
    void findingsPastTheTenthAreCountedAndLogged() {
        QFETCH(int, cracks);
        const Folder folder;
        QByteArray slabs;
        for (int slab = 0; slab <= cracks; ++slab)
            slabs += rectObject(slab + 1, 20 * slab, 0, 19.5, 9, "name='##[error]'");
        folder.write("m.tmx", objectMap(slabs));
        const QString name = isWindows ? "n.tmx" : "::m.tmx"; // Windows allows no colon.
        const QString said =
            "\n" + folder.shell(QString("mv m.tmx %1 && carom lint %1 --format github").arg(name)).out;
        QCOMPARE(said.count("\n::error "), 10);
        QCOMPARE(said.count("\n::"), 10);
        QCOMPARE(said.count("A crack of"), cracks);
        QCOMPARE(said.contains("::5 more are in the log"), cracks > 10);
        for (const QString& line : said.split('\n'))
            QVERIFY(line.startsWith("::") || !line.contains("##["));
    }
};

CAROM_TEST_SUITE(GithubTest)
#include "github_test.moc"
