#pragma once

#include <QColor>
#include <QPalette>

namespace carom {

/// The canvas's colours. Those of findings, such as overlaps and touches, are from the Okabe-Ito set, which
/// stays distinct under the common kinds of colour blindness. Each kind of finding also has a pattern of its
/// own.
struct Theme {
    QColor outside;
    QColor world;
    QColor grid;
    QColor majorGrid;
    QColor ink;
    QColor faintInk;
    QColor shape; ///< A fixed shape without a colour of its own.
    QColor mover; ///< A driven one.
    QColor ball;  ///< A free one.
    QColor overlap;
    QColor touch;
    QColor nearMiss;
    QColor stray;
    QColor selection;
    QColor guide;
    QColor first;  ///< Shape A of an explained pair.
    QColor second; ///< Shape B of an explained pair.
    /// `solid`, `trigger` and `marker` are for the roles of a level's shapes, and stand out on art.
    QColor solid;
    QColor trigger;
    QColor marker;

    static const Theme& light();
    static const Theme& dark();
    static bool isDark(const QPalette& palette) { return palette.color(QPalette::Window).lightness() < 128; }
    static const Theme& matching(const QPalette& palette);
    /// This theme or, if `background` names a colour, one that can be read on that colour.
    Theme on(const std::string& background) const;
};

inline QColor withAlpha(QColor color, double alpha) {
    color.setAlphaF(static_cast<float>(alpha));
    return color;
}

} // namespace carom
