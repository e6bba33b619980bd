#include "editing/contact_moves.h"

#include "geometry/free_place.h"
#include "geometry/nearest_parts.h"
#include "queries/slide.h"
#include "spatial/box_tree.h"

namespace carom {
namespace {

/// The separations of the group, moved by `offset`, from the shapes around it whose gap or overlap is at most
/// `reach`, the nearest first. Normals point away from the stationary shape.
std::vector<Separation> contactsWithin(std::span<const Geometry> group, Vec2 offset,
                                       const Surroundings& around, double reach) {
    std::vector<Separation> near;
    for (std::size_t mover = 0; mover < group.size(); ++mover) {
        const Geometry moved = translated(group[mover], offset);
        for (const Geometry& other : around(mover, grown(bounds(moved), reach)))
            if (const Separation found = nearestParts(other, moved); std::abs(found.distance) <= reach)
                near.push_back(found);
    }
    std::stable_sort(near.begin(), near.end(), [](const Separation& a, const Separation& b) {
        return std::abs(a.distance) < std::abs(b.distance);
    });
    return near;
}

/// The move m that closes the nearest contact a and, if `both`, also the nearest contact b whose normal is
/// not nearly parallel to a's. It solves
///   dot(m, a.normal) = -a.distance,  dot(m, b.normal) = -b.distance.
Vec2 closingMove(const std::vector<Separation>& near, bool both) {
    const Separation& a = near[0];
    for (const Separation& b : near)
        if (const double sine = cross(a.normal, b.normal); both && std::abs(sine) > 0.25)
            return (perpendicular(a.normal) * b.distance - perpendicular(b.normal) * a.distance) / sine;
    return a.normal * -a.distance;
}

/// The surroundings of a group that is dragged as one body.
class DragTerrain final : public Terrain {
public:
    DragTerrain(std::span<const Geometry> group, const Surroundings& around, double tolerance)
        : group_(group), movers_(listOf(group, [](const Geometry& one) { return FacedShape(one); })),
          around_(around), tolerance_(tolerance) {}

    void sweepFrom(Vec2 offset, ShapeSweep& sweep) override {
        for (std::size_t index = 0; index < movers_.size(); ++index) {
            FacedShape& mover = movers_[index];
            mover.offset = start + offset;
            const Box swept = merged(mover.box(), shifted(mover.box(), sweep.move * sweep.limit));
            const bool isThin = mover.thickness() <= tolerance_;
            for (const Geometry& other : around_(index, grown(swept, tolerance_))) {
                const FacedShape still = prepared(other);
                ShapeSweep tried = sweep;
                // A point or a line that rests on a line is on neither side of it, and one on the cut between
                // two convex pieces is in neither. So such a mover is kept at 0.9 of the tolerance, which
                // still counts as a touch.
                const bool keepsOff = isThin && (still.cut || still.thickness() <= tolerance_);
                tried.rules.padding = keepsOff ? 0.9 * tolerance_ : 0;
                tried.test(still, mover, 0);
                if (tried.stop != sweep.stop && !overlapsAlready(other, still, index))
                    sweep = tried;
            }
        }
    }

    Vec2 start; ///< The group's offset at the start of a slide.

private:
    /// The geometry as a FacedShape, cached if it has many vertices. A slide along a curve meets the same
    /// shape again and again, and decomposing it is slow.
    FacedShape prepared(const Geometry& geometry) {
        if (countVertices(geometry) <= fewVertices)
            return FacedShape(geometry);
        for (const auto& [known, shape] : large_)
            if (known == geometry)
                return shape;
        return large_.emplace_back(geometry, FacedShape(geometry)).second;
    }

    bool overlapsAlready(const Geometry& other, const FacedShape& still, std::size_t index) const {
        const FacedShape& mover = movers_[index];
        const auto partsOf = [](const Geometry& geometry, const FacedShape& shape) {
            return shape.cut ? std::shared_ptr<const ConvexParts>(shape.cut, &shape.cut->parts)
                             : std::make_shared<const ConvexParts>(convexPartsOf(geometry));
        };
        return overlap(*partsOf(other, still), *partsOf(group_[index], mover), mover.offset, tolerance_);
    }

    std::vector<std::pair<Geometry, FacedShape>> large_;
    std::span<const Geometry> group_;
    std::vector<FacedShape> movers_;
    const Surroundings& around_;
    double tolerance_;
};

} // namespace

std::optional<Vec2> moveToContact(std::span<const Geometry> group, const Surroundings& around, double reach) {
    // Curved outlines need a few rounds to close two contacts at once.
    for (const bool both : {true, false}) {
        Vec2 offset;
        for (int round = 0; round < 12 && length(offset) <= 2 * reach; ++round) {
            const std::vector<Separation> near = contactsWithin(group, offset, around, reach);
            if (near.empty())
                break;
            const Vec2 move = closingMove(near, both);
            offset += move;
            if (length(move) <= 1e-9 * reach)
                return offset;
        }
    }
    return std::nullopt;
}

std::optional<Rect> laidOnSlope(const Rect& box, const Surroundings& around, double reach) {
    const Vec2 centre = centreOf(bounds(box));
    for (const Geometry& other : around(0, grown(bounds(box), reach))) {
        const Separation found = separation(other, Point{centre});
        bool isOnFace = false;
        forEachEdge(
            skeletonOf(other).points, !std::holds_alternative<Polyline>(other), [&](Vec2 from, Vec2 to) {
                isOnFace = isOnFace || (from != to && std::abs(dot(unit(to - from), found.normal)) < 1e-9);
            });
        const double degrees = degreesOf(found.normal);
        if (!isOnFace || found.distance < -reach || std::abs(std::remainder(degrees, 90.0)) < 1e-6 ||
            separation(other, box).distance > reach)
            continue;
        Rect laid = box;
        laid.rotation += std::remainder(degrees - box.rotation, 90.0);
        const Vec2 across = unrotated(found.normal, direction(laid.rotation));
        const double half = (std::abs(across.x * box.width) + std::abs(across.y * box.height)) / 2;
        return std::get<Rect>(translated(laid, found.normal * (half - found.distance)));
    }
    return std::nullopt;
}

Vec2 slide(std::span<const Geometry> group, const Surroundings& around, Vec2 from, Vec2 to,
           double tolerance) {
    Box reached = emptyBox;
    for (const Geometry& one : group)
        reached = merged(reached, grown(shifted(bounds(one), to), length(to - from)));
    const double noise = castNoiseAt(reached);
    // A low `mostRounds` keeps the drag quick along a curve of very many edges.
    const SlideRules rules{
        .slop = std::max(tolerance / 2, 8 * noise), .noise = noise, .homes = true, .mostRounds = 256};
    DragTerrain terrain(group, around, 2 * rules.slop);
    // A slide goes straight on past the end of a surface, so each round aims at the pointer anew.
    terrain.start = from;
    for (int round = 1;; ++round) {
        const SlidePath path = slideThrough(terrain, to - terrain.start, rules);
        if (path.stops.empty())
            return to;
        // Sliding leaves a curved surface by a little, so the group ends where it last touched.
        if (round == 32 ||
            (round > 1 && length(path.offset - path.stops[0].offset) <= 1e-4 * length(to - from)))
            return terrain.start + path.stops.back().offset;
        terrain.start += path.offset;
    }
}

Separated separate(std::span<const Geometry> shapes, const Surroundings& around,
                   const std::function<bool(std::size_t, std::size_t)>& meet, double tolerance) {
    Separated result{std::vector<Vec2>(shapes.size())};
    const auto now = [&](std::size_t shape) { return translated(shapes[shape], result.offsets[shape]); };
    const double enough = tolerance / 4 + 1e-13;
    const std::size_t rounds = std::clamp<std::size_t>(400'000 / (shapes.size() + 1), 4, 2000);
    for (std::size_t round = 0; round < rounds && !result.complete; ++round) {
        result.complete = true;
        std::vector<Box> boxes;
        for (std::size_t shape = 0; shape < shapes.size(); ++shape)
            boxes.push_back(bounds(now(shape)));
        // If a few rounds were not enough, this is a crowd, which over-relaxation opens up much sooner.
        const double overRelaxation = round < 8 ? 1 : 1.8;
        std::size_t pairsLeft = 50 * shapes.size();
        BoxTree(boxes).forEachPair([&](Index a, Index b) {
            if (const Separation found = meet(a, b) ? separation(now(a), now(b), tolerance) : Separation{};
                found.distance < -enough) {
                result.offsets[a] += found.normal * (overRelaxation * found.distance / 2);
                result.offsets[b] -= found.normal * (overRelaxation * found.distance / 2);
                result.complete = false;
            }
            return result.complete || pairsLeft-- > 0;
        });
        for (std::size_t shape = 0; shape < shapes.size(); ++shape)
            for (const Geometry& other : around(shape, bounds(now(shape))))
                if (const Separation found = separation(other, now(shape), tolerance);
                    found.distance < -enough) {
                    result.offsets[shape] -= found.normal * found.distance;
                    result.complete = false;
                }
    }
    constexpr std::size_t maxToSearch = 64;
    if (result.complete || shapes.size() > maxToSearch)
        return result;

    result.complete = true;
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        const auto isFree = [&](const Geometry& candidate) {
            std::vector<Geometry> others = around(shape, bounds(candidate));
            for (std::size_t other = 0; other < shapes.size(); ++other)
                if (other != shape && meet(shape, other))
                    others.push_back(now(other));
            return std::all_of(others.begin(), others.end(), [&](const Geometry& other) {
                return nearestParts(other, candidate, enough).distance >= -enough;
            });
        };
        if (isFree(now(shape)))
            continue;
        // A shape that is wedged between others is only pushed to and fro, so search for a free place.
        const double size = std::max(longerSide(bounds(shapes[shape])), 1e-3);
        const std::optional<Vec2> way = nearestFreeOffset(
            size / 8, size * 1e5, [&](Vec2 offset) { return isFree(translated(shapes[shape], offset)); });
        result.offsets[shape] = way.value_or(result.offsets[shape]);
        result.complete = result.complete && way;
    }
    return result;
}

} // namespace carom
