#pragma once

// The words of the Explain panel.

#include "document/document.h"

namespace carom {

struct ExplanationLine {
    /// FailsHarmlessly is a test that fails when all is well, so it is not shown in red.
    enum class Kind { Heading, Note, Formula, Holds, Equal, Fails, FailsHarmlessly, Verdict };

    Kind kind = Kind::Note;
    QString text;      ///< Plain text.
    QString numbers{}; ///< The same with today's values.
};

/// For two selected shapes, the test that decides them; for one, its tests against the world.
std::vector<ExplanationLine> explainSelection(const Document& document);

} // namespace carom
