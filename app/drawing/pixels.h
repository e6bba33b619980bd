#pragma once

// Arithmetic on premultiplied pixels.

#include <QRgb>

namespace carom {

/// Multiplies each channel by `share` / 255.
constexpr QRgb faded(QRgb color, unsigned share) {
    const auto twoChannels = [share](QRgb both) {
        const QRgb product = (both & 0xff00ffU) * share + 0x800080U;
        return ((product + ((product >> 8U) & 0xff00ffU)) >> 8U) & 0xff00ffU;
    };
    return twoChannels(color) | twoChannels(color >> 8U) << 8U;
}

constexpr QRgb laidOver(QRgb color, QRgb below) {
    return color + faded(below, 255 - qAlpha(color));
}

} // namespace carom
