#pragma once

#include <carom/geometry.h>

#include <array>
#include <string_view>

namespace carom::tiled {

inline constexpr std::array<std::string_view, 5> outlineMarkers{"ellipse", "capsule", "point", "polygon",
                                                                "polyline"};

/// A shape as the fields of a Tiled object. Tiled rotates an object about `corner`, its x and y, and not
/// about its centre.
struct ObjectForm {
    Vec2 corner;
    Vec2 size{};
    /// The element that gives the kind of shape, such as "ellipse"; empty for a rectangle.
    std::string_view marker{};
    double rotation = 0;        ///< Degrees clockwise.
    std::vector<Vec2> points{}; ///< The vertices of a polygon or a polyline, relative to `corner`.
};

ObjectForm formOf(const Geometry& geometry);

} // namespace carom::tiled
