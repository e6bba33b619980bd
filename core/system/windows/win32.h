#pragma once

// Windows' own header, and what the files of this folder share.

#include "system/files.h"

#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

#include <string>
#include <string_view>

namespace carom::os {

inline HANDLE handleOf(const File& file) {
    return reinterpret_cast<HANDLE>(file.handle()); // NOLINT(performance-no-int-to-ptr)
}

/// Opens a file so that no other program is kept from it. If that fails, the result is not open.
File tryToOpen(const std::filesystem::path& path, DWORD access, DWORD creation = OPEN_EXISTING,
               DWORD attributes = 0);
File duplicateOfStandard(int descriptor);

/// Both give U+FFFD for what is not valid.
std::wstring toUtf16(std::string_view text);
std::string toUtf8(std::wstring_view text);

/// Windows has no signal for a pipe whose reader has left, so the failed write reports it.
void noteClosedPipe();

} // namespace carom::os
