#include "cli/signals.h"

#include <unistd.h>

#include <csignal>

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
    // After two seconds the alarm ends it too, in case the work in hand never checks for the signal.
    std::signal(SIGALRM, dieOfCaughtSignal);
    alarm(2);
}

} // namespace

void catchSignals() {
    std::signal(SIGINT, noteSignal);
    std::signal(SIGTERM, noteSignal);
    if (std::signal(SIGHUP, noteSignal) == SIG_IGN) // It runs under nohup.
        std::signal(SIGHUP, SIG_IGN);
    std::signal(SIGPIPE, noteSignal);
    std::signal(SIGXFSZ, SIG_IGN); // The write then fails, and is reported like a full disk.
}

void throwIfInterrupted() {
    if (caughtSignal != 0)
        throw Interrupted{caughtSignal};
}

} // namespace carom::cli
