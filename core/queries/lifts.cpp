#include "queries/lifts.h"

namespace carom {

Lifts::Lifts(const Lifts& other) {
    const std::lock_guard lock(other.mutex_);
    lifts_ = other.lifts_;
}

void Lifts::Lift::addEnd(Vec2 end) const {
    // Only each body's latest end is needed, so this serves so many bodies at one platform.
    constexpr std::size_t mostEnds = 256;
    std::erase(ends, end);
    if (ends.size() == mostEnds)
        ends.erase(ends.begin());
    ends.push_back(end);
}

void Lifts::noteMove(Index slot, Vec2 offset) {
    Lift& lift = lifts_[slot];
    lift = {lift.isSeen ? offset : lift.offset + offset};
}

std::vector<Lifts::Move> Lifts::newFor(Vec2 start, double slop) const {
    std::vector<Move> moves;
    if (lifts_.empty())
        return moves;
    const std::lock_guard lock(mutex_);
    for (const auto& [slot, lift] : lifts_) {
        lift.isSeen = true;
        if (std::ranges::none_of(lift.ends, [&](Vec2 end) { return taxicabLength(end - start) <= slop; }))
            moves.push_back({slot, lift.offset});
    }
    return moves;
}

} // namespace carom
