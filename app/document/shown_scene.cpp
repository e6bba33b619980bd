#include "document/shown_scene.h"

#include "scene/material.h"
#include "scene/sides.h"

#include <bit>
#include <utility>

namespace carom {

double usualGap(const Settings& settings) {
    const double side = longerSide(settings.world.box());
    return side >= 100 ? 1 : std::pow(10.0, std::floor(std::log10(side)) - 3);
}

bool isRough(const Scene& scene, const ShownScene& shown) {
    return isRough(scene.settings.simulation) || std::ranges::any_of(shown.specialShapes(), [&](Index shape) {
               return isRough(scene.shapes[shape]);
           });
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
    const LayersByName layers = layersOf(scene);
    looks_.reserve(withRoomToGrow(scene.shapes.size()));
    looks_.resize(scene.shapes.size());
    for (Index index = 0; index < scene.shapes.size(); ++index) {
        const Shape& shape = scene.shapes[index];
        if (isBall(shape.geometry))
            moving_.push_back({index, shape.geometry, motionOf(shape.geometry)});
        noteLook(index, shape, lookOf(shape, layers));
        tileCount_ += shape.tile.empty() ? 0 : 1;
    }
}

void ShownScene::noteLook(Index index, const Shape& shape, const Look& look) {
    looks_[index] = look;
    looks_[index].moves = look.moves || obstacles_.contains(index);
    if (shape.drive || shape.hits || shape.pocket != Pocket::None || shape.friction)
        specialShapes_.insert(index);
    else
        specialShapes_.erase(index);
}

const ObstacleState* ShownScene::stateOf(Index shape) const {
    return looks_[shape].moves && !looks_[shape].ball ? &obstacles_.at(shape).state : nullptr;
}

bool ShownScene::isPresent(Index shape) const {
    return !looks_[shape].moves || (looks_[shape].ball ? moving(shape)->present : !stateOf(shape)->gone);
}

std::size_t ShownScene::rankOf(Index shape) const {
    assert(looks_[shape].ball);
    const auto isEarlier = [&](const MovingBall& other) { return other.shape < shape; };
    return std::partition_point(moving_.begin(), moving_.end(), isEarlier) - moving_.begin();
}

Geometry ShownScene::geometry(Index shape) const {
    if (!looks_[shape].moves)
        return contacts_.geometry(shape);
    return looks_[shape].ball ? moving(shape)->geometry() : obstacles_.at(shape).geometry();
}

std::optional<Ball> ShownScene::ball(Index shape) const {
    return looks_[shape].ball ? std::optional(std::get<Ball>(geometry(shape))) : std::nullopt;
}

std::vector<Ball> ShownScene::balls() const {
    std::vector<Ball> balls;
    for (const MovingBall& one : moving_)
        if (one.present)
            balls.push_back(std::get<Ball>(one.geometry()));
    return balls;
}

Separation ShownScene::separationOf(Index a, Index b) const {
    // The contacts do not follow flying shapes.
    if (flying_ && (looks_[a].moves || looks_[b].moves))
        return separation(geometry(a), geometry(b));
    const Contact* listed = contacts_.listed(a, b);
    return listed ? listed->separation : contacts_.finder().measure(a, b).separation;
}

bool ShownScene::hidesAny() const {
    return std::any_of(looks_.begin(), looks_.end(), [](const Look& look) { return !look.visible; });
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
    // For so many, marking and collecting is faster than sorting, and reads the looks in their order.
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
    for (const auto& [shape, one] : obstacles_)
        if (isSeen(shape) && overlaps(area, bounds(one.geometry())))
            seen.push_back(shape);
    for (const MovingBall& one : moving_)
        if (one.present && looks_[one.shape].visible && overlaps(area, bounds(one.geometry())))
            seen.push_back(one.shape);
    return seen;
}

Box ShownScene::extent() const {
    Box all = emptyBox;
    for (Index shape = 0; shape < looks_.size(); ++shape)
        if (isSeen(shape))
            all = merged(all, bounds(geometry(shape)));
    return all;
}

LiveContacts::Move ShownScene::moveOf(const MovingBall& moving) const {
    if (!moving.present || flying_)
        return {moving.shape, std::nullopt};
    // A ball at rest sinks in by less than 1% of its radius, and is touching to any eye.
    const double slack = inRun_ ? 0.005 * longerSide(bounds(moving.saved)) : 0;
    return {moving.shape, moving.geometry(), slack, inRun_ && !ballsCollide_};
}

LiveContacts::Move ShownScene::moveOf(const MovingObstacle& moving) const {
    return {moving.state.shape,
            moving.state.gone || flying_ ? std::nullopt : std::optional(moving.geometry())};
}

void ShownScene::moveContacts() {
    std::vector<LiveContacts::Move> moves =
        listOf(moving_, [this](const MovingBall& one) { return moveOf(one); });
    for (const auto& [shape, one] : obstacles_)
        moves.push_back(moveOf(one));
    if (!moves.empty())
        contacts_.apply(moves);
}

Box ShownScene::showObstacles(const Scene& scene, std::span<const ObstacleState> states) {
    std::vector<LiveContacts::Move> changes;
    Box changed = emptyBox;
    std::erase_if(obstacles_, [&](const auto& entry) {
        const Index shape = entry.first;
        if (findState(states, shape))
            return false;
        looks_[shape].moves = false;
        changes.push_back({shape, scene.shapes[shape].geometry});
        return true;
    });
    for (const ObstacleState& state : states) {
        const Shape& shape = scene.shapes[state.shape];
        if (std::exchange(looks_[state.shape].moves, true))
            obstacles_.at(state.shape).state = state;
        else
            changes.push_back(moveOf(obstacles_[state.shape] = {state, shape.geometry, pivotOf(shape)}));
    }
    for (const LiveContacts::Move& change : changes)
        changed = merged(changed, bounds(scene.shapes[change.index].geometry));
    return changes.empty() ? changed : merged(changed, contacts_.apply(changes));
}

Box ShownScene::showRun(const Scene& scene, const Motions& motions, std::span<const ObstacleState> obstacles,
                        bool flying) {
    auto next = motions.begin();
    for (MovingBall& one : moving_) {
        one.present = next != motions.end() && next->shape == one.shape;
        if (one.present)
            one.motion = next++->motion;
    }
    assert(next == motions.end());
    inRun_ = true;
    const bool keepsFlying = std::exchange(flying_, flying) && flying;
    const Box changed = showObstacles(scene, obstacles);
    if (!keepsFlying)
        moveContacts();
    return changed;
}

void ShownScene::place(const Motions& motions) {
    std::vector<LiveContacts::Move> changes;
    for (const auto& [shape, motion] : motions) {
        MovingBall& one = moving_[rankOf(shape)];
        one.motion = motion;
        one.present = true;
        changes.push_back(moveOf(one));
    }
    contacts_.apply(changes);
}

void ShownScene::showStart(const Scene& scene) {
    inRun_ = flying_ = false;
    showObstacles(scene, {});
    for (MovingBall& one : moving_)
        one = {one.shape, one.saved, motionOf(one.saved)};
    moveContacts();
}

} // namespace carom
