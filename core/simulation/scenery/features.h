#pragma once

// An obstacle as the faces and corners that a ball can meet.

#include "geometry/convex_parts.h"
#include "scene/layer_rules.h"
#include "scene/material.h"

namespace carom {

/// The geometry and the properties of one obstacle or sensor.
struct Solid {
    Index shape = 0; ///< Its index in the scene's shapes.
    Geometry geometry;
    Material material;
    LayerRules::Number layer = 0;
    std::optional<std::int64_t> hits{}; ///< How many hits break it, if any do.
    Pocket pocket = Pocket::None;
    bool isImage = false; ///< A copy of the shape, across a periodic seam.
    /// The convex parts of a polygon or a polyline; see withParts().
    std::shared_ptr<const ConvexParts> parts{};
};

/// The separation of a ball (as Separation's `b`) from the nearest point of a solid's outline.
Separation separationFromOutline(const Solid& solid, const Circle& ball);

/// A one-sided face or a corner, with a radius around it. A circle is one corner.
struct Feature {
    Vec2 point;  ///< The corner, or where the face starts.
    Vec2 normal; ///< Zero for a corner.
    double length = 0;
    double radius = 0;
    /// For a corner: the unit directions of the outermost faces that leave it, or zero. A ball in front of
    /// one of those faces meets the face and never the corner, as with Box2D's ghost vertices.
    std::array<Vec2, 2> shields{};
    Index solid = 0;       ///< The number of its Solid in the store.
    bool isBuried = false; ///< For a corner: faces cover it on all sides, so no ball can reach it.

    bool operator==(const Feature&) const = default;
    bool isCorner() const { return normal == Vec2{}; }
    Vec2 tangent() const { return -perpendicular(normal); }
};

/// An angle that rounding alone can give, in radians.
inline constexpr double angleNoise = 1e-9;

/// Returns the solid with its convex parts worked out, if it has vertices.
Solid withParts(Solid solid);

/// Appends the features of solid number `solid`. Its corners have no shields yet.
void addFeatures(const Geometry& geometry, Index solid, std::vector<Feature>& features);

Box boxOf(const Feature& feature);

/// Works out a corner's Feature::shields, by gathering the faces that leave it.
class CornerShields {
public:
    /// Faces within `seam` px of the corner count as leaving it.
    CornerShields(const Feature& corner, LayerRules::Number layer, double seam)
        : corner_(corner), layer_(layer), seam_(seam) {}

    /// Takes any feature near the corner, with its solid's layer. Returns whether it is a face that shields
    /// the corner.
    bool offer(const Feature& face, LayerRules::Number layer);
    /// The corner with the shields that the offered faces give it, or else marked as buried.
    Feature shielded() const;

    static constexpr int maxNeighbours = 256; ///< Bounds the work where thousands of shapes lie on one spot.

private:
    Feature corner_;
    LayerRules::Number layer_;
    double seam_;
    std::vector<Vec2> directions_;
};

} // namespace carom
