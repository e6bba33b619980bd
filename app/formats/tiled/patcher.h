#pragma once

#include "formats/tiled/map.h"
#include "formats/tiled/markup.h"
#include "io/file_changes.h"
#include "level/map_changes.h"

namespace carom::tiled {

/// Writes changes into the text of maps and their tilesets. All other bytes stay as they are.
class Patcher {
public:
    /// Applies one map's changes to the texts in memory, and returns the ids that its new shapes get. Maps
    /// that share a tileset must agree on its changes. Throws an Error for a change that the file cannot
    /// hold.
    SavedIds add(const Map& map, const MapChanges& changes);
    /// The old and new contents of each file whose text has changed. Nothing is written to disk.
    std::vector<FileChange> finish() const;

private:
    struct File {
        std::filesystem::path path;
        std::string bytes;
        std::unique_ptr<Markup> markup;
    };

    Markup& markupOf(const Map& map, const Node& node);
    SavedIds addObjects(const Map& map, const MapChanges& changes);

    std::map<std::filesystem::path, File> files_; ///< By canonical path, with symbolic links resolved.
};

} // namespace carom::tiled
