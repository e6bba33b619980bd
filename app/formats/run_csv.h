#pragma once

// A run as CSV, written as it happens.

#include "editing/axes.h"
#include "formats/format.h"

namespace carom {

struct RunFiles {
    std::optional<std::filesystem::path> trace{}; ///< Every free shape's state at every frame.
    std::optional<std::filesystem::path> events{};
    std::optional<std::filesystem::path> impacts{};
    Axes axes{}; ///< Those of the numbers. The default is the scene file's own.
};

/// Whether the start of a file has the columns of a trace, of events or of impacts, and no others.
bool beginsAsRunFile(std::string_view start, Content content);

/// Runs a history from its start up to `end` seconds, and returns the run there. If it fails or is cancelled,
/// old files stay whole. The trace has `fps` rows a second for each free shape.
Simulation recordRun(const Timeline::History& history, double end, double fps, const RunFiles& files,
                     const Progress& progress, const Timeline::EventHandler& onTear = {});

/// Appends a text cell, quoted where needed. Text that a spreadsheet would run as a formula gets an
/// apostrophe in front, and for a terminal its control characters are escaped.
void appendCsvText(std::string& row, std::string_view text, bool forTerminal = false);

/// Writes a plot as CSV, with a column for x and one for each curve.
void writePlotCsv(const Plot& plot, const std::filesystem::path& path);

} // namespace carom
