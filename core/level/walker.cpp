#include "level/walker.h"

#include "geometry/free_place.h"
#include "geometry/shapes.h"

namespace carom {
namespace {

/// The time from take-off to the top of a jump. For a jump of height h and this time T, the take-off speed is
/// 2 h / T and gravity is 2 h / T².
constexpr double riseSeconds = 0.4;
/// A jump that is asked for this long before landing still happens.
constexpr double earlyJumpSeconds = 0.1;

Vec2 usualPlayerSize(const Level& level) {
    if (level.map)
        return level.map->cell * 0.75;
    const double height = longerSide(level.world) / 25;
    return {0.75 * height, height};
}

} // namespace

WalkLevel::WalkLevel(const Level& level, const std::optional<Edges>& edges)
    : extent(extentOf(level)), playerSize(level.rules.player.value_or(usualPlayerSize(level))) {
    for (Index index = 0; index < level.colliders.size(); ++index) {
        const Collider& collider = level.colliders[index];
        const Verdict& verdict = collider.verdict;
        const bool counts =
            collider.isSolid() || verdict.isGoal || (verdict.role == Role::Trigger && !verdict.isStart);
        handles.push_back(counts ? shapes.add(collider.geometry, {.sensor = !collider.isSolid(),
                                                                  .tag = index,
                                                                  .rounding = length(collider.rounding)})
                                 : ShapeHandle{});
        if (verdict.isGoal)
            goals.insert(index);
        if (verdict.isStart && !start)
            start = centreOf(bounds(collider.geometry));
    }
    const std::array frame = corners(rectOf(level.world));
    for (const auto& [side, from] :
         {std::pair{Side::Top, 0U}, {Side::Right, 1U}, {Side::Bottom, 2U}, {Side::Left, 3U}})
        if (edges && (*edges)[side] == EdgeMode::Bounce)
            shapes.add(Polyline{{frame[from], frame[(from + 1) % 4]}}, {.tag = noIndex});
}

void WalkLevel::update(Index collider, const std::optional<Geometry>& geometry) {
    if (!shapes.contains(handles[collider]))
        return;
    if (geometry)
        shapes.setGeometry(handles[collider], *geometry);
    else
        shapes.remove(handles[collider]);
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
    const Geometry atHome = body(level, gait);
    const double height = level.playerSize.y;
    // If home is inside solids, any free place will do. If it is in the open, the place must be near and in
    // sight, or a player who is too tall for a tunnel would be put on its roof.
    const bool isBuried =
        std::ranges::none_of(corners(rectOf(boxAround(home_, height / 100))),
                             [&](Vec2 point) { return level.shapes.findAt(point).empty(); });
    const auto isFree = [&](Vec2 offset) {
        return level.shapes.findOverlapping(translated(atHome, offset)).empty() &&
               (isBuried || !level.shapes.castRay(home_, offset));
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
}

void Walker::step(const WalkLevel& level, const Gait& gait, const Steering& steering, double seconds) {
    const double height = level.playerSize.y;
    const double pace = gait.speed * height * seconds;
    SlideOptions options;
    Vec2 move = steering.way == Vec2{} ? Vec2{} : unit(steering.way) * pace;
    if (gait.hasGravity) {
        const double jumpSpeed = 2 * gait.jumpHeight * height / riseSeconds;
        jumpWantedFor_ = steering.jumps ? earlyJumpSeconds : jumpWantedFor_ - seconds;
        if (jumpWantedFor_ > 0 && last.onGround) {
            fallSpeed_ = -jumpSpeed;
            jumpWantedFor_ = 0;
        }
        // Moving at the mean of the speeds before and after the step follows the parabola exactly, so a jump
        // has the same height at any frame rate.
        const double before = fallSpeed_;
        fallSpeed_ = std::min(before + jumpSpeed / riseSeconds * seconds, 2 * jumpSpeed);
        move = {steering.way.x * pace, (before + fallSpeed_) / 2 * seconds};
        options.up = {0, -1};
        // The steepest ground, 50°, drops by tan(50°) = 1.19 times the sideways move.
        options.snapDistance = last.onGround ? 1.25 * std::abs(move.x) : 0;
    }
    last = level.shapes.moveAndSlide(body(level, gait), move, options);
    centre += last.offset;
    hasStood_ = hasStood_ || last.onGround || !gait.hasGravity;
    if (!gait.hasGravity || (fallSpeed_ > 0 ? last.onGround : last.onCeiling))
        fallSpeed_ = 0;

    std::vector<ShapeHandle> met = last.sensors;
    for (const CastHit& hit : last.hits)
        met.push_back(hit.shape);
    for (const ShapeHandle shape : met)
        if (const auto collider = static_cast<Index>(level.shapes.tag(shape)); level.goals.contains(collider))
            reached.insert(collider);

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
