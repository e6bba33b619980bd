// How a ShownScene follows an edit of its scene.

#include "document/shown_scene.h"
#include "editing/scaling.h"

#include <utility>

namespace carom {
namespace {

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

/// Whether each of the `former` shapes still has its kind of geometry, BodyType, layer and rounding, so that
/// its change can be treated as a move.
bool areOnlyMoved(const Scene& scene, std::span<const IndexedShape> former) {
    return std::ranges::all_of(former, [&](const IndexedShape& old) {
        const Shape& shape = scene.shapes[old.index];
        return shape.layer == old.shape.layer && shape.rounding == old.shape.rounding &&
               shape.geometry.index() == old.shape.geometry.index() &&
               bodyTypeOf(shape) == bodyTypeOf(old.shape);
    });
}

} // namespace

std::optional<Box> ShownScene::follow(const Scene& scene, const Edit& undo) {
    if ((undo.settings && !collideAlike(*undo.settings, scene.settings)) ||
        (mayTouchJoints(undo) && PinnedPairs(scene) != contacts_.finder().pinned())) {
        startOver(scene, undo);
        return std::nullopt;
    }
    if (mayTouchJoints(undo))
        noteJoints(scene);
    if (undo.isStructural()) // The run's next frame has them with their new indices.
        jointChanges_.stuck.clear();
    const std::vector<IndexedShape>& former = undo.isStructural() ? undo.inserted : undo.replaced;
    const std::vector<Index> present = undo.isStructural() ? undo.removed : indicesOf(undo.replaced);
    tileCount_ +=
        std::ranges::count_if(present, [&](Index shape) { return !scene.shapes[shape].tile.empty(); }) -
        std::ranges::count_if(former, [](const IndexedShape& old) { return !old.shape.tile.empty(); });
    // A shape that changes by more than a move is removed and inserted again.
    const Box changed = !undo.isStructural() && areOnlyMoved(scene, former)
                            ? refresh(scene, present)
                            : restructure(scene, {size(), indicesOf(former), present}, former);
    if (undo.settings && undo.settings->layers != scene.settings.layers) {
        const LayersByName layers = layersOf(scene);
        for (Index index = 0; index < size(); ++index)
            noteLook(index, scene.shapes[index], layers, looks_[index].moves);
    }
    return inRun_ || (undo.settings && *undo.settings != scene.settings) ? std::nullopt
                                                                         : std::optional(changed);
}

/// Rebuilds everything, after an edit that changed which shapes can be in contact.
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
    const Settings& former = undo.settings ? *undo.settings : scene.settings;
    if (former.unit != scene.settings.unit && former.world != scene.settings.world)
        gap *= centimetresIn(former.unit) / centimetresIn(scene.settings.unit);
    else if (gap == usualGap(former))
        gap = usualGap(scene.settings);
    rebuild(scene, gap, match);
}

/// Follows the removal and insertion of shapes. Returns a box around those shapes, and around others whose
/// highlight changed.
Box ShownScene::restructure(const Scene& scene, const Renumbering& renumbering,
                            std::span<const IndexedShape> removed) {
    // In a run, a shape that comes back keeps its pose, by the rule of ShapeMatch.
    std::map<std::tuple<std::string_view, ShapeType, BodyType>, Pose> formerPoses;
    Box changed = emptyBox;
    for (const auto& [index, shape] : removed) {
        changed = merged(changed, bounds(geometry(index)));
        if (const Pose* pose = poseOf(index); pose && inRun_)
            formerPoses[{shape.id, typeOf(shape.geometry), bodyTypeOf(shape)}] = *pose;
    }

    renumbering.shift(looks_);
    renumbering.rekey(specialShapes_);
    for (MovingShape& one : moving_)
        one.pose.shape = renumbering(one.pose.shape);
    std::erase_if(moving_, [](const MovingShape& one) { return one.pose.shape == Renumbering::gone; });
    const std::size_t kept = moving_.size();

    const LayersByName layers = layersOf(scene);
    std::vector<LiveContacts::Move> inserted;
    for (const Index index : renumbering.inserted()) {
        const Shape& shape = scene.shapes[index];
        const auto former = formerPoses.find({shape.id, typeOf(shape.geometry), bodyTypeOf(shape)});
        const Pose* pose = former == formerPoses.end() ? nullptr : &former->second;
        const bool moves = pose || isFree(shape);
        inserted.push_back(moves ? moveOf(moving_.emplace_back(index, shape, pose))
                                 : LiveContacts::Move{index, shape.geometry});
        noteLook(index, shape, layers, moves);
        changed = merged(changed, bounds(shape.geometry));
    }
    mergeMoving(kept);
    return merged(changed, contacts_.restructure(scene, renumbering, inserted, maxContactsFor(scene)));
}

/// Follows a change of these shapes' values. Returns a box around them, as they were and as they are, and
/// around others whose highlight changed.
Box ShownScene::refresh(const Scene& scene, std::span<const Index> shapes) {
    const LayersByName layers = layersOf(scene);
    std::vector<LiveContacts::Move> changes;
    changes.reserve(shapes.size());
    Box changed = emptyBox;
    for (const Index index : shapes) {
        const Shape& shape = scene.shapes[index];
        changed = merged(changed, merged(bounds(geometry(index)), bounds(shape.geometry)));
        noteLook(index, shape, layers, looks_[index].moves);
        MovingShape* one = looks_[index].moves ? &moving_[rankOf(index)] : nullptr;
        if (one)
            *one = {index, shape, inRun_ ? &one->pose : nullptr};
        changes.push_back(one ? moveOf(*one) : LiveContacts::Move{index, shape.geometry});
    }
    return changes.empty() ? changed : merged(changed, contacts_.apply(changes, Effort::Hurried));
}

void ShownScene::rebuild(const Scene& scene, double gap, const ShapeMatch& match) {
    const ShownScene earlier = std::exchange(*this, ShownScene(scene, gap));
    if (!earlier.inRun_)
        return;
    jointChanges_.lost = earlier.jointChanges_.lost;
    std::map<Index, Pose> poses;
    for (const MovingShape& one : moving_) // A free shape that is new stays at its start.
        poses[one.pose.shape] = one.pose;
    for (const Pose& pose : match(listOf(earlier.moving_, [](const MovingShape& one) { return one.pose; })))
        poses[pose.shape] = pose;
    showRun(scene, listOf(poses, [](const auto& entry) { return entry.second; }), earlier.flying_);
}

} // namespace carom
