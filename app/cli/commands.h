#pragma once

// The commands of `carom`. Each returns its exit status, or throws an Error for status 2.

#include "findings/triage.h"
#include "formats/format.h"
#include "level/level.h"
#include "scene/view_words.h"

#include <carom/scene_file.h>

namespace carom::cli {

using Path = std::filesystem::path;

inline constexpr int exitFine = 0;
inline constexpr int exitFindings = 1;
inline constexpr int exitBadInput = 2;

struct BaselineArguments {
    std::optional<Path> read;
    std::optional<Path> written;
    bool force = false;
};

struct CheckArguments {
    std::vector<Path> files;
    Selectors solid;
    bool json = false;
    std::optional<Touching> touching;
    std::optional<double> tolerance;
    std::optional<double> gap;
    std::optional<SpatialIndexKind> index;
    FindingFilter filter;
    bool strict = false;
    BaselineArguments baseline;
};

enum class LintFormat { Text, Json, Sarif, Github };

struct LintArguments {
    std::vector<Path> files;
    LevelRules rules; ///< The rules that the flags set. They override a rules file.
    std::optional<Path> rulesFile;
    bool json = false;
    std::optional<LintFormat> format;
    bool strict = false;
    BaselineArguments baseline;
    bool fix = false;
    bool dryRun = false;
};

struct SimulateArguments {
    Path file;
    Selectors solid;
    bool json = false;
    std::optional<double> frames;
    std::optional<double> time;
    std::optional<double> fps;
    std::optional<BounceMode> bounce;
    std::optional<EdgeMode> edges;
    std::optional<Path> trace;
    std::optional<Path> events;
    std::optional<Path> impacts;
    bool force = false;
};

struct ConvertArguments {
    Path input;
    Path output;
    Selectors solid;
    bool force = false;
    bool merge = false;
    bool convex = false;
};

struct RenderArguments {
    Path input;
    Path output;
    Selectors solid;
    std::optional<double> time;
    std::optional<double> size;
    std::optional<double> gap;
    std::optional<double> scale;
    std::optional<double> slow;
    std::optional<std::vector<Overlay>> show;
    bool everyFrame = false;
    bool dark = false;
    bool force = false;
};

/// Opens a scene or a map, with its warnings on stderr. A map is not converted to a scene.
OpenedFile openAndWarn(const Path& file);
/// Opens a scene or a map, with its warnings on stderr, and converts a map to a scene. If `solid` has
/// selectors, the scene keeps only the balls and the shapes that they make solid. A selector that matches
/// nothing in any level of the file's game is an error; if `uses` is given, it is recorded there for the
/// caller to report.
OpenedFile loadAndWarn(const Path& file, const Selectors& solid, class SelectorUses* uses = nullptr);
/// The Level of a file under `rules`. If the rules do not say what is solid in a map, that is guessed.
Level levelOf(const OpenedFile& file, const LevelRules& rules);

int render(const RenderArguments& arguments);
int check(const CheckArguments& arguments);
int lint(const LintArguments& arguments);
int simulate(const SimulateArguments& arguments);
int convert(const ConvertArguments& arguments);

} // namespace carom::cli
