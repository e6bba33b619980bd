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
    QString path; ///< The file that was read.
};

/// What a file takes over from the document that was open before it.
struct Inheritance {
    std::optional<LevelRules> rules{};  ///< Unsaved rules, in place of those on disk.
    std::optional<double> gap{};        ///< In place of the scene's usual one.
    std::shared_ptr<const Game> game{}; ///< It spares reading those of its maps that are unchanged.
    std::filesystem::path gamePath{};   ///< As OpenLevel::gamePath.
};

/// Reads a scene or a map, and prepares it for the editor. For a folder, a world or a project, that is the
/// map in which the game begins. It touches no window, so it can run on any thread. Throws if the file cannot
/// be opened.
ReadDocument readDocument(const QString& path, Inheritance inherited, const Progress& progress);

} // namespace carom
