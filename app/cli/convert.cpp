#include "cli/commands.h"
#include "cli/input.h"
#include "cli/signals.h"
#include "cli/terminal.h"
#include "formats/scene_files.h"
#include "io/files.h"
#include "text/text.h"

#include <algorithm>

namespace carom::cli {

int convert(const ConvertArguments& arguments) {
    constexpr std::array<std::string_view, 4> known{".carom", ".json", ".tmx", ".tmj"};
    const std::filesystem::path output = arguments.output;
    const std::string extension = extensionOf(output);
    if (!extension.empty() && std::find(known.begin(), known.end(), extension) == known.end())
        throw Error(concat(printable(arguments.output), ": convert does not write ", inQuotes(extension),
                           " files; end the name with ", listOfChoices(known)));
    const LoadedScene loaded =
        loadAndWarn(arguments.input, {arguments.force ? std::nullopt : std::optional(arguments.output)});
    try {
        if (!arguments.force)
            protectTiledFile(output);
    } catch (const Error& error) {
        throw Error(concat(error.what(), "; choose another name, or give --force"));
    }
    throwIfInterrupted();
    saveFile(loaded.scene, output);
    if (loaded.hadComments)
        printError(concat("warning: the comments of ", printable(arguments.input), " are not carried over"));
    return exitFine;
}

} // namespace carom::cli
