#pragma once

// What a game asks of its shapes: what is here, what would a ray or a shape hit, and where does a body end up
// that slides along whatever it meets.

#include <carom/scene.h>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace carom {

/// Names one shape of one set, and of the copies that are made of that set afterwards. Once the shape is
/// removed, it never names another.
struct ShapeHandle {
    std::uint64_t id = 0; ///< No shape has 0.
    bool operator==(const ShapeHandle&) const = default;
    std::strong_ordering operator<=>(const ShapeHandle& other) const { return id <=> other.id; }
};

struct ShapeOptions {
    std::string layer{};
    bool sensor = false;   ///< It stops nothing, and only a filter that asks for sensors finds it.
    std::uint64_t tag = 0; ///< Yours, such as the number of an entity.
    /// How far its outline may be off, as after a file with few digits. See SlideOptions::slop.
    double rounding = 0;
};

/// Which shapes a query looks at.
struct QueryFilter {
    /// It meets what a shape on this layer would meet; if absent, every layer.
    std::optional<std::string> layer{};
    bool solids = true;
    bool sensors = false;
    ShapeHandle ignored{}; ///< Such as the asker's own shape. It may be stale.
    /// If set, it has the last word. It may be asked about a shape several times, and must not change the
    /// set.
    std::function<bool(ShapeHandle)> accepts{};
};

struct CastHit {
    ShapeHandle shape;
    double time = 0; ///< The share of the move, from 0 to 1, that was made before the hit.
    Vec2 point;      ///< Where the two touch: the middle of the stretch that they share.
    Vec2 normal;     ///< The unit direction out of the shape that was hit.
    /// They overlap before the move. The time is then 0, and the point and the normal are only a guide.
    bool startedInside = false;
    bool operator==(const CastHit&) const = default;
};

struct SlideOptions {
    /// Against gravity, such as (0, -1). With it, ground holds the body still and steep slopes cannot be
    /// climbed. Without it, the level is seen from above and every surface is a wall.
    Vec2 up{};
    double maxSlope = 50; ///< Degrees, from 0 to 89: the steepest ground, and the steepest ceiling.
    /// Unless the move rises, the body ends on ground that is at most this far below it. Set it while the
    /// body is on the ground, so that it walks down a slope without hopping.
    double snapDistance = 0;
    /// A step this low is taken for a seam, and the body may overlap a solid by this much. It counts up to a
    /// quarter of the body's thickness. If absent, it is a thousandth of that, plus twice the largest
    /// rounding of any shape that the set has had.
    std::optional<double> slop{};
    QueryFilter filter{}; ///< Its `solids` and `sensors` are not read.
};

struct SlideResult {
    Vec2 offset; ///< How far the body got.
    /// What pushed it out (with `startedInside`), turned it or stopped it, in that order. A solid that it met
    /// with two normals is listed twice.
    std::vector<CastHit> hits;
    std::vector<ShapeHandle> sensors; ///< Those that it overlapped anywhere on its way, in that order.
    bool onGround = false;            ///< It hit ground, or is wedged between two steep slopes.
    bool onWall = false;
    bool onCeiling = false;
    /// It began inside solids, with no free place on its side of them within its own size. It then only moves
    /// where that takes it no deeper.
    bool stuck = false;
    bool operator==(const SlideResult&) const = default;
};

/// Shapes of any kind, indexed for queries. The time to add, remove or move one grows with the logarithm of
/// their number at most. The same calls give the same results, bit for bit.
///
/// Several threads may call const functions at once. A copy is independent of its original. A number that is
/// NaN or past the limits of a scene throws an Error and changes nothing. So does a stale handle, except in
/// remove() and contains().
class ShapeSet {
public:
    ShapeSet();
    /// The layers say which ignore each other, as a scene's do. All others meet.
    explicit ShapeSet(const std::vector<Layer>& layers);
    /// With the scene's layers, and its shapes as they are drawn. Each shape's tag is its index in the scene.
    explicit ShapeSet(const Scene& scene);
    ShapeSet(const ShapeSet& other);
    /// `other` can then only be assigned to or destroyed.
    ShapeSet(ShapeSet&& other) noexcept;
    ShapeSet& operator=(ShapeSet other) noexcept;
    ~ShapeSet();

    ShapeHandle add(const Geometry& geometry, const ShapeOptions& options = {});
    /// Returns false, and does nothing, if the shape is gone already.
    bool remove(ShapeHandle shape);
    /// Shifts it, whatever is in the way.
    void moveBy(ShapeHandle shape, Vec2 offset);
    void setGeometry(ShapeHandle shape, const Geometry& geometry);

    std::size_t size() const;
    bool contains(ShapeHandle shape) const;
    /// In a set that was just made from a scene, they are in the order of its shapes.
    std::vector<ShapeHandle> handles() const;
    Geometry geometry(ShapeHandle shape) const;
    std::uint64_t tag(ShapeHandle shape) const;
    bool isSensor(ShapeHandle shape) const;

    /// These find the shapes that overlap or touch the argument, in the order of handles().
    std::vector<ShapeHandle> findAt(Vec2 point, const QueryFilter& filter = {}) const;
    std::vector<ShapeHandle> findIn(const Box& box, const QueryFilter& filter = {}) const;
    std::vector<ShapeHandle> findOverlapping(const Geometry& geometry, const QueryFilter& filter = {}) const;

    /// The first shape on the way from `from` to `from + move`. A touch is a hit, so no ray passes a seam or
    /// a joint; but a ray may leave the outline on which it starts.
    std::optional<CastHit> castRay(Vec2 from, Vec2 move, const QueryFilter& filter = {}) const;
    /// The first shape that the moving one would overlap. Skimming past a shape, no deeper than
    /// defaultTolerance, is no hit. A shape without area hits whatever it touches, as a ray does.
    std::optional<CastHit> castShape(const Geometry& geometry, Vec2 move,
                                     const QueryFilter& filter = {}) const;

    /// Where a body ends up that makes `move`, and slides along the solids that it hits for as long as it
    /// touches them. One that begins inside solids is first pushed out. The body is any convex shape with an
    /// area and at most 16 vertices, such as a rect, a circle or a capsule. The set does not change: add the
    /// offset to your body.
    SlideResult moveAndSlide(const Geometry& body, Vec2 move, const SlideOptions& options = {}) const;

private:
    std::unique_ptr<struct ShapeStore> store_;
};

} // namespace carom

template <>
struct std::hash<carom::ShapeHandle> {
    std::size_t operator()(carom::ShapeHandle shape) const noexcept {
        return std::hash<std::uint64_t>{}(shape.id);
    }
};
