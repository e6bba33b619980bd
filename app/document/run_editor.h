#pragma once

#include "document/changes.h"
#include "document/shown_scene.h"

#include <QObject>

namespace carom {

/// Tracks the moment of a run that a Document shows, and decides what an edit means at that moment.
///
/// During a run, a free shape's motion belongs to the run. Changing it *places* the shape in the run, and
/// leaves the saved scene alone. An edit of an obstacle that has moved is applied to the obstacle as it is
/// drawn. A shape that gets another BodyType is saved where it is shown.
///
/// When the user scrubs back past an edit, scene() is the *past* scene, as it was then. A change that affects
/// the simulation first makes the past scene the saved one, in the same undo step. Placing a shape in the
/// past changes only the run.
class RunEditor : public QObject {
    Q_OBJECT
public:
    /// What one undo step did to the run.
    struct Step {
        bool matters = false; ///< Whether the step changed something that a run depends on.
        /// The number of the run in which the whole step was made, if any. Undoing a step that `matters` in
        /// any other run ends that run.
        std::optional<int> run{};
        int before = 0;  ///< The run's revision before the step.
        int after = 0;   ///< The run's revision after the step.
        double time = 0; ///< The run's time when the step began, in seconds.
    };

    RunEditor(const Scene& saved, ShownScene& shown) : saved_(saved), shown_(shown) {}

    const Scene& scene() const { return pastSource_ ? past_ : saved_; }
    bool isInPast() const { return pastSource_ != nullptr; }
    /// Identifies the run as edited so far. Each undo step that affects the run gives a new number. The
    /// unedited run is 0.
    int revision() const { return revision_; }

    /// Shows the run at `time`, in seconds. For `flying`, see ShownScene.
    void show(const Poses& poses, JointChanges joints, double time, bool flying);
    void showStart();
    /// Shows an earlier scene of the run, with the saved scene's names, colours and notes. Null shows the
    /// saved scene.
    void showPast(std::shared_ptr<const Scene> source);
    /// Ends the run, and shows the saved scene at its start. Undo can then no longer go back into the run.
    void end();

    /// Whether the run is paused at a hit that the user went to, and has no edits that a new run would lose.
    bool isAtHit() const { return isAtHit_; }
    /// Whether the run has a player's keys or drags that the scene lacks.
    bool isPlayed() const { return isPlayed_; }
    void noteRun(bool isAtHit, bool isPlayed) {
        isAtHit_ = isAtHit;
        isPlayed_ = isPlayed;
    }
    /// Calls `change`, which edits the document. With `replays` it does so at the scene's start, and the new
    /// run then goes to the same hit or moment.
    void tryOut(bool replays, const std::function<void()>& change);

    // What the Document calls as it edits, undoes and loads.

    /// Turns an edit of the shapes as they are shown into an edit of scene(). Returns the new poses of the
    /// free shapes whose motion it changes. With `keepsStarts`, free shapes keep their starting motion in
    /// `edit`.
    Poses takeOutPoses(Edit& edit, bool keepsStarts) const;
    /// Gives free shapes these poses in the run, and leaves the saved scene alone.
    void place(const Poses& poses);
    /// Turns an edit of the past scene into an edit of the saved scene. The edit must not affect the
    /// simulation.
    Edit inTermsOfSaved(Edit edit) const;
    /// Returns the edit that turns the saved scene into the past one. The caller must apply it, since scene()
    /// is the saved scene from now on.
    Edit leavePast();
    /// Copies names, colours and notes to the past scene again, after the saved scene has changed.
    void followSaved() { replacePast(pastSource_, Scene(past_)); }
    /// Tells the run of an edit that affects it. `placed` is as in edited().
    void noteEdit(const std::set<std::string>& placed);
    /// Drops the run without emitting a signal, as when the document loads another scene.
    void forget();

    /// Notes that the open gesture affects the run. The gesture's first call starts a new revision.
    void beginStep();
    bool isInStep() const { return step_.matters; }
    Step takeStep() { return std::exchange(step_, {}); }
    bool isOfThisRun(const Step& step) const { return step.run == runNumber_; }
    /// Call this before a step's edits are undone or redone, and finishUndo() or finishRedo() afterwards. It
    /// leaves the past scene, or ends a run that the step invalidates.
    void prepareToTravel(const Step& step);
    void finishUndo(const Step& step);
    void finishRedo(const Step& step);

signals:
    /// An edit affects the run. The shapes whose ids are in `placed` are new or were moved by the user, so
    /// the run must take their motions from what is shown.
    void edited(const std::set<std::string>& placed);
    /// The run must become as it was at `revision`, and go to `time`, in seconds, or else to that revision's
    /// last edit.
    void restored(int revision, std::optional<double> time);
    void ended();
    /// tryOut() emits these before it ends the run, and after the edit.
    void rewinding();
    void rewound();
    /// What is shown is about to change so much that an open gesture cannot go on.
    void interrupting();
    /// scene() is now a different scene. `match` maps the old scene's indices to the new one's.
    void sceneReplaced(const carom::ShapeMatch& match);
    void shownChanged(const carom::Changes& changes);

private:
    void replacePast(std::shared_ptr<const Scene> source, const Scene& before);

    const Scene& saved_;
    ShownScene& shown_;
    std::shared_ptr<const Scene> pastSource_;
    Scene past_; ///< `pastSource_` with the saved scene's looks. Empty unless isInPast().
    Step step_;  ///< What the open gesture has done to the run.
    bool isAtHit_ = false;
    bool isPlayed_ = false;
    int runNumber_ = 0;
    int revision_ = 0;
    int lastRevision_ = 0;
    double time_ = 0; ///< The run's time that is shown, in seconds.
};

} // namespace carom
