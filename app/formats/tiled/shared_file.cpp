#include "formats/tiled/shared_file.h"

#include "formats/tiled/images.h"
#include "system/paths.h"

#include <QCache>

#include <mutex>

namespace carom::tiled {

const Node* shapesOf(const Node& tile) {
    const auto last =
        std::ranges::find(tile.children.rbegin(), tile.children.rend(), "objectgroup", &Node::name);
    return last == tile.children.rend() ? nullptr : &*last;
}

void addImages(const Node& node, std::vector<std::filesystem::path>& images) {
    if (const std::string source = imageOf(node); !source.empty())
        images.push_back(pathFrom(node, source));
    for (const Node& child : node.children)
        addImages(child, images);
}

TileEntries::TileEntries(const Node& tileset) {
    for (const Node& tile : tileset.children) {
        const Node* group = tile.name == "tile" ? shapesOf(tile) : nullptr;
        if (group && group->child("object"))
            shaped[tile.whole("id")] = &tile;
        else if (group)
            shaped.erase(tile.numberOr("id", 0));
    }
    for (const Node* list : {&tileset, tileset.child("tileproperties")})
        for (const Node& tile : list ? std::span(list->children) : std::span<const Node>())
            if (tile.name == "tile")
                described[tile.numberOr("id", 0)].push_back(&tile);
}

SharedFile::SharedFile(std::string text, const std::filesystem::path& path)
    : bytes(std::move(text)), root(parse(bytes, path)), tiles(root) {
    addImages(root, images);
    noteWhatIsIgnored(root, warnings);
}

std::shared_ptr<const SharedFile> sharedFile(const std::string& bytes, const std::filesystem::path& path) {
    using Shared = std::shared_ptr<const SharedFile>;
    constexpr qsizetype mostBytes = 16 << 20;
    static std::mutex mutex;
    static QCache<QByteArray, Shared> recent(mostBytes);
    const QByteArray key = QByteArray::fromStdString(pathText(path));
    const std::lock_guard lock(mutex);
    if (const Shared* known = recent[key]; known && (*known)->bytes == bytes)
        return *known;
    auto file = std::make_shared<const SharedFile>(bytes, path);
    recent.insert(key, new Shared(file), std::ssize(bytes));
    return file;
}

} // namespace carom::tiled
