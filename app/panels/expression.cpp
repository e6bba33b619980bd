#include "panels/expression.h"

#include <QRegularExpression>
#include <muParser.h>

#include <cmath>

namespace carom {

bool hasAmbiguousComma(const QString& text) {
    return text.contains(QRegularExpression(R"((?<!\d)[1-9]\d{0,2},\d{3}(?!\d))"));
}

std::optional<double> evaluate(QString text) {
    constexpr int longest = 200;
    // muParser also knows functions, whose commas would be taken for decimal points: max(3,4) is not 3.4.
    const bool isArithmetic = !text.contains(QRegularExpression(R"([^0-9.,eE+*/() -])"));
    if (text.size() > longest || !isArithmetic || hasAmbiguousComma(text))
        return std::nullopt;
    try {
        mu::Parser parser;
        parser.SetExpr(text.replace(',', '.').toStdString());
        const double value = parser.Eval();
        return std::isfinite(value) ? std::optional(value + 0.0) : std::nullopt;
    } catch (const mu::ParserError&) {
        return std::nullopt;
    }
}

} // namespace carom
