#pragma once

#include "geometry/basics.h"

namespace carom::balls {

/// One time for each ball, earliest first; of equal times, the lowest ball's. Only the times within a short
/// window ahead are kept in order, so setting a later one is a single write, and the next few balls are
/// known in time to prefetch them.
class EventQueue {
public:
    struct Entry {
        double time = infinity;
        Index ball = 0;
        bool operator<(const Entry& other) const {
            return time < other.time || (time == other.time && ball < other.ball);
        }
    };

    explicit EventQueue(std::size_t count = 0) : times_(count, infinity) {}

    void addBall() { times_.push_back(infinity); }
    /// Infinity means never.
    void set(Index ball, double time) {
        assert(time >= 0);
        times_[ball] = time;
        if (time <= windowEnd_)
            addToWindow({time, ball});
    }
    /// Before most of the times are set anew.
    void closeWindow();

    Entry first() {
        while (next_ < sorted_.size() && isStale(sorted_[next_]))
            ++next_;
        return next_ < sorted_.size() && (added_.empty() || sorted_[next_] < added_.front()) ? sorted_[next_]
                                                                                             : firstOfAll();
    }
    /// A guess at the ball that comes so many places after the first.
    Index upcoming(std::size_t places) const {
        return next_ + places < sorted_.size() ? sorted_[next_ + places].ball : 0;
    }
    const double& timeOf(Index ball) const { return times_[ball]; }
    std::size_t bytes() const {
        return times_.size() * sizeof(double) + (sorted_.size() + added_.size()) * sizeof(Entry);
    }

private:
    bool isStale(const Entry& entry) const { return times_[entry.ball] != entry.time; }
    void addToWindow(Entry entry);
    Entry firstOfAll();
    void openWindow();

    std::vector<double> times_;
    double windowEnd_ = -1; ///< Every time up to this is in one of the two lists, among stale ones.
    double windowLength_ = 1e-3;
    std::vector<Entry> sorted_; ///< The times that were in the window when it opened.
    std::size_t next_ = 0;
    std::vector<Entry> added_; ///< A heap of those set since.
};

} // namespace carom::balls
