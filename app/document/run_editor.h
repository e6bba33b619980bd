#pragma once

#include "document/changes.h"
#include "document/shown_scene.h"

#include <QObject>

namespace carom {

/// The moment of a run that a Document shows, and what an edit means at that moment.
///
/// During a run, a free shape's motion belongs to the run: changing it places the shape in the run, and
/// leaves the saved scene alone. An edit of an obstacle that has moved changes the way that it is drawn.
///
/// When the user scrubs back past an edit, scene() is the scene as it was then. A change to it that matters
/// to the run first makes it the saved scene, in the same undo step. Placing a shape there changes only the
/// run.
class RunEditor : public QObject {
    Q_OBJECT
public:
    /// What one undo step did to the run.
    struct Step {
        bool matters = false; ///< It changed something that a run depends on.
        /// The number of the run in which all of it was made. Undoing it in any other run ends that run.
        std::optional<int> run{};
        int before = 0; ///< The run's revision before the step.
        int after = 0;
        double time = 0; ///< The run's time when the step began, in seconds.
    };

    RunEditor(const Scene& saved, ShownScene& shown) : saved_(saved), shown_(shown) {}

    const Scene& scene() const { return pastSource_ ? past_ : saved_; }
    bool isInPast() const { return pastSource_ != nullptr; }
    /// Numbers the run's edits, one for each undo step. The unedited run is 0.
    int revision() const { return revision_; }

    void show(const Poses& poses, double time, bool flying);
    void showStart();
    /// Shows an earlier scene of the run, with today's names, colours and notes; or, for null, the saved one.
    void showPast(std::shared_ptr<const Scene> source);
    /// Shows the saved scene at its start. Undo can then no longer go back into the run.
    void end();

    // What the Document calls as it edits, undoes and loads.

    /// Turns an edit of what is shown into one of scene(), and returns the free shapes' poses that it
    /// changed. With `keepsStarts`, those shapes keep the motion that they start with.
    Poses takeOutPoses(Edit& edit, bool keepsStarts) const;
    void place(const Poses& poses);
    /// Turns an edit of a past scene that does not matter to the run into one of the saved scene.
    Edit inTermsOfSaved(Edit edit) const;
    /// Returns the edit that makes the saved scene the past one. Once that is applied, the past is the
    /// present.
    Edit leavePast();
    /// Gives a past scene the looks of the saved one, after that has changed.
    void followSaved() { replacePast(pastSource_, Scene(past_)); }
    /// Tells the run of an edit that matters to it. `placed` is as in edited().
    void noteEdit(const std::set<std::string>& placed);
    /// Drops the run without a signal, for a document that starts over.
    void forget();

    /// Notes that the open gesture matters to the run.
    void beginStep();
    bool isInStep() const { return step_.matters; }
    Step takeStep() { return std::exchange(step_, {}); }
    bool isOfThisRun(const Step& step) const { return step.run == runNumber_; }
    /// Comes before the scene's part of an undo or a redo, and finishUndo() or finishRedo() after it.
    void prepareToTravel(const Step& step);
    void finishUndo(const Step& step);
    void finishRedo(const Step& step);

signals:
    /// A change that the run must heed. The shapes with these ids are new, or were put where they are shown.
    void edited(const std::set<std::string>& placed);
    /// The run must become as it was at `revision`, and go to `time` or else to that revision's last edit.
    void restored(int revision, std::optional<double> time);
    void ended();
    /// What is shown is about to change so much that an open gesture cannot go on.
    void interrupting();
    /// scene() has become another one. `match` says where the shapes of the one before are in it.
    void sceneReplaced(const carom::ShapeMatch& match);
    void shownChanged(const carom::Changes& changes);

private:
    void replacePast(std::shared_ptr<const Scene> source, const Scene& before);

    const Scene& saved_;
    ShownScene& shown_;
    std::shared_ptr<const Scene> pastSource_;
    Scene past_; ///< Empty without a `pastSource_`.
    Step step_;  ///< Of the open gesture.
    int runNumber_ = 0;
    int revision_ = 0;
    int lastRevision_ = 0;
    double time_ = 0;
};

} // namespace carom
