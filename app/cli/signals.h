#pragma once

namespace carom::cli {

/// Thrown to unwind after a signal or a closed pipe, so that unfinished files are removed.
struct Interrupted {
    int signal;
};

void catchSignals();
void throwIfInterrupted();

} // namespace carom::cli
