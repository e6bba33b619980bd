#pragma once

#include "level/linked_changes.h"
#include "lint/lint.h"
#include "spatial/box_tree.h"

namespace carom {

struct Fix {
    std::vector<Change> own; ///< To the finding's own solids.
    LinkedChanges linked;    ///< With all that follows from those.
};

/// Finds the least change that closes a step or a crack and makes no new finding. Each is tried out before it
/// is offered.
class Fixer {
public:
    /// The level must outlive it.
    explicit Fixer(const Level& level);

    /// Nothing if no such change is known. `isAllowed` can turn one down for reasons outside this level.
    std::optional<Fix> fixFor(const Finding& finding, const std::function<bool(const Fix&)>& isAllowed = {});
    /// How many findings some changes end. Nothing if they make or worsen any, widen a narrow gap, close a
    /// passage that the player fits through, or leave `target` open.
    std::optional<std::size_t> findingsEndedBy(const std::vector<Change>& changes,
                                               const Finding* target = nullptr);
    /// After the level's colliders were changed.
    void follow(const std::vector<Change>& changes);

private:
    /// In rising order.
    std::vector<Index> collidersIn(const std::vector<Box>& areas) const;
    bool keepsReach(const std::vector<Change>& changes);

    const Level& level_;
    BoxTree tree_;
    Surveyor surveyor_;
    Surveyor wideSurveyor_; ///< For gaps that are wider than the slip.
    std::optional<Reach> reach_;
};

/// Whether a fix in one level makes or worsens a finding in another, through a tile that they share.
bool harms(const Level& other, const Level& level, const Fix& fix);

/// Makes every such fix of a finding that `isWanted`, in the first `count` levels. The levels may share
/// tilesets: a tile's shape is changed only if that harms none of them, and then in all. Returns how many
/// fixes each level got.
std::vector<std::size_t> fixAll(std::span<Level> levels, std::size_t count,
                                const std::function<bool(std::size_t level, const Finding&)>& isWanted,
                                const Progress& progress = {});

} // namespace carom
