#pragma once

#include "preferences/preferences.h"

namespace carom {

/// Names the application, which decides where its settings are kept, and loads its built-in files.
void setUpApplication();
void applyOwnStyle();
void applyTheme(const Options& options);
/// Installs the translators for the chosen language. That takes effect in windows made afterwards.
void applyLanguage(const Options& options);

} // namespace carom
