#include "io/files.h"

#include "scene/limits.h"
#include "text/text.h"

#include <carom/error.h>

#include <array>
#include <cerrno>
#include <memory>
#include <random>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace carom {
namespace {

namespace fs = std::filesystem;

std::error_code lastError() {
    return {errno, std::generic_category()};
}

std::FILE* openFile(const fs::path& path, std::string_view mode) {
#ifdef _WIN32
    return _wfopen(path.c_str(), std::wstring(mode.begin(), mode.end()).c_str());
#else
    return std::fopen(path.c_str(), std::string(mode).c_str());
#endif
}

bool syncToDisk(std::FILE* file) {
#ifdef _WIN32
    return _commit(_fileno(file)) == 0;
#else
    return fsync(fileno(file)) == 0 || errno == EINVAL; // EINVAL: this file system has no sync.
#endif
}

/// Unlike canonical(), this also follows a link whose target does not exist yet.
fs::path followLinks(fs::path path, std::error_code& error) {
    constexpr int mostLinks = 40;
    std::error_code absent;
    for (int links = 0; !error && fs::is_symlink(path, absent); ++links) {
        path = path.parent_path() / fs::read_symlink(path, error);
        if (links == mostLinks)
            error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    }
    return path;
}

} // namespace

fs::path pathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string toUtf8(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::string readFile(const fs::path& path) {
    const auto failure = [&](const std::string& cause) {
        return Error(concat(printable(toUtf8(path)), ": cannot be read: ", cause));
    };
    const auto requireWithinLimit = [&](std::uintmax_t size) {
        if (size > limits::fileBytes)
            throw failure(concat("it is larger than the limit of ", limits::fileBytes >> 20U, " MiB"));
    };
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(openFile(path, "rb"), std::fclose);
    if (!file)
        throw failure(lastError().message());

    std::string bytes;
    std::error_code unknown;
    if (const std::uintmax_t size = fs::file_size(path, unknown); !unknown) {
        requireWithinLimit(size);
        bytes.reserve(size);
    } else if (fs::is_character_file(path, unknown) || fs::is_block_file(path, unknown)) {
        throw failure("it is a device, not a file");
    }
    std::array<char, 65536> chunk{};
    while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
        requireWithinLimit(bytes.size() + count);
        bytes.append(chunk.data(), count);
    }
    if (std::ferror(file.get()) != 0)
        throw failure(lastError().message());
    return bytes;
}

SafeFile::SafeFile(const fs::path& path) : shownPath_(path) {
    std::error_code absent;
    const fs::file_status status = fs::status(path, absent);
    // /dev/stdout may lead to a regular file, which must not be swapped under the shell that opened it.
    if (fs::exists(status) && (!fs::is_regular_file(status) || path.parent_path() == "/dev")) {
        file_ = openFile(path, "ab");
        if (!file_)
            fail(lastError());
        return;
    }
    std::error_code error;
    target_ = followLinks(path, error);
    if (error)
        fail(error);
    if (fs::exists(status)) {
        // A rename would replace even a read-only file.
        std::FILE* old = openFile(target_, "ab");
        if (!old)
            fail(lastError());
        std::fclose(old);
    }
    openDraft();
    if (fs::exists(status))
        fs::permissions(draft_, status.permissions(), error); // Some file systems have no modes.
}

void SafeFile::openDraft() {
    std::random_device random;
    do {
        draft_ = target_.parent_path() / concat(".carom-", random(), ".part");
        file_ = openFile(draft_, "wbx");
    } while (!file_ && errno == EEXIST);
    if (!file_)
        fail(lastError());
}

SafeFile::~SafeFile() {
    if (file_)
        std::fclose(file_);
    std::error_code ignored;
    if (!draft_.empty())
        fs::remove(draft_, ignored);
}

void SafeFile::fail(const std::error_code& cause) const {
    throw Error(concat(printable(toUtf8(shownPath_)), ": cannot be written: ", cause.message()));
}

void SafeFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size())
        fail(lastError());
}

void SafeFile::commit() {
    if (std::fflush(file_) != 0 || (!draft_.empty() && !syncToDisk(file_)))
        fail(lastError());
    if (std::fclose(std::exchange(file_, nullptr)) != 0)
        fail(lastError());
    if (draft_.empty())
        return;
    std::error_code error;
    fs::rename(draft_, target_, error);
    if (error)
        fail(error);
    draft_.clear();
}

void writeFile(const fs::path& path, std::string_view bytes) {
    SafeFile file(path);
    file.write(bytes);
    file.commit();
}

} // namespace carom
