#pragma once

// The one way to read a file and the one way to write one. Failures throw an Error that names the file.

#include "text/text.h"

#include <carom/error.h>

#include <filesystem>

namespace carom {

/// An Error that begins with the file's name.
template <class... Parts>
Error fileError(const std::filesystem::path& path, const Parts&... parts) {
    return Error{concat(path.empty() ? R"("")" : printable(path.string()), ": ", parts...)};
}

/// The text to show the user for an exception. A std::filesystem error is reworded in the style of Carom's
/// own.
std::string messageOf(const std::exception& error);

std::string readFile(const std::filesystem::path& path);

/// Replaces the file's contents atomically, through a SafeFile.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// The absolute path, without "." or "..". Links are not followed.
inline std::filesystem::path wholePath(const std::filesystem::path& path) {
    return std::filesystem::absolute(path).lexically_normal();
}

} // namespace carom
