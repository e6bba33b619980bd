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
    std::uint64_t tag = 0; ///< User data, such as the number of an entity.
    /// How far the outline may be off, as a length, such as when its file has few digits. See
    /// SlideOptions::slop.
    double rounding = 0;
    /// It stops a sliding body only from above, and only where it is ground. If moveBy() lifts it, it takes
    /// up the bodies that it meets, at any speed. Casts and finds meet it as any other shape.
    bool oneWay = false;
};

/// Which shapes a query looks at.
struct QueryFilter {
    /// The query finds only shapes that collide with this layer. If absent, it finds shapes on every layer.
    std::optional<std::string> layer{};
    bool solids = true;
    bool sensors = false;
    ShapeHandle ignored{}; ///< A shape to skip, such as the caller's own. The handle may be stale.
    /// If set, a shape that passes the other tests is found only if this returns true. It may be called
    /// several times for one shape, and must not change the set.
    std::function<bool(ShapeHandle)> accepts{};
};

struct CastHit {
    ShapeHandle shape;
    double time = 0; ///< The fraction of the move, from 0 to 1, that was made before the hit.
    Vec2 point;      ///< Where the two touch: the middle of the stretch that they share.
    Vec2 normal;     ///< The unit direction out of the shape that was hit.
    /// The shapes overlap before the move. The time is then 0, and the point and the normal are only a guide.
    bool startedInside = false;
    bool operator==(const CastHit&) const = default;
};

/// A move that a shape has made.
struct ShapeMove {
    ShapeHandle shape;
    Vec2 offset;
};

struct SlideOptions {
    /// The direction against gravity, such as (0, -1). If it is set, ground holds the body still and steep
    /// slopes cannot be climbed. If it is zero, the level is seen from above and every surface is a wall.
    Vec2 up{};
    double maxSlope = 50; ///< Degrees, from 0 to 89: the steepest ground, and the steepest ceiling.
    /// Unless the move rises, the body ends on ground that is at most this far below it. Set it while the
    /// body is on the ground, so that it walks down a slope without hopping.
    double snapDistance = 0;
    /// A length. The body slides over a step this low as if the surface were flat, and may overlap a solid by
    /// this much. It is capped at a quarter of the body's thickness. The default is a thousandth of that
    /// thickness, plus twice the largest rounding of any shape that the set has had.
    std::optional<double> slop{};
    QueryFilter filter{}; ///< Its `solids` and `sensors` are not read.
    /// A length. With `up`, a body that walks on the ground climbs a ledge this high. With `snapDistance`
    /// too, it keeps to the ground down one.
    double stepHeight = 0;
    /// The platforms that have moved since the body's last slide, and how far. Each carries the body if that
    /// stood on it, and pushes the body if that was in its way, however thin or fast it is. Stale handles are
    /// passed over.
    std::vector<ShapeMove> platforms{};
};

struct SlideResult {
    Vec2 offset; ///< How far the body got.
    /// The hits that pushed the body out (these have `startedInside`), deflected it or stopped it, in that
    /// order. A solid that it met with two normals is listed twice.
    std::vector<CastHit> hits;
    /// The sensors that the body overlapped anywhere on its way, in the order in which it met them.
    std::vector<ShapeHandle> sensors;
    bool onGround = false; ///< The body hit ground, or is wedged between two steep slopes.
    bool onWall = false;
    bool onCeiling = false;
    /// The body began inside solids, and there was no free place on its side of them within its own size. It
    /// then only makes moves that take it no deeper. It is also stuck if one of the `platforms` crushes it.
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
    /// An empty set. `layers` says which layers ignore each other, as in a scene; all others collide.
    explicit ShapeSet(const std::vector<Layer>& layers);
    /// A set with the scene's layers, and its shapes as they are drawn. Each shape's tag is its index in the
    /// scene.
    explicit ShapeSet(const Scene& scene);
    ShapeSet(const ShapeSet& other);
    /// After the move, `other` can only be assigned to or destroyed.
    ShapeSet(ShapeSet&& other) noexcept;
    ShapeSet& operator=(ShapeSet other) noexcept;
    ~ShapeSet();

    ShapeHandle add(const Geometry& geometry, const ShapeOptions& options = {});
    /// Removes a shape. Returns false, and does nothing, if it is gone already.
    bool remove(ShapeHandle shape);
    /// Moves a shape, without testing for collisions. To put a one-way platform elsewhere without lifting
    /// anything, use setGeometry().
    void moveBy(ShapeHandle shape, Vec2 offset);
    void setGeometry(ShapeHandle shape, const Geometry& geometry);

    std::size_t size() const;
    bool contains(ShapeHandle shape) const;
    /// The handles of all the shapes. In a set that was just made from a scene, they are in the order of its
    /// shapes.
    std::vector<ShapeHandle> handles() const;
    Geometry geometry(ShapeHandle shape) const;
    std::uint64_t tag(ShapeHandle shape) const;
    bool isSensor(ShapeHandle shape) const;
    bool isOneWay(ShapeHandle shape) const;

    /// findAt(), findIn() and findOverlapping() return the shapes that overlap or touch the argument, in the
    /// order of handles().
    std::vector<ShapeHandle> findAt(Vec2 point, const QueryFilter& filter = {}) const;
    std::vector<ShapeHandle> findIn(const Box& box, const QueryFilter& filter = {}) const;
    std::vector<ShapeHandle> findOverlapping(const Geometry& geometry, const QueryFilter& filter = {}) const;

    /// The first shape on the way from `from` to `from + move`. A touch is a hit, so no ray slips between two
    /// shapes or edges that meet; but a ray may leave the outline on which it starts.
    std::optional<CastHit> castRay(Vec2 from, Vec2 move, const QueryFilter& filter = {}) const;
    /// The first shape that the moving one would overlap. Skimming past a shape, no deeper than
    /// defaultTolerance, is no hit. A shape without area hits whatever it touches, as a ray does.
    std::optional<CastHit> castShape(const Geometry& geometry, Vec2 move,
                                     const QueryFilter& filter = {}) const;

    /// Where a body ends up that makes `move`, and slides along the solids that it hits for as long as it
    /// touches them. One that begins inside solids is first pushed out. The body is any convex shape with an
    /// area and at most 16 vertices, such as a rect, a circle or a capsule. No shape of the set changes: add
    /// the offset to your body. While a one-way platform moves, the set notes where each slide ends, so that
    /// one move of the platform lifts a body only once.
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
