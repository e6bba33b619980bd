#pragma once

#include "window/editor.h"

namespace carom {

/// Asks what is needed, and writes what the command line would. A picture shows the present moment; the
/// others start from the scene as it would be saved.
void exportAs(Editor& editor, Content content, const QString& title);

} // namespace carom
