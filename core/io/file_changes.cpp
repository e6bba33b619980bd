#include "io/file_changes.h"

#include "io/files.h"
#include "io/safe_file.h"

#include <list>

namespace carom {
namespace {

void requireAsBefore(const FileChange& change) {
    std::error_code absent;
    const bool exists = std::filesystem::exists(change.path, absent);
    if (exists != change.before.has_value() || (exists && readFile(change.path) != *change.before))
        throw fileError(change.path, "it has changed on disk since it was read");
}

/// Undoes the changes that were made. Returns text for the end of an error message, which lists the files
/// that could not be restored.
std::string putBack(std::span<const FileChange> made) {
    std::string failures;
    for (const FileChange& change : made)
        try {
            if (change.before)
                writeFile(change.path, *change.before);
            else
                std::filesystem::remove(change.path);
        } catch (const std::exception& error) {
            appendAll(failures, "; this one keeps the change: ", error.what());
        }
    return failures;
}

} // namespace

void writeAllOrNone(std::span<const FileChange> changes) {
    std::list<SafeFile> drafts;
    for (const FileChange& change : changes) {
        drafts.emplace_back(change.path).write(change.after);
        drafts.back().prepare();
    }
    for (const FileChange& change : changes)
        requireAsBefore(change);
    std::size_t made = 0;
    try {
        for (; !drafts.empty(); drafts.pop_front(), ++made)
            drafts.front().commit();
    } catch (const Error& error) {
        throw Error(error.what() + putBack(changes.first(made)));
    }
}

} // namespace carom
