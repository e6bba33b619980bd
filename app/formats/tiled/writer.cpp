// Exports a scene as a new Tiled map. Saving into an existing map is the job of patcher.cpp.

#include "formats/tiled/object_form.h"
#include "formats/tiled/tiled.h"
#include "io/json_writer.h"

#include <QXmlStreamWriter>

namespace carom::tiled {
namespace {

struct Exported : ObjectForm {
    std::size_t id = 0;
    std::string name{};
    bool visible = true;
};

struct ExportedMap {
    std::vector<std::pair<Layer, std::vector<Exported>>> layers;
    Vec2 cell;
    Vec2 cells;
    bool infinite; ///< Set if the world reaches left of or above (0, 0), where a finite map must start.
    std::size_t nextId = 1;

    ExportedMap(const Scene& scene, Vec2 cellSize)
        : cell(cellSize), infinite(scene.settings.world.x < 0 || scene.settings.world.y < 0) {
        const Vec2 end = scene.settings.world.box().max;
        cells = {std::clamp(std::ceil(end.x / cell.x), 1.0, 1e6),
                 std::clamp(std::ceil(end.y / cell.y), 1.0, 1e6)};
        std::map<std::string, std::size_t> places;
        const auto placeOf = [&](const Layer& layer) {
            if (places.try_emplace(layer.name, layers.size()).second)
                layers.push_back({layer, {}});
            return places[layer.name];
        };
        for (const Layer& layer : scene.settings.layers)
            placeOf(layer);
        // Ids that came from Tiled stay; the others become names.
        for (const Shape& shape : scene.shapes)
            nextId = std::max(nextId, tiledId(shape) + 1);
        for (const Shape& shape : scene.shapes) {
            Exported object{formOf(shape.geometry)};
            object.id = tiledId(shape) != 0 ? tiledId(shape) : nextId++;
            object.name = shape.name.empty() && tiledId(shape) == 0 ? shape.id : shape.name;
            object.visible = shape.visible;
            const std::size_t place = placeOf({shape.layer.empty() ? "Shapes" : shape.layer});
            layers[place].second.push_back(std::move(object));
        }
    }

    static std::size_t tiledId(const Shape& shape) {
        const auto id = static_cast<std::size_t>(std::clamp(parseNumber(shape.id).value_or(0), 0.0, 1e9));
        return concat(id) == shape.id ? id : 0;
    }
};

class Tmx {
public:
    explicit Tmx(QByteArray& bytes) : xml_(&bytes) {
        xml_.setAutoFormatting(true);
        xml_.setAutoFormattingIndent(1);
        xml_.writeStartDocument();
    }

    Tmx& open(std::string_view name) {
        xml_.writeStartElement(QString::fromStdString(std::string(name)));
        return *this;
    }

    /// Adds an attribute. Its text goes through printable(), since XML cannot hold most control characters,
    /// even escaped.
    template <class Content>
    Tmx& add(const char* key, const Content& content) {
        xml_.writeAttribute(key, QString::fromStdString(printable(concat(content))));
        return *this;
    }

    void close() { xml_.writeEndElement(); }

private:
    QXmlStreamWriter xml_;
};

template <class Writer>
void addMapFields(Writer& out, const ExportedMap& map) {
    out.add("version", "1.8").add("tiledversion", "1.8.2").add("infinite", map.infinite);
    out.add("orientation", "orthogonal").add("renderorder", "right-down");
    out.add("width", map.cells.x).add("height", map.cells.y);
    out.add("tilewidth", map.cell.x).add("tileheight", map.cell.y);
    out.add("nextlayerid", map.layers.size() + 1).add("nextobjectid", map.nextId);
}

template <class Writer>
void addLayerFields(Writer& out, std::size_t id, const Layer& layer) {
    out.add("id", id).add("name", layer.name).add("x", 0).add("y", 0).add("opacity", 1);
    out.add("visible", layer.visible).add("locked", layer.locked).add("draworder", "index");
}

template <class Writer>
void addObjectFields(Writer& out, const Exported& object) {
    out.add("id", object.id).add("name", object.name).add("type", "");
    out.add("x", object.corner.x).add("y", object.corner.y);
    out.add("width", object.size.x).add("height", object.size.y);
    out.add("rotation", object.rotation).add("visible", object.visible);
}

} // namespace

std::string formatTmx(const Scene& scene, Vec2 cell) {
    const ExportedMap map(scene, cell);
    QByteArray bytes;
    Tmx xml(bytes);
    addMapFields(xml.open("map"), map);
    std::size_t layerId = 0;
    for (const auto& [layer, objects] : map.layers) {
        addLayerFields(xml.open("objectgroup"), ++layerId, layer);
        for (const Exported& object : objects) {
            addObjectFields(xml.open("object"), object);
            std::string points;
            for (const Vec2 point : object.points)
                appendAll(points, points.empty() ? "" : " ", point.x, ",", point.y);
            if (!points.empty())
                xml.open(object.marker).add("points", points).close();
            else if (!object.marker.empty())
                xml.open(object.marker).close();
            xml.close();
        }
        xml.close();
    }
    xml.close();
    return bytes.toStdString() + "\n";
}

std::string formatTmj(const Scene& scene, Vec2 cell) {
    const ExportedMap map(scene, cell);
    json::Writer out;
    addMapFields(out.beginObject().add("type", "map"), map);
    out.key("tilesets").beginArray().end();
    std::size_t layerId = 0;
    out.rows("layers", map.layers, [&](const auto& entry) {
        addLayerFields(out.add("type", "objectgroup"), ++layerId, entry.first);
        out.rows("objects", entry.second, [&](const Exported& object) {
            addObjectFields(out, object);
            if (!object.points.empty()) {
                out.key(object.marker).beginArray();
                for (const Vec2 point : object.points)
                    out.beginObject().add("x", point.x).add("y", point.y).end();
                out.end();
            } else if (!object.marker.empty()) {
                out.add(object.marker, true);
            }
        });
    });
    return out.finish() + "\n";
}

} // namespace carom::tiled
