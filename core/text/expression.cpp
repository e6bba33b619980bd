#include "text/expression.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>

namespace carom {
namespace {

/// A fault anywhere makes the result NaN.
class Calculator {
public:
    explicit Calculator(std::string_view text) : rest_(text) {}

    double all() {
        const double value = sum();
        skipSpaces();
        return rest_.empty() ? value : fault;
    }

private:
    static constexpr double fault = std::numeric_limits<double>::quiet_NaN();

    void skipSpaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size())); }

    bool take(char symbol) {
        skipSpaces();
        const bool found = rest_.starts_with(symbol);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    double sum() {
        for (double value = product();;) {
            if (take('+'))
                value += product();
            else if (take('-'))
                value -= product();
            else
                return value;
        }
    }

    double product() {
        for (double value = factor();;) {
            if (take('*'))
                value *= factor();
            else if (take('/'))
                value /= factor();
            else
                return value;
        }
    }

    double factor() {
        if (take('-'))
            return -factor();
        if (take('+'))
            return factor();
        if (take('(')) {
            const double value = sum();
            return take(')') ? value : fault;
        }
        double value = fault;
        const char* end = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value).ptr;
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        return std::isfinite(value) ? value : fault;
    }

    std::string_view rest_;
};

} // namespace

bool hasAmbiguousComma(std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    for (std::size_t comma = text.find(','); comma != std::string_view::npos;
         comma = text.find(',', comma + 1)) {
        const std::string_view head = text.substr(0, comma);
        const std::string_view before = head.substr(head.find_last_not_of(digits) + 1);
        const std::size_t after =
            std::min(text.find_first_not_of(digits, comma + 1), text.size()) - comma - 1;
        if (after == 3 && !before.empty() && before.size() <= 3 && before[0] != '0')
            return true;
    }
    return false;
}

std::optional<double> evaluate(std::string_view text) {
    constexpr std::size_t longest = 200; // Also bounds the recursion.
    if (text.size() > longest || hasAmbiguousComma(text))
        return std::nullopt;
    std::string plain(text);
    std::replace(plain.begin(), plain.end(), ',', '.');
    const double value = Calculator(plain).all();
    return std::isfinite(value) ? std::optional(value + 0.0) : std::nullopt;
}

} // namespace carom
