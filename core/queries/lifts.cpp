#include "queries/lifts.h"

namespace carom {
namespace {

/// A game may slide one body a few times in a frame, so a move is kept for more than one.
constexpr std::uint64_t liftFrames = 8;

} // namespace

Lifts::Lifts(const Lifts& other) {
    const std::lock_guard lock(other.mutex_);
    state_ = other.state_;
    hasLifts_ = other.hasLifts_.load();
}

void Lifts::noteMove(Index slot, Vec2 offset) {
    Lift& lift = state_.lifts.try_emplace(slot, Lift{{}, state_.now}).first->second;
    const std::uint64_t pause = state_.now.slide - lift.moved.slide;
    lift = pause == 0 ? Lift{lift.offset + offset, state_.now, lift.pause} : Lift{offset, state_.now, pause};
    hasLifts_ = true;
}

std::optional<Lifts::Moment> Lifts::endAt(Vec2 place, double slop) const {
    std::optional<Moment> latest;
    for (auto end = state_.ends.lower_bound({place.x - slop, -infinity});
         end != state_.ends.end() && end->first.first <= place.x + slop; ++end)
        if (std::abs(end->first.second - place.y) <= slop && (!latest || end->second.slide > latest->slide))
            latest = end->second;
    return latest;
}

std::vector<Lifts::Move> Lifts::newFor(Vec2 start, double slop) const {
    std::vector<Move> moves;
    if (!hasLifts_)
        return moves;
    const std::lock_guard lock(mutex_);
    const std::uint64_t known = endAt(start, slop).value_or(Moment{}).slide;
    for (const auto& [slot, lift] : state_.lifts)
        if (lift.moved.slide >= known)
            moves.push_back({slot, lift.offset});
    return moves;
}

void Lifts::noteSlide(Vec2 start, Vec2 end, double slop) const {
    if (!hasLifts_)
        return;
    const std::lock_guard lock(mutex_);
    Moment& now = state_.now;
    const std::optional<Moment> before = endAt(start, slop);
    const std::uint64_t frame = before ? before->frame + 1 : now.frame;
    state_.ends[{end.x, end.y}] = {++now.slide, frame};
    // Bodies that a game moves by other means show no frames. So many slides then count as one, which bounds
    // the memory.
    constexpr std::uint64_t mostSlidesInFrame = 1 << 16;
    if (frame <= now.frame && now.slide % mostSlidesInFrame != 0)
        return;
    ++now.frame;
    std::erase_if(state_.ends, [&](const auto& one) { return one.second.frame + liftFrames < now.frame; });
    // Bodies that stand on one spot look like many frames of one, so the slides must show a pause too.
    std::erase_if(state_.lifts, [&](const auto& one) {
        return one.second.moved.frame + liftFrames < now.frame &&
               one.second.moved.slide + 2 * one.second.pause < now.slide;
    });
    hasLifts_ = !state_.lifts.empty();
}

} // namespace carom
