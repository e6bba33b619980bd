#include "formats/tiled/project.h"

#include "formats/tiled/json_properties.h"
#include "formats/tiled/traits.h"
#include "io/json_fields.h"
#include "strings/strings.h"

#include <QDir>
#include <QRegularExpression>

namespace carom::tiled {
namespace {

/// Calls `read` with a JSON file's top value, and with a node that stands for the file.
template <class Read>
void readJsonFile(std::string bytes, const std::filesystem::path& path, Read read) {
    Node file{{}, std::make_shared<const std::filesystem::path>(path), 1};
    try {
        const json::Document document(std::move(bytes));
        read(document.root(), file);
    } catch (const json::LineError& error) {
        file.line = error.line;
        file.fail(error.what());
    }
}

std::vector<CustomProperty> membersUnder(json::Fields& fields, std::string_view key, const Node& file) {
    const json::Value* list = fields.find(key);
    if (!list)
        return {};
    const Node members = propertiesOf(json::toList(*list, key), file, *list);
    return propertiesIn(std::array{&members});
}

unsigned usesNamed(const std::vector<std::string>& words) {
    const auto bit = [&](std::string_view word, CustomType::Use use) {
        return std::ranges::count(words, word) > 0 ? static_cast<unsigned>(use) : 0U;
    };
    return bit("property", CustomType::ForProperties) | bit("object", CustomType::ForObjects) |
           bit("tile", CustomType::ForTiles) | bit("layer", CustomType::ForLayers);
}

void addPropertyType(CustomTypes& types, const json::Value& entry, const Node& file) {
    json::Fields fields(entry, "a type");
    std::string name;
    std::string kind = "enum";
    fields.read("name", name);
    fields.read("type", kind);
    CustomType type{.isEnum = equalIgnoringCase(kind, "enum")};
    if (type.isEnum) {
        fields.read("values", type.values);
        fields.read("valuesAsFlags", type.isFlags);
    } else if (equalIgnoringCase(kind, "class")) {
        // Tiled 1.8 had classes for properties alone, and did not write their uses.
        std::vector<std::string> uses{"property"};
        fields.read("useAs", uses);
        type.uses = usesNamed(uses);
        type.members = membersUnder(fields, "members", file);
    } else {
        return;
    }
    types.emplace(name, std::move(type));
}

void addObjectType(CustomTypes& types, const std::string& name, std::vector<CustomProperty> members) {
    constexpr unsigned uses = CustomType::ForObjects | CustomType::ForTiles;
    auto [same, end] = types.equal_range(name);
    while (same != end && (same->second.uses & uses) == 0)
        ++same;
    (same == end ? types.emplace(name, CustomType{}) : same)->second = {.uses = uses,
                                                                        .members = std::move(members)};
}

} // namespace

std::vector<std::filesystem::path> mapsOfWorld(std::string bytes, const std::filesystem::path& path) {
    std::vector<std::filesystem::path> maps;
    readJsonFile(std::move(bytes), path, [&](const json::Value& root, const Node& file) {
        json::Fields fields(root, "a world");
        const auto forEachText = [&](std::string_view list, std::string_view key, const auto& visit) {
            if (const json::Value* entries = fields.find(list))
                for (const json::Value& entry : json::toList(*entries, list)) {
                    const json::Value& value = json::Fields(entry, "each entry").require(key);
                    visit(value, std::string(json::toText(value, key)));
                }
        };
        forEachText("maps", "fileName", [&](const json::Value&, const std::string& name) {
            maps.push_back(pathFrom(file, name));
        });
        const QStringList names = QDir(fromPath(path.parent_path())).entryList(QDir::Files);
        forEachText("patterns", "regexp", [&](const json::Value& value, const std::string& text) {
            const QRegularExpression pattern(QString::fromStdString(text));
            if (!pattern.isValid())
                json::reject(value, "regexp", "is not valid: " + pattern.errorString().toStdString());
            for (const QString& name : names.filter(pattern))
                maps.push_back(pathFrom(file, name.toStdString()));
        });
    });
    return maps;
}

Project parseProject(std::string bytes, const std::filesystem::path& path) {
    Project project;
    readJsonFile(std::move(bytes), path, [&](const json::Value& root, const Node& file) {
        json::Fields fields(root, "a project");
        std::vector<std::string> folders;
        std::string objectTypes;
        fields.read("folders", folders);
        fields.read("objectTypesFile", objectTypes);
        for (const std::string& folder : folders)
            project.folders.push_back(pathFrom(file, folder));
        if (!objectTypes.empty())
            project.objectTypesFile = pathFrom(file, objectTypes);
        if (const json::Value* types = fields.find("propertyTypes"))
            for (const json::Value& entry : json::toList(*types, "propertyTypes"))
                addPropertyType(project.types, entry, file);
    });
    return project;
}

void addObjectTypes(CustomTypes& types, const std::string& bytes, const std::filesystem::path& path) {
    if (!isXml(bytes))
        return readJsonFile(bytes, path, [&](const json::Value& root, const Node& file) {
            for (const json::Value& entry : json::toList(root, "object types")) {
                json::Fields fields(entry, "an object type");
                std::string name;
                fields.read("name", name);
                addObjectType(types, name, membersUnder(fields, "properties", file));
            }
        });
    const Node root = parse(bytes, path);
    if (root.name != "objecttypes")
        root.fail(concat("this is ", inQuotes(root.name), ", not a file of object types"));
    for (const Node& type : root.children)
        if (type.name == "objecttype")
            addObjectType(types, type.get("name"), propertiesIn(std::array{&type}));
}

} // namespace carom::tiled
