#pragma once

#include "lint/survey.h"

namespace carom {

/// One slip can show in several squares, and to several finders. This keeps one crack for each pair of
/// solids, and drops each step past a gap that another finding stands for.
void dropRepeatedSeams(Survey& survey, const Level& level);

} // namespace carom
