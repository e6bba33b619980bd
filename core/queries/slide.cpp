#include "queries/slide.h"

#include "queries/bend.h"
#include "queries/push_out.h"
#include "queries/stairs.h"

#include <utility>

namespace carom {
namespace {

/// A body that has met this many surfaces without advancing is trapped in a corner.
constexpr std::size_t mostStopsInOnePlace = 6;

/// The straight part of the path that the body is on now.
struct SlideCourse {
    Vec2 step; ///< The displacement that uses up the rest of the move, if the path stays straight.
    std::optional<SweepStop> surface{}; ///< The surface that deflects the move into `step`, if any.
    /// The corner round which the body turned on to `surface`. Set only while that surface is not yet
    /// recorded as a stop.
    std::optional<Vec2> turnedAt{};
    /// A shape that the step is known only to touch, so the sweep may skip it.
    std::optional<Index> passed{};
};

class SlideSolver {
public:
    SlideSolver(Terrain& terrain, const SlideRules& rules) : terrain_(terrain), rules_(rules) {}

    SlidePath run(Vec2 move) && {
        leaveSolids();
        slideBy(move);
        if (rules_.snapDistance > 0 && dot(move, rules_.up) <= 0)
            snapToGround();
        return std::move(path_);
    }

private:
    ShapeSweep sweepBy(Vec2 step, Skim skim, std::optional<Index> passed = {}) const {
        ShapeSweep sweep(step, {rules_.slop, rules_.noise, skim, IfInside::StopsIfDeeper, 0,
                                path_.stuck ? rules_.size : 0});
        sweep.passed = passed;
        terrain_.sweepFrom(path_.offset, sweep);
        return sweep;
    }

    void advance(Vec2 step) {
        terrain_.pass(path_.offset, step);
        path_.offset += step;
    }

    /// Pushes the body out of an overlap that is within the slop, so that low steps do not add up. Returns
    /// the overlap's depth, or 0 if the body was not moved. A tight corridor may have room only to halve the
    /// overlap.
    double lift() {
        const Clearance deepest = terrain_.deepestAt(path_.offset);
        const double depth = -deepest.gap;
        if (depth <= rules_.noise || depth > rules_.slop + rules_.noise)
            return 0;
        std::optional<Vec2> free;
        // Leave ground straight up, by depth / cos(slope). Along the normal, the many lifts on a finely
        // divided slope would add up to a slip down it.
        if (const double cosine = dot(deepest.normal, rules_.up);
            cosine >= std::max(rules_.groundCosine, 1.0 / 3))
            if (const Vec2 raised = path_.offset + rules_.up * (depth / cosine);
                terrain_.deepestAt(raised).gap >= -rules_.noise)
                free = raised;
        if (!free)
            free = pushedOut(terrain_, path_.offset, 3 * depth, rules_.noise);
        if (!free && depth > rules_.slop / 4)
            free = pushedOut(terrain_, path_.offset, 3 * depth, depth / 2);
        path_.offset = free.value_or(path_.offset);
        return free ? depth : 0;
    }

    void leaveSolids() {
        const double depth = -terrain_.deepestAt({}).gap;
        if (depth > rules_.slop + rules_.noise) {
            const std::optional<Vec2> out = wayOut(terrain_, rules_, depth);
            path_.stuck = !out;
            advance(out.value_or(Vec2{}));
            // The solid that pushed the body is the one that it would hit on the way back.
            if (std::optional<SweepStop> stop = out ? sweepBy(-*out, Skim::Never).stop : std::nullopt) {
                const Vec2 touching = *out * (1 - std::exchange(stop->time, 0));
                path_.push = {*stop, touching};
            }
        }
        if (depth > rules_.noise)
            lift();
    }

    /// Whether the last stop, at a corner, was only a seam between two solids. `sweep` goes along the face
    /// that was chosen at that corner. It was a seam if the sweep at once hits another surface, and the
    /// corner does not block the way along that other surface.
    bool wasSeam(const ShapeSweep& sweep, Vec2 rest) const {
        if (!sweep.stop || path_.stops.size() == firstHere_ || !path_.stops.back().stop.atCorner ||
            dot(path_.stops.back().stop.normal, sweep.stop->normal) < -0.5 ||
            -dot(sweep.move, sweep.stop->normal) * sweep.stop->time > rules_.slop)
            return false;
        const ShapeSweep other = sweepBy(rules_.deflected(rest, sweep.stop->normal), Skim::Along);
        return !other.stop || length(other.move) * other.stop->time > 4 * rules_.slop;
    }

    bool isCornered(Vec2 normal) const {
        const auto here = std::span(path_.stops).subspan(firstHere_);
        return here.size() >= mostStopsInOnePlace ||
               std::ranges::any_of(here, [&](const SlideStop& one) { return one.stop.normal == normal; });
    }

    SlideCourse courseAlong(const SweepStop& surface, Vec2 rest) const {
        if (dot(rest, surface.normal) >= 0)
            return {rest};
        return {rules_.deflected(rest, surface.normal), surface};
    }

    /// Where the course's surface curves away or ends, if that is before the fraction `time` of its step.
    std::optional<Bend> bendBefore(double time, const SlideCourse& course, Vec2 rest) const {
        if (!course.surface || time == 0)
            return std::nullopt;
        const double stepLength = length(course.step);
        const double distance = stepLength * time;
        const Vec2 way = course.step / stepLength;
        const std::optional<Brink> brink = terrain_.brinkAhead(path_.offset, *course.surface, way, distance);
        if (!brink || dot(brink->vertex, way) >= distance)
            return std::nullopt;
        const Bend bend = bendAt(*brink, course.surface->normal, way, stepLength, rest, rules_);
        return bend.time < time ? std::optional(bend) : std::nullopt;
    }

    /// Records the surface that the body has turned on to as a stop, if `step` takes the body along it by
    /// more than the slop. It is not recorded sooner, since a neighbouring solid may hide it.
    void noteSurface(const SlideCourse& course, Vec2 step, double time) {
        if (!course.surface || !course.turnedAt)
            return;
        const Vec2 way = unit(step);
        const double gap = std::max(dot(*course.turnedAt - path_.offset, way), 0.0);
        if (length(step) > gap + rules_.slop) {
            path_.stops.push_back({*course.surface, path_.offset + way * gap});
            path_.stops.back().stop.time = time;
        }
    }

    /// Climbs the stair at which the body has stopped, if it is one. The fraction `left` of `move` is still
    /// to be made. Returns how much of that the climb took.
    std::optional<double> climb(const SweepStop& riser, Vec2 move, double left) {
        const Vec2 walk = rules_.levelPartOf(move);
        if (rules_.stepHeight == 0 || path_.stuck || dot(move, rules_.up) > 0 ||
            dot(walk, riser.normal) >= 0 || rules_.isGround(riser.normal) || rules_.isCeiling(riser.normal))
            return std::nullopt;
        const std::optional<Climb> way =
            climbAt(terrain_, rules_, path_.offset, riser, unit(walk), length(walk) * left);
        if (!way)
            return std::nullopt;
        for (const Vec2 leg : way->legs)
            advance(leg);
        firstHere_ = path_.stops.size();
        path_.stops.push_back({way->landing, path_.offset, true});
        path_.stops.back().stop.time = 1 - left;
        return way->share;
    }

    /// The main loop: sweeps, advances to the first hit or bend, deflects the rest of the move, and repeats.
    /// Each surface deflects what is left of the original move, not the result of the previous deflection,
    /// and only while the body is on it. So a surface that is left behind neither slows the body nor launches
    /// it.
    void slideBy(Vec2 move) {
        double left = 1;
        const auto rest = [&] { return rules_.homes ? move - path_.offset : move * left; };
        SlideCourse course{move};
        Vec2 retriedAt{infinity, infinity};
        for (int round = 0; round < rules_.mostRounds; ++round) {
            if (round > 0 && dot(course.step, course.step) <= 1e-28 * dot(move, move))
                return;
            // The first sweep must not skim, or slight gravity would never find the ground.
            const ShapeSweep sweep =
                sweepBy(course.step, round == 0 ? Skim::Never : Skim::Along, course.passed);
            const bool replaces = wasSeam(sweep, rest());
            double time = replaces ? 0 : sweep.stop ? sweep.stop->time : 1;
            if (replaces)
                path_.stops.pop_back();
            const std::optional<Bend> bend = bendBefore(time, course, rest());
            if (bend)
                time = bend->time;
            const Vec2 from = path_.offset;
            const Vec2 step = course.step * time;
            noteSurface(course, step, 1 - left);
            if (dot(step, step) > square(rules_.slop / 16))
                firstHere_ = path_.stops.size();
            advance(step);
            left *= 1 - time;
            const double lifted = sweep.dipped && !replaces ? lift() : 0;
            if (bend) {
                course = bend->leaves ? SlideCourse{rest()} : courseAlong(bend->next, rest());
                if (bend->isNew)
                    course.turnedAt = from + bend->vertex;
                if (bend->clears && lifted == 0)
                    course.passed = bend->next.shape;
                continue;
            }
            if (!sweep.stop)
                return;
            const Vec2 normal = sweep.stop->normal;
            if (const std::optional<double> share = climb(*sweep.stop, move, left)) {
                left *= 1 - *share;
                course = courseAlong(path_.stops.back().stop, rest());
                continue;
            }
            // The ledge that stopped the body may have been too high only because the body had sunk into the
            // slop. Now that it is lifted, it tries once more. But a move that sinks slowly into a face would
            // only sink again.
            if (lifted > rules_.slop / 4 && length(path_.offset - retriedAt) > 4 * rules_.slop &&
                (course.surface || -dot(unit(course.step), normal) >= parallelSine)) {
                retriedAt = path_.offset;
                if (!path_.stops.empty() && path_.stops.back().stop.atCorner)
                    path_.stops.pop_back();
                firstHere_ = path_.stops.size();
                course = {rest()};
                continue;
            }
            if (isCornered(normal)) {
                const Vec2 other = path_.stops.back().stop.normal;
                path_.wedged = dot(move, rules_.up) < 0 &&
                               cross(normal, rules_.up) * cross(other, rules_.up) < 0 &&
                               dot(normal + other, rules_.up) > 0;
                return;
            }
            const bool isStair = !rules_.isGround(normal) && dot(rules_.levelPartOf(move), normal) >= 0 &&
                                 isOnStairEdge(terrain_, rules_, path_.offset, *sweep.stop);
            path_.stops.push_back({*sweep.stop, path_.offset, isStair});
            path_.stops.back().stop.time = 1 - left;
            course = courseAlong(*sweep.stop, rest());
            if (!sweep.dipped && !sweep.stop->inside)
                course.passed = sweep.stop->shape;
        }
    }

    void snapToGround() {
        const ShapeSweep sweep =
            sweepBy(rules_.up * -std::max(rules_.snapDistance, rules_.stepHeight * (1 + 1e-9)), Skim::Never);
        if (!sweep.stop)
            return;
        const Vec2 drop = sweep.move * sweep.stop->time;
        const bool isSteep = !rules_.isGround(sweep.stop->normal);
        if (isSteep && !isOnStairEdge(terrain_, rules_, path_.offset + drop, *sweep.stop))
            return;
        advance(drop);
        path_.stops.push_back({*sweep.stop, path_.offset, isSteep});
        path_.stops.back().stop.time = 1;
    }

    Terrain& terrain_;
    const SlideRules& rules_;
    SlidePath path_;
    /// The index in `path_.stops` of the first stop since the body last advanced.
    std::size_t firstHere_ = 0;
};

} // namespace

SlidePath slideThrough(Terrain& terrain, Vec2 move, const SlideRules& rules) {
    return SlideSolver(terrain, rules).run(move);
}

} // namespace carom
