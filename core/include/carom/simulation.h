#pragma once

// Moves a scene's balls. The same scene and seed give the same run, bit for bit, however it is cut
// into calls to advanceTo().

#include <carom/scene.h>

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <vector>

namespace carom {

/// Later releases may add kinds at the end.
enum class EventKind {
    Ball,    ///< A ball hit another ball.
    Shape,   ///< A ball hit an obstacle.
    Edge,    ///< A ball bounced on a side.
    Wrap,    ///< A ball passed a wrapping or periodic side.
    Remove,  ///< A ball left and was deleted.
    Respawn, ///< A ball left and restarted at the emitter.
    Enter,   ///< A ball began to overlap a sensor.
    Leave,   ///< A ball ceased to overlap a sensor.
    AllGone, ///< The ball just removed was the last.
};

/// What a hit does. Hits that act together, as on a ball that meets two others at once, each have their own
/// impulse, and the velocities of before and after all of them. An impulse that is passed down a row is one
/// hit after another.
struct Impact {
    Vec2 before; ///< The ball's velocity.
    Vec2 after;
    Vec2 otherBefore{}; ///< The other ball's. Zero for an obstacle or a side.
    Vec2 otherAfter{};
    double impulse = 0; ///< Along the normal, and positive.
    bool operator==(const Impact&) const = default;
};

struct Event {
    double time = 0; ///< Seconds.
    EventKind kind = EventKind::Ball;
    Index ball = 0;         ///< In the scene's shapes. Of two balls, the earlier.
    Index other = 0;        ///< In the scene's shapes; for Ball, Shape, Enter and Leave.
    Side side = Side::Left; ///< For the other kinds.
    Vec2 position{};        ///< The ball's centre; at a side, before it is moved.
    Vec2 normal{};          ///< For hits: the unit direction in which the ball is pushed.
    Impact impact{};        ///< For hits.
    bool operator==(const Event&) const = default;
};

struct BallState {
    Index shape = 0; ///< In the scene's shapes.
    Vec2 position;
    Vec2 velocity;
    bool operator==(const BallState&) const = default;
};

struct Totals {
    double kinetic = 0;
    double potential = 0; ///< Zero at the world's bottom-left corner.
    Vec2 momentum;

    double energy() const { return kinetic + potential; }
};

/// A copy is independent of its original, and goes on in the same way.
class Simulation {
public:
    /// It is called in the middle of an event, so it must not use or copy the simulation. If it throws, the
    /// simulation can only be assigned to or destroyed.
    using EventHandler = std::function<void(const Event&)>;
    static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

    /// Takes what it needs from the scene. Throws an Error if the scene is not valid.
    explicit Simulation(const Scene& scene, double startTime = 0);
    Simulation(const Simulation& other);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation other) noexcept;
    ~Simulation();

    /// Runs on to `time`, in seconds; an earlier time does nothing. The contact and clamp modes stop at
    /// the last whole frame. Returns false if it stopped early after about `budget` units of work (one
    /// is roughly the test of one pair); call it again to go on.
    bool advanceTo(double time, const EventHandler& onEvent = {}, std::uint64_t budget = unlimited);

    double time() const;
    /// The balls that remain, in the scene's order.
    std::vector<BallState> balls() const;
    Totals totals() const;
    std::uint64_t count(EventKind kind) const;

private:
    friend class Timeline;
    std::unique_ptr<class Run> run_;
};

/// The last frame that is shown at or before `time`. Frame n is shown at n / fps.
std::int64_t frameAt(double time, double fps);

} // namespace carom
