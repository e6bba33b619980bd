#pragma once

// What the Level menu and the level's panels do.

namespace carom {

class MainWindow;

/// Saves the rules, with any guess at what is solid.
void saveRules(MainWindow& window);
void acceptChosenFinding(MainWindow& window);

} // namespace carom
