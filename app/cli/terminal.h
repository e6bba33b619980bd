#pragma once

#include <string_view>

namespace carom::cli {

/// Thrown to unwind after Ctrl+C, a signal or a closed pipe, so that unfinished files are removed.
struct Interrupted {};

void throwIfInterrupted();

void print(std::string_view text);
/// Makes print() write to stderr from now on, so that a file can be written to stdout.
void keepStdoutForAFile();
void printError(std::string_view message);

/// Shows the fraction `done` as a percentage, if stderr is a terminal and the work takes long. Calls
/// throwIfInterrupted().
void showProgress(double done);
void hideProgress();

} // namespace carom::cli
