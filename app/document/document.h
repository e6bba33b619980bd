#pragma once

#include "document/open_level.h"
#include "document/selection.h"
#include "document/shown_scene.h"
#include "level/map_draft.h"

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
    bool rules = false; ///< The level's.
    /// Outside this area, the shapes that stand still look as they did. Empty if that is true everywhere.
    std::optional<Box> within = emptyBox;

    static Changes all() {
        return {.shapes = true,
                .list = true,
                .settings = true,
                .moment = true,
                .selection = true,
                .rules = true,
                .within = std::nullopt};
    }
    bool contacts() const { return shapes || list || settings || moment; }
};

/// The scene, its selection and its undo history.
///
/// Edits are given in terms of what is shown. During a run, a ball's motion belongs to the run:
/// changing it places the ball in the run, and leaves the saved scene alone. An edit of an obstacle that has
/// moved changes its drawn pose.
///
/// Before a run's last edit, the scene is shown as it was then. A change to it that matters to the run first
/// makes it the saved scene, in the same undo step. Placing a shape there changes only the run.
class Document : public QObject {
    Q_OBJECT
public:
    Document();
    ~Document() override;

    /// The scene that is shown and edited. The selection's indices are its own.
    const Scene& scene() const { return pastSource_ ? past_ : saved_; }
    const Settings& settings() const { return scene().settings; }
    /// With every edit, whichever moment is shown.
    const Scene& saved() const { return saved_; }

    bool isInPast() const { return pastSource_ != nullptr; }
    const ShownScene& shown() const { return shown_; }
    /// With its motion in the run, if there is one.
    Shape shownShape(Index shape) const;

    /// Starts over with another scene. `shown` is made from it, perhaps on another thread.
    void load(Scene scene, std::optional<ShownScene> shown = std::nullopt, OpenLevel level = {});
    void setNearMissGap(double gap);

    const OpenLevel& level() const { return level_; }
    bool isMap() const { return level_.map.has_value(); }
    /// One undo step, in which a map's shapes take their new roles. It does not count as an edit of the
    /// scene.
    void setRules(const QString& label, const LevelRules& rules);
    /// After the rules were saved, or the scene got another folder.
    void setRulesFile(RulesFile file);
    /// One undo step, which changes the class or the properties of the selected objects. `change` may throw
    /// an Error, which refuses it.
    void relabel(const QString& label, const std::function<void(Labels&)>& change);
    /// One undo step, for a map that was just opened. The edits and the state are from editsToward().
    void takeEdits(const QString& label, std::span<Edit> steps, LevelState state);
    /// The map with every edit, whichever moment is shown.
    Level savedLevel() const;
    /// From now on the scene is only a scene.
    void leaveMap();

    Selection& selection() { return selection_; }
    const Selection& selection() const { return selection_; }

    /// One undo step. An edit that breaks a rule of scenes is refused: see refused().
    /// During a run, the same step gives balls the `starts` in the saved scene.
    bool edit(const QString& label, Edit edit, const Poses& starts = {});

    /// While an arrow key repeats, a step joins the one before it if it has the same label.
    void setKeyRepeating(bool repeating) { isKeyRepeating_ = repeating; }
    /// A gesture is any number of changes that make one undo step, or are cancelled together.
    bool change(Edit edit);
    void commitGesture(const QString& label);
    void cancelGesture();
    bool isInGesture() const { return !gesture_.empty() || runStep_.matters; }

    QUndoStack& history() { return history_; }
    /// Steps that only placed shapes in a run do not count.
    bool hasEdits() const;
    /// The file is gone, damaged or holds something else, so even without edits the scene is unsaved.
    void setOnlyCopy(bool only);
    bool isOnlyCopy() const { return isOnlyCopy_; }
    bool isModified() const { return isOnlyCopy_ || hasEdits(); }
    void undo();
    void redo();

    void showRun(const Poses& poses, double time, bool flying);
    void showStart();
    /// Shows an earlier scene of the run, with today's names, colours and notes; or, for null, the saved one.
    void showPast(std::shared_ptr<const Scene> source);
    /// Has whoever plays the run end it.
    void outdateRun() { emit runOutdated(); }
    /// Shows the saved scene at its start. Undo can then no longer go back into the run.
    void endRun();
    /// Numbers the run's edits, one for each undo step. The unedited run is 0.
    int revision() const { return revision_; }

signals:
    void changed(const carom::Changes& changes);
    void loaded();
    /// After each step through the history, and whatever else may change isModified().
    void modifiedChanged();
    void refused(const QString& reason);
    void notice(const QString& text);
    /// A change that a run must heed. The shapes with these ids are new, or were put where they are shown.
    void runEdited(const std::set<std::string>& placed);
    /// The run must become as it was at `revision`, and go to `time` or else to that revision's last edit.
    void runRestored(int revision, std::optional<double> time);
    /// The run cannot go on, as when an edit from before it is undone.
    void runOutdated();
    /// An edit in the past has taken the place of later ones.
    void laterEditsReplaced();
    /// `interrupted` is false for a commit by the tool that began it. If true, that tool must drop its drag.
    void gestureEnded(bool interrupted);

private:
    class Command;
    enum class Direction { Undo, Redo };

    /// What an undo step did to runs.
    struct RunStep {
        bool matters = false; ///< It changed something that a run depends on.
        /// The number of the run in which all of it was made. Undoing it in any other run ends that run.
        std::optional<int> run{};
        int before = 0; ///< Revisions, like the next.
        int after = 0;
        double time = 0; ///< When it began.
    };

    /// change() without what follows from an edit in a map.
    bool changeAsGiven(Edit edit);
    void setLevelState(LevelState state);
    /// Puts back what a step or a gesture has stored, and stores what there was.
    void swapLevelState(std::optional<LevelState>& stored);
    /// After the shown scene's list of shapes, or of images, has changed.
    void followScene(bool listChanged);
    /// After the edit of the saved scene whose inverse is `undo`.
    void renumberSites(const Edit& undo);
    Poses takeOutMotions(Edit& edit) const;
    void beginRunStep();
    void adoptPast();
    /// Changes the saved scene and what is shown, and returns the edit that undoes it.
    Edit carryOut(Edit edit);
    void place(const Poses& poses);
    void setStarts(const Poses& starts);
    /// Undoes or redoes a step, and leaves in `edits` what reverses that.
    void travel(std::vector<Edit>& edits, const RunStep& step, Direction direction);
    /// For an edit of the past scene that does not matter to the run.
    Edit inTermsOfSaved(Edit edit) const;
    void replacePast(std::shared_ptr<const Scene> source, const Scene& before);
    const Command& command(int index) const;

    Scene saved_;
    std::shared_ptr<const Scene> pastSource_;
    Scene past_; ///< Empty without a `pastSource_`.
    ShownScene shown_;
    OpenLevel level_;
    Selection selection_;
    QUndoStack history_;
    std::vector<Edit> gesture_; ///< What undoes it, in the order it was done.
    RunStep runStep_;           ///< The gesture's, like the next three.
    bool addsShapes_ = false;
    bool onlySetsRules_ = false;
    std::optional<LevelState> levelBefore_;
    int runNumber_ = 0;
    int revision_ = 0;
    int lastRevision_ = 0;
    double time_ = 0;
    bool isOnlyCopy_ = false;
    bool isKeyRepeating_ = false;
};

} // namespace carom
