#pragma once

#include "document/shown_scene.h"
#include "io/progress.h"
#include "preferences/preferences.h"

namespace carom {

/// What a format's writer is given. Each takes the members that concern it.
struct ExportJob {
    const Scene& scene;
    Progress progress{};
    double seconds = 0;                ///< The length of a film, a trace or a list of events.
    const ShownScene* shown = nullptr; ///< The moment that a picture shows.
    double gap = 0;                    ///< The largest near miss that a film marks.
    Options options{};
    bool dark = false;
    int size = 1200; ///< Pixels along the longer side.
};

} // namespace carom
