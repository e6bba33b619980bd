#include "drawing/theme.h"

namespace carom {

const Theme& Theme::light() {
    static const Theme theme{.outside = 0xe6e8ec,
                             .world = 0xffffff,
                             .grid = 0xf1f3f6,
                             .majorGrid = 0xdde1e7,
                             .ink = 0x23272f,
                             .faintInk = 0x68707e,
                             .shape = 0x66758c,
                             .ball = 0x0072b2,
                             .overlap = 0xd55e00,
                             .touch = 0x00875f,
                             .nearMiss = 0xb0478a,
                             .stray = 0xb87d00,
                             .selection = 0x1a73e8,
                             .guide = 0xe0399a,
                             .first = 0x0072b2,
                             .second = 0x8a5a00};
    return theme;
}

const Theme& Theme::dark() {
    static const Theme theme{.outside = 0x141619,
                             .world = 0x1f2227,
                             .grid = 0x25292f,
                             .majorGrid = 0x333841,
                             .ink = 0xe4e7ec,
                             .faintInk = 0x9aa3b2,
                             .shape = 0x93a3bb,
                             .ball = 0x56b4e9,
                             .overlap = 0xff7f2e,
                             .touch = 0x2fcf9f,
                             .nearMiss = 0xe896c4,
                             .stray = 0xf0c030,
                             .selection = 0x5ba2ff,
                             .guide = 0xff6bbd,
                             .first = 0x56b4e9,
                             .second = 0xf0d060};
    return theme;
}

const Theme& Theme::matching(const QPalette& palette) {
    return palette.color(QPalette::Window).lightness() < 128 ? dark() : light();
}

} // namespace carom
