#pragma once

#include <functional>

namespace carom {

/// Told how much of some long work is done, from 0 to 1. It may throw to cancel the work.
using Progress = std::function<void(double)>;

} // namespace carom
