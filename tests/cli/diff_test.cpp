// The unified diff that --dry-run and Save to Map show.

#include "formats/diff.h"
#include "simulation/random.h"
#include "support/checks.h"
#include "support/command.h"
#include "support/seeds.h"

using namespace carom;
using namespace carom::test;

namespace {

std::string numberedLines(const std::vector<std::uint64_t>& numbers) {
    std::string text;
    for (const std::uint64_t number : numbers)
        appendAll(text, number, "\n");
    return text;
}

/// The length of the longest common subsequence, by the textbook's table.
std::size_t commonLength(const std::vector<std::uint64_t>& a, const std::vector<std::uint64_t>& b) {
    std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i < a.size(); ++i)
        for (std::size_t j = 0; j < b.size(); ++j)
            table[i + 1][j + 1] = a[i] == b[j] ? table[i][j] + 1 : std::max(table[i][j + 1], table[i + 1][j]);
    return table.back().back();
}

/// What Git makes of `before` with the diff.
std::string appliedByGit(const std::string& before, const std::string& diff) {
    const Folder folder;
    folder.write("a.txt", QByteArray::fromStdString(before));
    folder.write("a.diff", QByteArray::fromStdString(diff));
    folder.shell("git init -q && git apply a.diff");
    return folder.read("a.txt").toStdString();
}

} // namespace

class DiffTest : public QObject {
    Q_OBJECT
private slots:
    void itIsInTheUnifiedFormat() {
        QCOMPARE(
            diffOf({"a.txt", "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11", "one\ntwo\n3\n4\n5\n6\n7\n8\n9\n10\n11\n"}),
            "--- a/a.txt\n+++ b/a.txt\n@@ -1,5 +1,5 @@\n-1\n-2\n+one\n+two\n 3\n 4\n 5\n"
            "@@ -8,4 +8,4 @@\n 8\n 9\n 10\n-11\n\\ No newline at end of file\n+11\n");
        QCOMPARE(diffOf({"a.txt", std::nullopt, "1\n"}), "--- /dev/null\n+++ b/a.txt\n@@ -0,0 +1,1 @@\n+1\n");
    }

    void itIsShortestAndGitAppliesIt_data() { addSeeds(30); }
    void itIsShortestAndGitAppliesIt() {
        QFETCH(int, seed);
        Random random(seed);
        std::vector<std::uint64_t> before(random.next() % 60);
        std::vector<std::uint64_t> after;
        for (std::uint64_t& line : before) {
            line = random.next() % 5;
            if (random.next() % 6 != 0)
                after.push_back(line);
            if (random.next() % 6 == 0)
                after.push_back(random.next() % 5);
        }
        const std::string diff = diffOf({"a.txt", numberedLines(before), numberedLines(after)});
        QCOMPARE(appliedByGit(numberedLines(before), diff), numberedLines(after));
        const auto removed = static_cast<std::size_t>(QByteArray::fromStdString(diff).count("\n-"));
        QCOMPARE(removed, before.size() - commonLength(before, after));
    }

    /// More than one search can hold.
    void everyOtherLineOfALargeFileChanges() {
        std::vector<std::uint64_t> before;
        std::vector<std::uint64_t> after;
        for (std::uint64_t line = 0; line < 8000; ++line) {
            before.push_back(line);
            after.push_back(line + line % 2 * 8000);
        }
        const std::string diff = diffOf({"a.txt", numberedLines(before), numberedLines(after)});
        QVERIFY(appliedByGit(numberedLines(before), diff) == numberedLines(after));
        QCOMPARE(QByteArray::fromStdString(diff).count("\n-"), 4000);
    }
};

CAROM_TEST_SUITE(DiffTest)
#include "diff_test.moc"
