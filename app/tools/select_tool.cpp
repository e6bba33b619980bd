#include "document/joint_queries.h"
#include "document/queries.h"
#include "drawing/door_marks.h"
#include "drawing/overlays.h"
#include "editing/transform.h"
#include "explaining/finding_text.h"
#include "tools/drags.h"
#include "tools/joint_ends.h"

namespace carom {
namespace {

class SelectTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(SelectTool)
public:
    explicit SelectTool(const Workbench& bench) : bench_(bench), document_(bench.document) {}

    void press(const Pointer& pointer) override {
        handle_ = handleAt(bench_, isEditingVertices(), pointer.at);
        mark_ = handle_ || pointer.modifiers != Qt::NoModifier ? std::nullopt : doorMarkUnder(pointer.at);
        under_ = handle_ ? std::vector<Index>{} : shapesUnder(pointer.at);
        joint_ = handle_ ? std::nullopt : jointUnder(pointer.at, under_);
        note_ = handle_ || !under_.empty() || joint_ ? std::nullopt : noteAt(bench_, pointer.at);
        opensNote_ = opensTile_ = false;
        if (handle_ && (handle_->kind == Handle::Kind::Vertex || handle_->kind == Handle::Kind::NewVertex))
            document_.selection().setVertex(handle_->vertex);
        // Selecting on the press lets the same press go on into a drag. A shape that is already selected is
        // the one dragged, even if it lies beneath another.
        grabbed_ = std::any_of(under_.begin(), under_.end(),
                               [&](Index shape) { return document_.selection().contains(shape); });
        if (!grabbed_ && !mark_ && !under_.empty() && !pointer.holds(Qt::ShiftModifier) &&
            !pointer.holds(Qt::AltModifier))
            document_.selection().set({under_[0]});
    }

    std::unique_ptr<Drag> beginDrag(const Pointer& start) override {
        if (handle_)
            return makeHandleDrag(bench_, *handle_, start);
        if (mark_ && mark_->landing && mark_->landing->isNumbered())
            return makeLandingDrag(bench_, *mark_->landing, start);
        if (note_)
            return makeNoteDrag(bench_, *note_, start);
        if (const std::optional<Handle> mount =
                joint_ && under_.empty() ? mountNear(bench_, *joint_, start.at) : std::nullopt) {
            document_.selection().set({}, {document_.settings().joints[*joint_].id});
            return makeJointEndDrag(bench_, *mount);
        }
        if (under_.empty() && !isInsideGroup(start))
            return makeBandDrag(bench_, start);
        if (!under_.empty() && !grabbed_)
            start.holds(Qt::ShiftModifier)
                ? document_.selection().set(with(under_[0]), document_.selection().joints())
                : document_.selection().set({under_[0]});
        std::vector<Index> shapes = movableSelection(document_);
        if (document_.selection().isPair())
            shapes = {*std::ranges::find_if(
                under_, [&](Index shape) { return document_.selection().contains(shape); })};
        std::vector<Index> obstacles = shapes;
        std::erase_if(obstacles, [&](Index shape) { return bench_.shown().look(shape).isFree(); });
        if (bench_.playback.isPlaying() && !obstacles.empty() && !start.holds(Qt::AltModifier))
            return makeBatDrag(bench_, obstacles, start);
        if (bench_.playback.isPlaying() && shapes.size() == 1 && bench_.shown().isJointed(shapes[0]) &&
            !start.holds(Qt::AltModifier))
            return makePullDrag(bench_, shapes[0], start);
        return shapes.empty() ? nullptr : makeMoveDrag(bench_, std::move(shapes), start);
    }

    void click(const Pointer& pointer) override {
        // A dialog opens only once the button is up, or the canvas would miss the release.
        if (std::exchange(opensNote_, false))
            return askForNote(bench_, *note_);
        if (std::exchange(opensTile_, false))
            return bench_.requests.drawTileShape(under_[0]);
        if (mark_)
            return bench_.requests.goTo(
                mark_->landing
                    ? Destination{mark_->landing->from->file,
                                  mark_->landing->from->objects[mark_->landing->doors[0].object].area}
                    : destinationThrough(*mark_->door, false));
        if (handle_ && handle_->kind != Handle::Kind::Resize)
            return;
        if (handle_)
            under_ = shapesUnder(pointer.at);
        if (joint_ && !pointer.holds(Qt::AltModifier))
            return selectJoint(document_.settings().joints[*joint_].id, pointer.holds(Qt::ShiftModifier));
        if (under_.empty()) {
            if (!pointer.holds(Qt::ShiftModifier) && !handle_)
                document_.selection().set({});
            return;
        }
        const Index shape = pointer.holds(Qt::AltModifier) ? nextUnderneath() : under_[0];
        std::vector<Index> shapes = pointer.holds(Qt::ShiftModifier) ? with(shape) : std::vector{shape};
        if (pointer.holds(Qt::ShiftModifier) && document_.selection().contains(shape))
            std::erase(shapes, shape);
        document_.selection().set(std::move(shapes), pointer.holds(Qt::ShiftModifier)
                                                         ? document_.selection().joints()
                                                         : JointIds());
    }

    void doubleClick(const Pointer& /*pointer*/) override {
        opensNote_ = note_.has_value();
        if (handle_ && handle_->kind == Handle::Kind::Vertex)
            removeVertex(*handle_);
        else if (!under_.empty() && !mark_ && document_.level().isSolidFill(document_.scene(), under_[0]))
            opensTile_ = true;
        else if (!under_.empty() && !mark_)
            beginEditingVertices();
    }

    void hover(const Pointer* pointer) override {
        pointerAt_ = pointer ? std::optional(pointer->at) : std::nullopt;
        const std::optional<Handle> handle =
            pointer ? handleAt(bench_, isEditingVertices(), pointer->at) : std::nullopt;
        cursor_ = handle                                  ? cursorFor(bench_, *handle)
                  : pointer && doorMarkUnder(pointer->at) ? Qt::PointingHandCursor
                                                          : Qt::ArrowCursor;
        if (handle)
            pointerAt_.reset();
    }

    bool key(int key) override {
        if (key == Qt::Key_Return || key == Qt::Key_Enter)
            beginEditingVertices();
        else if (key == Qt::Key_Escape && isEditingVertices())
            editedId_.clear();
        else if (key == Qt::Key_Escape)
            document_.selection().set({});
        else
            return false;
        return true;
    }

    void paint(WorldPainter& out, bool dragging) const override {
        if (pointerAt_ && !dragging) {
            const std::vector<Index> under = shapesUnder(*pointerAt_);
            out.style(penOf(withAlpha(out.theme.selection, 0.8), 2));
            if (const std::optional<Index> joint = jointUnder(*pointerAt_, under))
                paintJoint(out, {document_.scene(), bench_.shown(), bench_.options()},
                           *bench_.shown().seenJoint(document_.scene(), *joint),
                           bench_.shown().joined()[*joint]);
            else if (!under.empty() && !document_.selection().contains(under[0]))
                out.shape(bench_.shown().geometry(under[0]));
            if (const LevelReport* report = bench_.lint.wantedReport();
                report && !under.empty() && !doorMarkUnder(*pointerAt_))
                paintRoleName(out, report->level, document_.scene(), bench_.shown(), under[0],
                              WorldPainter::Rank::Major);
            out.style(penOf(withAlpha(out.theme.selection, 0.8)));
            if (const std::optional<std::size_t> note =
                    under.empty() ? noteAt(bench_, *pointerAt_) : std::nullopt)
                out.shape(
                    rectOf(grown(boundsOf(document_.settings().notes[*note], document_.settings().world),
                                 out.camera.pixels(3))));
        }
        paintSelection(out, bench_, isEditingVertices());
        for (const Handle& handle : handlesOf(bench_, isEditingVertices()))
            if (!dragging || (handle_ && handle_->kind == handle.kind))
                paintHandle(out, bench_, handle);
    }

    QCursor cursor() const override { return cursor_; }

    QString hint() const override {
        if (const std::optional<DoorMark> mark = pointerAt_ ? doorMarkUnder(*pointerAt_) : std::nullopt)
            return !mark->landing ? tr("Click to go through to %1. Shift+click selects the door.")
                                        .arg(nameOf(*mark->door->target))
                   : mark->landing->isNumbered()
                       ? tr("Drag to move where the door from %1 lands. Click to go to that door.")
                             .arg(nameOf(*mark->landing->from))
                       : tr("Click to go to the door in %1.").arg(nameOf(*mark->landing->from));
        if (pointerAt_ && noteAt(bench_, *pointerAt_))
            return tr("Drag the note to move it. Double-click to change or delete it.");
        if (isEditingVertices())
            return tr("Drag a vertex, or a small dot to add one. Double-click a vertex to remove it. Esc "
                      "when done.");
        const std::vector<Index>& selection = document_.selection().shapes();
        if (selection.empty() && !document_.selection().joints().empty() && !bench_.playback.isPlaying())
            return tr("Drag an end of the joint to move it. Properties has its type and its values.");
        if (selection.size() == 1 && bench_.shown().body(selection[0]) &&
            bench_.shown().isJointed(selection[0]))
            return bench_.playback.isPlaying()
                       ? tr("Drag the shape to pull it.")
                       : tr("Drag the shape to pose it. To move its anchors too, select them with it.");
        if (bench_.playback.isPlaying() && (selection.empty() || !bench_.shown().body(selection[0])))
            return playingHint();
        if (selection.size() == 1 && document_.scene().shapes[selection[0]].drive)
            return turns(*document_.scene().shapes[selection[0]].drive)
                       ? tr("Drag the cross to move the pivot, and the ring at the arc's end to set the "
                            "turn.")
                       : tr("Drag the ring at the path's end to set where it goes.");
        if (selection.size() == 1 && bench_.shown().body(selection[0]))
            return bench_.shown().isInRun()
                       ? tr("Dragging a free shape or its arrow now changes only this run. Keep "
                            "This State makes it the start.")
                       : tr("Drag the ring at the arrow's tip to set the velocity, and "
                            "the diamond to set the spin.");
        if (selection.size() == 1 && document_.level().isSolidFill(document_.scene(), selection[0]))
            return tr("Double-click to draw this tile's shape.");
        if (selection.size() == 1 && verticesOf(bench_.shown().geometry(selection[0])).size() > 2)
            return tr("Double-click or press Enter to edit the vertices.");
        if (document_.selection().isPair())
            return tr("Drag either shape, and watch the test change.");
        return selection.empty()
                   ? tr("Drag a shape to move it. Scroll to zoom, Space-drag to pan, tap Space to play.")
                   : tr("Shift+click another shape to see why they collide. Ctrl toggles snapping.");
    }

private:
    std::optional<DoorMark> doorMarkUnder(Vec2 point) const {
        const LevelReport* report = bench_.lint.wantedReport();
        return report ? doorMarkAt(report->doorMarks, point, bench_.camera) : std::nullopt;
    }

    QString playingHint() const {
        QStringList keys;
        for (const std::string& name : namesOfKeys(bench_.playback.boundKeys()))
            keys << keyCapOf(name);
        const QString batting = tr("Drag an obstacle to bat the free shapes. Pause to edit it.");
        return keys.isEmpty() ? batting : tr("Play with the keys %1.").arg(keys.join(" ")) + " " + batting;
    }

    std::vector<Index> shapesUnder(Vec2 point) const {
        return shapesAt(bench_.shown(), point, bench_.reach() * 0.7);
    }

    /// Over a free shape, only a pin can be picked. Otherwise a rod would hide the middle of its ball.
    std::optional<Index> jointUnder(Vec2 point, std::span<const Index> shapes) const {
        const bool isOnFree = !shapes.empty() && bench_.shown().look(shapes[0]).isFree();
        return jointAt(bench_, point, isOnFree);
    }

    void selectJoint(const std::string& id, bool toggles) {
        JointIds joints = toggles ? document_.selection().joints() : JointIds();
        if (joints.erase(id) == 0)
            joints.insert(id);
        document_.selection().set(toggles ? document_.selection().shapes() : std::vector<Index>(),
                                  std::move(joints));
    }

    bool isEditingVertices() const {
        return document_.selection().size() == 1 &&
               document_.scene().shapes[document_.selection()[0]].id == editedId_;
    }

    void beginEditingVertices() {
        if (document_.selection().size() == 1 &&
            !verticesOf(bench_.shown().geometry(document_.selection()[0])).empty())
            editedId_ = document_.scene().shapes[document_.selection()[0]].id;
    }

    void removeVertex(const Handle& handle) {
        const Geometry geometry = bench_.shown().geometry(handle.shape);
        std::vector<Vec2> vertices = verticesOf(geometry);
        if (vertices.size() <= (std::holds_alternative<Polygon>(geometry) ? 3U : 2U))
            return;
        vertices.erase(vertices.begin() + static_cast<std::ptrdiff_t>(handle.vertex));
        document_.edit(tr("Remove Vertex"),
                       replacing(document_, {&handle.shape, 1}, [&](Shape& shape, std::size_t) {
                           shape.geometry = withVertices(geometry, vertices);
                       }));
    }

    /// Whether the pointer is within the bounds of three or more selected shapes. Such a group can also be
    /// dragged by the space between its shapes.
    bool isInsideGroup(const Pointer& pointer) const {
        return document_.selection().size() > 2 && !pointer.holds(Qt::ShiftModifier) &&
               contains(boundsOf(bench_.shown(), movableSelection(document_)), {pointer.at, pointer.at});
    }

    std::vector<Index> with(Index shape) const {
        std::vector<Index> shapes = document_.selection().shapes();
        shapes.push_back(shape);
        return shapes;
    }

    /// Of the shapes under the press: the one behind the selected one, or else behind the front one. After
    /// the last comes the front one again.
    Index nextUnderneath() const {
        const auto selected = std::find_if(
            under_.begin(), under_.end(), [&](Index shape) { return document_.selection().contains(shape); });
        const auto place = static_cast<std::size_t>(selected == under_.end() ? 0 : selected - under_.begin());
        return under_[(place + 1) % under_.size()];
    }

    const Workbench& bench_;
    std::optional<DoorMark> mark_; ///< The door or the landing under the press.
    Document& document_;
    std::optional<Vec2> pointerAt_;
    QCursor cursor_;
    std::string editedId_;

    // What was under the last press.
    std::optional<Handle> handle_;
    std::vector<Index> under_;
    std::optional<Index> joint_;
    std::optional<std::size_t> note_;
    bool grabbed_ = false;
    bool opensNote_ = false;
    bool opensTile_ = false;
};

} // namespace

std::unique_ptr<Tool> makeSelectTool(const Workbench& bench) {
    return std::make_unique<SelectTool>(bench);
}

} // namespace carom
