#pragma once

// A player who tries a level. It moves by ShapeSet::moveAndSlide(), as a game's would.

#include "level/level.h"

#include <carom/shape_set.h>

#include <set>

namespace carom {

/// A level as its player meets it. A shape's tag is its collider's index, or `noIndex` for a side of the
/// world.
struct WalkLevel {
    /// The sides that bounce in `edges` are walls.
    WalkLevel(const Level& level, const std::optional<Edges>& edges);

    /// For a collider that a run has moved or, without a geometry, broken.
    void update(Index collider, const std::optional<Geometry>& geometry);

    ShapeSet shapes;
    std::vector<ShapeHandle> handles; ///< For each collider. A marker that is no goal has none.
    std::set<Index> goals;
    std::optional<Vec2> start;
    Box extent;
    Vec2 playerSize; ///< That of the rules, or else one that suits the level.
};

enum class WalkBody { Box, Circle, Capsule };

struct Gait {
    WalkBody body = WalkBody::Box;
    bool hasGravity = false;
    double speed = 0;      ///< The player's heights a second.
    double jumpHeight = 0; ///< The player's heights.
};

struct Steering {
    Vec2 way; ///< -1, 0 or 1 along each axis. With gravity, only x counts.
    bool jumps = false;
};

class Walker {
public:
    /// At the free place nearest to `home`, to which it also returns whenever it leaves the level. If `home`
    /// is in a space that is too tight, the player stays there, stuck. If it falls out without ever standing,
    /// it goes to the level's start.
    Walker(const WalkLevel& level, const Gait& gait, Vec2 home);

    /// Throws an Error if the player is too small or too far out to be moved.
    void step(const WalkLevel& level, const Gait& gait, const Steering& steering, double seconds);

    Geometry body(const WalkLevel& level, const Gait& gait) const;

    Vec2 centre;
    SlideResult last;        ///< Of the last step.
    std::set<Index> reached; ///< Goals.
    int departures = 0;      ///< How often it has left the level,
    Vec2 leftAt;             ///< and where it last did.

private:
    void goHome(const WalkLevel& level, const Gait& gait);

    Vec2 home_;
    bool hasStood_ = false;
    double fallSpeed_ = 0;
    double jumpWantedFor_ = 0; ///< Seconds.
};

} // namespace carom
