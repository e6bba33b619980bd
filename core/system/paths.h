#pragma once

// Paths, where std::filesystem differs between systems. On Windows its narrow strings need not be UTF-8, and
// MinGW's version takes a network share for a folder of the current drive, and knows neither links nor
// fractions of a second.

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>

namespace carom {

/// The path in UTF-8 and with forward slashes, as Carom shows and stores it on every system.
std::string pathText(const std::filesystem::path& path);
/// The path of a text in UTF-8.
std::filesystem::path pathOf(std::string_view text);

/// Whether the path is the same from any working folder.
bool isWholePath(const std::filesystem::path& path);

/// The path without "." and needless "..". The disk is not read.
std::filesystem::path normalPath(const std::filesystem::path& path);

/// The absolute path, without "." or "..". Links are not followed.
std::filesystem::path wholePath(const std::filesystem::path& path);

/// The path, with each name in the case that it has on the disk. Windows finds "Town.tmx" by the name
/// "town.tmx", but Carom must not take them for two maps, nor store a name that Linux would not find.
std::filesystem::path spelledPath(const std::filesystem::path& path);

/// The path that a user means by an argument of a command. Throws an Error if Windows' quoting has spoilt it.
std::filesystem::path typedPath(std::string_view argument);

/// Whether a whole path is in no folder: the root, a drive or a network share.
bool isTop(const std::filesystem::path& path);

/// The whole path with its links followed, as far as it exists. Two names of one file give the same.
std::filesystem::path realPath(const std::filesystem::path& path);

/// Whether two paths lead to one file, or would once it is written.
bool isOneFile(const std::filesystem::path& a, const std::filesystem::path& b);

using ChangeTime = std::chrono::system_clock::time_point;

/// When a file or a folder was last written. The earliest of all times if it is absent.
ChangeTime changeTimeOf(const std::filesystem::path& path);

} // namespace carom
