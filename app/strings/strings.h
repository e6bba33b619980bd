#pragma once

// Turns the core's values (UTF-8 text, numbers, units and enumerations) into text for the window.

#include "editing/axes.h"
#include "findings/finding.h"
#include "io/files.h"
#include "scene/body.h"
#include "scene/parameter.h"
#include "scene/view_words.h"
#include "simulation/force.h"
#include "system/paths.h"

#include <QCoreApplication>

namespace carom {

/// The translation context for text outside any class.
struct Ui {
    Q_DECLARE_TR_FUNCTIONS(Ui)
};

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline std::filesystem::path toPath(const QString& path) {
    return pathOf(path.toStdString());
}

inline QString fromPath(const std::filesystem::path& path) {
    return toQt(pathText(path));
}

/// The shortest form that reads back exactly. Numbers always have a point, whatever the locale.
inline QString exactText(double number) {
    return toQt(concat(number));
}

/// Rounded to `digits` significant digits, but never short of its whole part.
QString roundedText(double number, int digits = 6);

/// Rounds a computed number as roundedText() does, with two exceptions. A number that is only rounding error
/// beside `scale` (at most 1e-10 of it) becomes 0, and one of a million or more gets an exponent.
QString figureText(double number, double scale, int digits = 4);

/// The symbol of a dimension's unit, such as "m/s". Masses are in kilograms, whatever the unit of length.
QString unitText(Dimension dimension, const Axes& axes);
/// A number of the scene as the user reads it: in these axes, rounded, and with its unit.
QString amountText(double number, Dimension dimension, const Axes& axes, int digits = 4);

/// Two numbers in brackets, such as a point's coordinates. They are not converted.
QString pairText(Vec2 pair, int digits = 4);

/// An Error's text, with the window's words in place of the scene file's keys.
QString inWindowWords(QString message);

/// A shape's name, or else its id, on one line.
QString labelOf(const Shape& shape);

/// Whether the shape's id, name, layer or tile contains `search`, in any letter case.
bool mentions(const Shape& shape, const QString& search);

/// Wraps text so that a tooltip shows it literally. Tooltips otherwise guess whether their text is HTML.
inline QString plainToolTip(const QString& text) {
    return "<p style='white-space:pre'>" + text.toHtmlEscaped() + "</p>";
}

/// Lists the settings that only balls can run with, of those that are set. Empty if there are none.
QString ballsOnlyText(const SimulationSettings& simulation);

/// One sentence on what a type of joint does.
QString meaningOf(Joint::Type type);

QString displayName(ShapeType type);
QString displayName(BodyType type);
QString displayName(Joint::Type type);
QString displayName(Relation relation);
QString displayName(Side side);
QString displayName(EdgeMode mode);
QString displayName(BounceMode mode);
QString displayName(Unit unit);
QString displayName(TrailStyle style);
QString displayName(Quantity quantity);
QString displayName(Workspace workspace);
QString displayName(Drive::Kind kind);
QString displayName(Pocket pocket);
QString displayName(Parameter parameter);
QString displayName(Force::Kind kind);
QString displayName(Rule rule);
/// A key's name as it is printed on the keyboard, such as "←". `name` is one of keyNames(), in any letter
/// case.
QString keyCapOf(std::string_view name);

} // namespace carom
