#pragma once

// The words that explain a selection or an event, for the Explain panel and the canvas.

#include "document/shown_scene.h"
#include "editing/axes.h"
#include "lessons/hit.h"
#include "recording/frame.h"

#include <QString>

namespace carom {

struct ExplanationLine {
    /// Columns is a row of a table of before and after, and ColumnNames its heading. A Fraction is `text`,
    /// followed by `numbers` over `after`. Code is a line of a game loop, and Fired one that acted.
    enum class Kind {
        Heading,
        Note,
        Text,
        Formula,
        Holds,
        Equal,
        Fails,
        Verdict,
        ColumnNames,
        Columns,
        Fraction,
        Code,
        Fired
    };
    Kind kind = Kind::Note;
    QString text; ///< Plain text, not HTML.
    /// The formula in `text` with its values filled in, or the table's "before" column.
    QString numbers{};
    QString after{}; ///< The table's "after" column.
};

/// The two shapes whose collision test is explained, in the scene's order: a selected pair, or one selected
/// shape and the one that it overlaps most deeply.
std::optional<std::pair<Index, Index>> pairToExplain(const ShownScene& shown,
                                                     std::span<const Index> selection);

/// Explains the pairToExplain(), if there is one. Otherwise one shape may get its tests against the world's
/// border, and anything else gets the scene's description.
std::vector<ExplanationLine> explainSelection(const Scene& scene, const ShownScene& shown,
                                              std::span<const Index> selection);
/// Explains one of the scene's joints. `frame` has its tension, and is null outside a run.
std::vector<ExplanationLine> explainJoint(const Scene& scene, const ShownScene& shown, Index index,
                                          const Frame* frame);
/// The label that a shape of the frame has in the scene `names`, or in the frame's own scene if `names` lacks
/// it.
QString nameIn(const Scene& names, const Frame& frame, Index shape);
/// The test with which a game loop finds a shape past a side, such as "x - r >= right", with its numbers.
struct PassageTest {
    QString code;
    QString numbers;
    Vec2 overshoot; ///< How much farther than at the event the shape is when the loop sees it.
};

PassageTest passageTestOf(const ExplainedEvent& explained, const Frame& frame, const Axes& axes);

/// The event's hit in these axes. They move with the centre of mass only for a hit between free shapes, since
/// any other hit moves that centre.
Hit hitSeenIn(const Axes& axes, const ExplainedEvent& explained, const Frame& frame);
/// Explains an event. `names` is the scene that is shown, from which the shapes get their names.
std::vector<ExplanationLine> explainEvent(const ExplainedEvent& explained, const Frame& frame,
                                          const Scene& names, const Axes& axes);

} // namespace carom
