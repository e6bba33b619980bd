#include "cli/signals.h"

#include <csignal>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace carom::cli {
namespace {

volatile std::sig_atomic_t caughtSignal = 0;

extern "C" void dieOfCaughtSignal(int /*alarm*/) {
    std::signal(caughtSignal, SIG_DFL);
    std::raise(caughtSignal);
}

extern "C" void noteSignal(int signal) {
    caughtSignal = signal;
    if (signal == SIGINT)
        std::signal(SIGINT, SIG_DFL); // A second Ctrl+C ends the command at once.
#ifdef SIGALRM
    // So does the alarm, in a long stretch of work that never looks for the signal.
    std::signal(SIGALRM, dieOfCaughtSignal);
    alarm(2);
#endif
}

} // namespace

void catchSignals() {
    std::signal(SIGINT, noteSignal);
    std::signal(SIGTERM, noteSignal);
#ifdef SIGHUP
    if (std::signal(SIGHUP, noteSignal) == SIG_IGN) // It runs under nohup.
        std::signal(SIGHUP, SIG_IGN);
#endif
#ifdef SIGPIPE
    std::signal(SIGPIPE, noteSignal);
#endif
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN); // The write then fails, and is reported like a full disk.
#endif
}

void throwIfInterrupted() {
    if (caughtSignal != 0)
        throw Interrupted{caughtSignal};
}

} // namespace carom::cli
