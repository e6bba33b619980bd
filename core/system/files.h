#pragma once

// The system's calls for files. io/files.h and io/safe_file.h build on them.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace carom::os {

/// What everything here throws. Its text is the cause alone, such as "Permission denied".
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Owns an open file.
class File {
public:
    /// A file descriptor, or on Windows a HANDLE.
    using Handle = std::intptr_t;

    File() = default;
    explicit File(Handle handle) : handle_(handle) {}
    File(File&& other) noexcept : handle_(std::exchange(other.handle_, none)) {}
    File& operator=(File&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~File();

    bool isOpen() const { return handle_ != none; }
    Handle handle() const { return handle_; }
    bool isTerminal() const;

    /// Returns how many bytes it has read, which is 0 only at the end.
    std::size_t read(std::span<char> bytes) const;
    void write(std::string_view bytes) const;
    /// Finds out, before a byte is lost, whether the file can be overwritten with this many.
    void claim(std::uintmax_t size) const;
    void resize(std::uintmax_t size) const;
    /// Puts all that was written on the disk.
    void sync() const;

private:
    static constexpr Handle none = -1;
    Handle handle_ = none;
};

const File& standardOutput();
const File& standardError();

/// The file descriptor of this process that a path such as /dev/stdout leads to, following symbolic links.
/// Empty for any other path.
std::optional<int> descriptorAt(const std::filesystem::path& path);

File openToRead(const std::filesystem::path& path);
/// Opens an existing file for writing at its start, and keeps its contents.
File openToOverwrite(const std::filesystem::path& path);
/// Opens a device, a pipe or a descriptor such as /dev/stdout for writing. For any other path the result is
/// not open.
File openStream(const std::filesystem::path& path);

/// A new file that is to replace its target. Where the file system allows it, the draft vanishes with this
/// process until it is kept, so no signal can leave it behind.
struct Draft {
    std::filesystem::path target{}; ///< No symbolic link.
    std::filesystem::path name{};   ///< Beside the target. Empty while the draft has no name.
    File file{};
    /// A rename would split the target's hard links, or cannot keep who may do what with it.
    bool mustBeCopied = false;
};

/// Fails if the file at `path` may not be written. The draft takes over its permissions and attributes.
Draft openDraft(const std::filesystem::path& path);
/// Makes the open draft outlast this process, under its name.
void keep(Draft& draft);
/// Renames the closed draft over its target. False if another program holds the target in a way that
/// forbids this.
bool renameOverTarget(Draft& draft);
/// Closes the draft, and removes it if it has a name.
void discard(Draft& draft);
/// Puts the names in the draft's folder on the disk. A new name survives a power cut only after that.
void syncFolderOf(const Draft& draft);

} // namespace carom::os
