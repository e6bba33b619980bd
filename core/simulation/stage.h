#pragma once

// Everything about a run that only a game can change. The copies of a run that no game changes share one.

#include "scene/joint.h"
#include "scene/sides.h"
#include "simulation/random.h"
#include "simulation/scenery/scenery.h"
#include "tuning.h"

namespace carom {

struct Figure;

/// What does not change about a ball or a body during a run.
struct BodySpec {
    Index shape = 0;
    Motion start;
    double radius = 0; ///< For a body: Figure::depth.
    double mass = 1;
    Material material;
    LayerRules::Number layer = 0;
    bool isSensor = false; ///< Other balls pass through it.
    Random random{0};      ///< Seeded by the ball's id, so the order in the file does not matter.
    /// radius² / I, for the moment of inertia I: how much a unit of friction's impulse changes a ball's
    /// surface speed. Zero for a ball without size, and for a body that does not turn.
    double inverseSpinMass = 0;
    std::shared_ptr<const Figure> figure{}; ///< A body's outline. Null for a ball.
    bool isSticky = false;

    bool hasSize() const { return inverseSpinMass > 0 || figure; }
    double inverseInertia() const { return inverseSpinMass / square(radius); }
    /// The speed of the ball's surface about its centre, in px/s, for a spin in degrees a second.
    double surfaceSpeedOf(double spin) const { return spin * (radiansPerDegree * radius); }
    double spinOf(double surfaceSpeed) const { return surfaceSpeed / (radiansPerDegree * radius); }
};

/// A joint as a run is given it.
struct JointSpec {
    Index number = 0;
    Joint joint; ///< It is filledIn(), with its points measured from the stage's origin.
    JoinedShapes shapes;
    bool isStuck = false;
};

/// The thresholds of lasting contact. They follow a radius, so that a scene behaves alike in any unit.
struct Scales {
    double radius = 1;
    int ticksPerSecond = tuning::ticksPerSecond;

    /// The solver's time step, in seconds.
    double tick() const { return 1.0 / ticksPerSecond; }

    /// The overlap that is left alone, in px.
    double slop() const { return tuning::slop * radius; }

    /// The gap within which the solver takes a contact before it closes, in px.
    double margin() const { return tuning::margin * radius; }
    /// The slow speed, in px/s: an approach slower than this can be lasting contact.
    double slowSpeed() const { return tuning::slowTravel * radius * ticksPerSecond; }
};

/// Whether a game may change the run.
enum class Mutability { Fixed, Changeable };

/// Positions are measured from `origin`, which is zero unless the bodies are very far from it.
struct Stage {
    /// `stuck` has the welds that sticking has made in the run that this one continues.
    Stage(const Scene& scene, double start, const SceneryState& before, Mutability mutability,
          std::span<const JointState> stuck);

    double startTime = 0;
    SimulationSettings settings;
    Vec2 origin;
    Box world;
    Emitter emitter;
    /// A side or a pocket sends lost balls to the emitter. Crushed balls then go there too.
    bool hasRespawns = false;
    LayerRules rules;
    std::vector<BodySpec> bodies; ///< Ordered by place: good for the cache, and the same for any file order.
    struct Listed {
        Index shape = 0;
        /// An index into `bodies`. If this shape has gone, a body that a game has added since may have it.
        Index body = 0;
    };
    std::vector<Listed> sceneOrder; ///< The bodies, in rising order of shape.
    std::vector<bool> startsFree;   ///< By shape of the scene: whether it is free.
    Index shapeCount = 0;           ///< The number of shapes, counting all that a game has ever added.
    std::vector<JointSpec>
        joints;               ///< Those of the start, by id, so that the order in the file does not matter.
    bool hasOnlyBalls = true; ///< Whether no body, joint or sticky shape has ever been in the run.
    double largestRadius = 0;
    bool hasBallMaterials = false;     ///< Whether any ball has a material of its own.
    bool isRough = false;              ///< Whether any contact can have friction or rolling resistance.
    bool isRoughWithoutBodies = false; ///< Whether the settings or the obstacles alone make the stage rough.
    /// Whether a game has changed the run. Then even balls that never meet need a grid, to be found by place.
    bool isChanged = false;
    /// The thresholds for the smallest ball that is no speck. Specks are a few balls that are far smaller
    /// than the rest. They have finer thresholds of their own, but the same tick, so that they do not slow
    /// the whole scene.
    Scales scales;
    double smallestRadius = 0; ///< The smallest radius, counting the specks.
    Scenery scenery;           ///< The scenery at the start. Each run changes a copy of its own.

    /// Sets what depends on whether any shape is a body, is sticky, is rough, or is a pocket that respawns.
    void noteShape(const Shape& shape);
    /// Adds a ball or a body under the next shape number. `body` is its index in `bodies`, which is free or
    /// just past the last.
    void addBody(Index body, const Shape& shape);
    /// `filled`, whose points are in the scene's own coordinates, as a spec.
    JointSpec specOf(Index number, Joint filled, const JoinedShapes& shapes) const;
    /// A shape's index in `bodies`. Nothing if it is not free, or another body has taken its index.
    std::optional<Index> bodyOf(Index shape) const;
    /// Sets `scales` and `smallestRadius`. `radii` are those of the balls with a size, and `fastestTurning`
    /// is the obstacles' highest spin, in degrees a second.
    void fitScales(std::vector<double> radii, double fastestTurning);

    bool isPeriodic(int axis) const {
        return settings.edges[axis == 0 ? Side::Left : Side::Top] == EdgeMode::Periodic;
    }
    bool isSpeck(Index body) const { return bodies[body].radius < scales.radius && bodies[body].hasSize(); }
    Scales scalesOf(Index body) const {
        return {isSpeck(body) ? bodies[body].radius : scales.radius, scales.ticksPerSecond};
    }
    bool bodiesMeet(Index a, Index b) const {
        return !bodies[a].isSensor && !bodies[b].isSensor && rules.meet(bodies[a].layer, bodies[b].layer);
    }

    /// How far a ball's centre can go before the side acts on it. Infinite for an open side.
    double roomAt(Side side, Vec2 centre, double radius) const;
    double restitutionOf(Index body, const Material& other) const {
        return restitutionBetween(bodies[body].material, other, settings);
    }
    double frictionOf(Index body, const Material& other) const {
        return frictionBetween(bodies[body].material, other, settings);
    }
    /// Where a ball that has passed a wrapping or periodic side goes on, as an offset.
    Vec2 jumpFrom(Side side, double radius) const;
    Vec2 respawnVelocity(Random& random) const;
    std::size_t bytes() const;
};

/// A ball's overlap with an obstacle or a side. The normal points to the way out.
struct Overlap {
    double depth = 0;
    Vec2 normal;
    PlacedSolid with{}; ///< The obstacle. For a side, its `solid` is null.
};

/// The deepest overlap of a ball at `centre` with an obstacle; a depth of zero if there is none.
Overlap deepestOverlap(const Stage& stage, const Scenery& scenery, double time, Index body, Vec2 centre);

} // namespace carom
