#pragma once

// Lint's findings in words, for the command and the editor.

#include "lint/accepted.h"

#include <QString>

namespace carom {

/// Such as "Layer walls".
QString displayName(const Selector& selector);
/// Of a collider, such as "object 3 (gem)".
QString displayName(const Level& level, const Site& site, const std::string& id);

/// What is wrong, as one sentence without its place. `ids` is from idsOf().
QString sentenceOf(const Finding& finding, const Level& level, const std::vector<std::string>& ids,
                   const QString& unit);
/// What to do about it, as one sentence.
QString adviceOn(const Finding& finding, const Level& level);

} // namespace carom
