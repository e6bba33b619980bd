#include "document/document.h"

#include "editing/drive_edits.h"
#include "editing/joint_edits.h"
#include "editing/parameters.h"
#include "strings/strings.h"

#include <QScopedValueRollback>

namespace carom {
namespace {

/// Appends `undo`, unless the last entry already restores the same values. A drag then stores only one edit.
void addUndo(std::vector<Edit>& undoing, Edit undo) {
    const bool repeats = !undoing.empty() && !undo.isStructural() && !undoing.back().isStructural() &&
                         undo.settings.has_value() == undoing.back().settings.has_value() &&
                         indicesOf(undo.replaced) == indicesOf(undoing.back().replaced);
    if (!repeats)
        undoing.push_back(std::move(undo));
}

} // namespace

/// One undo step. Undo and redo do the same thing to the scene: they swap the stored values with the live
/// ones.
class Document::Command : public QUndoCommand {
public:
    Command(Document& document, const QString& label, std::vector<Edit> undoing, const RunEditor::Step& step)
        : QUndoCommand(label), document_(document), edits_(std::move(undoing)), step_(step),
          level_(std::exchange(document.levelBefore_, std::nullopt)),
          onlySetsRules_(document.onlySetsRules_) {}

    bool changesScene() const { return (!edits_.empty() || level_) && !onlySetsRules_; }
    /// Whether undoing or redoing does anything. A step that only placed shapes in a run does nothing once
    /// that run is over.
    bool hasEffect() const { return !edits_.empty() || level_ || isInItsRun(); }

    void undo() override { travel(Direction::Undo); }
    void redo() override {
        if (!std::exchange(alreadyDone_, false))
            travel(Direction::Redo);
    }

    int id() const override { return 0; }
    bool mergeWith(const QUndoCommand* later) override {
        const auto& next = *static_cast<const Command*>(later);
        if (!document_.isKeyRepeating_ || next.text() != text() || isInItsRun() != next.isInItsRun() ||
            step_.matters != next.step_.matters)
            return false;
        for (const Edit& undo : next.edits_)
            addUndo(edits_, undo);
        step_.after = next.step_.after;
        level_ = level_ ? level_ : next.level_;
        return true;
    }

private:
    bool isInItsRun() const { return document_.run_.isOfThisRun(step_); }
    void travel(Direction direction) {
        document_.swapLevelState(level_);
        document_.travel(edits_, hasEffect() ? step_ : RunEditor::Step{}, direction);
    }

    Document& document_;
    std::vector<Edit> edits_;
    RunEditor::Step step_;
    std::optional<LevelState> level_;
    bool onlySetsRules_;
    bool alreadyDone_ = true;
};

const Document::Command& Document::command(int index) const {
    return *static_cast<const Command*>(history_.command(index));
}

void Document::setOnlyCopy(bool only) {
    if (std::exchange(isOnlyCopy_, only) != only)
        emit modifiedChanged();
}

bool Document::hasEdits() const {
    if (history_.cleanIndex() < 0)
        return true;
    for (int index = std::min(history_.index(), history_.cleanIndex());
         index < std::max(history_.index(), history_.cleanIndex()); ++index)
        if (command(index).changesScene())
            return true;
    return false;
}

Document::Document() : shown_(saved_, usualGap(saved_.settings)) {
    // During a gesture, overlap depths may be approximate, so that large concave shapes can be dragged. They
    // are measured in full at its end.
    connect(this, &Document::gestureEnded, this, [this] {
        if (shown_.refine())
            emit changed({.shapes = true});
    });
    connect(&run_, &RunEditor::shownChanged, this, &Document::changed);
    connect(&run_, &RunEditor::interrupting, this, &Document::cancelGesture);
    connect(&run_, &RunEditor::sceneReplaced, this, [this](const ShapeMatch& match) {
        selection_.follow(match);
        selection_.keepJoints(settings().joints);
        followScene(!match.isIdentity());
    });
    connect(&selection_, &Selection::changed, this, [this] { emit changed({.selection = true}); });
    connect(&history_, &QUndoStack::indexChanged, this, &Document::modifiedChanged);
    connect(&history_, &QUndoStack::cleanChanged, this, &Document::modifiedChanged);
}

Document::~Document() {
    // The history emits signals as it is destroyed, when half of the document is gone.
    history_.disconnect(this);
}

Shape Document::shownShape(Index shape) const {
    const Pose* pose = shown_.poseOf(shape);
    return pose ? posedShape(scene().shapes[shape], pose->motion) : scene().shapes[shape];
}

void Document::load(Scene scene, std::optional<ShownScene> shown, OpenLevel level) {
    cancelGesture();
    saved_ = std::move(scene);
    level_ = std::move(level);
    run_.forget();
    shown_ = shown ? std::move(*shown) : ShownScene(saved_, usualGap(saved_.settings));
    selection_.reset();
    history_.clear();
    history_.setClean(); // clear() does not mark a history as clean if it was already empty.
    setOnlyCopy(false);
    followScene(level_.sites.empty());
    emit changed(Changes::all());
    emit loaded();
}

void Document::setNearMissGap(double gap) {
    shown_.rebuild(scene(), gap);
    emit changed({.settings = true, .within = std::nullopt});
}

Edit Document::carryOut(Edit edit) {
    Edit undo = apply(saved_, std::move(edit));
    if (run_.isInPast()) {
        run_.followSaved();
        return undo;
    }
    followScene(false);
    std::optional<Box> within = shown_.follow(saved_, undo);
    if (undo.isStructural()) {
        renumberSites(undo);
        // The art of a copied tile object comes and goes with its shape, and can be larger.
        if (!level_.state.copies.empty())
            within.reset();
        JointIds added;
        for (const Joint& joint : undo.settings ? std::span(saved_.settings.joints) : std::span<Joint>())
            added.insert(joint.id);
        for (const Joint& joint : undo.settings ? std::span(undo.settings->joints) : std::span<Joint>())
            added.erase(joint.id);
        if (added.empty() && !undo.removed.empty() &&
            !undo.inserted.empty()) // The shapes were only reordered.
            added = selection_.joints();
        selection_.reset(onlySetsRules_ ? std::vector<Index>() : undo.removed, std::move(added));
    }
    const bool losesJoints = selection_.keepJoints(saved_.settings.joints);
    emit changed({.shapes = !undo.replaced.empty(),
                  .list = undo.isStructural(),
                  .settings = undo.settings.has_value(),
                  .selection = undo.isStructural() || losesJoints,
                  .within = within});
    return undo;
}

void Document::adoptPast() {
    if (run_.isInPast()) {
        addUndo(gesture_, apply(saved_, run_.leavePast()));
        emit laterEditsReplaced();
    }
}

bool Document::changeAsGiven(Edit edit) {
    Poses placed;
    try {
        validateAllButJoints(scene(), edit);
        // A shape that this gesture added has no other start to keep.
        placed = run_.takeOutPoses(edit, !addsShapes_);
        if (shown_.mayTouchJoints(edit)) {
            edit = shown_.isInRun() ? withJoints(scene(), std::move(edit), {}, Lengths::Keep)
                                    : withJoints(scene(), std::move(edit), selection_.joints());
            validateJoints(scene(), edit);
        }
    } catch (const Error& error) {
        emit refused(toQt(error.what()));
        return false;
    }
    edit = withSliders(scene(), std::move(edit));
    const bool mattersToRun = changesRun(scene(), edit);
    if (mattersToRun || !placed.empty())
        run_.beginStep();
    if (mattersToRun)
        adoptPast();
    run_.place(placed);
    if (!changesAnything(scene(), edit))
        return true;
    addsShapes_ = addsShapes_ || edit.isStructural();
    if (run_.isInPast() && !changesAnything(saved_, edit = run_.inTermsOfSaved(std::move(edit)))) {
        emit refused(tr("a later edit of the run has deleted or replaced that"));
        return false;
    }
    Edit undo = carryOut(std::move(edit));
    // The run takes these shapes' motions from what is shown. A body that was placed is among them, since the
    // run may have pushed its former outline out of an overlap that the new one does not have.
    std::set<std::string> fresh = newIds(saved_, undo);
    for (const auto& [index, former] : undo.replaced)
        if (const Shape& shape = saved_.shapes[index];
            shape.body && (!former.body || findPose(placed, index)))
            fresh.insert(shape.id);
    addUndo(gesture_, std::move(undo));
    if (mattersToRun)
        run_.noteEdit(fresh);
    return true;
}

void Document::commitGesture(const QString& label) {
    std::vector<Edit> undoing = std::exchange(gesture_, {});
    const RunEditor::Step step = run_.takeStep();
    addsShapes_ = false;
    if (undoing.size() == 1 && !changesAnything(saved_, undoing[0]))
        undoing.clear();
    if (!undoing.empty() || step.run || (levelBefore_ && *levelBefore_ != level_.state))
        history_.push(new Command(*this, label, std::move(undoing), step));
    levelBefore_.reset();
    emit gestureEnded(false);
}

void Document::cancelGesture() {
    std::vector<Edit> undoing = std::exchange(gesture_, {});
    addsShapes_ = false;
    swapLevelState(levelBefore_);
    levelBefore_.reset();
    travel(undoing, run_.takeStep(), Direction::Undo);
}

void Document::setStarts(const Poses& starts) {
    Edit edit;
    for (const Pose& start : starts)
        if (Shape shape = scene().shapes[start.shape]; start.motion != motionOf(shape)) {
            setMotion(shape, start.motion);
            edit.replaced.push_back({start.shape, std::move(shape)});
        }
    if (edit.replaced.empty())
        return;
    edit = withJoints(scene(), std::move(edit));
    try {
        validateJoints(scene(), edit);
    } catch (const Error& error) {
        return emit refused(toQt(error.what()));
    }
    run_.beginStep();
    adoptPast();
    addUndo(gesture_, carryOut(std::move(edit)));
    run_.noteEdit({});
}

bool Document::edit(const QString& label, Edit edit, const Poses& starts) {
    // The edit was computed from the scene with the open gesture applied, so that gesture is committed first.
    commitGesture(label);
    emit gestureEnded(true);
    const bool accepted = change(std::move(edit));
    if (accepted && shown_.isInRun())
        setStarts(starts);
    commitGesture(label);
    return accepted;
}

void Document::merging(bool merges, const std::function<void()>& change) {
    const QScopedValueRollback guard(isKeyRepeating_, isKeyRepeating_ || merges);
    change();
}

void Document::travel(std::vector<Edit>& edits, const RunEditor::Step& step, Direction direction) {
    run_.prepareToTravel(step);
    std::reverse(edits.begin(), edits.end());
    for (Edit& edit : edits) {
        edit = carryOut(std::move(edit));
        if (const std::vector<Index> changed = indicesOf(edit.replaced);
            !changed.empty() && !run_.isInPast() &&
            !(selection_.isPair() && std::ranges::includes(selection_.shapes(), changed)))
            selection_.set(changed, selection_.joints());
    }
    direction == Direction::Undo ? run_.finishUndo(step) : run_.finishRedo(step);
    emit gestureEnded(true);
}

void Document::undo() {
    const bool wasInGesture = isInGesture();
    cancelGesture();
    for (bool undone = wasInGesture; !undone && history_.canUndo(); history_.undo())
        undone = command(history_.index() - 1).hasEffect();
}

void Document::redo() {
    cancelGesture();
    for (bool redone = false; !redone && history_.canRedo(); history_.redo())
        redone = command(history_.index()).hasEffect();
}

} // namespace carom
