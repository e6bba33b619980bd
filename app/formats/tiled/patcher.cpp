#include "formats/tiled/patcher.h"

#include "formats/tiled/reshaping.h"
#include "formats/tiled/tile_placement.h"
#include "geometry/shapes.h"
#include "io/files.h"

#include <QStringDecoder>
#include <QStringEncoder>

#include <set>

namespace carom::tiled {
namespace {

/// Rounds to nine decimals, which hides the rounding error of transforming to the world and back.
double tidy(double value) {
    return std::abs(value) < 1e6 ? std::rint(value * 1e9) / 1e9 + 0.0 : value;
}

Vec2 tidy(Vec2 point) {
    return {tidy(point.x), tidy(point.y)};
}

/// Rounds an angle to 12 decimals. Angles keep more than lengths, since a small angle moves the end of a long
/// shape far.
double tidyAngle(double degrees) {
    return std::rint(degrees * 1e12) / 1e12 + 0.0;
}

ObjectForm tidy(const ObjectForm& form) {
    return {tidy(form.corner), tidy(form.size), form.marker, tidyAngle(form.rotation),
            listOf(form.points, [](Vec2 point) { return tidy(point); })};
}

/// Writes the position, size, rotation and outline of the form `exact` to an object, but only those that
/// differ from `old`.
void writeForm(Markup& markup, const Object& object, const ObjectForm& old, const ObjectForm& exact) {
    const ObjectForm form = tidy(exact);
    const Index element = object.node->ordinal;
    const bool isInstance = object.base != object.node;
    const auto differ = [](double a, double b) { return std::abs(a - b) > 1e-9 + 1e-13 * std::abs(a); };
    const auto write = [&](const char* key, double before, double after, bool anyway = false) {
        if (anyway || differ(before, after))
            markup.set(element, key, after);
    };
    write("x", old.corner.x, form.corner.x);
    write("y", old.corner.y, form.corner.y);
    if (std::abs(std::remainder(form.rotation - old.rotation, 360)) > 1e-10)
        markup.set(element, "rotation", form.rotation);
    // Write both width and height if either changes, for an instance of a template, whose size counts only if
    // it gives both, and for a tile object that gave no size.
    const bool isResized = differ(old.size.x, form.size.x) || differ(old.size.y, form.size.y);
    if (isInstance && form.points.empty() &&
        ((isResized && std::min(form.size.x, form.size.y) <= 0) ||
         (form.marker.empty() && !old.marker.empty())))
        object.node->fail("an instance of a template cannot take this shape; detach it in Tiled");
    write("width", old.size.x, form.size.x, isResized && (isInstance || old.size != object.size));
    write("height", old.size.y, form.size.y, isResized && (isInstance || old.size != object.size));
    if (form.marker != old.marker || !std::ranges::equal(form.points, old.points, [&](Vec2 a, Vec2 b) {
            return !differ(a.x, b.x) && !differ(a.y, b.y);
        }))
        markup.setOutline(element, form);
}

/// The key for an object's class in this map. Tiled 1.9 wrote "class", and every other release "type".
std::string classKeyOf(const Map& map) {
    return map.root.get("version") == "1.9" ? "class" : "type";
}

void writeName(Markup& markup, const Object& object, const std::string& name) {
    if (name.empty() && object.base != object.node && !object.base->get("name").empty())
        object.node->fail("without a name it would take its template's; name it, or detach it in Tiled");
    markup.set(object.node->ordinal, "name", name);
}

/// Writes an object's class and properties, but only those that differ from `old`.
void writeLabels(Markup& markup, const Map& map, const Node& object, const Labels& old,
                 const Labels& labels) {
    if (labels.className != old.className)
        markup.set(object.ordinal,
                   object.find("class")  ? "class"
                   : object.find("type") ? "type"
                                         : classKeyOf(map),
                   labels.className);
    std::set<std::string, std::less<>> changedInPlace;
    const auto stays = [&](std::string_view name) {
        const CustomProperty* was = findProperty(old.properties, name);
        const CustomProperty* now = findProperty(labels.properties, name);
        return (was && now && *was == *now) || changedInPlace.contains(name);
    };
    // A text or a number that only gets another value keeps its place, so that the change is one line.
    const auto changeInPlace = [&](const Node& property) {
        const CustomProperty* was = findProperty(old.properties, property.get("name"));
        const CustomProperty* now = findProperty(labels.properties, property.get("name"));
        if (!was || !now || !property.find("value") || was->type != now->type ||
            was->propertyType != now->propertyType || !was->members.empty() || !now->members.empty())
            return;
        const std::optional<double> number =
            now->type == "int" || now->type == "float" ? parseNumber(now->value) : std::nullopt;
        if (*was != *now && (number || (now->type.empty() && now->value.find('\n') == std::string::npos)) &&
            markup.setValue(property.ordinal, number ? Markup::Field(*number) : now->value))
            changedInPlace.insert(now->name);
    };
    for (const Node& list : object.children) {
        if (list.name != "properties" || labels.properties == old.properties)
            continue;
        if (labels.properties.empty())
            markup.remove(list.ordinal);
        std::ranges::for_each(list.children, changeInPlace);
        for (const Node& property : list.children)
            if (!stays(property.get("name")))
                markup.remove(property.ordinal);
    }
    std::vector<CustomProperty> added = labels.properties;
    std::erase_if(added, [&](const CustomProperty& property) { return stays(property.name); });
    if (!added.empty())
        markup.addProperties(object.ordinal, added);
}

Vec2 offsetOfLayer(const TileMap& map, const std::string& name) {
    const std::optional<Index> layer = objectLayerNamed(map, name);
    return layer ? map.layers[*layer].offset : Vec2{};
}

/// Writes a tile object's form after `motion`, a transform in the world, and returns that form. `offset` is
/// the offset of the layer on which the object is to be.
ObjectForm moveTileObject(Markup& markup, const Map& map, Index entity, const Affine& motion, Vec2 offset) {
    const Entity& own = map.model.entities[entity];
    const Object& object = *map.entities[entity].object;
    const ObjectForm old{object.place.offset, boxSizeOf(object, {{}, own.tileSize, {}}), {}, object.rotation};
    const std::optional<ObjectForm> form = movedForm(
        old, Affine::shift(map.model.layers[own.layer].offset).then(motion).then(Affine::shift(-offset)));
    if (!form)
        object.node->fail("a tile object cannot be stretched askew");
    writeForm(markup, object, old, *form);
    return *form;
}

/// The text of a copied object: the original's text, with the copy's id, form, name and labels. `scratch` is
/// the map as it was read; it is edited and then reverted.
std::string textOfCopy(Markup& scratch, const Map& map, const MapChanges::Copy& copy, double id) {
    const Part& part = map.model.parts[copy.part];
    const Object& object = *map.entities[part.entity].object;
    const Vec2 offset = offsetOfLayer(map.model, copy.shape.layer);
    if (copy.motion) {
        moveTileObject(scratch, map, part.entity, *copy.motion, offset);
    } else {
        const Geometry before =
            translated(geometryAt(map.model, {copy.part}), -frameAt(map.model, {copy.part}).offset);
        writeForm(scratch, object, presentFormOf(object),
                  reshapedForm(object, {before, translated(copy.shape.geometry, -offset)}));
    }
    scratch.set(object.node->ordinal, "id", id);
    if (copy.shape.name != part.traits.name)
        writeName(scratch, object, copy.shape.name);
    writeLabels(scratch, map, *object.node, map.model.entities[part.entity].own, copy.labels);
    std::string text = scratch.textOf(object.node->ordinal);
    scratch.revert();
    return text;
}

/// An unused id for an object or, if not `ofObject`, for a layer. It is above every id of that kind in the
/// map, and no lower than the map's "nextobjectid" or "nextlayerid".
double freeId(const Node& node, bool ofObject) {
    double id = std::max(node.numberOr(ofObject ? "nextobjectid" : "nextlayerid", 1),
                         (node.name == "object") == ofObject ? node.numberOr("id", 0) + 1 : 1);
    for (const Node& child : node.children)
        if (child.name != "tileset")
            id = std::max(id, freeId(child, ofObject));
    return std::ceil(id);
}

constexpr QStringConverter::Flags keepingMark = QStringConverter::Flag::ConvertInitialBom;

std::string toUtf8(const std::string& bytes) {
    return encodingOf(bytes) == QStringConverter::Utf8
               ? bytes
               : QString(QStringDecoder(encodingOf(bytes), keepingMark)(QByteArrayView(bytes))).toStdString();
}

std::string encodedLike(const std::string& bytes, const std::string& text) {
    const QString unicode = QStringDecoder(QStringConverter::Utf8, keepingMark)(QByteArrayView(text));
    return encodingOf(bytes) == QStringConverter::Utf8
               ? text
               : QByteArray(QStringEncoder(encodingOf(bytes))(unicode)).toStdString();
}

std::unique_ptr<Markup> readMarkup(const Map& map, const Node& node) {
    return (node.isXml ? makeXmlMarkup : makeJsonMarkup)(toUtf8(map.bytes.at(*node.file)));
}

} // namespace

Markup& Patcher::markupOf(const Map& map, const Node& node) {
    File& file = files_[realPath(*node.file)];
    if (!file.markup) {
        const std::string& bytes = map.bytes.at(*node.file);
        try {
            file = {*node.file, bytes, readMarkup(map, node)};
            if (encodedLike(bytes, file.markup->text()) != bytes)
                throw Error("its encoding would change");
        } catch (const std::exception& error) {
            throw fileError(*node.file, "this file cannot be patched: ", error.what(),
                            "; save it once in Tiled");
        }
    }
    return *file.markup;
}

SavedIds Patcher::add(const Map& map, const MapChanges& changes) {
    const TileMap& model = map.model;
    std::map<const Node*, ObjectForm> forms; // The new form of each object that was reshaped or moved.
    for (const auto& [source, change] : changes.shapes) {
        const Object& object = map.sources[source];
        Markup& markup = markupOf(map, *object.node);
        if (change.after)
            writeForm(markup, object, presentFormOf(object),
                      forms[object.node] = reshapedForm(object, change));
        else
            markup.remove(object.node->ordinal);
    }
    for (const auto& [entity, motion] : changes.moved) {
        const Object& object = *map.entities[entity].object;
        Markup& markup = markupOf(map, *object.node);
        if (!motion) {
            markup.remove(object.node->ordinal);
            continue;
        }
        forms[object.node] =
            moveTileObject(markup, map, entity, *motion, model.layers[model.entities[entity].layer].offset);
    }
    for (const auto& [entity, name] : changes.names)
        writeName(markupOf(map, map.root), *map.entities[entity].object, name);
    for (const auto& [entity, labels] : changes.labels)
        writeLabels(markupOf(map, map.root), map, *map.entities[entity].object->node,
                    model.entities[entity].own, labels);
    // An object that goes to another layer keeps its place in the world.
    for (const auto& [entity, layer] : changes.layers) {
        const Object& object = *map.entities[entity].object;
        const ObjectForm form = forms.contains(object.node) ? forms[object.node] : presentFormOf(object);
        if (const Vec2 shift =
                model.layers[model.entities[entity].layer].offset - offsetOfLayer(model, layer);
            shift != Vec2{}) {
            markupOf(map, map.root).set(object.node->ordinal, "x", tidy(form.corner.x + shift.x));
            markupOf(map, map.root).set(object.node->ordinal, "y", tidy(form.corner.y + shift.y));
        }
    }
    return changes.added.empty() && changes.copies.empty() && changes.layers.empty()
               ? SavedIds()
               : addObjects(map, changes);
}

SavedIds Patcher::addObjects(const Map& map, const MapChanges& changes) {
    Markup& markup = markupOf(map, map.root);
    std::map<std::string, std::vector<std::string>> byLayer;
    for (const auto& [entity, layer] : changes.layers) {
        const Index element = map.entities[entity].object->node->ordinal;
        byLayer[layer].push_back(markup.textOf(element));
        markup.remove(element);
    }
    double objectId = freeId(map.root, true);
    SavedIds ids;
    const auto takeId = [&](const Shape& shape) {
        ids[shape.id] = concat(static_cast<std::int64_t>(objectId));
        return objectId++;
    };
    for (const auto& [shape, labels] : changes.added)
        byLayer[shape.layer].push_back(
            markup.newObject(takeId(shape), shape.name,
                             tidy(formOf(translated(shape.geometry, -offsetOfLayer(map.model, shape.layer)))),
                             labels, classKeyOf(map)));
    const std::unique_ptr<Markup> scratch = changes.copies.empty() ? nullptr : readMarkup(map, map.root);
    for (const MapChanges::Copy& copy : changes.copies)
        byLayer[copy.shape.layer].push_back(textOfCopy(*scratch, map, copy, takeId(copy.shape)));
    if (changes.added.size() + changes.copies.size() > 0 && map.root.find("nextobjectid"))
        markup.set(0, "nextobjectid", objectId);

    double layerId = freeId(map.root, false);
    for (const auto& [name, objects] : byLayer) {
        if (const std::optional<Index> layer = objectLayerNamed(map.model, name)) {
            for (const std::string& object : objects)
                markup.addObject(map.layers[*layer][0]->ordinal, object);
        } else {
            markup.addLayer(layerId++, name, objects);
            if (map.root.find("nextlayerid"))
                markup.set(0, "nextlayerid", layerId);
        }
    }
    return ids;
}

std::vector<FileChange> Patcher::finish() const {
    std::vector<FileChange> changes;
    for (const auto& [path, file] : files_)
        if (std::string after = encodedLike(file.bytes, file.markup->text()); after != file.bytes)
            changes.push_back({file.path, file.bytes, std::move(after)});
    return changes;
}

} // namespace carom::tiled
