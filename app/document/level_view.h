#pragma once

#include "document/art.h"
#include "lint/lint.h"

namespace carom {

/// A level with what lint found in it.
struct LevelReport {
    Level level;
    LintResult result{}; ///< Without the findings that were accepted.
    std::size_t accepted = 0;
    std::vector<Index> named{}; ///< The objects with a name or a class.
    Selectors unmatched{};      ///< The starts and goals of the rules that match nothing.
    std::string failure{};      ///< Why lint could not finish, if so.
};

/// What is drawn of a level besides its shapes. A copy shares the pictures and the report.
struct LevelView {
    std::shared_ptr<const MapArt> art{};
    MovedObjects moved{};
    std::multimap<Index, Affine> copies{}; ///< Of tile objects, by entity: see motionOfCopy().
    std::vector<QImage> references{};      ///< For each of the scene's images; null where it is missing.
    /// If set, shapes look as their roles do, and lint's findings are marked in place of the pairs.
    bool showsRoles = false;
    std::shared_ptr<const LevelReport> report{};
    std::optional<Finding> chosenFinding{};
    std::vector<Geometry> fixPreview{};
};

} // namespace carom
