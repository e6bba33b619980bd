#pragma once

// The words that explain a selection or an event, for the Explain panel and the canvas.

#include "document/shown_scene.h"
#include "recording/frame.h"

#include <QString>

namespace carom {

struct ExplanationLine {
    /// Columns is a row of a table of before and after, and ColumnNames its heading.
    enum class Kind { Heading, Note, Text, Formula, Holds, Equal, Fails, Verdict, ColumnNames, Columns };
    Kind kind = Kind::Note;
    QString text;      ///< Plain text.
    QString numbers{}; ///< The same with today's values.
    QString after{};   ///< For the columns.
};

/// For two selected shapes, the test that decides them; for one, its tests against the world; for none, the
/// scene's own description.
std::vector<ExplanationLine> explainSelection(const Scene& scene, const ShownScene& shown,
                                              std::span<const Index> selection);
/// The name that a shape of the frame has in `names`.
QString nameIn(const Scene& names, const Frame& frame, Index shape);
/// `names` is the scene that is shown, from which the shapes get their names and the numbers their unit.
std::vector<ExplanationLine> explainEvent(const ExplainedEvent& explained, const Frame& frame,
                                          const Scene& names);

} // namespace carom
