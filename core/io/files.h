#pragma once

// The one way to read a file and the one way to write one. Failures throw an Error that names the file.

#include "system/paths.h"
#include "text/text.h"

#include <carom/error.h>

#include <filesystem>

namespace carom {

/// An Error that begins with the file's name.
template <class... Parts>
Error fileError(const std::filesystem::path& path, const Parts&... parts) {
    return Error{concat(path.empty() ? R"("")" : printable(pathText(path)), ": ", parts...)};
}

/// The text to show the user for an exception. A std::filesystem error is reworded in the style of Carom's
/// own.
std::string messageOf(const std::exception& error);

std::string readFile(const std::filesystem::path& path);

/// Replaces the file's contents atomically, through a SafeFile.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// The file that another file, which is in `folder`, names by `text`. Either slash parts its folders, on
/// every system.
std::filesystem::path storedPath(const std::filesystem::path& folder, std::string text);
/// How a file in `folder` is to name `file`. It is the same text on every system.
std::string pathToStore(const std::filesystem::path& folder, const std::filesystem::path& file);

/// Whether a path is in the folder or below it, judged by the two texts alone.
bool isInside(const std::filesystem::path& path, const std::filesystem::path& folder);

} // namespace carom
