#include "document/look.h"

#include "scene/body.h"
#include "strings/strings.h"

#include <QColor>

namespace carom {
namespace {

QRgb colorOf(const std::string& text) {
    if (text.empty())
        return 0;
    QColor color(toQt(text));
    return color.isValid() ? color.rgb() : 0;
}

Look::Kind kindOf(const Shape& shape) {
    if (isFree(shape))
        return shape.body ? Look::Kind::Body : Look::Kind::Ball;
    return shape.drive ? Look::Kind::Driven : Look::Kind::Fixed;
}

} // namespace

LayersByName layersOf(const Scene& scene) {
    LayersByName layers;
    for (const Layer& layer : scene.settings.layers)
        layers.emplace(layer.name, &layer);
    return layers;
}

Look lookOf(const Shape& shape, const LayersByName& layers) {
    const auto found = layers.find(shape.layer);
    const Layer* layer = found == layers.end() ? nullptr : found->second;
    return {.color = colorOf(shape.color),
            .visible = shape.visible && (!layer || layer->visible),
            .locked = shape.locked || (layer && layer->locked),
            .sensor = shape.sensor,
            .sticky = shape.sticky,
            .point = std::holds_alternative<Point>(shape.geometry),
            .kind = kindOf(shape),
            .effect = shape.pocket != Pocket::None ? Look::Effect::Pocket
                      : shape.kick > 0             ? Look::Effect::Bumper
                                                   : Look::Effect::None};
}

} // namespace carom
