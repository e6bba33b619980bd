#pragma once

#include "playback/playback.h"

namespace carom {

/// Passes the document's edits to the playback, and shows the playback's frames in the document.
struct RunLink {
    RunLink(Document& document, Playback& playback);
};

} // namespace carom
