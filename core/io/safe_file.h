#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace carom {

/// The file descriptor of this process that a path such as /dev/stdout leads to, following symbolic links.
/// Empty for any other path.
std::optional<int> descriptorAt(const std::filesystem::path& path);

/// Replaces a file atomically. It writes a temporary file (the draft) beside the target and renames it over
/// the target on commit(), so the target is always either the old file or the whole new one. A symbolic link
/// is followed. The old file's owner, mode and extended attributes are kept. Failures throw an Error that
/// names the file.
///
/// A rename would split a file's hard links, and cannot always keep its owner. In those cases the finished
/// draft is copied into the old file instead. A device, a pipe or a descriptor such as /dev/stdout is written
/// directly.
class SafeFile {
public:
    explicit SafeFile(const std::filesystem::path& path);
    SafeFile(const SafeFile&) = delete;
    SafeFile& operator=(const SafeFile&) = delete;
    /// Removes the draft, unless commit() has made it the target.
    ~SafeFile();

    /// Appends bytes. Those of one call are never split by another writer to the same stream.
    void write(std::string_view bytes);
    /// Puts all that was written on the disk, so that commit() has little left that can fail. It closes the
    /// draft, so that any number of files can wait to be committed. Nothing more can be written.
    void prepare();
    void commit();
    bool isTerminal() const;

private:
    /// Owns a file descriptor.
    struct Descriptor {
        Descriptor() = default;
        Descriptor(const Descriptor&) = delete;
        Descriptor& operator=(const Descriptor&) = delete;
        ~Descriptor() { close(); }
        void close();
        int number = -1;
    };

    [[noreturn]] void fail(int error) const;
    /// Returns a system call's result, or throws an Error for errno if the result is negative.
    int check(int result) const;
    void flush();
    void openDraft();
    void nameDraft();
    void copyDraftIntoOld();
    void syncFolder() const;

    std::filesystem::path shownPath_;
    std::filesystem::path target_;
    std::filesystem::path folder_;
    std::filesystem::path draftName_; ///< Empty while the draft has no name, and once it has been renamed.
    Descriptor out_;
    Descriptor old_;
    bool isDirect_ = false;
    bool copiesIntoOld_ = false;
    std::string buffer_;
};

} // namespace carom
