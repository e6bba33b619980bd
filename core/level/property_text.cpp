#include "level/property_text.h"

#include "scene/limits.h"

#include <carom/error.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom {
namespace {

using Properties = std::vector<CustomProperty>;
/// Values by their dotted names, in the order of their lines.
using Lines = std::vector<std::pair<std::string, std::string>>;

std::string trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(" \t\r") + 1));
}

bool holdsMembers(const CustomProperty& property) {
    return property.type == "class" || property.type == "list";
}

std::string labelOf(const Properties& properties, std::size_t place) {
    return properties[place].name.empty() ? concat(place + 1) : trimmed(printable(properties[place].name));
}

/// Splits a line into its name and value. A name may contain "=", so the separator is the first "=" with
/// spaces around it, or else the first of all.
std::pair<std::string, std::string> splitLine(std::string_view line) {
    const std::size_t spaced = concat(line, " ").find(" = ");
    const std::size_t equals =
        std::min(spaced == std::string::npos ? line.find('=') : spaced + 1, line.size());
    return {trimmed(line.substr(0, equals)), trimmed(line.substr(std::min(equals + 1, line.size())))};
}

void addLines(const Properties& properties, const std::string& prefix, std::string& text) {
    for (std::size_t place = 0; place < properties.size(); ++place)
        if (const CustomProperty& property = properties[place]; property.members.empty())
            appendAll(text, text.empty() ? "" : "\n", prefix, labelOf(properties, place), " = ",
                      printable(property.value));
        else
            addLines(property.members, prefix + labelOf(properties, place) + ".", text);
}

/// Undoes what printable() does to a value's line breaks and tabs.
std::string unescaped(std::string value) {
    for (const std::string character : {"\n", "\r", "\t"})
        for (std::size_t place = 0; (place = value.find(printable(character), place)) != std::string::npos;)
            value.replace(place, printable(character).size(), character);
    return value;
}

bool isColour(const std::string& value) {
    return value.empty() || (value[0] == '#' && (value.size() == 7 || value.size() == 9) &&
                             value.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos);
}

/// The property with a new value. Games rely on a property's type, so a value that does not suit the type
/// throws an Error.
CustomProperty withValue(CustomProperty property, const std::string& value) {
    const CustomProperty typed = propertyWith(property.name, value);
    const bool isNumber = typed.type == "int" || typed.type == "float";
    const bool suits = property.type == "bool" || property.type == "int" ? typed.type == property.type
                       : property.type == "object"                       ? typed.type == "int"
                       : property.type == "float"                        ? isNumber
                       : property.type == "color"                        ? isColour(value)
                                                                         : !holdsMembers(property);
    if (!suits)
        throw Error(concat(inQuotes(property.name), " has the type ", property.type, ", which ",
                           inQuotes(value), " does not suit; to change the type, delete the line first"));
    property.value = property.type.empty() ? value : typed.value;
    return property;
}

/// Returns the `old` properties that still have a line, with that line's value, and removes those lines from
/// `lines`.
Properties keptOf(const Properties& old, const std::string& prefix, Lines& lines) {
    Properties kept;
    for (std::size_t place = 0; place < old.size(); ++place) {
        CustomProperty property = old[place];
        const std::string path = prefix + labelOf(old, place);
        if (!property.members.empty()) {
            property.members = keptOf(property.members, path + ".", lines);
            if (!property.members.empty() || std::ranges::any_of(lines, [&](const auto& line) {
                    return line.first.starts_with(path + ".");
                }))
                kept.push_back(std::move(property));
        } else if (const auto line = std::ranges::find(lines, path, &Lines::value_type::first);
                   line != lines.end()) {
            kept.push_back(line->second == trimmed(printable(property.value))
                               ? property
                               : withValue(property, unescaped(line->second)));
            lines.erase(line);
        }
    }
    return kept;
}

/// Adds the property for a new line whose dotted name is `path`. `models` are the inherited or declared
/// properties at this level, from which it takes its type.
void addLine(Properties& properties, bool isList, const std::string& path, const std::string& value,
             const Properties& models, const CustomTypes& types) {
    const std::size_t dot = path.find('.');
    const std::string head = path.substr(0, dot);
    const CustomProperty* own = findProperty(properties, head);
    const CustomProperty* model = findProperty(models, head);
    if (dot == std::string::npos || isList || !(own ? holdsMembers(*own) : model && holdsMembers(*model))) {
        if (!isList && findProperty(properties, path))
            throw Error(concat("the property ", inQuotes(path), " is given twice"));
        model = isList ? nullptr : findProperty(models, path);
        return properties.push_back(model ? withValue({path, model->type, model->propertyType}, value)
                                          : propertyWith(isList ? "" : path, value));
    }
    CustomProperty& holder =
        own ? properties[static_cast<std::size_t>(own - properties.data())]
            : properties.emplace_back(CustomProperty{head, model->type, model->propertyType});
    // JSON does not name the class of a member, so the model's may have to serve.
    const CustomType* type =
        findType(types, holder.propertyType.empty() && model ? model->propertyType : holder.propertyType,
                 CustomType::ForProperties);
    addLine(holder.members, holder.type == "list", path.substr(dot + 1), value,
            type    ? type->members
            : model ? model->members
                    : Properties(),
            types);
}

} // namespace

CustomProperty propertyWith(std::string name, std::string value) {
    for (const char* flag : {"true", "false"})
        if (equalIgnoringCase(value, flag))
            return {std::move(name), "bool", {}, flag};
    // Text such as "007" would not come back the same from a number.
    const std::optional<double> number = parseNumber(value);
    if (number && std::abs(*number) < 2e9 && concat(static_cast<int>(*number)) == value)
        return {std::move(name), "int", {}, std::move(value)};
    return number && value.find('.') != std::string::npos
               ? CustomProperty{std::move(name), "float", {}, concat(*number)}
               : CustomProperty{std::move(name), "", {}, std::move(value)};
}

std::string textOf(const Properties& properties) {
    std::string text;
    addLines(properties, "", text);
    return text;
}

Properties propertiesFrom(std::string_view text, const Properties& old, const Properties& inherited,
                          const CustomTypes& types) {
    if (text.size() > limits::propertyBytes ||
        std::cmp_greater(std::ranges::count(text, '\n'), limits::properties))
        throw Error(concat("an object has at most ", limits::properties, " properties, of ",
                           limits::propertyBytes >> 20U, " MiB in all"));
    Lines lines;
    for (std::size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size()))) {
        end = std::min(text.find('\n'), text.size());
        const std::string line = trimmed(text.substr(0, end));
        if (line.empty())
            continue;
        lines.push_back(splitLine(line));
        if (lines.back().first.empty() || line.find('=') == std::string::npos)
            throw Error(
                concat(inQuotes(line), " is no property; write a name and a value, as in solid = true"));
    }
    Properties properties = keptOf(old, "", lines);
    for (const auto& [path, value] : lines)
        addLine(properties, false, path, unescaped(value), inherited, types);
    return properties;
}

Labels withField(Labels own, const Capture& field, const std::vector<CustomProperty>& inherited,
                 const CustomTypes& types) {
    if (field.field != Selector::Kind::Property)
        throw Error("the landing is in the name of the door's class or layer, which only Tiled can change");
    const std::string line = textOf({CustomProperty{.name = field.property, .value = field.whole}});
    std::string text = concat("\n", textOf(own.properties), "\n");
    const std::size_t from =
        std::min(text.find(concat("\n", line.substr(0, line.find(" = ") + 3))), text.size() - 1) + 1;
    text.replace(from, text.find('\n', from) - from, line);
    own.properties = propertiesFrom(text, own.properties, inherited, types);
    return own;
}

} // namespace carom
