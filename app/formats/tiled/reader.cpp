#include "formats/tiled/tileset_cache.h"
#include "io/files.h"
#include "scene/limits.h"
#include "scene/validation.h"

namespace carom::tiled {
namespace {

constexpr double flatness = 0.05;

bool has(const Node& node, std::string_view key, std::string_view value) {
    return equalIgnoringCase(node.get(key), value);
}

/// From a tile's image to a box of `size` at the origin: scaled, then flipped about the box's centre.
/// Also gives the scale, and swaps the sides of `size` for a diagonal flip.
Affine intoBox(const Tile& tile, std::uint32_t gid, Vec2& size, Vec2& scale) {
    scale = {size.x / tile.size.x, size.y / tile.size.y};
    if (has(*tile.tileset, "fillmode", "preserve-aspect-fit"))
        scale.x = scale.y = std::min(scale.x, scale.y);
    Affine map = Affine::shift(tile.size * -0.5).then(Affine::scale(scale));
    if ((gid & 0x20000000U) != 0) {
        map = map.then({{0, 1}, {1, 0}});
        std::swap(size.x, size.y);
    }
    return map
        .then(Affine::scale({(gid & 0x80000000U) != 0 ? -1.0 : 1.0, (gid & 0x40000000U) != 0 ? -1.0 : 1.0}))
        .then(Affine::shift(size / 2));
}

/// Puts the point `anchor` of the tile's box, from (0, 0) to (1, 1), on the origin. A diagonal flip then
/// keeps the box's bottom-left corner where it is.
Affine placedTile(const Tile& tile, std::uint32_t gid, Vec2 size, Vec2 anchor) {
    const Vec2 bottomLeft{-anchor.x * size.x, (1 - anchor.y) * size.y};
    Vec2 scale;
    const Affine map = intoBox(tile, gid, size, scale);
    const Node* offset = tile.tileset->child("tileoffset");
    const Vec2 shift = offset ? Vec2{offset->number("x") * scale.x, offset->number("y") * scale.y} : Vec2{};
    return map.then(Affine::shift(shift + bottomLeft - Vec2{0, size.y}));
}

Vec2 anchorOf(const Node& tileset) {
    constexpr std::array names{"topleft", "top",        "topright", "left",       "center",
                               "right",   "bottomleft", "bottom",   "bottomright"};
    for (std::size_t i = 0; i < names.size(); ++i)
        if (const std::size_t row = i / 3; has(tileset, "objectalignment", names[i]))
            return Vec2{static_cast<double>(i % 3), static_cast<double>(row)} / 2;
    return {0, 1};
}

/// Up to three digits, which is all that a bound needs, and keeps a saved scene tidy.
double roundedUp(double rounding) {
    if (rounding < 1e-12)
        return 0;
    const double scale = std::pow(10.0, 2 - std::floor(std::log10(rounding)));
    return std::ceil(rounding * scale - 1e-9) / scale;
}

void requireMap(const Node& root) {
    constexpr std::array<std::array<std::string_view, 2>, 4> others{
        {{"tileset", "a map that uses it"},
         {"template", "a map that uses it"},
         {"world", "one of the maps that it lists"},
         {"project", "one of its maps"}}};
    for (const auto& [kind, instead] : others)
        if (root.name == kind)
            throw fileError(*root.file, "this is a Tiled ", kind, ", not a map; open ", instead);
    if (root.name != "map")
        root.fail(concat("this is ", inQuotes(root.name), ", not a Tiled map"));
}

/// Where a layer is, after the offsets of all the groups around it.
struct Offset {
    Vec2 by;
    Vec2 rounding;
};

class MapReader {
public:
    MapReader(const Node& map, const Progress& progress)
        : map_(map), progress_(progress), cell_{map.number("tilewidth"), map.number("tileheight")} {}

    OpenedFile read() && {
        if (map_.find("orientation") && !has(map_, "orientation", "orthogonal"))
            map_.fail(concat("the map is ", printable(map_.get("orientation")),
                             ", and Carom reads only orthogonal maps"));
        if (cell_.x <= 0 || cell_.y <= 0)
            map_.fail(R"("tilewidth" and "tileheight" must be greater than zero)");
        tilesets_.readTilesets(map_);
        for (const Node& layer : map_.children) {
            readLayer(layer, {});
            done_ += 1 / static_cast<double>(map_.children.size());
        }

        Settings& settings = scene_.settings;
        const Box world = worldBox();
        settings.world = {world.min.x, world.min.y, sizeOf(world).x, sizeOf(world).y};
        blaming(map_, [&] { validate(settings); });
        std::vector<std::string> remarks = notes();
        return {{std::move(scene_), std::move(remarks)}, tilesets_.filesOf(map_)};
    }

private:
    template <class Check>
    static void blaming(const Node& node, Check check) {
        try {
            check();
        } catch (const Error& error) {
            node.fail(error.what());
        }
    }

    bool isInfinite() const { return has(map_, "infinite", "1") || has(map_, "infinite", "true"); }

    /// An infinite map has no border to cross, so its world is the cells that hold all its shapes.
    Box worldBox() const {
        const Vec2 cells{std::max(map_.number("width"), 1.0), std::max(map_.number("height"), 1.0)};
        Box world = isEmpty(chunks_) ? Box{{}, Affine::scale(cell_)(cells)} : chunks_;
        if (!isInfinite())
            return world;
        for (const Shape& shape : scene_.shapes)
            world = merged(world, bounds(shape.geometry));
        return {Affine::scale(cell_)({std::floor(world.min.x / cell_.x), std::floor(world.min.y / cell_.y)}),
                Affine::scale(cell_)({std::ceil(world.max.x / cell_.x), std::ceil(world.max.y / cell_.y)})};
    }

    std::vector<std::string> notes() const {
        std::vector<std::string> notes = tilesets_.warningsOf(map_);
        const auto note = [&](const std::vector<std::string>& ids, std::string_view what) {
            if (!ids.empty())
                notes.push_back(concat(printable(map_.file->string()), ": ", inQuotes(ids[0]),
                                       ids.size() > 1 ? concat(" and ", ids.size() - 1, " more") : "", ": ",
                                       what));
        };
        note(flattened_, "a stretched round shape became a polygon within 0.05 px");
        note(selfCrossing_, "the polygon crosses itself");
        note(coarse_, "TMX keeps so few digits of a number this large that a slip of 0.1 px beside it may "
                      "count as touching");
        return notes;
    }

    void readLayer(const Node& layer, Offset offset) {
        if (layer.name != "group" && layer.name != "layer" && layer.name != "objectgroup")
            return;
        if (layer.name == "layer" && !layer.child("data"))
            layer.fail("it has no data");
        const Vec2 own{layer.number("offsetx"), layer.number("offsety")};
        offset = {offset.by + own, offset.rounding + Vec2{layer.roundingOf(own.x), layer.roundingOf(own.y)}};
        layer_ = layer.get("name");
        for (const Node& part : layer.children) {
            if (layer.name == "group")
                readLayer(part, offset);
            else if (part.name == "object" || part.name == "data")
                readPart(layer, part, offset);
        }
    }

    void readPart(const Node& layer, const Node& part, const Offset& offset) {
        try {
            if (part.name == "object")
                readObject(part, offset);
            else
                readData(layer, part, offset);
        } catch (const Error& error) {
            throw Error(concat(error.what(), " (in layer ", inQuotes(layer_), ")"));
        }
    }

    void readData(const Node& layer, const Node& data, const Offset& offset) {
        const Vec2 corner{layer.number("x"), layer.number("y")};
        // Tiled reads cells without chunks in an infinite map too.
        if (!data.child("chunk") && (!isInfinite() || !data.text.empty() || data.child("tile"))) {
            const Vec2 first = corner + Vec2{layer.number("startx"), layer.number("starty")};
            const Vec2 size{layer.number("width", map_.number("width")),
                            layer.number("height", map_.number("height"))};
            return readCells(data, data, {first, first + size}, offset);
        }
        for (const Node& chunk : data.children) {
            const Vec2 first = corner + Vec2{chunk.number("x"), chunk.number("y")};
            const Box cells{first, first + Vec2{chunk.number("width"), chunk.number("height")}};
            readCells(data, chunk, cells, offset);
            chunks_ = merged(chunks_, {Affine::scale(cell_)(cells.min), Affine::scale(cell_)(cells.max)});
        }
    }

    void readCells(const Node& data, const Node& holder, const Box& cells, const Offset& offset) {
        const Vec2 size{std::floor(sizeOf(cells).x), std::floor(sizeOf(cells).y)};
        cellCount_ += size.x * size.y;
        if (size.x < 0 || size.y < 0 || cellCount_ > limits::mapCells)
            holder.fail(concat("a size of ", size.x, " by ", size.y,
                               " cells is not allowed: a map has at most ", limits::mapCells, " in all"));
        const auto columns = static_cast<std::size_t>(size.x);
        const std::vector<std::uint32_t> gids =
            decodeCells(data, holder, columns * static_cast<std::size_t>(size.y));
        requireRoomFor(gids, holder);
        for (std::size_t i = 0; i < gids.size(); ++i) {
            const Tile* tile = tilesets_.tileOf(gids[i], map_, holder);
            if (!tile)
                continue;
            const std::size_t row = i / columns;
            const Vec2 at = cells.min + Vec2{static_cast<double>(i % columns), static_cast<double>(row)};
            const Vec2 bottomLeft = Affine::scale(cell_)(at + Vec2{0, 1}) + offset.by;
            const Vec2 drawn = has(*tile->tileset, "tilerendersize", "grid") ? cell_ : tile->size;
            addTile(holder, *tile, placedTile(*tile, gids[i], drawn, {0, 1}).then(Affine::shift(bottomLeft)),
                    {.id = concat(layer_, "(", at.x, ",", at.y, ")"),
                     .geometry = {},
                     .rounding = offset.rounding});
        }
    }

    /// A few kilobytes can place millions of tiles, so they are counted before any shape is made.
    void requireRoomFor(const std::vector<std::uint32_t>& gids, const Node& holder) {
        std::size_t shapes = 0;
        std::size_t vertices = 0;
        for (const std::uint32_t gid : gids)
            if (const Tile* tile = tilesets_.tileOf(gid, map_, holder)) {
                for (const Object& object : tile->shapes) {
                    shapes += object.outline ? 1 : 0;
                    vertices += object.outline ? countVertices(*object.outline) : 0;
                }
                requireRoomFor(shapes, vertices, holder);
            }
    }

    void requireRoomFor(std::size_t shapes, std::size_t vertices, const Node& user) const {
        if (scene_.shapes.size() + shapes > limits::shapes || vertexCount_ + vertices > limits::mapVertices)
            user.fail(concat("the map makes more than ", limits::shapes, " shapes or ", limits::mapVertices,
                             " vertices, which are the limits"));
    }

    void readObject(const Node& node, const Offset& offset) {
        const Object object = tilesets_.objectOf(node, map_);
        const bool hasId = !object.id.empty() && object.id != "0";
        Shape shape{.id = hasId ? object.id : concat("object", scene_.shapes.size() + 1),
                    .geometry = {},
                    .name = object.name,
                    .rounding = offset.rounding};
        if (object.gid == 0)
            return add(node, object, Affine::shift(offset.by), std::move(shape));
        if (const Tile* tile = tilesets_.tileOf(object.gid, *object.gidOwner, node)) {
            const Vec2 size{object.size.x != 0 ? object.size.x : tile->size.x,
                            object.size.y != 0 ? object.size.y : tile->size.y};
            shape.rounding += object.rounding;
            addTile(node, *tile,
                    placedTile(*tile, object.gid, size, anchorOf(*tile->tileset))
                        .then(object.place)
                        .then(Affine::shift(offset.by)),
                    shape);
        }
    }

    /// `placement` has the id, the name and the rounding that the tile's shapes start from.
    void addTile(const Node& user, const Tile& tile, const Affine& map, const Shape& placement) {
        for (const Object& object : tile.shapes) {
            Shape shape = placement;
            if (tile.shapes.size() > 1)
                appendAll(shape.id, "/", object.id);
            shape.tile = tile.label;
            add(user, object, map, std::move(shape));
        }
    }

    void add(const Node& user, const Object& object, const Affine& map, Shape shape) {
        if (!object.outline)
            return;
        shape.geometry = transformed(*object.outline, object.stretch.then(object.place).then(map), flatness);
        shape.layer = layer_;
        const Vec2 rounding = shape.rounding + roundingAfter(map, object.rounding);
        shape.rounding = {roundedUp(rounding.x), roundedUp(rounding.y)};
        for (const std::string wanted = shape.id; !uses_.try_emplace(shape.id, 1).second;)
            shape.id = concat(wanted, "#", ++uses_[wanted]);
        blaming(user, [&] { validate(shape); });
        if (std::max(rounding.x, rounding.y) >= 0.05)
            coarse_.push_back(shape.id);

        requireRoomFor(1, countVertices(shape.geometry), user);
        vertexCount_ += countVertices(shape.geometry);

        const auto* polygon = std::get_if<Polygon>(&shape.geometry);
        if (polygon && !std::holds_alternative<Polygon>(*object.outline) &&
            !std::holds_alternative<Rect>(*object.outline))
            flattened_.push_back(shape.id);
        else if (object.crossesItself)
            selfCrossing_.push_back(shape.id);

        std::vector<Layer>& layers = scene_.settings.layers;
        if (!layer_.empty() && (scene_.shapes.empty() || scene_.shapes.back().layer != layer_) &&
            std::none_of(layers.begin(), layers.end(),
                         [&](const Layer& layer) { return layer.name == layer_; }))
            layers.push_back({layer_});
        scene_.shapes.push_back(std::move(shape));
        if (progress_ && scene_.shapes.size() % 4096 == 0)
            progress_(done_);
    }

    const Node& map_;
    const Progress& progress_;
    Vec2 cell_;
    TilesetCache tilesets_;
    Scene scene_;
    std::string layer_;
    Box chunks_ = emptyBox;
    double done_ = 0;
    double cellCount_ = 0;
    std::size_t vertexCount_ = 0;
    std::unordered_map<std::string, std::size_t> uses_; ///< Of each id: layers' names may repeat.
    std::vector<std::string> flattened_;
    std::vector<std::string> selfCrossing_;
    std::vector<std::string> coarse_;
};

} // namespace

OpenedFile readMap(std::string text, const std::filesystem::path& path, const Progress& progress) {
    const Node map = parse(std::move(text), path);
    requireMap(map);
    return MapReader(map, progress).read();
}

} // namespace carom::tiled
