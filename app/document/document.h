#pragma once

#include "document/open_level.h"
#include "document/run_editor.h"
#include "document/selection.h"
#include "level/map_draft.h"

#include <QObject>
#include <QUndoStack>

namespace carom {

/// The saved scene, what is shown of it, and the undo history.
///
/// Edits are given in terms of what is shown. RunEditor says what they mean during a run.
class Document : public QObject {
    Q_OBJECT
public:
    Document();
    ~Document() override;

    /// The scene that is shown and edited. The selection's indices are its own.
    const Scene& scene() const { return run_.scene(); }
    const Settings& settings() const { return scene().settings; }
    /// With every edit, whichever moment is shown.
    const Scene& saved() const { return saved_; }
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
    RunEditor& run() { return run_; }
    const RunEditor& run() const { return run_; }

    /// One undo step. An edit that breaks a rule of scenes is refused: see refused().
    /// During a run, the same step gives balls the `starts` in the saved scene.
    bool edit(const QString& label, Edit edit, const Poses& starts = {});

    /// While an arrow key repeats, a step joins the one before it if it has the same label.
    void setKeyRepeating(bool repeating) { isKeyRepeating_ = repeating; }
    /// A gesture is any number of changes that make one undo step, or are cancelled together.
    bool change(Edit edit);
    void commitGesture(const QString& label);
    void cancelGesture();
    bool isInGesture() const { return !gesture_.empty() || run_.isInStep(); }

    QUndoStack& history() { return history_; }
    /// Steps that only placed shapes in a run do not count.
    bool hasEdits() const;
    /// The file is gone, damaged or holds something else, so even without edits the scene is unsaved.
    void setOnlyCopy(bool only);
    bool isOnlyCopy() const { return isOnlyCopy_; }
    bool isModified() const { return isOnlyCopy_ || hasEdits(); }
    void undo();
    void redo();

signals:
    void changed(const carom::Changes& changes);
    void loaded();
    /// After each step through the history, and whatever else may change isModified().
    void modifiedChanged();
    void refused(const QString& reason);
    void notice(const QString& text);
    /// An edit in the past has taken the place of later ones.
    void laterEditsReplaced();
    /// `interrupted` is false for a commit by the tool that began it. If true, that tool must drop its drag.
    void gestureEnded(bool interrupted);

private:
    class Command;
    enum class Direction { Undo, Redo };

    /// change() without what follows from an edit in a map.
    bool changeAsGiven(Edit edit);
    void setLevelState(LevelState state);
    /// Puts back what a step or a gesture has stored, and stores what there was.
    void swapLevelState(std::optional<LevelState>& stored);
    /// After the shown scene's list of shapes, or of images, has changed.
    void followScene(bool listChanged);
    /// After the edit of the saved scene whose inverse is `undo`.
    void renumberSites(const Edit& undo);
    /// Makes a past scene that is shown the saved one.
    void adoptPast();
    /// Changes the saved scene and what is shown, and returns the edit that undoes it.
    Edit carryOut(Edit edit);
    void setStarts(const Poses& starts);
    /// Undoes or redoes a step, and leaves in `edits` what reverses that.
    void travel(std::vector<Edit>& edits, const RunEditor::Step& step, Direction direction);
    const Command& command(int index) const;

    Scene saved_;
    ShownScene shown_;
    RunEditor run_{saved_, shown_};
    Selection selection_;
    OpenLevel level_;
    QUndoStack history_;
    // The open gesture.
    std::vector<Edit> gesture_; ///< What undoes it, in the order it was done.
    bool addsShapes_ = false;
    bool onlySetsRules_ = false;
    std::optional<LevelState> levelBefore_;

    bool isOnlyCopy_ = false;
    bool isKeyRepeating_ = false;
};

} // namespace carom
