#include "drawing/theme.h"

namespace carom {

namespace {

Theme makeTheme(bool isDark) {
    const auto pick = [isDark](QRgb light, QRgb dark) { return isDark ? dark : light; };
    return {.outside = pick(0xe6e8ec, 0x141619),
            .world = pick(0xffffff, 0x1f2227),
            .grid = pick(0xf1f3f6, 0x25292f),
            .majorGrid = pick(0xdde1e7, 0x333841),
            .ink = pick(0x23272f, 0xe4e7ec),
            .faintInk = pick(0x68707e, 0x9aa3b2),
            .shape = pick(0x66758c, 0x93a3bb),
            .mover = pick(0x7a55c8, 0xb49cf0),
            .ball = pick(0x0072b2, 0x56b4e9),
            .overlap = pick(0xd55e00, 0xff7f2e),
            .touch = pick(0x00875f, 0x2fcf9f),
            .nearMiss = pick(0xb0478a, 0xe896c4),
            .stray = pick(0xb87d00, 0xf0c030),
            .selection = pick(0x1a73e8, 0x5ba2ff),
            .guide = pick(0xe0399a, 0xff6bbd),
            .first = pick(0x0072b2, 0x56b4e9),
            .second = pick(0x8a5a00, 0xf0d060),
            .solid = pick(0x0050c8, 0x58b0ff),
            .trigger = pick(0xc77700, 0xffc83c),
            .marker = pick(0xa020c0, 0xe48cff)};
}

} // namespace

const Theme& Theme::light() {
    static const Theme theme = makeTheme(false);
    return theme;
}

const Theme& Theme::dark() {
    static const Theme theme = makeTheme(true);
    return theme;
}

Theme Theme::on(const std::string& background) const {
    const QColor color(QString::fromStdString(background));
    if (!color.isValid())
        return *this;
    Theme theme = qGray(color.rgb()) < 140 ? dark() : light();
    theme.world = color.rgb();
    theme.grid = withAlpha(theme.faintInk, 0.1);
    theme.majorGrid = withAlpha(theme.faintInk, 0.25);
    return theme;
}

const Theme& Theme::matching(const QPalette& palette) {
    return isDark(palette) ? dark() : light();
}

} // namespace carom
