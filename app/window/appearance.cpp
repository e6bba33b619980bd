#include "window/appearance.h"

#include "drawing/theme.h"
#include "system/desktop.h"
#include "window/flat_style.h"

#include <QApplication>
#include <QFont>
#include <QIcon>
#include <QLibraryInfo>
#include <QPalette>
#include <QTranslator>

// The macro must be used outside any namespace.
static void loadBuiltInFiles() {
    Q_INIT_RESOURCE(carom_files);
    Q_INIT_RESOURCE(carom_made_files);
}

namespace carom {
namespace {

bool hasBundledFont = false;

/// Whether the desktop's theme is dark, judged by the application's palette at the first call.
bool systemIsDark() {
    static const bool dark = Theme::isDark(QApplication::palette());
    return dark;
}

QPalette paletteOf(bool dark) {
    const auto pick = [dark](QRgb light, QRgb night) { return QColor(dark ? night : light); };
    QPalette palette(pick(0xf0f2f5, 0x353a42), pick(0xffffff, 0x25282e));
    palette.setColor(QPalette::Base, pick(0xffffff, 0x25282e));
    palette.setColor(QPalette::AlternateBase, pick(0xf6f7f9, 0x2b2f36));
    palette.setColor(QPalette::Mid, pick(0xdde1e7, 0x3d434c));
    palette.setColor(QPalette::Highlight, pick(0xd9e8fd, 0x2b4c7a));
    palette.setColor(QPalette::Link, pick(0x1a68d6, 0x7ab4ff));
    palette.setColor(QPalette::PlaceholderText, pick(0x646c79, 0x9ea7b5));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, pick(0x23272f, 0xe4e7ec));
        palette.setColor(QPalette::Disabled, role, pick(0xa4aab4, 0x6c7380));
    }
    return palette;
}

} // namespace

void setUpApplication() {
    loadBuiltInFiles();
    hasBundledFont = loadBundledFonts();
    keepSettingsInAFile();
    QApplication::setOrganizationName("carom");
    QApplication::setApplicationName("carom-editor");
    QApplication::setApplicationDisplayName("Carom");
    QApplication::setApplicationVersion(CAROM_VERSION);
    QApplication::setDesktopFileName("org.carom.Carom");
    QApplication::setWindowIcon(QIcon(":/icons/carom.png"));
}

void applyOwnStyle() {
    systemIsDark(); // Notes the desktop's theme now, since a new style brings its own palette.
    QApplication::setStyle(new FlatStyle);
    // The panels are laid out for this font, and the canvas then looks like its exported picture. A new style
    // brings back the system's fonts for menus and lists, so this comes after it.
    if (hasBundledFont)
        QApplication::setFont(QFont("DejaVu Sans", 9));
}

void applyTheme(const Options& options) {
    const bool onDarkSystem = systemIsDark();
    QApplication::setPalette(paletteOf(options.theme.isEmpty() ? onDarkSystem : options.theme == "dark"));
}

void applyLanguage(const Options& options) {
    qDeleteAll(QApplication::instance()->findChildren<QTranslator*>());
    const QLocale locale = options.language.isEmpty() ? QLocale::system() : QLocale(options.language);
    if (locale.language() != QLocale::Chinese)
        return;
    for (const QString& file : {QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_zh_CN",
                                QString(":/i18n/carom_zh_CN")})
        if (auto* translator = new QTranslator(QApplication::instance()); translator->load(file))
            QApplication::installTranslator(translator);
}

} // namespace carom
