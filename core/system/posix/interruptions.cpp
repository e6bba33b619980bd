#include "system/interruptions.h"

#include <unistd.h>

#include <csignal>
#include <cstdlib>

namespace carom::os {
namespace {

volatile std::sig_atomic_t caughtSignal = 0;

extern "C" void dieOfCaughtSignal(int /*alarm*/) {
    std::signal(caughtSignal, SIG_DFL);
    std::raise(caughtSignal);
}

extern "C" void noteSignal(int signal) {
    caughtSignal = signal;
    if (signal == SIGINT)
        std::signal(SIGINT, SIG_DFL);
    std::signal(SIGALRM, dieOfCaughtSignal);
    alarm(2);
}

} // namespace

void catchInterruptions() {
    std::signal(SIGINT, noteSignal);
    std::signal(SIGTERM, noteSignal);
    if (std::signal(SIGHUP, noteSignal) == SIG_IGN) // It runs under nohup.
        std::signal(SIGHUP, SIG_IGN);
    std::signal(SIGPIPE, noteSignal);
    std::signal(SIGXFSZ, SIG_IGN); // The write then fails, and is reported like a full disk.
}

bool isInterrupted() {
    return caughtSignal != 0;
}

void dieOfInterruption() {
    dieOfCaughtSignal(0);
    std::_Exit(128 + caughtSignal);
}

} // namespace carom::os
