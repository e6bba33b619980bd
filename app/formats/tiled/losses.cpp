#include "formats/tiled/node.h"
#include "formats/tiled/tiled.h"
#include "text/text.h"

namespace carom::tiled {
namespace {

/// What a key or an element stands for, if an export has no such thing.
std::string_view lossOf(std::string_view name) {
    constexpr std::array<std::array<std::string_view, 2>, 15> losses{{{"layer", "tiles"},
                                                                      {"tileset", "tiles"},
                                                                      {"gid", "tiles"},
                                                                      {"imagelayer", "images"},
                                                                      {"properties", "properties"},
                                                                      {"class", "classes"},
                                                                      {"template", "templates"},
                                                                      {"text", "text"},
                                                                      {"group", "groups of layers"},
                                                                      {"color", "colours"},
                                                                      {"tintcolor", "colours"},
                                                                      {"backgroundcolor", "colours"},
                                                                      {"parallaxx", "parallax"},
                                                                      {"parallaxy", "parallax"},
                                                                      {"editorsettings", "editor settings"}}};
    for (const auto& [key, loss] : losses)
        if (name == key)
            return loss;
    return {};
}

std::string_view lossIn(const Node& node) {
    for (const Node& child : node.children)
        if (const std::string_view loss = lossOf(child.name).empty() ? lossIn(child) : lossOf(child.name);
            !loss.empty())
            return loss;
    for (const auto& [key, value] : node.attributes)
        if (const std::string_view loss = lossOf(node.name == "object" && key == "type" ? "class" : key);
            !loss.empty() && !value.empty())
            return loss;
    return {};
}

} // namespace

std::string_view whatAnExportWouldLose(std::string text, const std::filesystem::path& path) {
    const Node root = parse(std::move(text), path);
    if (root.name != "map")
        return "contents";
    const std::string_view loss = lossIn(root);
    return loss.empty() && !equalIgnoringCase(root.get("orientation", "orthogonal"), "orthogonal")
               ? "orientation"
               : loss;
}

} // namespace carom::tiled
