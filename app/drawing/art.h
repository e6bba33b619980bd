#pragma once

#include "document/art.h"

namespace carom {

/// A map's background colour and art within `area`, pixel for pixel. The corners must be whole numbers.
QImage pictureOfMap(const MapArt& art, const Box& area);

} // namespace carom
