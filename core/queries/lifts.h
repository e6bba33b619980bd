#pragma once

#include "geometry/basics.h"

#include <map>
#include <mutex>

namespace carom {

/// The last move of each one-way platform of a set, so that a slide can take up a body that the platform has
/// risen past.
///
/// A move must act on a body only once: when a lift has stopped, a body may walk or jump into the space that
/// it last swept. A slide is not told which body it moves. So the places at which slides end in that space
/// are kept, and a slide that begins at one of them is known to have met the move already.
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
    void forget(Index slot) { lifts_.erase(slot); }

    /// Begins a slide of a body whose centre is at `start`, give or take `slop`. Returns the moves that it
    /// has yet to meet.
    std::vector<Move> newFor(Vec2 start, double slop) const;
    /// Notes where a slide has left a body's centre, for each move that `isNear`.
    template <class IsNear>
    void noteEnd(Vec2 end, const IsNear& isNear) const {
        if (lifts_.empty())
            return;
        const std::lock_guard lock(mutex_);
        for (const auto& [slot, lift] : lifts_)
            if (isNear(Move{slot, lift.offset}))
                lift.addEnd(end);
    }

private:
    struct Lift {
        void addEnd(Vec2 end) const;

        Vec2 offset;
        mutable bool isSeen = false;      ///< Whether any slide has come since the move.
        mutable std::vector<Vec2> ends{}; ///< The latest last.
    };

    std::map<Index, Lift> lifts_;
    mutable std::mutex mutex_; ///< Guards the mutable members, since several threads may slide at once.
};

} // namespace carom
