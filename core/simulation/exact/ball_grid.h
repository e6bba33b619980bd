#pragma once

#include "simulation/exact/cell_grid.h"

namespace carom::exact {

/// Finds a ball's neighbours among balls of any sizes. There is a level of cells for each class of size. A
/// ball lives on its own level and visits all coarser ones, so two balls meet on the larger one's level.
class BallGrid {
public:
    struct Crossing {
        Step step;
        std::uint8_t level = 0;
        explicit operator bool() const { return step != Step{}; }
    };
    struct Exit {
        double time = infinity;
        Crossing crossing;
    };

    BallGrid() = default;
    /// A ball without a position is gone.
    BallGrid(const Stage& stage, std::span<const std::optional<Vec2>> positions);

    /// Whether its cells are wide enough, and were laid out for at least half as many balls.
    bool suits(const Stage& stage) const {
        return !classes_.empty() && stage.largestRadius <= classes_.back() &&
               stage.balls.size() <= 2 * fittedBalls_;
    }
    void insert(Index ball, double radius, Vec2 position);
    void remove(Index ball);
    /// See CellGrid::findIn().
    bool findIn(const Box& area, std::vector<Index>& found) const {
        return levels_.back().findIn(area, found);
    }
    /// Returns whether that is in another cell.
    bool relocate(Index ball, Vec2 position);
    /// Where a ball can go without leaving any of its cells.
    Box cellOf(Index ball) const;
    void cross(Index ball, Crossing crossing) { levels_[crossing.level].cross(ball, crossing.step); }
    std::size_t bytes() const;
    const CellGrid& homeLevel(Index ball) const { return levels_[homeOf(ball)]; }

    /// When and how a ball on this path first leaves one of its cells.
    Exit exit(Index ball, const Flight& flight) const {
        Exit first;
        for (std::size_t level = homeOf(ball); level < levels_.size(); ++level)
            if (const CellGrid::Exit exit = levels_[level].exit(ball, flight); exit.time < first.time)
                first = {exit.time, {exit.step, static_cast<std::uint8_t>(level)}};
        return first;
    }

    /// A ball here cannot reach a side of the world before it leaves its cell.
    bool isFarFromSides(Index ball, Vec2 position) const { return homeLevel(ball).isFarFromSides(position); }

    /// Calls `visit(others, image)` with batches of the balls near one or, after a crossing, of those newly
    /// in reach.
    template <class Visit>
    void forEachBatch(Index ball, Crossing entered, Visit visit) const {
        const std::size_t home = homeOf(ball);
        const std::size_t end = entered ? entered.level + 1U : levels_.size();
        for (std::size_t level = entered ? entered.level : home; level < end; ++level)
            for (int visitors = 0; visitors <= (level == home && home > 0 ? 1 : 0); ++visitors)
                levels_[level].forEachBatch(ball, entered.step, visitors == 1, visit);
    }

private:
    std::uint8_t homeOf(Index ball) const { return homes_.empty() ? 0 : homes_[ball]; }

    std::vector<double> classes_; ///< By level: the largest radius.
    std::size_t fittedBalls_ = 0;
    std::vector<CellGrid> levels_;    ///< The finest first.
    std::vector<std::uint8_t> homes_; ///< Empty if there is one level.
};

} // namespace carom::exact
