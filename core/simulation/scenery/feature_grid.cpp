#include "simulation/scenery/feature_grid.h"

#include "tuning.h"

#include <numeric>

namespace carom {

FeatureGrid::FeatureGrid(const BoxTree& tree, std::span<const Box> boxes) {
    if (boxes.size() < tuning::featuresForGrid || boxes.size() > tuning::maxFeaturesForGrid || !useShortcuts)
        return;
    Box all = emptyBox;
    for (const Box& box : boxes)
        all = merged(all, box);
    const double cells = static_cast<double>(boxes.size()) / tuning::featuresInCell;
    const double width = std::max(std::sqrt(sizeOf(all).x * sizeOf(all).y / cells), longerSide(all) / cells);
    if (!(width > 1e-100))
        return;
    corner_ = all.min;
    perLength_ = 1 / width;
    columns_ = static_cast<std::size_t>(sizeOf(all).x * perLength_) + 1;
    rows_ = static_cast<std::size_t>(sizeOf(all).y * perLength_) + 1;
    std::size_t total = 0;
    for (const Box& box : boxes) {
        const auto [left, right, top, bottom] = cellsOf(box);
        total += (right - left + 1) * (bottom - top + 1);
    }
    if (total > 4 * boxes.size()) // Many are long.
        return;
    const auto forEachCell = [this](const Box& box, const auto& visit) {
        const std::array<std::size_t, 4> range = cellsOf(box);
        for (std::size_t row = range[2]; row <= range[3]; ++row)
            for (std::size_t column = range[0]; column <= range[1]; ++column)
                visit(row * columns_ + column);
    };
    starts_.resize(columns_ * rows_ + 1);
    for (const Box& box : boxes)
        forEachCell(box, [this](std::size_t cell) { ++starts_[cell]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(total);
    std::uint64_t place = 0;
    tree.search(all, [&](Index index) {
        const Entry entry{boxes[index], place++ << 32U | index};
        forEachCell(entry.box, [&](std::size_t cell) { entries_[--starts_[cell]] = entry; });
        return true;
    });
}

inline std::array<std::size_t, 4> FeatureGrid::cellsOf(const Box& box) const {
    const auto line = [this](double offset, std::size_t count) {
        const double last = static_cast<int>(count) - 1;
        return static_cast<std::size_t>(static_cast<int>(std::min(std::max(offset * perLength_, 0.0), last)));
    };
    return {line(box.min.x - corner_.x, columns_), line(box.max.x - corner_.x, columns_),
            line(box.min.y - corner_.y, rows_), line(box.max.y - corner_.y, rows_)};
}

std::optional<std::size_t> FeatureGrid::find(const Box& area, Found& found) const {
    if (entries_.empty() || !(area.min.x <= area.max.x && area.min.y <= area.max.y))
        return std::nullopt;
    const auto [left, right, top, bottom] = cellsOf(area);
    if (bottom - top > 8)
        return std::nullopt;
    std::array<std::uint64_t, mostFound> keys;
    std::size_t count = 0;
    for (std::size_t row = top; row <= bottom; ++row) {
        const Index* starts = &starts_[row * columns_];
        if (count + (starts[right + 1] - starts[left]) > mostFound)
            return std::nullopt;
        for (Index i = starts[left]; i < starts[right + 1]; ++i) {
            const Box& box = entries_[i].box;
            keys[count] = entries_[i].key;
            count += std::max(std::max(box.min.x - area.max.x, area.min.x - box.max.x),
                              std::max(box.min.y - area.max.y, area.min.y - box.max.y)) <= 0
                         ? 1U
                         : 0U;
        }
    }
    // So few are sorted fastest by counting the smaller ones, which takes no branch. Repeats land on one
    // place.
    constexpr Index none = std::numeric_limits<Index>::max();
    std::fill_n(found.begin(), count, none);
    for (std::size_t i = 0; i < count; ++i) {
        std::size_t smaller = 0;
        for (std::size_t j = 0; j < count; ++j)
            smaller += keys[j] < keys[i] ? 1U : 0U;
        found[smaller] = static_cast<Index>(keys[i]);
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
        found[kept] = found[i];
        kept += found[i] != none ? 1U : 0U;
    }
    return kept;
}

} // namespace carom
