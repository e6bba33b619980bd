#pragma once

#include "geometry/basics.h"

#include <carom/spatial_index.h>

namespace carom {

class BruteForce final : public SpatialIndex {
public:
    explicit BruteForce(std::vector<Box> boxes) : boxes_(std::move(boxes)) {}

    void move(Index index, const Box& box) override { boxes_[index] = box; }

    void forEachIn(const Box& area, const BoxVisitor& visit) const override {
        for (Index i = 0; i < boxes_.size(); ++i)
            if (overlaps(area, boxes_[i]) && !visit(i))
                return;
    }

    void forEachPair(const PairVisitor& visit) const override {
        for (Index a = 0; a < boxes_.size(); ++a)
            for (Index b = a + 1; b < boxes_.size(); ++b)
                if (overlaps(boxes_[a], boxes_[b]) && !visit(a, b))
                    return;
    }

private:
    std::vector<Box> boxes_;
};

} // namespace carom
