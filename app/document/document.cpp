#include "document/document.h"

#include "editing/drive_edits.h"
#include "strings/strings.h"

namespace carom {
namespace {

/// Of many changes to the same values in a row, undoing needs only the first.
void addUndo(std::vector<Edit>& undoing, Edit undo) {
    const bool repeats = !undoing.empty() && !undo.isStructural() && !undoing.back().isStructural() &&
                         undo.settings.has_value() == undoing.back().settings.has_value() &&
                         indicesOf(undo.replaced) == indicesOf(undoing.back().replaced);
    if (!repeats)
        undoing.push_back(std::move(undo));
}

} // namespace

/// Undo and redo do the same thing to the scene: they swap the stored values with the live ones.
class Document::Command : public QUndoCommand {
public:
    Command(Document& document, const QString& label, std::vector<Edit> undoing, const RunStep& step)
        : QUndoCommand(label), document_(document), edits_(std::move(undoing)), step_(step),
          level_(std::exchange(document.levelBefore_, std::nullopt)),
          onlySetsRules_(document.onlySetsRules_) {}

    bool changesScene() const { return (!edits_.empty() || level_) && !onlySetsRules_; }
    /// False once the run in which it placed a shape is over, if that is all it did.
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
    bool isInItsRun() const { return step_.run == document_.runNumber_; }
    void travel(Direction direction) {
        document_.swapLevelState(level_);
        document_.travel(edits_, hasEffect() ? step_ : RunStep{}, direction);
    }

    Document& document_;
    std::vector<Edit> edits_;
    RunStep step_;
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
    // Each step of a gesture is measured in a hurry, so that large concave shapes can be dragged.
    connect(this, &Document::gestureEnded, this, [this] {
        if (shown_.refine())
            emit changed({.shapes = true});
    });
    connect(&selection_, &Selection::changed, this, [this] { emit changed({.selection = true}); });
    connect(&history_, &QUndoStack::indexChanged, this, &Document::modifiedChanged);
    connect(&history_, &QUndoStack::cleanChanged, this, &Document::modifiedChanged);
}

Document::~Document() {
    history_.disconnect(this); // It signals as it is cleared, when half of the document is gone.
}

Shape Document::shownShape(Index shape) const {
    const Pose* pose = shown_.poseOf(shape);
    return pose ? posedShape(scene().shapes[shape], pose->motion) : scene().shapes[shape];
}

void Document::load(Scene scene, std::optional<ShownScene> shown, OpenLevel level) {
    cancelGesture();
    saved_ = std::move(scene);
    level_ = std::move(level);
    pastSource_.reset();
    past_ = {};
    shown_ = shown ? std::move(*shown) : ShownScene(saved_, usualGap(saved_.settings));
    selection_.reset();
    history_.clear();
    history_.setClean(); // clear() leaves an empty history that was marked unsaved as it is.
    setOnlyCopy(false);
    followScene(level_.sites.empty());
    emit changed(Changes::all());
    emit loaded();
}

void Document::setNearMissGap(double gap) {
    shown_.rebuild(scene(), gap);
    emit changed({.settings = true, .within = std::nullopt});
}

/// Leaves the saved motions and poses in an edit made during a run. Returns the balls' motions that it would
/// have changed.
Poses Document::takeOutMotions(Edit& edit) const {
    Poses placed;
    for (auto& [index, shape] : edit.replaced) {
        const Pose* pose = shown_.isInRun() ? shown_.poseOf(index) : nullptr;
        if (pose && !pose->isFree)
            shape = unposedShape(std::move(shape), scene().shapes[index], pose->motion);
        if (!pose || !pose->isFree || !isFree(shape))
            continue;
        if (motionOf(shape) != pose->motion)
            placed.push_back({index, motionOf(shape), true});
        // A shape that this gesture added has no other start to keep.
        if (!addsShapes_)
            setMotion(shape, motionOf(scene().shapes[index]));
    }
    return placed;
}

Edit Document::carryOut(Edit edit) {
    Edit undo = apply(saved_, std::move(edit));
    if (pastSource_) {
        replacePast(pastSource_, Scene(past_));
        return undo;
    }
    followScene(false);
    std::optional<Box> within = shown_.follow(saved_, undo);
    if (undo.isStructural()) {
        renumberSites(undo);
        // The art of a copied tile object comes and goes with its shape, and can be larger.
        if (!level_.state.copies.empty())
            within.reset();
        selection_.reset(onlySetsRules_ ? std::vector<Index>() : undo.removed);
    }
    emit changed({.shapes = !undo.replaced.empty(),
                  .list = undo.isStructural(),
                  .settings = undo.settings.has_value(),
                  .selection = undo.isStructural(),
                  .within = within});
    return undo;
}

void Document::place(const Poses& poses) {
    if (poses.empty())
        return;
    shown_.place(poses);
    std::set<std::string> ids;
    for (const Pose& placed : poses)
        ids.insert(scene().shapes[placed.shape].id);
    emit changed({.shapes = true, .moment = true, .within = std::nullopt});
    emit runEdited(ids);
}

void Document::beginRunStep() {
    if (!runStep_.matters) {
        runStep_ = {true, shown_.isInRun() ? std::optional(runNumber_) : std::nullopt, revision_,
                    ++lastRevision_, time_};
        revision_ = lastRevision_;
    }
}

void Document::adoptPast() {
    if (std::exchange(pastSource_, nullptr)) {
        addUndo(gesture_, apply(saved_, difference(saved_, std::exchange(past_, {}))));
        emit laterEditsReplaced();
    }
}

Edit Document::inTermsOfSaved(Edit edit) const {
    Scene wanted = past_;
    apply(wanted, std::move(edit));
    Scene saved = withLooksOf(saved_, wanted);
    // These two can matter to the run in one of the scenes and not in the other, so the past may have its
    // own.
    if (wanted.settings.simulation.fps == past_.settings.simulation.fps)
        saved.settings.simulation.fps = saved_.settings.simulation.fps;
    if (wanted.settings.layers == past_.settings.layers)
        saved.settings.layers = saved_.settings.layers;
    return difference(saved_, saved);
}

bool Document::changeAsGiven(Edit edit) {
    try {
        validate(scene(), edit);
    } catch (const Error& error) {
        emit refused(toQt(error.what()));
        return false;
    }
    const Poses placed = takeOutMotions(edit);
    const bool mattersToRun = changesRun(scene(), edit);
    if (mattersToRun || !placed.empty())
        beginRunStep();
    if (mattersToRun)
        adoptPast();
    place(placed);
    if (!changesAnything(scene(), edit))
        return true;
    addsShapes_ = addsShapes_ || edit.isStructural();
    if (pastSource_ && !changesAnything(saved_, edit = inTermsOfSaved(std::move(edit)))) {
        emit refused(tr("a later edit of the run has deleted or replaced that"));
        return false;
    }
    Edit undo = carryOut(std::move(edit));
    const std::set<std::string> added = newIds(saved_, undo);
    addUndo(gesture_, std::move(undo));
    if (mattersToRun)
        emit runEdited(added);
    return true;
}

void Document::commitGesture(const QString& label) {
    std::vector<Edit> undoing = std::exchange(gesture_, {});
    const RunStep step = std::exchange(runStep_, {});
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
    travel(undoing, std::exchange(runStep_, {}), Direction::Undo);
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
    beginRunStep();
    adoptPast();
    addUndo(gesture_, carryOut(std::move(edit)));
    emit runEdited({});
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

void Document::travel(std::vector<Edit>& edits, const RunStep& step, Direction direction) {
    const bool isInItsRun = step.run == runNumber_;
    if (isInItsRun)
        showPast(nullptr);
    else if (step.matters)
        outdateRun();
    std::reverse(edits.begin(), edits.end());
    for (Edit& edit : edits) {
        edit = carryOut(std::move(edit));
        if (const std::vector<Index> changed = indicesOf(edit.replaced);
            !changed.empty() && !pastSource_ &&
            !(selection_.isPair() && std::ranges::includes(selection_.shapes(), changed)))
            selection_.set(changed);
    }
    if (isInItsRun && direction == Direction::Undo) {
        revision_ = step.before;
        time_ = step.time;
        emit runRestored(revision_, time_);
    } else if (isInItsRun) {
        revision_ = step.after;
        emit runRestored(revision_, std::nullopt);
    }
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

void Document::showRun(const Poses& poses, double time, bool flying) {
    time_ = time;
    const bool keepsFlying = flying && shown_.isFlying();
    const Box within = shown_.showRun(scene(), poses, flying);
    emit changed({.moment = true, .within = keepsFlying ? std::optional(within) : std::nullopt});
}

void Document::showStart() {
    if (!shown_.isInRun())
        return;
    cancelGesture();
    shown_.showStart(scene());
    emit changed({.moment = true, .within = std::nullopt});
}

/// `before` is the scene that was shown until now.
void Document::replacePast(std::shared_ptr<const Scene> source, const Scene& before) {
    pastSource_ = std::move(source);
    past_ = pastSource_ ? withLooksOf(*pastSource_, saved_) : Scene{};
    const ShapeMatch match(before, scene());
    followScene(!match.isIdentity());
    if (match.isIdentity()) {
        const Edit undo = difference(scene(), before);
        const std::optional<Box> within = shown_.follow(scene(), undo);
        return emit changed(
            {.shapes = true, .settings = undo.settings.has_value(), .moment = true, .within = within});
    }
    shown_.rebuild(scene(), shown_.gap(), match);
    selection_.follow(match);
    emit changed(Changes::all());
}

void Document::showPast(std::shared_ptr<const Scene> source) {
    if (source == pastSource_)
        return;
    // A drag holds indices of the scene that goes.
    if (!ShapeMatch(scene(), source ? *source : saved_).isIdentity())
        cancelGesture();
    replacePast(std::move(source), pastSource_ ? Scene(std::move(past_)) : Scene(saved_));
}

void Document::endRun() {
    showStart();
    showPast(nullptr);
    ++runNumber_;
    revision_ = 0;
}

} // namespace carom
