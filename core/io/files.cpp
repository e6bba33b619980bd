#include "io/files.h"

#include "io/safe_file.h"
#include "scene/limits.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

namespace carom {

namespace fs = std::filesystem;

std::string messageOf(const std::exception& error) {
    const auto* failure = dynamic_cast<const fs::filesystem_error*>(&error);
    if (!failure)
        return error.what();
    if (!failure->path1().empty())
        return fileError(failure->path1(), "cannot be reached: ", failure->code().message()).what();
    return failure->code() == std::errc::invalid_argument
               ? "a file's name cannot be empty"
               : "the working folder cannot be reached: " + failure->code().message();
}

std::string readFile(const fs::path& path) {
    const auto failure = [&](const std::string& cause) { return fileError(path, "cannot be read: ", cause); };
    const auto requireWithinLimit = [&](std::uintmax_t size) {
        if (size > limits::fileBytes)
            throw failure(concat("it is larger than the limit of ", limits::fileBytes >> 20U, " MiB"));
    };
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file)
        throw failure(std::generic_category().message(errno));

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
        throw failure(std::generic_category().message(errno));
    return bytes;
}

void writeFile(const fs::path& path, std::string_view bytes) {
    SafeFile file(path);
    file.write(bytes);
    file.commit();
}

} // namespace carom
