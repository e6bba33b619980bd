// What a hand-written game loop does: move a whole frame, then mend what overlaps. It is here to be compared
// with the ball engine, so its faults (tunnelling, drifting energy) are deliberate.
//
// One frame of h = 1 / fps seconds, with g gravity and e the restitution:
//
//   1. The movers advance by h.
//   2. Each ball moves by semi-implicit Euler: v += g h, table drag slows v, and then x += v h.
//   3. In the contact mode, a ball that has passed a bouncing side goes back along its step, to the fraction
//      room before / (room before - room after), and loses the rest of the frame. In the clamp mode it is
//      only moved straight back in.
//   4. A ball that overlaps an obstacle by d along the normal n is pushed out: x += d n.
//   5. Two balls that overlap share that push: xa += d n mb / (ma + mb), and xb -= d n ma / (ma + mb).
//
// A contact in steps 3 to 5 that closes at u > 0 gets the impulse (1 + e) u / (1/ma + 1/mb), with 1/mb = 0
// for a wall. A bumper's kick and the friction of simulation/friction.h follow. Each pair of balls is handled
// once a frame, with no iteration.

#include "simulation/friction.h"
#include "simulation/run.h"

namespace carom {
namespace {

class SteppedRun final : public Run {
public:
    explicit SteppedRun(std::shared_ptr<const Stage> shared)
        : Run(std::move(shared)), journal_(stage()), scenery_(stage().scenery),
          frame_(frameAt(stage().startTime, stage().settings.fps)) {
        for (const BodySpec& spec : stage().bodies)
            balls_.push_back({spec.start, spec.random});
    }

    double time() const override { return std::max(stage().startTime, static_cast<double>(frame_) / fps()); }
    Journal& journal() override { return journal_; }
    std::uint64_t work() const override { return work_; }
    std::size_t bytes() const override {
        return sizeof(*this) + balls_.size() * sizeof(Stepper) + scenery_.bytes();
    }
    const Scenery& scenery() const override { return scenery_; }
    double sceneryTime() const override { return 0; } // The scenery's clock is set back at each frame.
    void obey(const RunInput& input) override { scenery_.obey(input, 0); }

    std::optional<Motion> motionOf(Index ball) const override {
        return balls_[ball].gone ? std::nullopt : std::optional<Motion>(balls_[ball]);
    }

    bool advanceTo(double time, std::uint64_t workLimit) override {
        for (const std::int64_t last = frameAt(time, fps()); frame_ < last;) {
            if (work_ >= workLimit)
                return false;
            step();
        }
        return true;
    }

    void admit(Index ball) override {
        assert(ball <= balls_.size());
        const BodySpec& spec = stage().bodies[ball];
        if (ball == balls_.size())
            balls_.push_back({spec.start, spec.random});
        balls_[ball] = {spec.start, spec.random};
        scenery_.widenOverhang(2 * stage().largestRadius);
    }
    void dismiss(Index ball) override { balls_[ball].gone = true; }
    void setMotion(Index ball, const Motion& motion) override { static_cast<Motion&>(balls_[ball]) = motion; }
    void changeScenery(const std::function<Disturbances(Scenery&, double)>& change) override {
        change(scenery_, 0);
    }

private:
    std::unique_ptr<Run> copy() const override { return std::make_unique<SteppedRun>(*this); }
    void followStage() override { journal_.setStage(stage()); }

    struct Stepper : Motion {
        Random random;
        bool gone = false;
    };

    double fps() const { return stage().settings.fps; }
    double radiusOf(Index ball) const { return stage().bodies[ball].radius; }
    double roomAt(Side side, Index ball) const {
        return stage().roomAt(side, balls_[ball].position, radiusOf(ball));
    }

    void step() {
        ++frame_;
        work_ += 1 + 20 * balls_.size();
        if (scenery_.hasMovers())
            moveScenery();
        for (Index ball = 0; ball < balls_.size(); ++ball) {
            if (balls_[ball].gone)
                continue;
            const Vec2 from = balls_[ball].position;
            move(ball);
            if (stage().settings.bounce == BounceMode::Contact)
                goBackToFirstSide(ball, from);
            for (const Side side : allSides)
                if (!balls_[ball].gone)
                    meetSide(ball, side);
            if (!balls_[ball].gone)
                meetObstacles(ball);
        }
        if (stage().settings.ballCollisions)
            meetBalls();
        for (Index ball = 0; ball < balls_.size() && (scenery_.hasSensors() || journal_.isAnyInSensor());
             ++ball)
            if (!balls_[ball].gone)
                meetSensors(ball);
    }

    /// Advances the movers by one frame. That goes through every leg of every mover within the frame, so a
    /// long frame with short legs is costly.
    void moveScenery() {
        while (scenery_.nextLegEnd() <= 1 / fps())
            work_ += 20 * scenery_.endLegs().size();
        scenery_.setClockBack(1 / fps());
    }

    void move(Index ball) {
        assert(!balls_[ball].gone);
        Stepper& stepper = balls_[ball];
        stepper.velocity += stage().settings.gravity / fps();
        if (const double drag = stage().settings.drag; drag > 0) {
            stepper.velocity = slowedFlight({}, stepper.velocity, drag, 1 / fps()).velocity;
            stepper.spin = turnedOn({0, stepper.spin}, stage().bodies[ball], drag, 1 / fps()).spin;
        }
        stepper.position += stepper.velocity / fps();
        stepper.angle += stepper.spin / fps();
    }

    void respawn(Index ball) {
        balls_[ball].position = stage().emitter.position;
        balls_[ball].velocity = stage().respawnVelocity(balls_[ball].random);
        balls_[ball].spin = 0;
    }

    void meetSensors(Index ball) {
        const Vec2 centre = balls_[ball].position;
        if (const Solid* pocket = journal_.watchSensors(time(), ball, centre, {scenery_, 0, centre})) {
            journal_.pocketed(time(), ball, centre, *pocket);
            balls_[ball].gone = pocket->pocket == Pocket::Remove;
            respawn(ball);
        }
    }

    /// For the contact mode: if the ball's step from `from` passed a bouncing side, takes it back to where it
    /// first did, and bounces it there.
    void goBackToFirstSide(Index ball, Vec2 from) {
        std::array<double, 4> fractions{};
        for (const Side side : allSides) {
            const double before = stage().roomAt(side, from, radiusOf(ball));
            const double after = roomAt(side, ball);
            const bool passed =
                stage().settings.edges[side] == EdgeMode::Bounce && after < 0 && after < before;
            fractions[static_cast<std::size_t>(side)] =
                passed ? std::max(before, 0.0) / (before - after) : infinity;
        }
        const double first = *std::min_element(fractions.begin(), fractions.end());
        if (first == infinity)
            return;
        balls_[ball].position = from + (balls_[ball].position - from) * first;
        for (const Side side : allSides)
            if (fractions[static_cast<std::size_t>(side)] <= first + 1e-12)
                turnAt(side, ball);
    }

    void turnAt(Side side, Index ball) {
        assert(stage().settings.edges[side] == EdgeMode::Bounce);
        balls_[ball].position -= inward(side) * roomAt(side, ball);
        if (const auto impact = reflect(ball, inward(side), materialOfSides(stage().settings), {}))
            journal_.sideReached(time(), ball, balls_[ball].position, side, *impact);
    }

    /// Adds friction to a hit's impulse along the normal, and gives the balls the result. Here a ball that
    /// rests is hit in each frame, so hits bear the rolling resistance too. `omega` is an obstacle's angular
    /// velocity, in radians a second.
    void finishHit(Impact& impact, Vec2 normal, Index ball, std::optional<Index> other,
                   const Material& surface, double omega) {
        const SimulationSettings& settings = stage().settings;
        const BodySpec& spec = stage().bodies[ball];
        const BodySpec* otherSpec = other ? &stage().bodies[*other] : nullptr;
        impact.spinBefore = balls_[ball].spin;
        impact.otherSpinBefore = other ? balls_[*other].spin : 0;
        addFriction(impact, normal, spec, otherSpec, stage().frictionOf(ball, surface),
                    settings.tangentialRestitution);
        if (settings.rollingResistance > 0)
            addRollingResistance(impact, spec, otherSpec, settings.rollingResistance, omega);
        balls_[ball].velocity = impact.after;
        balls_[ball].spin = impact.spinAfter;
        if (other) {
            balls_[*other].velocity = impact.otherAfter;
            balls_[*other].spin = impact.otherSpinAfter;
        }
    }

    /// Bounces a ball off a wall that moves by `transform`. Returns nothing for a ball that is leaving the
    /// wall anyway.
    std::optional<Impact> reflect(Index ball, Vec2 normal, const Material& surface,
                                  const Transform& transform) {
        const Vec2 before = balls_[ball].velocity;
        const Vec2 moving = transform.velocityAt(balls_[ball].position - normal * radiusOf(ball)) + Vec2{};
        const double approach = -dot(before - moving, normal);
        if (!(approach > 0))
            return std::nullopt;
        const double restitution = stage().restitutionOf(ball, surface);
        const double change =
            normalImpulse(approach, restitution) + bumperGain(approach * restitution, surface.kick);
        Impact impact{before, before + normal * change, moving, moving, change * stage().bodies[ball].mass};
        finishHit(impact, normal, ball, std::nullopt, surface, transform.omega);
        return impact;
    }

    void meetSide(Index ball, Side side) {
        Stepper& stepper = balls_[ball];
        const EdgeMode mode = stage().settings.edges[side];
        const double room = roomAt(side, ball);
        const double inwardSpeed = dot(stepper.velocity, inward(side));
        if (mode == EdgeMode::Bounce) {
            if (room < 0)
                turnAt(side, ball);
        } else if (mode == EdgeMode::Wrap || mode == EdgeMode::Periodic) {
            if (room <= 0 && inwardSpeed < 0)
                wrap(ball, side, room);
        } else if (room <= 0 && inwardSpeed <= 0) {
            journal_.sideReached(time(), ball, stepper.position, side);
            stepper.gone = mode == EdgeMode::Remove;
            respawn(ball);
        }
    }

    void wrap(Index ball, Side side, double room) {
        assert(room <= 0);
        constexpr double maxLogged = 10'000;
        const Vec2 jump = stage().jumpFrom(side, radiusOf(ball));
        const double laps = std::floor(-room / length(jump)) + 1;
        for (int lap = 0; lap < std::min(laps, maxLogged); ++lap)
            journal_.sideReached(time(), ball, balls_[ball].position + jump * lap, side);
        work_ += static_cast<std::uint64_t>(std::min(laps, maxLogged));
        balls_[ball].position += jump * laps;
    }

    void meetObstacles(Index ball) {
        constexpr int maxPushes = 4;
        Stepper& stepper = balls_[ball];
        const Solid* pusher = nullptr;
        for (int push = 0; push < maxPushes && !scenery_.isEmpty(); ++push) {
            const Overlap overlap = deepestOverlap(stage(), scenery_, 0, ball, stepper.position);
            if (!overlap.with.solid || overlap.depth <= 1e-12 * radiusOf(ball))
                break;
            const Solid& solid = *overlap.with.solid;
            if (overlap.with.mover && !overlap.with.mover->course.leg().isAtRest())
                pusher = &solid;
            stepper.position += overlap.normal * overlap.depth;
            if (const auto impact = reflect(ball, overlap.normal, solid.material, overlap.with.transform)) {
                journal_.shapeHit(time(), ball, stepper.position, solid, overlap.normal, *impact);
                if (scenery_.countHit(solid)) {
                    journal_.broke(time(), ball, stepper.position, solid);
                    scenery_.sweepAway(solid.shape, 0);
                }
            }
        }
        if (pusher && hasNoRoom(ball)) {
            journal_.crushed(time(), ball, stepper.position, *pusher, stage().hasRespawns);
            stepper.gone = !stage().hasRespawns;
            respawn(ball);
        }
    }

    /// Whether a ball is still deep in an obstacle after the walls around it have pushed it to and fro.
    bool hasNoRoom(Index ball) const {
        Vec2 centre = balls_[ball].position;
        for (const Side side : allSides)
            if (stage().settings.edges[side] == EdgeMode::Bounce)
                centre -= inward(side) * std::min(roomAt(side, ball), 0.0);
        return deepestOverlap(stage(), scenery_, 0, ball, centre).depth >
               2 * tuning::crushDepth * radiusOf(ball);
    }

    void meetBalls() {
        std::vector<Box> boxes;
        for (Index ball = 0; ball < balls_.size(); ++ball)
            boxes.push_back(balls_[ball].gone ? emptyBox : boxAround(balls_[ball].position, radiusOf(ball)));
        const BoxTree tree(boxes);
        const Vec2 period = sizeOf(stage().world);
        const int across = stage().isPeriodic(0) ? 1 : 0;
        const int down = stage().isPeriodic(1) ? 1 : 0;
        for (Index ball = 0; ball < balls_.size(); ++ball)
            for (int x = -across; x <= across; ++x)
                for (int y = -down; y <= down; ++y) {
                    const Vec2 shift{x * period.x, y * period.y};
                    tree.search(shifted(boxes[ball], -shift), [&](Index other) {
                        if (other > ball && stage().bodiesMeet(ball, other))
                            collide(ball, other, shift);
                        return true;
                    });
                }
    }

    void collide(Index a, Index b, Vec2 shiftOfB) {
        assert(a < b);
        ++work_;
        const Vec2 offset = balls_[a].position - (balls_[b].position + shiftOfB);
        const double depth = radiusOf(a) + radiusOf(b) - length(offset);
        if (depth <= 0)
            return;
        const Vec2 normal = unit(offset);
        const double massA = stage().bodies[a].mass;
        const double massB = stage().bodies[b].mass;
        const Vec2 shareA = normal * (massB / (massA + massB));
        const Vec2 shareB = normal * (massA / (massA + massB));
        balls_[a].position += shareA * depth;
        balls_[b].position -= shareB * depth;
        const double approach = dot(balls_[b].velocity - balls_[a].velocity, normal);
        if (approach <= 0)
            return;
        const double change = normalImpulse(approach, stage().restitutionOf(a, stage().bodies[b].material));
        Impact impact{balls_[a].velocity, balls_[a].velocity + shareA * change, balls_[b].velocity,
                      balls_[b].velocity - shareB * change, change * massA * (massB / (massA + massB))};
        finishHit(impact, normal, a, b, stage().bodies[b].material, 0);
        journal_.ballHit(time(), a, balls_[a].position, b, balls_[b].position, normal, impact);
    }

    Journal journal_;
    Scenery scenery_;
    std::vector<Stepper> balls_;
    std::int64_t frame_;
    std::uint64_t work_ = 0;
};

} // namespace

std::unique_ptr<Run> makeSteppedRun(std::shared_ptr<const Stage> stage) {
    return std::make_unique<SteppedRun>(std::move(stage));
}

} // namespace carom
