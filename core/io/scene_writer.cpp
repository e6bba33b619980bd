#include "io/files.h"
#include "io/json_writer.h"
#include "io/scene_format.h"
#include "scene/keys.h"
#include "scene/sides.h"
#include "scene/view_words.h"

namespace carom {
namespace {

class SceneWriter {
public:
    SceneWriter(const Scene& scene, int version) : scene_(scene), version_(version), needed_(version) {}

    /// Returns the scene's text in the oldest format version, from the given one on, that can hold the whole
    /// scene.
    std::string write() && {
        const Settings& settings = scene_.settings;
        out_.beginObject().line("format", sceneFormatName).line("version", version_);
        std::vector<std::string_view> added = writeOwnKeys(settings);
        writeSection("world", settings.world);
        writeSection("collision", settings.collision);
        writeSection("simulation", settings.simulation);
        if (!settings.layers.empty())
            out_.rows("layers", settings.layers, [this](const Layer& layer) { writeKeys(layer); });
        if (settings.view) {
            writeSection(viewKey.name, *settings.view);
            needed_ = std::max(needed_, versionOf(*settings.view));
        }
        if (!settings.sliders.empty()) {
            out_.rows(slidersKey.name, settings.sliders, [this](const Slider& slider) { writeKeys(slider); });
            needed_ = std::max(needed_, slidersKey.version);
        }
        if (!settings.notes.empty()) {
            out_.rows(notesKey.name, settings.notes, [this](const Note& note) { writeKeys(note); });
            needed_ = std::max(needed_, notesKey.version);
        }
        if (!settings.images.empty()) {
            out_.rows(imagesKey.name, settings.images,
                      [this](const ReferenceImage& image) { writeKeys(image); });
            needed_ = std::max(needed_, imagesKey.version);
        }
        for (const Key& key : laterSections)
            if (key.version <= version_)
                added.push_back(key.name);
        writeUnknown(settings.unknownKeys, true, added);
        out_.rows("shapes", scene_.shapes, [this](const Shape& shape) {
            out_.add("id", shape.id).add("type", typeOf(shape.geometry));
            writeKeys(shape);
        });
        if (!settings.joints.empty()) {
            out_.rows(jointsKey.name, settings.joints, [this](const Joint& joint) {
                out_.add("id", joint.id).add("type", joint.type);
                writeKeys(joint);
            });
            needed_ = std::max(needed_, jointsKey.version);
        }
        if (!settings.input.empty()) {
            out_.rows(inputKey.name, settings.input, [this](const Input& entry) { writeKeys(entry); });
            needed_ = std::max(needed_, inputKey.version);
        }
        return needed_ > version_ ? SceneWriter(scene_, needed_).write() : out_.finish() + "\n";
    }

private:
    template <class Part>
    void writeSection(std::string_view name, const Part& part) {
        out_.newLine().key(name).beginObject();
        writeKeys(part);
        out_.end();
    }

    void writeValue(std::string_view name, const auto& value) { out_.add(name, value); }

    template <class Part>
    void writeValue(std::string_view name, const Rare<Part>& part) {
        out_.key(name).beginObject();
        writeKeys(*part);
        out_.end();
    }

    /// Writes those keys of the part that are set. Returns the names of the keys that it has gained after
    /// version 1, up to the version being written.
    template <class Part>
    std::vector<std::string_view> writeOwnKeys(const Part& part) {
        std::vector<std::string_view> added;
        forEachKey(part, [&](const Key& key, const auto& value) {
            if (key.use != Key::Use::Unset) {
                if (OneOf<Part, Settings> ||
                    (OneOf<Part, SimulationSettings> && (key.name == "fps" || key.name == "bounce")))
                    out_.newLine();
                writeValue(key.name, value);
                needed_ = std::max(needed_, key.version);
            }
            if (key.version > 1 && key.version <= version_)
                added.push_back(key.name);
        });
        return added;
    }

    template <class Part>
    void writeKeys(const Part& part) {
        constexpr bool takesLines = OneOf<Part, SimulationSettings>;
        const std::vector<std::string_view> added = writeOwnKeys(part);
        if constexpr (takesLines) {
            if (const std::optional<EdgeMode> mode = commonMode(part.edges);
                mode && part.edges.unknownKeys.empty())
                out_.line("edges", *mode);
            else
                writeSection("edges", part.edges);
            if (part.emitter)
                writeSection("emitter", *part.emitter);
        }
        writeUnknown(part.unknownKeys, takesLines, added);
    }

    /// Writes the unknown keys that were kept from reading. One that clashes with a key which this format
    /// version has `added` gets the prefix "own-".
    void writeUnknown(const std::string& members, bool onNewLine, std::span<const std::string_view> added) {
        if (members.empty())
            return;
        if (onNewLine)
            out_.newLine();
        const json::Document document("{" + members + "}");
        std::vector<std::string_view> taken;
        for (const json::Value& member : document.root())
            taken.push_back(member.key);
        for (const json::Value& member : document.root()) {
            std::string name(member.key);
            while (isAmong(member.key, added) && isAmong(name, taken))
                name.insert(0, "own-");
            out_.add(name, member);
        }
    }

    const Scene& scene_;
    int version_;
    int needed_;
    json::Writer out_;
};

} // namespace

std::string formatScene(const Scene& scene) {
    validate(scene);
    return SceneWriter(scene, 1).write();
}

void saveScene(const Scene& scene, const std::filesystem::path& path) {
    writeFile(path, formatScene(scene));
}

} // namespace carom
