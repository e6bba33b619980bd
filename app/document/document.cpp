#include "document/document.h"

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
    Command(Document& document, const QString& label, std::vector<Edit> undoing, std::optional<RunStep> step,
            bool affectsRun)
        : QUndoCommand(label), document_(document), edits_(std::move(undoing)), step_(step),
          affectsRun_(affectsRun) {}

    bool changesScene() const { return !edits_.empty(); }
    /// False once the run in which it placed a shape is over, if that is all it did.
    bool hasEffect() const { return changesScene() || isInItsRun(); }

    void undo() override { travel(true); }
    void redo() override {
        if (!std::exchange(alreadyDone_, false))
            travel(false);
    }

    int id() const override { return 0; }
    bool mergeWith(const QUndoCommand* later) override {
        const auto& next = *static_cast<const Command*>(later);
        if (!document_.isKeyRepeating_ || next.text() != text() || isInItsRun() != next.isInItsRun() ||
            affectsRun_ != next.affectsRun_)
            return false;
        for (const Edit& undo : next.edits_)
            addUndo(edits_, undo);
        if (isInItsRun())
            step_->after = next.step_->after;
        return true;
    }

private:
    bool isInItsRun() const { return step_ && step_->run == document_.runNumber_; }
    void travel(bool back) {
        document_.travel(edits_, isInItsRun() ? step_ : std::nullopt, affectsRun_ && hasEffect(), back);
    }

    Document& document_;
    std::vector<Edit> edits_;
    std::optional<RunStep> step_;
    bool affectsRun_;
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
    connect(&history_, &QUndoStack::indexChanged, this, &Document::modifiedChanged);
    connect(&history_, &QUndoStack::cleanChanged, this, &Document::modifiedChanged);
}

Document::~Document() {
    history_.disconnect(this); // It signals as it is cleared, when half of the document is gone.
}

Shape Document::shownShape(Index shape) const {
    Shape copy = scene().shapes[shape];
    if (const MovingShape* moving = shown_.moving(shape))
        copy.geometry = moving->geometry();
    return copy;
}

void Document::load(Scene scene, std::optional<ShownScene> shown) {
    cancelGesture();
    saved_ = std::move(scene);
    pastSource_.reset();
    past_ = {};
    shown_ = shown ? std::move(*shown) : ShownScene(saved_, usualGap(saved_.settings));
    selection_.clear();
    history_.clear();
    history_.setClean(); // clear() leaves an empty history that was marked unsaved as it is.
    setOnlyCopy(false);
    emit changed(Changes::all());
    emit loaded();
}

void Document::setNearMissGap(double gap) {
    shown_.rebuild(scene(), gap);
    emit changed({.settings = true, .within = std::nullopt});
}

void Document::select(std::vector<Index> shapes) {
    std::sort(shapes.begin(), shapes.end());
    shapes.erase(std::unique(shapes.begin(), shapes.end()), shapes.end());
    if (shapes == selection_ && !isPairSelected_)
        return;
    selection_ = std::move(shapes);
    isPairSelected_ = false;
    vertex_ = 0;
    emit changed({.selection = true});
}

void Document::selectPair(Index a, Index b) {
    selection_ = {std::min(a, b), std::max(a, b)};
    isPairSelected_ = true;
    emit changed({.selection = true});
}

void Document::selectVertex(std::size_t vertex) {
    if (std::exchange(vertex_, vertex) != vertex)
        emit changed({.selection = true});
}

/// Leaves the saved motions in an edit made during a run, and returns those that it would have changed.
Motions Document::takeOutMotions(Edit& edit) const {
    Motions placed;
    for (auto& [index, shape] : edit.replaced) {
        if (!shown_.isInRun() || !moves(shape) || !shown_.moving(index))
            continue;
        if (const Motion motion = motionOf(shape.geometry); motion != motionOf(shown_.geometry(index)))
            placed.push_back({index, motion});
        // A shape that this gesture added has no other start to keep.
        if (!addsShapes_)
            shape.geometry = withMotion(shape.geometry, motionOf(scene().shapes[index].geometry));
    }
    return placed;
}

Edit Document::carryOut(Edit edit) {
    Edit undo = apply(saved_, std::move(edit));
    if (pastSource_) {
        replacePast(pastSource_, Scene(past_));
        return undo;
    }
    const std::optional<Box> within = shown_.follow(saved_, undo);
    if (undo.isStructural()) {
        selection_ = undo.removed;
        isPairSelected_ = false;
    }
    emit changed({.shapes = !undo.replaced.empty(),
                  .list = undo.isStructural(),
                  .settings = undo.settings.has_value(),
                  .selection = undo.isStructural(),
                  .within = within});
    return undo;
}

void Document::place(const Motions& motions) {
    if (motions.empty())
        return;
    shown_.place(motions);
    std::set<std::string> ids;
    for (const ShapeMotion& placed : motions)
        ids.insert(scene().shapes[placed.shape].id);
    emit changed({.shapes = true, .moment = true, .within = std::nullopt});
    emit runEdited(ids);
}

void Document::beginRunStep() {
    affectsRun_ = true;
    if (shown_.isInRun() && !runStep_) {
        runStep_ = {runNumber_, revision_, ++lastRevision_, time_};
        revision_ = lastRevision_;
    }
    if (std::exchange(pastSource_, nullptr)) {
        addUndo(gesture_, apply(saved_, difference(saved_, std::exchange(past_, {}))));
        emit laterEditsReplaced();
    }
}

bool Document::change(Edit edit) {
    try {
        validate(scene(), edit);
    } catch (const Error& error) {
        emit refused(toQt(error.what()));
        return false;
    }
    const Motions placed = takeOutMotions(edit);
    const bool mattersToRun = changesRun(scene(), edit);
    if (mattersToRun || !placed.empty())
        beginRunStep();
    place(placed);
    if (!changesAnything(scene(), edit))
        return true;
    addsShapes_ = addsShapes_ || edit.isStructural();
    if (pastSource_) {
        Scene wanted = past_;
        apply(wanted, std::move(edit));
        edit = difference(saved_, withLooksOf(saved_, wanted));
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
    const std::optional<RunStep> step = std::exchange(runStep_, std::nullopt);
    const bool affectsRun = std::exchange(affectsRun_, false);
    addsShapes_ = false;
    if (undoing.size() == 1 && !changesAnything(saved_, undoing[0]))
        undoing.clear();
    if (!undoing.empty() || step)
        history_.push(new Command(*this, label, std::move(undoing), step, affectsRun));
    emit gestureEnded(false);
}

void Document::cancelGesture() {
    std::vector<Edit> undoing = std::exchange(gesture_, {});
    addsShapes_ = false;
    travel(undoing, std::exchange(runStep_, std::nullopt), std::exchange(affectsRun_, false), true);
}

bool Document::edit(const QString& label, Edit edit) {
    // The edit was computed from the scene with the open gesture applied, so that gesture is committed first.
    commitGesture(label);
    emit gestureEnded(true);
    const bool accepted = change(std::move(edit));
    commitGesture(label);
    return accepted;
}

void Document::travel(std::vector<Edit>& edits, const std::optional<RunStep>& step, bool affectsRun,
                      bool back) {
    if (affectsRun && !step)
        emit runOutdated();
    else if (affectsRun)
        showPast(nullptr);
    std::reverse(edits.begin(), edits.end());
    for (Edit& edit : edits) {
        edit = carryOut(std::move(edit));
        if (const std::vector<Index> changed = indicesOf(edit.replaced);
            !changed.empty() && !pastSource_ &&
            !(isPairSelected() && std::ranges::includes(selection_, changed)))
            select(changed);
    }
    if (step) {
        revision_ = back ? step->before : step->after;
        emit runRestored(revision_, back ? std::optional(time_ = step->time) : std::nullopt);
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

void Document::showRun(const Motions& motions, double time, bool flying) {
    time_ = time;
    const bool keepsFlying = flying && shown_.isFlying();
    shown_.showRun(motions, flying);
    emit changed({.moment = true, .within = keepsFlying ? std::optional(emptyBox) : std::nullopt});
}

void Document::showStart() {
    if (!shown_.isInRun())
        return;
    cancelGesture();
    shown_.showStart();
    emit changed({.moment = true, .within = std::nullopt});
}

/// `before` is the scene that was shown until now.
void Document::replacePast(std::shared_ptr<const Scene> source, const Scene& before) {
    pastSource_ = std::move(source);
    past_ = pastSource_ ? withLooksOf(*pastSource_, saved_) : Scene{};
    const ShapeMatch match(before, scene());
    shown_.rebuild(scene(), shown_.gap(), match);
    for (const Index shape : std::exchange(selection_, {}))
        if (const std::optional<Index> now = match(shape))
            selection_.push_back(*now);
    std::sort(selection_.begin(), selection_.end());
    emit changed(Changes::all());
}

void Document::showPast(std::shared_ptr<const Scene> source) {
    if (source == pastSource_)
        return;
    cancelGesture(); // A drag holds indices of the scene that goes.
    replacePast(std::move(source), pastSource_ ? Scene(std::move(past_)) : Scene(saved_));
}

void Document::endRun() {
    showStart();
    showPast(nullptr);
    ++runNumber_;
    revision_ = 0;
}

} // namespace carom
