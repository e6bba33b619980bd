#include "cli/terminal.h"

#include "formats/scene_files.h"
#include "io/files.h"
#include "text/text.h"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace carom::cli {
namespace {

volatile std::sig_atomic_t caughtSignal = 0;
bool progressShown = false;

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

/// Counts characters, and those from U+3000 up twice: most of them are wide.
std::size_t columnsOf(std::string_view text) {
    std::size_t columns = 0;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        columns += byte >= 0xe3 ? 2 : (byte & 0xc0U) != 0x80 ? 1 : 0;
    }
    return columns;
}

} // namespace

void catchSignals() {
    std::signal(SIGINT, noteSignal);
    std::signal(SIGTERM, noteSignal);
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

void print(std::string_view text) {
    hideProgress();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw Error("the output cannot be written: " + std::generic_category().message(errno));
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

Scene loadAndWarn(const std::string& file, const std::vector<std::optional<std::string>>& outputs) {
    OpenedFile opened = openFile(pathFromUtf8(file), showProgress);
    for (const std::optional<std::string>& output : outputs)
        if (output)
            protectMap(opened.mapFiles, pathFromUtf8(*output));
    for (const std::string& warning : opened.loaded.warnings)
        printError("warning: " + warning);
    return std::move(opened.loaded.scene);
}

std::string rounded(double number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number + 0.0,
                                         std::chars_format::general, 6)
                               .ptr};
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return concat(count, " ", noun, count == 1 ? "" : "s");
}

std::string Table::text() const {
    if (count_ == 0)
        return {};
    std::vector<std::size_t> widths(rows_[0].size());
    for (const auto& row : rows_)
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], columnsOf(printable(row[column])));
    std::string text;
    for (const auto& row : rows_) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string cell = printable(row[column]);
            appendAll(text, "  ", cell, std::string(widths[column] - columnsOf(cell), ' '));
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    if (count_ > mostRows)
        appendAll(text, "  ... and ", count_ - mostRows, " more; --json lists them all\n");
    return text;
}

} // namespace carom::cli
