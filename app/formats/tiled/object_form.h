#pragma once

#include <carom/geometry.h>

#include <array>
#include <string_view>

namespace carom::tiled {

inline constexpr std::array<std::string_view, 5> outlineMarkers{"ellipse", "capsule", "point", "polygon",
                                                                "polyline"};

/// A shape in Tiled's terms: an object turns about its stored corner.
struct ObjectForm {
    Vec2 corner;
    Vec2 size{};
    std::string_view marker{}; ///< Such as "ellipse"; empty for a rectangle.
    double rotation = 0;
    std::vector<Vec2> points{}; ///< From the corner.
};

ObjectForm formOf(const Geometry& geometry);

} // namespace carom::tiled
