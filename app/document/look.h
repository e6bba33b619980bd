#pragma once

#include <carom/scene.h>

#include <QRgb>

#include <unordered_map>

namespace carom {

/// How a shape is drawn and picked. `visible` and `locked` take the shape's layer into account.
struct Look {
    QRgb color = 0; ///< 0 for the theme's colour.
    bool visible = true;
    bool locked = false;
    bool sensor = false;
    bool isFree = false;
    bool moves = false; ///< The shape is free, or the run has moved or hit it.
    bool point = false;
    bool pocket = false;
    bool bumper = false;
};

using LayersByName = std::unordered_map<std::string_view, const Layer*>;

/// Indexes the scene's layers by name. The result points into the scene.
LayersByName layersOf(const Scene& scene);
Look lookOf(const Shape& shape, const LayersByName& layers);

} // namespace carom
