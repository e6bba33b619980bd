// What an export has to know of the map that it would replace.

#include "formats/tiled/node.h"
#include "formats/tiled/tiled.h"
#include "io/files.h"

#include <set>

namespace carom::tiled {
namespace {

/// Whether an element or a key is no loss in an export, because the export writes it anew or it only says how
/// the file is written.
bool isRewritten(std::string_view name) {
    static const std::set<std::string_view> names{
        "objectgroup",
        "object",
        "ellipse",
        "capsule",
        "point",
        "polygon",
        "polyline",
        "points",
        "id",
        "name",
        "x",
        "y",
        "width",
        "height",
        "rotation",
        "offsetx",
        "offsety",
        "visible",
        "locked",
        "draworder",
        "version",
        "tiledversion",
        "infinite",
        "renderorder",
        "tilewidth",
        "tileheight",
        "nextlayerid",
        "nextobjectid",
        "compressionlevel",
    };
    return names.contains(name);
}

bool isAtItsDefault(const Node& node, std::string_view key, std::string_view value) {
    return value.empty() || (key == "opacity" && parseNumber(value) == 1) ||
           (key == "orientation" && equalIgnoringCase(value, "orthogonal")) ||
           (key == "type" && node.name != "object");
}

/// The word that tells the user what is lost with an element or a key, such as "tiles" for "layer".
std::string lossOf(std::string_view name) {
    constexpr std::array<std::array<std::string_view, 2>, 9> words{{{"layer", "tiles"},
                                                                    {"tileset", "tiles"},
                                                                    {"gid", "tiles"},
                                                                    {"imagelayer", "images"},
                                                                    {"properties", "properties"},
                                                                    {"class", "classes"},
                                                                    {"type", "classes"},
                                                                    {"template", "templates"},
                                                                    {"group", "groups of layers"}}};
    for (const auto& [key, loss] : words)
        if (name == key)
            return std::string(loss);
    return inQuotes(name);
}

std::string lossIn(const Node& node) {
    for (const Node& child : node.children)
        if (std::string loss = isRewritten(child.name) ? lossIn(child) : lossOf(child.name); !loss.empty())
            return loss;
    for (const auto& [key, value] : node.attributes)
        if (!isRewritten(key) && !isAtItsDefault(node, key, value))
            return lossOf(key);
    return {};
}

} // namespace

std::string whatAnExportWouldLose(const std::string& text, const std::filesystem::path& path) {
    const Node root = parse(text, path);
    return root.name == "map" ? lossIn(root) : "contents";
}

std::optional<Vec2> cellSizeOf(const std::filesystem::path& path) {
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent))
        return std::nullopt;
    try {
        const Node root = parse(readFile(path), path);
        const Vec2 cell{static_cast<double>(root.whole("tilewidth")),
                        static_cast<double>(root.whole("tileheight"))};
        return cell.x > 0 && cell.y > 0 ? std::optional(cell) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace carom::tiled
