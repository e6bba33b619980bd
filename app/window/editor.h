#pragma once

#include "document/commands.h"
#include "files/autosave.h"
#include "playback/live_game.h"
#include "playback/live_lint.h"
#include "playback/run_link.h"

namespace carom {

/// All of the editor that is not a widget. It outlives the window, which is made anew for a new language.
struct Editor {
    std::unique_ptr<Clock> clock = std::make_unique<Clock>();
    Preferences preferences{};
    Document document{};
    Commands commands{document};
    Playback playback{document, preferences, *clock};
    RunLink link{document, playback};
    LiveLint lint{document};
    LiveGame game{document};
    DocumentFile file{document};
    Autosave autosave{document, file};
};

} // namespace carom
