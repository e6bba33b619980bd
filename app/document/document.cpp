#include "document/document.h"

#include "scene/limits.h"
#include "scene/validation.h"
#include "strings/strings.h"

namespace carom {
namespace {

std::vector<Index> indicesOf(const std::vector<IndexedShape>& shapes) {
    std::vector<Index> indices;
    indices.reserve(shapes.size());
    for (const IndexedShape& shape : shapes)
        indices.push_back(shape.index);
    return indices;
}

/// Whether the shown scene can follow an edit without being made anew.
bool keepsLayout(const Scene& scene, const Edit& edit) {
    if (const auto& settings = edit.settings;
        settings && (settings->world != scene.settings.world || settings->layers != scene.settings.layers ||
                     settings->simulation.ballCollisions != scene.settings.simulation.ballCollisions ||
                     settings->collision.tolerance != scene.settings.collision.tolerance))
        return false;
    return !edit.isStructural() &&
           std::all_of(edit.replaced.begin(), edit.replaced.end(), [&](const IndexedShape& change) {
               const Shape& old = scene.shapes[change.index];
               return old.layer == change.shape.layer && old.rounding == change.shape.rounding &&
                      old.geometry.index() == change.shape.geometry.index();
           });
}

/// Where a shape that an edit left in the list was before it; `undo` is that edit's inverse.
std::optional<Index> indexBefore(const Scene& scene, const Edit& undo, Index index,
                                 const std::unordered_map<std::string_view, Index>& removedIds) {
    const auto added = std::lower_bound(undo.removed.begin(), undo.removed.end(), index);
    if (added != undo.removed.end() && *added == index) {
        const auto moved = removedIds.find(scene.shapes[index].id);
        return moved == removedIds.end() ? std::nullopt : std::optional(moved->second);
    }
    const auto rank = index - static_cast<Index>(added - undo.removed.begin());
    const auto after =
        std::partition_point(undo.inserted.begin(), undo.inserted.end(), [&](const IndexedShape& gone) {
            return gone.index - static_cast<Index>(&gone - undo.inserted.data()) <= rank;
        });
    return rank + static_cast<Index>(after - undo.inserted.begin());
}

} // namespace

/// Undo and redo are one and the same: swap the stored values with the live ones.
class Document::Command : public QUndoCommand {
public:
    Command(Document& document, const QString& label, std::vector<Edit> undoing, Motions unplaced)
        : QUndoCommand(label), document_(document), edits_(std::move(undoing)), motions_(std::move(unplaced)),
          runNumber_(document.runNumber_) {}

    bool changesScene() const { return !edits_.empty(); }
    /// False once the run in which it placed a ball is over, if that is all it did.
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

private:
    bool isInItsRun() const { return runNumber_ == document_.runNumber_; }

    Document& document_;
    std::vector<Edit> edits_;
    Motions motions_;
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

Document::Document() : shown_(std::make_unique<ShownScene>(scene_, usualGap(scene_))) {
    // Each step of a gesture is measured in a hurry, so that large concave shapes can be dragged.
    connect(this, &Document::gestureEnded, this, [this] {
        if (shown_->refine())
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
    if (const ShownBall* ball = shown_->ball(shape))
        copy.geometry = ball->ball;
    return copy;
}

void Document::load(Scene scene, std::unique_ptr<ShownScene> shown) {
    cancelGesture();
    scene_ = std::move(scene);
    shown_ = shown ? std::move(shown) : std::make_unique<ShownScene>(scene_, usualGap(scene_));
    selection_.clear();
    history_.clear();
    history_.setClean(); // clear() leaves an empty history that was marked unsaved as it is.
    setOnlyCopy(false);
    emit changed({true, true, true, true, true, std::nullopt});
    emit loaded();
}

void Document::setNearMissGap(double gap) {
    auto next = std::make_unique<ShownScene>(scene_, gap);
    next->continueRun(*shown_, [](Index shape) { return shape; });
    shown_ = std::move(next);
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

bool Document::isValid(const Edit& edit) {
    try {
        if (edit.settings)
            validate(*edit.settings);
        if (scene_.shapes.size() + edit.inserted.size() - edit.removed.size() > limits::shapes)
            throw Error(concat("a scene holds at most ", limits::shapes, " shapes"));
        for (const IndexedShape& added : edit.inserted)
            validate(added.shape);
        for (const IndexedShape& change : edit.replaced) {
            validate(change.shape);
            const std::string& id = change.shape.id;
            if (id.empty())
                throw Error("a shape needs an id");
            if (id != scene_.shapes[change.index].id &&
                std::any_of(scene_.shapes.begin(), scene_.shapes.end(),
                            [&](const Shape& shape) { return shape.id == id; }))
                throw Error("another shape has the id " + inQuotes(id));
        }
        return true;
    } catch (const Error& error) {
        emit refused(toQt(error.what()));
        return false;
    }
}

void Document::noteMotion(Index ball) {
    if (const ShownBall* shown = shown_->ball(ball); shown && shown->present)
        unplaced_.try_emplace(scene_.shapes[ball].id,
                              BallState{ball, shown->ball.centre, shown->ball.velocity});
}

/// Moves the changes to balls' motion out of an edit made during a run.
std::vector<BallState> Document::takeOutMotion(Edit& edit) {
    std::vector<BallState> placed;
    if (!shown_->isInRun())
        return placed;
    for (const Index removed : edit.removed)
        noteMotion(removed);
    // A ball that this gesture added has no other start to keep.
    const bool isNew = !gesture_.empty() && gesture_[0].isStructural();
    for (IndexedShape& change : edit.replaced) {
        auto* ball = std::get_if<Ball>(&change.shape.geometry);
        const ShownBall* shown = shown_->ball(change.index);
        if (!ball || !shown)
            continue;
        const Shape& saved = scene_.shapes[change.index];
        if (ball->centre != shown->ball.centre || ball->velocity != shown->ball.velocity) {
            placed.push_back({change.index, ball->centre, ball->velocity});
            if (!isNew)
                noteMotion(change.index);
        }
        if (!isNew) {
            ball->centre = std::get<Ball>(saved.geometry).centre;
            ball->velocity = std::get<Ball>(saved.geometry).velocity;
        }
    }
    return placed;
}

Edit Document::carryOut(Edit edit, std::span<const BallState> placed) {
    const bool matters = changesRun(scene_, edit) || !placed.empty();
    const bool sameLayout = keepsLayout(scene_, edit);
    Changes changes{!edit.replaced.empty(), edit.isStructural(), edit.settings.has_value(), !placed.empty()};
    std::set<std::string> placedIds;
    for (const IndexedShape& change : edit.replaced) {
        const Shape& old = scene_.shapes[change.index];
        changes.within = merged(
            *changes.within, merged(bounds(shown_->geometry(change.index)), bounds(change.shape.geometry)));
        if (old.id != change.shape.id) // A run knows its balls by id.
            placedIds.insert(change.shape.id);
    }
    if (!sameLayout || changes.settings || shown_->isInRun())
        changes.within.reset();

    Edit undo = apply(scene_, std::move(edit));
    if (sameLayout) {
        const Box restyled = shown_->refresh(scene_, indicesOf(undo.replaced), Effort::Hurried);
        if (changes.within)
            changes.within = merged(*changes.within, restyled);
    } else {
        std::unordered_map<std::string_view, Index> removedIds;
        for (const IndexedShape& gone : undo.inserted)
            removedIds.emplace(gone.shape.id, gone.index);
        const auto before = [&](Index index) { return indexBefore(scene_, undo, index, removedIds); };
        auto next = std::make_unique<ShownScene>(scene_, shown_->gap());
        next->continueRun(*shown_, before);
        shown_ = std::move(next);
        for (const Index added : undo.removed)
            if (!before(added))
                placedIds.insert(scene_.shapes[added].id);
    }
    shown_->place(placed);
    for (const BallState& ball : placed)
        placedIds.insert(scene_.shapes[ball.shape].id);
    if (changes.list) {
        selection_ = undo.removed;
        changes.selection = true;
    }
    emit changed(changes);
    if (matters)
        emit runEdited(placedIds);
    return undo;
}

bool Document::change(Edit edit) {
    if (!isValid(edit))
        return false;
    const std::vector<BallState> placed = takeOutMotion(edit);
    if (placed.empty() && !changesAnything(scene_, edit))
        return true;
    Edit undo = carryOut(std::move(edit), placed);
    // Of many changes to the same values, undoing needs only the first.
    const bool repeats = !gesture_.empty() && !undo.isStructural() && !gesture_.back().isStructural() &&
                         undo.settings.has_value() == gesture_.back().settings.has_value() &&
                         indicesOf(undo.replaced) == indicesOf(gesture_.back().replaced);
    if (!repeats)
        gesture_.push_back(std::move(undo));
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
    Motions unplaced = std::exchange(unplaced_, {});
    swapWithLive(unplaced);
    for (; !gesture_.empty(); gesture_.pop_back())
        carryOut(std::move(gesture_.back()));
    emit gestureEnded(true);
}

bool Document::edit(const QString& label, Edit edit) {
    // The edit was made from what the gesture shows, so the gesture has to stand.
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

void Document::swapWithLive(Motions& motions) {
    if (motions.empty())
        return;
    std::vector<BallState> placed;
    for (const ShownBall& shown : shown_->balls())
        if (const auto motion = motions.find(scene_.shapes[shown.shape].id); motion != motions.end()) {
            placed.push_back({shown.shape, motion->second.position, motion->second.velocity});
            motion->second = {shown.shape, shown.ball.centre, shown.ball.velocity};
        }
    carryOut({}, placed);
}

void Document::undo() {
    const bool wasInGesture = !gesture_.empty();
    cancelGesture();
    for (bool undone = wasInGesture; !undone && history_.canUndo(); history_.undo())
        undone = command(history_.index() - 1).hasEffect();
}

void Document::redo() {
    cancelGesture();
    for (bool redone = false; !redone && history_.canRedo(); history_.redo())
        redone = command(history_.index()).hasEffect();
}

void Document::showRun(std::span<const BallState> balls, bool flying) {
    const bool keepsFlying = flying && shown_->isFlying();
    shown_->showRun(balls, flying);
    emit changed({.moment = true, .within = keepsFlying ? std::optional(emptyBox) : std::nullopt});
}

void Document::showStart() {
    if (!shown_->isInRun())
        return;
    cancelGesture();
    ++runNumber_;
    shown_->showStart(scene_);
    emit changed({.moment = true, .within = std::nullopt});
}

} // namespace carom
