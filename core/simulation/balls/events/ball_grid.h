#pragma once

#include "simulation/balls/events/cell_grid.h"

namespace carom::balls {

/// The broad phase: finds a ball's neighbours among balls of any sizes. There is one level of cells for each
/// size class. A ball is a resident of its own class's level, its home, and a visitor on all coarser ones, so
/// two balls meet on the larger one's level. With very unequal balls, a search therefore goes through up to
/// one grid for each size class.
class BallGrid {
public:
    /// A ball's move into the next cell on one level. False if there is none.
    struct Crossing {
        Step step;
        std::uint8_t level = 0;
        explicit operator bool() const { return step != Step{}; }
    };
    struct Exit {
        double time = infinity; ///< Seconds from the start of the flight.
        Crossing crossing;
    };

    BallGrid() = default;
    /// Lays out the cells for balls at these positions, and inserts the balls. One without a position is
    /// gone.
    BallGrid(const Stage& stage, std::span<const std::optional<Vec2>> positions);

    /// Whether the grid can go on serving the stage: its cells are wide enough, and were laid out for at
    /// least half as many balls. So doubling the number of balls lays out the grid anew.
    bool suits(const Stage& stage) const {
        return !classes_.empty() && stage.largestRadius <= classes_.back() &&
               stage.bodies.size() <= 2 * fittedBalls_;
    }
    void insert(Index ball, double radius, Vec2 position);
    void remove(Index ball);
    /// Appends the balls whose centres may be in `area`. Returns false instead if testing every ball would be
    /// faster.
    bool findIn(const Box& area, std::vector<Index>& found) const {
        return levels_.back().findIn(area, true, found);
    }

    /// Whether the ball has many smaller ones in its cell.
    bool isAmidSmaller(Index ball) const { return homeOf(ball) > 0 && homeLevel(ball).isCrowdedAround(ball); }
    /// A gap in px within which every smaller ball is sure to be one of this ball's neighbours.
    double sureReach(Index ball) const { return classes_[homeOf(ball)] / 2; }
    /// Appends the balls of finer levels than this ball's that may reach into `area`. Returns false if a
    /// level declined, as CellGrid::findIn() may; the list is then incomplete.
    bool findSmallerIn(Index ball, const Box& area, std::vector<Index>& found) const {
        bool isWhole = true;
        for (std::size_t level = 0; level < homeOf(ball); ++level)
            isWhole = isWhole && levels_[level].findIn(grown(area, classes_[level]), false, found);
        return isWhole;
    }
    /// Moves a ball to the cells of `position`. Returns whether any of its cells changed.
    bool relocate(Index ball, Vec2 position);
    /// The box in which a ball's centre can move without leaving any of its cells.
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

    /// Whether a ball at `position` is sure to leave its cell before it can reach a side of the world.
    bool isFarFromSides(Index ball, Vec2 position) const { return homeLevel(ball).isFarFromSides(position); }

    /// Calls `visit(others, image)` with batches of the balls near `ball` or, after the crossing `entered`,
    /// of only those newly in reach. It skips the smaller balls if `coversSmaller()` returns true, which
    /// means that the caller has dealt with them.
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

    std::vector<double> classes_;     ///< By level: the largest radius.
    std::size_t fittedBalls_ = 0;     ///< The number of balls for which the cells were laid out.
    std::vector<CellGrid> levels_;    ///< The finest first.
    std::vector<std::uint8_t> homes_; ///< By ball: its own level. Empty if there is only one level.
};

} // namespace carom::balls
