#pragma once

// The words that explain a selection or an event, for the Explain panel and the canvas.

#include "document/shown_scene.h"
#include "recording/frame.h"

#include <QString>

namespace carom {

struct ExplanationLine {
    /// Columns is a row of a table of before and after, and ColumnNames its heading. A Fraction is `text`,
    /// followed by `numbers` over `after`.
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
        Fraction
    };
    Kind kind = Kind::Note;
    QString text; ///< Plain text, not HTML.
    /// The formula in `text` with its values filled in, or the table's "before" column.
    QString numbers{};
    QString after{}; ///< The table's "after" column.
};

/// Explains the selection. Two shapes get the test that decides whether they collide, one gets its tests
/// against the world's border, and any other number gets the scene's description.
std::vector<ExplanationLine> explainSelection(const Scene& scene, const ShownScene& shown,
                                              std::span<const Index> selection);
/// Explains one of the scene's joints. `frame` has its tension, and is null outside a run.
std::vector<ExplanationLine> explainJoint(const Scene& scene, const ShownScene& shown, Index index,
                                          const Frame* frame);
/// The label that a shape of the frame has in the scene `names`, or in the frame's own scene if `names` lacks
/// it.
QString nameIn(const Scene& names, const Frame& frame, Index shape);
/// The inequality that decides when a free shape has passed a side, such as "x + r ≤ world.left". `scene` is
/// the one that the event's indices refer to.
QString passageFormula(const Event& event, const Scene& scene);
/// Explains an event. `names` is the scene that is shown, from which the shapes get their names and the
/// numbers their unit.
std::vector<ExplanationLine> explainEvent(const ExplainedEvent& explained, const Frame& frame,
                                          const Scene& names);

} // namespace carom
