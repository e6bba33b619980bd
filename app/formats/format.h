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

/// The files that make up a map. Empty for a scene.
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
    std::vector<std::uint32_t> shapeLines{}; ///< For a scene: the line of the file at which each shape is.
};

/// How a picture or a film frames the scene. Without a camera or a scale, it has the saved view's area, or
/// else the world and all that stands outside it.
struct Framing {
    int size = 1200; ///< Pixels along the longer side.
    /// Shows what this camera of a canvas shows, scaled to `size`. Lines and text scale with it.
    std::optional<Camera> camera{};
    /// Shows exactly the world, at this many pixels for each unit of length.
    std::optional<double> scale{};
};

/// What a format's writer is given. Each takes the members that concern it.
struct ExportJob {
    /// The latest scene, with every edit. A run's earlier scenes get their names, colours and notes from it.
    const Scene& scene;
    Progress progress{};
    /// The run to export as a film or a CSV file. A picture uses it too, if there is no `frame`.
    Timeline::History history{};
    double from = 0; ///< The second of the run at which a film starts.
    /// The second at which the run ends, which is the moment that a picture without `frame` shows.
    double seconds = 0;
    double interval = 0.1; ///< The seconds between two rows of a table.
    double slowMotion = 1; ///< A film lasts so many times as long as the run.
    const Frame* frame = nullptr;
    std::vector<std::string> selected{}; ///< The ids of the shapes to draw as selected.
    double gap = 0;                      ///< The widest gap between two shapes that is marked, as a length.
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
    TiledPart, ///< A tileset or a template. It is never written, and cannot be opened alone.
    Game,      ///< A Tiled world or project, which stands for its maps. It is never written.
    Picture,
    Film,
    Trace,
    Events,
    Impacts,
    Table, ///< The table of the free shapes over time, in the user's axes.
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
/// The format, among those for `contents`, that has the path's extension. Null if there is none.
const Format* formatNamed(const std::filesystem::path& path, Contents contents);
/// The writable format, among those for `contents`, that has the path's extension. If there is none, it
/// throws `complaint` followed by the extensions to choose from.
const Format& requireFormat(const std::filesystem::path& path, Contents contents,
                            std::string_view complaint = "the name must end in ");
/// The extensions of the formats for `contents` that can be written or, if `toOpen`, read.
std::vector<std::string_view> extensionsOf(Contents contents, bool toOpen = false);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

} // namespace carom
