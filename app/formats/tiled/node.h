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
    bool isXml = false; ///< Then Tiled has rounded its numbers to six digits.
    /// Which of its file's elements, or JSON values, it is. The first is 0.
    std::uint32_t ordinal = 0;

    /// Null if absent.
    const std::string* find(std::string_view key) const;
    const Node* child(std::string_view childName) const;
    std::string get(std::string_view key, std::string_view fallback = {}) const;
    double number(std::string_view key, double fallback = 0) const;
    /// For what only changes a map's looks: a value that is no number counts as absent.
    double numberOr(std::string_view key, double fallback) const;
    /// The same for a flag, which is 0 or 1 in XML.
    bool flagOr(std::string_view key, bool fallback) const;
    /// A whole number from 0 to 2^32 - 1.
    std::uint32_t whole(std::string_view key, std::uint32_t fallback = 0) const;
    /// How far a number of this node may be from what Tiled had before it saved the file.
    double roundingOf(double value) const;

    /// Puts the file, the line and this node's name in front.
    std::string about(const std::string& text) const;
    [[noreturn]] void fail(const std::string& cause) const;
};

/// A path that a file gives, from that file's folder.
std::filesystem::path pathFrom(const Node& referrer, std::string source);

/// A layer's own, in pixels.
Vec2 offsetOf(const Node& layer);

/// The form of Unicode that a file's first bytes show; UTF-8 if they show none.
QStringConverter::Encoding encodingOf(const std::string& bytes);

/// Reads a map, a tileset or a template: XML or JSON, told by its contents.
Node parse(const std::string& bytes, const std::filesystem::path& path);

/// Warns, up to a few times, of keys that look like typos for ones that place or size a shape.
void noteWhatIsIgnored(const Node& node, std::vector<std::string>& warnings);

Node parseJson(std::string text, const Node& origin);

/// The gids of a layer's data, or of one of its chunks, row by row.
std::vector<std::uint32_t> decodeCells(const Node& data, const Node& holder, std::size_t count);

} // namespace carom::tiled
