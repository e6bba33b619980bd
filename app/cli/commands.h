#pragma once

// The commands of `carom`. Each returns its exit status, or throws an Error for status 2.

#include "findings/triage.h"
#include "scene/view_words.h"

#include <carom/scene_file.h>

namespace carom::cli {

inline constexpr int exitFine = 0;
inline constexpr int exitFindings = 1;
inline constexpr int exitBadInput = 2;

struct CheckArguments {
    std::vector<std::string> files;
    bool json = false;
    std::optional<Touching> touching;
    std::optional<double> tolerance;
    std::optional<double> gap;
    std::optional<SpatialIndexKind> index;
    FindingFilter filter;
    bool strict = false;
    std::optional<std::string> baseline;
    std::optional<std::string> newBaseline;
};

struct SimulateArguments {
    std::string file;
    bool json = false;
    std::optional<double> frames;
    std::optional<double> time;
    std::optional<double> fps;
    std::optional<BounceMode> bounce;
    std::optional<EdgeMode> edges;
    std::optional<std::string> trace;
    std::optional<std::string> events;
    std::optional<std::string> impacts;
};

struct ConvertArguments {
    std::string input;
    std::string output;
    bool force = false;
};

struct RenderArguments {
    std::string input;
    std::string output;
    std::optional<double> time;
    std::optional<double> size;
    std::optional<double> gap;
    std::optional<double> scale;
    std::optional<double> slow;
    std::optional<std::vector<Overlay>> show;
    bool everyFrame = false;
    bool dark = false;
};

/// Loads a scene or a map, with its warnings on stderr. Refuses a map that one of `outputs` would overwrite.
LoadedScene loadAndWarn(const std::string& file, const std::vector<std::optional<std::string>>& outputs);

int render(const RenderArguments& arguments);
int check(const CheckArguments& arguments);
int simulate(const SimulateArguments& arguments);
int convert(const ConvertArguments& arguments);

} // namespace carom::cli
