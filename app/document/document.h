#pragma once

#include "document/shown_scene.h"

#include <QObject>
#include <QUndoStack>

namespace carom {

/// What one Document::changed() covers.
struct Changes {
    bool shapes = false; ///< Any shape's values.
    bool list = false;   ///< Shapes came, went or changed places, so indices mean something else.
    bool settings = false;
    bool moment = false; ///< Which moment of a run is shown.
    bool selection = false;
    /// Outside this area, the shapes that stand still look as they did. Empty if that is true everywhere.
    std::optional<Box> within = emptyBox;

    static Changes all() { return {true, true, true, true, true, std::nullopt}; }
    bool contacts() const { return shapes || list || settings || moment; }
};

/// The scene, its selection and its undo history.
///
/// Edits are given in terms of what is shown. During a run, a shape's motion belongs to the run:
/// changing it places the shape in the run, and leaves the saved scene alone.
class Document : public QObject {
    Q_OBJECT
public:
    Document();
    ~Document() override;

    /// The scene as it is saved.
    const Scene& scene() const { return scene_; }
    const Settings& settings() const { return scene_.settings; }
    const ShownScene& shown() const { return shown_; }
    /// With its motion in the run, if there is one.
    Shape shownShape(Index shape) const;

    /// Starts over with another scene. `shown` is made from it, perhaps on another thread.
    void load(Scene scene, std::optional<ShownScene> shown = std::nullopt);
    void setNearMissGap(double gap);

    /// In rising order.
    const std::vector<Index>& selection() const { return selection_; }
    bool isSelected(Index shape) const {
        return std::binary_search(selection_.begin(), selection_.end(), shape);
    }
    void select(std::vector<Index> shapes);

    /// One undo step. An edit that breaks a rule of scenes is refused: see refused().
    bool edit(const QString& label, Edit edit);

    /// While an arrow key repeats, a step joins the one before it if it has the same label.
    void setKeyRepeating(bool repeating) { isKeyRepeating_ = repeating; }
    /// A gesture is any number of changes that make one undo step, or are cancelled together.
    bool change(Edit edit);
    void commitGesture(const QString& label);
    void cancelGesture();
    bool isInGesture() const { return !gesture_.empty() || !unplaced_.empty(); }

    QUndoStack& history() { return history_; }
    /// Steps that only placed shapes in a run do not count.
    bool hasEdits() const;
    /// The file is gone, damaged or holds something else, so even without edits the scene is unsaved.
    void setOnlyCopy(bool only);
    bool isOnlyCopy() const { return isOnlyCopy_; }
    bool isModified() const { return isOnlyCopy_ || hasEdits(); }
    void undo();
    void redo();

    void showRun(const Motions& motions, bool flying);
    void showStart();

signals:
    void changed(const carom::Changes& changes);
    void loaded();
    /// After each step through the history, and whatever else may change isModified().
    void modifiedChanged();
    void refused(const QString& reason);
    /// A change that a run must heed. The shapes with these ids are new, or were put where they are shown.
    void runEdited(const std::set<std::string>& placed);
    /// `interrupted` is false for a commit by the tool that began it. If true, that tool must drop its drag.
    void gestureEnded(bool interrupted);

private:
    class Command;
    using MotionsById = std::map<std::string, Motion>;

    Motions takeOutMotions(Edit& edit);
    void noteMotion(Index shape);
    /// Returns the edit that undoes it.
    Edit carryOut(Edit edit);
    void place(const Motions& motions);
    void swapWithLive(std::vector<Edit>& edits);
    void swapWithLive(MotionsById& motions);
    const Command& command(int index) const;

    Scene scene_;
    ShownScene shown_;
    std::vector<Index> selection_;
    QUndoStack history_;
    std::vector<Edit> gesture_; ///< What undoes it, in the order it was done.
    MotionsById unplaced_;      ///< The motions that shapes had in the run before the gesture.
    int runNumber_ = 0;
    bool isOnlyCopy_ = false;
    bool isKeyRepeating_ = false;
};

} // namespace carom
