#pragma once

#include "document/art.h"
#include "lint/lint.h"

namespace carom {

/// The badge of a landing, or of doors that lie together and lead to one map.
struct DoorMark {
    Box area;
    std::optional<Door> door{}; ///< One of this and `landing` is set.
    std::optional<Landing> landing{};
    bool isBroken = false;
};

/// A level with what lint found in it.
struct LevelReport {
    Level level;
    LintResult result{};         ///< Without the findings that the baseline accepts.
    std::size_t accepted = 0;    ///< The number of findings that the baseline accepts.
    std::vector<Index> named{};  ///< The shapes that have a name or a class.
    std::vector<Index> oneWay{}; ///< The one-way platforms.
    std::vector<DoorMark> doorMarks{};
    Selectors unmatched{}; ///< The starts and goals of the rules that match nothing.
    std::string failure{}; ///< Why lint could not finish, if so.
};

/// What is drawn of a level besides its shapes. Copies are cheap, since they share the pictures and the
/// report.
struct LevelView {
    std::shared_ptr<const MapArt> art{};
    MovedObjects moved{};
    /// For each copy of a tile object: the original's entity, and the transform from motionOfCopy().
    std::multimap<Index, Affine> copies{};
    /// One for each of the scene's reference images. Null where the file is missing.
    std::vector<QImage> references{};
    /// Whether shapes are coloured by role (solid, trigger or marker), and lint's findings are marked in
    /// place of the pairs.
    bool showsRoles = false;
    std::shared_ptr<const LevelReport> report{};
    std::optional<Finding> chosenFinding{};
    std::vector<Geometry> fixPreview{};
};

} // namespace carom
