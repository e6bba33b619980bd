#pragma once

#include <string_view>

namespace carom::cli {

void print(std::string_view text);
/// From now on, print() goes to stderr.
void keepStdoutForAFile();
void printError(std::string_view message);

/// For long work: shows a percentage if stderr is a terminal, and heeds a signal.
void showProgress(double done);
void hideProgress();

} // namespace carom::cli
