#pragma once

#include "document/shown_scene.h"
#include "scene/edit.h"

#include <QObject>
#include <QUndoStack>

#include <map>
#include <set>

namespace carom {

/// What one Document::changed() covers.
struct Changes {
    bool shapes = false; ///< Any shape's values.
    bool list = false;   ///< Shapes came, went or changed places, so indices mean something else.
    bool settings = false;
    bool moment = false; ///< Where the balls are shown.
    bool selection = false;
    /// Outside this area, shapes other than balls look as they did. Empty if that is true everywhere.
    std::optional<Box> within = emptyBox;

    bool contacts() const { return shapes || list || settings || moment; }
};

/// The scene, its selection and its undo history.
///
/// Edits are given in terms of what is shown. During a run, a ball's position and velocity belong to the
/// run: changing them places the ball in the run and leaves the saved scene alone.
class Document : public QObject {
    Q_OBJECT
public:
    Document();
    ~Document() override;

    /// The scene as it is saved.
    const Scene& scene() const { return scene_; }
    const Settings& settings() const { return scene_.settings; }
    const ShownScene& shown() const { return *shown_; }
    /// With a ball where it is shown.
    Shape shownShape(Index shape) const;

    /// Starts over with another scene. `shown` is made from it, perhaps on another thread.
    void load(Scene scene, std::unique_ptr<ShownScene> shown = nullptr);
    void setNearMissGap(double gap);

    /// In rising order.
    const std::vector<Index>& selection() const { return selection_; }
    bool isSelected(Index shape) const {
        return std::binary_search(selection_.begin(), selection_.end(), shape);
    }
    void select(std::vector<Index> shapes);

    /// One undo step. An edit that breaks a rule of scenes is refused: see refused().
    bool edit(const QString& label, Edit edit);

    /// A gesture is any number of changes that make one undo step, or are cancelled together.
    bool change(Edit edit);
    void commitGesture(const QString& label);
    void cancelGesture();
    bool isInGesture() const { return !gesture_.empty(); }

    QUndoStack& history() { return history_; }
    /// Steps that only placed balls in a run do not count.
    bool hasEdits() const;
    /// The file is gone, damaged or holds something else, so even without edits the scene is unsaved.
    void setOnlyCopy(bool only);
    bool isOnlyCopy() const { return isOnlyCopy_; }
    bool isModified() const { return isOnlyCopy_ || hasEdits(); }
    void undo();
    void redo();

    void showRun(std::span<const BallState> balls, bool flying);
    void showStart();

signals:
    void changed(const carom::Changes& changes);
    void loaded();
    /// After each step through the history, and whatever else may change isModified().
    void modifiedChanged();
    void refused(const QString& reason);
    /// A change that a run must heed. The balls with these ids were put where they are shown.
    void runEdited(const std::set<std::string>& placed);
    /// `interrupted` if something other than the gesture's owner may have ended it.
    void gestureEnded(bool interrupted);

private:
    class Command;
    /// Balls' states in a run, by id.
    using Motions = std::map<std::string, BallState>;

    bool isValid(const Edit& edit);
    std::vector<BallState> takeOutMotion(Edit& edit);
    Edit carryOut(Edit edit, std::span<const BallState> placed = {});
    void swapWithLive(std::vector<Edit>& edits);
    void swapWithLive(Motions& motions);
    void noteMotion(Index ball);
    const Command& command(int index) const;

    Scene scene_;
    std::unique_ptr<ShownScene> shown_;
    std::vector<Index> selection_;
    QUndoStack history_;
    std::vector<Edit> gesture_; ///< What undoes it, in the order it was done.
    Motions unplaced_;          ///< Where the gesture took balls from in the run.
    int runNumber_ = 0;
    bool isOnlyCopy_ = false;
};

} // namespace carom
