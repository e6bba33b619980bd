#include "system/interruptions.h"

#include "system/windows/win32.h"

#include <atomic>

namespace carom::os {
namespace {

std::atomic<bool> wasInterrupted = false;

/// Runs in a thread of its own. When it returns FALSE, Windows ends the process.
BOOL WINAPI noteConsoleEvent(DWORD /*event*/) {
    if (!wasInterrupted.exchange(true))
        Sleep(2000);
    return FALSE;
}

} // namespace

void noteClosedPipe() {
    wasInterrupted = true;
}

void catchInterruptions() {
    SetConsoleCtrlHandler(noteConsoleEvent, TRUE);
}

bool isInterrupted() {
    return wasInterrupted;
}

void dieOfInterruption() {
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

} // namespace carom::os
