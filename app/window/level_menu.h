#pragma once

// What the Level menu and the level's panels do.

#include <QString>

#include <cstddef>

namespace carom {

class MainWindow;

/// Saves the rules, with any guess at what is solid.
void saveRules(MainWindow& window);
/// Adds the chosen fault to the baseline that the rules name. If they name none, they get one.
void acceptChosenFault(MainWindow& window);
/// Puts it in the middle of the view. Without a path, it asks for one.
void addReferenceImage(MainWindow& window, QString path = {});
/// Asks how closely, and adds a polygon for each opaque island of that reference image.
void traceImage(MainWindow& window, std::size_t image);

} // namespace carom
