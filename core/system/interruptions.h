#pragma once

// How a command is told to stop: by Ctrl+C, by a closed terminal or pipe, or by another program.

namespace carom::os {

/// From now on, an interruption is only noted, so that the command can unwind. A second Ctrl+C still ends
/// it at once. So does the passing of two seconds, in case the work in hand never looks.
void catchInterruptions();

bool isInterrupted();

/// Ends the process as the noted interruption would have, which lets a calling script stop too.
[[noreturn]] void dieOfInterruption();

} // namespace carom::os
