#include "cli/terminal.h"

#include "system/files.h"
#include "system/interruptions.h"
#include "text/text.h"

#include <carom/error.h>

#include <chrono>
#include <utility>

namespace carom::cli {
namespace {

bool progressShown = false;
bool isStdoutTaken = false;

void tell(std::string_view text) {
    try {
        os::standardError().write(text);
    } catch (const os::Failure&) { // There is nowhere left to report that.
    }
}

} // namespace

void throwIfInterrupted() {
    if (os::isInterrupted())
        throw Interrupted{};
}

void print(std::string_view text) {
    hideProgress();
    try {
        (isStdoutTaken ? os::standardError() : os::standardOutput()).write(text);
    } catch (const os::Failure& failure) {
        throw Error(concat("the output cannot be written: ", failure.what()));
    }
}

void keepStdoutForAFile() {
    isStdoutTaken = true;
}

void printError(std::string_view message) {
    hideProgress();
    tell(concat("carom: ", message, "\n"));
}

void showProgress(double done) {
    using namespace std::chrono_literals;
    static const bool onTerminal = os::standardError().isTerminal();
    static auto next = std::chrono::steady_clock::now() + 500ms;
    throwIfInterrupted();
    if (!onTerminal || std::chrono::steady_clock::now() < next)
        return;
    next = std::chrono::steady_clock::now() + 100ms;
    tell(concat("\r", static_cast<int>(100 * done), "% (Ctrl+C cancels) "));
    progressShown = true;
}

void hideProgress() {
    if (std::exchange(progressShown, false))
        tell(concat("\r", std::string(24, ' '), "\r"));
}

} // namespace carom::cli
