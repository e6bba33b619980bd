// The penetration depth of concave shapes is
//   depth = min |d| over all offsets d at which b + d does not overlap a.
// At the best d the shapes touch, so d lies on a track: a segment or an arc of offsets at which a vertex of
// one shape touches the other (see tracks.h). The tracks are tried in order of their distance from d = 0.
// Each is followed outward, skipping the stretches on which two edges overlap, until the shapes are free or
// the track is farther away than the best offset so far.

#include "geometry/penetration.h"

#include "geometry/free_place.h"
#include "geometry/nearest_parts.h"
#include "geometry/tracks.h"
#include "tuning.h"

#include <utility>

namespace carom {
namespace {

// Work is counted in comparisons of two boxes.
constexpr std::size_t workOfATrack = 40;
constexpr std::size_t workOfAPiece = 100; ///< For each piece, in an overlap test of the whole shapes.
constexpr std::size_t maxTracksAtOnce = 4'000'000; ///< Each takes 80 bytes.

std::size_t workAllowed(Effort effort, std::size_t fewerVertices) {
    if (effort == Effort::Hurried)
        return tuning::hurriedDepthWork;
    return fewerVertices > tuning::hugeVertices ? tuning::hugeDepthWork : tuning::depthWork;
}

/// Searches for the shortest offset of `b` that separates it from `a`. Only `b` may have a radius.
class DepthSearch {
public:
    /// `least` is a lower bound on the depth: no shorter offset separates the shapes.
    DepthSearch(const ConvexParts& a, const ConvexParts& b, double least, double tolerance, Effort effort)
        : a_(a), b_(b), radius_(b.skeleton.radius), both_(merged(a.pieceBoxes.box(), b.pieceBoxes.box())),
          noise_(noiseAt(both_)), tolerance_(std::max(tolerance, 2 * noise_)), least_(least),
          fewerVertices_(std::min(a.skeleton.points.size(), b.skeleton.points.size())),
          maxWork_(workAllowed(effort, fewerVertices_)) {}

    /// Searches the tracks for the best() offset. Returns false if it ran out of work or found none.
    bool search() {
        // Rings of doubling width keep a shallow overlap from costing as much as a deep one.
        const auto vertices = static_cast<double>(fewerVertices_);
        double inner = -infinity;
        for (double outer = 2 * least_ + longerSide(both_) / (64 * vertices);
             inner < std::min(bestLength_, farthest()); outer *= 2)
            for (const Candidate& candidate : tracksBetween(std::exchange(inner, outer), outer)) {
                if (!isShorter(candidate.distance))
                    break;
                follow(candidate.track);
                if (work_ > maxWork_)
                    return false;
            }
        return work_ <= maxWork_ && bestLength_ < infinity;
    }

    /// The fallback for a search() that failed: looks for a separating offset along a few directions only.
    void guess() {
        const std::optional<Vec2> offset = nearestFreeOffset(least_, 2 * farthest(), [&](Vec2 at) {
            return !overlappingEdges(at) && !overlap(a_, b_, at, tolerance_ / 2);
        });
        take(offset.value_or(Vec2{farthest(), 0}));
    }

    Vec2 best() const { return best_; }

private:
    struct Candidate {
        double distance = 0;
        TouchTrack track;
    };

    /// An upper bound on the depth: any offset of this length separates the shapes.
    double farthest() const { return length(sizeOf(both_)); }

    /// Whether `distance` beats the best offset by more than rounding. Where two long outlines fit together,
    /// thousands of tracks end at the same offset but for rounding.
    bool isShorter(double distance) const { return distance < bestLength_ - 8 * noise_; }

    void take(Vec2 offset) {
        if (length(offset) < bestLength_) {
            best_ = offset;
            bestLength_ = length(offset);
        }
    }

    /// The tracks whose distance from the offset zero is above `inner` and at most `outer`, the nearest
    /// first.
    std::vector<Candidate> tracksBetween(double inner, double outer) {
        std::vector<Candidate> candidates;
        std::vector<TouchTrack> tracks;
        double reach = std::min(outer, bestLength_) + radius_ + noise_;
        work_ += a_.edgeBoxes.forEachPair(b_.edgeBoxes, {}, reach, [&](Index edgeOfA, Index edgeOfB) {
            tracks.clear();
            addTracks(a_, edgeOfA, b_, edgeOfB, tracks);
            for (const TouchTrack& track : tracks)
                if (const double distance = length(track.at(track.from));
                    distance > inner && distance <= outer) {
                    candidates.push_back({distance, track});
                    work_ += workOfATrack;
                }
            work_ += candidates.size() > maxTracksAtOnce ? maxWork_ : 2;
            reach = work_ > maxWork_ ? -infinity : reach;
        });
        std::stable_sort(candidates.begin(), candidates.end(),
                         [](const Candidate& p, const Candidate& q) { return p.distance < q.distance; });
        return candidates;
    }

    /// Visits pairs of edges that overlap at `offset`, while `visit` returns true.
    template <class Visit>
    void forEachOverlap(Vec2 offset, Visit visit) {
        double reach = radius_;
        work_ += a_.edgeBoxes.forEachPair(b_.edgeBoxes, offset, reach, [&](Index edgeOfA, Index edgeOfB) {
            const Segment still = a_.edge(edgeOfA);
            const Segment moving = b_.edge(edgeOfB);
            const Segment there = shifted(moving, offset);
            const double depth =
                radius_ > 0 ? radius_ - gapBetween(still, there) : crossingDepth(still, there);
            if (depth > tolerance_ && !visit(still, moving))
                reach = -infinity;
        });
    }

    bool overlappingEdges(Vec2 offset) {
        bool found = false;
        forEachOverlap(offset, [&](const Segment&, const Segment&) { return !(found = true); });
        return found;
    }

    /// The parameter at which the edges that overlap at `parameter` stop overlapping; `parameter` itself if
    /// none do.
    double pastOverlaps(const TouchTrack& track, double parameter) {
        double past = parameter;
        int pairsLeft = 8; // One pair is enough to advance, but the best of a few advances much farther.
        forEachOverlap(track.at(parameter), [&](const Segment& still, const Segment& moving) {
            past = std::max(past, nextGraze(track, parameter, still, moving, radius_, noise_));
            work_ += workOfATrack;
            return past <= track.to && --pairsLeft > 0;
        });
        return past;
    }

    /// The track's next parameter after `parameter` at which any two edges start or cease to overlap.
    double nextChange(const TouchTrack& track, double parameter) {
        const Vec2 here = track.at(parameter);
        double next = infinity;
        double reach = radius_ + length(track.at(track.to) - here) + noise_;
        work_ += a_.edgeBoxes.forEachPair(b_.edgeBoxes, here, reach, [&](Index edgeOfA, Index edgeOfB) {
            next = std::min(next,
                            nextGraze(track, parameter, a_.edge(edgeOfA), b_.edge(edgeOfB), radius_, noise_));
            work_ += workOfATrack;
            if (next < track.to)
                reach = radius_ + length(track.at(next) - here) + noise_;
        });
        return next;
    }

    void follow(const TouchTrack& track) {
        const double end = track.to + track.parameterAlong(noise_);
        for (double parameter = track.from; parameter <= end && work_ <= maxWork_;) {
            const Vec2 offset = track.at(parameter);
            if (!isShorter(length(offset)))
                return;
            if (const double past = pastOverlaps(track, parameter); past > parameter) {
                parameter = past;
                continue;
            }
            // Shapes can also overlap with no edges crossing: one inside the other, or with sides in line.
            work_ += workOfAPiece * (a_.pieces.size() + b_.pieces.size());
            if (length(offset) >= least_ - noise_ && !overlap(a_, b_, offset, tolerance_))
                return take(offset);
            parameter = nextChange(track, parameter);
        }
    }

    const ConvexParts& a_;
    const ConvexParts& b_;
    double radius_;
    Box both_;
    double noise_;
    double tolerance_;
    double least_;
    std::size_t fewerVertices_;
    std::size_t maxWork_;
    Vec2 best_;
    double bestLength_ = infinity;
    std::size_t work_ = 0;
};

} // namespace

Separation penetration(const ConvexParts& a, const ConvexParts& b, const Separation& deepest,
                       double tolerance, Effort effort) {
    if (a.skeleton.radius > 0)
        return swapped(penetration(b, a, swapped(deepest), tolerance, effort));
    // The depth of the deepest two parts is a lower bound, so their move is the answer if it separates the
    // whole shapes. That does not hold for two lines that cross at a vertex, whose depth is only an estimate.
    const bool bothLines = a.isLine() && b.isLine();
    const double near = std::max(tolerance, 2 * noiseAt(merged(a.pieceBoxes.box(), b.pieceBoxes.box())));
    if (-deepest.distance <= near || (!bothLines && !overlap(a, b, deepest.normal * -deepest.distance, near)))
        return deepest;

    DepthSearch way(a, b, bothLines ? 2 * near : -deepest.distance, tolerance, effort);
    const bool finished = way.search();
    if (!finished)
        way.guess();
    // As for convex shapes, the contact point is halfway back from where they last touch.
    const Vec2 offset = way.best();
    return {-length(offset), unit(offset) + Vec2{}, nearestParts(a, b, offset, near).point - offset / 2,
            !finished};
}

} // namespace carom
