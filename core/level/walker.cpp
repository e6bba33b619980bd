#include "level/walker.h"

#include "geometry/congruence.h"
#include "geometry/free_place.h"
#include "geometry/shapes.h"

namespace carom {
namespace {

/// The time from take-off to the top of a jump. For a jump of height h and this time T, the take-off speed is
/// 2 h / T and gravity is 2 h / T².
constexpr double riseSeconds = 0.4;
/// A jump that is asked for this long before landing, or after walking off an edge, still happens.
constexpr double jumpGraceSeconds = 0.1;

/// The speed on a ladder, as a share of the walking speed.
constexpr double climbingShare = 0.6;

QueryFilter wallsOf(const WalkLevel& level) {
    return {.accepts = [&level](ShapeHandle shape) { return !level.shapes.isOneWay(shape); }};
}

} // namespace

WalkLevel::WalkLevel(const Level& level, const std::optional<Edges>& edges)
    : extent(extentOf(level)), playerSize(level.playerSize()) {
    dropsThrough = level.rules.dropThrough;
    world = level.world;
    for (const Door& door : level.doors)
        if (door.target)
            doors.emplace(level.objects[door.object].collider, door);
    for (Index index = 0; index < level.colliders.size(); ++index) {
        const Collider& collider = level.colliders[index];
        const Verdict& verdict = collider.verdict;
        const bool counts = collider.isSolid() || verdict.isGoal || doors.contains(index) ||
                            (verdict.role == Role::Trigger && !verdict.isStart);
        handles.push_back(counts ? shapes.add(collider.geometry, {.sensor = !collider.isSolid(),
                                                                  .tag = index,
                                                                  .rounding = length(collider.rounding),
                                                                  .oneWay = verdict.isOneWay})
                                 : ShapeHandle{});
        if (verdict.isGoal)
            goals.insert(index);
        if (verdict.isLadder)
            ladders.insert(index);
        if (verdict.isStart && !start)
            start = centreOf(bounds(collider.geometry));
    }
    // Most games go from left to right.
    if (!start && !level.landings.empty())
        start = centreOf(std::ranges::min_element(level.landings, {}, [](const Landing& one) {
                             return one.area.min.x;
                         })->area);
    // The player can stand on the top of a ladder.
    for (const Index ladder : ladders)
        if (const Box box = bounds(level.colliders[ladder].geometry); std::ranges::none_of(
                shapes.findAt({centreOf(box).x, box.min.y - playerSize.y / 10}, {.sensors = true}),
                [this](ShapeHandle above) {
                    return ladders.contains(static_cast<Index>(shapes.tag(above)));
                }))
            shapes.add(Polyline{{box.min, {box.max.x, box.min.y}}}, {.tag = noIndex, .oneWay = true});
    const std::array frame = corners(rectOf(level.world));
    for (const auto& [side, from] :
         {std::pair{Side::Top, 0U}, {Side::Right, 1U}, {Side::Bottom, 2U}, {Side::Left, 3U}})
        if (edges && (*edges)[side] == EdgeMode::Bounce)
            shapes.add(Polyline{{frame[from], frame[(from + 1) % 4]}}, {.tag = noIndex});
}

void WalkLevel::update(Index collider, const std::optional<Geometry>& geometry) {
    if (!shapes.contains(handles[collider]))
        return;
    if (!geometry) {
        shapes.remove(handles[collider]);
        return;
    }
    const Geometry before = shapes.geometry(handles[collider]);
    if (const Vec2 offset = bounds(*geometry).min - bounds(before).min;
        offset != Vec2{} && isSameOutline(translated(before, offset), *geometry))
        moves.push_back({handles[collider], offset});
    shapes.setGeometry(handles[collider], *geometry);
}

Walker::Walker(const WalkLevel& level, const Gait& gait, Vec2 home) : home_(home) {
    goHome(level, gait);
}

Geometry Walker::body(const WalkLevel& level, const Gait& gait) const {
    const Vec2 half = level.playerSize / 2;
    const double radius = std::min(half.x, half.y);
    const Vec2 reach = half - Vec2{radius, radius};
    if (gait.body == WalkBody::Box)
        return rectOf({centre - half, centre + half});
    return gait.body == WalkBody::Circle ? Geometry(Circle{centre, radius})
                                         : Capsule{centre - reach, centre + reach, radius};
}

void Walker::goHome(const WalkLevel& level, const Gait& gait) {
    centre = home_;
    // A start at the player's feet, on a one-way platform, must not put those under the platform's top.
    if (const std::optional<CastHit> ground =
            level.shapes.castRay(home_ - Vec2{0, level.playerSize.y / 100}, {0, level.playerSize.y / 2});
        ground && !ground->startedInside && level.shapes.isOneWay(ground->shape))
        centre.y = ground->point.y - level.playerSize.y / 2;
    const Geometry atHome = body(level, gait);
    const double height = level.playerSize.y;
    // If home is inside solids, any free place will do. If it is in the open, the place must be near and in
    // sight, or a player who is too tall for a tunnel would be put on its roof.
    const QueryFilter walls = wallsOf(level);
    const bool isBuried =
        std::ranges::none_of(corners(rectOf(boxAround(home_, height / 100))),
                             [&](Vec2 point) { return level.shapes.findAt(point, walls).empty(); });
    const auto isFree = [&](Vec2 offset) {
        return level.shapes.findOverlapping(translated(atHome, offset), walls).empty() &&
               (isBuried || !level.shapes.castRay(home_, offset, walls));
    };
    // A slight overlap is left to the slide, which also finds a place that the player fits exactly.
    if (const SlideResult eased = level.shapes.moveAndSlide(atHome, {}); !eased.stuck)
        centre += eased.offset;
    else
        centre +=
            nearestFreeOffset(height / 2, isBuried ? longerSide(level.extent) + height : 2 * height, isFree)
                .value_or(Vec2{});
    fallSpeed_ = 0;
    last = {};
    airborneFor_ = infinity;
    isClimbing = false;
    doorsTouched_.clear();
    for (const ShapeHandle shape : level.shapes.findOverlapping(body(level, gait), {.sensors = true}))
        doorsTouched_.insert(static_cast<Index>(level.shapes.tag(shape)));
}

std::optional<Box> Walker::ladderFor(const WalkLevel& level, double way) const {
    const Vec2 half = level.playerSize / 2;
    const double feet = centre.y + half.y * (way > 0 ? 1.02 : 0.98);
    const Box grip{{centre.x - half.x / 2, way > 0 ? feet : centre.y}, {centre.x + half.x / 2, feet}};
    for (const ShapeHandle shape :
         level.ladders.empty() ? std::vector<ShapeHandle>() : level.shapes.findIn(grip, {.sensors = true}))
        if (level.ladders.contains(static_cast<Index>(level.shapes.tag(shape))))
            return bounds(level.shapes.geometry(shape));
    return std::nullopt;
}

Vec2 Walker::moveFromSide(const WalkLevel& level, const Gait& gait, const Steering& steering,
                          double seconds) {
    const double height = level.playerSize.y;
    const double pace = gait.speed * height * seconds;
    const double jumpSpeed = 2 * gait.jumpHeight * height / riseSeconds;
    const std::optional<Box> ladder =
        isClimbing || steering.way.y != 0 ? ladderFor(level, steering.way.y) : std::nullopt;
    airborneFor_ = last.onGround || isClimbing ? 0 : airborneFor_ + seconds;
    // A jump carries the player on past a ladder, and the ground takes it off one.
    isClimbing = ladder && !steering.jumps && (steering.way.y != 0 ? fallSpeed_ >= 0 : !last.onGround);
    if (isClimbing) {
        fallSpeed_ = 0;
        // It is drawn to the ladder's middle, so that it fits a shaft.
        const double slack = std::max((sizeOf(*ladder).x - level.playerSize.x) / 2 - height / 20, 0.0);
        const double aside = centreOf(*ladder).x - centre.x;
        const double drawn = std::clamp(aside - std::clamp(aside, -slack, slack), -pace, pace);
        return {steering.way.x != 0 ? steering.way.x * pace * climbingShare : drawn,
                steering.way.y * pace * climbingShare};
    }
    jumpWantedFor_ = steering.jumps || steering.tapsUp ? jumpGraceSeconds : jumpWantedFor_ - seconds;
    if (jumpWantedFor_ > 0 && airborneFor_ <= jumpGraceSeconds) {
        airborneFor_ = infinity;
        fallSpeed_ = -jumpSpeed;
        jumpWantedFor_ = 0;
    }
    // Moving at the mean of the speeds before and after the step follows the parabola exactly, so a jump
    // has the same height at any frame rate.
    const double before = fallSpeed_;
    fallSpeed_ = std::min(before + jumpSpeed / riseSeconds * seconds, 2 * jumpSpeed);
    return {steering.way.x * pace, (before + fallSpeed_) / 2 * seconds};
}

void Walker::meetDoors(const WalkLevel& level, const Gait& gait, const std::set<Index>& met, bool isAsked) {
    doorTaken.reset();
    doorAtHand.reset();
    for (const Index collider : met) {
        if (!level.doors.contains(collider) || !level.shapes.contains(level.handles[collider]))
            continue;
        const Box box = bounds(level.shapes.geometry(level.handles[collider]));
        const bool isAtEdge = box.min.x <= level.world.min.x + level.playerSize.x / 2 ||
                              box.max.x >= level.world.max.x - level.playerSize.x / 2 ||
                              box.max.y > level.world.max.y;
        // A player who arrived in a door takes it by walking on out of the world.
        const bool isEntered = !doorsTouched_.contains(collider) ||
                               (!contains(level.world, {centre, centre}) &&
                                dot(last.offset, centre - nearestIn(level.world, centre)) > 0);
        if (((!gait.hasGravity || isAtEdge) && isEntered) || (gait.hasGravity && isAsked))
            doorTaken = collider;
        else if (gait.hasGravity)
            doorAtHand = collider;
    }
    doorsTouched_ = met;
}

void Walker::step(const WalkLevel& level, const Gait& gait, const Steering& steering, double seconds) {
    const double height = level.playerSize.y;
    SlideOptions options{.platforms = level.moves};
    Vec2 move = steering.way == Vec2{} ? Vec2{} : unit(steering.way) * (gait.speed * height * seconds);
    if (gait.hasGravity) {
        move = moveFromSide(level, gait, steering, seconds);
        options.up = {0, -1};
        const bool drops = steering.tapsDown && level.dropsThrough && last.onGround && !doorAtHand;
        if (isClimbing || drops)
            options.filter = wallsOf(level);
        if (drops) // It must get past the top at once, or the next step would stand on it again.
            move.y = std::max(move.y, height / 10);
        if (!isClimbing && !drops) {
            // The steepest ground, 50°, drops by tan(50°) = 1.19 times the sideways move.
            options.snapDistance = last.onGround ? 1.25 * std::abs(move.x) : 0;
            options.stepHeight = gait.stepHeight * height;
        }
    }
    last = level.shapes.moveAndSlide(body(level, gait), move, options);
    centre += last.offset;
    hasStood_ = hasStood_ || last.onGround || !gait.hasGravity;
    isClimbing = isClimbing && gait.hasGravity;
    if (!gait.hasGravity || (fallSpeed_ > 0 ? last.onGround : last.onCeiling))
        fallSpeed_ = 0;

    std::set<Index> met;
    for (const ShapeHandle sensor : last.sensors)
        met.insert(static_cast<Index>(level.shapes.tag(sensor)));
    for (const CastHit& hit : last.hits)
        met.insert(static_cast<Index>(level.shapes.tag(hit.shape)));
    std::ranges::set_intersection(met, level.goals, std::inserter(reached, reached.end()));
    meetDoors(level, gait, met, steering.tapsDown);

    // Gravity brings back a player who jumps over the top.
    Box room = grown(level.extent, 2 * longerSide({{}, level.playerSize}));
    room.min.y = gait.hasGravity ? -infinity : room.min.y;
    if (!contains(merged(room, boxAround(home_, height)), {centre, centre})) {
        ++departures;
        leftAt = centre;
        home_ = hasStood_ ? home_ : level.start.value_or(home_);
        goHome(level, gait);
    }
}

} // namespace carom
