#include "formats/tiled/map.h"
#include "formats/tiled/tiled.h"
#include "fuzz/exercise.h"
#include "level/level.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // Tilesets and templates are looked for in the working folder, which is that of the seeds.
    carom::test::exercise([&] {
        return carom::sceneOf(carom::tiled::readMap({data, data + size}, "map", {}).map->model);
    });
    return 0;
}
