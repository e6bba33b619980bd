#include "formats/tiled/node.h"

#include "formats/tiled/tiled.h"
#include "geometry/decades.h"
#include "io/files.h"
#include "io/json.h"
#include "scene/limits.h"

#include <QStringDecoder>
#include <QXmlStreamReader>

namespace carom::tiled {

const std::string* Node::find(std::string_view key) const {
    for (const auto& attribute : attributes)
        if (attribute.first == key)
            return &attribute.second;
    return nullptr;
}

const Node* Node::child(std::string_view childName) const {
    const auto found = std::find_if(children.begin(), children.end(),
                                    [&](const Node& node) { return node.name == childName; });
    return found == children.end() ? nullptr : &*found;
}

std::string Node::get(std::string_view key, std::string_view fallback) const {
    return find(key) ? *find(key) : std::string(fallback);
}

double Node::number(std::string_view key, double fallback) const {
    const std::optional<double> value = find(key) ? parseNumber(*find(key)) : fallback;
    if (!value || std::abs(*value) > limits::magnitude)
        fail(concat(inQuotes(key), " must be a number within ±", limits::magnitude, ", not ",
                    inQuotes(get(key))));
    return *value;
}

double Node::numberOr(std::string_view key, double fallback) const {
    const std::optional<double> value = parseNumber(get(key));
    return value && std::abs(*value) <= limits::magnitude ? *value : fallback;
}

bool Node::flagOr(std::string_view key, bool fallback) const {
    return find(key) ? get(key) == "1" || equalIgnoringCase(get(key), "true") : fallback;
}

std::uint32_t Node::whole(std::string_view key, std::uint32_t fallback) const {
    const double value = number(key, fallback);
    if (value < 0 || value > UINT32_MAX || value != std::floor(value))
        fail(concat(inQuotes(key), " must be a whole number that is not negative, not ", inQuotes(get(key))));
    return static_cast<std::uint32_t>(value);
}

double Node::roundingOf(double value) const {
    // A whole number under 100 is taken as exact, so that shapes on whole pixels of a tile have no rounding.
    // From 100,000 up, six digits are off by half a pixel or more. That is visible in a game, so it is not
    // excused as rounding.
    if (!isXml || std::abs(value) >= 1e5 || (std::abs(value) < 100 && value == std::floor(value)))
        return 0;
    const double lastDigit = powerOfTen(decadeOf(std::abs(value)) - 5);
    const bool hasMoreDigits = !(std::abs(std::remainder(value / lastDigit, 1.0)) < 1e-6);
    return hasMoreDigits ? 0 : lastDigit / 2;
}

std::string Node::about(const std::string& text) const {
    const std::string label =
        find("name") && !get("name").empty() ? inQuotes(get("name")) : printable(get("id"));
    return concat(printable(pathText(*file)), ", line ", line, ": ",
                  label.empty() ? "" : concat(printable(name), " ", label, ": "), text);
}

void Node::fail(const std::string& cause) const {
    throw Error(about(cause));
}

std::filesystem::path pathFrom(const Node& referrer, std::string source) {
    return normalPath(storedPath(referrer.file->parent_path(), std::move(source)));
}

Vec2 offsetOf(const Node& layer) {
    if (layer.name != "imagelayer")
        return {layer.number("offsetx"), layer.number("offsety")};
    return {layer.numberOr("offsetx", layer.numberOr("x", 0)),
            layer.numberOr("offsety", layer.numberOr("y", 0))};
}

void noteWhatIsIgnored(const Node& node, std::vector<std::string>& warnings) {
    constexpr std::size_t maxWarnings = 20;
    constexpr std::array<std::string_view, 10> keys{"width",      "height",         "rotation", "offsetx",
                                                    "offsety",    "template",       "firstgid", "tilewidth",
                                                    "tileheight", "objectalignment"};
    for (const auto& attribute : node.attributes) {
        // Most keys are these few, or too short to be taken for another.
        if (attribute.first.size() < 5 || std::find(keys.begin(), keys.end(), attribute.first) != keys.end())
            continue;
        if (const std::string hint = suggestion(attribute.first, keys);
            !hint.empty() && warnings.size() < maxWarnings)
            warnings.push_back(
                node.about(concat("the key ", inQuotes(attribute.first), " has no effect", hint)));
    }
    for (const Node& child : node.children)
        noteWhatIsIgnored(child, warnings);
}

namespace {

Node parseXml(QXmlStreamReader&& xml, const Node& origin) {
    Node top = origin;
    std::vector<Node*> open{&top};
    for (std::size_t count = 0; !xml.atEnd();) {
        xml.readNext();
        const Node here{{}, origin.file, static_cast<std::size_t>(xml.lineNumber())};
        // Qt does not bound how far entities expand, and Tiled never writes any.
        if (xml.isDTD() && xml.text().contains(QLatin1String("<!ENTITY")))
            here.fail("XML entities are not supported");
        if (xml.isStartElement()) {
            if (open.size() > limits::nesting || ++count > limits::mapElements)
                here.fail(concat("the limit is ", limits::nesting, " levels of nesting and ",
                                 limits::mapElements, " elements"));
            std::vector<Node>& siblings = open.back()->children;
            if (siblings.size() ==
                siblings.capacity()) // Doubling past the limit would waste half a gigabyte.
                siblings.reserve(std::min<std::size_t>(2 * siblings.size(), limits::mapElements));
            Node& node = siblings.emplace_back(here);
            node.isXml = true;
            node.ordinal = static_cast<std::uint32_t>(count - 1);
            node.name = xml.name().toString().toLower().toStdString();
            for (const QXmlStreamAttribute& attribute : xml.attributes())
                node.attributes.emplace_back(attribute.name().toString().toLower().toStdString(),
                                             attribute.value().toString().toStdString());
            open.push_back(&node);
        } else if (xml.isEndElement()) {
            open.pop_back();
        } else if (xml.isCharacters() && !xml.isWhitespace()) {
            open.back()->text += xml.text().toString().toStdString();
        } else if (xml.hasError()) {
            here.fail("this is not valid XML: " + xml.errorString().toStdString());
        }
    }
    return std::move(top.children.at(0));
}

} // namespace

bool isXml(std::string_view bytes) {
    // The zeros and byte order marks of any encoding are passed over. A merge conflict begins with "<<".
    using namespace std::string_view_literals;
    return bytes.substr(std::min(bytes.find_first_not_of(" \t\r\n\0\xef\xbb\xbf\xfe\xff"sv), bytes.size()))
               .starts_with('<') &&
           !bytes.starts_with("<<");
}

QStringConverter::Encoding encodingOf(const std::string& bytes) {
    const auto first = static_cast<char16_t>(bytes[std::min(bytes.find_first_not_of('\0'), bytes.size())]);
    return QStringConverter::encodingForData(bytes, first).value_or(QStringConverter::Utf8);
}

Node parse(const std::string& bytes, const std::filesystem::path& path) {
    Node origin{{}, std::make_shared<const std::filesystem::path>(path), 1};
    if (isXml(bytes)) {
        // Text editors save in another form of Unicode and leave the declaration as it was, which
        // QXmlStreamReader would believe. So it gets the bytes only if Qt finds that they are not Unicode.
        QStringDecoder unicode(encodingOf(bytes));
        const QString text = unicode(QByteArrayView(bytes));
        return parseXml(unicode.hasError() ? QXmlStreamReader(QByteArray::fromStdString(bytes))
                                           : QXmlStreamReader(text),
                        origin);
    }
    try {
        return parseJson(bytes, origin);
    } catch (const json::LineError& error) {
        origin.line = error.line;
        origin.fail(error.what());
    }
}

} // namespace carom::tiled
