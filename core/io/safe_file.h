#pragma once

#include "system/files.h"

#include <string>

namespace carom {

/// Replaces a file atomically. It writes a temporary file (the draft) beside the target and renames it over
/// the target on commit(), so the target is always either the old file or the whole new one. A symbolic link
/// is followed. The old file's permissions and attributes are kept. Failures throw an Error that names the
/// file.
///
/// A rename would split a file's hard links, and cannot always keep its owner. Windows refuses it while
/// another program has the file open. In those cases the finished draft is copied into the old file instead.
/// A device, a pipe or a descriptor such as /dev/stdout is written directly.
class SafeFile {
public:
    explicit SafeFile(std::filesystem::path path);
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
    bool isTerminal() const { return stream_.isOpen() && stream_.isTerminal(); }

private:
    const os::File& out() const { return stream_.isOpen() ? stream_ : draft_.file; }
    void flush();
    void copyDraftIntoOld();
    void syncFolder() const;

    std::filesystem::path path_;
    os::File stream_; ///< Open if the path is written directly. There is then no draft.
    os::Draft draft_; ///< It has no name once it has been renamed.
    std::string buffer_;
    std::uintmax_t size_ = 0; ///< Of all that was written.
};

} // namespace carom
