#include "level/draft_file.h"

#include "io/json_fields.h"
#include "io/json_writer.h"

#include <carom/scene_file.h>

#include <utility>

namespace carom {
namespace {

void writeProperties(json::Writer& out, const std::vector<CustomProperty>& properties) {
    out.key("members").beginArray();
    for (const CustomProperty& property : properties) {
        out.beginObject().add(
            "words", std::array{property.name, property.type, property.propertyType, property.value});
        writeProperties(out, property.members);
        out.end();
    }
    out.end();
}

std::vector<CustomProperty> propertiesIn(json::Fields& owner) {
    std::vector<CustomProperty> properties;
    for (const json::Value& value : json::toList(owner.require("members"), "members")) {
        json::Fields fields(value, "a property");
        auto words = json::as<std::vector<std::string>>(fields.require("words"), "words");
        words.resize(4);
        properties.push_back({words[0], words[1], words[2], words[3], propertiesIn(fields)});
    }
    return properties;
}

Labels labelsIn(const json::Value& value) {
    json::Fields fields(value, "labels");
    return {json::as<std::string>(fields.require("class"), "class"), propertiesIn(fields)};
}

} // namespace

/// All the shapes are stored in one embedded scene, with their positions in it for ids: first the objects,
/// then the cells, then the tiles' shapes.
std::string formatDraft(const MapDraft& draft) {
    Scene scene{draft.settings};
    json::Writer out;
    const auto addShape = [&](Shape shape) {
        out.add("id", std::exchange(shape.id, concat(scene.shapes.size())));
        scene.shapes.push_back(std::move(shape));
    };
    out.beginObject().rows("objects", draft.objects, [&](const DraftObject& object) {
        addShape(object.shape);
        out.add("isInFile", object.isInFile).add("frame", object.frame).add("original", object.original);
        for (const auto& [key, labels] :
             {std::pair("labels", &object.labels), {"wholeLabels", &object.wholeLabels}}) {
            writeProperties(out.key(key).beginObject().add("class", labels->className), labels->properties);
            out.end();
        }
    });
    out.rows("cells", draft.cells, addShape);
    out.rows("tileShapes", draft.tileShapes, [&](const auto& entry) {
        addShape({entry.first, entry.second});
    });
    // A map's layers can be nameless, or share a name, and a scene's cannot.
    std::set<std::string> names{""};
    std::erase_if(scene.settings.layers,
                  [&](const Layer& layer) { return !names.insert(layer.name).second; });
    return out.line("scene", formatScene(scene)).finish();
}

MapDraft parseDraft(std::string text) {
    const json::Document document(std::move(text));
    json::Fields root(document.root(), "a draft");
    const Scene scene = parseScene(json::as<std::string>(root.require("scene"), "scene")).scene;
    MapDraft draft{scene.settings};
    std::size_t next = 0;
    const auto forEachShape = [&](std::string_view key, const auto& take) {
        for (const json::Value& value : json::toList(root.require(key), key)) {
            json::Fields fields(value, "a shape");
            Shape shape =
                next < scene.shapes.size() ? scene.shapes[next++] : throw Error("the draft lacks a shape");
            fields.read("id", shape.id);
            take(std::move(shape), fields);
        }
    };
    forEachShape("objects", [&](Shape shape, json::Fields& fields) {
        DraftObject& object =
            draft.objects.emplace_back(DraftObject{std::move(shape), true, labelsIn(fields.require("labels")),
                                                   labelsIn(fields.require("wholeLabels"))});
        fields.read("isInFile", object.isInFile);
        fields.read("frame", object.frame);
        fields.read("original", object.original);
    });
    forEachShape("cells", [&](Shape shape, json::Fields&) { draft.cells.push_back(std::move(shape)); });
    forEachShape("tileShapes",
                 [&](const Shape& shape, json::Fields&) { draft.tileShapes[shape.id] = shape.geometry; });
    return draft;
}

} // namespace carom
