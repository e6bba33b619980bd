#pragma once

// The player of the Walk tool, with which a user tries out a level. It moves by ShapeSet::moveAndSlide(), as
// a game's player would.

#include "level/level.h"

#include <carom/shape_set.h>

#include <set>

namespace carom {

/// A level as its player meets it. A shape's tag is its collider's index, or `noIndex` for a side of the
/// world.
struct WalkLevel {
    /// The sides of the world that bounce in `edges` become walls.
    WalkLevel(const Level& level, const std::optional<Edges>& edges);

    /// Gives a collider the geometry to which a run has moved it. Without a geometry, removes the collider as
    /// broken.
    void update(Index collider, const std::optional<Geometry>& geometry);

    ShapeSet shapes;
    /// One for each collider. It names no shape for a marker or a start that is neither solid nor a goal.
    std::vector<ShapeHandle> handles;
    std::set<Index> goals;
    std::set<Index> ladders;
    /// The doors that lead to a map, by collider.
    std::map<Index, Door> doors;
    std::vector<ShapeMove> moves; ///< What update() has moved since the player's last step.
    bool dropsThrough = false;
    Box world;
    std::optional<Vec2> start;
    Box extent;
    Vec2 playerSize; ///< The size in the rules, or else one that suits the level.
};

enum class WalkBody { Box, Circle, Capsule };

struct Gait {
    WalkBody body = WalkBody::Box;
    bool hasGravity = false;
    double speed = 0;      ///< In player heights a second.
    double jumpHeight = 0; ///< In player heights.
    double stepHeight = 0; ///< In player heights.
};

struct Steering {
    Vec2 way{}; ///< -1, 0 or 1 along each axis. With gravity, y climbs a ladder.
    bool jumps = false;
    bool tapsUp = false;   ///< It jumps, unless it takes a ladder.
    bool tapsDown = false; ///< It takes a door, or drops through a one-way platform.
};

class Walker {
public:
    /// Puts the player at the free place nearest to `home`, to which it also returns whenever it leaves the
    /// level. If `home` is in a space that is too tight, the player stays there, stuck. If it falls out
    /// without ever standing, it goes to the level's start.
    Walker(const WalkLevel& level, const Gait& gait, Vec2 home);

    /// Advances the player by `seconds`. Throws an Error if the player is too small or too far out to be
    /// moved.
    void step(const WalkLevel& level, const Gait& gait, const Steering& steering, double seconds);

    Geometry body(const WalkLevel& level, const Gait& gait) const;

    Vec2 centre;
    SlideResult last;        ///< The result of the last step's move.
    std::set<Index> reached; ///< The colliders of the goals that the player has touched.
    int departures = 0;      ///< How often the player has left the level.
    Vec2 leftAt;             ///< Where the player last left the level.
    bool isClimbing = false;
    /// The collider of the door that the last step went through. With gravity, a door opens at a touch only
    /// at the world's edge. Any other waits for the down key, and is `doorAtHand` meanwhile.
    std::optional<Index> doorTaken;
    std::optional<Index> doorAtHand;

private:
    void goHome(const WalkLevel& level, const Gait& gait);
    /// The bounds of the ladder that the player can climb up (-1) or down (1), or hold on to (0).
    std::optional<Box> ladderFor(const WalkLevel& level, double way) const;
    /// The move of one step with gravity, on the ground, in the air or on a ladder.
    Vec2 moveFromSide(const WalkLevel& level, const Gait& gait, const Steering& steering, double seconds);
    void meetDoors(const WalkLevel& level, const Gait& gait, const std::set<Index>& met, bool isAsked);

    Vec2 home_;
    bool hasStood_ = false;
    double airborneFor_ = infinity; ///< The seconds since the player last had a footing to jump from.
    std::set<Index> doorsTouched_;  ///< The player must leave a door before it can enter it.
    double fallSpeed_ = 0;          ///< Lengths a second, positive downward.
    double jumpWantedFor_ = 0;      ///< The seconds for which a jump that was asked for is still pending.
};

} // namespace carom
