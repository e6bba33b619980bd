#pragma once

#include "preferences/preferences.h"

class QWidget;

namespace carom {

/// Makes the bar of the Walk tool's options, for under the canvas. `resume` gives the keyboard back to the
/// player.
QWidget* makeWalkBar(Preferences& preferences, const std::function<void()>& restart,
                     const std::function<void()>& resume);

} // namespace carom
