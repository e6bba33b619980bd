#pragma once

// The words of the Explain panel.

#include "document/document.h"

namespace carom {

struct ExplanationLine {
    enum class Kind {
        Heading,
        Note,
        Formula,
        Holds,
        Equal,
        Fails,
        FailsHarmlessly,
        Verdict
    }; ///< FailsHarmlessly fails, and that is no news.
    Kind kind = Kind::Note;
    QString text;      ///< Plain text.
    QString numbers{}; ///< The same with today's values.
};

/// For two selected shapes, the test that decides them; for one, its tests against the world.
std::vector<ExplanationLine> explainSelection(const Document& document);

} // namespace carom
