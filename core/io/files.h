#pragma once

// The one way to read a file and the one way to write one. Failures throw an Error that names the file.

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace carom {

std::filesystem::path pathFromUtf8(std::string_view text);
std::string toUtf8(const std::filesystem::path& path);

std::string readFile(const std::filesystem::path& path);

/// Writes beside the target and renames over it on commit(), so the target is always either the old
/// file or the whole new one. A symbolic link is followed, and the old file's mode is kept.
/// A device or a pipe is written directly.
class SafeFile {
public:
    explicit SafeFile(const std::filesystem::path& path);
    SafeFile(const SafeFile&) = delete;
    SafeFile& operator=(const SafeFile&) = delete;
    /// Without commit(), removes what was written.
    ~SafeFile();

    void write(std::string_view bytes);
    void commit();

private:
    [[noreturn]] void fail(const std::error_code& cause) const;
    void openDraft();

    std::filesystem::path shownPath_;
    std::filesystem::path target_;
    std::filesystem::path draft_; ///< Empty when writing directly, and after commit().
    std::FILE* file_ = nullptr;
};

void writeFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace carom
