#pragma once

// A shape as casts want it: convex pieces whose faces are sorted by direction.

#include "geometry/convex_parts.h"
#include "machine/prefetch.h"

#include <memory>

namespace carom {

/// An edge of a convex core. It runs clockwise to the start of the next.
struct Face {
    Vec2 from;
    Vec2 normal;
    double turn = 0; ///< Rises with the normal's angle: 0 for up, 1 for right, 2 for down and 3 for left.
};

/// A piece has at least three faces, with rising turns. A segment or a point gets four, of which some have no
/// length.
using Faces = std::span<const Face>;

inline constexpr std::size_t mostFaces = 2 * fewVertices;

constexpr std::array<Face, 4> facesOf(const Box& box) {
    return {{{box.min, {0, -1}, 0},
             {{box.max.x, box.min.y}, {1, 0}, 1},
             {box.max, {0, 1}, 2},
             {{box.min.x, box.max.y}, {-1, 0}, 3}}};
}

struct FacedShape {
    /// Of a shape that is cut into several pieces.
    struct Cut {
        ConvexParts parts;
        std::vector<std::vector<Face>> faces; ///< For each of the parts' pieces.
    };

    FacedShape() = default;
    explicit FacedShape(const Geometry& geometry);
    explicit FacedShape(const Box& box) : core(box) {}

    Box box() const { return shifted(grown(core, radius), offset); }
    /// Its least width; 0 for a shape without area. For a concave one, that of its bounds.
    double thickness() const;
    /// A point well inside a convex shape: the mean of its vertices.
    Vec2 middle() const;
    void prefetchFaces() const {
        for (const Face& face : faces)
            prefetch(face);
    }
    /// `room` holds the faces of an upright box.
    Faces piece(Index index, std::array<Face, 4>& room) const {
        return isUpright ? room = facesOf(core) : cut ? Faces(cut->faces[index]) : Faces(faces);
    }

    Box core; ///< Around all of the skeleton.
    double radius = 0;
    Vec2 offset;           ///< How far it is from where all its other members say.
    bool isUpright = true; ///< Then its skeleton is `core` itself, and it has neither `faces` nor a `cut`.
    std::vector<Face> faces;
    std::shared_ptr<const Cut> cut;
};

} // namespace carom
