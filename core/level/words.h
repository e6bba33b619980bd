#pragma once

// Reading the names that games give to layers, classes and objects.

#include <string>
#include <vector>

namespace carom {

using Hints = std::initializer_list<std::string_view>;

/// Splits a name into lower-case words: "isSolid_2" gives "is" and "solid". Only ASCII letters count.
std::vector<std::string> wordsOf(std::string_view name);
bool hasWordStarting(const std::vector<std::string>& words, Hints starts);

} // namespace carom
