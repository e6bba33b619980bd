#pragma once

#include "document/level_view.h"
#include "document/shown_scene.h"
#include "drawing/camera.h"
#include "io/progress.h"
#include "preferences/preferences.h"
#include "recording/frame.h"
#include "recording/plot.h"

#include <carom/scene_file.h>

#include <QImage>

namespace carom {

/// What makes up a map. Empty for a scene.
struct MapFiles {
    /// The map itself, then the other files that its shapes depend on.
    std::vector<std::filesystem::path> sources;
    std::vector<std::filesystem::path> images;

    bool empty() const { return sources.empty(); }
};

namespace tiled {
struct Map;
}

struct OpenedFile {
    LoadedScene loaded;
    MapFiles mapFiles{};
    std::shared_ptr<const tiled::Map> map{}; ///< Null for a scene.
    std::vector<std::uint32_t> shapeLines{}; ///< Of a scene.
};

/// How a picture or a film frames the scene. Without a camera or a scale, it has the saved view's area, or
/// else the world and all that stands outside it.
struct Framing {
    int size = 1200;                ///< Pixels along the longer side.
    std::optional<Camera> camera{}; ///< What a canvas shows. Lines and text grow with it to `size`.
    std::optional<double> scale{};  ///< Exactly the world, at so many pixels a unit.
};

/// What a format's writer is given. Each takes the members that concern it.
struct ExportJob {
    /// With every edit. A run's earlier scenes get their names, colours and notes from it.
    const Scene& scene;
    Progress progress{};
    Timeline::History history{}; ///< The run of a film or a CSV file; of a picture too, if it has no `frame`.
    double from = 0;             ///< Where a film starts.
    double seconds = 0;          ///< Where the run ends, or the moment of such a picture.
    double slowMotion = 1;       ///< A film lasts so many times as long as the run.
    const Frame* frame = nullptr;
    std::vector<std::string> selected{}; ///< Ids.
    double gap = 0;                      ///< The largest near miss that is marked.
    Options options{};
    bool dark = false;
    Framing framing{};
    const Plot* plot = nullptr;
    QImage plotPicture{};
    LevelView level{};
};

enum class Content {
    Scene,     ///< Carom's own, which is all that Save writes.
    Map,       ///< Another program's level.
    TiledPart, ///< A tileset, template, world or project. It is never written, and cannot be opened alone.
    Picture,
    Film,
    Trace,
    Events,
    Impacts,
    Plot,
    Replay, ///< A scene with the input of a run.
};
using Contents = std::initializer_list<Content>;

/// A kind of file. The command's checks and the editor's dialogs all go by the table in format_table.cpp.
struct Format {
    Content content;
    std::string_view extension; ///< In lower case, with its dot.
    void (*write)(const ExportJob& job, const std::filesystem::path& path) = nullptr;
    OpenedFile (*read)(std::string bytes, const std::filesystem::path& path,
                       const Progress& progress) = nullptr;
};

inline constexpr std::string_view sceneExtension = ".carom";

/// The usual format for that content.
const Format& usualFormat(Content content);
/// By the file's name; null if that is of none of these contents.
const Format* formatNamed(const std::filesystem::path& path, Contents contents);
/// The same for writing. If there is none, it throws `complaint` followed by the extensions to choose from.
const Format& requireFormat(const std::filesystem::path& path, Contents contents,
                            std::string_view complaint = "the name must end in ");
/// Of the formats that can be written or, `toOpen`, read.
std::vector<std::string_view> extensionsOf(Contents contents, bool toOpen = false);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

} // namespace carom
