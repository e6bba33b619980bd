#include "system/paths.h"

#include "system/files.h"
#include "system/windows/win32.h"

#include <carom/error.h>

#include <algorithm>

namespace carom {
namespace {

namespace fs = std::filesystem;

/// Whether the path starts as \\server\share does, and the standard library has not seen that.
bool isOnUnseenShare(const fs::path& path) {
    return !path.has_root_name() && path.native().find_first_not_of(L"/\\") == 2;
}

/// Opens a file or a folder only to ask about it, which no other program can forbid. It follows links.
os::File openToAsk(const fs::path& path) {
    return os::tryToOpen(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

/// The name that Windows has for an existing file. Empty if there is none.
std::wstring finalNameOf(const fs::path& path) {
    const std::optional<int> descriptor = os::descriptorAt(path);
    const os::File file = descriptor ? os::duplicateOfStandard(*descriptor) : openToAsk(path);
    HANDLE handle = os::handleOf(file);
    std::wstring name(
        GetFileType(handle) == FILE_TYPE_DISK ? GetFinalPathNameByHandleW(handle, nullptr, 0, 0) + 1 : 0,
        L'\0');
    const DWORD size = GetFinalPathNameByHandleW(handle, name.data(), static_cast<DWORD>(name.size()), 0);
    if (size == 0 || size >= name.size())
        return {};
    name.resize(size);
    // It comes as \\?\C:\file or \\?\UNC\server\share\file.
    return name.starts_with(LR"(\\?\UNC\)") ? L"\\" + name.substr(7) : name.substr(4);
}

} // namespace

std::string pathText(const fs::path& path) {
    std::string text = os::toUtf8(path.native());
    std::replace(text.begin(), text.end(), '\\', '/');
    return text;
}

fs::path pathOf(std::string_view text) {
    return os::toUtf16(text);
}

bool isWholePath(const fs::path& path) {
    return path.is_absolute() || isOnUnseenShare(path);
}

fs::path normalPath(const fs::path& path) {
    return isOnUnseenShare(path) ? fs::path(L"\\" + path.lexically_normal().native())
                                 : path.lexically_normal();
}

fs::path wholePath(const fs::path& path) {
    if (isWholePath(path))
        return normalPath(path);
    // absolute() would drop a last ".". But only it knows each drive's working folder, and an empty path is
    // meant to throw as it does there.
    return normalPath(path.empty() || path.has_root_name() ? fs::absolute(path) : fs::current_path() / path);
}

fs::path spelledPath(const fs::path& path) {
    if (isTop(path)) { // No disk records these names, so a drive's is in upper case and a share's in lower.
        std::wstring top = path;
        return top.size() > 3 ? CharLowerW(top.data()) : CharUpperW(top.data());
    }
    const fs::path name = path.filename();
    // A search would take these for a pattern, or answer with the name of the folder that they stand for.
    const bool isPlain = name.native().find_first_not_of(L'.') != std::wstring::npos &&
                         name.native().find_first_of(L"*?<>\"") == std::wstring::npos;
    WIN32_FIND_DATAW found{};
    HANDLE search = isPlain ? FindFirstFileW(path.c_str(), &found) : INVALID_HANDLE_VALUE;
    const bool isFound = search != INVALID_HANDLE_VALUE && FindClose(search);
    return spelledPath(path.parent_path()) / (isFound ? fs::path(found.cFileName) : name);
}

fs::path typedPath(std::string_view argument) {
    // Windows reads "My Game\" as a name that ends in a quote, and that goes on into any later arguments.
    if (argument.ends_with('"'))
        argument.remove_suffix(1);
    if (argument.find("\" ") != std::string_view::npos)
        throw Error("a backslash before a closing quote has joined two arguments; leave that backslash out");
    return spelledPath(pathOf(argument));
}

bool isTop(const fs::path& path) {
    return !path.has_relative_path() ||
           (isOnUnseenShare(path) && std::distance(path.begin(), path.end()) <= 3);
}

fs::path realPath(const fs::path& path) {
    fs::path whole = wholePath(path);
    if (const std::wstring name = finalNameOf(os::descriptorAt(path) ? path : whole); !name.empty())
        return name;
    return isTop(whole) ? whole : realPath(whole.parent_path()) / whole.filename();
}

bool isOneFile(const fs::path& a, const fs::path& b) {
    return CompareStringOrdinal(realPath(a).c_str(), -1, realPath(b).c_str(), -1, TRUE) == CSTR_EQUAL;
}

ChangeTime changeTimeOf(const fs::path& path) {
    FILETIME time{};
    if (!GetFileTime(os::handleOf(openToAsk(path)), nullptr, nullptr, &time))
        return ChangeTime::min();
    // Windows counts in steps of 100 ns from the year 1601, and the system's clock from 1970.
    using Steps = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
    const Steps since1601(std::int64_t{time.dwHighDateTime} * 0x1'0000'0000 + time.dwLowDateTime);
    return ChangeTime(std::max(since1601 - std::chrono::seconds(11'644'473'600), Steps::zero()));
}

} // namespace carom
