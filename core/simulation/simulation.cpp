#include "scene/limits.h"
#include "scene/validation.h"
#include "simulation/run.h"

namespace carom {
namespace {

/// Neumaier's summation, which keeps the bits that a plain sum of many terms would drop.
class CompensatedSum {
public:
    void add(double term) {
        const double next = sum_ + term;
        lost_ += std::abs(sum_) >= std::abs(term) ? (sum_ - next) + term : (term - next) + sum_;
        sum_ = next;
    }
    double value() const { return sum_ + lost_; }

private:
    double sum_ = 0;
    double lost_ = 0;
};

BallState stateOf(Index shape, const Motion& motion) {
    return {shape, motion.position, motion.velocity, motion.spin, motion.angle};
}

/// The state of a shape that is a ball if `isBall`, and otherwise of one that is a body.
std::optional<BallState> stateOf(const Run& run, Index shape, bool isBall) {
    const std::optional<Index> body = run.stage().bodyOf(shape);
    const std::optional<Motion> motion =
        body && !run.stage().bodies[*body].figure == isBall ? run.shownMotionOf(*body) : std::nullopt;
    return motion ? std::optional(stateOf(shape, *motion)) : std::nullopt;
}

std::vector<BallState> statesOf(const Run& run, bool areBalls) {
    const Stage& stage = run.stage();
    std::vector<BallState> states;
    for (const Pose& pose : run.freePoses())
        if ((stage.hasOnlyBalls || !stage.bodies[*stage.bodyOf(pose.shape)].figure) == areBalls)
            states.push_back(stateOf(pose.shape, pose.motion));
    return states;
}

ObstacleState obstacleStateOf(const Pose& pose) {
    const auto& [offset, angle, velocity, spin] = pose.motion;
    return {pose.shape, angle, offset, spin, velocity, pose.hits, pose.gone};
}

} // namespace

Simulation::Simulation(const Scene& scene, double startTime)
    : run_(makeRunWithInput(scene, startTime, Mutability::Changeable)) {}
Simulation::Simulation(std::unique_ptr<Run> run) : run_(std::move(run)) {}
Simulation::Simulation(const Simulation& other) : run_(other.run_->clone()) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Simulation& Simulation::operator=(Simulation other) noexcept {
    run_.swap(other.run_);
    return *this;
}

bool Simulation::advanceTo(double time, const EventHandler& onEvent, std::uint64_t budget) {
    if (time < run_->time())
        return true;
    requireWithin("time", time, 0, limits::runSeconds);
    run_->journal().reportTo(&onEvent);
    if (time == run_->stage().startTime)
        return true;
    return run_->playTo(time, run_->work() + std::clamp<std::uint64_t>(budget, 1, unlimited - run_->work()));
}

double Simulation::time() const {
    return run_->time();
}

std::vector<BallState> Simulation::balls() const {
    return statesOf(*run_, true);
}

std::optional<BallState> Simulation::ball(Index shape) const {
    return stateOf(*run_, shape, true);
}

std::vector<BodyState> Simulation::bodies() const {
    return statesOf(*run_, false);
}

std::optional<BodyState> Simulation::body(Index shape) const {
    return stateOf(*run_, shape, false);
}

std::vector<ObstacleState> Simulation::obstacles() const {
    return listOf(run_->scenery().posesAt(run_->sceneryTime()), obstacleStateOf);
}

std::optional<JointState> Simulation::joint(Index number) const {
    const std::vector<JointState> found = run_->joints(number);
    return found.empty() ? std::nullopt : std::optional(found[0]);
}

std::vector<JointState> Simulation::joints() const {
    return run_->joints(std::nullopt);
}

Totals Simulation::totals() const {
    const Stage& stage = run_->stage();
    const Vec2 ground{stage.world.min.x, stage.world.max.y};
    CompensatedSum kinetic;
    CompensatedSum rotational;
    CompensatedSum potential;
    CompensatedSum momentumX;
    CompensatedSum momentumY;
    for (Index index = 0; index < stage.bodies.size(); ++index)
        if (const std::optional<Motion> motion = run_->motionOf(index)) {
            const BodySpec& ball = stage.bodies[index];
            const double mass = ball.mass;
            if (motion->spin != 0 && ball.inverseSpinMass > 0)
                rotational.add(square(ball.surfaceSpeedOf(motion->spin)) / ball.inverseSpinMass / 2);
            kinetic.add(mass * dot(motion->velocity, motion->velocity) / 2);
            potential.add(mass * dot(stage.settings.gravity, ground - motion->position));
            momentumX.add(mass * motion->velocity.x);
            momentumY.add(mass * motion->velocity.y);
        }
    CompensatedSum elastic;
    for (const JointState& joint : joints())
        elastic.add(joint.energy);
    return {kinetic.value() + rotational.value(),
            potential.value(),
            {momentumX.value(), momentumY.value()},
            rotational.value(),
            elastic.value()};
}

std::uint64_t Simulation::count(EventKind kind) const {
    return run_->journal().count(kind);
}

std::int64_t frameAt(double time, double fps) {
    // 0.29 * 100 is a little under 29, and still means frame 29.
    return static_cast<std::int64_t>(std::floor(time * fps * (1 + 1e-15)));
}

} // namespace carom
