#include "lint/fix_candidates.h"

#include "editing/snapping.h"
#include "geometry/congruence.h"
#include "geometry/nearest_parts.h"
#include "lint/roundness.h"

namespace carom {
namespace {

using Rank = Candidate::Rank;

/// In pixels. A finding is measured on a lattice, so its shift can be off by a little less than this.
constexpr double shiftError = 1e-4;

/// Whether the map has the collider as a round shape. An ellipse becomes a polygon in a Level, but moving
/// single vertices of that would dent it.
bool isRoundInItsFile(const Level& level, Index collider) {
    const Site site = level.siteOf(collider);
    const Index source = site.isInMap() ? level.map->parts[site.part].source : noIndex;
    return source != noIndex && skeletonOf(level.map->sources[source].outline).radius > 0;
}

Vec2 nearestOf(const std::vector<Vec2>& points, Vec2 target) {
    return std::ranges::min(points, {}, [&](Vec2 point) { return length(point - target); });
}

/// Proposes ways to move or reshape one of a finding's two solids so that the seam closes. It works in the
/// frame of that solid's PixelGrid.
class Reshaper {
public:
    /// `own` is the solid to change, and `shift` is the move that would make it flush with `other`.
    Reshaper(const Level& level, const Finding& finding, Index own, Index other, Vec2 shift)
        : own_(own), geometry_(level.colliders[own].geometry), other_(level.colliders[other].geometry),
          grid_(level, own), points_(listOf(keyPointsOf(geometry_), grid_.fromWorld)),
          others_(listOf(keyPointsOf(level.colliders[other].geometry), grid_.fromWorld)),
          place_(grid_.fromWorld(finding.place)), shift_(grid_.fromWorld.linear(shift)),
          axis_(std::abs(shift_.x) > std::abs(shift_.y) ? 0 : 1), near_(points_.size()) {
        const auto* rect = std::get_if<Rect>(&geometry_);
        bends_ = rect ? std::remainder(rect->rotation, 90) == 0
                      : countVertices(geometry_) > 0 && !isRoundInItsFile(level, own);
        isRound_ = skeletonOf(geometry_).radius > 0 || isRoundInItsFile(level, own);
        markNear(finding, level.slip());
    }

    std::vector<Candidate> candidates() const {
        std::vector<Candidate> found;
        const auto offer = [&](std::optional<Candidate> candidate) {
            // A tile has many neighbours, so its shape never leaves the tile's borders or whole pixels to
            // suit one of them.
            if (candidate && !(grid_.isOfTile && candidate->rank > Rank::ToPixels))
                found.push_back(std::move(*candidate));
        };
        if (std::optional<Candidate> cornered = bent([&](Vec2 point, bool) {
                return Vec2{grid_.borderNear(point.x, 0).value_or(point.x),
                            grid_.borderNear(point.y, 1).value_or(point.y)};
            })) {
            cornered->rank = Rank::ToCorners;
            offer(cornered);
        }
        offer(snappedAcross());
        offer(snappedAllOver());
        offer(bent([&](Vec2 point, bool isNear) {
            return isNear && !std::holds_alternative<Rect>(geometry_)
                       ? Vec2{grid_.snapped(point.x, 0), grid_.snapped(point.y, 1)}
                       : point;
        }));
        const double across = dot(shift_, shift_) / along(shift_, axis_);
        offer(bent([&](Vec2 point, bool isNear) { return isNear ? point + onAxis(axis_, across) : point; }));
        offer(bent([&](Vec2 point, bool isNear) { return isNear ? laidAgainstOther(point) : point; }));
        const Vec2 end = nearestOf(points_, place_);
        offer(withVertexAt(end, nearestOf(others_, end)));
        offer(withVertexAt(end, end + shift_));
        // Pulled toward the corner of one tile, a round shape would sink into the next.
        if (!isRound_ || std::abs(along(shift_, 1 - axis_)) < shiftError * grid_.pixel)
            offer(movedTo(listOf(points_, [&](Vec2 point) { return point + shift_; })));
        return found;
    }

    /// Snaps the vertices at the finding to whole pixels, only along the axis on which the seam is open.
    std::optional<Candidate> snappedAcross() const {
        return bent([&](Vec2 point, bool isNear) {
            return isNear ? point +
                                onAxis(axis_, grid_.snapped(along(point, axis_), axis_) - along(point, axis_))
                          : point;
        });
    }

    /// Snaps every vertex to whole pixels. Closing only the crack could turn another misplaced vertex into a
    /// step.
    std::optional<Candidate> snappedAllOver() const {
        std::optional<Candidate> candidate = bent([&](Vec2 point, bool) {
            return Vec2{grid_.snapped(point.x, 0), grid_.snapped(point.y, 1)};
        });
        if (candidate && !grid_.isOfTile)
            candidate->rank = Rank::AllOver;
        return candidate;
    }

private:
    /// Moves a vertex onto the other solid, if that is within a slip. This closes a crack whose width varies.
    /// A rect's vertex stays, since it would take a whole side with it.
    Vec2 laidAgainstOther(Vec2 point) const {
        const Separation gap = nearestParts(Point{grid_.toWorld(point)}, other_);
        return gap.distance > 0 && gap.distance < grid_.slip && !std::holds_alternative<Rect>(geometry_)
                   ? point + grid_.fromWorld.linear(gap.normal * gap.distance)
                   : point;
    }

    /// Moves a single vertex, such as the loose end of a line, to `target`. That tilts an edge, so it ranks
    /// below a change that keeps the edge level.
    std::optional<Candidate> withVertexAt(Vec2 vertex, Vec2 target) const {
        if (std::holds_alternative<Rect>(geometry_) || length(target - vertex) >= grid_.slip)
            return std::nullopt;
        std::optional<Candidate> candidate =
            bent([&](Vec2 point, bool) { return point == vertex ? target : point; });
        if (candidate)
            candidate->rank = std::max(candidate->rank, Rank::OffBorder);
        return candidate;
    }

    /// Sets `near_` for the ends of the edge that is at the finding.
    void markNear(const Finding& finding, double slip) {
        const auto distanceOf = [&](std::size_t edge) {
            return length(place_ -
                          closestOnSegment(place_, edgeOf(points_, edge).from, edgeOf(points_, edge).to));
        };
        const auto runsAcross = [&](std::size_t edge) {
            const Vec2 run = edgeOf(points_, edge).to - edgeOf(points_, edge).from;
            return std::abs(along(run, axis_)) < 2 * std::abs(along(run, 1 - axis_));
        };
        const std::size_t edges = points_.size() - (std::holds_alternative<Polyline>(geometry_) ? 1 : 0);
        std::size_t nearest = 0;
        for (std::size_t edge = 0; edge < edges; ++edge)
            nearest = std::pair(!runsAcross(edge), distanceOf(edge)) <
                              std::pair(!runsAcross(nearest), distanceOf(nearest))
                          ? edge
                          : nearest;
        const std::array ends{nearest, (nearest + 1) % points_.size()};
        for (const std::size_t end : ends)
            near_[end] = finding.rule == Rule::Crack
                             ? nearestParts(Point{grid_.toWorld(points_[end])}, other_).distance < slip
                             : length(points_[end] - place_) < slip;
        // A level edge stays level.
        if (near_[ends[0]] == near_[ends[1]] ||
            std::abs(along(points_[ends[0]] - points_[ends[1]], axis_)) < 1e-9)
            near_[ends[0]] = near_[ends[1]] = true;
    }

    /// The candidate in which each vertex goes to `move(vertex, isAtTheFinding)`. Empty if the solid's
    /// vertices cannot move one by one, or none moves.
    template <class Move>
    std::optional<Candidate> bent(Move move) const {
        std::vector<Vec2> points = points_;
        for (std::size_t i = 0; i < points.size(); ++i)
            points[i] = move(points[i], near_[i]);
        return bends_ ? movedTo(points) : std::nullopt;
    }

    /// The whole pixel, or the coordinate of the other solid, that a moved coordinate was meant to reach.
    double tidied(double coordinate, int axis) const {
        const auto isAt = [&](double target) {
            return std::abs(target - coordinate) < shiftError * grid_.pixel;
        };
        const auto theirs =
            std::ranges::find_if(others_, [&](Vec2 point) { return isAt(along(point, axis)); });
        const double target = theirs == others_.end() ? coordinate : along(*theirs, axis);
        const double whole = roundedTo(coordinate, grid_.pixel);
        return grid_.roundness(target, axis) > 0 || (theirs == others_.end() && isAt(whole)) ? whole : target;
    }

    /// The length of outline that moves with one vertex, by which Candidate::sweep weighs that vertex's move.
    double outlineAt(std::size_t point) const {
        const std::size_t count = points_.size();
        const Vec2 size = sizeOf(bounds(geometry_));
        return bends_ ? (length(points_[(point + 1) % count] - points_[point]) +
                         length(points_[(point + count - 1) % count] - points_[point])) /
                            2
                      : 2 * (size.x + size.y) / static_cast<double>(count);
    }

    std::optional<Candidate> movedTo(const std::vector<Vec2>& points) const {
        Candidate candidate{{}, Rank::ToPixels};
        std::vector<Vec2> inWorld = keyPointsOf(geometry_);
        const Vec2 first = inWorld[0];
        for (std::size_t i = 0; i < points.size(); ++i) {
            Vec2 tidy;
            for (const int axis : {0, 1}) {
                const double before = along(points_[i], axis);
                const bool moves = std::abs(along(points[i], axis) - before) > 1e-9;
                const double after = moves ? tidied(along(points[i], axis), axis) : before;
                tidy += onAxis(axis, after);
                if (const int roundness = grid_.roundness(after, axis); std::abs(after - before) > 1e-9)
                    candidate.rank = std::max(candidate.rank, roundness == 0 ? Rank::BetweenPixels
                                                              : roundness < grid_.roundness(before, axis)
                                                                  ? Rank::OffBorder
                                                                  : Rank::ToPixels);
            }
            if (length(tidy - points_[i]) < 1e-9)
                continue;
            candidate.sweep += length(tidy - points_[i]) * outlineAt(i);
            inWorld[i] = grid_.toWorld(tidy);
        }
        const Vec2 shift = inWorld[0] - first;
        // The vertices of a round shape are seldom on whole pixels, so it is ranked by its bounds.
        if (const Vec2 corner = grid_.fromWorld(bounds(geometry_).min + shift);
            isRound_ && !grid_.isOfTile && grid_.roundness(along(corner, axis_), axis_) > 0)
            candidate.rank = Rank::ToPixels;
        // A vertex that has come to lie on the next is dropped.
        for (std::size_t i = inWorld.size(); std::holds_alternative<Polygon>(geometry_) && bends_ && i-- > 0;)
            if (inWorld.size() > 3 && length(inWorld[i] - inWorld[(i + 1) % inWorld.size()]) < 1e-9)
                inWorld.erase(inWorld.begin() + static_cast<std::ptrdiff_t>(i));
        candidate.changes.push_back({own_, !bends_ ? translated(geometry_, shift)
                                           : std::holds_alternative<Rect>(geometry_)
                                               ? rectOf(boxAround(inWorld))
                                               : withVertices(geometry_, inWorld)});
        return candidate.sweep > 0 ? std::optional(candidate) : std::nullopt;
    }

    Index own_;
    const Geometry& geometry_;
    const Geometry& other_;
    PixelGrid grid_;
    std::vector<Vec2> points_;
    std::vector<Vec2> others_; ///< The points of the other solid.
    Vec2 place_;
    Vec2 shift_;
    int axis_;               ///< The axis along which the seam is open: 0 for x, 1 for y.
    std::vector<bool> near_; ///< Which points are at the finding.
    bool bends_ = false;     ///< Whether the solid's points can move one by one.
    bool isRound_ = false;
};

/// Snaps the finding's solids to whole pixels, together with every chain of off-pixel objects that adjoins
/// them. Solids that are off by the same amount are flush with each other, so snapping one alone would open a
/// new seam.
std::optional<Candidate> snappedTogether(const Level& level, const BoxTree& tree, const Finding& finding) {
    constexpr std::size_t mostSolids = 16;
    Candidate all{{}, Rank::WithNeighbours};
    std::vector<Index> members{finding.shape, finding.other};
    for (std::size_t next = 0; next < members.size(); ++next) {
        const Index member = members[next];
        const std::optional<Candidate> own =
            PixelGrid(level, member).isOfTile
                ? std::nullopt
                : Reshaper(level, finding, member, finding.other, finding.shift).snappedAllOver();
        if (!own)
            continue;
        if (all.changes.size() == mostSolids)
            return std::nullopt;
        all.changes.push_back(own->changes[0]);
        all.sweep += own->sweep;
        const Geometry& geometry = level.colliders[member].geometry;
        tree.search(grown(bounds(geometry), level.slip()), [&](Index other) {
            if (level.colliders[other].isSolid() && std::ranges::count(members, other) == 0 &&
                nearestParts(geometry, level.colliders[other].geometry).distance < level.slip())
                members.push_back(other);
            return true;
        });
    }
    return all.changes.size() > 1 ? std::optional(all) : std::nullopt;
}

} // namespace

std::vector<Candidate> candidatesFor(const Level& level, const BoxTree& bounds, const Finding& finding) {
    if (!finding.isSeam() || finding.flaw == Flaw::Outgrown)
        return {};
    const Reshaper blamed(level, finding, finding.shape, finding.other, finding.shift);
    const Reshaper other(level, finding, finding.other, finding.shape, -finding.shift);
    std::vector<Candidate> candidates = blamed.candidates();
    std::ranges::move(other.candidates(), std::back_inserter(candidates));
    // Both may have strayed from the same pixel.
    for (const auto snap : {&Reshaper::snappedAcross, &Reshaper::snappedAllOver})
        if (const auto a = (blamed.*snap)(), b = (other.*snap)(); a && b)
            candidates.push_back(
                {{a->changes[0], b->changes[0]}, std::max(a->rank, b->rank), a->sweep + b->sweep});
    if (const std::optional<Candidate> together = snappedTogether(level, bounds, finding))
        candidates.push_back(*together);
    std::ranges::stable_sort(candidates, {}, [](const Candidate& candidate) {
        return std::pair(candidate.rank, std::rint(candidate.sweep * 1e6));
    });
    return candidates;
}

} // namespace carom
