#include "formats/tiled/json_properties.h"

#include "text/text.h"

namespace carom::tiled {
namespace {

const json::Value* memberNamed(const json::Value& object, std::string_view key) {
    for (const json::Value& member : object)
        if (equalIgnoringCase(member.key, key))
            return &member;
    return nullptr;
}

/// Tiled's word for the type of a value that comes without one.
std::string_view typeSuggestedBy(const json::Value& value) {
    switch (value.kind) {
    case json::Kind::Boolean:
        return "bool";
    case json::Kind::Number:
        return value.text.find_first_of(".eE") == std::string_view::npos ? "int" : "float";
    case json::Kind::Array:
        return "list";
    case json::Kind::Object:
        return "class";
    default:
        return "";
    }
}

Node elementAt(const std::string& name, const json::Value& value, const Node& parent,
               const json::Value& root) {
    return {.name = name,
            .file = parent.file,
            .line = value.line,
            .ordinal = static_cast<std::uint32_t>(&value - &root)};
}

/// Fills in a "property" or an "item" node from `entry`. If `isBare`, the entry is the value itself;
/// otherwise it is an object with a type and a value.
void fillProperty(Node& node, const json::Value& entry, bool isBare, const json::Value& root) {
    const auto textOf = [&](std::string_view key) {
        const json::Value* member = isBare ? nullptr : memberNamed(entry, key);
        return member && member->kind != json::Kind::Null ? member->text : std::string_view();
    };
    const json::Value absent;
    const json::Value* given = isBare ? &entry : memberNamed(entry, "value");
    const json::Value& value = given && given->kind != json::Kind::Null ? *given : absent;
    if (node.name == "property")
        node.attributes.emplace_back("name", isBare ? entry.key : textOf("name"));
    if (const std::string_view type = textOf("type").empty() ? typeSuggestedBy(value) : textOf("type");
        !type.empty() && type != "string")
        node.attributes.emplace_back("type", type);
    if (!textOf("propertytype").empty())
        node.attributes.emplace_back("propertytype", textOf("propertytype"));

    if (value.kind == json::Kind::Array) {
        for (const json::Value& item : value)
            fillProperty(node.children.emplace_back(elementAt("item", item, node, root)), item,
                         !memberNamed(item, "value"), root);
    } else if (value.kind != json::Kind::Object) {
        node.attributes.emplace_back("value", value.text);
    } else if (value.descendants > 0) {
        node.children.push_back(propertiesOf(value, node, root));
    }
}

} // namespace

Node propertiesOf(const json::Value& list, const Node& owner, const json::Value& root) {
    Node properties = elementAt("properties", list, owner, root);
    const bool isKeyed = list.kind == json::Kind::Object;
    for (const json::Value& entry : list)
        if (isKeyed || entry.kind == json::Kind::Object)
            fillProperty(properties.children.emplace_back(elementAt("property", entry, owner, root)), entry,
                         isKeyed, root);
    return properties;
}

} // namespace carom::tiled
