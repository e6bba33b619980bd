#include "document/shown_scene.h"

#include "editing/scaling.h"
#include "scene/material.h"
#include "scene/sides.h"
#include "strings/strings.h"

#include <QColor>

#include <bit>

namespace carom {
namespace {

QRgb colorOf(const std::string& text) {
    if (text.empty())
        return 0;
    QColor color(toQt(text));
    return color.isValid() ? color.rgb() : 0;
}

using LayersByName = std::unordered_map<std::string_view, const Layer*>;

LayersByName layersOf(const Scene& scene) {
    LayersByName layers;
    for (const Layer& layer : scene.settings.layers)
        layers.emplace(layer.name, &layer);
    return layers;
}

Look lookOf(const Shape& shape, const LayersByName& layers) {
    const auto found = layers.find(shape.layer);
    const Layer* layer = found == layers.end() ? nullptr : found->second;
    return {.color = colorOf(shape.color),
            .visible = shape.visible && (!layer || layer->visible),
            .locked = shape.locked || (layer && layer->locked),
            .sensor = shape.sensor,
            .ball = isBall(shape.geometry),
            .moves = isBall(shape.geometry),
            .point = std::holds_alternative<Point>(shape.geometry),
            .pocket = shape.pocket != Pocket::None,
            .bumper = shape.kick > 0};
}

std::size_t maxContactsFor(const Scene& scene) {
    return std::max<std::size_t>(200'000, 2 * scene.shapes.size());
}

/// Whether shapes have the same contacts and findings under both settings.
bool collideAlike(const Settings& a, const Settings& b) {
    const auto rulesOf = [](const Settings& settings) {
        std::vector<std::pair<std::string, std::vector<std::string>>> rules;
        for (const Layer& layer : settings.layers)
            if (!layer.ignores.empty())
                rules.emplace_back(layer.name, layer.ignores);
        return rules;
    };
    return a.world == b.world && a.simulation.ballCollisions == b.simulation.ballCollisions &&
           a.collision.tolerance == b.collision.tolerance && rulesOf(a) == rulesOf(b);
}

/// Whether a move can turn each of the `former` shapes into the scene's.
bool areOnlyMoved(const Scene& scene, std::span<const IndexedShape> former) {
    return std::ranges::all_of(former, [&](const IndexedShape& old) {
        const Shape& shape = scene.shapes[old.index];
        return shape.layer == old.shape.layer && shape.rounding == old.shape.rounding &&
               shape.geometry.index() == old.shape.geometry.index();
    });
}

} // namespace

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

std::optional<Box> ShownScene::follow(const Scene& scene, const Edit& undo) {
    if (undo.settings && !collideAlike(*undo.settings, scene.settings)) {
        startOver(scene, undo);
        return std::nullopt;
    }
    const std::vector<IndexedShape>& former = undo.isStructural() ? undo.inserted : undo.replaced;
    const std::vector<Index> present = undo.isStructural() ? undo.removed : indicesOf(undo.replaced);
    tileCount_ +=
        std::ranges::count_if(present, [&](Index shape) { return !scene.shapes[shape].tile.empty(); }) -
        std::ranges::count_if(former, [](const IndexedShape& old) { return !old.shape.tile.empty(); });
    // A shape that changes by more than a move is taken out and put in again.
    const Box changed = !undo.isStructural() && areOnlyMoved(scene, former)
                            ? refresh(scene, present)
                            : restructure(scene, {size(), indicesOf(former), present}, former);
    if (undo.settings && undo.settings->layers != scene.settings.layers) {
        const LayersByName layers = layersOf(scene);
        for (Index index = 0; index < size(); ++index)
            noteLook(index, scene.shapes[index], lookOf(scene.shapes[index], layers));
    }
    return inRun_ || (undo.settings && *undo.settings != scene.settings) ? std::nullopt
                                                                         : std::optional(changed);
}

/// After an edit that changed the settings, perhaps among other things.
void ShownScene::startOver(const Scene& scene, const Edit& undo) {
    ShapeMatch match;
    if (inRun_) {
        Scene before = scene;
        apply(before, undo);
        match = {before, scene};
    }
    // The gap is converted with the unit. Otherwise, unless the user has changed it, it follows the world's
    // size.
    double gap = gap_;
    if (undo.settings->unit != scene.settings.unit && undo.settings->world != scene.settings.world)
        gap *= centimetresIn(undo.settings->unit) / centimetresIn(scene.settings.unit);
    else if (gap == usualGap(*undo.settings))
        gap = usualGap(scene.settings);
    rebuild(scene, gap, match);
}

/// Returns a box around the shapes that went and came, and around others whose highlight changed.
Box ShownScene::restructure(const Scene& scene, const Renumbering& renumbering,
                            std::span<const IndexedShape> removed) {
    // In a run, a shape that comes back with the same id and type keeps its motion.
    std::unordered_map<std::string_view, MovingBall> formerBalls;
    std::unordered_map<std::string_view, std::pair<ShapeType, ObstacleState>> formerStates;
    Box changed = emptyBox;
    for (const auto& [index, shape] : removed) {
        changed = merged(changed, bounds(geometry(index)));
        if (const ObstacleState* state = stateOf(index))
            formerStates[shape.id] = {typeOf(shape.geometry), *state};
        else if (inRun_ && looks_[index].ball)
            formerBalls[shape.id] = *moving(index);
    }

    renumbering.shift(looks_);
    renumbering.rekey(specialShapes_);
    renumbering.rekey(obstacles_);
    for (auto& [index, one] : obstacles_)
        one.state.shape = index;
    for (MovingBall& one : moving_)
        one.shape = renumbering(one.shape);
    std::erase_if(moving_, [](const MovingBall& one) { return one.shape == Renumbering::gone; });
    const std::ptrdiff_t keptBalls = std::ssize(moving_);

    const LayersByName layers = layersOf(scene);
    std::vector<LiveContacts::Move> inserted;
    for (const Index index : renumbering.inserted()) {
        const Shape& shape = scene.shapes[index];
        if (isBall(shape.geometry)) {
            const auto former = formerBalls.find(shape.id);
            moving_.push_back(
                former == formerBalls.end()
                    ? MovingBall{index, shape.geometry, motionOf(shape.geometry)}
                    : MovingBall{index, shape.geometry, former->second.motion, former->second.present});
            inserted.push_back(moveOf(moving_.back()));
        } else if (const auto former = formerStates.find(shape.id);
                   former != formerStates.end() && former->second.first == typeOf(shape.geometry)) {
            former->second.second.shape = index;
            inserted.push_back(
                moveOf(obstacles_[index] = {former->second.second, shape.geometry, pivotOf(shape)}));
        } else {
            inserted.push_back({index, shape.geometry});
        }
        noteLook(index, shape, lookOf(shape, layers));
        changed = merged(changed, bounds(shape.geometry));
    }
    std::ranges::inplace_merge(moving_, moving_.begin() + keptBalls, {}, &MovingBall::shape);
    return merged(changed, contacts_.restructure(scene, renumbering, inserted, maxContactsFor(scene)));
}

/// Returns a box around the shapes, as they were and as they are, and around others whose highlight changed.
Box ShownScene::refresh(const Scene& scene, std::span<const Index> shapes) {
    const LayersByName layers = layersOf(scene);
    std::vector<LiveContacts::Move> changes;
    changes.reserve(shapes.size());
    Box changed = emptyBox;
    for (const Index index : shapes) {
        const Shape& shape = scene.shapes[index];
        changed = merged(changed, merged(bounds(geometry(index)), bounds(shape.geometry)));
        noteLook(index, shape, lookOf(shape, layers));
        if (const auto obstacle = obstacles_.find(index); obstacle != obstacles_.end()) {
            changes.push_back(
                moveOf(obstacle->second = {obstacle->second.state, shape.geometry, pivotOf(shape)}));
            continue;
        }
        MovingBall* one = isBall(shape.geometry) ? &moving_[rankOf(index)] : nullptr;
        if (one)
            *one = {index, shape.geometry, inRun_ ? one->motion : motionOf(shape.geometry), one->present};
        changes.push_back(one ? moveOf(*one) : LiveContacts::Move{index, shape.geometry});
    }
    return changes.empty() ? changed : merged(changed, contacts_.apply(changes, Effort::Hurried));
}

void ShownScene::rebuild(const Scene& scene, double gap, const ShapeMatch& match) {
    const ShownScene earlier = std::exchange(*this, ShownScene(scene, gap));
    if (!earlier.inRun_)
        return;
    inRun_ = true;
    flying_ = earlier.flying_;
    for (const MovingBall& before : earlier.moving_)
        if (const std::optional<Index> index = match(before.shape); index && looks_[*index].ball)
            moving_[rankOf(*index)] = {*index, scene.shapes[*index].geometry, before.motion, before.present};
    showObstacles(scene,
                  match(listOf(earlier.obstacles_, [](const auto& entry) { return entry.second.state; })));
    moveContacts();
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
