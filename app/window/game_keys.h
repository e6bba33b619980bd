#pragma once

#include "playback/playback.h"

#include <QWidget>

namespace carom {

/// While a run plays, `playback` gets the keys that the scene binds to drives, ahead of the window's
/// shortcuts.
void routeGameKeys(QWidget& window, Playback& playback);

} // namespace carom
