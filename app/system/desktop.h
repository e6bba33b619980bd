#pragma once

// What the editor and the command ask of Qt in another way on each system. All else that depends on the
// system is in core/system.

#include <QString>

namespace carom {

/// Lets the next QGuiApplication draw text without a display.
void choosePlatformForPictures();

/// Loads the fonts in the folder "fonts" beside the program, for a system that lacks those of Carom's
/// pictures. Returns whether there are any.
bool loadBundledFonts();

/// Keeps the settings out of Windows' registry, where a user could neither copy nor easily remove them.
void keepSettingsInAFile();

/// The working folder. After a double click that is Carom's own, and then it is the user's documents.
QString folderForNewFiles();

/// The path of a program that is on PATH, or else beside this one. Empty if there is none.
QString findProgram(const QString& name);

} // namespace carom
