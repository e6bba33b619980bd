#pragma once

#include "lint/survey.h"

namespace carom {

/// Keeps of a survey's steps and cracks only those that the player's box can meet, and a crack that runs
/// along several solids only once.
void keepMetSeams(Survey& survey, const Level& level, const Progress& progress);

} // namespace carom
