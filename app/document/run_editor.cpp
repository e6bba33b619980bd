#include "document/run_editor.h"

#include "editing/body_edits.h"
#include "editing/drive_edits.h"

namespace carom {

void RunEditor::show(const Poses& poses, JointChanges joints, double time, bool flying) {
    time_ = time;
    shown_.showJoints(std::move(joints));
    const bool keepsFlying = flying && shown_.isFlying();
    const Box within = shown_.showRun(scene(), poses, flying);
    emit shownChanged({.moment = true, .within = keepsFlying ? std::optional(within) : std::nullopt});
}

void RunEditor::showStart() {
    if (!shown_.isInRun())
        return;
    emit interrupting();
    shown_.showStart(scene());
    emit shownChanged({.moment = true, .within = std::nullopt});
}

/// `before` is the scene that was shown until now.
void RunEditor::replacePast(std::shared_ptr<const Scene> source, const Scene& before) {
    pastSource_ = std::move(source);
    past_ = pastSource_ ? withLooksOf(*pastSource_, saved_) : Scene{};
    const ShapeMatch match(before, scene());
    emit sceneReplaced(match);
    if (match.isIdentity()) {
        const Edit undo = difference(scene(), before);
        const std::optional<Box> within = shown_.follow(scene(), undo);
        return emit shownChanged(
            {.shapes = true, .settings = undo.settings.has_value(), .moment = true, .within = within});
    }
    shown_.rebuild(scene(), shown_.gap(), match);
    emit shownChanged(Changes::all());
}

void RunEditor::showPast(std::shared_ptr<const Scene> source) {
    if (source == pastSource_)
        return;
    // A drag holds indices into the scene that is being replaced. Taking the drag back can end the run.
    const int run = runNumber_;
    const Scene& next = source ? *source : saved_;
    if (!ShapeMatch(scene(), next).isIdentity() ||
        !std::ranges::equal(scene().settings.joints, next.settings.joints, {}, &Joint::id, &Joint::id))
        emit interrupting();
    if (run == runNumber_)
        replacePast(std::move(source), pastSource_ ? Scene(std::move(past_)) : Scene(saved_));
}

void RunEditor::end() {
    showStart();
    showPast(nullptr);
    forget();
    emit ended();
}

void RunEditor::tryOut(bool replays, const std::function<void()>& change) {
    if (!replays)
        return change();
    emit rewinding();
    end();
    change();
    emit rewound();
}

void RunEditor::forget() {
    isAtHit_ = isPlayed_ = false;
    pastSource_.reset();
    past_ = {};
    ++runNumber_;
    revision_ = 0;
}

Poses RunEditor::takeOutPoses(Edit& edit, bool keepsStarts) const {
    Poses placed;
    for (auto& [index, shape] : edit.replaced) {
        const Pose* pose = shown_.isInRun() ? shown_.poseOf(index) : nullptr;
        const Shape& drawn = scene().shapes[index];
        // A shape that gets another BodyType starts anew where it is shown.
        if (!pose || bodyTypeOf(drawn) != bodyTypeOf(shape))
            continue;
        if (!pose->isFree) {
            shape = unposedShape(std::move(shape), drawn, pose->motion);
            continue;
        }
        SplitEdit split =
            keepsStarts ? splitEdit(shape, drawn, pose->motion) : SplitEdit{shape, motionOf(shape)};
        if (split.motion != pose->motion)
            placed.push_back({index, split.motion, true});
        shape = std::move(split.drawn);
    }
    return placed;
}

void RunEditor::place(const Poses& poses) {
    if (poses.empty())
        return;
    shown_.place(poses);
    std::set<std::string> ids;
    for (const Pose& placed : poses)
        ids.insert(scene().shapes[placed.shape].id);
    emit shownChanged({.shapes = true, .moment = true, .within = std::nullopt});
    noteEdit(ids);
}

Edit RunEditor::inTermsOfSaved(Edit edit) const {
    Scene wanted = past_;
    apply(wanted, std::move(edit));
    Scene saved = withLooksOf(saved_, wanted);
    // The frame rate and the layers can matter to the run in one of the scenes and not in the other, so the
    // past may have its own.
    if (wanted.settings.simulation.fps == past_.settings.simulation.fps)
        saved.settings.simulation.fps = saved_.settings.simulation.fps;
    if (wanted.settings.layers == past_.settings.layers)
        saved.settings.layers = saved_.settings.layers;
    return difference(saved_, saved);
}

Edit RunEditor::leavePast() {
    pastSource_.reset();
    return difference(saved_, std::exchange(past_, {}));
}

void RunEditor::noteEdit(const std::set<std::string>& placed) {
    if (!shown_.isInRun()) // An edit at the start begins a new run.
        forget();
    emit edited(placed);
}

void RunEditor::beginStep() {
    if (step_.matters)
        return;
    step_ = {true, shown_.isInRun() ? std::optional(runNumber_) : std::nullopt, revision_, ++lastRevision_,
             time_};
    revision_ = lastRevision_;
}

void RunEditor::prepareToTravel(const Step& step) {
    if (isOfThisRun(step))
        showPast(nullptr);
    else if (step.matters)
        end();
}

void RunEditor::finishUndo(const Step& step) {
    if (isOfThisRun(step))
        emit restored(revision_ = step.before, time_ = step.time);
}

void RunEditor::finishRedo(const Step& step) {
    if (isOfThisRun(step))
        emit restored(revision_ = step.after, std::nullopt);
}

} // namespace carom
