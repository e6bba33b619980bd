#include "cli/outputs.h"

#include "cli/terminal.h"
#include "formats/overwriting.h"
#include "io/files.h"
#include "system/files.h"

namespace carom::cli {

void protectOutput(const OpenedFile& input, const Format& format, const Path& target) {
    try {
        protectMap(input.mapFiles, target);
        for (const ReferenceImage& image : input.loaded.scene.settings.images)
            if (std::error_code absent; std::filesystem::equivalent(pathOf(image.file), target, absent))
                throw fileError(target, "this is one of the scene's images");
        protectOtherKinds(format, target);
    } catch (const Error& error) {
        throw Error(concat(error.what(), "; choose another name, or give --force"));
    }
}

Baseline baselineToWrite(const BaselineArguments& arguments) {
    const Path& path = arguments.written.value();
    if (os::descriptorAt(path) == 1)
        keepStdoutForAFile();
    Baseline baseline(path);
    try {
        if (holdsAnything(path))
            baseline.load();
    } catch (const Error& error) {
        if (!arguments.force)
            throw Error(concat(error.what(),
                               ", so it is not overwritten; give --force to replace all that it holds"));
        return Baseline(path);
    }
    return baseline;
}

} // namespace carom::cli
