#pragma once

// A Tiled file as a tree, laid out as in TMX whether it was XML or JSON.

#include "geometry/basics.h"

#include <QStringConverter>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace carom::tiled {

struct Node {
    std::string name;
    std::shared_ptr<const std::filesystem::path> file;
    std::size_t line = 0;
    std::vector<std::pair<std::string, std::string>> attributes{}; ///< Keys are in lower case.
    std::string text{};
    std::vector<Node> children{};
    bool isXml = false; ///< Whether the file is XML, in which Tiled rounds numbers to six significant digits.
    /// The node's position, from 0, among all the XML elements or JSON values of its file.
    std::uint32_t ordinal = 0;

    /// The value of the attribute `key`, or null if it is absent.
    const std::string* find(std::string_view key) const;
    const Node* child(std::string_view childName) const;
    std::string get(std::string_view key, std::string_view fallback = {}) const;
    double number(std::string_view key, double fallback = 0) const;
    /// The attribute as a number, or `fallback` if it is absent or not valid. It never throws, so it suits
    /// values that only change a map's looks.
    double numberOr(std::string_view key, double fallback) const;
    /// Whether the attribute is "1" (as in XML) or "true"; `fallback` if it is absent. It never throws.
    bool flagOr(std::string_view key, bool fallback) const;
    /// The attribute as a whole number from 0 to 2^32 - 1, or `fallback` if it is absent. Throws an Error for
    /// any other value.
    std::uint32_t whole(std::string_view key, std::uint32_t fallback = 0) const;
    /// How far a number of this node may be from what Tiled had before it saved the file.
    double roundingOf(double value) const;

    /// A message made of the file, the line, this node's name and `text`.
    std::string about(const std::string& text) const;
    [[noreturn]] void fail(const std::string& cause) const;
};

/// Resolves a path that is written in the file of `referrer`, relative to that file's folder.
std::filesystem::path pathFrom(const Node& referrer, std::string source);

/// A layer's own offset in pixels, without those of the groups around it.
Vec2 offsetOf(const Node& layer);

/// The Unicode encoding that a file's first bytes show; UTF-8 if they show none.
QStringConverter::Encoding encodingOf(const std::string& bytes);

/// Reads a map, a tileset or a template: XML or JSON, told by its contents.
Node parse(const std::string& bytes, const std::filesystem::path& path);

/// Warns, up to a few times, of keys that look like typos for ones that place or size a shape.
void noteWhatIsIgnored(const Node& node, std::vector<std::string>& warnings);

Node parseJson(std::string text, const Node& origin);

/// Decodes `count` gids (global tile ids, with their flip bits), row by row. `holder` is the layer's `data`
/// itself, or one of its chunks.
std::vector<std::uint32_t> decodeCells(const Node& data, const Node& holder, std::size_t count);

} // namespace carom::tiled
