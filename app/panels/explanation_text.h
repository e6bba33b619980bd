#pragma once

// The words of the Explain panel.

#include "document/document.h"
#include "recording/frame.h"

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
std::vector<ExplanationLine> explainSelection(const Document& document);
/// `names` is the scene that is shown, from which the shapes get their names and the numbers their unit.
std::vector<ExplanationLine> explainEvent(const ExplainedEvent& explained, const Frame& frame,
                                          const Scene& names);

} // namespace carom
