#pragma once

#include <carom/scene.h>

#include <functional>

namespace carom {

/// Up to `count` balls inside `world`, heading anywhere, clear of each other and only where `isFree`.
/// They are as large as lets that many move about, up to a 50th of the world's shorter side.
std::vector<Ball> randomBalls(const Box& world, std::size_t count, std::uint64_t seed,
                              const std::function<bool(const Circle&)>& isFree);

} // namespace carom
