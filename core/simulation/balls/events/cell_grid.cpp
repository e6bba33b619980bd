#include "simulation/balls/events/cell_grid.h"

namespace carom::balls {
namespace {

constexpr double maxCellsAlong = 1 << 28;

/// The area that the cells must cover: the world, and beyond its open sides as far as there is a ball or an
/// obstacle at the start.
Box busyArea(const Stage& stage) {
    Box all = merged(stage.world, stage.scenery.boxAt(0));
    for (const BodySpec& ball : stage.bodies)
        all = merged(all, boxAround(ball.start.position, 0));
    const auto isOpen = [&](Side side) { return stage.settings.edges[side] == EdgeMode::Open; };
    const Box& world = stage.world;
    return {{isOpen(Side::Left) ? all.min.x : world.min.x, isOpen(Side::Top) ? all.min.y : world.min.y},
            {isOpen(Side::Right) ? all.max.x : world.max.x, isOpen(Side::Bottom) ? all.max.y : world.max.y}};
}

} // namespace

CellGrid::CellGrid(const Stage& stage, std::span<const Vec2> positions, double largestRadius,
                   bool hasVisitors)
    : leeway_(tuning::cellLeeway * largestRadius), entries_(stage.bodies.size()) {
    const Box area = busyArea(stage);
    const double narrowest = 2 * (largestRadius + leeway_) + tuning::margin * stage.smallestRadius;
    const std::size_t maxLists = 4 * positions.size() + 64;
    if (positions.size() > tuning::ballsWithoutGrid && (stage.settings.ballCollisions || stage.isChanged)) {
        // Start with the width that gives one ball a cell if they are spread evenly. Halve it while they are
        // bunched.
        double width = std::sqrt(sizeOf(area).x * sizeOf(area).y / static_cast<double>(positions.size()));
        const double finest = std::max(narrowest, 1e-3 * stage.smallestRadius + 1e-9 * longerSide(area));
        layOut(stage, area, std::max(width, narrowest), maxLists);
        for (int halvings = 0; halvings < 24 && stage.settings.ballCollisions && width > finest &&
                               crowding(positions) > tuning::maxCellCrowding;
             ++halvings)
            layOut(stage, area, width = std::max(width / 2, finest), maxLists);
        interior_ = grown(stage.world, -(1.1 * std::max(axes_[0].width, axes_[1].width) + 2 * largestRadius));
    } else {
        for (const int axis : {0, 1})
            axes_[static_cast<std::size_t>(axis)].periodic = stage.isPeriodic(axis);
    }
    isFolded_ = axes_[0].mask != -1 || axes_[1].mask != -1;
    lists_.resize((hasVisitors ? 2U : 1U) * static_cast<std::size_t>(axes_[0].lists) *
                  static_cast<std::size_t>(axes_[1].lists));
}

void CellGrid::layOut(const Stage& stage, const Box& area, double width, std::size_t maxLists) {
    for (const int index : {0, 1}) {
        Axis& axis = axes_[static_cast<std::size_t>(index)];
        const double span = along(sizeOf(area), index);
        const double count = std::clamp(std::floor(span / width), 1.0, maxCellsAlong);
        axis.periodic = stage.isPeriodic(index);
        axis.width = std::max(span / count, width);
        // Two more rows or columns on each side keep the balls that have left the area apart from those
        // inside.
        const int border = axis.periodic ? 0 : 2;
        axis.start = along(area.min, index) - border * axis.width;
        axis.lists = axis.count = static_cast<int>(count) + 2 * border;
        axis.mask = -1;
        axis.leeway = leeway_ + 1e-14 * (std::abs(axis.start) + axis.count * axis.width);
    }
    while (static_cast<double>(axes_[0].lists) * axes_[1].lists > static_cast<double>(maxLists)) {
        Axis& longer = axes_[0].lists > axes_[1].lists ? axes_[0] : axes_[1];
        longer.lists = static_cast<int>(std::bit_floor(static_cast<unsigned>(longer.lists - 1)));
        longer.mask = longer.lists - 1;
    }
}

/// How many balls, itself included, the average ball shares its cell with. Balls in the outermost cells have
/// left the area, and do not count.
double CellGrid::crowding(std::span<const Vec2> positions) const {
    std::vector<Index> counts(static_cast<std::size_t>(axes_[0].lists) *
                              static_cast<std::size_t>(axes_[1].lists));
    const auto hasLeft = [](const Axis& axis, int index) {
        return !axis.periodic && (index == 0 || index == axis.count - 1);
    };
    double total = 0;
    for (const Vec2 position : positions)
        if (const Cell cell = cellAt(position); !hasLeft(axes_[0], cell.x) && !hasLeft(axes_[1], cell.y))
            total += 2 * counts[listOf(cell)]++ + 1;
    return total / static_cast<double>(positions.size());
}

int CellGrid::Axis::indexAt(double position) const {
    return static_cast<int>(std::clamp((position - start) / width, 0.0, count - 1.0));
}

inline CellGrid::Leaving CellGrid::Axis::leaving(int cell, double position, double speed, double pull) const {
    const double inside = position - (start + cell * width);
    const std::array room{inside + leeway, width - inside + leeway};
    if (pull != 0) {
        const double back = cell > 0 ? fallTime(room[0], speed, pull) : infinity;
        const double on = cell < count - 1 ? fallTime(room[1], -speed, -pull) : infinity;
        return {std::min(on, back), on < back ? 1 : -1};
    }
    // Without a branch on the direction, which the processor could not guess.
    const int onward = speed > 0 ? 1 : 0;
    if (speed == 0 || cell == onward * (count - 1)) [[unlikely]]
        return {};
    return {std::max(room[static_cast<std::size_t>(onward)], 0.0) / std::abs(speed), 2 * onward - 1};
}

void CellGrid::link(Index ball, Cell cell) {
    assert(cell.x >= 0 && cell.x < axes_[0].count && cell.y >= 0 && cell.y < axes_[1].count);
    List& list = lists_[entries_[ball].firstList + listOf(cell)];
    assert(list.count <= List::inPlace);
    entries_[ball].cell = cell;
    if (list.count < List::inPlace) {
        list.first[list.count++] = ball;
        return;
    }
    if (list.overflow == noBall) {
        if (freeOverflows_.empty()) {
            freeOverflows_.push_back(static_cast<Index>(overflows_.size()));
            overflows_.emplace_back();
        }
        list.overflow = freeOverflows_.back();
        freeOverflows_.pop_back();
    }
    overflows_[list.overflow].push_back(ball);
}

void CellGrid::insert(Index ball, Vec2 position, bool isVisitor) {
    entries_.resize(std::max<std::size_t>(entries_.size(), ball + 1));
    entries_[ball].firstList = isVisitor ? static_cast<Index>(lists_.size() / 2) : 0;
    link(ball, cellAt(position));
}

void CellGrid::remove(Index ball) {
    assert(ball < entries_.size());
    List& list = lists_[entries_[ball].firstList + listOf(entries_[ball].cell)];
    Index place = list.count;
    for (Index i = 0; i < List::inPlace; ++i)
        place = list.first[i] == ball && i < list.count ? i : place;
    if (place < list.count) {
        list.first[place] = list.first[--list.count];
        return;
    }
    assert(list.overflow < overflows_.size());
    std::vector<Index>& overflow = overflows_[list.overflow];
    overflow.erase(std::prev(std::find(overflow.rbegin(), overflow.rend(), ball).base()));
    if (overflow.empty())
        freeOverflows_.push_back(std::exchange(list.overflow, noBall));
}

bool CellGrid::findIn(const Box& area, bool visitorsToo, std::vector<Index>& found) const {
    if (isEmpty(area))
        return true;
    const Box reach = grown(area, 2 * leeway_ + noiseAt(area));
    const Cell first = cellAt(reach.min);
    const Cell last = cellAt(reach.max);
    if ((last.x - first.x + 1.0) * (last.y - first.y + 1.0) > static_cast<double>(entries_.size()))
        return false;
    const std::size_t listsOfKind =
        static_cast<std::size_t>(axes_[0].lists) * static_cast<std::size_t>(axes_[1].lists);
    const auto append = [&](std::span<const Index> balls, Step) {
        found.insert(found.end(), balls.begin(), balls.end());
    };
    for (std::size_t kind = 0; kind < (visitorsToo ? lists_.size() : listsOfKind); kind += listsOfKind)
        for (int y = first.y; y <= last.y; ++y)
            for (int x = first.x; x <= last.x; ++x)
                forEachIn(&lists_[kind], {x, y}, {x, y}, {}, append);
    return true;
}

bool CellGrid::relocate(Index ball, Vec2 position) {
    const Cell cell = cellAt(position);
    if (cell == entries_[ball].cell)
        return false;
    remove(ball);
    link(ball, cell);
    return true;
}

Box CellGrid::cellOf(Index ball) const {
    const auto border = [&](const Axis& axis, int line) {
        return line <= 0 ? -infinity : line >= axis.count ? infinity : axis.start + line * axis.width;
    };
    const Cell cell = entries_[ball].cell;
    return grown({{border(axes_[0], cell.x), border(axes_[1], cell.y)},
                  {border(axes_[0], cell.x + 1), border(axes_[1], cell.y + 1)}},
                 leeway_);
}

void CellGrid::cross(Index ball, Step step) {
    assert(std::abs(step.x) + std::abs(step.y) == 1);
    remove(ball);
    link(ball, {entries_[ball].cell.x + step.x, entries_[ball].cell.y + step.y});
}

CellGrid::Exit CellGrid::exit(Index ball, const Flight& flight) const {
    const Cell cell = entries_[ball].cell;
    const Leaving x = axes_[0].leaving(cell.x, flight.position.x, flight.velocity.x, flight.acceleration.x);
    const Leaving y = axes_[1].leaving(cell.y, flight.position.y, flight.velocity.y, flight.acceleration.y);
    const int isY = y.time < x.time ? 1 : 0;
    return {std::min(x.time, y.time),
            {static_cast<std::int8_t>(x.way * (1 - isY)), static_cast<std::int8_t>(y.way * isY)}};
}

} // namespace carom::balls
