#include "io/safe_file.h"

#include "io/files.h"

namespace carom {
namespace {

constexpr std::size_t chunkBytes = 65536;

/// Does the work, and puts the file's name before any failure of the system.
template <class Work>
void writing(const std::filesystem::path& path, Work work) {
    try {
        work();
    } catch (const os::Failure& failure) {
        throw fileError(path, "cannot be written: ", failure.what());
    }
}

} // namespace

SafeFile::SafeFile(std::filesystem::path path) : path_(std::move(path)) {
    writing(path_, [&] {
        stream_ = os::openStream(path_);
        if (!stream_.isOpen())
            draft_ = os::openDraft(path_);
    });
}

SafeFile::~SafeFile() {
    os::discard(draft_);
}

void SafeFile::write(std::string_view bytes) {
    size_ += bytes.size();
    if (buffer_.size() + bytes.size() < chunkBytes)
        return append(buffer_, bytes);
    flush();
    writing(path_, [&] { out().write(bytes); });
}

void SafeFile::flush() {
    writing(path_, [&] { out().write(std::exchange(buffer_, {})); });
}

void SafeFile::prepare() {
    if (out().isOpen())
        flush();
    if (!draft_.file.isOpen())
        return;
    writing(path_, [&] {
        draft_.file.sync();
        os::keep(draft_);
    });
    draft_.file = {};
}

void SafeFile::commit() {
    prepare();
    if (stream_.isOpen())
        return;
    writing(path_, [&] {
        if (draft_.mustBeCopied || !os::renameOverTarget(draft_))
            return copyDraftIntoOld();
        draft_.name.clear();
        syncFolder();
    });
}

/// Overwrites the old file in place with the draft's contents. If a crash interrupts the copy, the draft is
/// left to recover from.
void SafeFile::copyDraftIntoOld() {
    syncFolder();
    const os::File from = os::openToRead(draft_.name);
    const os::File old = os::openToOverwrite(draft_.target);
    old.claim(size_);
    try {
        std::string chunk(chunkBytes, '\0');
        while (const std::size_t count = from.read(chunk))
            old.write({chunk.data(), count});
        old.resize(size_);
        old.sync();
    } catch (const os::Failure& failure) {
        throw fileError(path_, "was written only in part: ", failure.what(), "; the whole of it is in ",
                        printable(pathText(std::exchange(draft_.name, {}))));
    }
}

void SafeFile::syncFolder() const {
    try {
        os::syncFolderOf(draft_);
    } catch (const os::Failure& failure) {
        throw fileError(path_, "may not be on the disk, since its folder cannot be synced: ", failure.what());
    }
}

} // namespace carom
