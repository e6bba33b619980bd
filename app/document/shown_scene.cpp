#include "document/shown_scene.h"

#include "geometry/decades.h"
#include "scene/material.h"
#include "scene/sides.h"

#include <bit>
#include <utility>

namespace carom {
namespace {

std::pair<bool, Index> drawingOrder(const MovingShape& one) {
    return {one.pose.isFree, one.pose.shape};
}

} // namespace

MovingShape::MovingShape(Index index, const Shape& shape, const Pose* now)
    : pose(now ? *now : Pose{index, motionOf(shape), isFree(shape)}), drawn(shape.geometry),
      pivot(pivotOf(shape)), start(motionOf(shape)), mass(pose.isFree ? massOf(shape) : MassData{}) {
    assert(pose.isFree == isFree(shape));
    pose.shape = index;
}

double usualGap(const Settings& settings) {
    const double side = longerSide(settings.world.box());
    return side >= 100 ? 1 : powerOfTen(decadeOf(side) - 3);
}

bool isRough(const Scene& scene, const ShownScene& shown) {
    return isRough(scene.settings.simulation) || std::ranges::any_of(shown.specialShapes(), [&](Index shape) {
               return isRough(scene.shapes[shape]);
           });
}

Touching touchingShown(const Scene& scene, const ShownScene& shown) {
    return shown.isInRun() ? Touching::Ignore : scene.settings.collision.touching;
}

bool usesEmitter(const Scene& scene, const ShownScene& shown) {
    return respawns(scene.settings.simulation.edges) ||
           std::ranges::any_of(shown.specialShapes(),
                               [&](Index shape) { return scene.shapes[shape].pocket == Pocket::Respawn; });
}

std::size_t ShownScene::maxContactsFor(const Scene& scene) {
    return std::max<std::size_t>(200'000, 2 * scene.shapes.size());
}

ShownScene::ShownScene(const Scene& scene, double gap)
    : gap_(gap), ballsCollide_(scene.settings.simulation.ballCollisions),
      contacts_(scene, {gap, SpatialIndexKind::Fastest, maxContactsFor(scene)}) {
    noteJoints(scene);
    const LayersByName layers = layersOf(scene);
    looks_.reserve(withRoomToGrow(scene.shapes.size()));
    looks_.resize(scene.shapes.size());
    for (Index index = 0; index < scene.shapes.size(); ++index) {
        const Shape& shape = scene.shapes[index];
        if (isFree(shape))
            moving_.emplace_back(index, shape);
        noteLook(index, shape, layers, isFree(shape));
        tileCount_ += shape.tile.empty() ? 0 : 1;
    }
}

void ShownScene::noteLook(Index index, const Shape& shape, const LayersByName& layers, bool moves) {
    looks_[index] = lookOf(shape, layers);
    looks_[index].moves = moves;
    if (shape.drive || shape.hits || shape.pocket != Pocket::None || shape.friction)
        specialShapes_.insert(index);
    else
        specialShapes_.erase(index);
}

bool ShownScene::isPresent(Index shape) const {
    return !looks_[shape].moves || !poseOf(shape)->gone;
}

std::size_t ShownScene::rankOf(bool isFree, Index shape) const {
    return std::ranges::lower_bound(moving_, std::pair(isFree, shape), {}, drawingOrder) - moving_.begin();
}

/// Restores the order of `moving_`, after shapes were appended to its first `sortedCount`.
void ShownScene::mergeMoving(std::size_t sortedCount) {
    const auto appended = moving_.begin() + static_cast<std::ptrdiff_t>(sortedCount);
    std::ranges::sort(appended, moving_.end(), {}, drawingOrder);
    std::ranges::inplace_merge(moving_, appended, {}, drawingOrder);
}

Geometry ShownScene::geometry(Index shape) const {
    return looks_[shape].moves ? moving_[rankOf(shape)].geometry() : contacts_.geometry(shape);
}

std::optional<Body> ShownScene::body(Index shape) const {
    return looks_[shape].isFree() ? std::optional(moving_[rankOf(shape)].body()) : std::nullopt;
}

std::vector<Body> ShownScene::bodies() const {
    std::vector<Body> bodies;
    for (const MovingShape& one : freeShapes())
        if (!one.pose.gone)
            bodies.push_back(one.body());
    return bodies;
}

Separation ShownScene::separationOf(Index a, Index b) const {
    // While the run plays, the contacts leave out the shapes that move.
    if (flying_ && (looks_[a].moves || looks_[b].moves))
        return separation(geometry(a), geometry(b));
    const Contact* listed = contacts_.listed(a, b);
    return listed ? listed->separation : contacts_.finder().measure(a, b).separation;
}

bool ShownScene::hidesAny() const {
    return std::any_of(looks_.begin(), looks_.end(), [](const Look& look) { return !look.visible; });
}

bool ShownScene::hasBodies() const {
    return std::ranges::any_of(
        freeShapes(), [](const MovingShape& one) { return !std::holds_alternative<Ball>(one.drawn); });
}

bool ShownScene::needsBodyEngine() const {
    return !joined_.empty() || std::ranges::any_of(freeShapes(), [this](const MovingShape& one) {
        return looks_[one.pose.shape].kind == Look::Kind::Body || looks_[one.pose.shape].sticky;
    });
}

Joint ShownScene::asShown(const Scene& scene, const Joint& joint, Index index) const {
    return posedJoint(joint, joined_[index], scene.shapes, [this](Index shape) {
        const MovingShape* one = looks_[shape].moves ? &moving_[rankOf(shape)] : nullptr;
        return one ? displacementOf(one->pivot, one->start, one->pose.motion) : Displacement{};
    });
}

void ShownScene::noteJoints(const Scene& scene) {
    joined_ = joinedShapesOf(scene);
    jointed_.clear();
    for (const auto& [a, b] : joined_)
        jointed_.insert(jointed_.end(), {a, b.value_or(a)});
    jointed_ = withoutRepeats(std::move(jointed_));
}

bool ShownScene::isJointed(Index shape) const {
    return std::ranges::binary_search(jointed_, shape) ||
           std::ranges::any_of(jointChanges_.stuck, [&](const JointState& weld) {
               return (weld.a == shape || weld.b == shape) && isBetweenFree(weld);
           });
}

bool ShownScene::mayTouchJoints(const Edit& edit) const {
    return edit.settings || edit.isStructural() ||
           std::ranges::any_of(edit.replaced,
                               [this](const IndexedShape& one) { return isJointed(one.index); });
}

bool ShownScene::hasJoint(const Scene& scene, Index index) const {
    const auto [a, b] = joined_[index];
    return isPresent(a) && isPresent(b.value_or(a)) &&
           !jointChanges_.lost.contains(scene.settings.joints[index].id);
}

Joint ShownScene::filledAsShown(const Scene& scene, Index index) const {
    return filledIn(
        asShown(scene, filledIn(scene.settings.joints[index], joined_[index], scene.shapes), index), {},
        std::nullopt);
}

std::optional<Joint> ShownScene::joint(const Scene& scene, Index index) const {
    return hasJoint(scene, index) ? std::optional(asShown(scene, scene.settings.joints[index], index))
                                  : std::nullopt;
}

std::optional<Joint> ShownScene::seenJoint(const Scene& scene, Index index) const {
    const auto [a, b] = joined_[index];
    return hasJoint(scene, index) && looks_[a].visible && looks_[b.value_or(a)].visible
               ? std::optional(filledAsShown(scene, index))
               : std::nullopt;
}

std::optional<double> ShownScene::elasticEnergy(const Scene& scene) const {
    std::optional<double> sum;
    for (Index index = 0; index < joined_.size(); ++index)
        if (scene.settings.joints[index].type == Joint::Type::Spring && hasJoint(scene, index))
            sum = sum.value_or(0) + elasticEnergyOf(filledAsShown(scene, index));
    return sum;
}

bool ShownScene::isSeen(Index shape) const {
    return looks_[shape].visible && isPresent(shape);
}

std::vector<Index> ShownScene::stillShapesIn(const Box& area, std::size_t most) const {
    const auto isStill = [this](Index shape) { return looks_[shape].visible && !looks_[shape].moves; };
    const std::size_t mostToSort = most < size() ? most : size() / 512 + 64;
    std::vector<Index> seen;
    contacts_.finder().forEachIn(area, [&](Index shape) {
        if (isStill(shape))
            seen.push_back(shape);
        return seen.size() < mostToSort;
    });
    if (seen.size() < mostToSort || most < size()) {
        std::sort(seen.begin(), seen.end());
        return seen;
    }
    // For many shapes, marking them in a bit set is faster than sorting, and reads `looks_` in order.
    std::vector<std::uint64_t> marks(size() / 64 + 1);
    std::size_t count = 0;
    contacts_.finder().forEachIn(area, [&](Index shape) {
        marks[shape / 64] |= std::uint64_t{1} << shape % 64;
        ++count;
        return true;
    });
    seen.clear();
    seen.reserve(count);
    for (std::size_t word = 0; word < marks.size(); ++word)
        for (std::uint64_t bits = marks[word]; bits != 0; bits &= bits - 1)
            if (const auto shape = static_cast<Index>(64 * word + std::countr_zero(bits)); isStill(shape))
                seen.push_back(shape);
    return seen;
}

std::vector<Index> ShownScene::seenIn(const Box& area) const {
    std::vector<Index> seen = stillShapesIn(area);
    for (const MovingShape& one : moving_)
        if (isSeen(one) && overlaps(area, bounds(one.geometry())))
            seen.push_back(one.pose.shape);
    return seen;
}

Box ShownScene::extent() const {
    Box all = emptyBox;
    for (Index shape = 0; shape < looks_.size(); ++shape)
        if (isSeen(shape))
            all = merged(all, bounds(geometry(shape)));
    return all;
}

LiveContacts::Move ShownScene::moveOf(const MovingShape& moving) const {
    if (moving.pose.gone || flying_)
        return {moving.pose.shape, std::nullopt};
    return {moving.pose.shape, moving.geometry(), slackOf(moving.mass),
            inRun_ && !ballsCollide_ && std::holds_alternative<Ball>(moving.drawn)};
}

void ShownScene::moveContacts() {
    if (!moving_.empty())
        contacts_.apply(listOf(moving_, [this](const MovingShape& one) { return moveOf(one); }));
}

/// Copies `poses` into `moving_`. Returns a box around the obstacles that have gained or lost a pose, and
/// updates the contacts of those obstacles only.
Box ShownScene::takePoses(const Scene& scene, const Poses& poses) {
    const std::size_t known = moving_.size();
    const std::size_t firstFree = rankOf(true, 0);
    for (MovingShape& one : moving_)
        one.pose.gone = true;
    std::vector<LiveContacts::Move> changes;
    // Where the search of `moving_` goes on: among the obstacles, and among the free shapes.
    std::array<std::size_t, 2> next{0, firstFree};
    for (const Pose& pose : poses) {
        if (!std::exchange(looks_[pose.shape].moves, true)) {
            changes.push_back(moveOf(moving_.emplace_back(pose.shape, scene.shapes[pose.shape], &pose)));
            continue;
        }
        std::size_t& rank = next[pose.isFree ? 1 : 0];
        while (moving_[rank].pose.shape != pose.shape)
            ++rank;
        moving_[rank].pose = pose;
    }
    for (const MovingShape& one : std::span(moving_).first(firstFree))
        if (!findPose(poses, one.pose.shape)) {
            looks_[one.pose.shape].moves = false;
            changes.push_back({one.pose.shape, one.drawn});
        }
    if (changes.empty())
        return emptyBox;
    mergeMoving(known);
    std::erase_if(moving_, [this](const MovingShape& one) { return !looks_[one.pose.shape].moves; });
    Box changed = contacts_.apply(changes);
    for (const LiveContacts::Move& change : changes)
        changed = merged(changed, bounds(scene.shapes[change.index].geometry));
    return changed;
}

Box ShownScene::showRun(const Scene& scene, const Poses& poses, bool flying) {
    inRun_ = true;
    const bool keepsFlying = std::exchange(flying_, flying) && flying;
    const Box changed = takePoses(scene, poses);
    if (!keepsFlying)
        moveContacts();
    return changed;
}

void ShownScene::place(const Poses& poses) {
    contacts_.apply(listOf(poses, [this](const Pose& pose) {
        MovingShape& one = moving_[rankOf(pose.shape)];
        one.pose = pose;
        return moveOf(one);
    }));
}

void ShownScene::showStart(const Scene& scene) {
    inRun_ = flying_ = false;
    jointChanges_ = {};
    takePoses(scene, {});
    for (MovingShape& one : moving_)
        one = {one.pose.shape, scene.shapes[one.pose.shape]};
    moveContacts();
}

} // namespace carom
