#include "cli/commands.h"
#include "cli/signals.h"
#include "cli/terminal.h"
#include "formats/scene_files.h"
#include "io/files.h"

namespace carom::cli {

int convert(const ConvertArguments& arguments) {
    const std::filesystem::path output = arguments.output;
    const std::string complaint =
        "convert does not write " + inQuotes(extensionOf(output)) + " files; end the name with ";
    const Format& format = output.has_extension()
                               ? requireFormat(output, {Content::Scene, Content::Map}, complaint)
                               : usualFormat(Content::Scene);
    const LoadedScene loaded =
        loadAndWarn(arguments.input, {arguments.force ? std::nullopt : std::optional(arguments.output)});
    try {
        if (!arguments.force)
            protectTiledFile(output);
    } catch (const Error& error) {
        throw Error(concat(error.what(), "; choose another name, or give --force"));
    }
    throwIfInterrupted();
    format.write({loaded.scene}, output);
    if (loaded.hadComments)
        printError(concat("warning: the comments of ", printable(arguments.input), " are not carried over"));
    return exitFine;
}

} // namespace carom::cli
