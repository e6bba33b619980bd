#include "system/paths.h"

namespace carom {

namespace fs = std::filesystem;

std::string pathText(const fs::path& path) {
    return path.native();
}

fs::path pathOf(std::string_view text) {
    return text;
}

bool isWholePath(const fs::path& path) {
    return path.is_absolute();
}

fs::path normalPath(const fs::path& path) {
    return path.lexically_normal();
}

fs::path wholePath(const fs::path& path) {
    return fs::absolute(path).lexically_normal();
}

fs::path spelledPath(const fs::path& path) {
    return path;
}

fs::path typedPath(std::string_view argument) {
    return argument;
}

bool isTop(const fs::path& path) {
    return !path.has_relative_path();
}

fs::path realPath(const fs::path& path) {
    std::error_code unreachable;
    fs::path real = fs::weakly_canonical(fs::absolute(path), unreachable);
    return unreachable ? wholePath(path) : real;
}

bool isOneFile(const fs::path& a, const fs::path& b) {
    return realPath(a) == realPath(b);
}

ChangeTime changeTimeOf(const fs::path& path) {
    std::error_code absent;
    const fs::file_time_type time = fs::last_write_time(path, absent);
    return absent ? ChangeTime::min()
                  : std::chrono::time_point_cast<ChangeTime::duration>(std::chrono::file_clock::to_sys(time));
}

} // namespace carom
