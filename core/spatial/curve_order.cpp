#include "spatial/curve_order.h"

#include "geometry/basics.h"
#include "spatial/radix_sort.h"

namespace carom {
namespace {

constexpr int bitsPerAxis = 16;

/// Moves bit i of a 16-bit number to bit 2 * i, with zeros between.
std::uint32_t spread(std::uint32_t bits) {
    bits = (bits | bits << 8U) & 0x00ff00ffU;
    bits = (bits | bits << 4U) & 0x0f0f0f0fU;
    bits = (bits | bits << 2U) & 0x33333333U;
    return (bits | bits << 1U) & 0x55555555U;
}

void sortAlongCurve(std::span<const Box> boxes, std::span<Index> order) {
    Box centres = emptyBox;
    for (const Index index : order)
        if (!isEmpty(boxes[index]))
            centres = merged(centres, boxAround(centreOf(boxes[index]), 0));
    const double scale = ((1U << bitsPerAxis) - 1) / longerSide(centres);
    if (isEmpty(centres) || scale == infinity)
        return;

    std::vector<Keyed> items;
    items.reserve(order.size());
    for (const Index index : order) {
        const Vec2 cell = isEmpty(boxes[index]) ? Vec2{} : (centreOf(boxes[index]) - centres.min) * scale;
        items.push_back(
            {spread(static_cast<std::uint32_t>(cell.x)) | spread(static_cast<std::uint32_t>(cell.y)) << 1U,
             index});
    }
    radixSort(items);

    // One far outlier squeezes all other boxes into a single key, so a long run of equal keys is sorted again
    // at its own scale.
    constexpr std::size_t longTie = 64;
    std::size_t tieStart = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
        order[i] = items[i].index;
        if (i + 1 < items.size() && items[i + 1].key == items[i].key)
            continue;
        if (const std::size_t tied = i + 1 - tieStart; tied > longTie && tied < items.size())
            sortAlongCurve(boxes, order.subspan(tieStart, tied));
        tieStart = i + 1;
    }
}

} // namespace

std::vector<Index> curveOrder(std::span<const Box> boxes) {
    std::vector<Index> order(boxes.size());
    for (Index i = 0; i < order.size(); ++i)
        order[i] = i;
    sortAlongCurve(boxes, order);
    return order;
}

} // namespace carom
