#pragma once

// Reference images, and the dialog that traces one.

#include <QString>

#include <cstddef>

namespace carom {

class MainWindow;

/// Adds a reference image to the scene, in the middle of the view. Without a path, it asks for one.
void addReferenceImage(MainWindow& window, QString path = {});
/// Asks for the largest error and the most vertices, and adds a polygon for each opaque region of the
/// reference image with this index.
void traceImage(MainWindow& window, std::size_t image);

} // namespace carom
