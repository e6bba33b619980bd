#pragma once

#include "document/document.h"
#include "formats/tiled/map.h"
#include "io/file_changes.h"
#include "level/map_changes.h"

#include <QCoreApplication>

namespace carom {

/// A map's unsaved edits: how it was when last read or saved, and how it is now.
struct MapEdits {
    MapDraft base;
    MapDraft mine;
};

/// Saves a document back into the map that it was opened from. Each save patches the files as they were first
/// read, so undoing every edit and saving gives their very bytes back.
class MapSaver {
    Q_DECLARE_TR_FUNCTIONS(MapSaver)
public:
    enum class Outcome { Saved, Unchanged, NotSaved, AsScene };

    explicit MapSaver(std::shared_ptr<const tiled::Map> map) : map_(std::move(map)) {}

    /// Writes the edits into the map's files, and any unsaved rules too. It asks first, unless the user has
    /// agreed to these files and losses before and `alwaysAsks` is false. AsScene means that the user would
    /// rather save a scene.
    Outcome save(Document& document, bool alwaysAsks);
    /// One of the map's files that is no longer as it was read or saved.
    std::optional<std::filesystem::path> changedFile() const;
    MapEdits editsOf(const Document& document) const;

private:
    const std::string& expectedBytes(const std::filesystem::path& path) const;
    /// The file changes that lead from what should be on disk now to the map with `changes`. Sets `ids` to
    /// the ids that new objects get.
    std::vector<FileChange> filesFor(const MapChanges& changes, SavedIds& ids) const;
    QString describe(const std::vector<FileChange>& files, const std::set<Loss>& losses) const;

    std::shared_ptr<const tiled::Map> map_;
    std::map<std::filesystem::path, std::string> written_;
    std::set<Loss> agreedLosses_;
    std::optional<MapDraft> saved_; ///< The map as it was last saved.
    SavedIds ids_;                  ///< The ids that new objects got at the last save.
};

/// The change that writes `rules` to the level's rules file. Empty if the file says this already. Throws an
/// Error if the file could not be read.
std::vector<FileChange> changeOfRules(const OpenLevel& level, const LevelRules& rules);

} // namespace carom
