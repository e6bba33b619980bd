#pragma once

#include "simulation/balls/events/cell_grid.h"

namespace carom::balls {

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
        return levels_.back().findIn(area, true, found);
    }

    /// Whether the ball has many smaller ones in its cell.
    bool isAmidSmaller(Index ball) const { return homeOf(ball) > 0 && homeLevel(ball).isCrowdedAround(ball); }
    /// Every smaller ball within this gap of it is one of its neighbours.
    double sureReach(Index ball) const { return classes_[homeOf(ball)] / 2; }
    /// Appends the balls of finer levels than this one's that may reach into `area`. Returns false if it did
    /// not.
    bool findSmallerIn(Index ball, const Box& area, std::vector<Index>& found) const {
        bool isWhole = true;
        for (std::size_t level = 0; level < homeOf(ball); ++level)
            isWhole = isWhole && levels_[level].findIn(grown(area, classes_[level]), false, found);
        return isWhole;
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
    /// in reach. Where it comes to the smaller balls, it skips them if `coversSmaller()` returns true.
    template <class Visit, class CoversSmaller>
    void forEachBatch(Index ball, Crossing entered, Visit visit, CoversSmaller coversSmaller) const {
        if (homes_.empty())
            return levels_[0].forEachBatch(ball, entered.step, false, visit);
        const std::size_t home = homes_[ball];
        const std::size_t end = entered ? entered.level + 1U : levels_.size();
        for (std::size_t level = entered ? entered.level : home; level < end; ++level) {
            levels_[level].forEachBatch(ball, entered.step, false, visit);
            if (level == home && home > 0 && (entered || !coversSmaller()))
                levels_[level].forEachBatch(ball, entered.step, true, visit);
        }
    }

private:
    std::uint8_t homeOf(Index ball) const { return homes_.empty() ? 0 : homes_[ball]; }

    std::vector<double> classes_; ///< By level: the largest radius.
    std::size_t fittedBalls_ = 0;
    std::vector<CellGrid> levels_;    ///< The finest first.
    std::vector<std::uint8_t> homes_; ///< Empty if there is one level.
};

} // namespace carom::balls
