#pragma once

#include "formats/tiled/map.h"
#include "formats/tiled/markup.h"
#include "io/file_changes.h"
#include "level/map_changes.h"

namespace carom::tiled {

/// Writes changes into the text of maps and their tilesets. All other bytes stay as they are.
class Patcher {
public:
    /// Maps that share a tileset must agree on its changes. Throws an Error for a change that the file cannot
    /// hold. Returns the ids that the new shapes get.
    SavedIds add(const Map& map, const MapChanges& changes);
    /// The files whose text is different now.
    std::vector<FileChange> finish() const;

private:
    struct File {
        std::filesystem::path path;
        std::string bytes;
        std::unique_ptr<Markup> markup;
    };

    Markup& markupOf(const Map& map, const Node& node);
    SavedIds addObjects(const Map& map, const MapChanges& changes);

    std::map<std::filesystem::path, File> files_; ///< By their paths without links.
};

} // namespace carom::tiled
