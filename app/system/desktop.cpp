#include "system/desktop.h"

#include <QCoreApplication>
#include <QDir>
#include <QFontDatabase>
#include <QSettings>
#include <QStandardPaths>

namespace carom {

#ifdef __MINGW32__
// Qt keeps the stack of compiled regular expressions in a thread_local, which MinGW frees before it is
// destroyed. The program then hangs at its exit. Qt reads this variable once, so it is set before main().
[[maybe_unused]] static const bool hasNoRegexCompiler = qputenv("QT_ENABLE_REGEXP_JIT", "0");
#endif

void choosePlatformForPictures() {
#ifdef Q_OS_WIN
    qputenv("QT_QPA_PLATFORM", "windows"); // There the offscreen platform knows none of the system's fonts.
#else
    qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
}

bool loadBundledFonts() {
    const QFileInfoList fonts =
        QDir(QCoreApplication::applicationDirPath() + "/fonts").entryInfoList({"*.ttf"});
    for (const QFileInfo& font : fonts)
        QFontDatabase::addApplicationFont(font.filePath());
    return !fonts.isEmpty();
}

void keepSettingsInAFile() {
#ifdef Q_OS_WIN
    QSettings::setDefaultFormat(QSettings::IniFormat);
#endif
}

QString folderForNewFiles() {
    const bool isOwn = QDir::current() == QDir(QCoreApplication::applicationDirPath());
    return isOwn ? QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) : QDir::currentPath();
}

QString findProgram(const QString& name) {
    const QString onPath = QStandardPaths::findExecutable(name);
    return onPath.isEmpty() ? QStandardPaths::findExecutable(name, {QCoreApplication::applicationDirPath()})
                            : onPath;
}

} // namespace carom
