#include "cli/table.h"

#include "text/text.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace carom::cli {
namespace {

/// The width of UTF-8 text in terminal columns. Characters from U+3000 up count twice, since most of them are
/// wide.
std::size_t columnsOf(std::string_view text) {
    std::size_t columns = 0;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        columns += byte >= 0xe3 ? 2 : (byte & 0xc0U) != 0x80 ? 1 : 0;
    }
    return columns;
}

} // namespace

std::string rounded(double number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number + 0.0,
                                         std::chars_format::general, 6)
                               .ptr};
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return concat(count, " ", noun, count == 1 ? "" : "s");
}

std::string Table::text() const {
    if (count_ == 0)
        return {};
    std::vector<std::size_t> widths(rows_[0].size());
    for (const auto& row : rows_)
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], columnsOf(printable(row[column])));
    std::string text;
    for (const auto& row : rows_) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string cell = printable(row[column]);
            appendAll(text, "  ", cell, std::string(widths[column] - columnsOf(cell), ' '));
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    if (count_ > maxRows)
        appendAll(text, "  ... and ", count_ - maxRows, " more; --json lists them all\n");
    return text;
}

} // namespace carom::cli
