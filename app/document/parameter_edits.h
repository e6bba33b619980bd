// Reads and sets a document's numbers, for the fields, the table's cells and the sliders alike. Values are in
// the scene's own axes.

#pragma once

#include "document/document.h"
#include "editing/parameters.h"

namespace carom {

/// Whose numbers are meant: these shapes', or else these joints', or else the scene's.
struct Owners {
    std::vector<Index> shapes{};
    std::vector<Index> joints{};
};

struct Assignment {
    Parameter parameter;
    std::optional<double> value;
};

/// The number of a shape that assign() would replace: at a hit the one that the shape starts with, and
/// otherwise the one that it has where it is shown.
std::optional<double> settableValue(const Document& document, Index shape, Parameter parameter);

/// A joint as it is drawn, with its points and its length.
Joint filledJoint(const Document& document, Index joint);

/// Sets the numbers in turn, as one undo step. A run that is paused at a hit starts again with them, and
/// shows that hit anew. Any other run goes on with them.
void assign(Document& document, const Owners& owners, const std::vector<Assignment>& assignments);

/// Gives each owner a slider for the number, unless it has one.
void pinSliders(Document& document, const Owners& owners, Parameter parameter);

/// Sets a slider's number at the scene's start, and replays the run up to the hit or the moment that is
/// shown. A game that the user has played goes on instead. With `continues`, that is part of the last undo
/// step.
void slide(Document& document, const Slider& slider, double value, bool continues);

/// A slider's ends as the user reads them, the lower first.
Interval shownRangeOf(const Slider& slider, const Axes& axes);

/// The number's name, after that of its shape or joint.
QString labelOf(const Slider& slider, const Scene& scene);

} // namespace carom
