#include "text/text.h"

#include "system/characters.h"

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

namespace carom {
namespace {

char lowered(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (lowered(letter) == lowered(b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

/// Calls `visit(character, code)` for each character. A byte that is not UTF-8 has no code.
template <class Visit>
void forEachCharacter(std::string_view text, Visit visit) {
    while (!text.empty()) {
        rapidjson::MemoryStream stream(text.data(), text.size());
        unsigned code = 0;
        const bool valid = rapidjson::UTF8<>::Decode(stream, &code);
        const std::string_view character = text.substr(0, valid ? stream.Tell() : 1);
        visit(character, valid ? std::optional(code) : std::nullopt);
        text.remove_prefix(character.size());
    }
}

} // namespace

void append(std::string& text, double number) {
    // Left alone, to_chars writes 100000 as 1e+05.
    const double size = std::abs(number);
    const bool plain = size == 0 || (size >= 1e-4 && size < 1e15);
    std::array<char, 40> digits{};
    const auto result = std::to_chars(digits.data(), digits.data() + digits.size(), number + 0.0,
                                      plain ? std::chars_format::fixed : std::chars_format::scientific);
    std::string_view written(digits.data(), static_cast<std::size_t>(result.ptr - digits.data()));
    if (const std::size_t padded = plain ? std::string_view::npos : written.find("e-0");
        padded != std::string_view::npos) {
        text += written.substr(0, padded + 2);
        written.remove_prefix(padded + 3);
    }
    text += written;
}

std::optional<double> parseNumber(std::string_view text) {
    while (text.ends_with(' '))
        text.remove_suffix(1);
    while (text.starts_with(' '))
        text.remove_prefix(1);
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    const std::optional<double> number = os::doubleOf(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string hexOf(unsigned char byte) {
    constexpr std::string_view digits = "0123456789abcdef";
    return {digits[byte / 16], digits[byte % 16]};
}

std::string validUtf8(std::string_view text) {
    std::string valid;
    forEachCharacter(text, [&](std::string_view character, std::optional<unsigned> code) {
        valid += code ? character : "\ufffd";
    });
    return valid;
}

std::string printable(std::string_view text) {
    std::string shown;
    forEachCharacter(text, [&](std::string_view character, std::optional<unsigned> code) {
        if (!code || *code < 0x20 || (*code >= 0x7f && *code < 0xa0))
            appendAll(shown, "\\x", hexOf(static_cast<unsigned char>(character.back())));
        else if (*code == 0xfffe || *code == 0xffff) // XML cannot hold these.
            shown += *code == 0xfffe ? "\\ufffe" : "\\uffff";
        else
            shown += character;
    });
    return shown;
}

std::string inQuotes(std::string_view text) {
    std::size_t end = std::min<std::size_t>(text.size(), 120);
    while (end > 0 && end < text.size() && (static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80)
        --end;
    return concat("\"", printable(text.substr(0, end)), end < text.size() ? "...\"" : "\"");
}

bool equalIgnoringCase(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](char p, char q) { return lowered(p) == lowered(q); });
}

std::u32string foldedCase(std::string_view text) {
    std::u32string folded;
    forEachCharacter(text, [&](std::string_view character, std::optional<unsigned> code) {
        folded += code > 0x7fU ? os::lowerCaseOf(*code) : static_cast<unsigned char>(lowered(character[0]));
    });
    return folded;
}

bool isAmong(std::string_view name, std::span<const std::string_view> names) {
    return std::any_of(names.begin(), names.end(),
                       [&](std::string_view other) { return equalIgnoringCase(name, other); });
}

std::string listOfChoices(std::span<const std::string_view> names) {
    std::string list;
    for (std::size_t i = 0; i < names.size(); ++i)
        appendAll(list, i == 0 ? "" : i + 1 == names.size() ? " or " : ", ", names[i]);
    return list;
}

std::string suggestion(std::string_view text, std::span<const std::string_view> names) {
    std::size_t fewest = text.size() < 3 || text.size() > 32 ? 0 : text.size() < 5 ? 2 : 3;
    std::string hint;
    for (const std::string_view name : names)
        if (const std::size_t gap = std::max(text.size(), name.size()) - std::min(text.size(), name.size()),
            edits = gap < fewest ? editDistance(text, name) : gap;
            edits < fewest) {
            fewest = edits;
            hint = concat(" (did you mean \"", name, "\"?)");
        }
    return hint;
}

} // namespace carom
