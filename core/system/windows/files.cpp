#include "system/files.h"

#include "system/draft_name.h"
#include "system/paths.h"
#include "system/windows/win32.h"

#include <algorithm>
#include <vector>

namespace carom::os {
namespace {

namespace fs = std::filesystem;

File fileOf(HANDLE handle) {
    return File(reinterpret_cast<File::Handle>(handle));
}

bool isFromAnotherProgram(DWORD error) {
    return error == ERROR_SHARING_VIOLATION || error == ERROR_LOCK_VIOLATION ||
           error == ERROR_USER_MAPPED_FILE;
}

/// The usual causes get the words that they have on every system.
[[noreturn]] void fail(DWORD error) {
    if (isFromAnotherProgram(error))
        throw Failure("another program has it open");
    if (error == ERROR_INVALID_NAME)
        throw Failure(R"(Windows allows none of < > : " | ? * in a name)");
    const std::error_code code(static_cast<int>(error), std::system_category());
    throw Failure(code.default_error_condition().message());
}

void check(BOOL succeeded) {
    if (!succeeded)
        fail(GetLastError());
}

/// A file that is open elsewhere cannot be renamed or removed, and Windows then gives one of these errors.
bool isHeld(DWORD error) {
    return error == ERROR_ACCESS_DENIED || isFromAnotherProgram(error);
}

DWORD errorOf(BOOL succeeded) {
    return succeeded ? ERROR_SUCCESS : GetLastError();
}

// In milliseconds. The long wait is for a draft, which only a scanner can be holding.
constexpr DWORD briefWait = 500;
constexpr DWORD longWait = 8000;

/// Repeats an attempt, which returns its error, for about `milliseconds` while that is a passing one. Virus
/// scanners and indexers hold a file for a moment after each change.
template <class Attempt, class IsPassing>
DWORD patiently(DWORD milliseconds, Attempt attempt, IsPassing isPassing) {
    DWORD error = attempt();
    for (DWORD pause = 2; pause < milliseconds && isPassing(error); pause *= 2) {
        Sleep(pause);
        error = attempt();
    }
    return error;
}

bool isThere(const fs::path& path, DWORD withAttributes = ~DWORD{0}) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & withAttributes) != 0;
}

File openExisting(const fs::path& path, DWORD access) {
    File file;
    const DWORD error = patiently(
        briefWait,
        [&] {
            file = tryToOpen(path, access);
            return errorOf(file.isOpen());
        },
        isFromAnotherProgram);
    if (error == ERROR_ACCESS_DENIED && isThere(path, FILE_ATTRIBUTE_DIRECTORY))
        throw Failure(std::make_error_code(std::errc::is_a_directory).message());
    if (error != ERROR_SUCCESS) // A pattern that matched nothing arrives here as an invalid name.
        fail(error == ERROR_INVALID_NAME ? ERROR_FILE_NOT_FOUND : error);
    return file;
}

void setVanishing(const File& file, bool vanishes) {
    FILE_DISPOSITION_INFO disposition{vanishes};
    SetFileInformationByHandle(handleOf(file), FileDispositionInfo, &disposition, sizeof disposition);
}

/// The most bytes for one call, whose count has 32 bits.
DWORD portionOf(std::size_t size) {
    return static_cast<DWORD>(std::min<std::size_t>(size, 1U << 24U));
}

/// Who may read and write a file. Empty on a file system that does not record that.
std::vector<char> permissionsOf(const fs::path& path) {
    DWORD size = 0;
    GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<char> permissions(size);
    if (!GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, permissions.data(), size, &size))
        permissions.clear();
    return permissions;
}

/// Most files have only what they inherit from their folder, and then nothing is set.
void copyPermissions(const fs::path& from, const fs::path& to) {
    if (std::vector<char> wanted = permissionsOf(from); !wanted.empty() && wanted != permissionsOf(to))
        SetFileSecurityW(to.c_str(), DACL_SECURITY_INFORMATION, wanted.data());
}

} // namespace

File tryToOpen(const fs::path& path, DWORD access, DWORD creation, DWORD attributes) {
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return fileOf(CreateFileW(path.c_str(), access, sharing, nullptr, creation, attributes, nullptr));
}

File duplicateOfStandard(int descriptor) {
    const DWORD stream = descriptor == 0   ? STD_INPUT_HANDLE
                         : descriptor == 1 ? STD_OUTPUT_HANDLE
                                           : STD_ERROR_HANDLE;
    HANDLE copy = nullptr;
    check(DuplicateHandle(GetCurrentProcess(), GetStdHandle(stream), GetCurrentProcess(), &copy, 0, FALSE,
                          DUPLICATE_SAME_ACCESS));
    return fileOf(copy);
}

File::~File() {
    if (isOpen())
        CloseHandle(handleOf(*this));
}

bool File::isTerminal() const {
    DWORD mode = 0;
    return GetConsoleMode(handleOf(*this), &mode);
}

std::size_t File::read(std::span<char> bytes) const {
    DWORD count = 0;
    check(ReadFile(handleOf(*this), bytes.data(), portionOf(bytes.size()), &count, nullptr) ||
          GetLastError() == ERROR_BROKEN_PIPE);
    return count;
}

void File::write(std::string_view bytes) const {
    DWORD count = 0;
    if (isTerminal()) {
        // A console would read bytes in its own code page.
        const std::wstring text = toUtf16(bytes);
        for (std::wstring_view rest = text; !rest.empty(); rest.remove_prefix(count))
            check(WriteConsoleW(handleOf(*this), rest.data(), portionOf(rest.size()), &count, nullptr));
        return;
    }
    for (; !bytes.empty(); bytes.remove_prefix(count))
        if (!WriteFile(handleOf(*this), bytes.data(), portionOf(bytes.size()), &count, nullptr)) {
            const DWORD error = GetLastError();
            if (error == ERROR_NO_DATA || error == ERROR_BROKEN_PIPE || error == ERROR_PIPE_NOT_CONNECTED)
                noteClosedPipe();
            fail(error);
        }
}

/// The lock lasts until the file is closed, so no other program reads it half written. Resizing fails on a
/// full disk, and for a file that another program has mapped.
void File::claim(std::uintmax_t size) const {
    check(LockFile(handleOf(*this), 0, 0, MAXDWORD, MAXLONG));
    resize(size);
}

void File::resize(std::uintmax_t size) const {
    FILE_END_OF_FILE_INFO end{};
    end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
    check(SetFileInformationByHandle(handleOf(*this), FileEndOfFileInfo, &end, sizeof end));
}

void File::sync() const {
    // ERROR_INVALID_FUNCTION: this file system has no sync.
    check(FlushFileBuffers(handleOf(*this)) || GetLastError() == ERROR_INVALID_FUNCTION);
}

// These two are never destroyed, which would close them before the process has said its last word.
const File& standardOutput() {
    static const File* const file = new File(fileOf(GetStdHandle(STD_OUTPUT_HANDLE)));
    return *file;
}

const File& standardError() {
    static const File* const file = new File(fileOf(GetStdHandle(STD_ERROR_HANDLE)));
    return *file;
}

/// Windows has no names for the standard streams, so they get the ones that scripts use elsewhere.
std::optional<int> descriptorAt(const fs::path& path) {
    int descriptor = 0;
    for (const char* name : {"/dev/stdin", "/dev/stdout", "/dev/stderr"}) {
        if (pathText(path) == name)
            return descriptor;
        ++descriptor;
    }
    return std::nullopt;
}

File openToRead(const fs::path& path) {
    File file = descriptorAt(path) == 0 ? duplicateOfStandard(0) : openExisting(path, GENERIC_READ);
    if (GetFileType(handleOf(file)) == FILE_TYPE_CHAR)
        throw Failure("it is a device, not a file");
    return file;
}

File openToOverwrite(const fs::path& path) {
    return openExisting(path, GENERIC_WRITE);
}

File openStream(const fs::path& path) {
    if (const std::optional<int> descriptor = descriptorAt(path))
        return duplicateOfStandard(*descriptor);
    File file = tryToOpen(pathText(path) == "/dev/null" ? "NUL" : path, GENERIC_WRITE);
    if (!file.isOpen() || GetFileType(handleOf(file)) == FILE_TYPE_DISK)
        return {};
    // Whoever saves as "nul.carom" wants a file.
    if (GetFileType(handleOf(file)) == FILE_TYPE_CHAR && path.has_extension())
        throw Failure("Windows keeps this name for a device");
    return file;
}

Draft openDraft(const fs::path& path) {
    if (path.empty())
        fail(ERROR_FILE_NOT_FOUND);
    if (path.filename().native().find_first_of(LR"(<>:"|?*)") != std::wstring::npos)
        fail(ERROR_INVALID_NAME); // A colon would hide the bytes in a stream of another file.
    Draft draft{realPath(path)};
    // Opening the old file checks that it may be written.
    const bool hasOld = isThere(draft.target);
    BY_HANDLE_FILE_INFORMATION old{};
    if (hasOld)
        check(GetFileInformationByHandle(handleOf(openToOverwrite(draft.target)), &old));
    if ((old.dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0) // Wine lets root open such a file.
        fail(ERROR_ACCESS_DENIED);
    // A pupil may be allowed to write a file, but not to remove it. A draft with the same permissions could
    // be neither renamed nor removed.
    const bool isFixed = hasOld && errorOf(tryToOpen(draft.target, DELETE).isOpen()) == ERROR_ACCESS_DENIED;
    draft.mustBeCopied = old.nNumberOfLinks > 1 || isFixed;
    const DWORD attributes = old.dwFileAttributes & (FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_ENCRYPTED);
    while (!draft.file.isOpen()) {
        draft.name = newDraftName(draft.target);
        draft.file = tryToOpen(draft.name, GENERIC_WRITE | DELETE, CREATE_NEW, attributes);
        check(draft.file.isOpen() || GetLastError() == ERROR_FILE_EXISTS);
    }
    if (hasOld && !isFixed)
        copyPermissions(draft.target, draft.name);
    setVanishing(draft.file, true);
    return draft;
}

void keep(Draft& draft) {
    // A file system that refuses this has also refused to make the draft vanish.
    setVanishing(draft.file, false);
}

bool renameOverTarget(Draft& draft) {
    const bool hadOld = isThere(draft.target);
    const auto rename = [&] {
        return errorOf(MoveFileExW(draft.name.c_str(), draft.target.c_str(),
                                   MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
    };
    patiently(
        longWait, [&] { return errorOf(tryToOpen(draft.name, DELETE).isOpen()); }, isFromAnotherProgram);
    const DWORD error = patiently(briefWait, rename, isHeld);
    // On FAT and some servers, the old file is removed first. The draft is then all that is left.
    if (error != ERROR_SUCCESS && hadOld && !isThere(draft.target))
        throw Failure("the old file is gone, and the new one is in " +
                      pathText(std::exchange(draft.name, {})));
    if (error != ERROR_SUCCESS && !(isHeld(error) && hadOld))
        fail(error);
    return error == ERROR_SUCCESS;
}

void discard(Draft& draft) {
    draft.file = {};
    if (!draft.name.empty())
        patiently(
            longWait, [&] { return errorOf(DeleteFileW(draft.name.c_str())); }, isFromAnotherProgram);
}

/// Windows cannot sync a folder. Its rename writes through to the disk instead.
void syncFolderOf(const Draft& /*draft*/) {}

} // namespace carom::os
