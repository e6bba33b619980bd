#pragma once

#include "document/document.h"

namespace carom {

/// Asks for the two ends of the slider at this place in the scene's list, and sets them.
void askForSliderRange(Document& document, std::size_t place);

} // namespace carom
