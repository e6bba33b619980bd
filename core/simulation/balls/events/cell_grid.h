#pragma once

#include "machine/prefetch.h"
#include "simulation/stage.h"

#include <cstring>
#include <utility>

namespace carom::balls {

inline constexpr Index noBall = std::numeric_limits<Index>::max();

/// A step of -1, 0 or 1 along each axis: to the next cell, or to the next image of a periodic world.
struct Step {
    std::int8_t x = 0;
    std::int8_t y = 0;
    bool operator==(const Step&) const = default;
};

/// One level of a BallGrid. Cells are wider than any of its balls, so two balls can meet only from adjoining
/// cells. The outermost cells reach to infinity, and where there would be too many cells, distant ones
/// share a list.
class CellGrid {
public:
    static constexpr std::size_t maxInBatch = 64;
    /// Each batch of balls is followed by this many zeros, so that it can be read four at a time.
    static constexpr std::size_t padding = 3;
    struct Exit {
        double time = infinity;
        Step step;
    };

    /// An empty grid whose cells suit balls at these places.
    CellGrid(const Stage& stage, std::span<const Vec2> positions, double largestRadius, bool hasVisitors);

    /// A visitor is a smaller ball from a finer level. Visitors have lists of their own.
    void insert(Index ball, Vec2 position, bool isVisitor);
    void remove(Index ball);
    /// Appends the balls whose centres may be in `area`, some more than once. Returns false instead if that
    /// would be slower than a look at each ball.
    bool findIn(const Box& area, bool visitorsToo, std::vector<Index>& found) const;
    /// Whether many visitors share the ball's cell.
    bool isCrowdedAround(Index ball) const {
        const List& list = lists_[lists_.size() / 2 + listOf(entries_[ball].cell)];
        return list.overflow != noBall && overflows_[list.overflow].size() >= tuning::visitorsToNarrow;
    }
    /// Moves a ball to the cell of `position`. Returns whether that is another cell.
    bool relocate(Index ball, Vec2 position);
    void cross(Index ball, Step step);
    /// The box in which a ball's centre can move without leaving its cell.
    Box cellOf(Index ball) const;
    /// When and how a ball on this path leaves its cell.
    Exit exit(Index ball, const Flight& flight) const;
    std::size_t bytes() const {
        return lists_.size() * sizeof(List) +
               entries_.size() * (sizeof(Entry) + (overflows_.empty() ? 0 : sizeof(Index)));
    }

    void prefetchEntry(Index ball) const { prefetch(entries_[ball]); }
    /// Prefetches the lists of the cells that will be around a ball after `step`.
    void prefetchCells(Index ball, Step step) const {
        const Cell home = entries_[ball].cell;
        for (const int y : {-1, 0, 1})
            for (const int x : {-1, 1})
                prefetch(listNear(home, step.x + x, step.y + y));
    }
    /// Prefetches the records of the first two balls in each cell that forEachBatch() will visit after
    /// `step`.
    template <class Record>
    void prefetchNeighbours(Index ball, Step step, const Record* records) const {
        const auto prefetchAt = [&, home = entries_[ball].cell](int x, int y) {
            prefetch(records[listNear(home, x, y).first[0]]);
            prefetch(records[listNear(home, x, y).first[1]]);
        };
        if (step != Step{}) {
            for (const int across : {-1, 0, 1})
                prefetchAt(2 * step.x + across * step.y, 2 * step.y + across * step.x);
            return;
        }
        for (const int y : {-1, 0, 1})
            for (const int x : {-1, 0, 1})
                prefetchAt(x, y);
    }

    /// Whether a ball at `position` is sure to leave its cell before it can reach a side of the world.
    bool isFarFromSides(Vec2 position) const { return contains(interior_, {position, position}); }

    /// Calls `visit(others, image)` with batches of the balls in the cells around `ball` or, if it has just
    /// made the step `entered`, in only those cells that have come into reach.
    template <class Visit>
    void forEachBatch(Index ball, Step entered, bool visitors, Visit& visit) const {
        const List* lists = lists_.data() + (visitors ? lists_.size() / 2 : 0);
        const Cell home = entries_[ball].cell;
        if (home.x > 0 && home.y > 0 && home.x < axes_[0].count - 1 && home.y < axes_[1].count - 1 &&
            !isFolded_) {
            const std::ptrdiff_t row = axes_[0].lists;
            const List* middle = lists + home.y * row + home.x;
            const std::ptrdiff_t across = entered.x != 0 ? row : 1;
            if (entered == Step{}
                    ? visitRows<3>(middle - row - 1, 1, row, visit)
                    : visitRows<1>(middle + entered.x + entered.y * row - across, across, 0, visit))
                return;
        }
        const Cell first{home.x + (entered.x > 0 ? 1 : -1), home.y + (entered.y > 0 ? 1 : -1)};
        const Cell last{home.x + (entered.x < 0 ? -1 : 1), home.y + (entered.y < 0 ? -1 : 1)};
        if (first.x >= 0 && first.y >= 0 && last.x < axes_[0].count && last.y < axes_[1].count)
            return forEachIn(lists, first, last, Step{}, visit);
        for (int y = first.y; y <= last.y; ++y)
            for (int x = first.x; x <= last.x; ++x)
                if (const Line row = axes_[1].line(y), column = axes_[0].line(x); row.exists && column.exists)
                    forEachIn(lists, {column.index, row.index}, {column.index, row.index},
                              {column.image, row.image}, visit);
    }

private:
    struct Cell {
        int x = 0;
        int y = 0;
        bool operator==(const Cell&) const = default;
    };
    /// The balls of one cell. The first few are stored in the List itself, and the others in an overflow
    /// list.
    struct alignas(32) List {
        static constexpr Index inPlace = 6;
        std::array<Index, inPlace> first{};
        Index count = 0;         ///< How many entries of `first` are in use.
        Index overflow = noBall; ///< The overflow list's index in `overflows_`, or noBall if there is none.
    };
    struct Entry {
        Cell cell;
        Index firstList = 0; ///< Where the lists of its kind, residents or visitors, begin in `lists_`.
    };
    /// A row or a column of cells, after wrapping round a periodic axis.
    struct Line {
        int index;
        std::int8_t image;
        bool exists;
    };
    /// When a ball leaves its cell along one axis, in seconds, and which way: -1 or 1.
    struct Leaving {
        double time = infinity;
        int way = 0;
    };
    struct Axis {
        double start = 0;
        double width = 1;
        double leeway = 0; ///< How far a ball may go beyond its cell, in px, with room for rounding.
        int count = 1;
        int mask = -1; ///< Folds a long axis: cell i uses the list i & mask, of which there are `lists`.
        int lists = 1;
        bool periodic = false;

        int indexAt(double position) const;
        Leaving leaving(int cell, double position, double speed, double pull) const;
        Line line(int index) const {
            if (index < 0)
                return {count - 1, -1, periodic};
            return index < count ? Line{index, 0, true} : Line{0, 1, periodic};
        }
    };

    using Batch = std::array<Index, maxInBatch + padding>;
    static std::span<const Index> padded(Batch& batch, std::size_t count) {
        assert(count <= maxInBatch);
        std::fill_n(&batch[count], padding, 0);
        return {batch.data(), count};
    }

    /// Visits `Rows` rows of three cells as one batch. Returns false, having visited nothing, if a cell has
    /// an overflow list. Each list is copied whole, empty places too, which is faster than a branch.
    template <int Rows, class Visit>
    static bool visitRows(const List* first, std::ptrdiff_t across, std::ptrdiff_t down, Visit& visit) {
        Batch batch;
        std::size_t count = 0;
        Index anyOverflow = noBall;
        for (int row = 0; row < Rows; ++row)
            for (int column = 0; column < 3; ++column) {
                const List& list = first[row * down + column * across];
                std::memcpy(&batch[count], &list, sizeof(list));
                count += list.count;
                anyOverflow &= list.overflow;
            }
        if (anyOverflow == noBall && count > 0)
            visit(padded(batch, count), Step{});
        return anyOverflow == noBall;
    }

    /// Visits the balls in the cells from `first` to `last`, which are at most nine.
    template <class Visit>
    void forEachIn(const List* lists, Cell first, Cell last, Step image, Visit& visit) const {
        assert((last.x - first.x + 1) * (last.y - first.y + 1) <= 9);
        Batch batch;
        std::size_t count = 0;
        for (int y = first.y; y <= last.y; ++y)
            for (int x = first.x; x <= last.x; ++x) {
                const List& list = lists[listOf({x, y})];
                std::memcpy(&batch[count], list.first.data(), sizeof(list.first));
                count += list.count;
                if (list.overflow == noBall)
                    continue;
                // The overflow list is visited from its newest ball to its oldest.
                for (std::span<const Index> left = overflows_[list.overflow]; !left.empty();) {
                    if (count == maxInBatch)
                        visit(padded(batch, std::exchange(count, 0)), image);
                    const std::size_t taken = std::min(left.size(), maxInBatch - count);
                    std::reverse_copy(left.end() - static_cast<std::ptrdiff_t>(taken), left.end(),
                                      &batch[count]);
                    count += taken;
                    left = left.first(left.size() - taken);
                }
                visit(padded(batch, std::exchange(count, 0)), image);
            }
        if (count > 0)
            visit(padded(batch, count), image);
    }

    void layOut(const Stage& stage, const Box& area, double width, std::size_t maxLists);
    double crowding(std::span<const Vec2> positions) const;
    Cell cellAt(Vec2 position) const { return {axes_[0].indexAt(position.x), axes_[1].indexAt(position.y)}; }
    std::size_t listOf(Cell cell) const {
        const int list = (cell.y & axes_[1].mask) * axes_[0].lists + (cell.x & axes_[0].mask);
        return static_cast<std::size_t>(list);
    }
    /// The list of the cell at an offset from `home`. Past the border this gives a wrong list, which is
    /// harmless for a prefetch.
    const List& listNear(Cell home, int x, int y) const {
        return lists_[std::min(listOf({home.x + x, home.y + y}), lists_.size() - 1)];
    }
    void link(Index ball, Cell cell);

    std::array<Axis, 2> axes_;
    double leeway_ = 0;       ///< How far a ball may go beyond its cell; see tuning::cellLeeway.
    bool isFolded_ = false;   ///< Distant cells share lists.
    Box interior_ = emptyBox; ///< A ball in this box is more than a cell away from every side.
    std::vector<List> lists_;
    std::vector<std::vector<Index>> overflows_; ///< The overflow lists.
    std::vector<Index> freeOverflows_;          ///< The overflow lists that are not in use.
    std::vector<Entry> entries_;                ///< By ball.
};

} // namespace carom::balls
