#include "simulation/joints/posing.h"

#include "simulation/bodies/rigid_solver.h"
#include "simulation/joints/linkage.h"
#include "simulation/random.h"
#include "text/text.h"
#include "tuning.h"

#include <deque>

namespace carom {
namespace bodies {
namespace {

/// One linkage of a scene, as it is drawn. Springs are no part of it, since they allow any pose.
class Puppet {
public:
    /// Takes all that is linked to the free shape `first`. `jointsOf` lists the joints on each free shape.
    Puppet(const Scene& scene, std::span<const JoinedShapes> joined,
           const std::multimap<Index, Index>& jointsOf, Index first)
        : scene_(scene) {
        linkage_.paths.emplace_back();
        linkage_.mobilities.emplace_back();
        endOn(first);
        std::set<Index> taken;
        // The list grows as the search goes on.
        for (std::size_t next = 0; next < shapes_.size(); ++next) // NOLINT(modernize-loop-convert)
            for (auto [entry, end] = jointsOf.equal_range(shapes_[next]); entry != end; ++entry)
                if (const Index joint = entry->second; taken.insert(joint).second) {
                    const LinkEnd a = endOn(joined[joint].a);
                    Link& link = links_.emplace_back(
                        linkOf(filledIn(scene.settings.joints[joint], joined[joint], scene.shapes), a,
                               endOn(joined[joint].b)));
                    linkage_.ties.push_back({&link, link.a, link.b == noBody ? 0 : link.b});
                    joints_.push_back(joint);
                }
        drawn_ = linkage_.paths;
    }

    const std::vector<Index>& shapes() const { return shapes_; }

    /// A linkage that is drawn straight may have to buckle, and no move of Newton's method starts that. So it
    /// is shaken a few times before it counts as stuck.
    void meet() {
        Fit fit = fitOf(linkage_);
        Random random(0);
        for (int shakes = 0; !fit.isMet(); ++shakes) {
            const std::size_t firstWorst = fit.worstTie;
            if (fit = meetPositions(linkage_, tuning::movesToAssemble); fit.isMet())
                return;
            blamed_ = blamed_.value_or(firstWorst);
            if (shakes == tuning::maxShakes)
                throw Error(concat("joint ", inQuotes(scene_.settings.joints[joints_[*blamed_]].id),
                                   ": it cannot be met, since its shapes cannot move far enough"));
            const double distance = std::sqrt(fit.squares) * (1 + shakes);
            for (Path& path : std::span(linkage_.paths).subspan(1))
                path.position += Vec2{random.between(-1, 1), random.between(-1, 1)} * distance;
            fit = fitOf(linkage_);
        }
    }

    /// Keeps those strings at their full length that are taut now, and tie the shape to a mount.
    void holdTautStrings(Index shape) {
        linkage_.forEachConstraint(
            [&](const Tie& tie, Constraint& constraint, const Gauge& gauge, const LinkPose&) {
                if (tie.a == slots_.at(shape) && tie.b == 0)
                    constraint.isHeld = constraint.measure == Constraint::Measure::Length &&
                                        gauge.gap <= slackShare * constraint.rest;
            });
    }

    /// Takes one step toward a target, by the method of Levenberg and Marquardt. Returns false if it can get
    /// no nearer.
    bool approach(const PoseTarget& target) {
        const Index slot = slots_.at(target.shape);
        const auto armOf = [&] {
            return rotated(target.from - drawn_[slot].position, linkage_.paths[slot].turn());
        };
        const auto missOf = [&] { return target.to - linkage_.paths[slot].position - armOf(); };
        const Vec2 miss = missOf();
        const std::vector<Path> before = linkage_.paths;
        for (const double damping : {1e-6, 1e-3, 1e-2, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 1e3, 1e4}) {
            const std::vector<Twist> moves = movesFor(slot, armOf(), miss, damping);
            if (greatestTurnOf(moves) > tuning::turnPerMove)
                continue;
            linkage_.displace(moves, 1);
            if (meetPositions(linkage_, tuning::movesToAssemble).isMet() &&
                length(missOf()) < (1 - 1e-12) * length(miss))
                return true;
            linkage_.paths = before;
        }
        return false;
    }

    void addPoses(Poses& poses) const {
        for (const auto& [shape, slot] : slots_) {
            const Path& path = linkage_.paths[slot];
            Motion motion = motionOf(scene_.shapes[shape]);
            if (path.position == motion.position && std::abs(path.angle) < 1e-9)
                continue;
            motion.position = path.position;
            motion.angle += std::abs(path.angle) < 1e-9 ? 0 : path.angle;
            poses.push_back({shape, motion, true});
        }
    }

private:
    /// All shapes count as equally heavy, and as slow to turn, so that they move in the plainest way.
    LinkEnd endOn(std::optional<Index> shape) {
        if (!shape || !isFree(scene_.shapes[*shape]))
            return {};
        const Shape& free = scene_.shapes[*shape];
        const double reach = massOf(free).reach;
        const auto [entry, isNew] = slots_.emplace(*shape, static_cast<Index>(linkage_.paths.size()));
        if (isNew) {
            const bool turns = reach > 0 && (!free.body || free.body->turns);
            shapes_.push_back(*shape);
            linkage_.paths.push_back({0, motionOf(free).position});
            linkage_.mobilities.push_back({1, turns ? 1 / square(reach) : 0});
        }
        return {entry->second, linkage_.paths[entry->second],
                std::max(reach, tuning::pointRadius * longerSide(scene_.settings.world.box()))};
    }

    /// In radians: the most that these moves turn a shape or a rod.
    double greatestTurnOf(std::span<const Twist> moves) const {
        double turn = 0;
        for (const Twist& move : moves)
            turn = std::max(turn, std::abs(move.angular));
        for (const Tie& tie : linkage_.ties)
            if (hasLength(tie.link->type))
                turn = std::max(turn, length(moves[tie.a].linear - moves[tie.b].linear) /
                                          tie.link->constraints[0].rest);
        return turn;
    }

    /// The least moves that the joints allow, and that take a point nearest to `miss` from where it is. They
    /// are those of a force f on the point, where (W + ε) f = miss for the point's 2 × 2 mobility W.
    std::vector<Twist> movesFor(Index slot, Vec2 arm, Vec2 miss, double damping) const {
        Problem held = fitOf(linkage_).problem;
        for (Row& row : held.rows)
            row.target = 0;
        RigidSolver solver(held);
        const auto responseTo = [&](Vec2 force) {
            std::ranges::fill(held.twists, Twist{});
            held.twists[slot] = held.mobilities[slot].twistOf(force, cross(arm, force), 1);
            solver.solve(held);
            return held.twists[slot].linear - perpendicular(arm) * held.twists[slot].angular;
        };
        Affine mobility{responseTo({1, 0}), responseTo({0, 1})};
        const double give = damping * (mobility.x.x + mobility.y.y + 1e-3);
        mobility.x.x += give;
        mobility.y.y += give;
        responseTo(mobility.inverse().linear(miss));
        return held.twists;
    }

    const Scene& scene_;
    Linkage linkage_;
    std::vector<Path> drawn_;
    std::deque<Link> links_;
    std::vector<Index> joints_; ///< By tie: its index in the scene's joints.
    std::vector<Index> shapes_;
    std::map<Index, Index> slots_;      ///< By shape.
    std::optional<std::size_t> blamed_; ///< The tie that was farthest off as drawn.
};

} // namespace
} // namespace bodies

Poses posesMeetingJoints(const Scene& scene, const std::set<Index>& shapes,
                         std::span<const PoseTarget> targets) {
    const std::vector<JoinedShapes> joined = joinedShapesOf(scene);
    std::multimap<Index, Index> jointsOf;
    for (Index joint = 0; joint < joined.size(); ++joint)
        for (const std::optional<Index> shape : {std::optional(joined[joint].a), joined[joint].b})
            if (shape && isFree(scene.shapes[*shape]) &&
                scene.settings.joints[joint].type != Joint::Type::Spring)
                jointsOf.emplace(*shape, joint);
    Poses poses;
    std::set<Index> done;
    for (const Index shape : shapes) {
        if (done.contains(shape) || !jointsOf.contains(shape))
            continue;
        bodies::Puppet puppet(scene, joined, jointsOf, shape);
        done.insert(puppet.shapes().begin(), puppet.shapes().end());
        puppet.meet();
        std::vector<PoseTarget> own;
        for (const Index member : puppet.shapes())
            if (const auto found = std::ranges::lower_bound(targets, member, {}, &PoseTarget::shape);
                found != targets.end() && found->shape == member)
                own.push_back(*found);
        for (const PoseTarget& target : own)
            if (target.keepsTaut)
                puppet.holdTautStrings(target.shape);
        for (std::size_t steps = 0, idle = 0; idle < own.size() && steps < tuning::movesToAssemble; ++steps)
            idle = puppet.approach(own[steps % own.size()]) ? 0 : idle + 1;
        puppet.addPoses(poses);
    }
    std::ranges::sort(poses, {}, &Pose::shape);
    return poses;
}

void takePoses(Scene& scene, const Poses& poses) {
    scene.settings.joints = posedJoints(scene, poses);
    for (const Pose& pose : poses)
        if (pose.isFree)
            setMotion(scene.shapes[pose.shape], pose.motion);
}

std::optional<Scene> assembled(const Scene& scene) {
    if (scene.settings.joints.empty())
        return std::nullopt;
    validate(scene);
    std::set<Index> jointed;
    for (const auto& [a, b] : joinedShapesOf(scene))
        jointed.insert({a, b.value_or(a)});
    const Poses poses = posesMeetingJoints(scene, jointed);
    if (poses.empty())
        return std::nullopt;
    Scene met = scene;
    takePoses(met, poses);
    return met;
}

} // namespace carom
