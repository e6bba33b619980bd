#pragma once

#include <string_view>

namespace carom::cli {

void print(std::string_view text);
/// Makes print() write to stderr from now on, so that a file can be written to stdout.
void keepStdoutForAFile();
void printError(std::string_view message);

/// Shows the fraction `done` as a percentage, if stderr is a terminal and the work takes long. Throws
/// Interrupted if a signal has arrived.
void showProgress(double done);
void hideProgress();

} // namespace carom::cli
