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

/// Undo and redo do the same thing: they swap the stored values with the live ones.
class Document::Command : public QUndoCommand {
public:
    Command(Document& document, const QString& label, std::vector<Edit> undoing, MotionsById unplaced)
        : QUndoCommand(label), document_(document), edits_(std::move(undoing)), motions_(std::move(unplaced)),
          runNumber_(document.runNumber_) {}

    bool changesScene() const { return !edits_.empty(); }
    /// False once the run in which it placed a shape is over, if that is all it did.
    bool hasEffect() const { return changesScene() || isInItsRun(); }

    void undo() override {
        document_.swapWithLive(edits_);
        if (isInItsRun())
            document_.swapWithLive(motions_);
        emit document_.gestureEnded(true);
    }

    void redo() override {
        if (!std::exchange(alreadyDone_, false))
            undo();
    }

    int id() const override { return 0; }
    bool mergeWith(const QUndoCommand* later) override {
        const auto& next = *static_cast<const Command*>(later);
        if (!document_.isKeyRepeating_ || next.text() != text() || !isInItsRun())
            return false;
        for (const Edit& undo : next.edits_)
            addUndo(edits_, undo);
        motions_.insert(next.motions_.begin(), next.motions_.end());
        return true;
    }

private:
    bool isInItsRun() const { return runNumber_ == document_.runNumber_; }

    Document& document_;
    std::vector<Edit> edits_;
    MotionsById motions_;
    int runNumber_;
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

Document::Document() : shown_(scene_, usualGap(scene_)) {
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
    Shape copy = scene_.shapes[shape];
    if (const MovingShape* moving = shown_.moving(shape))
        copy.geometry = moving->geometry();
    return copy;
}

void Document::load(Scene scene, std::optional<ShownScene> shown) {
    cancelGesture();
    scene_ = std::move(scene);
    shown_ = shown ? std::move(*shown) : ShownScene(scene_, usualGap(scene_));
    selection_.clear();
    history_.clear();
    history_.setClean(); // clear() leaves an empty history that was marked unsaved as it is.
    setOnlyCopy(false);
    emit changed(Changes::all());
    emit loaded();
}

void Document::setNearMissGap(double gap) {
    shown_.rebuild(scene_, gap);
    emit changed({.settings = true, .within = std::nullopt});
}

void Document::select(std::vector<Index> shapes) {
    std::sort(shapes.begin(), shapes.end());
    shapes.erase(std::unique(shapes.begin(), shapes.end()), shapes.end());
    if (shapes == selection_)
        return;
    selection_ = std::move(shapes);
    emit changed({.selection = true});
}

void Document::noteMotion(Index shape) {
    if (const MovingShape* moving = shown_.moving(shape); moving && moving->present)
        unplaced_.try_emplace(scene_.shapes[shape].id, moving->motion);
}

/// Leaves the saved motions in an edit made during a run, and returns those that it would have changed.
Motions Document::takeOutMotions(Edit& edit) {
    Motions placed;
    if (!shown_.isInRun())
        return placed;
    for (const Index removed : edit.removed)
        noteMotion(removed);
    // A shape that this gesture added has no other start to keep.
    const bool isNew = !gesture_.empty() && gesture_[0].isStructural();
    for (auto& [index, shape] : edit.replaced) {
        if (!moves(shape) || !shown_.moving(index))
            continue;
        if (const Motion motion = motionOf(shape.geometry); motion != motionOf(shown_.geometry(index))) {
            placed.push_back({index, motion});
            if (!isNew)
                noteMotion(index);
        }
        if (!isNew)
            shape.geometry = withMotion(shape.geometry, motionOf(scene_.shapes[index].geometry));
    }
    return placed;
}

Edit Document::carryOut(Edit edit) {
    Edit undo = apply(scene_, std::move(edit));
    const std::optional<Box> within = shown_.follow(scene_, undo);
    if (undo.isStructural())
        selection_ = undo.removed;
    emit changed({.shapes = !undo.replaced.empty(),
                  .list = undo.isStructural(),
                  .settings = undo.settings.has_value(),
                  .selection = undo.isStructural(),
                  .within = within});
    if (changesRun(scene_, undo))
        emit runEdited(newIds(scene_, undo));
    return undo;
}

void Document::place(const Motions& motions) {
    if (motions.empty())
        return;
    shown_.place(motions);
    std::set<std::string> ids;
    for (const ShapeMotion& placed : motions)
        ids.insert(scene_.shapes[placed.shape].id);
    emit changed({.shapes = true, .moment = true, .within = std::nullopt});
    emit runEdited(ids);
}

bool Document::change(Edit edit) {
    try {
        validate(scene_, edit);
    } catch (const Error& error) {
        emit refused(toQt(error.what()));
        return false;
    }
    place(takeOutMotions(edit));
    if (changesAnything(scene_, edit))
        addUndo(gesture_, carryOut(std::move(edit)));
    return true;
}

void Document::commitGesture(const QString& label) {
    std::vector<Edit> undoing = std::exchange(gesture_, {});
    if (undoing.size() == 1 && !changesAnything(scene_, undoing[0]))
        undoing.clear();
    if (!undoing.empty() || !unplaced_.empty())
        history_.push(new Command(*this, label, std::move(undoing), std::exchange(unplaced_, {})));
    emit gestureEnded(false);
}

void Document::cancelGesture() {
    MotionsById unplaced = std::exchange(unplaced_, {});
    swapWithLive(unplaced);
    for (; !gesture_.empty(); gesture_.pop_back())
        carryOut(std::move(gesture_.back()));
    emit gestureEnded(true);
}

bool Document::edit(const QString& label, Edit edit) {
    // The edit was computed from the scene with the open gesture applied, so that gesture is committed first.
    commitGesture(label);
    emit gestureEnded(true);
    const bool accepted = change(std::move(edit));
    commitGesture(label);
    return accepted;
}

void Document::swapWithLive(std::vector<Edit>& edits) {
    std::reverse(edits.begin(), edits.end());
    for (Edit& edit : edits) {
        edit = carryOut(std::move(edit));
        if (!edit.replaced.empty())
            select(indicesOf(edit.replaced));
    }
}

void Document::swapWithLive(MotionsById& motions) {
    if (motions.empty())
        return;
    Motions placed;
    for (const MovingShape& one : shown_.moving())
        if (const auto kept = motions.find(scene_.shapes[one.shape].id); kept != motions.end())
            placed.push_back({one.shape, std::exchange(kept->second, one.motion)});
    place(placed);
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

void Document::showRun(const Motions& motions, bool flying) {
    const bool keepsFlying = flying && shown_.isFlying();
    shown_.showRun(motions, flying);
    emit changed({.moment = true, .within = keepsFlying ? std::optional(emptyBox) : std::nullopt});
}

void Document::showStart() {
    if (!shown_.isInRun())
        return;
    cancelGesture();
    ++runNumber_;
    shown_.showStart();
    emit changed({.moment = true, .within = std::nullopt});
}

} // namespace carom
