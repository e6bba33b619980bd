#pragma once

#include <carom/scene.h>

#include <functional>

namespace carom {

/// Makes up to `count` balls inside `world`, with random headings, clear of each other and only where
/// `isFree` holds. Their radius leaves that many balls room to move, and is at most 1/50 of the world's
/// shorter side.
std::vector<Ball> randomBalls(const Box& world, std::size_t count, std::uint64_t seed,
                              const std::function<bool(const Circle&)>& isFree);

} // namespace carom
