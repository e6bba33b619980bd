#pragma once

#include "document/art.h"

namespace carom {

/// Draws a map's background colour and art within `area`, at its own size. The corners of `area` must be
/// whole pixels.
QImage pictureOfMap(const MapArt& art, const Box& area);

} // namespace carom
