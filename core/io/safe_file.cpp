#include "io/safe_file.h"

#include "io/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

#include <cerrno>
#include <cstring>
#include <random>
#include <utility>

namespace carom {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t chunkBytes = 65536;

/// The file descriptor that a path such as /dev/fd/1 names. Empty for any other path.
std::optional<int> descriptorNamedBy(const fs::path& path) {
    std::error_code absent;
    const std::optional<double> number = parseNumber(path.filename().string());
    if (!number || std::abs(*number) > 1e9 ||
        !fs::equivalent(fs::absolute(path, absent).parent_path(), "/dev/fd", absent))
        return std::nullopt;
    return static_cast<int>(*number);
}

/// Resolves a chain of symbolic links. Unlike canonical(), it follows a link whose target does not exist yet,
/// and stops at a path that names a file descriptor.
fs::path followLinks(fs::path path, std::error_code& error) {
    constexpr int maxLinks = 40;
    std::error_code absent;
    for (int links = 0; !error && fs::is_symlink(path, absent) && !descriptorNamedBy(path); ++links) {
        path = path.parent_path() / fs::read_symlink(path, error);
        if (links == maxLinks)
            error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    }
    return path;
}

/// Writes all the bytes, retrying after a partial or interrupted write. Returns 0, or -1 with errno set.
int writeAll(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(file, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR)
            return -1;
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
    return 0;
}

/// Flushes the file to the disk. Returns 0, or -1 with errno set.
int syncToDisk(int file) {
    return fsync(file) == 0 || errno == EINVAL ? 0 : -1; // EINVAL: this file system has no sync.
}

/// Overwrites the file `to` with the contents of `from`. Returns 0, or -1 with errno set.
int copyContents(int from, int to) {
    std::string chunk(chunkBytes, '\0');
    for (off_t done = 0;;) {
        const ssize_t count = pread(from, chunk.data(), chunk.size(), done);
        if (count <= 0)
            return count < 0 ? -1 : ftruncate(to, done);
        if (writeAll(to, {chunk.data(), static_cast<std::size_t>(count)}) != 0)
            return -1;
        done += count;
    }
}

#ifdef __linux__
/// Copies a file's extended attributes, which hold its access control lists and tags. Any that only the
/// system may set are skipped.
void copyExtendedAttributes(int from, int to) {
    std::string names(chunkBytes, '\0');
    std::string value(chunkBytes, '\0');
    const ssize_t size = flistxattr(from, names.data(), names.size());
    for (const char* name = names.data(); name - names.data() < size; name += std::strlen(name) + 1)
        if (const ssize_t count = fgetxattr(from, name, value.data(), value.size()); count >= 0)
            fsetxattr(to, name, value.data(), static_cast<std::size_t>(count), 0);
}

#endif

/// Calls `create(name)`, a system call, with new names for a draft until one is free.
template <class Create>
int withFreeName(const fs::path& folder, fs::path& taken, Create create) {
    std::random_device random;
    for (;;) {
        const fs::path name = folder / concat(".carom-", random(), ".part");
        const int result = create(name.c_str());
        if (result >= 0)
            taken = name;
        if (result >= 0 || errno != EEXIST)
            return result;
    }
}

} // namespace

std::optional<int> descriptorAt(const fs::path& path) {
    std::error_code error;
    return descriptorNamedBy(followLinks(path, error));
}

void SafeFile::Descriptor::close() {
    if (number >= 0)
        ::close(std::exchange(number, -1));
}

SafeFile::SafeFile(const fs::path& path) : shownPath_(path) {
    std::error_code error;
    target_ = followLinks(path, error);
    if (error)
        fail(error.value());
    folder_ = target_.has_parent_path() ? target_.parent_path() : ".";
    const std::optional<int> descriptor = descriptorNamedBy(target_);
    struct stat old {};
    const bool exists = stat(path.c_str(), &old) == 0;
    isDirect_ = descriptor || (exists && !S_ISREG(old.st_mode));
    // An inherited descriptor has no FD_CLOEXEC. One that has it is Carom's own, and must not be written to.
    if (descriptor && (check(fcntl(*descriptor, F_GETFD)) & FD_CLOEXEC) != 0)
        fail(EBADF);
    if (isDirect_) {
        // A duplicated descriptor shares its file offset with whatever else is printed there.
        out_.number = check(descriptor ? fcntl(*descriptor, F_DUPFD_CLOEXEC, 0)
                                       : open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
        return;
    }
    // Opening the old file checks that it may be written: a rename would replace even a read-only file.
    if (exists)
        old_.number = check(open(target_.c_str(), O_WRONLY | O_CLOEXEC));
    openDraft();
    if (!exists)
        return;
#ifdef __linux__
    copyExtendedAttributes(old_.number, out_.number);
#endif
    fchmod(out_.number, old.st_mode & 07777U); // Some file systems have no modes.
    struct stat draft {};
    const bool sameOwner =
        fstat(out_.number, &draft) == 0 && draft.st_uid == old.st_uid && draft.st_gid == old.st_gid;
    copiesIntoOld_ = old.st_nlink > 1 || !(sameOwner || fchown(out_.number, old.st_uid, old.st_gid) == 0);
}

/// Where the file system allows it, the draft has no name until it is whole, so no signal can leave it
/// behind.
void SafeFile::openDraft() {
    constexpr mode_t usualMode = 0666;
#ifdef __linux__
    if (access("/proc/self/fd", X_OK) == 0)
        out_.number = open(folder_.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, usualMode);
#endif
    if (out_.number < 0)
        out_.number = check(withFreeName(folder_, draftName_, [](const char* name) {
            return open(name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, usualMode);
        }));
}

void SafeFile::nameDraft() {
    const std::string unnamed = concat("/proc/self/fd/", out_.number);
    if (draftName_.empty())
        check(withFreeName(folder_, draftName_, [&](const char* name) {
            return linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
        }));
}

SafeFile::~SafeFile() {
    if (!draftName_.empty())
        unlink(draftName_.c_str());
}

void SafeFile::fail(int error) const {
    throw fileError(shownPath_, "cannot be written: ", std::generic_category().message(error));
}

int SafeFile::check(int result) const {
    if (result < 0)
        fail(errno);
    return result;
}

bool SafeFile::isTerminal() const {
    return isatty(out_.number) != 0;
}

void SafeFile::write(std::string_view bytes) {
    if (buffer_.size() + bytes.size() < chunkBytes)
        return append(buffer_, bytes);
    flush();
    check(writeAll(out_.number, bytes));
}

void SafeFile::flush() {
    check(writeAll(out_.number, std::exchange(buffer_, {})));
}

void SafeFile::prepare() {
    if (isDirect_)
        return flush();
    if (out_.number < 0)
        return;
    flush();
    check(syncToDisk(out_.number));
    nameDraft();
    out_.close();
    old_.close();
}

void SafeFile::commit() {
    prepare();
    if (isDirect_)
        return;
    if (copiesIntoOld_)
        return copyDraftIntoOld();
    check(rename(draftName_.c_str(), target_.c_str()));
    draftName_.clear();
    syncFolder();
}

/// Overwrites the old file in place with the draft's contents. If a crash interrupts the copy, the draft is
/// left to recover from.
void SafeFile::copyDraftIntoOld() {
    syncFolder();
    out_.number = check(open(draftName_.c_str(), O_RDONLY | O_CLOEXEC));
    old_.number = check(open(target_.c_str(), O_WRONLY | O_CLOEXEC));
#ifdef __linux__
    // A full disk shows here, before the old file is touched.
    const off_t size = lseek(out_.number, 0, SEEK_END);
    if (size > 0 && fallocate(old_.number, FALLOC_FL_KEEP_SIZE, 0, size) != 0 && errno != EOPNOTSUPP)
        fail(errno);
#endif
    if (copyContents(out_.number, old_.number) != 0 || syncToDisk(old_.number) != 0) {
        const std::string cause = std::generic_category().message(errno);
        throw fileError(shownPath_, "was written only in part: ", cause, "; the whole of it is in ",
                        printable(std::exchange(draftName_, {}).string()));
    }
}

/// Flushes the target's folder to the disk. A new file name survives a power cut only after that.
void SafeFile::syncFolder() const {
    Descriptor folder;
    folder.number = open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    // A folder can allow writing and forbid reading.
    if (folder.number >= 0 && syncToDisk(folder.number) != 0)
        throw fileError(shownPath_, "may not be on the disk, since its folder cannot be synced: ",
                        std::generic_category().message(errno));
}

} // namespace carom
