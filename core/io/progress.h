#pragma once

#include <functional>

namespace carom {

/// A callback that is told what fraction of some long work is done, from 0 to 1. It may throw to cancel the
/// work.
using Progress = std::function<void(double)>;

} // namespace carom
