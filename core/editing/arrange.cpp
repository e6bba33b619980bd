#include "editing/arrange.h"

#include "editing/transform.h"

#include <numeric>

namespace carom {

std::vector<Vec2> alignment(std::span<const Box> boxes, const Box& target, Alignment how) {
    const int axis = how < Alignment::Top ? 0 : 1;
    const int where = static_cast<int>(how) % 3 - 1; // As a handle of the box.
    const auto lineOf = [&](const Box& box) { return along(TurnedBox{box}.at(onAxis(axis, where)), axis); };
    return listOf(boxes, [&](const Box& box) { return onAxis(axis, lineOf(target) - lineOf(box)); });
}

std::vector<Vec2> distribution(std::span<const Box> boxes, int axis) {
    std::vector<Vec2> offsets(boxes.size());
    if (boxes.size() < 3)
        return offsets;
    std::vector<std::size_t> order(boxes.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return along(centreOf(boxes[a]), axis) < along(centreOf(boxes[b]), axis);
    });
    double room = along(boxes[order.back()].max - boxes[order.front()].min, axis);
    for (const Box& box : boxes)
        room -= along(sizeOf(box), axis);
    double next = along(boxes[order.front()].min, axis);
    for (const std::size_t box : std::span(order).first(order.size() - 1)) {
        offsets[box] = onAxis(axis, next - along(boxes[box].min, axis));
        next += along(sizeOf(boxes[box]), axis) + room / static_cast<double>(boxes.size() - 1);
    }
    return offsets;
}

std::vector<Vec2> gridOffsets(int columns, int rows, Vec2 step, std::size_t most) {
    std::vector<Vec2> offsets;
    for (int row = 0; row < rows && offsets.size() < most; ++row)
        for (int column = row == 0 ? 1 : 0; column < columns && offsets.size() < most; ++column)
            offsets.push_back({column * step.x, row * step.y});
    return offsets;
}

Edit reordering(const Scene& scene, const std::vector<Index>& indices, Reorder how) {
    assert(isRising(indices));
    Edit edit;
    bool moves = false;
    for (Index rank = 0; rank < indices.size(); ++rank) {
        const Index from = indices[rank];
        const auto highest = static_cast<Index>(scene.shapes.size() - indices.size() + rank);
        const std::array<Index, 4> places{rank, from > rank ? from - 1 : rank, std::min(from + 1, highest),
                                          highest};
        edit.inserted.push_back({places[static_cast<std::size_t>(how)], scene.shapes[from]});
        moves = moves || edit.inserted.back().index != from;
    }
    edit.removed = indices;
    return moves ? edit : Edit{};
}

} // namespace carom
