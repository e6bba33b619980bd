#pragma once

// Lint's findings in words, for the command and the editor.

#include "lint/accepted.h"

#include <QString>

namespace carom {

/// A selector's name for the user, such as "Layer walls".
QString displayName(const Selector& selector);
/// A map's name, without its folder and its extension.
QString nameOf(const GameMap& map);
/// A collider's name for the user, such as "object 3 (gem)".
QString displayName(const Level& level, const Site& site, const std::string& id);

/// Says what is wrong in one sentence, without the finding's coordinates. `ids` is from idsOf().
QString sentenceOf(const Finding& finding, const Level& level, const std::vector<std::string>& ids,
                   const QString& unit);
/// Says what to do about a finding, in one sentence.
QString adviceOn(const Finding& finding, const Level& level);

} // namespace carom
