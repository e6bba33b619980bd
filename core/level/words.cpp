#include "level/words.h"

#include <algorithm>

namespace carom {

std::vector<std::string> wordsOf(std::string_view name) {
    std::vector<std::string> words;
    char before = ' ';
    for (const char letter : name) {
        const auto isUpper = [](char c) { return c >= 'A' && c <= 'Z'; };
        const auto isLower = [](char c) { return c >= 'a' && c <= 'z'; };
        if (isUpper(letter) ? !isUpper(before) : isLower(letter) && !isLower(before) && !isUpper(before))
            words.emplace_back();
        if (isUpper(letter) || isLower(letter))
            words.back() += static_cast<char>(letter | 0x20);
        before = letter;
    }
    return words;
}

bool hasWordStarting(const std::vector<std::string>& words, Hints starts) {
    return std::ranges::any_of(words, [&](const std::string& word) {
        return std::ranges::any_of(starts, [&](std::string_view start) { return word.starts_with(start); });
    });
}

} // namespace carom
