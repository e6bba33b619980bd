#include "formats/tiled/markup.h"
#include "text/text.h"

#include <carom/error.h>

#include <QRegularExpression>

#include <map>

namespace carom::tiled {
namespace {

constexpr std::string_view xmlSpace = " \t\r\n";
/// In new text, this stands for a line break with the indentation of the place where the text goes.
constexpr char newLine = '\1';

std::string withLineBreaks(const std::string& text, const std::string& lineBreak) {
    return QByteArray::fromStdString(text).replace(newLine, lineBreak).toStdString();
}

/// The Markup for Tiled's XML files. It scans the text for tags itself: QXmlStreamReader has already checked
/// the text, but cannot tell at which byte a tag is.
class XmlMarkup final : public Markup {
public:
    explicit XmlMarkup(std::string text) : text_(std::move(text)) {
        static const QRegularExpression otherEncoding(R"(^[^>]*encoding\s*=\s*["'](?!utf))",
                                                      QRegularExpression::CaseInsensitiveOption);
        isUnicode_ = validUtf8(text_) == text_ &&
                     !QString::fromStdString(text_.substr(0, 200)).contains(otherEncoding);
        std::vector<Index> open;
        for (std::size_t at = text_.find('<'); at != std::string::npos; at = text_.find('<', at))
            at = scanTag(at, open);
    }

    void set(Index element, const std::string& key, const Field& value) override {
        changes_[element].fields[key] = escaped(value);
    }

    bool setValue(Index property, const Field& value) override {
        set(property, "value", value);
        return true;
    }

    void setOutline(Index object, const ObjectForm& form) override {
        bool isMarked = form.marker.empty();
        for (const Index child : elements_.at(object).children) {
            const std::string_view name = nameOf(elements_[child]);
            if (equalIgnoringCase(name, form.marker) && !form.points.empty())
                set(child, "points", pointsOf(form));
            if (equalIgnoringCase(name, form.marker))
                isMarked = true;
            else if (isAmong(name, outlineMarkers))
                remove(child);
        }
        if (!isMarked)
            changes_[object].added = {markerOf(form)};
    }

    void addProperties(Index object, std::span<const CustomProperty> properties) override {
        const std::vector<Index>& children = elements_.at(object).children;
        const auto list = std::ranges::find_if(children, [this](Index child) {
            return equalIgnoringCase(nameOf(elements_[child]), "properties");
        });
        if (list == children.end())
            return changes_[object].added.push_back(listOf(properties));
        for (const CustomProperty& property : properties)
            changes_[*list].added.push_back(elementOf(property, "property"));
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
        std::string text = concat("<object id=\"", id, "\"", attributeOf("name", name),
                                  attributeOf(classKey, labels.className), " x=\"", form.corner.x, "\" y=\"",
                                  form.corner.y, "\"");
        for (const auto& [key, value] :
             {std::pair("width", form.size.x), {"height", form.size.y}, {"rotation", form.rotation}})
            if (value != 0)
                appendAll(text, " ", key, "=\"", value, "\"");
        std::vector<std::string> children;
        if (!labels.properties.empty())
            children.push_back(listOf(labels.properties));
        if (!form.marker.empty())
            children.push_back(markerOf(form));
        return text + (children.empty() ? "/>" : ">" + nested(children) + "</object>");
    }

    void addObject(Index layer, std::string object) override {
        changes_[layer].added.push_back(std::move(object));
    }

    void addLayer(double id, const std::string& name, const std::vector<std::string>& objects) override {
        addObject(0, concat("<objectgroup id=\"", id, "\" name=\"", escaped(name), "\">", nested(objects),
                            "</objectgroup>"));
    }

    std::string text() const override {
        return text_.substr(0, elements_.at(0).begin) + textOf(0) + text_.substr(elements_[0].end);
    }

private:
    /// The byte offsets of an element's start tag, content, end tag and end. For an empty-element tag, the
    /// last three are all just past its "/>".
    struct Element {
        std::size_t begin = 0;
        std::size_t content = 0;
        std::size_t endTag = 0;
        std::size_t end = 0;
        std::vector<Index> children{};
    };

    struct Changes {
        std::map<std::string, std::string> fields;
        std::vector<std::string> added;
        bool isRemoved = false;
    };

    std::size_t past(std::string_view ending, std::size_t at) const {
        const std::size_t found = text_.find(ending, at);
        return found != std::string::npos ? found + ending.size()
                                          : throw Error("its tags cannot be told apart");
    }

    /// Returns the place just past whatever begins with the "<" at `begin`.
    std::size_t scanTag(std::size_t begin, std::vector<Index>& open) {
        for (const auto& [opening, ending] : {std::pair<std::string_view, std::string_view>("<!--", "-->"),
                                              {"<![CDATA[", "]]>"},
                                              {"<?", "?>"}})
            if (std::string_view(text_).substr(begin).starts_with(opening))
                return past(ending, begin + opening.size());
        // The declarations in a document type's brackets are passed over one by one.
        const bool isDeclaration = text_[begin + 1] == '!';
        std::size_t at = begin;
        while (text_.at(at) != '>' && !(isDeclaration && text_[at] == '['))
            at = text_[at] == '"' || text_[at] == '\'' ? past(text_.substr(at, 1), at + 1) : at + 1;
        const std::size_t end = at + 1;
        if (text_[begin + 1] == '/') {
            elements_[open.at(open.size() - 1)].endTag = begin;
            elements_[open.back()].end = end;
            open.pop_back();
        } else if (!isDeclaration) {
            const auto number = static_cast<Index>(elements_.size());
            if (!open.empty())
                elements_[open.back()].children.push_back(number);
            elements_.push_back({begin, end, end, end});
            if (text_[at - 1] != '/')
                open.push_back(number);
        }
        return end;
    }

    std::string_view between(std::size_t begin, std::size_t end) const {
        return std::string_view(text_).substr(begin, end - begin);
    }
    std::string_view nameOf(const Element& element) const {
        return between(element.begin + 1, text_.find_first_of(" \t\r\n/>", element.begin));
    }
    /// Where the white space that ends at `end` begins.
    std::size_t spaceBefore(std::size_t end) const {
        return end == 0 ? 0 : text_.find_last_not_of(xmlSpace, end - 1) + 1;
    }

    /// The line break and the indentation in front of an element. Empty if it does not begin a line.
    std::string lineBreakOf(const Element& element) const {
        const std::string_view space = between(spaceBefore(element.begin), element.begin);
        const std::size_t last = space.find_last_of("\r\n");
        return last == std::string_view::npos
                   ? ""
                   : std::string(
                         space.substr(last > 0 && space.substr(last - 1, 2) == "\r\n" ? last - 1 : last));
    }

    std::string escaped(const Field& value) const {
        if (const double* number = std::get_if<double>(&value))
            return concat(*number);
        std::string text;
        for (const char32_t code :
             QString::fromStdString(std::get<std::string>(value)).toHtmlEscaped().toUcs4()) {
            if ((code < ' ' && xmlSpace.find(static_cast<char>(code)) == std::string_view::npos) ||
                code == 0xfffe || code == 0xffff)
                throw Error(concat("XML cannot hold the text ", inQuotes(std::get<std::string>(value))));
            text += code < ' ' || code == '\'' || (code > '~' && !isUnicode_)
                        ? concat("&#", std::uint32_t{code}, ";")
                        : QString::fromUcs4(&code, 1).toStdString();
        }
        return text;
    }

    /// An attribute as ` key="value"`, or an empty string if the value is empty.
    std::string attributeOf(std::string_view key, const std::string& value) const {
        return value.empty() ? "" : concat(" ", key, "=\"", escaped(value), "\"");
    }

    std::string elementOf(const CustomProperty& property, std::string_view tag) const {
        const std::string start =
            concat("<", tag, attributeOf("name", property.name), attributeOf("type", property.type),
                   attributeOf("propertytype", property.propertyType));
        if (property.members.empty())
            return start + (property.type == "class" || property.type == "list"
                                ? "/>"
                                : concat(" value=\"", escaped(property.value), "\"/>"));
        std::vector<std::string> children;
        for (const CustomProperty& item :
             property.type == "list" ? std::span(property.members) : std::span<const CustomProperty>())
            children.push_back(elementOf(item, "item"));
        return concat(start, ">", nested(children.empty() ? std::vector{listOf(property.members)} : children),
                      "</", tag, ">");
    }

    std::string listOf(std::span<const CustomProperty> properties) const {
        std::vector<std::string> elements;
        for (const CustomProperty& property : properties)
            elements.push_back(elementOf(property, "property"));
        return "<properties>" + nested(elements) + "</properties>";
    }

    static std::string pointsOf(const ObjectForm& form) {
        std::string points;
        for (const Vec2 point : form.points)
            appendAll(points, points.empty() ? "" : " ", point.x, ",", point.y);
        return points;
    }

    static std::string markerOf(const ObjectForm& form) {
        return concat("<", form.marker, form.points.empty() ? "" : " points=\"" + pointsOf(form) + "\"",
                      "/>");
    }

    static std::string nested(const std::vector<std::string>& elements) {
        const std::string deeper{newLine, ' '};
        std::string text;
        for (const std::string& element : elements)
            text += deeper + withLineBreaks(element, deeper);
        return text + newLine;
    }

    /// Writes an element's start tag with `fields` set, up to but without its ">" or "/>". Returns the offset
    /// at which it stopped.
    std::size_t writeStartTag(const Element& element, std::map<std::string, std::string> fields,
                              std::string& out) const {
        std::size_t written = element.begin;
        std::size_t at = element.begin + 1 + nameOf(element).size();
        for (std::size_t equals = 0; !fields.empty() && (equals = text_.find('=', at)) < element.content;) {
            const std::string_view key = between(text_.find_first_not_of(xmlSpace, at), spaceBefore(equals));
            const std::size_t value = text_.find_first_of("\"'", equals) + 1;
            at = past(between(value - 1, value), value);
            if (const auto field = std::ranges::find_if(
                    fields, [&](const auto& entry) { return equalIgnoringCase(entry.first, key); });
                field != fields.end()) {
                appendAll(out, between(written, value), field->second);
                written = at - 1;
                fields.erase(field);
            }
        }
        out += between(written, at);
        for (const auto& [key, value] : fields)
            appendAll(out, " ", key, "=\"", value, "\"");
        const std::size_t end = element.content - (element.end == element.content ? 2 : 1);
        out += between(at, end);
        return end;
    }

    void write(Index number, std::string& out) const {
        const Element& element = elements_.at(number);
        const auto found = changes_.find(number);
        const Changes changes = found == changes_.end() ? Changes{} : found->second;
        std::size_t at = writeStartTag(element, changes.fields, out);
        for (const Index child : element.children) {
            const bool isRemoved = changes_.contains(child) && changes_.at(child).isRemoved;
            out +=
                between(at, elements_[child].begin - (isRemoved ? lineBreakOf(elements_[child]).size() : 0));
            if (!isRemoved)
                write(child, out);
            at = elements_[child].end;
        }
        const bool opensUp = element.end == element.content && !changes.added.empty();
        const std::size_t last =
            opensUp || changes.added.empty() ? at : std::max(spaceBefore(element.endTag), element.content);
        appendAll(out, between(at, last), opensUp ? ">" : "");
        const std::string own = lineBreakOf(element);
        for (const std::string& added : changes.added)
            out += withLineBreaks(newLine + added, !element.children.empty()
                                                       ? lineBreakOf(elements_[element.children.back()])
                                                   : own.empty() ? ""
                                                                 : own + " ");
        out += opensUp ? concat(own, "</", nameOf(element), ">") : std::string(between(last, element.end));
    }

    std::string text_;
    bool isUnicode_ = true;
    std::vector<Element> elements_;
    std::map<Index, Changes> changes_;
};

} // namespace

std::unique_ptr<Markup> makeXmlMarkup(std::string text) {
    return std::make_unique<XmlMarkup>(std::move(text));
}

} // namespace carom::tiled
