#include "simulation/balls/events/ball_grid.h"

namespace carom::balls {
namespace {

/// The largest radius of each size class, in rising order. Each class gets one level of the grid.
std::vector<double> sizeClasses(const Stage& stage) {
    std::vector<double> classes{stage.largestRadius};
    while (classes.size() < tuning::maxLevels && stage.settings.ballCollisions) {
        double largest = 0;
        std::size_t count = 0;
        for (const BodySpec& ball : stage.bodies)
            if (ball.radius < classes.front() / tuning::levelRatio) {
                largest = std::max(largest, ball.radius);
                ++count;
            }
        if (count < tuning::ballsForLevel)
            break;
        classes.insert(classes.begin(), largest);
    }
    return classes;
}

} // namespace

BallGrid::BallGrid(const Stage& stage, std::span<const std::optional<Vec2>> positions)
    : classes_(sizeClasses(stage)), fittedBalls_(positions.size()) {
    for (const double largest : classes_) {
        std::vector<Vec2> places;
        for (Index ball = 0; ball < positions.size(); ++ball)
            if (positions[ball] && stage.bodies[ball].radius <= largest)
                places.push_back(*positions[ball]);
        levels_.emplace_back(stage, places, largest, !levels_.empty());
    }
    homes_.resize(classes_.size() > 1 ? positions.size() : 0);
    for (Index ball = 0; ball < positions.size(); ++ball)
        if (positions[ball])
            insert(ball, stage.bodies[ball].radius, *positions[ball]);
}

void BallGrid::insert(Index ball, double radius, Vec2 position) {
    assert(!levels_.empty() && radius <= classes_.back());
    if (classes_.size() > 1) {
        homes_.resize(std::max<std::size_t>(homes_.size(), ball + 1));
        homes_[ball] =
            static_cast<std::uint8_t>(std::ranges::lower_bound(classes_, radius) - classes_.begin());
    }
    for (std::size_t level = homeOf(ball); level < levels_.size(); ++level)
        levels_[level].insert(ball, position, homeOf(ball) < level);
}

void BallGrid::remove(Index ball) {
    for (CellGrid& cells : std::span(levels_).subspan(homeOf(ball)))
        cells.remove(ball);
}

bool BallGrid::relocate(Index ball, Vec2 position) {
    bool moved = false;
    for (CellGrid& cells : std::span(levels_).subspan(homeOf(ball)))
        moved |= cells.relocate(ball, position);
    return moved;
}

Box BallGrid::cellOf(Index ball) const {
    Box shared = homeLevel(ball).cellOf(ball);
    for (const CellGrid& cells : std::span(levels_).subspan(homeOf(ball) + 1U)) {
        const Box cell = cells.cellOf(ball);
        shared = {{std::max(shared.min.x, cell.min.x), std::max(shared.min.y, cell.min.y)},
                  {std::min(shared.max.x, cell.max.x), std::min(shared.max.y, cell.max.y)}};
    }
    return shared;
}

std::size_t BallGrid::bytes() const {
    std::size_t total = homes_.size();
    for (const CellGrid& cells : levels_)
        total += cells.bytes();
    return total;
}

} // namespace carom::balls
