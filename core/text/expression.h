#pragma once

#include <optional>
#include <string_view>

namespace carom {

/// The value of what a user typed: a number such as `1.5`, `1,5` or `1e3`, or arithmetic on numbers with
/// + - * / and brackets. Nothing if it is not that, or is not finite.
std::optional<double> evaluate(std::string_view text);

/// Whether it has a number such as `1,000`, whose comma is a decimal point to some people and groups
/// thousands to others. evaluate() refuses it.
bool hasAmbiguousComma(std::string_view text);

} // namespace carom
