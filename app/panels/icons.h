#pragma once

#include <QIcon>

namespace carom {

/// An icon from resources/icons, in the colour that the application's text has when the icon is drawn.
QIcon themedIcon(const QString& name);

} // namespace carom
