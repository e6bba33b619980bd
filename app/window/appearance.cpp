#include "window/appearance.h"

#include <QApplication>
#include <QIcon>
#include <QLibraryInfo>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QStyleOption>
#include <QTranslator>

// The macro must be used outside any namespace.
static void loadBuiltInFiles() {
    Q_INIT_RESOURCE(carom_files);
    Q_INIT_RESOURCE(carom_translations);
}

namespace carom {
namespace {

/// Fusion outlines a check box in a shade of the window's colour, which is lost in a dark palette.
class EditorStyle : public QProxyStyle {
public:
    EditorStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox)
            return;
        painter->save();
        painter->setPen(option->palette.color(QPalette::PlaceholderText));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

/// By the palette that the application had when this was first asked.
bool systemIsDark() {
    static const bool dark = QApplication::palette().color(QPalette::Window).lightness() < 128;
    return dark;
}

QPalette paletteOf(bool dark) {
    const auto pick = [dark](QRgb light, QRgb night) { return QColor(dark ? night : light); };
    QPalette palette(pick(0xf5f6f8, 0x3a3f47), pick(0xf2f3f6, 0x2a2e34));
    palette.setColor(QPalette::Base, pick(0xffffff, 0x1f2227));
    palette.setColor(QPalette::AlternateBase, pick(0xf6f7f9, 0x262a30));
    palette.setColor(QPalette::Highlight, pick(0xc9defc, 0x2b5288));
    palette.setColor(QPalette::Link, pick(0x1a63c8, 0x7ab4ff));
    palette.setColor(QPalette::PlaceholderText, pick(0x767e8b, 0x8b94a3));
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
    QApplication::setOrganizationName("carom");
    QApplication::setApplicationName("carom-editor");
    QApplication::setApplicationDisplayName("Carom");
    QApplication::setApplicationVersion(CAROM_VERSION);
    QApplication::setDesktopFileName("org.carom.Carom");
    QApplication::setWindowIcon(QIcon(":/icons/carom.svg"));
}

void applyOwnStyle() {
    systemIsDark(); // A style brings its own palette.
    QApplication::setStyle(new EditorStyle);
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
