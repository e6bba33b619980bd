#include "cli/terminal.h"

#include "cli/signals.h"
#include "text/text.h"

#include <carom/error.h>

#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <system_error>
#include <utility>

namespace carom::cli {
namespace {

bool progressShown = false;
bool isStdoutTaken = false;

} // namespace

void print(std::string_view text) {
    hideProgress();
    std::FILE* out = isStdoutTaken ? stderr : stdout;
    if (std::fwrite(text.data(), 1, text.size(), out) != text.size() || std::fflush(out) != 0)
        throw Error("the output cannot be written: " + std::generic_category().message(errno));
}

void keepStdoutForAFile() {
    isStdoutTaken = true;
}

void printError(std::string_view message) {
    hideProgress();
    std::fputs(concat("carom: ", message, "\n").c_str(), stderr);
}

void showProgress(double done) {
    using namespace std::chrono_literals;
    static const bool onTerminal = isatty(fileno(stderr)) != 0;
    static auto next = std::chrono::steady_clock::now() + 500ms;
    throwIfInterrupted();
    if (!onTerminal || std::chrono::steady_clock::now() < next)
        return;
    next = std::chrono::steady_clock::now() + 100ms;
    std::fputs(concat("\r", static_cast<int>(100 * done), "% (Ctrl+C cancels) ").c_str(), stderr);
    progressShown = true;
}

void hideProgress() {
    if (std::exchange(progressShown, false))
        std::fputs(concat("\r", std::string(24, ' '), "\r").c_str(), stderr);
}

} // namespace carom::cli
