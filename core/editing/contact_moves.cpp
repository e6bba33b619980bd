#include "editing/contact_moves.h"

#include "geometry/free_place.h"
#include "geometry/nearest_parts.h"
#include "spatial/box_tree.h"

namespace carom {
namespace {

/// Normals point away from what stands still.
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

/// The move that closes the nearest contact and, if `both`, the nearest one that faces another way.
Vec2 closingMove(const std::vector<Separation>& near, bool both) {
    const Separation& a = near[0];
    for (const Separation& b : near)
        if (const double sine = cross(a.normal, b.normal); both && std::abs(sine) > 0.25)
            return (perpendicular(a.normal) * b.distance - perpendicular(b.normal) * a.distance) / sine;
    return a.normal * -a.distance;
}

struct Stop {
    double fraction = 1;
    Vec2 normal;
};

/// The distance between convex pieces is convex along a straight move, so Newton's method from the start
/// never overshoots. It aims for an overlap of `hair`, which tells a real hit from sliding past a corner.
std::optional<Stop> firstStop(const Piece& still, const Piece& piece, Vec2 move, double hair) {
    double fraction = 0;
    std::optional<Stop> stop;
    for (int step = 0; step < 60; ++step) {
        const Separation found = separation(still, moved(piece, move * fraction));
        const double closing = -dot(move, found.normal);
        if (closing <= 1e-12 * length(move))
            return std::nullopt;
        stop = {std::max(fraction + found.distance / closing, 0.0), found.normal};
        if (found.distance < -hair / 2)
            break;
        fraction += (found.distance + hair) / closing;
        if (fraction > 1)
            return std::nullopt;
    }
    return stop;
}

std::optional<Stop> firstStop(std::span<const Geometry> group, const Surroundings& around, Vec2 offset,
                              Vec2 move, double tolerance) {
    std::optional<Stop> first;
    for (std::size_t mover = 0; mover < group.size(); ++mover) {
        const Geometry here = translated(group[mover], offset);
        const ConvexParts parts = convexPartsOf(here);
        const Box swept = merged(bounds(here), shifted(bounds(here), move));
        const double hair = std::max(tolerance / 2, 1e-13 * (length(swept.max) + longerSide(swept)));
        for (const Geometry& other : around(mover, grown(swept, hair))) {
            const ConvexParts still = convexPartsOf(other);
            if (nearestParts(other, here, 2 * hair).distance < -2 * hair)
                continue;
            still.pieceBoxes.forEachPair(
                parts.pieceBoxes, move / 2, length(move) / 2 + 2 * hair, [&](Index i, Index j) {
                    const Piece& p = still.pieces[i];
                    const Piece& q = parts.pieces[j];
                    if (overlaps(p.box, grown(merged(q.box, shifted(q.box, move)), hair)))
                        if (const auto stop = firstStop(p, q, move, hair);
                            stop && (!first || stop->fraction < first->fraction))
                            first = stop;
                });
        }
    }
    return first;
}

/// A tip can slip through the very joint of two segments, where neither piece alone stops it.
bool entersAnything(std::span<const Geometry> group, const Surroundings& around, Vec2 from, Vec2 to,
                    double tolerance) {
    for (std::size_t mover = 0; mover < group.size(); ++mover) {
        const Geometry there = translated(group[mover], to);
        const double depth = tolerance + 1e-12 * length(bounds(there).max);
        for (const Geometry& other : around(mover, bounds(there)))
            if (nearestParts(other, there, depth).distance < -depth &&
                nearestParts(other, translated(group[mover], from), depth).distance >= -depth)
                return true;
    }
    return false;
}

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

Vec2 slide(std::span<const Geometry> group, const Surroundings& around, Vec2 from, Vec2 to,
           double tolerance) {
    const double negligible = 1e-4 * length(to - from);
    Vec2 offset = from;
    // Moves as far as it can, and returns the normal of what stopped it.
    const auto advance = [&](Vec2 move) -> std::optional<Vec2> {
        const std::optional<Stop> stop = firstStop(group, around, offset, move, tolerance);
        const Vec2 next = offset + move * (stop ? stop->fraction : 1);
        if (entersAnything(group, around, offset, next, tolerance))
            return unit(-move);
        offset = next;
        return stop ? std::optional(stop->normal) : std::nullopt;
    };
    for (int round = 0; round < 32; ++round) {
        std::optional<Vec2> normal = advance(to - offset);
        if (!normal)
            return to;
        // Two tries: the surface just met, and then whatever blocks the way along that.
        const Vec2 stoppedAt = offset;
        for (int surface = 0; surface < 2 && normal && length(offset - stoppedAt) <= negligible; ++surface)
            normal = advance(perpendicular(*normal) * dot(to - offset, perpendicular(*normal)));
        if (length(offset - stoppedAt) <= negligible)
            break;
    }
    // Sliding leaves a curved surface by a little; end on it.
    return advance(to - offset) ? offset : to;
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
