#include "cli/commands.h"
#include "cli/terminal.h"
#include "io/files.h"
#include "text/text.h"

#include <carom/scene_file.h>

namespace carom::cli {

int convert(const ConvertArguments& arguments) {
    const std::filesystem::path output = pathFromUtf8(arguments.output);
    const std::string extension = toUtf8(output.extension());
    if (!extension.empty() && !equalIgnoringCase(extension, ".carom") &&
        !equalIgnoringCase(extension, ".json"))
        throw Error(concat(printable(arguments.output), ": Carom does not write ", inQuotes(extension),
                           " files; end the name with .carom or .json"));
    const Scene scene = loadAndWarn(arguments.input);
    throwIfInterrupted();
    saveScene(scene, output);
    return exitFine;
}

} // namespace carom::cli
