#pragma once

#include "playback/playback.h"

#include <QWidget>

namespace carom {

/// While a run plays, gives the keys that its scene binds to the game, ahead of the window's shortcuts.
void routeGameKeys(QWidget& window, Playback& playback);

} // namespace carom
