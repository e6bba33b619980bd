#include "cli/commands.h"
#include "cli/terminal.h"
#include "formats/scene_files.h"
#include "io/files.h"

namespace carom::cli {

LoadedScene loadAndWarn(const std::string& file, const std::vector<std::optional<std::string>>& outputs) {
    OpenedFile opened = openFile(file, showProgress);
    for (const std::optional<std::string>& output : outputs)
        if (output)
            protectMap(opened.mapFiles, *output);
    for (const std::string& warning : opened.loaded.warnings)
        printError("warning: " + warning);
    return std::move(opened.loaded);
}

} // namespace carom::cli
