#pragma once

// Reference images, and the dialog that traces one.

#include <QString>

#include <cstddef>

namespace carom {

class MainWindow;

/// Puts it in the middle of the view. Without a path, it asks for one.
void addReferenceImage(MainWindow& window, QString path = {});
/// Asks how closely, and adds a polygon for each opaque island of that reference image.
void traceImage(MainWindow& window, std::size_t image);

} // namespace carom
