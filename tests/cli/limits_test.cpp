// Past a limit, the refusal comes within a cap on memory and on processor time.

#include "support/checks.h"
#include "support/command.h"

using namespace carom::test;

namespace {

#if defined(CAROM_SANITIZED) || defined(Q_OS_WIN)
constexpr const char* caps = ""; // The sanitizers and Wine reserve far more addresses than they use.
#else
constexpr const char* caps = "ulimit -v 2000000; ulimit -t 60; ";
#endif

QByteArray scene(const QByteArray& shapes, const QByteArray& more = {}) {
    return "{" + more + "\"shapes\": [" + shapes + "]}";
}

QByteArray oneCellMap(const QByteArray& body) {
    return "<map width='1' height='1' tilewidth='1' tileheight='1'>" + body + "</map>";
}

/// A few kilobytes that place a tile with this collision shape nine million times.
[[maybe_unused]] QByteArray tileBomb(const QByteArray& outline) {
    const QByteArray cells = qCompress(QByteArray("\1\0\0\0", 4).repeated(9'000'000)).mid(4).toBase64();
    return oneCellMap(
        "<tileset firstgid='1' tilewidth='1' tileheight='1'><tile id='0'><objectgroup><object>" + outline +
        "</object></objectgroup></tile></tileset><layer width='3000' height='3000'>"
        "<data encoding='base64' compression='zlib'>" +
        cells + "</data></layer>");
}

struct Excess {
    const char* message;
    std::function<QByteArray()> file;
    const char* command = "carom check f";
};

const std::vector<Excess>& excesses() {
    const auto empty = [] { return scene(""); };
    static const std::vector<Excess> all{
        {"larger than the limit of 1024 MiB", empty, "truncate -s 1025M f; carom check f"},
        {"deeper than the limit of 64", [] { return scene(QByteArray(1'000'000, '[')); }},
        {"1 to 10000 points",
         [] {
             return scene(R"({"type": "polygon", "points": [)" + QByteArray("[0,0],").repeated(10'001) +
                          "]}");
         }},
        {"the limit is 4096",
         [] { return scene("", "\"layers\": [" + QByteArray(R"({"name": "a"},)").repeated(4097) + "],"); }},
        {"\"x\" must be between", [] { return scene(R"({"type": "point", "x": 2e12, "y": 0})"); }},
        {"\"vx\" must be between",
         [] { return scene(R"({"type": "ball", "x": 0, "y": 0, "radius": 1, "vx": 1e300})"); }},
        {"\"fps\" must be between", [] { return scene("", R"("simulation": {"fps": 1e9},)"); }},
        {"--time must be a number from 0", empty, "carom simulate f --time 2e7"},
        {"the run must last", empty, "carom simulate f --frames 1e12"},
        {"--size must be a whole number from 64 to 16384", empty, "carom render f f.png --size 100000"},
        {"a film has from 0 to 100000 frames", empty, "carom render f f.png --every-frame --time 1e4"},
        {"a map has at most",
         [] {
             return oneCellMap(
                 "<layer width='1e6' height='1e6'><data encoding='base64' compression='zstd'/></layer>");
         }},
        {"more than 16000000 values",
         [] { return scene("", "\"x\": [" + QByteArray("0,").repeated(16'000'001) + "],"); }},
        {"more than 5000000 shapes, which",
         [] { return scene(QByteArray(R"({"type":"point","x":0,"y":0},)").repeated(5'000'001)); }},
        {"5000000 elements", [] { return oneCellMap(QByteArray("<a/>").repeated(5'000'001)); }},
        {"more than 5000000 shapes or", [] { return tileBomb("<point/>"); }},
        {"50000000 vertices",
         [] { return tileBomb("<polygon points='" + QByteArray("0,0 1,1 0,1 ").repeated(3000) + "'/>"); }},
        {"the check could not finish",
         [] { return scene(QByteArray(R"({"type":"point","x":0,"y":0},)").repeated(20'100)); }},
    };
    return all;
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT
private slots:
    void isRefused_data() {
        QTest::addColumn<std::size_t>("row");
        for (std::size_t row = 0; row < excesses().size(); ++row)
            QTest::newRow(excesses()[row].message) << row;
    }
    void isRefused() {
        QFETCH(std::size_t, row);
        const Excess& excess = excesses()[row];
        const Folder folder;
        folder.write("f", excess.file());
        const Outcome outcome = folder.shell(QString(caps) + excess.command);
        VERIFY_HAS(outcome.err, excess.message);
        QCOMPARE(outcome.exit, 2);
        QCOMPARE(folder.files(), QStringList{"f"});
    }
};

CAROM_TEST_SUITE(LimitsTest)
#include "limits_test.moc"
