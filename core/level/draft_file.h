#pragma once

// A MapDraft (the editable state of a map) as JSON text, for the recovery file that is kept against a crash.

#include "level/map_draft.h"

namespace carom {

std::string formatDraft(const MapDraft& draft);
/// Reads the text that formatDraft() wrote. Throws an Error if it is not valid.
MapDraft parseDraft(std::string text);

} // namespace carom
