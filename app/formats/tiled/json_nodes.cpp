// Recasts Tiled's JSON as the tree that the same map has in TMX.

#include "formats/tiled/json_properties.h"
#include "io/json_fields.h"

#include <QString>

#include <utility>

namespace carom::tiled {
namespace {

using json::Kind;
using json::Value;

std::string lowered(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())).toLower().toStdString();
}

Node convert(const Value& value, const std::string& name, const Node& origin, const Value& root);

Node marker(const std::string& name, const Value& value, const Node& parent) {
    return {name, parent.file, value.line};
}

Node pointList(const std::string& name, const Value& list, const Node& parent) {
    std::string points;
    for (const Value& point : json::toList(list, name)) {
        json::Fields fields(point, "a point");
        appendAll(points, fields.number("x"), ",", fields.number("y"), " ");
    }
    Node node = marker(name, list, parent);
    node.attributes.emplace_back("points", points);
    return node;
}

void addCells(Node& holder, const Value& data) {
    if (data.kind == Kind::String) {
        holder.text = data.text;
        holder.attributes.emplace_back("encoding", "base64");
        return;
    }
    for (const Value& gid : json::toList(data, "data"))
        appendAll(holder.text, json::toText(gid, "data"), ",");
    holder.attributes.emplace_back("encoding", "csv");
}

/// Adds a child called `name` for each item of a list. Before Tiled 1.2, a tileset's tiles are instead an
/// object whose keys are their ids.
void addList(Node& node, const std::string& name, const Value& list, const Value& root) {
    const bool keyed = name == "tile" && list.kind == Kind::Object;
    for (const Value& item : keyed ? list : json::toList(list, list.key)) {
        Node& added = node.children.emplace_back(convert(item, name, node, root));
        if (keyed)
            added.attributes.emplace_back("id", item.key);
    }
}

/// Converts an "animation" or a "tileproperties" member. These only change a map's looks or roles, so their
/// form is not checked.
Node looseList(const std::string& name, const Value& list, const Node& owner, const Value& root) {
    Node node = marker(name, list, owner);
    for (const Value& item : list) {
        Node& child = node.children.emplace_back(marker(name == "animation" ? "frame" : "tile", item, owner));
        if (name == "animation")
            for (const Value& member : item)
                child.attributes.emplace_back(lowered(member.key), member.text);
        else
            child = {"tile",    owner.file,
                     item.line, {{"id", std::string(item.key)}},
                     {},        {propertiesOf(item, owner, root)}};
    }
    return node;
}

void addMember(Node& node, const std::string& key, const Value& member, const Value& root) {
    if (key == "layers" || key == "tilesets" || key == "objects" || key == "tiles" || key == "chunks") {
        addList(node, key.substr(0, key.size() - 1), member, root);
    } else if (key == "objectgroup" || key == "tileoffset" || key == "object" || key == "tileset" ||
               key == "grid") {
        node.children.push_back(convert(member, key, node, root));
    } else if (key == "polygon" || key == "polyline") {
        node.children.push_back(pointList(key, member, node));
    } else if (key == "text" ||
               ((key == "ellipse" || key == "point" || key == "capsule") && json::toBoolean(member, key))) {
        node.children.push_back(marker(key, member, node));
    } else if (key == "properties") {
        if (member.descendants > 0)
            node.children.push_back(propertiesOf(member, node, root));
    } else if (key == "tileproperties" || key == "animation") {
        node.children.push_back(looseList(key, member, node, root));
    } else if (key == "data") {
        addCells(node.children.emplace_back(marker(key, member, node)), member);
    } else {
        // A list or an object where a number belongs is refused when that number is read.
        node.attributes.emplace_back(key, member.kind == Kind::Array || member.kind == Kind::Object
                                              ? json::describe(member)
                                              : member.text);
    }
}

/// Moves a JSON tile layer's chunks into a "data" child, and notes the compression there, as TMX has it.
void gatherData(Node& layer) {
    if (!layer.child("data")) {
        Node data{"data", layer.file, layer.line};
        for (Node& child : std::exchange(layer.children, {}))
            (child.name == "properties" ? layer : data).children.push_back(std::move(child));
        layer.children.push_back(std::move(data));
    }
    for (Node& data : layer.children)
        if (data.name == "data")
            data.attributes.emplace_back("compression", layer.get("compression"));
}

void applyLayerType(Node& layer) {
    constexpr std::array<std::string_view, 4> types{"tilelayer", "objectgroup", "imagelayer", "group"};
    const std::string type = lowered(layer.get("type"));
    if (std::find(types.begin(), types.end(), type) == types.end())
        layer.fail(concat(R"("type" must be )", listOfChoices(types), ", not ", inQuotes(layer.get("type"))));
    if (type == "tilelayer")
        gatherData(layer);
    else
        layer.name = type;
}

/// Guesses from its keys whether a file is a map, a tileset or something else. Older files have no "type".
std::string_view guessKind(const Node& root) {
    if (root.child("object"))
        return "template";
    if (root.find("orientation") || root.child("tileset"))
        return "map";
    if (root.find("maps") || root.find("patterns"))
        return "world";
    return root.find("folders") ? "project" : "tileset";
}

Node convert(const Value& value, const std::string& name, const Node& origin, const Value& root) {
    const json::Fields mustBeAnObject(value, "a " + name);
    Node node = marker(name, value, origin);
    node.ordinal = static_cast<std::uint32_t>(&value - &root);
    for (const Value& member : value) {
        const std::string key = lowered(member.key);
        if (node.attributes.size() < 100 && node.find(key))
            json::reject(member, member.key, "is given twice");
        // A null position, size or rotation is a number that was lost, so it is kept to be refused, and not
        // taken as absent.
        if (member.kind != Kind::Null || key == "x" || key == "y" || key == "width" || key == "height" ||
            key == "rotation")
            addMember(node, key, member, root);
    }
    if (name == "file") {
        node.name = lowered(node.get("type", guessKind(node)));
    } else if (name == "layer") {
        applyLayerType(node);
    } else if (const Node* data = name == "chunk" ? node.child("data") : nullptr) {
        node.text = data->text;
        node.attributes.emplace_back("encoding", data->get("encoding"));
    }
    return node;
}

} // namespace

Node parseJson(std::string text, const Node& origin) {
    const json::Document document(std::move(text));
    return convert(document.root(), "file", origin, document.root());
}

} // namespace carom::tiled
