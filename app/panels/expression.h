#pragma once

#include <QString>

#include <optional>

namespace carom {

/// The value of what a user typed: a number such as `1.5`, `1,5` or `1e3`, or arithmetic on numbers with
/// + - * / and brackets. Nothing if it is not that, or is not finite.
std::optional<double> evaluate(QString text);

/// Whether `text` has a number such as `1,000`, whose comma is a decimal point to some people and groups
/// thousands to others. evaluate() refuses such text.
bool hasAmbiguousComma(const QString& text);

} // namespace carom
