#pragma once

#include "geometry/basics.h"

namespace carom {

/// A priority queue with one time for each body. The earliest comes first and, of equal times, the lowest
/// body's. Only the times within a short window ahead are kept in order, so setting a later one is a single
/// write, and the next few bodies are known in time to prefetch them.
class EventQueue {
public:
    struct Entry {
        double time = infinity;
        Index body = 0;
        bool operator<(const Entry& other) const {
            return time < other.time || (time == other.time && body < other.body);
        }
    };

    explicit EventQueue(std::size_t count = 0) : times_(count, infinity) {}

    void addBody() { times_.push_back(infinity); }
    /// Sets the time of a body's next event. Infinity means never.
    void set(Index body, double time) {
        assert(time >= 0);
        assert(body < times_.size());
        times_[body] = time;
        if (time <= windowEnd_)
            addToWindow({time, body});
    }
    /// Drops the sorted window. Call it before setting most of the times anew, so that each is a single
    /// write.
    void closeWindow();

    Entry first() {
        while (next_ < sorted_.size() && isStale(sorted_[next_]))
            ++next_;
        return next_ < sorted_.size() && (added_.empty() || sorted_[next_] < added_.front()) ? sorted_[next_]
                                                                                             : firstOfAll();
    }
    /// A guess at the body whose event comes `places` after the first, for prefetching.
    Index upcoming(std::size_t places) const {
        return next_ + places < sorted_.size() ? sorted_[next_ + places].body : 0;
    }
    const double& timeOf(Index body) const { return times_[body]; }
    std::size_t bytes() const {
        return times_.size() * sizeof(double) + (sorted_.size() + added_.size()) * sizeof(Entry);
    }

private:
    bool isStale(const Entry& entry) const { return times_[entry.body] != entry.time; }
    void addToWindow(Entry entry);
    Entry firstOfAll();
    void openWindow();

    std::vector<double> times_;
    /// Every time up to this is in `sorted_` or `added_`, among stale entries. -1 without a window.
    double windowEnd_ = -1;
    double windowLength_ = 1e-3; ///< In seconds.
    std::vector<Entry> sorted_;  ///< The times that were in the window when it opened.
    std::size_t next_ = 0;       ///< The first entry of `sorted_` that has not been skipped as stale.
    std::vector<Entry> added_;   ///< A heap of the times that were set within the window since it opened.
};

} // namespace carom
