#include "formats/tiled/project.h"
#include "fuzz/exercise.h"

#include <carom/error.h>

using namespace carom;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text(data, data + size);
    try {
        tiled::mapsOfWorld(text, "world");
    } catch (const Error& error) {
        test::requireOneLine(error);
    }
    for (const bool isProject : {true, false})
        try {
            CustomTypes types;
            if (isProject)
                types = tiled::parseProject(text, "project").types;
            else
                tiled::addObjectTypes(types, text, "types");
            for (const auto& type : types) {
                const Labels labels{type.first, {{.name = "own", .propertyType = type.first, .value = "5"}}};
                test::require(withLabels({}, {.object = &labels}, {}, types).properties.at(0).name == "own",
                              "an object's own properties come first");
            }
        } catch (const Error& error) {
            test::requireOneLine(error);
        }
    return 0;
}
