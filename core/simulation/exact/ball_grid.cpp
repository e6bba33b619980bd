#include "simulation/exact/ball_grid.h"

namespace carom::exact {
namespace {

/// The largest radius of each class of size, in rising order.
std::vector<double> sizeClasses(const Stage& stage) {
    std::vector<double> classes{stage.largestRadius};
    while (classes.size() < tuning::maxLevels && stage.settings.ballCollisions) {
        double largest = 0;
        std::size_t count = 0;
        for (const BallSpec& ball : stage.balls)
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

BallGrid::BallGrid(const Stage& stage, std::span<const std::optional<Vec2>> positions) {
    const std::vector<double> classes = sizeClasses(stage);
    if (classes.size() > 1)
        for (const BallSpec& ball : stage.balls)
            homes_.push_back(static_cast<std::uint8_t>(
                std::lower_bound(classes.begin(), classes.end(), ball.radius) - classes.begin()));
    for (std::size_t level = 0; level < classes.size(); ++level) {
        const auto isOnLevel = [&](Index ball) { return positions[ball] && homeOf(ball) <= level; };
        std::vector<Vec2> places;
        for (Index ball = 0; ball < positions.size(); ++ball)
            if (isOnLevel(ball))
                places.push_back(*positions[ball]);
        CellGrid& cells = levels_.emplace_back(stage, places, classes[level], level > 0);
        for (Index ball = 0; ball < positions.size(); ++ball)
            if (isOnLevel(ball))
                cells.insert(ball, *positions[ball], homeOf(ball) < level);
    }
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

} // namespace carom::exact
