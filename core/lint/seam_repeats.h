#pragma once

#include "lint/survey.h"

namespace carom {

/// Removes repeated findings, since one misplaced edge can show in several squares, and to several finders.
/// It keeps one crack for each pair of solids, and drops each lip (Flaw::PastGap) that another finding
/// already covers.
void dropRepeatedSeams(Survey& survey, const Level& level);

} // namespace carom
