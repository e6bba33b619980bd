#pragma once

#include "document/open_level.h"
#include "document/run_editor.h"
#include "document/selection.h"
#include "editing/axes.h"
#include "level/map_draft.h"

#include <QObject>
#include <QUndoStack>

namespace carom {

/// Something that the user can have done with one click, until the scene or the selection changes.
struct Offer {
    QString text;
    QString button;
    std::function<void()> accept;
};

/// The saved scene, what is shown of it, the selection and the undo history.
///
/// Edits are given in terms of the scene that is shown. RunEditor says what they mean during a run.
///
/// A gesture is any number of changes that make one undo step or are cancelled together, such as the steps of
/// a drag.
class Document : public QObject {
    Q_OBJECT
public:
    Document();
    ~Document() override;

    /// The scene that is shown and edited, which the selection's indices refer to. When the user scrubs back
    /// past an edit, this is the scene as it was then.
    const Scene& scene() const { return run_.scene(); }
    const Settings& settings() const { return scene().settings; }
    Axes axes() const { return axesOf(settings()); }
    /// The scene with every edit, whichever moment of a run is shown. This is what gets written to the file.
    const Scene& saved() const { return saved_; }
    const ShownScene& shown() const { return shown_; }
    /// A copy of a shape, at its pose in the run if one is shown.
    Shape shownShape(Index shape) const;

    /// Starts over with another scene. `shown`, if given, must be made from `scene`, which can be done on
    /// another thread.
    void load(Scene scene, std::optional<ShownScene> shown = std::nullopt, OpenLevel level = {});
    void setNearMissGap(double gap);

    const OpenLevel& level() const { return level_; }
    bool isMap() const { return level_.map.has_value(); }
    /// Sets the level's rules as one undo step, in which a map's shapes take their new roles. The step does
    /// not count for hasEdits().
    void setRules(const QString& label, const LevelRules& rules);
    /// Replaces the record of the rules' file, after the rules were saved or the scene moved to another
    /// folder.
    void setRulesFile(RulesFile file);
    /// Replaces the open map's game, after its other maps or the rules have changed.
    void setGame(std::shared_ptr<const Game> game);
    /// Changes the class or the properties of a map's selected objects, as one undo step. `change` may throw
    /// an Error to refuse.
    void relabel(const QString& label, const std::function<void(Labels&)>& change);
    /// Applies edits to a map that was just opened, as one undo step. `steps` and `state` are from
    /// editsToward().
    void takeEdits(const QString& label, std::span<Edit> steps, LevelState state);
    /// The open map as a Level, with every edit, whichever moment of a run is shown.
    Level savedLevel() const;
    /// Cuts the ties to the Tiled map, so that the document is a plain scene from now on.
    void leaveMap();

    Selection& selection() { return selection_; }
    const Selection& selection() const { return selection_; }
    RunEditor& run() { return run_; }
    const RunEditor& run() const { return run_; }

    /// Applies an edit as one undo step. Returns false, and emits refused(), if the scene would be invalid.
    /// During a run, the same step makes `starts` the starting motions of those free shapes in the saved
    /// scene.
    bool edit(const QString& label, Edit edit, const Poses& starts = {});

    /// While an arrow key auto-repeats, an undo step merges with the one before it if their labels match.
    void setKeyRepeating(bool repeating) { isKeyRepeating_ = repeating; }
    /// Calls `change`, which makes undo steps. With `merges`, those merge with the step before if their
    /// labels match, as the steps of a slider's drag do.
    void merging(bool merges, const std::function<void()>& change);
    /// Stores how the scene is shown, for saving. That is no edit, and no undo step.
    void keepView(View view) { saved_.settings.view = std::move(view); }

    /// Applies an edit as part of the open gesture, or opens a gesture with it. Returns false, and emits
    /// refused(), if the edit is not allowed.
    bool change(Edit edit);
    void commitGesture(const QString& label);
    void cancelGesture();
    bool isInGesture() const { return !gesture_.empty() || run_.isInStep(); }

    QUndoStack& history() { return history_; }
    /// Whether the scene was edited since it was last saved. Steps that only placed shapes in a run, or only
    /// set rules, do not count.
    bool hasEdits() const;
    /// Says that the file is gone, damaged or holds something else, so the scene is unsaved even without
    /// edits.
    void setOnlyCopy(bool only);
    bool isOnlyCopy() const { return isOnlyCopy_; }
    bool isModified() const { return isOnlyCopy_ || hasEdits(); }
    void undo();
    void redo();

signals:
    void changed(const carom::Changes& changes);
    void loaded();
    /// Emitted after each step through the history, and after anything else that may change isModified().
    void modifiedChanged();
    void refused(const QString& reason);
    void notice(const QString& text);
    void offered(const carom::Offer& offer);
    /// The user scrubbed back and made an edit, which discarded the run's later edits.
    void laterEditsReplaced();
    /// `interrupted` is false if the gesture was committed by the tool that began it. If it is true, that
    /// tool must drop its drag.
    void gestureEnded(bool interrupted);

private:
    class Command;
    enum class Direction { Undo, Redo };

    /// Does the work of change(), without the further edits that a map calls for, as to a tile's other
    /// placements.
    bool changeAsGiven(Edit edit);
    void setLevelState(LevelState state);
    /// Swaps the level's state with the one that an undo step or a gesture has stored, if there is one.
    void swapLevelState(std::optional<LevelState>& stored);
    /// Loads any new reference images of scene() and, with `listChanged`, finds each shape's site in the map
    /// again.
    void followScene(bool listChanged);
    /// Updates the shapes' sites in the map, after the edit of the saved scene whose inverse is `undo`.
    void renumberSites(const Edit& undo);
    /// If an earlier scene of the run is shown, makes it the saved scene, as part of the open gesture.
    void adoptPast();
    /// Changes the saved scene and what is shown, and returns the edit that undoes it.
    Edit carryOut(Edit edit);
    void setStarts(const Poses& starts);
    /// Undoes or redoes a step by applying `edits` from last to first, and replaces them with their inverses.
    void travel(std::vector<Edit>& edits, const RunEditor::Step& step, Direction direction);
    const Command& command(int index) const;

    Scene saved_;
    ShownScene shown_;
    RunEditor run_{saved_, shown_};
    Selection selection_;
    OpenLevel level_;
    QUndoStack history_;
    // The open gesture.
    std::vector<Edit> gesture_; ///< The inverses of the gesture's edits, oldest first.
    bool addsShapes_ = false;
    bool onlySetsRules_ = false;
    std::optional<LevelState> levelBefore_;

    bool isOnlyCopy_ = false;
    bool isKeyRepeating_ = false;
};

} // namespace carom
