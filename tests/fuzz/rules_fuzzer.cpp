#include "formats/tiled/map.h"
#include "formats/tiled/tiled.h"
#include "fuzz/exercise.h"
#include "io/files.h"
#include "level/game.h"
#include "lint/lint.h"

using namespace carom;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto map = tiled::modelOf(tiled::readMap(readFile("objects.tmx"), "objects.tmx", {}).map);
    try {
        const LevelRules rules = parseRules({data, data + size}, "rules").rules;
        test::require(parseRules(formatRules(rules), "saved").rules == rules, "saving rules loses nothing");
        const Game game({std::make_shared<const GameMap>(gameMapOf("objects.tmx", map, rules))});
        Surveyor surveyor;
        test::require(std::isfinite(lint(game.levelOf(map, rules), surveyor).solidArea),
                      "the area is finite");
    } catch (const Error& error) {
        test::requireOneLine(error);
    }
    return 0;
}
