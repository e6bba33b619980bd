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

/// What to tell the user. A failure of std::filesystem is worded as Carom's own are.
std::string messageOf(const std::exception& error);

std::string readFile(const std::filesystem::path& path);

/// All at once, through a SafeFile.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace carom
