#pragma once

// Shapes that stand still, as the faces and corners that a ball can meet.

#include "geometry/convex_parts.h"
#include "scene/layer_rules.h"
#include "scene/material.h"
#include "simulation/flight.h"
#include "spatial/box_tree.h"

namespace carom {

struct Solid {
    Index shape = 0; ///< In the scene's shapes.
    Geometry geometry;
    Material material;
    LayerRules::Number layer = 0;
    std::shared_ptr<const ConvexParts> parts{}; ///< Kept by Obstacles for a polygon or a polyline.
};

/// A ball (as `b`) against the nearest point of a solid's outline.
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
    Index solid = 0;

    bool isCorner() const { return normal == Vec2{}; }
    Vec2 tangent() const { return -perpendicular(normal); }
};

class Obstacles {
public:
    Obstacles() = default;
    /// Corners within `seam` of another shape's face are shielded by it, so that tiles act as one floor.
    Obstacles(std::vector<Solid> solids, std::optional<double> seam);

    bool empty() const { return solids_.empty(); }
    const Box& box() const { return box_; }
    const Feature& feature(Index index) const { return features_[index]; }
    const Solid& solid(Index index) const { return solids_[index]; }
    std::size_t bytes() const;

    /// Whether a ball centred at `centre` has this feature, not a neighbour of it, as its nearest part.
    bool faces(const Feature& feature, Vec2 centre) const;

    /// When a ball of `radius` first presses into a feature that it faces, or infinity if that is after
    /// `horizon`. For a ball that already overlaps slightly, it is when the ball passes over from the
    /// neighbouring feature.
    double hitTime(const Feature& feature, const Flight& flight, double radius, double horizon) const;

    template <class Visit>
    void forEachSolidIn(const Box& area, Visit visit) const {
        searchAll(solidTree_, area, [&](Index index) { visit(solids_[index]); });
    }

    template <class Visit>
    void forEachFeatureIn(const Box& area, Visit visit) const {
        searchAll(featureTree_, area, visit);
    }

    /// Visits the features near a ball's path up to `horizon`, the nearest first, some more than once.
    /// `visit` may lower `horizon`.
    template <class Visit>
    void forEachFeatureAlong(const Flight& flight, double radius, const double& horizon, Visit visit) const {
        if (empty() || !overlaps(box_, grown(sweptBox(flight, 0, horizon), radius)))
            return;
        const double stride = std::max(stride_, radius);
        double step = stride / (length(flight.velocity) + std::sqrt(length(flight.acceleration) * stride));
        double from = 0;
        do {
            const double to = std::min(horizon, std::max(from + step, from * (1 + 1e-9)));
            int found = 0;
            forEachFeatureIn(grown(sweptBox(flight, from, to), radius), [&](Index index) {
                ++found;
                visit(index);
            });
            step *= found < 4 ? 2 : 1;
            from = to;
        } while (from < horizon);
    }

private:
    template <class Visit>
    static void searchAll(const BoxTree& tree, const Box& area, const Visit& visit) {
        tree.search(area, [&](Index index) {
            visit(index);
            return true;
        });
    }

    void addFeatures(Index solid);
    void indexFeatures();
    void shieldCorners();
    std::vector<Vec2> facesLeaving(const Feature& corner) const;

    std::vector<Solid> solids_;
    std::vector<Feature> features_;
    BoxTree solidTree_;
    BoxTree featureTree_;
    Box box_ = emptyBox;
    double seam_ = 0;
    double stride_ = 0; ///< About the distance between features.
};

} // namespace carom
