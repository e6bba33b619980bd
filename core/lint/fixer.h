#pragma once

#include "level/linked_changes.h"
#include "lint/lint.h"
#include "spatial/box_tree.h"

namespace carom {

struct Fix {
    std::vector<Change> own; ///< The changes to the solids that the fix moves directly.
    /// `own` and all that follows from it, such as the changes to a tile's other placements.
    LinkedChanges linked;
};

/// Finds the smallest change that closes a step or a crack and causes no new finding. Each change is tried on
/// a copy of the colliders around it before it is offered.
class Fixer {
public:
    /// `level` must outlive the fixer.
    explicit Fixer(const Level& level);

    /// The best fix for a finding; empty if none is known. `isAllowed` can reject a fix for reasons outside
    /// this level.
    std::optional<Fix> fixFor(const Finding& finding, const std::function<bool(const Fix&)>& isAllowed = {});
    /// The number of findings that `changes` would remove. Empty if they would cause or worsen a finding,
    /// widen a narrow gap, close a passage that the player fits through, or leave the finding `target` in
    /// place.
    std::optional<std::size_t> findingsEndedBy(const std::vector<Change>& changes,
                                               const Finding* target = nullptr);
    /// Updates the fixer's caches. Call it after applying `changes` to the level's colliders.
    void follow(const std::vector<Change>& changes);

private:
    /// The colliders whose bounds overlap any of `areas`, in rising order.
    std::vector<Index> collidersIn(const std::vector<Box>& areas) const;
    /// Whether the changes close no passage, lose no start, and cause no new leak or unreachable goal.
    bool keepsReach(const std::vector<Change>& changes);

    const Level& level_;
    BoxTree tree_;
    Surveyor surveyor_;
    Surveyor wideSurveyor_; ///< Surveys with a larger slip, to see gaps that are too wide for lint.
    std::optional<Reach> reach_;
};

/// Whether a fix in one level makes or worsens a finding in another, through a tile that they share.
bool harms(const Level& other, const Level& level, const Fix& fix);

/// Fixes every step and crack that `isWanted` and has a safe fix, in the first `count` levels. The levels may
/// share tilesets: a tile's shape is changed only if that harms none of the levels, and then it changes in
/// all. Returns how many fixes each level got.
std::vector<std::size_t> fixAll(std::span<Level> levels, std::size_t count,
                                const std::function<bool(std::size_t level, const Finding&)>& isWanted,
                                const Progress& progress = {});

} // namespace carom
