#include "formats/tiled/tiled.h"
#include "fuzz/exercise.h"
#include "geometry/shapes.h"
#include "lint/fixer.h"
#include "support/map_edits.h"

using namespace carom;

namespace {

/// Under the sanitizers, fixing a map that is larger than this can outlast the fuzzer's time limit.
bool isSmall(const Scene& scene) {
    std::size_t vertices = 0;
    for (const Shape& shape : scene.shapes)
        vertices += countVertices(shape.geometry);
    return scene.shapes.size() <= 200 && vertices <= 5'000;
}

void editAndReopen(const std::string& text) {
    test::EditedMap edited(tiled::readMap(text, "map", {}).map, {});
    if (!isSmall(edited.scene))
        return;
    test::require(edited.patches().empty(), "no file changes without an edit");
    std::vector levels{edited.links.levelOf(edited.scene, edited.sites, edited.state)};
    fixAll(levels, 1, [](std::size_t, const Finding&) { return true; });

    edited.editAtRandom(std::hash<std::string>()(text), 6);
    const std::vector<FileChange> patches = edited.patches();
    // A patched tileset is not written, so the map could not be read with it.
    if (patches.size() != 1 || patches[0].path != "map")
        return;
    try {
        const std::string difference = test::differenceBetween(
            edited,
            test::EditedMap(tiled::readMap(patches[0].after, "map", {}).map, edited.state.rules).scene);
        test::require(difference.empty(),
                      "a patched map reopens as it was edited; " + difference + " in\n" + patches[0].after);
    } catch (const Error& error) {
        test::require(std::string_view(error.what()).find("1000000000000") != std::string_view::npos,
                      std::string("a patched map opens; ") + error.what());
    }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        editAndReopen({data, data + size});
    } catch (const Error& error) {
        test::requireOneLine(error);
    }
    return 0;
}
