#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace carom {

struct FileChange {
    /// The contents that the file is expected to have now. Absent for a new file.
    std::filesystem::path path;
    std::optional<std::string> before; ///< Absent for a new file.
    std::string after;
};

/// Writes all the files, or none. Throws an Error if a file cannot be written, or no longer has its `before`
/// contents.
void writeAllOrNone(std::span<const FileChange> changes);

} // namespace carom
