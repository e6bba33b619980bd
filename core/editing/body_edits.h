// Edits that make a shape fixed, driven or free, and what an edit means for a free shape's motion.
#pragma once

#include "scene/body.h"

namespace carom {

/// Why a shape with this outline cannot be a free body, as the words of an Error. Nothing if it can.
std::optional<std::string> whyNoBody(const Geometry& geometry);

/// The shape as one of this type, without the keys that the type cannot have. A shape that has the type
/// already is unchanged. A ball that ceases to be free becomes a circle, and a newly driven shape shuttles.
Shape withBodyType(Shape shape, BodyType type, const World& world);

/// The settings without any settingOnlyForBalls(): periodic sides wrap, there is no drag, and the bounce mode
/// is exact.
SimulationSettings allowingBodies(SimulationSettings simulation);

/// Whether the shape would lose nothing by becoming free, and has room in the world to fall: it is a fixed
/// obstacle that can be a body, and is no sensor, bumper or brick.
bool canFall(const Shape& shape, const World& world);
/// The Earth's gravity. In a scene with y down where a fall through the world would then take less than 0.3 s
/// or more than 3 s, it is such that the fall takes about as long as in the default world.
double usualGravity(const Settings& settings);

/// Settings under which bodies fall, tumble and come to rest. Gravity, friction, rolling resistance and
/// restitution change only where they have their defaults. A scene with joints but no motor gets only
/// gravity, since a cradle needs its bounce.
Settings settingsForFalling(Settings settings);

/// The motion of the free shape `edited`, which is an edit of `before`. If the edit has turned a body's
/// outline, its angle has grown by as much.
Motion motionAfterEdit(const Shape& before, const Shape& edited);

/// An edit of a free shape in a run, in two parts.
struct SplitEdit {
    Shape drawn;   ///< The shape for the scene. It starts with the same motion as before the edit.
    Motion motion; ///< Where the run has that shape now.
};

/// Splits an edit of the free shape `drawn`, which a run shows at `motion`. An outline that was only moved or
/// turned is restored bit for bit. One that was reshaped keeps the centre of mass that it starts with.
SplitEdit splitEdit(Shape edited, const Shape& drawn, const Motion& motion);

} // namespace carom
