#include "system/files.h"

#include "system/draft_name.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

#include <cerrno>
#include <charconv>
#include <cstring>

namespace carom::os {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(int error) {
    throw Failure(std::generic_category().message(error));
}

/// Returns a system call's result, or fails with errno if the result is negative.
template <class Result>
Result check(Result result) {
    if (result < 0)
        fail(errno);
    return result;
}

int descriptorOf(const File& file) {
    return static_cast<int>(file.handle());
}

fs::path folderOf(const Draft& draft) {
    return draft.target.has_parent_path() ? draft.target.parent_path() : ".";
}

/// The file descriptor that a path such as /dev/fd/1 names. Empty for any other path.
std::optional<int> descriptorNamedBy(const fs::path& path) {
    std::error_code absent;
    const std::string name = path.filename();
    int number = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    if (error != std::errc{} || *end != '\0' ||
        !fs::equivalent(fs::absolute(path, absent).parent_path(), "/dev/fd", absent))
        return std::nullopt;
    return number;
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

/// Copies a file's extended attributes, which hold its access control lists and tags. Any that only the
/// system may set are skipped.
void copyExtendedAttributes([[maybe_unused]] int from, [[maybe_unused]] int to) {
#ifdef __linux__
    constexpr std::size_t mostBytes = 65536;
    std::string names(mostBytes, '\0');
    std::string value(mostBytes, '\0');
    const ssize_t size = flistxattr(from, names.data(), names.size());
    for (const char* name = names.data(); name - names.data() < size; name += std::strlen(name) + 1)
        if (const ssize_t count = fgetxattr(from, name, value.data(), value.size()); count >= 0)
            fsetxattr(to, name, value.data(), static_cast<std::size_t>(count), 0);
#endif
}

/// Calls `create(name)`, a system call, with new names for the draft until one is free.
template <class Create>
int withFreeName(Draft& draft, Create create) {
    for (;;) {
        const fs::path name = newDraftName(draft.target);
        const int result = create(name.c_str());
        if (result >= 0)
            draft.name = name;
        if (result >= 0 || errno != EEXIST)
            return check(result);
    }
}

void createFileOf(Draft& draft) {
    constexpr mode_t usualMode = 0666;
#ifdef __linux__
    if (access("/proc/self/fd", X_OK) == 0)
        draft.file = File(open(folderOf(draft).c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, usualMode));
#endif
    if (!draft.file.isOpen())
        draft.file = File(withFreeName(draft, [](const char* name) {
            return open(name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, usualMode);
        }));
}

} // namespace

File::~File() {
    if (isOpen())
        close(descriptorOf(*this));
}

bool File::isTerminal() const {
    return isatty(descriptorOf(*this)) != 0;
}

std::size_t File::read(std::span<char> bytes) const {
    return static_cast<std::size_t>(check(::read(descriptorOf(*this), bytes.data(), bytes.size())));
}

void File::write(std::string_view bytes) const {
    while (!bytes.empty())
        if (const ssize_t count = ::write(descriptorOf(*this), bytes.data(), bytes.size()); count >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(count));
        else if (errno != EINTR)
            fail(errno);
}

void File::claim([[maybe_unused]] std::uintmax_t size) const {
#ifdef __linux__
    if (size > 0 && fallocate(descriptorOf(*this), FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(size)) != 0 &&
        errno != EOPNOTSUPP)
        fail(errno);
#endif
}

void File::resize(std::uintmax_t size) const {
    check(ftruncate(descriptorOf(*this), static_cast<off_t>(size)));
}

void File::sync() const {
    if (fsync(descriptorOf(*this)) != 0 && errno != EINVAL) // EINVAL: this file system has no sync.
        fail(errno);
}

// These two are never destroyed, which would close them before the process has said its last word.
const File& standardOutput() {
    static const File* const file = new File(STDOUT_FILENO);
    return *file;
}

const File& standardError() {
    static const File* const file = new File(STDERR_FILENO);
    return *file;
}

std::optional<int> descriptorAt(const fs::path& path) {
    std::error_code error;
    return descriptorNamedBy(followLinks(path, error));
}

File openToRead(const fs::path& path) {
    File file(check(open(path.c_str(), O_RDONLY | O_CLOEXEC)));
    struct stat status {};
    if (fstat(descriptorOf(file), &status) == 0 && (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode)))
        throw Failure("it is a device, not a file");
    return file;
}

File openToOverwrite(const fs::path& path) {
    return File(check(open(path.c_str(), O_WRONLY | O_CLOEXEC)));
}

File openStream(const fs::path& path) {
    if (const std::optional<int> descriptor = descriptorAt(path)) {
        // An inherited descriptor has no FD_CLOEXEC. One that has it is Carom's own, and must not be written
        // to.
        if ((check(fcntl(*descriptor, F_GETFD)) & FD_CLOEXEC) != 0)
            fail(EBADF);
        // A duplicated descriptor shares its file offset with whatever else is printed there.
        return File(check(fcntl(*descriptor, F_DUPFD_CLOEXEC, 0)));
    }
    struct stat status {};
    if (stat(path.c_str(), &status) != 0 || S_ISREG(status.st_mode))
        return {};
    return File(check(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)));
}

Draft openDraft(const fs::path& path) {
    std::error_code error;
    Draft draft{followLinks(path, error)};
    if (error)
        fail(error.value());
    struct stat old {};
    // Opening the old file checks that it may be written: a rename would replace even a read-only file.
    const File oldFile = stat(path.c_str(), &old) == 0 ? openToOverwrite(draft.target) : File();
    createFileOf(draft);
    if (!oldFile.isOpen())
        return draft;
    const int descriptor = descriptorOf(draft.file);
    copyExtendedAttributes(descriptorOf(oldFile), descriptor);
    fchmod(descriptor, old.st_mode & 07777U); // Some file systems have no modes.
    struct stat own {};
    const bool sameOwner =
        fstat(descriptor, &own) == 0 && own.st_uid == old.st_uid && own.st_gid == old.st_gid;
    draft.mustBeCopied = old.st_nlink > 1 || !(sameOwner || fchown(descriptor, old.st_uid, old.st_gid) == 0);
    return draft;
}

void keep(Draft& draft) {
    const std::string unnamed = "/proc/self/fd/" + std::to_string(draft.file.handle());
    if (draft.name.empty())
        withFreeName(draft, [&](const char* name) {
            return linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
        });
}

bool renameOverTarget(Draft& draft) {
    check(rename(draft.name.c_str(), draft.target.c_str()));
    return true;
}

void discard(Draft& draft) {
    draft.file = {};
    if (!draft.name.empty())
        unlink(draft.name.c_str());
}

void syncFolderOf(const Draft& draft) {
    // A folder can allow writing and forbid reading.
    if (const File folder(open(folderOf(draft).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)); folder.isOpen())
        folder.sync();
}

} // namespace carom::os
