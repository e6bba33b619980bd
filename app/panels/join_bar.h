#pragma once

#include "preferences/preferences.h"

class QWidget;

namespace carom {

/// Makes the bar in which the Join tool's type of joint is chosen.
QWidget* makeJoinBar(Preferences& preferences);

} // namespace carom
