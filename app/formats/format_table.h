#pragma once

#include "formats/export_job.h"
#include "formats/opened_file.h"

#include <span>

namespace carom {

enum class Content {
    Scene,
    Map,
    TiledPart, ///< A tileset, template, world or project. It is never written, and cannot be opened alone.
    Picture,
    Film,
    Trace,
    Events,
};
using Contents = std::initializer_list<Content>;

/// A kind of file. The command's checks and the editor's dialogs all go by the table in format_table.cpp.
struct Format {
    Content content;
    std::string_view extension; ///< In lower case, with its dot.
    void (*write)(const ExportJob& job, const std::filesystem::path& path) = nullptr;
    OpenedFile (*read)(std::string bytes, const std::filesystem::path& path,
                       const Progress& progress) = nullptr;
};

inline constexpr std::string_view sceneExtension = ".carom";

/// The usual format for that content.
const Format& usualFormat(Content content);
/// By the file's name; null if that is of none of these contents.
const Format* formatNamed(const std::filesystem::path& path, Contents contents);
/// The same, but it throws an Error that lists the names to choose from.
const Format& requireFormat(const std::filesystem::path& path, Contents contents);
std::vector<std::string_view> extensionsOf(Contents contents);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

} // namespace carom
