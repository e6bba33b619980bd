#pragma once

// Reading the names that games give to layers, classes and objects.

#include <string>
#include <vector>

namespace carom {

using Hints = std::initializer_list<std::string_view>;

/// In lower case: "isSolid_2" gives "is" and "solid". Only the letters of ASCII count.
std::vector<std::string> wordsOf(std::string_view name);
bool hasWordStarting(const std::vector<std::string>& words, Hints starts);

} // namespace carom
