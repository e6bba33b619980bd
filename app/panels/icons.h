#pragma once

#include <QIcon>

namespace carom {

/// One of resources/icons, in the colour of the application's text at the time it is drawn.
QIcon themedIcon(const QString& name);

} // namespace carom
