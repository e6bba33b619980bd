#pragma once

#include <QColor>
#include <QPalette>

namespace carom {

/// The canvas's colours. The states take theirs from the Okabe-Ito set, which stays distinct under the
/// common kinds of colour blindness, and each state also has a pattern of its own.
struct Theme {
    QColor outside;
    QColor world;
    QColor grid;
    QColor majorGrid;
    QColor ink;
    QColor faintInk;
    QColor shape;
    QColor ball;
    QColor overlap;
    QColor touch;
    QColor nearMiss;
    QColor stray;
    QColor selection;
    QColor guide;
    QColor first; ///< Shape A of an explained pair.
    QColor second;
    QColor solid; ///< A level's roles, like the next two. They stand out on art.
    QColor trigger;
    QColor marker;

    static const Theme& light();
    static const Theme& dark();
    static bool isDark(const QPalette& palette) { return palette.color(QPalette::Window).lightness() < 128; }
    static const Theme& matching(const QPalette& palette);
};

inline QColor withAlpha(QColor color, double alpha) {
    color.setAlphaF(static_cast<float>(alpha));
    return color;
}

} // namespace carom
