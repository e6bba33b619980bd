#include "editing/axes.h"

#include "geometry/basics.h"

namespace carom {
namespace {

/// shown = scale × (stored - zero)
struct Reading {
    double scale = 1;
    double zero = 0;
};

Reading readingOf(const Axes& axes, Dimension dimension) {
    if (dimension == Dimension::X)
        return {1, axes.origin.x};
    if (dimension > Dimension::AngularMomentum)
        return {};
    return {!axes.yUp                      ? 1
            : dimension == Dimension::Spin ? -radiansPerDegree
                                           : -1,
            dimension == Dimension::Y ? axes.origin.y : 0};
}

} // namespace

double Axes::shown(double value, Dimension dimension) const {
    const auto [scale, zero] = readingOf(*this, dimension);

    if (dimension == Dimension::Heading && std::abs(value) == 180)
        return 180;
    // What is left of two nearly equal numbers is their rounding error. Adding zero turns -0 into 0.
    return std::abs(value - zero) <= 1e-14 * std::abs(zero) ? 0 : scale * (value - zero) + 0.0;
}

double Axes::stored(double value, Dimension dimension) const {
    const auto [scale, zero] = readingOf(*this, dimension);
    return value / scale + zero;
}

} // namespace carom
