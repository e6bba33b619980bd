// What a hand-written game loop does: move a whole frame, then mend what overlaps. It is here to be
// compared with the exact run, so its faults (tunnelling, drifting energy) are deliberate.

#include "simulation/run.h"

namespace carom {
namespace {

class SteppedRun final : public Run {
public:
    explicit SteppedRun(std::shared_ptr<const Stage> shared)
        : Run(std::move(shared)), journal_(stage()),
          frame_(frameAt(stage().startTime, stage().settings.fps)) {
        for (const BallSpec& spec : stage().balls)
            balls_.push_back({spec.start, spec.random});
    }

    std::unique_ptr<Run> clone() const override { return std::make_unique<SteppedRun>(*this); }
    double time() const override { return std::max(stage().startTime, static_cast<double>(frame_) / fps()); }
    Journal& journal() override { return journal_; }
    std::uint64_t work() const override { return work_; }
    std::size_t bytes() const override { return sizeof(*this) + balls_.size() * sizeof(Stepper); }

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

private:
    struct Stepper : Motion {
        Random random;
        bool gone = false;
    };

    double fps() const { return stage().settings.fps; }
    double radiusOf(Index ball) const { return stage().balls[ball].radius; }
    double roomAt(Side side, Index ball) const {
        return stage().roomAt(side, balls_[ball].position, radiusOf(ball));
    }

    void step() {
        ++frame_;
        work_ += 1 + 20 * balls_.size();
        for (Index ball = 0; ball < balls_.size(); ++ball) {
            if (balls_[ball].gone)
                continue;
            const Vec2 from = balls_[ball].position;
            balls_[ball].velocity += stage().settings.gravity / fps();
            balls_[ball].position += balls_[ball].velocity / fps();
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
        for (Index ball = 0; ball < balls_.size() && !stage().sensors.empty(); ++ball)
            if (!balls_[ball].gone)
                journal_.watchSensors(time(), ball, balls_[ball].position, balls_[ball].position);
    }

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
        balls_[ball].position -= inward(side) * roomAt(side, ball);
        if (const auto impact = reflect(ball, inward(side), materialOfSides(stage().settings)))
            journal_.sideReached(time(), ball, balls_[ball].position, side, *impact);
    }

    /// Nothing for a ball that is leaving anyway.
    std::optional<Impact> reflect(Index ball, Vec2 normal, const Material& surface) {
        const Vec2 before = balls_[ball].velocity;
        const double approach = -dot(before, normal);
        if (!(approach > 0))
            return std::nullopt;
        const double change = normalImpulse(approach, stage().restitutionOf(ball, surface));
        balls_[ball].velocity += normal * change;
        return Impact{
            .before = before, .after = balls_[ball].velocity, .impulse = change * stage().balls[ball].mass};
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
            stepper.position = stage().emitter.position;
            stepper.velocity = stage().respawnVelocity(stepper.random);
        }
    }

    void wrap(Index ball, Side side, double room) {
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
        for (int push = 0; push < maxPushes && !stage().obstacles.empty(); ++push) {
            const Overlap overlap = deepestOverlap(stage(), ball, balls_[ball].position);
            if (!overlap.solid || overlap.depth <= 1e-12 * radiusOf(ball))
                return;
            balls_[ball].position += overlap.normal * overlap.depth;
            if (const auto impact = reflect(ball, overlap.normal, overlap.solid->material))
                journal_.shapeHit(time(), ball, balls_[ball].position, *overlap.solid, overlap.normal,
                                  *impact);
        }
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
                        if (other > ball && stage().ballsMeet(ball, other))
                            collide(ball, other, shift);
                        return true;
                    });
                }
    }

    void collide(Index a, Index b, Vec2 shiftOfB) {
        ++work_;
        const Vec2 offset = balls_[a].position - (balls_[b].position + shiftOfB);
        const double depth = radiusOf(a) + radiusOf(b) - length(offset);
        if (depth <= 0)
            return;
        const Vec2 normal = unit(offset);
        const double massA = stage().balls[a].mass;
        const double massB = stage().balls[b].mass;
        const Vec2 shareA = normal * (massB / (massA + massB));
        const Vec2 shareB = normal * (massA / (massA + massB));
        balls_[a].position += shareA * depth;
        balls_[b].position -= shareB * depth;
        const double approach = dot(balls_[b].velocity - balls_[a].velocity, normal);
        if (approach <= 0)
            return;
        const double change = normalImpulse(approach, stage().restitutionOf(a, stage().balls[b].material));
        const Impact impact{balls_[a].velocity, balls_[a].velocity + shareA * change, balls_[b].velocity,
                            balls_[b].velocity - shareB * change, change * massA * (massB / (massA + massB))};
        balls_[a].velocity = impact.after;
        balls_[b].velocity = impact.otherAfter;
        journal_.ballHit(time(), a, balls_[a].position, b, balls_[b].position, normal, impact);
    }

    Journal journal_;
    std::vector<Stepper> balls_;
    std::int64_t frame_;
    std::uint64_t work_ = 0;
};

} // namespace

std::unique_ptr<Run> makeSteppedRun(std::shared_ptr<const Stage> stage) {
    return std::make_unique<SteppedRun>(std::move(stage));
}

} // namespace carom
