#pragma once

// A build with MinGW and the tests includes this in every unit. MinGW's std::filesystem::path takes each byte
// of a narrow string for a character, which garbles any name beyond ASCII. So that no such conversion slips
// in, they do not compile here. Use pathOf(), which reads UTF-8. Literals are still allowed.

#include <filesystem>
#include <string>
#include <string_view>

template <>
std::filesystem::path::path(const std::string&, format) = delete;
template <>
std::filesystem::path::path(const std::string_view&, format) = delete;
template <>
std::filesystem::path& std::filesystem::path::operator=(const std::string&) = delete;
template <>
std::filesystem::path& std::filesystem::path::operator/=(const std::string&) = delete;
template <>
std::filesystem::path& std::filesystem::path::operator+=(const std::string&) = delete;
