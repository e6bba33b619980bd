// The Markup for Tiled's JSON files: edits single values, and keeps all other bytes.

#include "formats/tiled/markup.h"
#include "geometry/basics.h"
#include "io/json_spans.h"
#include "io/json_writer.h"
#include "text/text.h"

#include <map>
#include <optional>
#include <utility>

namespace carom::tiled {
namespace {

std::string jsonOf(const Markup::Field& value) {
    return std::visit([](const auto& content) { return json::Writer().value(content).finish(); }, value);
}

std::string jsonOf(Vec2 point) {
    return concat(R"({"x":)", point.x, R"(, "y":)", point.y, "}");
}

std::string jsonListOf(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items)
        appendAll(text, text.empty() ? "" : ", ", item);
    return "[" + text + "]";
}

std::string outlineValueOf(const ObjectForm& form) {
    return form.points.empty() ? "true"
                               : jsonListOf(listOf(form.points, [](Vec2 point) { return jsonOf(point); }));
}

void writeEntry(json::Writer& out, const CustomProperty& property);

void writeValue(json::Writer& out, const CustomProperty& property) {
    const std::optional<double> number = parseNumber(property.value);
    if (property.type == "class") {
        out.beginObject();
        for (const CustomProperty& member : property.members)
            writeValue(out.key(member.name), member);
        out.end();
    } else if (property.type == "list") {
        out.beginArray();
        for (const CustomProperty& item : property.members)
            writeEntry(out, item);
        out.end();
    } else if (property.type == "bool") {
        out.value(Property{{}, property.value}.isOn());
    } else if (number && (property.type == "int" || property.type == "float" || property.type == "object")) {
        out.value(*number);
    } else {
        out.value(property.value);
    }
}

void writeEntry(json::Writer& out, const CustomProperty& property) {
    out.beginObject();
    if (!property.name.empty())
        out.add("name", property.name);
    if (!property.propertyType.empty())
        out.add("propertytype", property.propertyType);
    writeValue(out.add("type", property.type.empty() ? "string" : property.type).key("value"), property);
    out.end();
}

/// Each property as JSON text. If `areKeyed`, they are written as members of an object, as before Tiled 1.2,
/// and not as elements of a list.
std::vector<std::string> entriesOf(std::span<const CustomProperty> properties, bool areKeyed = false) {
    return listOf(properties, [&](const CustomProperty& property) {
        json::Writer out;
        (areKeyed ? writeValue : writeEntry)(out, property);
        return (areKeyed ? jsonOf(property.name) + ":" : "") + out.finish();
    });
}

class JsonMarkup final : public Markup {
public:
    explicit JsonMarkup(std::string text) : text_(std::move(text)), spans_(json::spansOf(text_)) {}

    void set(Index element, const std::string& key, const Field& value) override {
        setText(element, key, jsonOf(value));
    }

    bool setValue(Index property, const Field& value) override {
        // Before Tiled 1.2, a property was a bare value under its name.
        const bool isEntry = valueOf(property).starts_with('{');
        if (isEntry)
            set(property, "value", value);
        return isEntry;
    }

    void setOutline(Index object, const ObjectForm& form) override {
        for (const std::string_view marker : outlineMarkers)
            if (const std::optional<Index> other = memberOf(object, marker);
                other && marker != form.marker && valueOf(*other) != "false")
                remove(*other);
        const std::optional<Index> list = memberOf(object, form.marker);
        if (!list || form.points.empty() || !valueOf(*list).starts_with('[')) {
            if (!form.marker.empty())
                setText(object, std::string(form.marker), outlineValueOf(form));
            return;
        }
        // Each point stays on its own lines.
        const std::vector<Index> points = childrenOf(*list);
        changes_[*list].added.clear();
        for (std::size_t i = 0; i < std::max(points.size(), form.points.size()); ++i) {
            if (i >= form.points.size()) {
                remove(points[i]);
            } else if (i >= points.size()) {
                changes_[*list].added.push_back(jsonOf(form.points[i]));
            } else {
                set(points[i], "x", form.points[i].x);
                set(points[i], "y", form.points[i].y);
            }
        }
    }

    void addProperties(Index object, std::span<const CustomProperty> properties) override {
        const std::optional<Index> list = memberOf(object, "properties");
        if (!list || spans_[*list].descendants == 0)
            return setText(object, "properties", jsonListOf(entriesOf(properties)));
        changes_[*list].added = entriesOf(properties, valueOf(*list).starts_with('{'));
    }

    void remove(Index element) override { changes_[element].isRemoved = true; }
    void revert() override { changes_.clear(); }

    std::string textOf(Index object) const override {
        std::string text;
        write(object, text);
        return text;
    }

    std::string newObject(double id, const std::string& name, const ObjectForm& form, const Labels& labels,
                          std::string_view classKey) const override {
        return concat(
            R"({"height":)", form.size.y, R"(, "id":)", id, R"(, "name":)", jsonOf(name),
            form.marker.empty() ? "" : concat(", \"", form.marker, "\":", outlineValueOf(form)),
            labels.properties.empty() ? "" : R"(, "properties":)" + jsonListOf(entriesOf(labels.properties)),
            R"(, "rotation":)", form.rotation, ", \"", classKey, "\":", jsonOf(labels.className),
            R"(, "visible":true, "width":)", form.size.x, R"(, "x":)", form.corner.x, R"(, "y":)",
            form.corner.y, "}");
    }

    void addObject(Index layer, std::string object) override { addTo(layer, "objects", std::move(object)); }

    void addLayer(double id, const std::string& name, const std::vector<std::string>& objects) override {
        addTo(0, "layers",
              concat(R"({"draworder":"topdown", "id":)", id, R"(, "name":)", jsonOf(name), R"(, "objects":)",
                     jsonListOf(objects),
                     R"(, "opacity":1, "type":"objectgroup", "visible":true, "x":0, "y":0})"));
    }

    std::string text() const override {
        return text_.substr(0, spans_.at(0).begin) + textOf(0) + text_.substr(spans_[0].end);
    }

private:
    struct Changes {
        std::optional<std::string> value;
        std::vector<std::string> added; ///< Elements, or members with their keys.
        bool isRemoved = false;
    };

    std::string_view between(std::size_t begin, std::size_t end) const {
        return std::string_view(text_).substr(begin, end - begin);
    }
    std::string_view valueOf(Index value) const {
        return between(spans_.at(value).valueBegin, spans_[value].end);
    }

    std::vector<Index> childrenOf(Index parent) const {
        std::vector<Index> children;
        for (Index child = parent + 1; child <= parent + spans_.at(parent).descendants;
             child += spans_[child].descendants + 1)
            children.push_back(child);
        return children;
    }

    std::optional<Index> memberOf(Index object, std::string_view key) const {
        for (const Index member : childrenOf(object))
            if (equalIgnoringCase(std::string_view(text_).substr(spans_[member].begin, key.size() + 2),
                                  concat("\"", key, "\"")))
                return member;
        return std::nullopt;
    }

    void setText(Index object, const std::string& key, const std::string& value) {
        if (const std::optional<Index> member = memberOf(object, key)) {
            // A number that stays the same keeps its spelling.
            const bool isSame = parseNumber(value) && parseNumber(value) == parseNumber(valueOf(*member));
            changes_[*member].value = isSame ? std::nullopt : std::optional(value);
            return;
        }
        const std::string start = concat("\"", key, "\":");
        std::erase_if(changes_[object].added,
                      [&](const std::string& member) { return member.starts_with(start); });
        changes_[object].added.push_back(start + value);
    }

    void addTo(Index object, const std::string& key, std::string item) {
        if (const std::optional<Index> list = memberOf(object, key); list && valueOf(*list).starts_with('['))
            return changes_[*list].added.push_back(std::move(item));
        newLists_[object].push_back(std::move(item));
        setText(object, key, jsonListOf(newLists_[object]));
    }

    /// The text between the value `before` and the offset `end`, without the value's comma.
    std::string gapAfter(const json::Span& before, std::size_t end) const {
        return before.comma == 0 ? std::string(between(before.end, end))
                                 : concat(between(before.end, before.comma), between(before.comma + 1, end));
    }

    void write(Index value, std::string& out) const {
        const json::Span& span = spans_.at(value);
        const auto next = changes_.lower_bound(value);
        if (next == changes_.end() || next->first > value + span.descendants)
            return append(out, valueOf(value));
        const Changes changes = next->first == value ? next->second : Changes{};
        if (changes.value)
            return append(out, *changes.value);

        const std::vector<Index> children = childrenOf(value);
        out += between(span.valueBegin, children.empty() ? span.end - 1 : spans_[children[0]].begin);
        bool isFirst = true;
        for (std::size_t i = 0; i < children.size(); ++i) {
            const json::Span& child = spans_[children[i]];
            const bool stays = !changes_.contains(children[i]) || !changes_.at(children[i]).isRemoved;
            // The white space in front of a removed value is removed with it, unless it holds a comment.
            if (stays && !isFirst)
                out += between(spans_[children[i - 1]].end, child.begin);
            else if (const std::string gap = i > 0 ? gapAfter(spans_[children[i - 1]], child.begin) : "";
                     gap.find('/') != std::string::npos)
                out += gap;
            if (!stays)
                continue;
            out += between(child.begin, child.valueBegin);
            write(children[i], out);
            isFirst = false;
        }
        const std::size_t lastBegin = children.empty() ? span.valueBegin + 1 : spans_[children.back()].begin;
        const std::string_view space =
            between(text_.find_last_not_of(" \t\r\n", lastBegin - 1) + 1, lastBegin);
        for (const std::string& added : changes.added)
            appendAll(out, std::exchange(isFirst, false) ? "" : concat(",", space), added);
        out += children.empty() ? std::string(between(span.end - 1, span.end))
               : isFirst        ? gapAfter(spans_[children.back()], span.end)
                                : std::string(between(spans_[children.back()].end, span.end));
    }

    std::string text_;
    std::vector<json::Span> spans_;
    std::map<Index, Changes> changes_;
    /// The items of the lists that had to be created, for a layer without "objects" or a map without
    /// "layers".
    std::map<Index, std::vector<std::string>> newLists_;
};

} // namespace

std::unique_ptr<Markup> makeJsonMarkup(std::string text) {
    return std::make_unique<JsonMarkup>(std::move(text));
}

} // namespace carom::tiled
