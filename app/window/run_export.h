#pragma once

#include "window/editor.h"

namespace carom {

enum class RunRecord { Trace, Events };

/// Asks how long and where, and writes the CSV that `carom simulate` writes for the saved scene.
void exportRun(Editor& editor, RunRecord record);

} // namespace carom
