#include "formats/tiled/map.h"
#include "formats/tiled/project_search.h"
#include "formats/tiled/reshaping.h"
#include "formats/tiled/tile_placement.h"
#include "formats/tiled/tiled.h"
#include "formats/tiled/traits.h"
#include "geometry/decades.h"
#include "geometry/shapes.h"
#include "io/files.h"
#include "scene/limits.h"
#include "scene/validation.h"

#include <unordered_map>

namespace carom::tiled {
namespace {

/// Rounds an error bound up to three significant digits, which is all that a bound needs, and keeps a saved
/// scene tidy.
double roundedUp(double rounding) {
    if (rounding < 1e-12)
        return 0;
    const double scale = powerOfTen(2 - decadeOf(rounding));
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

/// The first element that describes a tile, or else its tileset.
const Node& elementOf(const Tile& tile) {
    return tile.nodes.empty() ? *tile.tileset : *tile.nodes[0];
}

bool namesCustomType(const CustomProperty& property) {
    return !property.propertyType.empty() || std::ranges::any_of(property.members, namesCustomType);
}

/// Whether a project could change the traits of anything in the map.
bool dependsOnProject(const Map& map) {
    const auto namesType = [](const Labels& labels) {
        return !labels.className.empty() || std::ranges::any_of(labels.properties, namesCustomType);
    };
    return std::ranges::any_of(map.model.sharedLabels, namesType) ||
           std::ranges::any_of(map.model.entities, namesType, &Entity::own) ||
           std::ranges::any_of(map.layers, [&](const std::vector<const Node*>& nodes) {
               return std::ranges::any_of(nodes,
                                          [&](const Node* node) { return namesType(labelsOf(*node)); });
           });
}

/// What a layer has from all the groups around it.
struct Inherited {
    Traits traits{};
    Vec2 offset{};
    /// How far `offset` may be off along x and y, in pixels, because the file rounds numbers.
    Vec2 rounding{};
    std::vector<const Node*> nodes{};
};

/// The shapes that one warning is about: the id of the first, and their number.
struct Tally {
    std::string first;
    std::size_t count = 0;
};

class MapReader {
public:
    MapReader(Map& map, const Progress& progress)
        : map_(map), root_(map.root), model_(map.model), progress_(progress) {}

    /// Fills the map's model from its root node, and returns the warnings.
    std::vector<std::string> read() && {
        model_.cell = {root_.number("tilewidth"), root_.number("tileheight")};
        if (root_.find("orientation") && !equalIgnoringCase(root_.get("orientation"), "orthogonal"))
            root_.fail(concat("the map is ", printable(root_.get("orientation")),
                              ", and Carom reads only orthogonal maps"));
        if (model_.cell.x <= 0 || model_.cell.y <= 0)
            root_.fail(R"("tilewidth" and "tileheight" must be greater than zero)");
        locationOf(root_);
        map_.tilesets.readTilesets(root_);
        for (const Node& layer : root_.children) {
            readLayer(layer, {});
            if (progress_)
                progress_(static_cast<double>(&layer - root_.children.data()) /
                          static_cast<double>(root_.children.size()) / 4);
        }
        model_.world = worldBox();
        blaming(root_, [&] { validate(Settings{.world = worldOf(model_.world)}); });
        return warnings();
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

    bool isInfinite() const { return root_.flagOr("infinite", false); }

    /// The map's area in pixels. An infinite map has no border to cross, so its world is widened to the whole
    /// cells that hold all its shapes.
    Box worldBox() const {
        const Vec2 cell = model_.cell;
        const Vec2 cells{std::max(root_.number("width"), 1.0), std::max(root_.number("height"), 1.0)};
        Box world = isEmpty(chunks_) ? Box{{}, Affine::scale(cell)(cells)} : chunks_;
        if (!isInfinite())
            return world;
        world = merged(world, shapeBounds_);
        return {Affine::scale(cell)({std::floor(world.min.x / cell.x), std::floor(world.min.y / cell.y)}),
                Affine::scale(cell)({std::ceil(world.max.x / cell.x), std::ceil(world.max.y / cell.y)})};
    }

    std::vector<std::string> warnings() const {
        std::vector<std::string> warnings = map_.tilesets.warningsOf(root_);
        const auto warn = [&](const Tally& tally, std::string_view what) {
            if (tally.count > 0)
                warnings.push_back(concat(printable(pathText(*root_.file)), ": ", inQuotes(tally.first),
                                          tally.count > 1 ? concat(" and ", tally.count - 1, " more") : "",
                                          ": ", what));
        };
        warn(flattened_, "a stretched round shape became a polygon within 0.05 px");
        warn(selfCrossing_, "the polygon crosses itself");
        warn(coarse_, "TMX keeps so few digits of a number this large that a slip of 0.1 px beside it may "
                      "count as touching");
        return warnings;
    }

    Location locationOf(const Node& node) {
        const auto [file, isNew] =
            fileNumbers_.try_emplace(node.file.get(), static_cast<Index>(model_.files.size()));
        if (isNew)
            model_.files.push_back(*node.file);
        return {file->second, node.line};
    }

    /// Reads a layer, or a group's layers. Hidden layers count like any other, since a layer of colliders is
    /// often hidden on purpose.
    void readLayer(const Node& layer, Inherited from) {
        const bool isImage = layer.name == "imagelayer";
        if (layer.name != "group" && layer.name != "layer" && layer.name != "objectgroup" && !isImage)
            return;
        if (layer.name == "layer" && !layer.child("data"))
            layer.fail("it has no data");
        const Vec2 own = offsetOf(layer);
        from.nodes.insert(from.nodes.begin(), &layer);
        from.offset += own;
        from.rounding += Vec2{layer.roundingOf(own.x), layer.roundingOf(own.y)};
        blaming(layer, [&] {
            from.traits = traitsOfLayer(layer.get("name"), labelsOf(layer), from.traits, *model_.types);
            countProperties(from.traits);
        });
        if (layer.name == "group") {
            for (const Node& part : layer.children)
                readLayer(part, from);
            return;
        }
        using enum MapLayer::Kind;
        model_.layers.push_back({isImage                 ? Image
                                 : layer.name == "layer" ? Tiles
                                                         : Objects,
                                 from.traits, locationOf(layer), from.offset});
        map_.layers.push_back(from.nodes);
        layerRounding_ = from.rounding;
        tilesOnLayer_.clear();
        try {
            for (const Node& part : isImage ? std::span<const Node>() : layer.children) {
                if (part.name == "object")
                    readObject(part);
                else if (part.name == "data")
                    readData(layer, part);
            }
        } catch (const Error& error) {
            throw Error(concat(error.what(), " (in layer ", inQuotes(layer.get("name")), ")"));
        }
    }

    void readData(const Node& layer, const Node& data) {
        const Vec2 corner{layer.number("x"), layer.number("y")};
        // Tiled reads cells without chunks in an infinite map too.
        if (!data.child("chunk") && (!isInfinite() || !data.text.empty() || data.child("tile"))) {
            const Vec2 first = corner + Vec2{layer.number("startx"), layer.number("starty")};
            const Vec2 size{layer.number("width", root_.number("width")),
                            layer.number("height", root_.number("height"))};
            return readCells(data, data, {first, first + size});
        }
        for (const Node& chunk : data.children) {
            const Vec2 first = corner + Vec2{chunk.number("x"), chunk.number("y")};
            const Box cells{first, first + Vec2{chunk.number("width"), chunk.number("height")}};
            readCells(data, chunk, cells);
            chunks_ = merged(chunks_,
                             {Affine::scale(model_.cell)(cells.min), Affine::scale(model_.cell)(cells.max)});
        }
    }

    void readCells(const Node& data, const Node& holder, const Box& cells) {
        const Vec2 size{std::floor(sizeOf(cells).x), std::floor(sizeOf(cells).y)};
        cellCount_ += size.x * size.y;
        if (size.x < 0 || size.y < 0 || cellCount_ > limits::mapCells)
            holder.fail(concat("a size of ", size.x, " by ", size.y,
                               " cells is not allowed: a map has at most ", limits::mapCells, " in all"));
        const auto columns = static_cast<std::size_t>(size.x);
        CellBlock block{cells.min, columns,
                        decodeCells(data, holder, columns * static_cast<std::size_t>(size.y))};
        struct Use {
            std::size_t count = 0;
            Vec2 first{};
            Box cells = emptyBox;
        };
        std::map<Index, Use> uses;
        for (std::size_t place = 0; place < block.entities.size(); ++place) {
            const Index entity = block.entities[place] = entityOfCell(block.entities[place], holder);
            if (entity == noIndex)
                continue;
            const Vec2 cell = block.cellOf(place);
            Use& use = uses.try_emplace(entity, Use{0, cell}).first->second;
            use = {use.count + 1, use.first, merged(use.cells, {cell, cell})};
        }
        for (const auto& [entity, use] : uses)
            notePlacements(entity, use.count, {use.first, use.cells.min, use.cells.max}, holder);
        model_.layers.back().blocks.push_back(std::move(block));
    }

    Index entityOfCell(std::uint32_t gid, const Node& holder) {
        if (gid == 0)
            return noIndex;
        const auto [known, isNew] = tilesOnLayer_.try_emplace(gid, noIndex);
        if (const Tile* tile = isNew ? map_.tilesets.tileOf(gid, root_, holder) : nullptr) {
            known->second = addEntity(
                {.kind = Traits::Kind::Cell, .location = locationOf(elementOf(*tile))}, {std::nullopt, tile},
                [&](const Tile& sized) { return placedInCell(sized, gid, model_.cell); });
        }
        return known->second;
    }

    void readObject(const Node& node) {
        const Object object = map_.tilesets.objectOf(node, root_);
        const Tile* tile = map_.tilesets.tileOf(object.gid, object.gid == 0 ? root_ : *object.gidOwner, node);
        if (!tile && !object.outline)
            return;
        const Affine offset = Affine::shift(model_.layers.back().offset);
        const bool hasId = !object.id.empty() && object.id != "0";
        const Index entity = addEntity(
            {.kind = tile ? Traits::Kind::TileObject : Traits::Kind::Object,
             .id = hasId ? object.id : concat("object", shapeCount_ + 1),
             .location = locationOf(node),
             .toWorld = offset},
            {object, tile}, [&](const Tile& sized) { return placedAsObject(sized, object).then(offset); });
        model_.layers.back().objects.push_back(entity);
        notePlacements(entity, 1, {Vec2{}}, node);
    }

    /// Adds an entity and its parts to the model, and returns its index. For a tile, `place(tile)` gives the
    /// transform from its image to the world.
    template <class Place>
    Index addEntity(Entity entity, Map::EntityOrigin origin, Place place) {
        const Tile* tile = origin.tile;
        const Object* object = origin.object ? &*origin.object : nullptr;
        if (tile) {
            entity.tileSize = tile->size.x > 0 && tile->size.y > 0 ? tile->size : model_.cell;
            entity.toWorld = place(Tile{{}, entity.tileSize, {}, tile->tileset});
            entity.tileset = locationOf(*tile->tileset).file;
            entity.tileLabels = share(tile, [&] { return labelsOf(*tile); });
        }
        if (object)
            entity.own = labelsOf(*object->node);
        if (object && object->base != object->node)
            entity.templateLabels = share(object->base, [&] { return labelsOf(*object->base); });
        entity.layer = static_cast<Index>(model_.layers.size() - 1);
        entity.firstPart = static_cast<Index>(model_.parts.size());
        const auto number = static_cast<Index>(model_.entities.size());
        const Vec2 placedRounding = layerRounding_ + (tile && object ? object->rounding : Vec2{});
        const auto addPart = [&](const Object* shape) {
            const Vec2 rounding =
                placedRounding + (shape ? roundingAfter(entity.toWorld, shape->rounding) : Vec2{});
            model_.parts.push_back({number,
                                    shape ? sourceOf(*shape, tile != nullptr) : noIndex,
                                    bareTraitsOf(object, tile, tile ? shape : nullptr),
                                    tile && tile->shapes.size() > 1 && shape ? "/" + shape->id : "",
                                    {roundedUp(rounding.x), roundedUp(rounding.y)}});
            ++entity.partCount;
        };
        for (const Object& shape : tile ? std::span(tile->shapes) : std::span(object, 1))
            if (shape.outline)
                addPart(&shape);
        if (entity.partCount == 0)
            addPart(nullptr);
        model_.entities.push_back(std::move(entity));
        blaming(object ? *object->node : elementOf(*tile), [&] { labelParts(model_.entities.back()); });
        map_.entities.push_back(std::move(origin));
        return number;
    }

    void labelParts(const Entity& entity) {
        for (Part& part : std::span(model_.parts).subspan(entity.firstPart)) {
            part.traits = traitsOf(model_, part, entity.own, model_.layers.back().traits);
            countProperties(part.traits);
        }
    }

    /// Adds the properties' memory to the map's total, and throws an Error past the limit. Each object gets a
    /// copy of what it inherits, so a small file could otherwise ask for any amount.
    void countProperties(const Traits& traits) {
        for (const Property& property : traits.properties)
            propertyBytes_ += sizeof(property) + property.name.size() + property.value.size();
        if (propertyBytes_ > limits::mapPropertyBytes)
            throw Error(concat("the map's properties, with all that is inherited, are past the limit of ",
                               limits::mapPropertyBytes >> 30U, " GiB"));
    }

    /// The index of `owner`'s labels in TileMap::sharedLabels. The first call for an owner gets them from
    /// `read()`.
    template <class Read>
    Index share(const void* owner, Read read) {
        const auto [known, isNew] =
            labelNumbers_.try_emplace(owner, static_cast<Index>(model_.sharedLabels.size()));
        if (isNew)
            model_.sharedLabels.push_back(read());
        return known->second;
    }

    Index sourceOf(const Object& shape, bool isOfTile) {
        const auto [known, isNew] =
            sourceNumbers_.try_emplace(shape.node, static_cast<Index>(model_.sources.size()));
        if (isNew) {
            model_.sources.push_back(
                {locationOf(*shape.node), shape.node->ordinal, *shape.outline,
                 shape.stretch.then(shape.place),
                 isOfTile ? share(&shape, [&] { return labelsOfShape(shape); }) : noIndex,
                 isOfTile ? shape.id : ""});
            map_.sources.push_back(shape);
        }
        return known->second;
    }

    /// Records `count` more placements of an entity, and checks the map's limits. Its shapes are validated
    /// only in the given `cells`: the first that it is in, and two opposite corners of the box around all of
    /// them.
    void notePlacements(Index number, std::size_t count, const std::vector<Vec2>& cells, const Node& user) {
        Entity& entity = model_.entities[number];
        entity.placements += count;
        for (Index index = entity.firstPart; index < entity.firstPart + entity.partCount; ++index) {
            const Part& part = model_.parts[index];
            if (part.traits.isFill)
                continue;
            Geometry geometry;
            for (const Vec2 cell : cells) {
                geometry = geometryAt(model_, {index, cell});
                blaming(user,
                        [&] { validate(Shape{.id = {}, .geometry = geometry, .rounding = part.rounding}); });
                shapeBounds_ = merged(shapeBounds_, bounds(geometry));
            }
            // A few kilobytes can place millions of tiles, so they are counted before any shape is made.
            shapeCount_ += count;
            vertexCount_ += count * countVertices(geometry);
            if (shapeCount_ > limits::shapes || vertexCount_ > limits::mapVertices)
                user.fail(concat("the map makes more than ", limits::shapes, " shapes or ",
                                 limits::mapVertices, " vertices, which are the limits"));
            const auto note = [&](Tally& tally) {
                tally = {tally.count == 0 ? idAt(model_, {index, cells[0]}) : tally.first,
                         tally.count + count};
            };
            const Object& shape = map_.sources[part.source];
            if (std::max(part.rounding.x, part.rounding.y) >= 0.05)
                note(coarse_);
            if (std::holds_alternative<Polygon>(geometry) &&
                (shape.marker == "ellipse" || shape.marker == "capsule"))
                note(flattened_);
            else if (shape.crossesItself)
                note(selfCrossing_);
        }
    }

    Map& map_;
    const Node& root_;
    TileMap& model_;
    const Progress& progress_;
    Vec2 layerRounding_;
    std::unordered_map<std::uint32_t, Index> tilesOnLayer_; ///< Entities, by gid.
    std::unordered_map<const Node*, Index> sourceNumbers_;
    std::unordered_map<const void*, Index> labelNumbers_;
    std::map<const std::filesystem::path*, Index> fileNumbers_;
    Box chunks_ = emptyBox;
    Box shapeBounds_ = emptyBox;
    double cellCount_ = 0;
    std::size_t shapeCount_ = 0;
    std::size_t vertexCount_ = 0;
    std::size_t propertyBytes_ = 0;
    Tally flattened_;
    Tally selfCrossing_;
    Tally coarse_;
};

} // namespace

OpenedFile readMap(std::string text, const std::filesystem::path& path, const Progress& progress) {
    const auto map = std::make_shared<Map>();
    map->root = parse(text, path);
    requireMap(map->root);
    FoundProject project = findProject(path);
    map->model.types = project.types;
    std::vector<std::string> warnings = MapReader(*map, progress).read();
    if (!project.failure.empty() && dependsOnProject(*map))
        throw Error(
            concat(project.failure, " (", printable(pathText(path)), " needs this file for its classes)"));
    if (!project.failure.empty())
        warnings.push_back(project.failure);
    std::ranges::move(project.warnings, std::back_inserter(warnings));
    map->bytes = std::move(map->tilesets.bytes());
    map->bytes.merge(project.bytes);
    map->bytes[path] = std::move(text);
    map->model.asWritten = std::bind_front(withDigitsOfFile, std::cref(*map));
    MapFiles files = map->tilesets.filesOf(map->root);
    std::ranges::move(project.files, std::back_inserter(files.sources));
    const bool hasIdleKeys = !map->tilesets.warningsOf(map->root).empty();
    return {{{}, std::move(warnings), false, hasIdleKeys}, std::move(files), map};
}

} // namespace carom::tiled
