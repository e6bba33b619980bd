#include "fuzz/exercise.h"

#include <carom/scene_file.h>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    carom::test::exercise([&] { return carom::parseScene({data, data + size}).scene; });
    return 0;
}
