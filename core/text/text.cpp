#include "text/text.h"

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
    double number = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
    if (result.ec != std::errc{} || result.ptr != text.data() + text.size() || !std::isfinite(number))
        return std::nullopt;
    return number;
}

std::size_t sizeOfCharacter(std::string_view text) {
    rapidjson::MemoryStream stream(text.data(), text.size());
    unsigned codePoint = 0;
    return rapidjson::UTF8<>::Decode(stream, &codePoint) ? stream.Tell() : 0;
}

bool isControl(std::string_view character) {
    const auto last = static_cast<unsigned char>(character.back());
    return character.size() == 1 ? last < 0x20 || last == 0x7f : character[0] == '\xc2' && last < 0xa0;
}

std::string printable(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string shown;
    while (!text.empty()) {
        const std::string_view character = text.substr(0, std::max<std::size_t>(sizeOfCharacter(text), 1));
        const auto last = static_cast<unsigned char>(character.back());
        if (isControl(character) || sizeOfCharacter(character) == 0)
            shown += {'\\', 'x', hex[last / 16], hex[last % 16]};
        else
            shown += character;
        text.remove_prefix(character.size());
    }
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
        if (const std::size_t edits = fewest > 0 ? editDistance(text, name) : 0; edits < fewest) {
            fewest = edits;
            hint = concat(" (did you mean \"", name, "\"?)");
        }
    return hint;
}

} // namespace carom
