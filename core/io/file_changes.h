#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace carom {

struct FileChange {
    std::filesystem::path path;
    std::optional<std::string> before; ///< Absent for a new file.
    std::string after;
};

/// Makes all the changes, or none: it throws an Error if a file cannot be written, or is no longer as it was
/// `before`.
void writeAllOrNone(std::span<const FileChange> changes);

} // namespace carom
