#include "formats/tiled/project_search.h"

#include "formats/format.h"
#include "formats/tiled/project.h"
#include "io/files.h"
#include "scene/limits.h"

#include <mutex>

namespace carom::tiled {
namespace {

using Path = std::filesystem::path;

struct FolderListing {
    ChangeTime changed{};
    /// Whether the folder had been unchanged for over 2 seconds when it was listed, so that any later change
    /// must show in its modification time.
    bool isSettled = false;
    std::vector<Path> projects{};
    std::vector<Path> subfolders{}; ///< Left empty if there are more than limits::projectSubfolders.
    bool isRepository = false;
};

struct ParsedProject {
    std::string bytes;
    std::shared_ptr<const Project> project;
};

/// What earlier searches saw, so that a game's maps do not each list the same folders and parse the same
/// project. An entry is checked against the disk each time that it is used.
struct SearchMemory {
    std::mutex mutex;
    std::map<std::string, FolderListing> folders;
    std::map<Path, ParsedProject> projects;
};

FolderListing listFolder(const Path& folder, ChangeTime changed) {
    // The FAT file system stores times in steps of two seconds, which is the coarsest of any.
    FolderListing listing{changed,
                          std::chrono::abs(ChangeTime::clock::now() - changed) > std::chrono::seconds(2)};
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        const std::string name = pathText(entry->path().filename());
        std::error_code unknown;
        if (name == ".git")
            listing.isRepository = true;
        else if (entry->is_directory(unknown))
            listing.subfolders.push_back(entry->path());
        else if (extensionOf(entry->path()) == ".tiled-project" &&
                 !name.starts_with("._")) // macOS adds such files.
            listing.projects.push_back(entry->path());
    }
    if (listing.subfolders.size() > limits::projectSubfolders)
        listing.subfolders.clear();
    std::ranges::sort(listing.projects);
    std::ranges::sort(listing.subfolders);
    return listing;
}

struct ProjectCandidate {
    Path path;
    std::optional<std::string> bytes{};
    std::shared_ptr<const Project> project{}; ///< Null if it cannot be read.
    std::string failure{};
};

class ProjectSearch {
public:
    ProjectSearch(const Path& map, SearchMemory& memory) : isRelative_(!isWholePath(map)), memory_(memory) {
        for (Path folder = wholePath(map); !isTop(folder);)
            above_.push_back(folder = folder.parent_path());
    }

    FoundProject run() {
        std::vector<ProjectCandidate> nearestAbove;
        bool looksAside = true;
        for (std::size_t level = 0; level < above_.size(); ++level) {
            const FolderListing& listing = listingOf(above_[level]);
            std::vector<ProjectCandidate> here = readAll(listing.projects);
            if (const auto holders = holdersAmong(here, true); !holders.empty())
                return resultOf(holders);
            if (nearestAbove.empty())
                nearestAbove = std::move(here);
            looksAside = looksAside && level <= limits::projectLevels && !isTop(above_[level]);
            if (looksAside)
                if (const auto holders = holdersAmong(readAll(projectsBeside(listing, level)), false);
                    !holders.empty())
                    return resultOf(holders);
            looksAside = looksAside && !listing.isRepository;
        }
        return nearestAbove.empty() ? FoundProject{} : resultOf(nearestAbove);
    }

private:
    const FolderListing& listingOf(const Path& folder) {
        const ChangeTime changed = changeTimeOf(folder);
        FolderListing& listing = memory_.folders[pathText(folder)];
        if (changed == ChangeTime::min())
            listing = {};
        else if (!listing.isSettled || listing.changed != changed)
            listing = listFolder(folder, changed);
        return listing;
    }

    /// The project files in the listing's subfolders, except in the one that leads to the map.
    std::vector<Path> projectsBeside(const FolderListing& listing, std::size_t level) {
        std::vector<Path> projects;
        for (const Path& subfolder : listing.subfolders)
            if (level == 0 || subfolder != above_[level - 1])
                std::ranges::copy(listingOf(subfolder).projects, std::back_inserter(projects));
        return projects;
    }

    /// The path to use in results and messages: relative to the working folder if the map's path is relative.
    Path shown(const Path& path) const {
        std::error_code unknown;
        return isRelative_ ? path.lexically_proximate(std::filesystem::current_path(unknown)) : path;
    }

    static std::string readPlainFile(const Path& path) {
        // Reading a pipe could wait for ever.
        if (std::error_code unknown; std::filesystem::is_other(path, unknown))
            throw fileError(path, "cannot be read: it is not a file");
        return readFile(path);
    }

    std::vector<ProjectCandidate> readAll(const std::vector<Path>& paths) {
        std::vector<ProjectCandidate> candidates;
        for (const Path& path : paths) {
            candidates.push_back({path});
            ProjectCandidate& candidate = candidates.back();
            try {
                const std::string& bytes = candidate.bytes.emplace(readPlainFile(shown(path)));
                ParsedProject& known = memory_.projects[shown(path)];
                if (!known.project || known.bytes != bytes)
                    known = {bytes, std::make_shared<const Project>(parseProject(bytes, shown(path)))};
                candidate.project = known.project;
            } catch (const Error& error) {
                candidate.failure = error.what();
            }
        }
        return candidates;
    }

    /// How many levels above the map's folder the nearest of a project's folders is. Nothing if none of them
    /// holds the map.
    std::optional<std::size_t> distanceOf(const ProjectCandidate& candidate, bool isAbove) const {
        const Path own = candidate.path.parent_path();
        std::vector<Path> folders;
        for (const Path& folder : candidate.project ? candidate.project->folders : std::vector<Path>())
            folders.push_back(wholePath(folder / "."));
        if (folders.empty() && isAbove)
            folders.push_back(own / "");
        for (std::size_t level = 0; level < above_.size(); ++level) {
            // A project that cannot be parsed may still be the map's, if its text has the relative path of a
            // folder above the map.
            const bool isMentioned =
                !candidate.project && candidate.bytes &&
                candidate.bytes->find('"' + pathText(above_[level].lexically_relative(own)) + '"') !=
                    std::string::npos;
            if (isMentioned || std::ranges::count(folders, above_[level] / "") > 0)
                return level;
        }
        return std::nullopt;
    }

    /// Those of the candidates that have the map in one of their folders, and whose folder is nearest to the
    /// map.
    std::vector<ProjectCandidate> holdersAmong(const std::vector<ProjectCandidate>& candidates,
                                               bool areAbove) const {
        std::map<std::size_t, std::vector<ProjectCandidate>> byDistance;
        for (const ProjectCandidate& candidate : candidates)
            if (const std::optional<std::size_t> distance = distanceOf(candidate, areAbove))
                byDistance[*distance].push_back(candidate);
        return byDistance.empty() ? std::vector<ProjectCandidate>() : std::move(byDistance.begin()->second);
    }

    /// The result for projects that have an equal claim to the map. It takes the first, unless one cannot be
    /// read, in which case it reports that one's failure.
    FoundProject resultOf(const std::vector<ProjectCandidate>& equals) const {
        const auto damaged = std::ranges::find(equals, nullptr, &ProjectCandidate::project);
        const ProjectCandidate& chosen = damaged == equals.end() ? equals[0] : *damaged;
        FoundProject found{.files = {shown(chosen.path)}, .failure = chosen.failure};
        if (chosen.bytes)
            found.bytes[found.files[0]] = *chosen.bytes;
        if (!chosen.project)
            return found;
        const Project& project = *chosen.project;
        found.types = {chosen.project, &project.types};
        for (const ProjectCandidate& other : std::span(equals).subspan(1))
            if (other.project->types != project.types ||
                other.project->objectTypesFile != project.objectTypesFile)
                found.warnings.push_back(concat(printable(pathText(shown(other.path))),
                                                ": this project is not used, since ",
                                                printable(pathText(found.files[0])), " holds the map too"));
        if (!project.objectTypesFile.empty())
            addObjectTypesFile(found, project.objectTypesFile);
        return found;
    }

    static void addObjectTypesFile(FoundProject& found, const Path& path) {
        found.files.push_back(path);
        // Tiled makes the file only when the first type is added, and goes on without it.
        if (std::error_code unknown; !std::filesystem::exists(path, unknown) && !unknown)
            return found.warnings.push_back(concat(printable(pathText(found.files[0])), ": its object types ",
                                                   inQuotes(pathText(path)), " are missing"));
        try {
            CustomTypes types = *found.types;
            const std::string& bytes = found.bytes[path] = readPlainFile(path);
            addObjectTypes(types, bytes, path);
            found.types = std::make_shared<const CustomTypes>(std::move(types));
        } catch (const Error& error) {
            found.failure = error.what();
        }
    }

    std::vector<Path> above_; ///< The map's folder, and each above it.
    bool isRelative_;
    SearchMemory& memory_;
};

} // namespace

FoundProject findProject(const std::filesystem::path& map) {
    static SearchMemory memory;
    const std::lock_guard lock(memory.mutex);
    return ProjectSearch(map, memory).run();
}

} // namespace carom::tiled
