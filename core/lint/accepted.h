#pragma once

#include "lint/baseline.h"
#include "lint/lint.h"

#include <set>

namespace carom {

/// Matches one level's findings against a baseline. Each entry of the baseline accepts one finding, at the
/// entry's place and up to its size.
class AcceptedFindings {
public:
    /// `file` is the level's file. `scene` supplies the ids of colliders that do not come from a map, and may
    /// be null if there are none.
    AcceptedFindings(Baseline& baseline, const Level& level, std::filesystem::path file, const Scene* scene)
        : baseline_(baseline), own_(baseline.findingsOf(file)), level_(level), file_(std::move(file)),
          name_(baseline.nameOf(file_)), scene_(scene) {}

    /// Whether the baseline accepts this step or crack.
    bool has(const Finding& seam);
    /// Removes the accepted findings from `result`, and returns their number. It also adds a finding for each
    /// accepted step or crack that has grown too large for lint to find.
    std::size_t sift(LintResult& result);

    /// Accepts one of a result's findings, in place of any entry for the same finding.
    void add(const Finding& finding, const LintResult& result);
    /// Accepts all of the result's findings, in place of the lint findings that the baseline had for this
    /// level.
    void replaceAll(const LintResult& result);

private:
    using Entry = Baseline::Findings::iterator;
    /// The entries that have already been matched with a finding.
    using Taken = std::set<const Baseline::Extent*>;

    Baseline::Subject subjectOf(const Finding& finding) const;
    /// The id of the solid on the high side of a step, for Baseline::Extent::high.
    std::string highOf(const Finding& step) const;
    /// The nearest entry that is at the finding's place, whatever its size.
    std::optional<Entry> entryAt(const Finding& finding, const Taken& taken) const;
    /// Whether an entry accepts the finding. The entry that was matched is added to `taken`.
    bool takes(const Finding& finding, Taken& taken);
    bool takesAsTile(const Finding& finding, Taken& taken);
    /// A crack between two solids can be open in several places. Given one that is accepted at its own place,
    /// returns it at another place that no entry accepts, if there is one.
    std::optional<Finding> newPlaceOf(const Finding& crack, const LintResult& result, Taken& taken);
    /// The middle of an opening of the leak that no entry accepts, if there is one.
    std::optional<Vec2> newOpening(const Finding& finding, const Leak& leak) const;
    void addOutgrown(const Taken& taken, std::vector<Finding>& findings) const;
    void insert(const Finding& finding, const LintResult& result);

    Baseline& baseline_;
    Baseline::Findings& own_;
    const Level& level_;
    std::filesystem::path file_;
    std::string name_; ///< The file's name in the baseline.
    const Scene* scene_;
    /// The baseline's entries for each tileset, by its index in TileMap::files.
    std::map<Index, Baseline::Findings*> tilesets_;
};

/// The ids of a finding's colliders, the one to blame first. `scene` supplies the ids of colliders that do
/// not come from a map, and may be null if there are none.
std::vector<std::string> idsOf(const Finding& finding, const Level& level, const Scene* scene);

} // namespace carom
