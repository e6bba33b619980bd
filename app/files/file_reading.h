#pragma once

#include "document/document.h"
#include "formats/format.h"

namespace carom {

/// The hash by which a change to a file is noticed.
QByteArray digestOf(std::string_view bytes);
/// The digestOf() a file's bytes. Empty if there is no such file, or it cannot be read.
QByteArray digestOnDisk(const QString& path);

/// The rules file that applies to a level. An error in it must not keep the level from opening, so the error
/// becomes the first of `warnings`, and the default rules are returned.
RulesFile rulesFor(const std::filesystem::path& level, std::vector<std::string>& warnings);

/// All that is slow to make when a file is opened.
struct ReadDocument {
    OpenedFile opened;
    OpenLevel level;
    std::optional<ShownScene> shown;
    QByteArray digest;
};

/// Reads a scene or a map, and prepares it for the editor. Without `rules` it takes those on disk, and
/// without `gap` the scene's usual one. It touches no window, so it can run on any thread. Throws if the file
/// cannot be opened.
ReadDocument readDocument(const QString& path, const std::optional<LevelRules>& rules,
                          std::optional<double> gap, const Progress& progress);

} // namespace carom
