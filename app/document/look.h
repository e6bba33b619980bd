#pragma once

#include <carom/scene.h>

#include <QRgb>

#include <unordered_map>

namespace carom {

/// How a shape is drawn and picked. `visible` and `locked` take the shape's layer into account.
struct Look {
    /// A BodyType, with balls apart from other free shapes.
    enum class Kind : std::uint8_t { Fixed, Driven, Ball, Body };
    enum class Effect : std::uint8_t { None, Pocket, Bumper };

    QRgb color = 0; ///< 0 for the theme's colour.
    bool visible = true;
    bool locked = false;
    bool sensor = false;
    bool sticky = false;
    bool moves = false; ///< The shape is free, or the run has moved or hit it.
    bool point = false;
    Kind kind = Kind::Fixed;
    Effect effect = Effect::None;

    bool isFree() const { return kind == Kind::Ball || kind == Kind::Body; }
};

using LayersByName = std::unordered_map<std::string_view, const Layer*>;

/// Indexes the scene's layers by name. The result points into the scene.
LayersByName layersOf(const Scene& scene);
Look lookOf(const Shape& shape, const LayersByName& layers);

} // namespace carom
