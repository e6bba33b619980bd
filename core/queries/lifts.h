#pragma once

#include "geometry/basics.h"

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

namespace carom {

/// The last move of each one-way platform of a set, so that a slide can take up a body that the platform has
/// risen past.
///
/// A move must act on a body only once: when a lift has stopped, a body may walk or jump into the space that
/// it last swept. A slide is not told which body it moves, nor when a frame ends. So a slide that begins
/// where an earlier one ended is taken for the same body, one frame on. It has met the moves that the earlier
/// slide met, and a move that is several such frames old is forgotten.
class Lifts {
public:
    struct Move {
        Index slot = 0;
        Vec2 offset;
    };

    Lifts() = default;
    Lifts(const Lifts& other);
    Lifts& operator=(const Lifts&) = delete;

    /// Moves of one platform add up until the next slide.
    void noteMove(Index slot, Vec2 offset);
    void forget(Index slot) { state_.lifts.erase(slot); }

    /// The moves that a body has yet to meet, whose feet are at `start`, give or take `slop`.
    std::vector<Move> newFor(Vec2 start, double slop) const;
    /// Notes that a slide has taken a body's feet from `start` to `end`.
    void noteSlide(Vec2 start, Vec2 end, double slop) const;

private:
    /// A time, counted in slides and in frames.
    struct Moment {
        std::uint64_t slide = 0;
        std::uint64_t frame = 0;
    };
    struct Lift {
        Vec2 offset;
        Moment moved;
        std::uint64_t pause = 0; ///< The number of slides between its last two moves.
    };
    struct State {
        std::map<Index, Lift> lifts;
        /// When a slide last ended at each place, by its x and then its y.
        std::map<std::pair<double, double>, Moment> ends;
        Moment now;
    };

    /// The latest end of a slide that is within `slop` of a place.
    std::optional<Moment> endAt(Vec2 place, double slop) const;

    mutable State state_;
    mutable std::mutex mutex_;                   ///< Several threads may slide at once.
    mutable std::atomic<bool> hasLifts_ = false; ///< It spares most sets the lock.
};

} // namespace carom
