#pragma once

// A draft as text, for the copy that is kept against a crash.

#include "level/map_draft.h"

namespace carom {

std::string formatDraft(const MapDraft& draft);
/// Throws an Error.
MapDraft parseDraft(std::string text);

} // namespace carom
