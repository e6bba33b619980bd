#pragma once

// The parts of the Level panel that only a map has.

#include "panels/form.h"
#include "panels/panels.h"

namespace carom {

/// Changes the level's rules as one undo step. `how` may throw an Error, which refuses the change.
void changeRules(Document& document, const std::function<void(LevelRules&)>& how);

/// The view, and the list in which the user ticks what is solid, one-way or a ladder.
void addSolidRows(Form& form, Document& document, const LevelRequests& requests);
/// The kinds of door.
void addDoorRows(Form& form, Document& document, const LevelRequests& requests);

} // namespace carom
