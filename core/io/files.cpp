#include "io/files.h"

#include "io/safe_file.h"
#include "scene/limits.h"

#include <algorithm>
#include <array>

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

fs::path storedPath(const fs::path& folder, std::string text) {
    std::replace(text.begin(), text.end(), '\\', '/');
    const fs::path path = pathOf(text);
    return isWholePath(path) ? path : folder / path;
}

std::string pathToStore(const fs::path& folder, const fs::path& file) {
    return pathText(spelledPath(wholePath(file)).lexically_proximate(spelledPath(wholePath(folder))));
}

bool isInside(const fs::path& path, const fs::path& folder) {
    const fs::path relative = path.lexically_relative(folder); // Empty if they are on two drives.
    return !relative.empty() && *relative.begin() != "..";
}

std::string readFile(const fs::path& path) {
    const auto failure = [&](const std::string& cause) { return fileError(path, "cannot be read: ", cause); };
    const auto requireWithinLimit = [&](std::uintmax_t size) {
        if (size > limits::fileBytes)
            throw failure(concat("it is larger than the limit of ", limits::fileBytes >> 20U, " MiB"));
    };
    try {
        const os::File file = os::openToRead(path);
        std::string bytes;
        std::error_code unknown;
        if (const std::uintmax_t size = fs::file_size(path, unknown); !unknown) {
            requireWithinLimit(size);
            bytes.reserve(size);
        }
        std::array<char, 65536> chunk{};
        while (const std::size_t count = file.read(chunk)) {
            requireWithinLimit(bytes.size() + count);
            bytes.append(chunk.data(), count);
        }
        return bytes;
    } catch (const os::Failure& cause) {
        throw failure(cause.what());
    }
}

void writeFile(const fs::path& path, std::string_view bytes) {
    SafeFile file(path);
    file.write(bytes);
    file.commit();
}

} // namespace carom
