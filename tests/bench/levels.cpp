// Maps of 1,000 by 1,000 cells, with the tiles of the example level.

#include "bench/frames.h"
#include "support/command.h"
#include "support/small_maps.h"

#include <random>

namespace carom::bench {
namespace {

constexpr int mapSide = 1000;

/// The tile of a cell: 0 for none, 1 or 2 for a square, and 3 for the slope that makes a step.
using Terrain = std::function<int(int column, int row)>;

int fullTerrain(int column, int row) {
    return 1 + (column + row) % 2;
}

/// Winding caves, with a slope on each stair of their floors.
int caveTerrain(int column, int row) {
    const auto isRock = [](int x, int y) {
        return std::sin(0.11 * x + 2 * std::sin(0.07 * y)) + std::sin(0.13 * y + 2 * std::sin(0.05 * x)) > 0;
    };
    return isRock(column, row) ? 1 + static_cast<int>(isRock(column, row - 1))
           : isRock(column, row + 1) && isRock(column + 1, row) && !isRock(column + 1, row - 1) ? 3
                                                                                                : 0;
}

Terrain noiseTerrain() {
    return [random = std::mt19937()](int, int) mutable { return static_cast<int>(random() % 2); };
}

/// The player starts in an empty room in the middle.
void writeMap(const test::Folder& folder, const Terrain& terrain) {
    QByteArray cells;
    for (int row = 0; row < mapSide; ++row)
        for (int column = 0; column < mapSide; ++column)
            cells += QByteArray::number(std::max(std::abs(row - 500), std::abs(column - 500)) < 3
                                            ? 0
                                            : terrain(column, row)) +
                     ',';
    folder.write(
        "map.tmx",
        R"(<map width="1000" height="1000" tilewidth="16" tileheight="16">)"
        R"(<tileset firstgid="1" source="tiles.tsx"/><layer name="terrain"><data encoding="csv">)" +
            cells.chopped(1) +
            R"(</data></layer><objectgroup><object name="start" x="8008" y="8008"><point/></object></objectgroup></map>)");
    folder.shell(R"(cp "$PROJECT"/resources/level-example/tiles.* .)");
}

void lintMap(benchmark::State& state, const Terrain& terrain) {
    const test::Folder folder;
    writeMap(folder, terrain);
    test::Outcome outcome;
    while (state.KeepRunning())
        outcome = folder.shell("command time -qf %M carom lint map.tmx --player 12x24 --closed");
    if (outcome.exit > 1)
        return state.SkipWithError("the map was not checked");
    state.counters["peak memory (MB)"] = outcome.err.toDouble() * 1024 / 1e6;
    state.counters["findings"] = outcome.out.section(", ", 1).section(' ', 0, 0).toDouble();
}

/// A ring of maps of 40 by 40 cells with the example's tiles, each with 20 walls and four doors that are left
/// to the guess.
void lintGame(benchmark::State& state, int maps) {
    const test::Folder folder;
    folder.shell(R"(cp "$PROJECT"/resources/level-example/tiles.* .)");
    for (int map = 0; map < maps; ++map) {
        QByteArray objects;
        for (int wall = 0; wall < 20; ++wall)
            objects += test::rectObject(wall + 1, 32 * wall, 64 + 16 * ((wall + map) % 30), 32, 48,
                                        "type='collision'");
        for (int door = 0; door < 4; ++door)
            objects += test::objectWith(30 + door, 64 * door, 0, "",
                                        "act=warp m" + QByteArray::number((map + door + 1) % maps) + ",3,1");
        folder.write(
            QString("m%1.tmx").arg(map),
            R"(<map width="40" height="40" tilewidth="16" tileheight="16"><tileset firstgid="1" source="tiles.tsx"/><layer name="art"><data encoding="csv">)" +
                QByteArray("0,").repeated(1560) + QByteArray("1,").repeated(40).chopped(1) +
                "</data></layer><objectgroup>" + objects + "</objectgroup></map>");
    }
    while (state.KeepRunning())
        if (folder.carom({"lint", "."}).exit != 0)
            return state.SkipWithError("the game did not pass");
}

/// `work` is given an editor in which the cave is open, checked and fitted.
void inCave(benchmark::State& state, const std::function<void(LiveSession&)>& work) {
    const test::Folder folder;
    writeMap(folder, caveTerrain);
    folder.write("carom-rules.json", R"({"player": [12, 24], "closed": true})");
    LiveSession session({});
    if (!session.editor.file.open(folder.path("map.tmx")) ||
        !QTest::qWaitFor([&] { return !session.editor.lint.isBusy(); }, 60'000))
        return state.SkipWithError("the map did not open");
    session.window.canvas().fitAll();
    work(session);
}

/// `input` is given the canvas, the camera that fits the map, and the frame's number.
void lookAtMap(benchmark::State& state, const std::function<void(Canvas&, const Camera&, int)>& input) {
    inCave(state, [&](LiveSession& session) {
        Canvas& canvas = session.window.canvas();
        const Camera fitted = canvas.camera();
        timeFrames(state, [&](int frame) { input(canvas, fitted, frame); });
    });
}

/// Each edit comes once the one before it has been checked.
void drawInMap(benchmark::State& state) {
    inCave(state, [&](LiveSession& session) {
        session.window.canvas().setCamera({{8008, 8008}, 1, {}});
        timeFrames(
            state,
            [&](int frame) {
                session.click(Vec2{8008, 8008} + direction(frame * 36) * 200);
            },
            [&] {
                session.keys("R");
                if (!QTest::qWaitFor([&] { return !session.editor.lint.isBusy(); }, 60'000))
                    qFatal("the map was not checked");
            });
    });
}

} // namespace

void addLevelRows() {
    for (const auto& row : {std::pair<std::string, Terrain>{"full", fullTerrain},
                            {"cave", caveTerrain},
                            {"noise", noiseTerrain()}})
        addRow("lint a " + row.first + " map", "Carom", 1, 3,
               [row](benchmark::State& state) { lintMap(state, row.second); });
    for (const int maps : {200, 2000})
        addRow(concat("lint a game of ", maps, " maps"), "Carom", 1, 3,
               [maps](benchmark::State& state) { lintGame(state, maps); });
    const auto add = [](const std::string& work, int frames,
                        const std::function<void(Canvas&, const Camera&, int)>& input) {
        addRow(work, "Carom", frames, 1, [=](benchmark::State& state) { lookAtMap(state, input); });
    };
    for (const int percent : {5, 35, 100})
        add(concat("pan the cave at ", percent, "%"), 200,
            [=](Canvas& canvas, const Camera& fitted, int frame) {
                const double zoom = percent / 100.0;
                canvas.setCamera({fitted.centre + direction(frame * 3) * (200 / zoom), zoom, {}});
            });
    add("zoom the cave from fitted to 400%", 120, [](Canvas& canvas, const Camera& fitted, int frame) {
        canvas.setCamera({fitted.centre, fitted.zoom * std::pow(4 / fitted.zoom, frame / 120.0), {}});
    });
    addRow("draw one in the cave", "Carom", 10, 1, drawInMap);
}

} // namespace carom::bench
