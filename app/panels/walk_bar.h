#pragma once

#include "preferences/preferences.h"

class QWidget;

namespace carom {

/// The choices of a walk, for under the canvas. `resume` gives the keys back to the player.
QWidget* makeWalkBar(Preferences& preferences, const std::function<void()>& restart,
                     const std::function<void()>& resume);

} // namespace carom
