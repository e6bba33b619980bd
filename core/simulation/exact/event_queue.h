#pragma once

#include "geometry/basics.h"

#include <carom/spatial_index.h>

namespace carom {

/// One time for each ball, in a tournament tree: the earliest is at the root.
class EventQueue {
public:
    explicit EventQueue(std::size_t count = 0)
        : leaves_(std::max<std::size_t>(count, 1)), nodes_(2 * leaves_) {
        for (std::size_t ball = 0; ball < leaves_; ++ball)
            nodes_[leaves_ + ball].ball = static_cast<Index>(ball);
    }

    double firstTime() const { return nodes_[1].time; }
    Index firstBall() const { return nodes_[1].ball; }
    std::size_t bytes() const { return nodes_.size() * sizeof(Entry); }

    void set(Index ball, double time) {
        std::size_t node = leaves_ + ball;
        nodes_[node].time = time;
        for (node /= 2; node > 0; node /= 2) {
            const Entry& winner =
                nodes_[2 * node + (nodes_[2 * node + 1].time < nodes_[2 * node].time ? 1 : 0)];
            if (winner.ball == nodes_[node].ball && winner.time == nodes_[node].time)
                break;
            nodes_[node] = winner;
        }
    }

private:
    struct Entry {
        double time = infinity;
        Index ball = 0;
    };

    std::size_t leaves_;
    std::vector<Entry> nodes_;
};

} // namespace carom
