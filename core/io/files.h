#pragma once

// The one way to read a file and the one way to write one. Failures throw an Error that names the file.

#include <filesystem>
#include <string>
#include <string_view>

namespace carom {

std::filesystem::path pathFromUtf8(std::string_view text);
std::string toUtf8(const std::filesystem::path& path);

std::string readFile(const std::filesystem::path& path);

/// All at once, through a SafeFile.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace carom
