#pragma once

// A shape prepared for casts: convex pieces whose faces (edges) are sorted by the direction of their normals.

#include "geometry/convex_parts.h"
#include "machine/prefetch.h"

#include <memory>

namespace carom {

/// An edge of a convex polygon, with its outward unit normal. It runs clockwise from `from` to the next
/// face's `from`.
struct Face {
    Vec2 from;
    Vec2 normal;
    /// A pseudo-angle of the normal, for sorting: 0 for up, 1 for right, 2 for down and 3 for left.
    double turn = 0;
};

/// The faces of one convex piece, in order of rising `turn`. There are at least three. A segment or a point
/// gets four, of which some have no length.
using Faces = std::span<const Face>;

inline constexpr std::size_t mostFaces = 2 * fewVertices;

constexpr std::array<Face, 4> facesOf(const Box& box) {
    return {{{box.min, {0, -1}, 0},
             {{box.max.x, box.min.y}, {1, 0}, 1},
             {box.max, {0, 1}, 2},
             {{box.min.x, box.max.y}, {-1, 0}, 3}}};
}

struct FacedShape {
    /// The convex decomposition of a shape that is concave, or has more than `mostFaces` vertices.
    struct Cut {
        ConvexParts parts;
        std::vector<std::vector<Face>> faces; ///< The faces of each piece in `parts.pieces`.
    };

    FacedShape() = default;
    explicit FacedShape(const Geometry& geometry);
    explicit FacedShape(const Box& box) : core(box) {}

    Box box() const { return shifted(grown(core, radius), offset); }
    /// The shape's least width; 0 if it has no area. For a shape with a `cut`, the shorter side of its
    /// bounds.
    double thickness() const;
    /// A point well inside a convex shape: the mean of its vertices.
    Vec2 middle() const;
    void prefetchFaces() const {
        for (const Face& face : faces)
            prefetch(face);
    }
    /// The faces of the convex piece `index`. An axis-aligned shape stores none, so its faces are written to
    /// `room`, which must outlive the result.
    Faces piece(Index index, std::array<Face, 4>& room) const {
        return isUpright ? room = facesOf(core) : cut ? Faces(cut->faces[index]) : Faces(faces);
    }

    Box core; ///< The bounding box of the shape without its radius and its offset.
    double radius = 0;
    Vec2 offset; ///< A translation that is added to the positions in all other members.
    /// Whether the shape is just the axis-aligned box `core` with its radius. It then has no `faces` and no
    /// `cut`.
    bool isUpright = true;
    std::vector<Face> faces;
    std::shared_ptr<const Cut> cut;
};

} // namespace carom
