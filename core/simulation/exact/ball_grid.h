#pragma once

#include "simulation/flight.h"
#include "simulation/stage.h"

namespace carom {

inline constexpr Index noBall = std::numeric_limits<Index>::max();

/// A step of -1, 0 or 1 along each axis: to the next cell, or to the next image of a periodic world.
struct Step {
    std::int8_t x = 0;
    std::int8_t y = 0;
    bool operator==(const Step&) const = default;
};

/// Finds a ball's neighbours. Cells are wider than any ball, so two balls can meet only from adjoining
/// cells. The outermost cells reach to infinity, and where there would be too many cells, distant ones
/// share a list.
class BallGrid {
public:
    struct Exit {
        double time = infinity;
        Step step;
    };

    BallGrid() = default;
    /// An empty grid whose cells suit balls at these places.
    BallGrid(const Stage& stage, std::span<const Vec2> positions);

    void insert(Index ball, Vec2 position);
    void remove(Index ball);
    void relocate(Index ball, Vec2 position);
    void cross(Index ball, Step step);
    /// When and how a ball on this path leaves its cell.
    Exit exit(Index ball, const Flight& flight) const;
    std::size_t bytes() const { return heads_.size() * sizeof(Index) + entries_.size() * sizeof(Entry); }

    /// Calls `visit(other, image)` for the other balls in the cells around one.
    template <class Visit>
    void forEachNeighbour(Index ball, Visit visit) const {
        const Cell home = entries_[ball].cell;
        for (int y = home.y - 1; y <= home.y + 1; ++y) {
            const Line row = axes_[1].line(y);
            for (int x = home.x - 1; x <= home.x + 1 && row.exists; ++x) {
                const Line column = axes_[0].line(x);
                if (!column.exists)
                    continue;
                for (Index other = heads_[listOf({column.index, row.index})]; other != noBall;
                     other = entries_[other].next)
                    if (other != ball)
                        visit(other, Step{column.image, row.image});
            }
        }
    }

private:
    struct Cell {
        int x = 0;
        int y = 0;
        bool operator==(const Cell&) const = default;
    };
    struct Entry {
        Cell cell;
        Index next = noBall;
    };
    /// A row or a column.
    struct Line {
        int index;
        std::int8_t image;
        bool exists;
    };
    struct Axis {
        double start = 0;
        double width = 1;
        int count = 1;
        int mask = -1; ///< Folds a long axis onto `lists` lines.
        int lists = 1;
        bool periodic = false;

        int indexAt(double position) const;
        Line line(int index) const {
            if (index < 0)
                return {count - 1, -1, periodic};
            return index < count ? Line{index, 0, true} : Line{0, 1, periodic};
        }
    };

    void layOut(const Stage& stage, const Box& area, double width, std::size_t mostLists);
    double crowding(std::span<const Vec2> positions) const;
    Cell cellAt(Vec2 position) const { return {axes_[0].indexAt(position.x), axes_[1].indexAt(position.y)}; }
    std::size_t listOf(Cell cell) const {
        return static_cast<std::size_t>((cell.y & axes_[1].mask) * axes_[0].lists + (cell.x & axes_[0].mask));
    }
    void link(Index ball, Cell cell);

    std::array<Axis, 2> axes_;
    double leeway_ = 0; ///< How far a ball may stray beyond its cell, so that none dithers on a border.
    std::vector<Index> heads_;
    std::vector<Entry> entries_;
};

} // namespace carom
