#pragma once

#include "lint/baseline.h"
#include "lint/lint.h"

#include <set>

namespace carom {

/// One level's findings in a baseline. An entry accepts one finding, at its place and up to its size.
class AcceptedFindings {
public:
    /// `file` is the level's. `scene` has the ids of the colliders that are from no map, and may be null if
    /// there is none.
    AcceptedFindings(Baseline& baseline, const Level& level, std::filesystem::path file, const Scene* scene)
        : baseline_(baseline), own_(baseline.findingsOf(file)), level_(level), file_(std::move(file)),
          scene_(scene) {}

    /// For a step or a crack.
    bool has(const Finding& seam);
    /// Takes the accepted findings out of a result, and returns their number. It adds each accepted step or
    /// crack that has grown too large for lint to find.
    std::size_t sift(LintResult& result);

    /// Accepts one of a result's findings, in place of any entry for the same finding.
    void add(const Finding& finding, const LintResult& result);
    /// In place of all that the baseline has of this level.
    void replaceAll(const LintResult& result);

private:
    using Entry = Baseline::Findings::iterator;
    using Taken = std::set<const Baseline::Extent*>;

    Baseline::Subject subjectOf(const Finding& finding) const;
    /// As Baseline::Extent::high.
    std::string highOf(const Finding& step) const;
    /// The nearest entry that is at the finding's place, whatever its size.
    std::optional<Entry> entryAt(const Finding& finding, const Taken& taken) const;
    bool takes(const Finding& finding, Taken& taken);
    bool takesAsTile(const Finding& finding, Taken& taken);
    /// For a crack that is accepted at its own place: the same, at another that no entry accepts.
    std::optional<Finding> newPlaceOf(const Finding& crack, const LintResult& result, Taken& taken);
    /// An opening of the leak that no entry accepts.
    std::optional<Vec2> newOpening(const Finding& finding, const Leak& leak) const;
    void addOutgrown(const Taken& taken, std::vector<Finding>& findings) const;
    void insert(const Finding& finding, const LintResult& result);

    Baseline& baseline_;
    Baseline::Findings& own_;
    const Level& level_;
    std::filesystem::path file_;
    const Scene* scene_;
    std::map<Index, Baseline::Findings*> tilesets_; ///< By their places in the map's list of files.
};

/// The ids of a finding's colliders, the one to blame first. `scene` is as above.
std::vector<std::string> idsOf(const Finding& finding, const Level& level, const Scene* scene);

} // namespace carom
