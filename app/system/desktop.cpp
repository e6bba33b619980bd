#include "system/desktop.h"

#include <QCoreApplication>
#include <QDir>
#include <QFontDatabase>
#include <QSettings>
#include <QStandardPaths>

namespace carom {

void choosePlatformForPictures() {
#ifdef Q_OS_WIN
    qputenv("QT_QPA_PLATFORM", "windows"); // There the offscreen platform knows none of the system's fonts.
#else
    qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
}

void loadBundledFonts() {
    for (const QFileInfo& font :
         QDir(QCoreApplication::applicationDirPath() + "/fonts").entryInfoList({"*.ttf"}))
        QFontDatabase::addApplicationFont(font.filePath());
}

void keepSettingsInAFile() {
#ifdef Q_OS_WIN
    QSettings::setDefaultFormat(QSettings::IniFormat);
#endif
}

QString findProgram(const QString& name) {
    const QString onPath = QStandardPaths::findExecutable(name);
    return onPath.isEmpty() ? QStandardPaths::findExecutable(name, {QCoreApplication::applicationDirPath()})
                            : onPath;
}

} // namespace carom
